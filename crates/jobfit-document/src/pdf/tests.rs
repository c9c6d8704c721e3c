//! One small page for each kind of layout and each way of hiding text.

use super::{lay_out, second_reader};
use crate::{
    Document,
    builders::{assert_refused, column, pdf, text},
    limits::MAX_PAGES,
    read,
};

const PAGE_PHOTO: &str = "q 612 0 0 792 0 0 cm /Photo Do Q\n";

fn page(parts: &[String]) -> Document {
    read(&pdf(&[&parts.concat()])).unwrap()
}

#[track_caller]
fn assert_page_refused(content: &str, cause: &str) {
    assert_refused(read(&pdf(&[content])), cause);
}

/// One line of 10-point text at the left margin.
fn line(y: u32, words: &str) -> String {
    text(40, y, 10, words)
}

fn title(x: u32, y: u32, words: &str) -> String {
    text(x, y, 13, words)
}

#[test]
fn columns_are_read_in_turn_whatever_the_order_of_drawing() {
    let document = page(&[
        column(230, 120, &["Baker", "Rye House", "Baked for two shops"]),
        title(40, 100, "Skills"),
        text(420, 120, 10, "2019 - 2023"),
        column(40, 120, &["Sourdough", "Pastry", "Ordering"]),
        title(230, 100, "Experience"),
        text(40, 60, 24, "Ida Brandt"),
    ]);
    let expected = "Ida Brandt\nSkills\nSourdough\nPastry\nOrdering\nExperience\nBaker\t2019 - \
                    2023\nRye House\nBaked for two shops";
    assert_eq!(document.text(), expected);
}

#[test]
fn a_main_column_runs_on_over_pages_before_its_dark_sidebar() {
    let sidebar = format!(
        "q 0.1 0.2 0.3 rg 0 0 200 792 re f 1 g {}{} Q ",
        title(20, 60, "Top Skills"),
        column(20, 80, &["SAP", "Customs"])
    );
    let unfinished = "Ran a depot that shipped to every shop in the north and";
    let first = sidebar
        + &text(220, 60, 26, "Ida Brandt")
        + &title(220, 100, "Experience")
        + &text(220, 680, 10, unfinished)
        + &text(380, 775, 9, "Page 1 of 2");
    let second = text(220, 60, 10, "kept its trucks full") + &text(380, 775, 9, "Page 2 of 2");
    let expected = "Ida Brandt\nExperience\nRan a depot that shipped to every shop in the north \
                    and kept its trucks full\nTop Skills\nSAP\nCustoms";
    assert_eq!(read(&pdf(&[&first, &second])).unwrap().text(), expected);
}

#[test]
fn a_wrapped_date_rail_joins_its_entry_above_a_band_of_columns() {
    let wrapped = "- Baked the bread for two shops and";
    let document = page(&[
        title(40, 100, "Experience"),
        column(40, 120, &["June 2020 -", "Present", "", "", "2017 - 2020"]),
        column(160, 120, &["Baker", wrapped, "a hotel"]),
        column(160, 172, &["Porter", "- Carried flour"]),
        title(40, 230, "Education"),
        column(40, 250, &["Diploma", "Elm College"]),
        title(160, 230, "Languages"),
        column(160, 250, &["Danish", "German"]),
    ]);
    let expected = "Experience\nJune 2020 - Present\tBaker\n- Baked the bread for two shops and a \
                    hotel\n2017 - 2020\tPorter\n- Carried flour\nEducation\nDiploma\nElm \
                    College\nLanguages\nDanish\nGerman";
    assert_eq!(document.text(), expected);
}

#[test]
fn a_wrapped_title_beside_its_section_goes_above_it() {
    let document = page(&[
        title(40, 100, "WORK"),
        title(40, 115, "HISTORY"),
        column(160, 100, &["Baker", "Rye House", "Oslo"]),
    ]);
    assert_eq!(document.text(), "WORK HISTORY\nBaker\nRye House\nOslo");
}

#[test]
fn letter_spacing_and_shadows_leave_plain_words() {
    let spaced = format!("q 4 Tc {} Q ", title(40, 100, "WORK HISTORY"));
    let document = page(&[spaced.clone(), title(40, 200, "S K I L L S"), spaced]);
    assert_eq!(document.text(), "WORK HISTORY\nSKILLS");
}

#[test]
fn a_drawn_dot_is_a_bullet() {
    let dots = "40 693 3 3 re f 40 680 3 3 re f ".to_owned();
    let items = column(50, 100, &["Kept the current stock list", "Drove the van"]);
    let expected = "- Kept the current stock list\n- Drove the van";
    assert_eq!(page(&[dots, items]).text(), expected);
}

