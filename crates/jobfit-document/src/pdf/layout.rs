//! Turns the glyphs of all pages into the lines of one document.

use super::{
    ExtractedPages, columns, font, is_scan, margins, paragraphs,
    runs::{self, TextRun},
    titles,
};
use crate::{
    Document, Format, Line,
    flow::{body_size, mark_headings},
    wrap::LineJoiner,
};

/// How many hidden passages are compared with the visible text, which keeps the time linear.
const MAX_COPIES: usize = 200;

pub(super) fn lay_out(extracted: ExtractedPages) -> Document {
    let (pages, mut warnings) = (extracted.pages, extracted.warnings);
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
    if pages.iter().any(|page| page.is_ocr) {
        warnings.push("The PDF is a scan. Its text comes from OCR and may hold mistakes.".into());
    }
    let mut runs = margins::stack_pages(sheets);
    if runs.iter().any(|run| run.text.contains(font::UNKNOWN)) {
        warnings.push(format!(
            "The PDF does not say which letters some glyphs are; they show as {}.",
            font::UNKNOWN
        ));
    }
    let body = body_size(runs.iter().map(|run: &TextRun| (run.size, run.text.len())));
    titles::rejoin(&mut runs);
    titles::mark(&mut runs, body);
    let texts = runs.iter().map(|run| run.text.as_str());
    let joiner = LineJoiner::new(texts, extracted.splits_words);
    let mut paragraphs = Vec::new();
    for block in columns::in_reading_order(runs, body) {
        paragraphs.extend(paragraphs::of_block(&block, &joiner));
    }
    let mut lines = mark_headings(paragraphs);
    lines.extend(turned.into_iter().map(|text| Line {
        text,
        gap_before: true,
        ..Line::default()
    }));

    let mut document = Document::new(Format::Pdf, lines, Vec::new());
    document.warnings = warnings;
    // A text shadow, or a line clipped at a page break, leaves a hidden copy of visible text. Such
    // a copy is not worth a report.
    let seen = document.text();
    let unchecked = hidden.split_off(hidden.len().min(MAX_COPIES));
    hidden.retain(|passage| !seen.contains(passage.as_str()));
    document.hidden_text = [hidden, unchecked].concat();
    document
}
