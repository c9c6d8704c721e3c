//! Text handling that knows nothing of jobs.

mod decode;
pub mod fence;
mod fold;
mod month;
mod sketch;

pub use decode::{Decoded, decode, decode_as};
pub use fold::{as_typed, collapse_spaces, fold, is_invisible};
pub use month::month;
pub use sketch::Sketch;

/// A regex compiled on first use.
#[macro_export]
macro_rules! lazy_regex {
    ($pattern:expr $(,)?) => {{
        static REGEX: std::sync::LazyLock<::regex::Regex> = std::sync::LazyLock::new(|| {
            ::regex::Regex::new($pattern).expect("the pattern is valid")
        });
        &*REGEX
    }};
}
pub use lazy_regex as regex;

/// At most `limit` characters of `text`, ending in an ellipsis if it was cut.
pub fn shorten(text: &str, limit: usize) -> String {
    if text.chars().nth(limit).is_none() {
        return text.to_owned();
    }
    let kept: String = text.chars().take(limit.saturating_sub(1)).collect();
    format!("{}…", kept.trim_end())
}

/// `text` without the colour codes that come along when it is copied from a terminal.
pub fn uncoloured(text: &str) -> std::borrow::Cow<'_, str> {
    regex!(r"\x1b\[[0-9;]*m").replace_all(text, "")
}

/// "1 role", "2 roles".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// 120000 as "120,000".
pub fn grouped(amount: f64) -> String {
    let mut digits = format!("{amount:.0}");
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// A digest in lower-case hex.
pub fn hex(digest: &[u8]) -> String {
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// `text` without the characters that would move the cursor, recolour the screen or reverse a line.
pub fn printable(text: &str) -> String {
    let unsafe_to_show =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(unsafe_to_show, " ")
}

/// Models send an empty text for an argument that they mean to leave out.
pub fn given(text: Option<&str>) -> Option<&str> {
    text.map(str::trim).filter(|text| !text.is_empty())
}

/// The runs of letters and digits in `text`.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}
