//! Bullets, list numbers and Markdown marks around a piece of text.

use std::ops::Range;

use crate::language::is_blank;

/// A piece of text without its marks.
pub(super) struct Stripped {
    pub range: Range<usize>,
    pub bulleted: bool,
    pub emphasised: bool,
}

/// Signs that are a bullet wherever they stand. The private-use ones are Word's symbol fonts; the
/// controls are misread Windows-1252.
pub(super) fn is_bullet(c: char) -> bool {
    "•·●▪■□◦‣∙○◆◇❖➢➤►▶▸⁃✓✔✅☑★⦁".contains(c)
        || matches!(c, '\u{f000}'..='\u{f0ff}' | '\u{95}' | '\u{97}')
}

pub(super) fn strip(piece: &str) -> Stripped {
    let mut rest = piece.trim_start_matches(is_blank);
    let (mut bulleted, mut emphasised) = (false, false);
    let title = rest.trim_start_matches('#');
    if rest.starts_with('#') && title.starts_with(is_blank) {
        (rest, emphasised) = (title.trim_start_matches(is_blank), true);
    }
    while let Some(after) = after_bullet(rest) {
        (rest, bulleted) = (after.trim_start_matches(is_blank), !emphasised);
    }
    let bold = rest.starts_with("**") || rest.starts_with("__");
    // Pictures decorate headings as often as items, so they count as no bullet.
    rest = rest.trim_start_matches(|c| is_blank(c) || is_picture(c));
    let inner = rest.trim_start_matches(['*', '_']);
    let inner = inner.trim_start_matches(is_blank);
    let body = inner.trim_end_matches(|c| is_blank(c) || matches!(c, '*' | '_'));
    // Bold that ends inside the piece keeps both of its marks.
    let partly_bold =
        bold && (body.contains("**") || body.contains("__")) && !body.ends_with("**:");
    let (start, body) = if partly_bold {
        (rest, rest.trim_end_matches(is_blank))
    } else {
        (inner, body)
    };
    let start = piece.len() - start.len();
    Stripped {
        range: start..start + body.len(),
        bulleted,
        emphasised: emphasised || (bold && !partly_bold),
    }
}

fn is_picture(c: char) -> bool {
    matches!(c, '\u{2190}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}')
}

fn after_bullet(text: &str) -> Option<&str> {
    let mut chars = text.chars();
    let first = chars.next()?;
    let rest = chars.as_str();
    let spaced = rest.starts_with(is_blank);
    let is_marker = match first {
        '-' | '–' | '—' => spaced || rest.is_empty() || rest.starts_with(char::is_alphanumeric),
        '*' => spaced || rest.starts_with(char::is_alphanumeric) && !rest.contains('*'),
        '+' | '>' | '~' | '→' | '§' | 'Ø' => spaced,
        'o' => spaced && opens_item(rest),
        _ => is_bullet(first),
    };
    is_marker.then_some(rest).or_else(|| after_number(text))
}

/// Whether a capital or a digit comes first in `text`, after any space.
pub(super) fn opens_item(text: &str) -> bool {
    let text = text.trim_start_matches(is_blank);
    text.starts_with(|c: char| c.is_uppercase() || c.is_numeric())
}

/// What follows "1.", "12)" or "(a)".
pub(super) fn after_number(text: &str) -> Option<&str> {
    let text = text.strip_prefix('(').unwrap_or(text);
    let digits = text.bytes().take(3).take_while(u8::is_ascii_digit).count();
    let label = match digits {
        0 if text.starts_with(|c: char| matches!(c, 'a'..='h')) => 1,
        1 | 2 => digits,
        _ => return None,
    };
    let rest = text[label..].strip_prefix(['.', ')'])?;
    let counts_years = rest.trim_start_matches(is_blank).starts_with("year");
    (rest.starts_with(|c: char| is_blank(c) || c.is_uppercase()) && !counts_years).then_some(rest)
}
