//! Word documents, by a walk of their XML.

mod drawing;
mod styles;
#[cfg(test)]
mod tests;

use jobfit_base::{error::Result, text::regex};
use roxmltree::Node;

use self::styles::{Styles, is_on, shading, value};
use super::{
    Document, Format, damaged,
    floats::Floats,
    flow::{Flow, Paragraph},
    package::OfficePackage,
    table::LayoutCell,
    text_style::{Backdrop, Color, TextStyle},
    xml::{XmlNode, parse_xml},
};

/// Space above a paragraph, in twentieths of a point, from which it shows as a gap.
const GAP_TWIPS: u32 = 120;

/// The part that holds the body. Word on the web calls it `document2.xml`.
pub(super) fn main_part(names: &[String]) -> Option<&String> {
    let is_main = |name: &&String| name.starts_with("word/document") && name.ends_with(".xml");
    names.iter().filter(is_main).min()
}

pub(super) fn read(bytes: &[u8]) -> Result<Document> {
    let mut archive = OfficePackage::open(bytes)?;
    let names = archive.names();
    let main_name = main_part(&names).ok_or_else(|| damaged("Word"))?;
    let main = archive.text(main_name)?;
    let main = parse_xml(&main)?;
    let links = archive.text(&(main_name.replacen("word/", "word/_rels/", 1) + ".rels"))?;
    let links = parse_xml(&links)?;
    let styles = archive.text("word/styles.xml")?;
    let numbering = archive.text("word/numbering.xml")?;
    let (styles, numbering) = (parse_xml(&styles)?, parse_xml(&numbering)?);

    let mut margin_text =
        |reference| match first_page_part(main.root(), links.root_element(), reference) {
            Some(name) => archive.text(&name),
            None => Ok(String::new()),
        };
    let header = margin_text("headerReference")?;
    let footer = margin_text("footerReference")?;
    let (header, footer) = (parse_xml(&header)?, parse_xml(&footer)?);

    let mut walk = DocxReader {
        styles: Styles::new(styles.root_element(), numbering.root_element()),
        flow: Flow::default(),
        floats: Floats::default(),
        open_fields: Vec::new(),
    };
    let parts = [main.root(), header.root(), footer.root()];
    walk.flow.has_artwork = parts.into_iter().any(drawing::has_artwork);
    let paper = main.root_element().child("background");
    let page = TextStyle::on_page(paper.and_then(|paper| Color::from_hex(paper.get("color")?)));

    let mut header = walk.story(header.root_element(), page);
    let mut footer = walk.story(footer.root_element(), page);
    header.retain(|paragraph| !is_page_number(&paragraph.line.text));
    // A footer is kept only where it gives an email address.
    for dropped in footer.extract_if(.., |paragraph| !paragraph.line.text.contains('@')) {
        tracing::debug!(text = ?dropped.line.text, "a footer without an email address is left out");
    }
    walk.flow.extend(header);
    walk.blocks(main.root_element(), page);
    walk.floats.finish(&mut walk.flow);
    walk.flow.gap();
    walk.flow.extend(footer);

    let mut document = walk.flow.finish(Format::Docx);
    let is_change = |node: Node| matches!(node.name(), "ins" | "del" | "moveFrom" | "moveTo");
    if main.descendants().any(is_change) {
        document.warnings.push(super::TRACKED_CHANGES.to_owned());
    }
    if main.root().find("altChunk").is_some() {
        document.warnings.push(
            "The file embeds another document, which was not read. Save it again in Word.".into(),
        );
    }
    Ok(document)
}

fn is_page_number(text: &str) -> bool {
    regex!(r"(?i-u)^(?:page)? ?[0-9]{0,3} ?(?:of|/)? ?[0-9]{0,3}$").is_match(text)
}

/// The header or footer that the first page shows. Those of later pages only repeat the name.
fn first_page_part(main: Node<'_, '_>, links: Node<'_, '_>, reference: &str) -> Option<String> {
    let section = main.find("sectPr")?;
    let has_title_page = section.child("titlePg").is_some_and(is_on);
    let wanted = if has_title_page { "first" } else { "default" };
    let is_wanted = |node: &Node| node.name() == reference && node.get("type") == Some(wanted);
    let id = section.children().find(is_wanted)?.get("id")?;
    let link = links.children().find(|link| link.get("Id") == Some(id))?;
    let target = link.get("Target")?;
    let from_root = target.strip_prefix('/');
    Some(from_root.map_or_else(|| format!("word/{target}"), str::to_owned))
}

struct DocxReader<'a> {
    styles: Styles<'a>,
    flow: Flow,
    floats: Floats,
    /// For each open field, whether its instruction (as opposed to its result) is still being read.
    open_fields: Vec<bool>,
}

