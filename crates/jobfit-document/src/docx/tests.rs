//! One small body for each feature of Word files.

use crate::{Document, builders::docx, read};

const WHITE: &str = "<w:color w:val='FFFFFF'/>";

fn run(properties: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>")
}

fn styled(properties: &str, text: &str) -> String {
    format!("<w:p>{}</w:p>", run(properties, text))
}

fn paragraph(text: &str) -> String {
    styled("", text)
}

fn table(cells: &[&str]) -> String {
    format!(
        "<w:tbl><w:tr><w:tc>{}</w:tc></w:tr></w:tbl>",
        cells.join("</w:tc><w:tc>")
    )
}

fn body(xml: &str) -> Document {
    read(&docx(xml, &[])).unwrap()
}

#[test]
fn a_shaded_sidebar_nested_tables_and_content_controls_are_read() {
    let sidebar = format!(
        "<w:tcPr><w:shd w:fill='203040'/></w:tcPr>{}{}",
        styled(WHITE, "Skills"),
        styled(WHITE, "Pastry")
    );
    let control = format!(
        "<w:sdt><w:sdtPr/><w:sdtContent>{}</w:sdtContent></w:sdt>",
        paragraph("Baker")
    );
    let main = paragraph("Experience") + &table(&[&control, &paragraph("2019 - 2023")]);
    assert_eq!(
        body(&table(&[&sidebar, &main])).text(),
        "Skills\nPastry\nExperience\nBaker\t2019 - 2023"
    );
}

#[test]
fn text_boxes_are_read_once_and_from_the_top() {
    let text_box = |y: u32, text: &str| {
        let content = format!("<w:txbxContent>{}</w:txbxContent>", paragraph(text));
        format!(
            "<w:r><w:AlternateContent><w:Choice><w:anchor><w:positionV><w:posOffset>{y}</w:\
             posOffset></w:positionV>{content}</w:anchor></w:Choice><w:Fallback>{content}</w:\
             Fallback></w:AlternateContent></w:r>"
        )
    };
    assert_eq!(
        body(&format!(
            "<w:p>{}{}</w:p>",
            text_box(900_000, "Baker"),
            text_box(0, "Ida")
        ))
        .text(),
        "Ida\nBaker"
    );
}

#[test]
fn tracked_changes_are_accepted_and_fields_show_their_result() {
    let mark = |kind| format!("<w:r><w:fldChar w:fldCharType='{kind}'/></w:r>");
    let document = body(&format!(
        "<w:p><w:del>{old}</w:del><w:moveFrom>{old}</w:moveFrom><w:ins>{}</w:ins><w:r><w:\
         noBreakHyphen/></w:r>{}<w:r><w:instrText>HYPERLINK x</w:instrText></w:r>{}{}{}</w:p>",
        run("", "Year"),
        mark("begin"),
        mark("separate"),
        run("", "end"),
        mark("end"),
        old = run("", "Month"),
    ));
    assert!(document.text() == "Year-end" && document.warnings[0].contains("tracked"));
}

#[test]
fn styles_give_headings_and_bullets_and_the_header_comes_first() {
    let styles = "<w:style w:styleId='A'><w:name w:val='heading 1'/><w:basedOn \
                  w:val='A'/></w:style><w:style w:styleId='B'><w:pPr><w:numPr><w:numId \
                  w:val='3'/></w:numPr></w:pPr></w:style>";
    let with = |style, text| {
        format!(
            "<w:p><w:pPr><w:pStyle w:val='{style}'/></w:pPr>{}</w:p>",
            run("", text)
        )
    };
    let xml = with("A", "Jobs")
        + &with("B", "Baked")
        + "<w:sectPr><w:headerReference w:type='default' w:id='h'/></w:sectPr>";
    let parts = [
        ("word/styles.xml", styles),
        (
            "word/header1.xml",
            &(paragraph("Ida") + &paragraph("Page 1")),
        ),
        (
            "word/_rels/document.xml.rels",
            "<w:Relationship Id='h' Target='header1.xml'/>",
        ),
    ];
    let document = read(&docx(&xml, &parts)).unwrap();
    assert!(document.text() == "Ida\nJobs\n- Baked" && document.lines[1].heading);
}

#[test]
fn each_way_of_hiding_is_reported() {
    for properties in [
        "<w:vanish/>",
        WHITE,
        "<w:sz w:val='2'/>",
        "<w:color w:val='000000'/><w:highlight w:val='black'/>",
    ] {
        let document =
            body(&(styled("<w:vanish w:val='0'/>", "Baker") + &styled(properties, "Surgeon")));
        assert_eq!(document.text(), "Baker", "{properties}");
        assert_eq!(document.hidden_text, ["Surgeon"], "{properties}");
    }
}

#[test]
fn white_text_is_read_with_a_warning_when_a_dark_shape_floats_behind() {
    let shape = "<w:p><w:r><w:anchor w:behindDoc='1'><w:extent cx='2000000' \
                 cy='9000000'/><w:wsp><w:spPr><w:solidFill><w:srgbClr \
                 val='203040'/></w:solidFill></w:spPr></w:wsp></w:anchor></w:r></w:p>";
    let document = body(&format!("{shape}{}", styled(WHITE, "Ida")));
    assert!(document.text() == "Ida" && document.warnings[0].contains("shape"));
}

#[test]
fn a_bullet_broken_into_two_paragraphs_is_rejoined() {
    let xml = paragraph("• Planned the move of the whole bakery to a new site and")
        + &paragraph("ran it");
    assert_eq!(
        body(&xml).text(),
        "- Planned the move of the whole bakery to a new site and ran it"
    );
}