#[test]
fn a_running_header_is_kept_once_and_a_footer_not_at_all() {
    let sheet = |body| line(40, "Ida Brandt") + &line(300, body) + &text(40, 770, 8, "Private");
    let document = read(&pdf(&[&sheet("Baker"), &sheet("Porter")])).unwrap();
    assert_eq!(document.text(), "Ida Brandt\nBaker\nPorter");
}

#[test]
fn a_page_on_its_side_is_turned() {
    let turn = "0 1 -1 0 792 0 cm ".to_owned();
    let document = page(&[turn, column(40, 300, &["Baker", "Oslo"])]);
    assert_eq!(document.text(), "Baker\nOslo");
}

#[test]
fn each_way_of_hiding_is_reported() {
    for (before, after) in [
        ("1 g", ""),
        ("0 0 0 0.02 k", ""),
        ("3 Tr", ""),
        ("/Clear gs", ""),
        ("0.1 0 0 0.1 0 0 cm", ""),
        ("1 0 0 1 900 0 cm", ""),
        ("0 0 5 5 re W n", ""),
        ("0 400 300 200 re f", ""),
        ("", "1 g 0 400 300 200 re f"),
        ("0 0 612 792 re 5 5 602 782 re f* 1 g", ""),
    ] {
        let hidden = format!("q {before} {} {after} Q ", line(300, "Brain surgeon"));
        let document = page(&[hidden, line(100, "Baker")]);
        assert_eq!(document.text(), "Baker", "{before} {after}");
        assert_eq!(document.hidden_text, ["Brain surgeon"], "{before} {after}");
    }
}

#[test]
fn white_text_on_a_picture_and_clear_text_on_drawn_letters_are_read() {
    let picture = "q 200 0 0 99 0 650 cm /Photo Do Q 1 g ".to_owned();
    assert_eq!(page(&[picture, line(100, "Baker")]).text(), "Baker");
    let letters =
        "40 692 m 45 699 l 50 692 l h 55 692 m 60 699 l 66 692 l h f /Clear gs ".to_owned();
    assert_eq!(page(&[letters, text(40, 100, 10, "Baker")]).text(), "Baker");
}

#[test]
fn a_scan_is_refused_unless_it_has_an_ocr_layer() {
    assert_page_refused(PAGE_PHOTO, "scan");
    let stamp = text(40, 780, 8, "Scanned with an app");
    assert_page_refused(&format!("{PAGE_PHOTO}{stamp}"), "scan");
    let document = page(&[PAGE_PHOTO.into(), "3 Tr ".into(), line(100, "Baker")]);
    assert!(document.text() == "Baker" && document.warnings[0].contains("OCR"));
}

#[test]
fn faulty_files_are_named() {
    let whole = pdf(&[&text(40, 100, 10, "Baker")]);
    assert_refused(read(&whole[..whole.len() - 40]), "cut off");
    assert_refused(read(&pdf(&[""; MAX_PAGES + 1])), "pages");
    assert_page_refused("", "no readable text");
    assert_page_refused("/Loop Do", "nested");
    assert_page_refused(&format!("1 g {}", line(100, "Baker")), "hidden");

    let key = "00".repeat(32);
    let lock =
        format!("/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>/Root");
    let locked = String::from_utf8(whole).unwrap().replace("/Root", &lock);
    assert_refused(read(locked.as_bytes()), "password");
}

#[test]
fn the_second_reader_gives_the_same_lines_with_a_warning() {
    let page = column(40, 100, &["Baker", "Rye House"]) + &text(400, 100, 10, "2019 - 2023");
    let bytes = pdf(&[&page]);
    let document = lay_out(second_reader::read(&bytes).unwrap());
    assert_eq!(document.lines, read(&bytes).unwrap().lines);
    assert!(document.warnings[0].contains("hidden text"));
}

#[test]
fn a_sidebar_section_that_is_level_by_chance_does_not_cut_the_main_column() {
    let document = page(&[
        title(40, 100, "Contact"),
        column(40, 120, &["Oslo"]),
        title(40, 146, "Skills"),
        column(40, 159, &["Pastry"]),
        title(230, 100, "Experience"),
        column(230, 120, &["Baker", "Rye House", "Bergen", "Porter"]),
    ]);
    assert_eq!(
        document.text(),
        "Contact\nOslo\nSkills\nPastry\nExperience\nBaker\nRye House\nBergen\nPorter"
    );
}

#[test]
fn a_wrapped_item_is_told_by_its_closer_lines() {
    let items = [
        (100, "Certified Food Safety"),
        (112, "Manager"),
        (128, "First Aid"),
        (144, "Forklift"),
    ];
    assert_eq!(
        page(&items.map(|(y, item)| text(40, y, 10, item))).text(),
        "Certified Food Safety Manager\nFirst Aid\nForklift"
    );
}
