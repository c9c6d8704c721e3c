//! The ways to look for a [`Pattern`] among tokens. A phrase matches across punctuation, unless
//! the tokens are [`punctuated`](Tokens::punctuated).

use std::ops::Range;

use super::{Pattern, Tokens};

/// How many tokens back [`Tokens::is_preceded_by`] looks for the start of a phrase.
const LONGEST_PHRASE: usize = 8;

impl Tokens<'_> {
    /// Each match, left to right. Of two that overlap, the earlier wins, or else the longer.
    pub fn find(&self, pattern: impl Pattern) -> impl Iterator<Item = Range<usize>> {
        let mut done = 0;
        std::iter::from_fn(move || {
            let hit = self.find_in(done..self.len(), pattern)?;
            done = hit.end;
            Some(hit)
        })
    }

    /// The first match that lies wholly within `range`.
    pub fn find_in(&self, range: Range<usize>, pattern: impl Pattern) -> Option<Range<usize>> {
        let tokens = &self[..range.end.min(self.len())];
        let (mut at, end) = (range.start, tokens.len());
        while at < end {
            if let Some(end) = pattern.match_at(tokens, at) {
                return Some(at..end);
            }
            at += 1;
        }
        None
    }

    /// Where the first match starts.
    pub fn position(&self, pattern: impl Pattern) -> Option<usize> {
        self.find_in(0..self.len(), pattern).map(|hit| hit.start)
    }

    pub fn has(&self, pattern: impl Pattern) -> bool {
        self.position(pattern).is_some()
    }

    /// Whether a match lies wholly within `range`.
    pub fn has_in(&self, range: Range<usize>, pattern: impl Pattern) -> bool {
        self.find_in(range, pattern).is_some()
    }

    /// Whether a match lies within the `reach` tokens before `index`.
    pub fn has_before(&self, index: usize, reach: usize, pattern: impl Pattern) -> bool {
        self.has_in(index.saturating_sub(reach)..index, pattern)
    }

    /// Whether a match lies within the `reach` tokens from `index` on.
    pub fn has_after(&self, index: usize, reach: usize, pattern: impl Pattern) -> bool {
        self.has_in(index..index + reach, pattern)
    }

    /// Where the longest match that starts at `index` ends.
    pub fn match_end(&self, index: usize, pattern: impl Pattern) -> Option<usize> {
        pattern.match_at(self, index)
    }

    /// Whether a match starts at `index`.
    pub fn has_at(&self, index: usize, pattern: impl Pattern) -> bool {
        self.match_end(index, pattern).is_some()
    }

    /// Whether a match ends right before the token at `index`.
    pub fn is_preceded_by(&self, index: usize, pattern: impl Pattern) -> bool {
        let before = &self[..index.min(self.len())];
        (index.saturating_sub(LONGEST_PHRASE)..index)
            .any(|start| pattern.match_at(before, start) == Some(index))
    }

    pub fn opens_with(&self, pattern: impl Pattern) -> bool {
        self.has_at(0, pattern)
    }

    /// Whether the tokens are one match and nothing else.
    pub fn is(&self, pattern: impl Pattern) -> bool {
        self.match_end(0, pattern) == Some(self.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::lists::parse;

    #[test]
    fn each_part_of_the_notation_matches_whole_words() {
        let words = Tokens::new("A plus-size range; managing it is a big plus");
        for (notation, found) in [
            ("plus, a big plus, rang", "plus|a big plus"),
            ("manag*, *ize", "size|managing"),
            ("a [big | small] plus", "A plus|a big plus"),
            ("[a] (big | plus size) *", "A plus-size range|a big plus"),
            ("range ~2 is, it ~1 big", "range; managing it is"),
            ("it {grammar.auxiliary}", "it is"),
        ] {
            let list = parse("", notation);
            let hits: Vec<_> = words.find(&list).map(|hit| words.slice(hit)).collect();
            assert_eq!(hits.join("|"), found, "{notation}");
        }
    }

    #[test]
    fn a_match_must_lie_where_it_is_asked_for() {
        let words = Tokens::new("At least two years");
        assert_eq!(words.match_end(0, ["at", "at least", "at lea"]), Some(2));
        assert!(words.is_preceded_by(2, "at least") && !words.is_preceded_by(3, "at least"));
        assert!(words.has_after(1, 9, "two years") && !words.has_before(3, 9, "two years"));
        assert!(!words.has("year") && !words.has_at(9, "years") && !words.is("at least"));
    }
}
