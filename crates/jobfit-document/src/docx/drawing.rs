//! Floating shapes and text boxes, in both of Word's drawing languages (DrawingML and VML).

use roxmltree::Node;

use crate::{
    text_style::{Backdrop, Color},
    xml::XmlNode,
};

const EMU_PER_POINT: f32 = 12_700.0;
/// A shape narrower or lower than this many points is a rule or an icon, and cannot lie behind a
/// line of text.
const MIN_ARTWORK_POINTS: f32 = 24.0;
/// No paper is wider or taller than this many points.
const PAGE_EXTENT: f32 = 1300.0;

/// The backdrop that the shape around the text box `content` gives it, if the shape is filled.
pub(super) fn fill(content: Node<'_, '_>) -> Option<Backdrop> {
    shape_fill(content.parent()?.parent()?)
}

fn shape_fill(shape: Node<'_, '_>) -> Option<Backdrop> {
    let shade = |color: Option<Color>| Some(color.map_or(Backdrop::Picture, Backdrop::Shade));
    let Some(properties) = shape.child("spPr") else {
        let is_filled = !matches!(shape.get("filled"), Some("f" | "false"));
        let name = shape.get("fillcolor").filter(|_| is_filled)?;
        return shade(match name.split(' ').next()? {
            "white" => Some(Color::WHITE),
            hex => Color::from_hex(hex),
        });
    };
    let Some(fill) = properties.children().find(|n| n.name().ends_with("Fill")) else {
        let from_theme = shape.child("style")?.child("fillRef")?;
        return (from_theme.get("idx") != Some("0")).then_some(Backdrop::Picture);
    };
    // A colour with children is tinted or see-through.
    let plain = fill
        .first_element_child()
        .filter(|color| color.first_element_child().is_none());
    match (fill.name(), plain.and_then(|color| color.get("val"))) {
        ("noFill", _) => None,
        ("solidFill", Some("bg1" | "lt1" | "white")) => shade(Some(Color::WHITE)),
        ("solidFill", Some(hex)) => shade(Color::from_hex(hex)),
        _ => shade(None),
    }
}

/// Whether `part` has a floating shape or picture that text could stand on.
pub(super) fn has_artwork(part: Node<'_, '_>) -> bool {
    let is_colored =
        |shape| shape_fill(shape).is_some_and(|fill| fill != Backdrop::Shade(Color::WHITE));
    part.descendants().any(|node| match node.name() {
        "anchor" => {
            let extent = |axis| emu_points(node.child("extent")?.get(axis)?);
            let [width, height] = ["cx", "cy"].map(|axis| extent(axis).unwrap_or(0.0));
            let is_behind = node.has_flag("behindDoc");
            width.min(height) >= MIN_ARTWORK_POINTS
                && node.descendants().any(|shape| match shape.name() {
                    "pic" => is_behind,
                    "wsp" => is_colored(shape) && (is_behind || shape.find("t").is_none()),
                    _ => false,
                })
        }
        "rect" | "roundrect" | "shape"
            if vml_length(node, "z-index").is_some_and(|depth| depth < 0.0) =>
        {
            let is_large =
                |side| vml_length(node, side).is_none_or(|points| points >= MIN_ARTWORK_POINTS);
            is_large("width")
                && is_large("height")
                && (is_colored(node) || node.child("imagedata").is_some())
        }
        _ => false,
    })
}

/// Where the text box `content` floats, in points right of and below its anchor.
pub(super) fn position(content: Node<'_, '_>) -> (f32, f32) {
    let ancestor = |name| content.ancestors().find(|node| node.name() == name);
    let Some(anchor) = ancestor("anchor") else {
        let margin = |side| content.ancestors().find_map(|node| vml_length(node, side));
        let offset = |side| margin(side).unwrap_or(0.0);
        return (offset("margin-left"), offset("margin-top"));
    };
    let own = |direction| emu_points(anchor.child(direction)?.child("posOffset")?.text()?);
    let in_group = |axis| emu_points(ancestor("wsp")?.child("spPr")?.find("off")?.get(axis)?);
    let offset = |direction, axis| own(direction).unwrap_or(0.0) + in_group(axis).unwrap_or(0.0);
    (offset("positionH", "x"), offset("positionV", "y"))
}

pub(super) fn is_out_of_sight(content: Node<'_, '_>) -> bool {
    let (x, y) = position(content);
    let is_marked = |node: Node<'_, '_>| {
        let style = node.get("style").unwrap_or_default();
        node.child("docPr")
            .is_some_and(|set| set.has_flag("hidden"))
            || style.contains("visibility:hidden")
    };
    let mut shapes = content.ancestors().take_while(|node| node.name() != "r");
    x.abs().max(y.abs()) > PAGE_EXTENT || shapes.any(is_marked)
}

fn emu_points(text: &str) -> Option<f32> {
    Some(text.trim().parse::<f32>().ok()? / EMU_PER_POINT)
}

fn vml_length(shape: Node<'_, '_>, property: &str) -> Option<f32> {
    let mut parts = shape.get("style")?.split(';');
    let value = parts.find_map(|part| part.trim().strip_prefix(property)?.strip_prefix(':'))?;
    value.trim_end_matches("pt").parse().ok()
}
