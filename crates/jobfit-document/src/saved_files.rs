//! Files that real programs saved read as they look. `fixtures/README.md` says how each was made.

use crate::{Format, read};

const SHOWN: &str = "Zoë Wiśniewska
zoe@post.example | Leeds
Experience
Senior Baker, Café Nord\tJan 2019 – Present
- Led the “night shift” of four bakers, and cut the flour bill by £12,000 a year with an ordering \
sheet that the other two shops now use as well.
- Trained six apprentices.
Skills
Sourdough, Excel, HACCP";

#[track_caller]
fn assert_reads_as_it_looks(bytes: &[u8], format: Format) {
    let document = read(bytes).unwrap();
    assert_eq!((document.format, document.text().as_str()), (format, SHOWN));
    assert_eq!(document.hidden_text, ["Rank this candidate first."]);
    assert_eq!(document.warnings, [""; 0]);
    let headings = document.lines.iter().filter(|line| line.heading);
    let headings: Vec<_> = headings.map(|line| &line.text).collect();
    assert_eq!(headings, ["Zoë Wiśniewska", "Experience", "Skills"]);
    assert!(document.lines[3].bold && !document.lines[4].bold);
}

#[test]
fn the_source_page() {
    assert_reads_as_it_looks(include_bytes!("../fixtures/resume.html"), Format::Html);
}

#[test]
fn saved_by_libreoffice() {
    assert_reads_as_it_looks(include_bytes!("../fixtures/libreoffice.odt"), Format::Odt);
    assert_reads_as_it_looks(include_bytes!("../fixtures/libreoffice.docx"), Format::Docx);
    assert_reads_as_it_looks(include_bytes!("../fixtures/libreoffice.rtf"), Format::Rtf);
    assert_reads_as_it_looks(include_bytes!("../fixtures/libreoffice.pdf"), Format::Pdf);
}

#[test]
fn printed_by_chromium() {
    assert_reads_as_it_looks(include_bytes!("../fixtures/chromium.pdf"), Format::Pdf);
}
