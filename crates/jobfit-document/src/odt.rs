//! OpenDocument text, by a walk of its XML.

use std::collections::HashMap;

use jobfit_base::error::Result;
use roxmltree::Node;

use super::{
    Document, Format, TRACKED_CHANGES,
    cues::listed,
    floats::Floats,
    flow::{Flow, ParagraphKind},
    locked,
    package::OfficePackage,
    table::LayoutCell,
    text_style::{Backdrop, Color, TextStyle},
    xml::{XmlNode, parse_xml},
};

/// How far a style's chain of parents is followed; it may be a loop.
const MAX_INHERITANCE: usize = 12;
/// A longer run of spaces reads no differently.
const MAX_SPACES: usize = 8;
/// Elements whose text is not on the page.
const NOT_TEXT: &str = "tracked-changes annotation note title desc binary-data forms";
const SHAPES: [&str; 4] = ["frame", "custom-shape", "rect", "polygon"];

pub(super) fn read(bytes: &[u8]) -> Result<Document> {
    let mut archive = OfficePackage::open(bytes)?;
    let manifest = archive.text("META-INF/manifest.xml")?;
    if manifest.contains("encryption-data") {
        return Err(locked());
    }
    let (content, shared) = (archive.text("content.xml")?, archive.text("styles.xml")?);
    let (content, shared) = (parse_xml(&content)?, parse_xml(&shared)?);
    let layout = shared.root().find("page-layout-properties");
    let page = TextStyle::on_page(match layout.and_then(background) {
        Some(Backdrop::Shade(color)) => Some(color),
        _ => None,
    });

    let mut walk = OdtReader::default();
    // Both parts name their automatic styles P1, P2 and so on, so the header is read before the
    // body's are added.
    let master = shared.root().find("master-page");
    walk.prepare(shared.root());
    if let Some(header) =
        master.and_then(|page| page.child("header-first").or(page.child("header")))
    {
        walk.children(header, page);
    }
    walk.prepare(content.root());
    if let Some(body) = content.root_element().child("body") {
        walk.children(body, page);
    }
    walk.floats.finish(&mut walk.flow);
    let mut document = walk.flow.finish(Format::Odt);
    if content.root().find("changed-region").is_some() {
        document.warnings.push(TRACKED_CHANGES.to_owned());
    }
    Ok(document)
}

#[derive(Default)]
struct OdtReader<'a> {
    styles: HashMap<&'a str, Node<'a, 'a>>,
    flow: Flow,
    floats: Floats,
    /// The next paragraph opens a list item.
    at_item: bool,
}

fn background(properties: Node<'_, '_>) -> Option<Backdrop> {
    let get = |attribute| properties.get(attribute);
    match get("fill") {
        Some("none") => None,
        Some("gradient" | "bitmap" | "hatch") => Some(Backdrop::Picture),
        _ => Color::from_hex(get("fill-color").or(get("background-color"))?).map(Backdrop::Shade),
    }
}

fn points(length: Option<&str>) -> Option<f32> {
    let units = [("pt", 1.0), ("in", 72.0), ("cm", 28.35), ("mm", 2.835)];
    let convert = |(unit, scale)| Some(length?.strip_suffix(unit)?.parse::<f32>().ok()? * scale);
    units.into_iter().find_map(convert)
}

impl<'a> OdtReader<'a> {
    fn prepare(&mut self, part: Node<'a, 'a>) {
        let styles = part.descendants().filter(|node| node.name() == "style");
        self.styles
            .extend(styles.filter_map(|style| Some((style.get("name")?, style))));
        self.flow.has_artwork |= part.descendants().any(|node| self.is_artwork(node));
    }

    fn is_artwork(&self, node: Node<'a, 'a>) -> bool {
        let has_text = |inner: Node| inner.name() == "p" && inner.has_children();
        if !SHAPES.contains(&node.name()) || node.descendants().any(has_text) {
            return false;
        }
        if node.child("image").is_some() {
            let is_behind = |set: &Node| set.get("run-through") == Some("background");
            return self.properties(node).iter().any(is_behind);
        }
        match self.look(node, TextStyle::default()).backdrop {
            Backdrop::Page(color) | Backdrop::Shade(color) => color != Color::WHITE,
            Backdrop::Picture => true,
        }
    }

    /// The property sets of the node's style and its parents, the most general first.
    fn properties(&self, node: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
        let named = |name: Option<&str>| self.styles.get(name?).copied();
        let parent = |style: &Node| named(style.get("parent-style-name"));
        let chain = std::iter::successors(named(node.get("style-name")), parent);
        let sets = chain.take(MAX_INHERITANCE).flat_map(|s| s.children());
        let mut sets: Vec<_> = sets.collect();
        sets.reverse();
        sets
    }

