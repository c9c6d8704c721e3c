//! An element's computed style, as far as it decides line breaks and visibility.

use cssparser::color::{parse_hash_color, parse_named_color};
use scraper::ElementRef;

use super::cascade::Stylesheet;
use crate::{
    cues::listed,
    text_style::{Backdrop, Color, MIN_OPACITY, TextStyle},
};

const ROOT_POINTS: f32 = 12.0;
/// A box moved this many points up or to the left is off the page.
const OFF_PAGE_POINTS: f32 = -700.0;
const OFFSETS: &str = "left top right margin-left margin-top text-indent";
const BLOCKS: &str = "html body div section article aside header footer main nav address \
                      blockquote dl dt dd ul ol figure figcaption form fieldset legend details \
                      summary center pre caption td th";

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Display {
    #[default]
    Inline,
    /// On the same line but set apart, like a floated date or a chip.
    Apart,
    Break,
    Block,
    /// A block with space above it.
    Spaced,
    Heading,
    Item,
    Table,
    Row,
    FlexRow,
}

#[derive(Clone, Copy, Default)]
pub(super) struct ComputedStyle {
    pub display: Display,
    pub keeps_lines: bool,
    look: TextStyle,
    /// Hidden in a way that no descendant can undo.
    removed: bool,
    invisible: bool,
    clear_ink: bool,
    unmarked_list: bool,
}

impl ComputedStyle {
    pub fn look(&self) -> TextStyle {
        // Transparent text over a background image is how pages make gradient lettering, which is
        // visible.
        let is_clear = self.clear_ink && self.look.backdrop != Backdrop::Picture;
        TextStyle {
            marked_hidden: self.removed || self.invisible || is_clear,
            ..self.look
        }
    }

    /// The style of `element`, whose parent has this one.
    pub fn child(&self, element: ElementRef<'_>, sheet: &Stylesheet) -> Self {
        let tag = element.value().name();
        let cascade = sheet.cascade(element);
        let get = |property: &str| {
            let last = cascade.iter().rfind(|set| set.property == property)?;
            Some(last.value.as_str())
        };
        let mut style = *self;
        style.look.bold |= matches!(tag, "b" | "strong" | "th");
        style.keeps_lines |= tag == "pre";
        for (attribute, property) in [("color", "color"), ("bgcolor", "background")] {
            if let Some(value) = element.attr(attribute) {
                style.apply(property, &value.to_ascii_lowercase(), self);
            }
        }
        for declaration in &cascade {
            style.apply(&declaration.property, &declaration.value, self);
        }
        // Pages hide their whole body until a script has run.
        if matches!(tag, "html" | "body") {
            style.invisible = false;
        } else {
            style.removed |=
                (element.attr("hidden").is_some() && get("display").is_none()) || is_removed(&get);
        }
        style.display = match display(tag, &get) {
            // An item with no marker and several child elements is a whole entry, such as a job,
            // rather than a bullet.
            Display::Item if style.unmarked_list && element.child_elements().nth(1).is_some() => {
                Display::Block
            }
            display => display,
        };
        style
    }

    fn apply(&mut self, property: &str, value: &str, parent: &Self) {
        let size = |value| points(value, parent.look.points);
        match property {
            "color" if value != "inherit" => {
                let ink = color(value);
                self.look.color = ink.map(|(color, _)| color);
                self.clear_ink = ink.is_some_and(|(_, opacity)| opacity < MIN_OPACITY);
            }
            "background" | "background-color" | "background-image" => match color(value) {
                _ if matches!(value, "none" | "inherit" | "initial" | "unset" | "0 0") => {}
                Some((_, opacity)) if opacity < MIN_OPACITY => {}
                Some((color, opacity)) if opacity > 1.0 - MIN_OPACITY => {
                    self.look.backdrop = Backdrop::Shade(color)
                }
                _ => self.look.backdrop = Backdrop::Picture,
            },
            "font-size" => self.look.points = size(value).unwrap_or(ROOT_POINTS),
            "font" => {
                let size = value.split([' ', '/']).find_map(size);
                self.look.points = size.unwrap_or(ROOT_POINTS);
            }
            "font-weight" => {
                self.look.bold =
                    value.starts_with("bold") || value.parse().is_ok_and(|n: u16| n >= 600)
            }
            "visibility" => self.invisible = matches!(value, "hidden" | "collapse"),
            "white-space" => self.keeps_lines = value.starts_with("pre"),
            "list-style" | "list-style-type" => self.unmarked_list = value == "none",
            _ => {}
        }
    }
}

