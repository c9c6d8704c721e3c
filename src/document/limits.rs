//! Bounds on what one file may cost. Each lies far above any real resume or posting.

use std::time::Duration;

use crate::Error;

pub(super) const MEGABYTE: usize = 1 << 20;

/// The size of a file.
pub(crate) const MAX_BYTES: usize = 32 * MEGABYTE;
/// The pages of a PDF.
pub(super) const MAX_PAGES: usize = 100;
/// The unpacked size of the parts that are read from a DOCX or ODT file, or of a PDF's page content.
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
pub(super) const MAX_HTML_NESTING: usize = 5_000;
/// The time that one file may take.
pub(super) const MAX_TIME: Duration = Duration::from_secs(30);
/// The memory that the reading process may hold.
pub(super) const MAX_MEMORY_BYTES: usize = 1024 * MEGABYTE;

/// The error for a file beyond a limit; `excess` completes "the file ...".
pub(super) fn exceeded(excess: impl std::fmt::Display) -> Error {
    Error::unreadable(
        format!("the file {excess}, far beyond any resume or posting"),
        "Check that it is the right file, or save only its text and use that.",
    )
}

pub(super) fn unpacks_too_large() -> Error {
    exceeded(format_args!("unpacks to more than {} MB", MAX_UNPACKED_BYTES / MEGABYTE))
}

pub(super) fn nested_too_deep(limit: usize) -> Error {
    exceeded(format_args!("is nested more than {limit} levels deep"))
}