    fn look(&self, node: Node<'a, 'a>, mut look: TextStyle) -> TextStyle {
        for set in self.properties(node) {
            look.backdrop = background(set).unwrap_or(look.backdrop);
            look.points = points(set.get("font-size")).unwrap_or(look.points);
            look.bold = set
                .get("font-weight")
                .map_or(look.bold, |weight| matches!(weight, "bold" | "600" | "700"));
            look.color = set.get("color").and_then(Color::from_hex).or(look.color);
            look.color = look
                .color
                .filter(|_| set.get("use-window-font-color") != Some("true"));
            look.marked_hidden |= set.get("display") == Some("none");
        }
        look.marked_hidden |=
            node.get("display") == Some("none") || node.get("is-hidden") == Some("true");
        look
    }

    fn children(&mut self, parent: Node<'a, 'a>, look: TextStyle) {
        for node in parent.children() {
            if node.is_text() {
                self.flow.text(node.text().unwrap_or_default(), &look);
            } else if !listed(NOT_TEXT, node.name()) {
                self.element(node, self.look(node, look));
            }
        }
    }

    fn element(&mut self, node: Node<'a, 'a>, look: TextStyle) {
        match node.name() {
            name @ ("p" | "h") => {
                self.flow.start(ParagraphKind {
                    bullet: std::mem::take(&mut self.at_item),
                    heading: name == "h",
                });
                self.children(node, look);
                self.flow.end_or_gap();
                self.floats.place(&mut self.flow);
            }
            "list-item" => {
                self.at_item = true;
                self.children(node, look);
            }
            "s" => {
                let count = MAX_SPACES.min(node.number("c").unwrap_or(1));
                self.flow.text(&" ".repeat(count), &look);
            }
            "tab" => self.flow.text("\t", &look),
            "line-break" => self.flow.line_break(),
            "page-number" | "page-count" => {}
            "table" => {
                let mut rows = Vec::new();
                self.rows(node, look, &mut rows);
                self.flow.table(rows);
            }
            name if SHAPES.contains(&name) => {
                let mut outer = std::mem::take(&mut self.floats);
                self.flow.open();
                self.children(node, look);
                self.floats.finish(&mut self.flow);
                let place = |axis| points(node.get(axis)).unwrap_or(0.0);
                outer.add((place("x"), place("y")), self.flow.close());
                self.floats = outer;
            }
            _ => self.children(node, look),
        }
    }

    fn rows(&mut self, parent: Node<'a, 'a>, look: TextStyle, rows: &mut Vec<Vec<LayoutCell>>) {
        for node in parent.children() {
            if node.name() != "table-row" {
                self.rows(node, look, rows);
                continue;
            }
            let look = self.look(node, look);
            let mut cells = Vec::new();
            // A cell that spans columns is followed by a covered one for each further column.
            for (column, cell) in node.children().filter(Node::is_element).enumerate() {
                let span = cell.number("number-columns-spanned").unwrap_or(1);
                self.flow.open();
                self.children(cell, self.look(cell, look));
                cells.push(LayoutCell {
                    columns: column..column.saturating_add(span),
                    paragraphs: self.flow.close(),
                });
            }
            rows.push(cells);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        builders::{assert_refused, odt, zip},
        read,
    };

    #[test]
    fn headings_lists_and_tables_are_read_and_deletions_are_not() {
        let body = "<t:tracked-changes><t:changed-region><t:p>Struck</t:p></t:changed-region></t:\
                    tracked-changes><t:h>Jobs</t:h><t:table><t:table-row><t:table-cell><t:p>Vet<t:\
                    s/>nurse</t:p></t:table-cell><t:table-cell><t:p>2020</t:p></t:table-cell></t:\
                    table-row></t:table><t:list><t:list-item><t:p>Ran \
                    <t:span>triage</t:span></t:p></t:list-item></t:list>";
        let document = read(&odt("", body)).unwrap();
        assert_eq!(document.text(), "Jobs\nVet nurse\t2020\n- Ran triage");
        assert!(document.lines[0].heading && document.warnings[0].contains("tracked"));
    }

    #[test]
    fn hidden_text_is_reported_and_white_on_dark_is_read() {
        let styles = "<t:style t:name='W'><t:text-properties \
                      t:color='#ffffff'/></t:style><t:style t:name='H'><t:text-properties \
                      t:display='none'/></t:style><t:style t:name='D' \
                      t:parent-style-name='W'><t:paragraph-properties \
                      t:background-color='#102030'/></t:style>";
        let body = "<t:p t:style-name='W'>White</t:p><t:p t:style-name='H'>Marked</t:p><t:p \
                    t:style-name='D'>Seen</t:p>";
        let document = read(&odt(styles, body)).unwrap();
        assert_eq!(document.text(), "Seen");
        assert_eq!(document.hidden_text, ["White", "Marked"]);
    }

    #[test]
    fn a_password_is_named() {
        let parts = [
            ("mimetype", "opendocument.text"),
            ("META-INF/manifest.xml", "<encryption-data/>"),
        ];
        assert_refused(read(&zip(&parts)), "password");
    }
}
