//! The checks that the fuzz targets share. Each panics on a fault.

use jobfit_base::error::Result;
use jobfit_document::Document;

/// The value of `result`. An error must say how to fix it.
pub fn accepted<T>(result: Result<T>) -> Option<T> {
    result
        .inspect_err(|error| assert!(error.hint().is_some(), "{error}"))
        .ok()
}

/// Reads a file. Each of its lines must be one trimmed line with text in it.
pub fn document(bytes: &[u8]) -> Option<Document> {
    let document = accepted(jobfit_document::read(bytes))?;
    for text in document.lines.iter().map(|line| &line.text) {
        assert!(
            !text.is_empty() && text.trim() == text && !text.contains(['\n', '\r', '\0']),
            "{text:?}"
        );
    }
    Some(document)
}

/// A quote must be words that stand in `text` exactly so.
pub fn assert_quoted(quote: &str, text: &str) {
    assert!(
        !quote.trim().is_empty() && text.contains(quote),
        "{quote:?}"
    );
}
