//! A sentence as a row of plain tokens, and the cues that are looked for in it.
//!
//! The row is lower-case ASCII with one space around each token. It begins and ends with `.`; `:`
//! stands for a colon and `,` for any other pause. An amount of money becomes `WAGE` if it looks
//! like pay, and `PRICE` if not.

use std::ops::Range;

use jobfit_base::text::regex;
use regex::{Regex, RegexBuilder};
use unicode_normalization::UnicodeNormalization;

/// Text without punctuation is cut into pieces of about this many bytes, so that far-apart words do
/// not combine.
const LONGEST_SENTENCE: usize = 700;
/// A quote starts no more than this many bytes before its finding, so that the finding survives
/// shortening.
const LONGEST_LEAD_IN: usize = 90;
/// No applicant is charged an amount with this many digits.
const SALARY_DIGITS: usize = 5;
const ABBREVIATIONS: [&str; 7] = ["e.g", "i.e", "a.i", "u.s", "vs", "approx", "rs"];
const BACK_REFERENCES: [&str; 12] = [
    "this", "it", "it's", "these", "that", "those", "they", "however", "but", "actually",
    "reality", "practice",
];
const BACK_REFERENCE_REACH: usize = 3;

/// A pattern of whole tokens, compiled on first use. It is a regex in which `*` ends a stem, and
/// `~3 ` allows up to three other tokens.
macro_rules! cue {
    ($pattern:literal) => {{
        static CUE: std::sync::LazyLock<::regex::Regex> =
            std::sync::LazyLock::new(|| super::sentence::compile(&format!($pattern)));
        &*CUE
    }};
}
pub(super) use cue;

pub(super) fn compile(pattern: &str) -> Regex {
    let pattern = pattern.replace('*', "[a-z']*");
    let pattern = regex!("~([0-9]+) ").replace_all(&pattern, "(?:[!-~]+ ){0,$1}");
    RegexBuilder::new(&format!(" (?:{pattern}) "))
        .unicode(false)
        .build()
        .expect("the cue is valid")
}

pub(super) struct Sentence<'a> {
    pub text: &'a str,
    row: String,
    /// For each token, where it starts in `row` and in `text`.
    starts: Vec<(usize, usize)>,
}

/// The sentences of `text`, then each pair in which the second carries on from the first.
pub(super) fn read(text: &str) -> Vec<Sentence<'_>> {
    let spans = spans(text);
    let mut sentences: Vec<_> = spans
        .iter()
        .map(|span| Sentence::new(text[span.clone()].trim()))
        .collect();
    for (index, pair) in spans.windows(2).enumerate() {
        let mut opening = sentences[index + 1]
            .row
            .split_whitespace()
            .skip(1)
            .take(BACK_REFERENCE_REACH);
        let same_paragraph = text[pair[0].end..pair[1].start]
            .matches('\n')
            .nth(1)
            .is_none();
        let refers_back = same_paragraph && opening.any(|word| BACK_REFERENCES.contains(&word));
        if refers_back || sentences[index].text.ends_with([':', '?']) {
            sentences.push(Sentence::new(text[pair[0].start..pair[1].end].trim()));
        }
    }
    sentences
}

fn spans(text: &str) -> Vec<Range<usize>> {
    let (mut spans, mut start) = (Vec::new(), 0);
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        let (before, after) = (&text[start..at], &text[end..]);
        let ends = match c {
            _ if before.is_empty() && c.is_whitespace() => {
                start = end;
                false
            }
            // A line that was wrapped goes on in lower case.
            '\n' => !after
                .trim_start_matches([' ', '\t'])
                .starts_with(|c: char| c.is_lowercase() || "$£€".contains(c)),
            '.' | '!' | '?' => {
                let is_glued =
                    after.starts_with(char::is_uppercase) && before.ends_with(char::is_lowercase);
                let last_word = || before.rsplit([' ', '(']).next().unwrap_or_default();
                (is_glued || after.starts_with(char::is_whitespace))
                    && !ABBREVIATIONS
                        .iter()
                        .any(|short| last_word().eq_ignore_ascii_case(short))
            }
            _ => c == '•' || c.is_whitespace() && before.len() > LONGEST_SENTENCE,
        };
        if ends {
            spans.push(start..if c == '\n' { at } else { end });
            start = end;
        }
    }
    spans.extend((start < text.len()).then_some(start..text.len()));
    spans
}

