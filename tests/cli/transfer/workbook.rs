//! Small Excel workbooks, built in code.

use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

pub fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        writer
            .start_file(
                *name,
                SimpleFileOptions::default().compression_level(Some(1)),
            )
            .unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A row of numbers and text.
pub fn row(number: u32, cells: &[&str]) -> String {
    let cells = ('A'..)
        .zip(cells)
        .map(|(column, text)| match text.parse::<f64>() {
            Ok(_) => format!(r#"<c r="{column}{number}"><v>{text}</v></c>"#),
            Err(_) => {
                format!(r#"<c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c>"#)
            }
        });
    format!(r#"<row r="{number}">{}</row>"#, cells.collect::<String>())
}

/// Each sheet is a name and the XML inside its `worksheet`. Style 1 is a date, and the relation
/// `link` an address.
pub fn workbook(from_1904: bool, sheets: &[(&str, &str)]) -> Vec<u8> {
    let relation = |id: &str, kind: &str, target: &str| {
        format!(r#"<Relationship Id="{id}" Type="{RELATIONS}/{kind}" Target="{target}"/>"#)
    };
    let relations = |all: &str| format!("<Relationships>{all}</Relationships>");
    let (mut names, mut targets, mut parts) = (String::new(), String::new(), Vec::new());
    for (id, (name, xml)) in (1..).zip(sheets) {
        names += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="s{id}"/>"#);
        targets += &relation(
            &format!("s{id}"),
            "worksheet",
            &format!("worksheets/{id}.xml"),
        );
        let link = relations(&relation("link", "hyperlink", "https://example.com/1"));
        parts.push((
            format!("xl/worksheets/{id}.xml"),
            format!(r#"<worksheet xmlns:r="{RELATIONS}">{xml}</worksheet>"#),
        ));
        parts.push((format!("xl/worksheets/_rels/{id}.xml.rels"), link));
    }
    let settings = format!(r#"<workbookPr date1904="{}"/>"#, u8::from(from_1904));
    let styles =
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#;
    let book =
        format!(r#"<workbook xmlns:r="{RELATIONS}">{settings}<sheets>{names}</sheets></workbook>"#);
    parts.extend([
        (
            "_rels/.rels".to_owned(),
            relations(&relation("book", "officeDocument", "xl/workbook.xml")),
        ),
        ("xl/workbook.xml".to_owned(), book),
        ("xl/_rels/workbook.xml.rels".to_owned(), relations(&targets)),
        ("xl/styles.xml".to_owned(), styles.to_owned()),
    ]);
    zip(&parts
        .iter()
        .map(|(name, xml)| (name.as_str(), xml.as_str()))
        .collect::<Vec<_>>())
}
