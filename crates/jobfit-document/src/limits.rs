//! Bounds on what one file may cost. Each lies far above any real resume or posting.

use std::time::Duration;

use jobfit_base::{
    error::{Error, Result},
    text::grouped,
};

pub(super) const MEGABYTE: usize = 1 << 20;

/// The size of a file.
pub const MAX_BYTES: usize = 32 * MEGABYTE;
/// The text that is read from a file, or pasted.
const MAX_TEXT_BYTES: usize = MEGABYTE;
const MAX_LINES: usize = 20_000;
/// A text, Markdown or JSON file, which may hold an encoded photo and lines that are blank or
/// wrapped.
const MAX_SOURCE_BYTES: usize = 8 * MEGABYTE;
const MAX_SOURCE_LINES: usize = 100_000;
pub(super) const MAX_JSON_VALUES: usize = 100_000;
/// The pages of a PDF.
pub(super) const MAX_PAGES: usize = 100;
/// The unpacked size of the parts that are read from a DOCX or ODT file, or of a PDF's page
/// content.
pub(super) const MAX_UNPACKED_BYTES: usize = 64 * MEGABYTE;
/// The glyphs of a PDF.
pub(super) const MAX_GLYPHS: usize = 1_000_000;
/// The drawing operations of a PDF, counting a form each time that it is used.
pub(super) const MAX_OPERATIONS: usize = 5_000_000;
/// How deep PDF forms may nest.
pub(super) const MAX_FORM_NESTING: usize = 32;
/// How deep XML elements or RTF groups may nest.
pub(super) const MAX_NESTING: usize = 200;
/// How deep HTML elements may nest. Higher, because real pages leave tags unclosed.
pub(super) const MAX_HTML_NESTING: usize = 1_000;
/// The tags of a page, and the elements and texts that they make.
pub(super) const MAX_HTML_NODES: usize = 300_000;
pub(super) const MAX_HTML_ATTRIBUTES: usize = 1_000;
/// The time that one file may take.
pub(super) const MAX_TIME: Duration = Duration::from_secs(30);
/// The memory that the reading process may hold.
pub(super) const MAX_MEMORY_BYTES: usize = 1024 * MEGABYTE;

/// Refuses more text than the readers of resumes and postings are made for.
pub fn check_text(text: &str) -> Result<()> {
    check_size(text, MAX_TEXT_BYTES, MAX_LINES)
}

/// Refuses a text file before it is cut into lines.
pub(super) fn check_source(text: &str) -> Result<()> {
    check_size(text, MAX_SOURCE_BYTES, MAX_SOURCE_LINES)
}

fn check_size(text: &str, bytes: usize, lines: usize) -> Result<()> {
    let mut filled = text.split(['\n', '\r']).filter(|l| !l.trim().is_empty());
    let excess = match () {
        () if text.len() > bytes => format!("{} MB of text", bytes / MEGABYTE),
        () if filled.nth(lines).is_some() => format!("{} lines", grouped(lines as f64)),
        () => return Ok(()),
    };
    Err(too_much(excess))
}

/// The error for a document that has more than `excess`, such as "1 MB of text".
pub fn too_much(excess: impl std::fmt::Display) -> Error {
    Error::unreadable(
        format!("the document has more than {excess}, far beyond any resume or posting"),
        "Check that it is the right one, and that it holds only one resume or posting.",
    )
}

/// The error for a file beyond a limit; `excess` completes "the file ...".
pub(super) fn exceeded(excess: impl std::fmt::Display) -> Error {
    Error::unreadable(
        format!("the file {excess}, far beyond any resume or posting"),
        "Check that it is the right file, or save only its text and use that.",
    )
}

pub(super) fn unpacks_too_large() -> Error {
    let limit = MAX_UNPACKED_BYTES / MEGABYTE;
    exceeded(format_args!("unpacks to more than {limit} MB"))
}

pub(super) fn nested_too_deep(limit: usize) -> Error {
    exceeded(format_args!("is nested more than {limit} levels deep"))
}
