//! Cuts pieces out of a line. Each stays a slice of the line, so that it can be quoted exactly.

/// Where `part`, a slice of `text`, begins in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// `text` as far as the first `mark`, or all of it.
pub(super) fn up_to<'a>(text: &'a str, mark: &str) -> &'a str {
    text.split_once(mark).map_or(text, |(before, _)| before)
}

/// `text` without the punctuation that joined it to its neighbours.
pub(super) fn tidy(text: &str) -> &str {
    let mut text = text.trim_matches(|c: char| c.is_whitespace() || ",;:|•·/*_-–—@".contains(c));
    if !text.contains(')') {
        text = text.trim_matches(['(', ' ', ',']);
    } else if !text.contains('(') {
        text = text.trim_matches([')', ' ', ',', ':', '-', '–', '—']);
    } else if let Some(inner) = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
    {
        text = if inner.contains('(') { text } else { inner };
    }
    text.trim_end_matches(['(', ' ']).trim_start_matches(". ")
}
