//! Word's styles and numbering: what a paragraph is, and how a run looks.

use std::collections::{HashMap, HashSet};

use roxmltree::Node;

use crate::{
    flow::ParagraphKind,
    text_style::{Backdrop, Color, TextStyle},
    xml::XmlNode,
};

/// How far a style's `basedOn` chain is followed; it may be a loop.
const MAX_INHERITANCE: usize = 12;

pub(super) struct Styles<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    default_paragraph: Option<&'a str>,
    default_run: Option<Node<'a, 'a>>,
    /// Lists whose first level shows no marker, which templates use to number headings invisibly.
    unmarked_lists: HashSet<&'a str>,
}

/// The `w:val` of the child `name` of `properties`.
pub(super) fn value<'a>(properties: Option<Node<'a, 'a>>, name: &str) -> Option<&'a str> {
    properties?.child(name)?.get("val")
}

pub(super) fn is_on(switch: Node<'_, '_>) -> bool {
    !matches!(switch.get("val"), Some("0" | "false" | "off"))
}

/// The backdrop that the `w:shd` of `properties` gives, if any.
pub(super) fn shading(properties: Option<Node<'_, '_>>) -> Option<Backdrop> {
    let shading = properties?.child("shd")?;
    let color = |attribute| Color::from_hex(shading.get(attribute)?);
    match shading.get("val") {
        None | Some("clear" | "nil") => color("fill").map(Backdrop::Shade),
        Some("solid") => Some(Backdrop::Shade(color("color").unwrap_or(Color::BLACK))),
        Some(_) => Some(Backdrop::Picture),
    }
}

impl<'a> Styles<'a> {
    pub fn new(styles: Node<'a, 'a>, numbering: Node<'a, 'a>) -> Self {
        let all = || styles.children().filter(|node| node.name() == "style");
        let default = all().find(|s| s.get("type") == Some("paragraph") && s.has_flag("default"));
        let unmarked: HashSet<&str> = numbering
            .children()
            .filter(|list| value(list.child("lvl"), "numFmt") == Some("none"))
            .filter_map(|list| list.get("abstractNumId"))
            .collect();
        let is_unmarked = |list: &Node<'a, 'a>| {
            value(Some(*list), "abstractNumId").is_some_and(|id| unmarked.contains(id))
        };
        let named = all().filter_map(|style| Some((style.get("styleId")?, style)));
        let lists = numbering.children().filter(is_unmarked);
        Self {
            by_id: named.collect(),
            default_paragraph: default.and_then(|style| style.get("styleId")),
            default_run: styles.find("rPrDefault").and_then(|run| run.child("rPr")),
            unmarked_lists: lists.filter_map(|list| list.get("numId")).collect(),
        }
    }

    /// The style `id` and those it is based on, the most general first.
    fn chain(&self, id: Option<&str>) -> Vec<Node<'a, 'a>> {
        let named = |id: Option<&str>| self.by_id.get(id?).copied();
        let bases = std::iter::successors(named(id), |&style| named(value(Some(style), "basedOn")));
        let mut chain: Vec<_> = bases.take(MAX_INHERITANCE).collect();
        chain.reverse();
        chain
    }

    /// The kind of a paragraph with these `w:pPr`, and the look that its runs start from.
    pub fn paragraph(
        &self,
        properties: Option<Node<'a, 'a>>,
        backdrop: Backdrop,
    ) -> (ParagraphKind, TextStyle) {
        let chain = self.chain(value(properties, "pStyle").or(self.default_paragraph));
        let mut kind = ParagraphKind::default();
        let mut look = TextStyle::default().on(backdrop);
        apply(self.default_run, &mut look);
        let inherited = chain.iter().map(|style| style.child("pPr"));
        for layer in inherited.chain([properties]) {
            look.backdrop = shading(layer).unwrap_or(look.backdrop);
            if let Some(list) = value(layer.and_then(|layer| layer.child("numPr")), "numId") {
                kind.bullet = list != "0" && !self.unmarked_lists.contains(list);
            }
            if let Some(level) = value(layer, "outlineLvl") {
                // Level 9 is body text.
                kind.heading = level != "9";
            }
        }
        for style in &chain {
            apply(style.child("rPr"), &mut look);
        }
        let name = value(chain.last().copied(), "name").or(value(properties, "pStyle"));
        let name = name.unwrap_or_default().to_lowercase();
        kind.heading |= name.starts_with("heading") || name == "title";
        (kind, look)
    }

    pub fn run(&self, properties: Option<Node<'a, 'a>>, mut look: TextStyle) -> TextStyle {
        for style in self.chain(value(properties, "rStyle")) {
            apply(style.child("rPr"), &mut look);
        }
        apply(properties, &mut look);
        look
    }

    /// Whether the table style `id` shades any of its rows, columns or cells.
    pub fn shades_cells(&self, id: Option<&str>) -> bool {
        let is_shaded =
            |node| shading(Some(node)).is_some_and(|shade| shade != Backdrop::Shade(Color::WHITE));
        let chain = self.chain(id);
        chain.iter().flat_map(Node::descendants).any(is_shaded)
    }
}

fn apply(properties: Option<Node<'_, '_>>, look: &mut TextStyle) {
    look.backdrop = shading(properties).unwrap_or(look.backdrop);
    for property in properties.iter().flat_map(Node::children) {
        match (property.name(), property.get("val")) {
            ("b", _) => look.bold = is_on(property),
            ("vanish", _) => look.marked_hidden = is_on(property),
            ("sz", Some(halves)) => {
                look.points = halves
                    .parse()
                    .map_or(look.points, |halves: f32| halves / 2.0)
            }
            ("color", Some(hex)) => look.color = Color::from_hex(hex),
            ("highlight", Some("white")) => look.backdrop = Backdrop::Shade(Color::WHITE),
            ("highlight", Some("black")) => look.backdrop = Backdrop::Shade(Color::BLACK),
            ("highlight", Some(color)) if color != "none" => look.backdrop = Backdrop::Picture,
            ("textFill", _) => look.marked_hidden |= property.child("noFill").is_some(),
            _ => {}
        }
    }
}
