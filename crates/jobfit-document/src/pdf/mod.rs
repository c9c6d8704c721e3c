//! PDF, which holds only glyphs at positions.
//!
//! [`content`] plays each page and [`canvas`] judges which glyphs can be seen. [`runs`] makes words
//! of them, [`margins`] drops headers and footers, [`columns`] and [`rails`] find the order, and
//! [`paragraphs`] rejoins lines.

mod canvas;
mod columns;
mod content;
mod font;
mod forms;
mod geometry;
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

use self::{canvas::Page, runs::Run};
use super::{
    Document, Format, damaged,
    flow::{body_size, mark_headings},
    limits::{MAX_PAGES, exceeded},
    locked,
    sniff::contains,
    wrap::Joiner,
};

/// Makers of PDFs that split words at the ends of lines.
const HYPHENATING_PRODUCERS: [&str; 4] = ["TeX", "dvi", "Typst", "InDesign"];
/// Text with more than one unknown glyph in this many cannot be trusted.
const GARBLED_ONE_IN: usize = 4;
/// A scan may carry this many glyphs of real text, such as the scanning app's stamp.
const MAX_STAMP_GLYPHS: usize = 60;
/// How many hidden passages are compared with the visible text, which keeps the time linear.
const MAX_COPIES: usize = 200;

/// The pages as one of the two readers saw them.
#[derive(Default)]
struct Reading {
    pages: Vec<Page>,
    splits_words: bool,
    warnings: Vec<String>,
}

impl Reading {
    fn is_legible(&self) -> bool {
        let glyphs = || {
            self.pages
                .iter()
                .flat_map(|page| page.visible.iter().chain(&page.hidden))
        };
        glyphs().filter(|glyph| glyph.text == font::UNKNOWN).count() * GARBLED_ONE_IN
            < glyphs().count()
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Document> {
    if is_cut_off(bytes) {
        return Err(damaged("PDF"));
    }
    let reading = match catch_unwind(|| first_reader(bytes)).unwrap_or(Ok(None))? {
        Some(reading) if reading.is_legible() => reading,
        Some(reading) if reading.pages.iter().any(is_scan) => return Err(scan()),
        first => match (
            second_reader::read(bytes).filter(Reading::is_legible),
            first,
        ) {
            (Some(second), None) => second,
            (_, None) => return Err(damaged("PDF")),
            // Where the first reader found glyphs without letters, the second has only guessed at
            // them.
            (Some(second), Some(first))
                if first.pages.iter().all(|page| page.visible.is_empty()) =>
            {
                second
            }
            (_, Some(_)) => return Err(no_letters()),
        },
    };
    if reading.pages.iter().any(is_scan)
        && reading
            .pages
            .iter()
            .all(|page| page.visible.len() <= MAX_STAMP_GLYPHS)
    {
        return Err(scan());
    }
    Ok(lay_out(reading))
}

/// Both readers would return what is left of such a file without complaint.
fn is_cut_off(bytes: &[u8]) -> bool {
    let end = bytes.windows(5).rposition(|window| window == b"%%EOF");
    end.is_none_or(|end| contains(&bytes[end..], b" obj"))
}

fn is_scan(page: &Page) -> bool {
    page.is_picture
        && !page.is_recognised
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

/// `None` means that the second reader should try; an error is final.
fn first_reader(bytes: &[u8]) -> Result<Option<Reading>> {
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
    let makers = [pdf.document_producer(), pdf.document_creator()]
        .map(Option::unwrap_or_default)
        .concat();
    let splits_words = HYPHENATING_PRODUCERS
        .iter()
        .any(|name| makers.contains(name));
    let mut reading = Reading {
        splits_words,
        ..Reading::default()
    };
    let mut player = content::Player::new(&pdf);
    for index in 0..count {
        let page = player.page(index)?;
        if page.is_none() {
            reading
                .warnings
                .push(format!("Page {} is damaged and was not read.", index + 1));
        }
        reading.pages.push(page.unwrap_or_default());
    }
    Ok((reading.warnings.len() < count).then_some(reading))
}

fn lay_out(
    Reading {
        pages,
        splits_words,
        mut warnings,
    }: Reading,
) -> Document {
    let (mut sheets, mut turned, mut hidden) = (Vec::new(), Vec::new(), Vec::new());
    for (index, page) in pages.iter().enumerate() {
        if is_scan(page) {
            warnings.push(format!(
                "Page {} is a picture, and any text in the picture was not read.",
                index + 1
            ));
        }
        sheets.push((page.height, runs::of_page(page, index)));
        turned.extend(runs::passages(&page.turned));
        hidden.extend(runs::passages(&page.hidden));
    }
    if pages.iter().any(|page| page.is_recognised) {
        warnings.push("The PDF is a scan. Its text comes from OCR and may hold mistakes.".into());
    }
    let mut runs = margins::stack_pages(sheets);
    if runs.iter().any(|run| run.text.contains(font::UNKNOWN)) {
        warnings.push(format!(
            "The PDF does not say which letters some glyphs are; they show as {}.",
            font::UNKNOWN
        ));
    }
    let body = body_size(runs.iter().map(|run: &Run| (run.size, run.text.len())));
    titles::rejoin(&mut runs);
    titles::mark(&mut runs, body);
    let joiner = Joiner::new(runs.iter().map(|run| run.text.as_str()), splits_words);
    let blocks = columns::in_reading_order(runs, body);
    let mut lines = mark_headings(
        blocks
            .iter()
            .flat_map(|block| paragraphs::of_block(block, &joiner))
            .collect(),
    );
    lines.extend(turned.into_iter().map(|text| super::Line {
        text,
        gap_before: true,
        ..super::Line::default()
    }));

    let mut document = Document {
        format: Format::Pdf,
        lines,
        hidden_text: hidden,
        warnings,
    };
    // Shadows, and lines clipped at a page break, are unseen copies of what is seen.
    let seen = document.text();
    let unchecked = document
        .hidden_text
        .split_off(document.hidden_text.len().min(MAX_COPIES));
    document
        .hidden_text
        .retain(|passage| !seen.contains(passage.as_str()));
    document.hidden_text.extend(unchecked);
    document
}