fn display<'a>(tag: &str, get: &impl Fn(&str) -> Option<&'a str>) -> Display {
    let is_column = get("flex-direction").is_some_and(|direction| direction.starts_with("column"));
    match (tag, get("display").unwrap_or_default()) {
        ("br", _) => Display::Break,
        ("table", _) => Display::Table,
        ("tr", _) => Display::Row,
        ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", _) => Display::Heading,
        (_, "inline-block" | "inline-flex") => Display::Apart,
        ("li", "inline") => Display::Apart,
        ("li", _) => Display::Item,
        (_, "flex" | "table-row") if !is_column && !matches!(tag, "ul" | "ol") => Display::FlexRow,
        ("p" | "hr", _) => Display::Spaced,
        ("span" | "time" | "em" | "i" | "small", _) if get("float") == Some("right") => {
            Display::Apart
        }
        (_, "block" | "flex" | "grid") => Display::Block,
        (_, shown) if shown != "inline" && listed(BLOCKS, tag) => Display::Block,
        _ => Display::Inline,
    }
}

fn is_removed<'a>(get: &impl Fn(&str) -> Option<&'a str>) -> bool {
    let length = |property| points(get(property)?, ROOT_POINTS);
    let at_most = |limit, properties: &'static str| {
        let mut lengths = properties.split(' ').filter_map(length);
        lengths.any(|length| length <= limit)
    };
    let is_clipped = get("clip")
        .is_some_and(|clip| clip.starts_with("rect(") && numbers(clip).all(|edge| edge <= 1.0));
    let opacity = get("opacity").and_then(|value| value.parse::<f32>().ok());
    get("display") == Some("none")
        || opacity.is_some_and(|opacity| opacity < MIN_OPACITY)
        || at_most(OFF_PAGE_POINTS, OFFSETS)
        || (get("overflow") == Some("hidden") && at_most(1.0, "width height max-width max-height"))
        || is_clipped
        || matches!(get("clip-path"), Some("inset(50%)" | "inset(100%)"))
        || get("transform") == Some("scale(0)")
}

fn points(length: &str, parent: f32) -> Option<f32> {
    let unit_start = length.find(|c: char| c.is_alphabetic() || c == '%');
    let (number, unit) = length.split_at(unit_start.unwrap_or(length.len()));
    let number: f32 = number.parse().ok()?;
    let scale = match unit {
        "pt" => 1.0,
        "px" => 0.75,
        "em" => parent,
        "rem" => ROOT_POINTS,
        "%" => parent / 100.0,
        _ if number == 0.0 => 0.0,
        _ => return None,
    };
    Some(number * scale)
}

fn numbers(text: &str) -> impl Iterator<Item = f32> {
    text.split(|c: char| !c.is_ascii_digit() && c != '.')
        .filter_map(|number| number.parse().ok())
}

/// A colour and its opacity.
fn color(value: &str) -> Option<(Color, f32)> {
    if value == "transparent" {
        return Some((Color::WHITE, 0.0));
    }
    let named = parse_named_color(value).map(|(red, green, blue)| (red, green, blue, 1.0));
    // The old `color` and `bgcolor` attributes may leave out the `#`.
    let hex = |()| parse_hash_color(value.trim().trim_start_matches('#').as_bytes());
    if let Ok((red, green, blue, opacity)) = named.or_else(hex) {
        return Some((Color::from_bytes([red, green, blue]), opacity));
    }
    let parts: Vec<f32> = numbers(value).collect();
    let alpha = parts.get(3).copied().unwrap_or(1.0);
    let opacity = if alpha > 1.0 { alpha / 100.0 } else { alpha };
    match parts[..] {
        _ if value.contains("var(") => None,
        [red, green, blue, ..] if value.starts_with("rgb") => {
            let is_percent = value.matches('%').count() >= 3;
            let full = if is_percent { 100.0 } else { 255.0 };
            Some((Color([red / full, green / full, blue / full]), opacity))
        }
        [_, saturation, light, ..]
            if value.starts_with("hsl") && (saturation == 0.0 || light > 95.0) =>
        {
            Some((Color([light / 100.0; 3]), opacity))
        }
        _ => None,
    }
}
