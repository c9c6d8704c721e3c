//! Text as a row of plain lower-case words, and tables of phrases to look for in it.

use std::{ops::Range, sync::OnceLock};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use jobfit_base::text::is_invisible;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// The words of a text without case, accents or punctuation. Positions are word numbers.
#[derive(Clone, Debug)]
pub(super) struct Words<'a> {
    source: &'a str,
    /// The words with one space before, between and after them.
    row: String,
    /// For each word, where it starts in `row` and where it stands in `source`.
    spans: Vec<(usize, Range<usize>)>,
}

impl<'a> Words<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        let mut words = Self {
            source,
            row: String::from(" "),
            spans: Vec::new(),
        };
        let mut chars = source
            .char_indices()
            .filter(|&(_, c)| !is_invisible(c))
            .peekable();
        let mut previous = None::<char>;
        while let Some((at, c)) = chars.next() {
            let next = chars.peek().map(|&(_, next)| next);
            let inside =
                |test: fn(char) -> bool| previous.is_some_and(test) && next.is_some_and(test);
            let joins = match c {
                '\'' | '’' | '‘' | '`' | '´' => inside(char::is_alphabetic),
                '.' => inside(char::is_numeric),
                '+' | '#' => previous.is_some(),
                _ => c.is_alphanumeric() || (previous.is_some() && is_combining_mark(c)),
            };
            // "5+years" and "5years" are two words.
            let after_number = previous
                .is_some_and(|p| p == '+' || (p.is_ascii_digit() && matches!(c, 'y' | 'Y')));
            if previous.is_some() && (!joins || (after_number && c != '+')) {
                words.row.push(' ');
                previous = None;
            }
            if joins {
                words.push(c, at, previous.is_none());
                previous = Some(c);
            }
        }
        if previous.is_some() {
            words.row.push(' ');
        }
        words
    }

    fn push(&mut self, c: char, at: usize, starts_word: bool) {
        let end = at + c.len_utf8();
        match self.spans.last_mut() {
            Some((_, span)) if !starts_word => span.end = end,
            _ => self.spans.push((self.row.len(), at..end)),
        }
        match c {
            '’' | '‘' | '`' | '´' => self.row.push('\''),
            _ if c.is_ascii() => self.row.push(c.to_ascii_lowercase()),
            _ => self.row.extend(
                c.nfkd()
                    .filter(|&c| !is_combining_mark(c) && c != ' ')
                    .flat_map(char::to_lowercase),
            ),
        }
    }

    pub(super) fn source(&self) -> &'a str {
        self.source
    }

    /// The words with one space before, between and after them, for patterns to run on.
    pub(super) fn row(&self) -> &str {
        &self.row
    }

    pub(super) fn len(&self) -> usize {
        self.spans.len()
    }

    /// The word at `index`, or nothing past the end.
    pub(super) fn get(&self, index: usize) -> &str {
        self.row_of(index..index.saturating_add(1)).trim()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    fn row_of(&self, range: Range<usize>) -> &str {
        let start = |index: usize| self.spans.get(index).map_or(self.row.len(), |span| span.0);
        &self.row[start(range.start) - 1..start(range.end.max(range.start))]
    }

    /// Where the word at `index` starts in the source; the source's end if there is no such word.
    pub(super) fn start(&self, index: usize) -> usize {
        self.spans
            .get(index)
            .map_or(self.source.len(), |span| span.1.start)
    }

    /// Where the words before `index` end in the source.
    pub(super) fn end_before(&self, index: usize) -> usize {
        index
            .min(self.len())
            .checked_sub(1)
            .map_or(0, |last| self.spans[last].1.end)
    }

    /// These words as the source has them.
    pub(super) fn slice(&self, range: Range<usize>) -> &'a str {
        self.source
            .get(self.start(range.start)..self.end_before(range.end))
            .unwrap_or("")
    }

    /// The spaces and punctuation before the word at `index`.
    pub(super) fn gap(&self, index: usize) -> &'a str {
        &self.source[self.end_before(index)..self.start(index)]
    }

    /// The number of the first word that ends after `offset` in the source.
    pub(super) fn index_at(&self, offset: usize) -> usize {
        self.spans.partition_point(|span| span.1.end <= offset)
    }

    /// The words that a range of [`Self::row`] covers.
    pub(super) fn covered(&self, range: Range<usize>) -> Range<usize> {
        let before = |offset| self.spans.partition_point(|span| span.0 < offset);
        before(range.start)..before(range.end)
    }

    pub(super) fn has(&self, phrases: &Phrases) -> bool {
        phrases.matcher().is_match(&self.row)
    }

    /// Whether one of `phrases` lies within `range`.
    pub(super) fn has_in(&self, range: Range<usize>, phrases: &Phrases) -> bool {
        phrases.matcher().is_match(self.row_of(range))
    }

    /// Whether one of `phrases` lies within the `reach` words before `index`.
    pub(super) fn has_before(&self, index: usize, reach: usize, phrases: &Phrases) -> bool {
        self.has_in(index.saturating_sub(reach)..index, phrases)
    }

    /// Whether one of `phrases` ends right before the word at `index`.
    pub(super) fn has_just_before(&self, index: usize, phrases: &Phrases) -> bool {
        (index.saturating_sub(LONGEST_PHRASE)..index)
            .any(|start| self.phrase_at(start, phrases) == Some(index))
    }

    /// Whether one of `phrases` lies within the `reach` words from `index` on.
    pub(super) fn has_after(&self, index: usize, reach: usize, phrases: &Phrases) -> bool {
        self.has_in(index..index + reach, phrases)
    }

    /// The end of the longest of `phrases` that starts at `index`.
    pub(super) fn phrase_at(&self, index: usize, phrases: &Phrases) -> Option<usize> {
        let row = self.row_of(index..index + LONGEST_PHRASE);
        let end = phrases
            .matcher()
            .find_overlapping_iter(row)
            .filter(|hit| hit.start() == 0)
            .map(|hit| hit.end())
            .max()?;
        Some(index + row[..end].split_ascii_whitespace().count())
    }

    pub(super) fn opens_with(&self, phrases: &Phrases) -> bool {
        self.phrase_at(0, phrases).is_some()
    }

    /// Whether the words are one of `phrases` and nothing else.
    pub(super) fn is(&self, phrases: &Phrases) -> bool {
        self.phrase_at(0, phrases) == Some(self.len())
    }

    /// Where `phrases` stand, left to right; of two that overlap, the earlier or else the longer.
    pub(super) fn find(&self, phrases: &Phrases) -> Vec<Range<usize>> {
        let mut found: Vec<_> = phrases
            .matcher()
            .find_overlapping_iter(&self.row)
            .map(|hit| self.covered(hit.range()))
            .collect();
        found.sort_by_key(|range| (range.start, usize::MAX - range.end));
        found.dedup_by(|later, earlier| later.start < earlier.end);
        found
    }
}

