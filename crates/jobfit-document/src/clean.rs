//! Repairs to single lines: ligatures, icons, invisible characters, letter-spacing and bullet
//! markers.

use jobfit_base::text::{collapse_spaces, regex};
use unicode_normalization::UnicodeNormalization;

/// Markers that are bullets even with no space after them. The private-use ones are Word's Symbol
/// and Wingdings.
const BULLETS: &str = "•◦‣⁃∙●○■□▪▫◆◇◈♦❖►▶▸▹➢➣➤➔➜✓✔✅☑✦✧★❑❒⦁⚫⬤🔹🔸\
    \u{f0b7}\u{f0a7}\u{f0a8}\u{f0d8}\u{f0fc}\u{f076}\u{f06e}\u{f06c}\u{f071}\u{f0e0}\u{f02d}";
/// Markers that are bullets only before a space.
const DASHES: &str = "-–—−*+·»›→⇒∗⋄";
/// The fewest lone letters that are taken for a letter-spaced word.
const MIN_SPACED_LETTERS: usize = 5;

/// Whether `c` is a bullet or may stand for one.
pub(super) fn is_marker(c: char) -> bool {
    BULLETS.contains(c) || DASHES.contains(c)
}

pub(super) fn is_private_use(c: char) -> bool {
    matches!(c, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..)
}

/// The rest of `line` after its bullet marker or list number, if it has one.
pub(super) fn strip_marker(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || is_zero_width(c));
    let first = line.chars().next()?;
    let rest = &line[first.len_utf8()..];
    let spaced = rest.is_empty() || rest.starts_with(char::is_whitespace);
    let glued_dash = matches!(first, '-' | '·') && rest.starts_with(char::is_alphabetic);
    // Word's second list level is a letter o.
    let letter_o = first == 'o' && spaced && rest.trim_start().starts_with(char::is_uppercase);
    if BULLETS.contains(first) || (DASHES.contains(first) && spaced) || glued_dash || letter_o {
        return Some(rest.trim_start());
    }
    if !(first.is_ascii_digit() || first == '(') {
        return None;
    }
    let number = regex!(r"^\(?[0-9]{1,2}[.)][ \t]+").find(line)?;
    Some(&line[number.end()..])
}

/// `raw` with plain letters, single spaces, and one tab between cells.
pub(super) fn tidy(raw: &str) -> String {
    let mut plain = String::with_capacity(raw.len());
    for c in raw.chars() {
        match c {
            '\t' => plain.push(c),
            '\u{fb00}'..='\u{fb06}' => plain.extend(std::iter::once(c).nfkc()),
            '\u{2010}' | '\u{2011}' => plain.push('-'),
            _ if is_zero_width(c) => {}
            _ if is_private_use(c) && BULLETS.contains(c) => plain.push('•'),
            _ if c.is_whitespace() || c.is_control() || is_private_use(c) => plain.push(' '),
            _ => plain.push(c),
        }
    }
    joined(plain.split('\t').map(tidy_cell), "\t")
        .nfc()
        .collect()
}

/// Joins the `parts` that are not empty.
pub(super) fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    let filled = parts.into_iter().filter(|part| !part.is_empty());
    filled.collect::<Vec<_>>().join(separator)
}

fn tidy_cell(cell: &str) -> String {
    let tokens = || cell.split_whitespace();
    let letters = tokens().filter(|token| token.starts_with(char::is_alphabetic));
    let is_spaced = letters.count() >= MIN_SPACED_LETTERS
        && tokens().all(|token| token.chars().count() == 1 && token != "|");
    if is_spaced {
        joined(cell.split("  ").map(|word| word.replace(' ', "")), " ")
    } else {
        collapse_spaces(cell)
    }
}

fn is_zero_width(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(c, '\u{fe0f}' | '\u{feff}' | '\u{fffc}')
        || matches!(c, '\u{e0000}'..='\u{e007f}')
}

/// The message spelled in Unicode tag characters, which no font shows but a language model reads.
pub(super) fn tag_message(text: &str) -> Option<String> {
    const TAG_BASE: u32 = 0xe0000;
    // A regional flag emoji carries a code of up to this many tags.
    const FLAG_TAGS: usize = 6;
    let message: String = text
        .chars()
        .filter(|c| matches!(c, '\u{e0020}'..='\u{e007e}'))
        .filter_map(|c| char::from_u32(u32::from(c) - TAG_BASE))
        .collect();
    (message.len() > FLAG_TAGS).then_some(message)
}

#[cfg(test)]
mod tests {
    use super::{strip_marker, tidy};

    #[test]
    fn ligatures_icons_and_odd_spaces_become_plain_text() {
        assert_eq!(
            tidy("\u{f0e1} O\u{fb03}ce\u{a0} of\u{200b} cafe\u{301}s \t\t 2020 "),
            "Office of cafés\t2020"
        );
    }

    #[test]
    fn letter_spaced_words_are_closed_up_but_short_lists_are_not() {
        assert_eq!(tidy("W O R K   H I S T O R Y"), "WORK HISTORY");
        assert_eq!(tidy("C R D"), "C R D");
    }

    #[test]
    fn markers_are_told_from_text_that_only_starts_like_one() {
        for line in [
            "•Led",
            " - Led",
            "-Led",
            "\u{f0b7}\tLed",
            "o Led",
            "2) Led",
            "12. Led",
        ] {
            assert_eq!(strip_marker(line), Some("Led"), "{line}");
        }
        for line in [
            "-5% churn",
            "+1 555 0100",
            "3.5 GPA",
            "2019. A year",
            "o mercado",
            "*Required",
        ] {
            assert_eq!(strip_marker(line), None, "{line}");
        }
    }
}