/// The children of `node` that Word shows: no deletions, and one branch of each alternative.
fn shown<'a>(node: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    let is_choice = node.name() == "AlternateContent";
    node.children()
        .filter(|child| child.is_element() && !matches!(child.name(), "del" | "moveFrom"))
        .take(if is_choice { 1 } else { usize::MAX })
}

/// The nearest descendants called `name`, through any content controls around them.
fn nearest<'a>(node: Node<'a, 'a>, name: &str) -> Vec<Node<'a, 'a>> {
    let within = |child: Node<'a, 'a>| {
        if child.name() == name {
            vec![child]
        } else {
            nearest(child, name)
        }
    };
    shown(node).flat_map(within).collect()
}

impl<'a> DocxReader<'a> {
    /// The paragraphs of a header, footer or cell, apart from those around it.
    fn story(&mut self, parent: Node<'a, 'a>, around: TextStyle) -> Vec<Paragraph> {
        self.flow.open();
        self.blocks(parent, around);
        self.flow.close()
    }

    fn blocks(&mut self, parent: Node<'a, 'a>, around: TextStyle) {
        for node in shown(parent) {
            match node.name() {
                "p" => self.paragraph(node, around),
                "tbl" => self.table(node, around),
                _ => self.blocks(node, around),
            }
        }
    }

    fn paragraph(&mut self, node: Node<'a, 'a>, around: TextStyle) {
        let properties = node.child("pPr");
        let (kind, mut look) = self.styles.paragraph(properties, around.backdrop);
        look.marked_hidden |= around.marked_hidden;
        self.flow.start(kind);
        let space = properties.and_then(|set| set.child("spacing")?.number::<u32>("before"));
        if kind.heading || space.is_some_and(|twips| twips >= GAP_TWIPS) {
            self.flow.gap();
        }
        self.inline(node, look);
        self.flow.end_or_gap();
        self.floats.place(&mut self.flow);
    }

    fn inline(&mut self, parent: Node<'a, 'a>, look: TextStyle) {
        for node in shown(parent) {
            match node.name() {
                "pPr" | "rPr" | "sdtPr" | "rt" => {}
                "r" => self.inline(node, self.styles.run(node.child("rPr"), look)),
                "t" if self.open_fields.last() != Some(&true) => {
                    self.flow.text(node.text().unwrap_or_default(), &look)
                }
                "tab" | "ptab" => self.flow.text("\t", &look),
                "br" | "cr" => self.flow.line_break(),
                "noBreakHyphen" => self.flow.text("-", &look),
                "sym" => {
                    let decode = |hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?);
                    let code = node.get("char").and_then(decode);
                    // In the Symbol font this code is the dash of a date range.
                    let symbol = code.map_or(' ', |c| if c == '\u{f02d}' { '–' } else { c });
                    self.flow.text(&symbol.to_string(), &look);
                }
                "fldChar" => self.field_mark(node.get("fldCharType")),
                "txbxContent" => self.text_box(node, look),
                _ => self.inline(node, look),
            }
        }
    }

    fn field_mark(&mut self, kind: Option<&str>) {
        if kind != Some("begin") {
            self.open_fields.pop();
        }
        if kind != Some("end") {
            self.open_fields.push(kind == Some("begin"));
        }
    }

    fn text_box(&mut self, content: Node<'a, 'a>, anchor: TextStyle) {
        let mut around = anchor.on(drawing::fill(content).unwrap_or(anchor.backdrop));
        around.marked_hidden = drawing::is_out_of_sight(content);
        let mut outer = std::mem::take(&mut self.floats);
        self.flow.open();
        self.blocks(content, around);
        self.floats.finish(&mut self.flow);
        outer.add(drawing::position(content), self.flow.close());
        self.floats = outer;
    }

    fn table(&mut self, table: Node<'a, 'a>, around: TextStyle) {
        let properties = table.child("tblPr");
        let is_shaded = self.styles.shades_cells(value(properties, "tblStyle"));
        let own = shading(properties).or(is_shaded.then_some(Backdrop::Picture));
        let backdrop = own.unwrap_or(around.backdrop);
        let count = |properties, name| value(properties, name).and_then(|count| count.parse().ok());
        let mut rows = Vec::new();
        for row in nearest(table, "tr") {
            let mut cells = Vec::new();
            if let Some(skipped @ 1..) = count(row.child("trPr"), "gridBefore") {
                LayoutCell::push(&mut cells, skipped, Vec::new());
            }
            for cell in nearest(row, "tc") {
                let properties = cell.child("tcPr");
                let look = around.on(shading(properties).unwrap_or(backdrop));
                let span = count(properties, "gridSpan").unwrap_or(1);
                LayoutCell::push(&mut cells, span, self.story(cell, look));
            }
            rows.push(cells);
        }
        self.flow.table(rows);
    }
}