/// No phrase has more words than this.
const LONGEST_PHRASE: usize = 8;

/// Whole words and phrases, written as [`Words`] spells them and parted by commas. A final `*`
/// allows any ending.
pub(super) struct Phrases {
    list: &'static str,
    matcher: OnceLock<AhoCorasick>,
}

impl Phrases {
    pub(super) const fn new(list: &'static str) -> Self {
        Self {
            list,
            matcher: OnceLock::new(),
        }
    }

    /// Whether one word, in any case, is in the table.
    pub(super) fn lists(&self, word: &str) -> bool {
        self.matcher()
            .is_match(&format!(" {} ", word.to_lowercase().replace('’', "'")))
    }

    fn matcher(&self) -> &AhoCorasick {
        self.matcher.get_or_init(|| {
            let patterns =
                self.list
                    .split(',')
                    .map(str::trim)
                    .map(|phrase| match phrase.strip_suffix('*') {
                        Some(stem) => format!(" {stem}"),
                        None => format!(" {phrase} "),
                    });
            // The plainest automaton builds fastest, and start-up costs more than searching does.
            let mut builder = AhoCorasick::builder();
            builder
                .kind(Some(AhoCorasickKind::NoncontiguousNFA))
                .prefilter(false);
            builder.build(patterns).expect("the table is small")
        })
    }
}

/// A table of [`Phrases`] that is built on first use.
macro_rules! phrases {
    ($list:expr $(,)?) => {{
        static PHRASES: $crate::posting::words::Phrases =
            $crate::posting::words::Phrases::new($list);
        &PHRASES
    }};
}
pub(super) use phrases;

/// White space, visible or not.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_ascii_control() || is_invisible(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_is_levelled_and_the_source_is_kept() {
        let words = Words::new("You’ll  need C++, 1.5\u{a0}yrs (café) or 3+years of ﬁl\u{ad}ing.");
        assert_eq!(
            words.row(),
            " you'll need c++ 1.5 yrs cafe or 3+ years of filing "
        );
        assert_eq!(words.slice(4..6), "yrs (café");
        assert_eq!(words.gap(3), ", ");
        assert_eq!(words.get(99), "");
    }

    #[test]
    fn phrases_match_whole_words_or_stems() {
        let words = Words::new("A plus-size range; managing it is a big plus");
        assert_eq!(
            words.find(phrases!("plus, a big plus, manag*, rang")),
            [1..2, 4..5, 7..10]
        );
        assert_eq!(words.phrase_at(7, phrases!("a, a big")), Some(9));
        assert!(!words.has_in(0..4, phrases!("manag*")));
    }
}
