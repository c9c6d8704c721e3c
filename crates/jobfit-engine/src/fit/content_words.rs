//! The words of a text that carry its subject, reduced to their stems.

use std::{collections::HashMap, ops::Range, sync::LazyLock};

use crate::language::{Token, Tokens, word_list};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ContentWord {
    pub stem: String,
    pub span: Range<usize>,
}

/// The words of `text` that are neither filler nor numbers, in order.
pub(super) fn content_words(text: &str) -> Vec<ContentWord> {
    let tokens = Tokens::new(text);
    tokens.iter().filter_map(ContentWord::of).collect()
}

impl ContentWord {
    /// None for filler and numbers. A possessive is left out of the span.
    pub fn of(token: &Token<'_>) -> Option<Self> {
        let (key, text) = match (token.key.strip_suffix("'s"), token.text.rfind(['\'', '’'])) {
            (Some(key), Some(mark)) => (key, &token.text[..mark]),
            _ => (&*token.key, token.text),
        };
        let is_content =
            key.contains(char::is_alphabetic) && !word_list!("assess.filler").contains(key);
        is_content.then(|| Self {
            stem: token.stem().into_owned(),
            span: token.span.start..token.span.start + text.len(),
        })
    }
}

/// A word with a higher [`rarity`] is in none of the rows of `common_words.txt`.
pub(super) const RARE_WORD: f32 = 0.9;

/// From near 0 for a stem that most postings use, to 1 for one that hardly any does.
pub(super) fn rarity(stem: &str) -> f32 {
    static COMMON: LazyLock<HashMap<&str, f32>> = LazyLock::new(|| {
        let rows = include_str!("../../data/common_words.txt").lines();
        let mut common = HashMap::new();
        for (rarity, stems) in rows.filter_map(|row| row.split_once(' ')) {
            if let Ok(rarity) = rarity.parse::<f32>() {
                common.extend(stems.split(' ').map(|stem| (stem, rarity)));
            }
        }
        common
    });
    COMMON.get(stem).copied().unwrap_or(1.0)
}

/// The share of `words` for which `has` holds, the rare ones counting more.
pub(super) fn weighted_share(words: &[ContentWord], has: impl Fn(&ContentWord) -> bool) -> f32 {
    let weight = |word: &ContentWord| rarity(&word.stem);
    let found: f32 = words.iter().filter(|word| has(word)).map(weight).sum();
    found / words.iter().map(weight).sum::<f32>().max(f32::MIN_POSITIVE)
}

#[cfg(test)]
mod tests {
    use super::content_words;

    #[test]
    fn only_the_subject_is_left() {
        let stems = |text| {
            let words = content_words(text).into_iter();
            words.map(|word| word.stem).collect::<Vec<_>>()
        };
        assert_eq!(
            stems("5+ years of proven experience reconciling ledgers"),
            stems("Reconciled the ledger")
        );
        assert_eq!(stems("C++, C# and C"), ["c++", "c#", "c"]);
        assert_eq!(
            stems("The nurse’s .NET, Security+"),
            stems("nurse net security")
        );
    }
}
