//! PDF, which holds only glyphs at positions.
//!
//! [`interpreter`] runs each page's drawing operations and [`canvas`] judges which glyphs can be
//! seen. [`runs`] makes words of them, [`margins`] drops headers and footers, [`columns`] and
//! [`rails`] find the order, and [`paragraphs`] rejoins lines. [`layout`] calls these steps in
//! turn.

mod canvas;
mod columns;
mod font;
mod forms;
mod geometry;
mod interpreter;
mod layout;
mod margins;
mod paragraphs;
mod rails;
mod runs;
mod second_reader;
mod state;
#[cfg(test)]
mod tests;
mod titles;

use std::panic::catch_unwind;

use jobfit_base::error::{Error, Result};
use pdf_oxide::PdfDocument;

use self::{canvas::PdfPage, layout::lay_out};
use super::{
    Document, damaged,
    limits::{MAX_PAGES, exceeded},
    locked,
    sniff::contains,
};

/// Makers of PDFs that split words at the ends of lines.
const HYPHENATING_PRODUCERS: [&str; 4] = ["TeX", "dvi", "Typst", "InDesign"];
/// Text with more than one unknown glyph in this many cannot be trusted.
const GARBLED_ONE_IN: usize = 4;
/// A scan may carry this many glyphs of real text, such as the scanning app's stamp.
const MAX_STAMP_GLYPHS: usize = 60;

/// The glyphs of each page, as pdf_oxide or the [`second_reader`] extracted them.
#[derive(Default)]
struct ExtractedPages {
    pages: Vec<PdfPage>,
    splits_words: bool,
    warnings: Vec<String>,
}

impl ExtractedPages {
    fn is_legible(&self) -> bool {
        let pages = self.pages.iter();
        let glyphs = pages.flat_map(|page| page.visible.iter().chain(&page.hidden));
        let unknown = glyphs.clone().filter(|glyph| glyph.text == font::UNKNOWN);
        unknown.count() * GARBLED_ONE_IN < glyphs.count()
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Document> {
    if is_cut_off(bytes) {
        return Err(damaged("PDF"));
    }
    let second = || second_reader::read(bytes).filter(ExtractedPages::is_legible);
    let extracted = match catch_unwind(|| first_reader(bytes)).unwrap_or(Ok(None))? {
        Some(extracted) if extracted.is_legible() => extracted,
        Some(extracted) if extracted.pages.iter().any(is_scan) => return Err(scan()),
        // The second reader counts only if the first saw no glyphs at all. Where a font does not
        // say which letters its glyphs are, the second reader guesses them.
        Some(first) if first.pages.iter().any(|page| !page.visible.is_empty()) => {
            return Err(no_letters());
        }
        Some(_) => second().ok_or_else(no_letters)?,
        None => second().ok_or_else(|| damaged("PDF"))?,
    };
    let is_bare = |page: &PdfPage| page.visible.len() <= MAX_STAMP_GLYPHS;
    if extracted.pages.iter().any(is_scan) && extracted.pages.iter().all(is_bare) {
        return Err(scan());
    }
    Ok(lay_out(extracted))
}

/// Whether the end-of-file marker is missing. Both PDF libraries would read the first part of such
/// a file and report no error.
fn is_cut_off(bytes: &[u8]) -> bool {
    let end = bytes.windows(5).rposition(|window| window == b"%%EOF");
    end.is_none_or(|end| contains(&bytes[end..], b" obj"))
}

fn is_scan(page: &PdfPage) -> bool {
    page.is_picture
        && !page.is_ocr
        && page.visible.len() <= MAX_STAMP_GLYPHS
        && page.hidden.is_empty()
}

fn scan() -> Error {
    Error::unreadable(
        "the PDF is a scan or a picture, with no text in it",
        "Export a PDF from the original document, or run OCR on this one (with ocrmypdf, for \
         example).",
    )
}

fn no_letters() -> Error {
    Error::unreadable(
        "the PDF has no readable text: it is blank, or its letters are stored only as shapes",
        "Export it again with text kept as text (not flattened), use the DOCX, or run OCR on it.",
    )
}

/// Extracts the pages with pdf_oxide. `None` means that the second reader should try; an error is
/// final.
fn first_reader(bytes: &[u8]) -> Result<Option<ExtractedPages>> {
    let Ok(pdf) = PdfDocument::from_bytes(bytes.to_vec()) else {
        return if contains(bytes, b"/Encrypt") {
            Err(locked())
        } else {
            Ok(None)
        };
    };
    // Many files are encrypted only to forbid editing, and open without a password.
    if pdf.is_encrypted() && !pdf.is_authenticated() {
        return Err(locked());
    }
    let Ok(count @ 1..) = pdf.page_count() else {
        return Ok(None);
    };
    if count > MAX_PAGES {
        return Err(exceeded(format_args!("has more than {MAX_PAGES} pages")));
    }
    let makers = [pdf.document_producer(), pdf.document_creator()];
    let makers = makers.map(Option::unwrap_or_default).concat();
    let mut extracted = ExtractedPages {
        splits_words: HYPHENATING_PRODUCERS.iter().any(|p| makers.contains(p)),
        ..ExtractedPages::default()
    };
    let mut interpreter = interpreter::Interpreter::new(&pdf);
    for index in 0..count {
        let page = interpreter.page(index)?;
        if page.is_none() {
            let warning = format!("Page {} is damaged and was not read.", index + 1);
            extracted.warnings.push(warning);
        }
        extracted.pages.push(page.unwrap_or_default());
    }
    Ok((extracted.warnings.len() < count).then_some(extracted))
}
