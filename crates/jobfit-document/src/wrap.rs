//! Whether a line carries on in the next, and how the two are joined.

use std::collections::HashSet;

use super::cues::{has_date_range, is_section_title, listed};

/// Words that cannot end a sentence or a title.
const LINKING_WORDS: &str =
    "a an and or the of to for with in on at by from as into across including using via that & + /";
const COMPOUND_STARTS: &str = "cross self end real full high low cloud well long short large \
                               small first third open front back user customer client data cost \
                               time day year non multi fast world mid best hands part award";
const COMPOUND_ENDS: &str = "based driven facing time level scale native functional oriented \
                             focused friendly related wide term party source end stack critical \
                             up on off to house site making solving class edge quality specific";
const WORD_ENDINGS: &str =
    "ing ings tion tions sion sions ment ments ed er ers ly ity ities ance ence able ture tures";
/// A line of fewer words is a title or an item, even where it fills its column.
const MIN_PROSE_WORDS: usize = 5;
const MAX_WORD_BYTES: usize = 60;

/// What the layout says about two lines that are set alike, one directly above the other.
#[derive(Clone, Copy)]
pub(super) struct WrapEvidence {
    /// The lower line's first word would not have fitted on the upper.
    pub full: bool,
    /// The lower line starts under the text of a bullet.
    pub hanging: bool,
}

/// Whether `lower` is the rest of `upper`.
pub(super) fn continues(upper: &str, lower: &str, fit: WrapEvidence) -> bool {
    if reads_on(upper, lower) {
        return fit.full || fit.hanging;
    }
    if !fit.full || has_date_range(lower) || is_section_title(lower) {
        return false;
    }
    let words = upper.split(' ');
    let is_prose = words.clone().count() >= MIN_PROSE_WORDS
        && !has_date_range(upper)
        && !upper.contains(" | ");
    // A line of capitalised words is a title or a list, which wraps only at a comma.
    let lowercase_words =
        words.filter(|word| word.starts_with(char::is_lowercase) && word.len() > 2);
    let is_sentence = lowercase_words.count() >= 2 || upper.matches(", ").count() >= 3;
    fit.hanging || (is_prose && is_sentence && !starts_with_label(lower))
}

/// Whether the wording alone shows that `upper` is unfinished or that `lower` starts in
/// mid-sentence.
pub(super) fn reads_on(upper: &str, lower: &str) -> bool {
    let last = upper.rsplit(' ').next().unwrap_or_default();
    let first = lower.split(' ').next().unwrap_or_default();
    let is_address = first.contains(['@', '/']) && first.contains('.') || first.starts_with("www.");
    let is_plain_word =
        first.starts_with(char::is_lowercase) && !first.contains(char::is_uppercase) && !is_address;
    (is_plain_word && upper.contains(' '))
        || first == "&"
        || listed(LINKING_WORDS, last)
        || upper.ends_with([',', '-', '–'])
}

/// Whether `line` starts like "Databases: ...".
fn starts_with_label(line: &str) -> bool {
    const MAX_LABEL_WORDS: usize = 4;
    line.split(' ')
        .take(MAX_LABEL_WORDS)
        .any(|word| word.ends_with(':'))
}

/// Joins wrapped lines, telling a hyphen that splits a word from one that belongs to it.
#[derive(Default)]
pub(super) struct LineJoiner {
    /// The document's words, which show how its author spells them.
    words: HashSet<String>,
    /// The program that set the text hyphenates words at line ends, as TeX does and browsers do
    /// not.
    splits_words: bool,
}

impl LineJoiner {
    pub fn new<'a>(lines: impl Iterator<Item = &'a str>, splits_words: bool) -> Self {
        let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphabetic() && c != '-'));
        Self {
            words: words.map(str::to_lowercase).collect(),
            splits_words,
        }
    }

    pub fn append(&self, text: &mut String, next: &str) {
        // Looking back no further than a long word keeps a chain of joins linear.
        let end = &text[text.floor_char_boundary(text.len().saturating_sub(MAX_WORD_BYTES))..];
        let last = end.rsplit([' ', '\t']).next().unwrap_or_default();
        match last.strip_suffix('-') {
            Some(head)
                if !head.is_empty() && !next.starts_with("and ") && !next.starts_with("or ") =>
            {
                let before = head.trim_end_matches(char::is_alphabetic);
                let word = &head[before.len()..];
                if !word.is_empty() && self.is_split(word, before.ends_with('-'), next) {
                    text.pop();
                }
            }
            _ if last.len() > 1 && last.ends_with('/') => {}
            _ => text.push(' '),
        }
        text.push_str(next);
    }

    fn is_split(&self, head: &str, in_compound: bool, next: &str) -> bool {
        let rest = next.trim_start_matches(char::is_alphabetic);
        let tail = &next[..next.len() - rest.len()];
        let in_compound = in_compound || rest.starts_with('-');
        let is_acronym = head.chars().all(char::is_uppercase);
        let starts_small = tail.starts_with(char::is_lowercase);
        let (head, tail) = (head.to_lowercase(), tail.to_lowercase());
        if tail.is_empty() || self.words.contains(&format!("{head}-{tail}")) {
            return false;
        }
        if self.words.contains(&format!("{head}{tail}"))
            || (starts_small && listed(WORD_ENDINGS, &tail))
        {
            return true;
        }
        let is_compound =
            in_compound || listed(COMPOUND_STARTS, &head) || listed(COMPOUND_ENDS, &tail);
        self.splits_words && starts_small && !is_acronym && !is_compound
    }
}

#[cfg(test)]
mod tests {
    use super::{LineJoiner, WrapEvidence, continues};

    #[test]
    fn a_splitting_hyphen_goes_and_a_compound_keeps_its_own() {
        for (upper, lower, splits_words, joined) in [
            ("cut la-", "tency", true, "cut latency"),
            ("tuned Postgre-", "SQL", true, "tuned PostgreSQL"),
            ("an event-", "driven core", true, "an event-driven core"),
            ("a zero-", "downtime move", false, "a zero-downtime move"),
            ("by hir-", "ing", false, "by hiring"),
            ("short-", "and long-term", true, "short- and long-term"),
        ] {
            let lines = ["Ran PostgreSQL and e-commerce"].into_iter();
            let mut text = upper.to_owned();
            LineJoiner::new(lines, splits_words).append(&mut text, lower);
            assert_eq!(text, joined);
        }
    }

    #[test]
    fn a_full_line_does_not_swallow_a_label_a_date_or_an_address() {
        let fit = WrapEvidence {
            full: true,
            hanging: false,
        };
        let upper = "Kept the ledgers of nine shops and closed them monthly";
        assert!(continues(upper, "using Xero", fit));
        assert!(!continues(upper, "Tools: Xero", fit));
        assert!(!continues(upper, "Clerk, 2015 - 2018", fit));
        assert!(!continues("Ida Brandt", "ida@example.com", fit));
    }
}