impl<'a> Sentence<'a> {
    fn new(text: &'a str) -> Self {
        let mut sentence = Self {
            text,
            row: " . ".into(),
            starts: Vec::new(),
        };
        let mut done = 0;
        let amounts = regex!(
            r"(?x-u) (?: (?: (?u:[$£€₹]) | \b(?i:usd|eur|gbp|cad|aud|inr|rs\.?) ) \ ? [0-9](?:[0-9,.]*[0-9])? [kKM]?
                | \b[0-9](?:[0-9,.]*[0-9])? \ ? (?: (?u:[$£€]) | (?i:usd|eur|gbp|cad|aud|inr|dollars|euros|pounds)\b ) )
                ( \+? \ ? (?: / | (?i:per|an?)\  ) \ ? (?: (?i:hour|day|week|year|annum) | (?i:hr|h|wk|yr)\b ) )?"
        );
        for amount in amounts.find_iter(text) {
            sentence.push_words(done..amount.start());
            let figure = amount.as_str().split('.').next().unwrap_or_default();
            let is_wage = figure.matches(char::is_numeric).count() >= SALARY_DIGITS
                || regex!(r"(?i-u)[0-9][km]|/|per| an? ").is_match(amount.as_str());
            sentence.push(if is_wage { "WAGE" } else { "PRICE" }, amount.start());
            done = amount.end();
        }
        sentence.push_words(done..text.len());
        sentence.push(".", text.len());
        sentence
    }

    fn push_words(&mut self, span: Range<usize>) {
        let (mut word, mut word_start) = (String::new(), span.start);
        let text = &self.text[span.clone()];
        for (offset, c) in text.char_indices().chain([(text.len(), ' ')]) {
            let at = span.start + offset;
            let inside = !word.is_empty()
                && text[offset..]
                    .chars()
                    .nth(1)
                    .is_some_and(char::is_alphanumeric);
            if word.is_empty() {
                word_start = at;
            }
            match c {
                '\'' | '’' if inside => word.push('\''),
                // "A.I.", and marks that take no room.
                '.' if inside && word.len() == 1 => {}
                '\u{ad}'
                | '\u{300}'..='\u{36f}'
                | '\u{200b}'..='\u{200f}'
                | '\u{2060}'
                | '\u{feff}' => {}
                _ if c.is_ascii_alphanumeric() => word.push(c.to_ascii_lowercase()),
                _ if c.is_alphanumeric() => {
                    word.extend(
                        c.nfkd()
                            .filter(char::is_ascii_alphanumeric)
                            .map(|c| c.to_ascii_lowercase()),
                    );
                }
                _ => {
                    self.push(&std::mem::take(&mut word), word_start);
                    self.push(pause(c, inside), at);
                }
            }
        }
    }

    fn push(&mut self, token: &str, at: usize) {
        let repeats_pause = matches!(token, "," | ".") && self.row.ends_with(". ");
        if !token.is_empty() && !repeats_pause {
            self.starts.push((self.row.len(), at));
            self.row.extend([token, " "]);
        }
    }

    pub fn has(&self, cue: &Regex) -> bool {
        cue.is_match(&self.row)
    }

    /// Where `cue` first stands.
    pub fn find(&self, cue: &Regex) -> Option<usize> {
        cue.find(&self.row).map(|hit| hit.start())
    }

    /// Where `cue` first stands without a denial in the `reach` words before it in its clause.
    pub fn affirms(&self, cue: &Regex, reach: usize) -> Option<usize> {
        let is_denial = |word: &str| {
            matches!(
                word,
                "no" | "not"
                    | "never"
                    | "without"
                    | "zero"
                    | "nor"
                    | "cannot"
                    | "nobody"
                    | "neither"
            ) || word.ends_with("n't")
        };
        let clause_before = |at: usize| {
            self.row[..at]
                .rsplit(' ')
                .take_while(|word| !matches!(*word, "." | "," | ":" | "but"))
        };
        cue.find_iter(&self.row)
            .map(|hit| hit.start())
            .find(|&at| !clause_before(at).take(reach).any(is_denial))
    }

    /// The sentence, without as much of its opening as would push the finding at `at` out of a
    /// short quote.
    pub fn quote(&self, at: usize) -> &'a str {
        let finding = self
            .starts
            .iter()
            .find(|(in_row, _)| *in_row > at)
            .map_or(0, |start| start.1);
        let from = self
            .starts
            .iter()
            .map(|start| start.1)
            .find(|start| start + LONGEST_LEAD_IN >= finding);
        self.text[from.filter(|_| finding > LONGEST_LEAD_IN).unwrap_or(0)..]
            .trim_start_matches(['-', '*', ',', ' '])
    }
}

/// The token for a mark; empty for one that only parts words, such as the hyphen `inside`
/// "sign-up".
fn pause(mark: char, inside: bool) -> &'static str {
    match mark {
        ':' => ":",
        '.' | '!' | '?' if !inside => ".",
        ',' | ';' | '(' | ')' | '[' | ']' | '<' | '>' | '—' | '–' | '|' => ",",
        '-' if !inside => ",",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_and_amounts_are_levelled() {
        let sentence =
            Sentence::new("Note: the A.I. won’t ｐａy a sign-up f\u{200b}ee (£4.50), or $18/hr.");
        assert_eq!(
            sentence.row,
            " . note : the ai . won't pay a sign up fee , PRICE , , or WAGE . "
        );
    }

    #[test]
    fn a_sentence_that_carries_on_is_also_read_with_the_one_before() {
        let texts: Vec<_> = read("Bake e.g. rye. It is hot.\n\nThat is all")
            .iter()
            .map(|found| found.text)
            .collect();
        assert_eq!(
            texts,
            [
                "Bake e.g. rye.",
                "It is hot.",
                "That is all",
                "Bake e.g. rye. It is hot."
            ]
        );
    }
}
