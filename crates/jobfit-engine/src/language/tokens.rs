//! The tokens of one text, and the way from their positions back to the source.

use std::{
    ops::{Deref, Range},
    sync::OnceLock,
};

use super::{
    negation::Negation,
    token::{Token, tokenize},
};

/// A text and its tokens, which it derefs to.
///
/// Positions count tokens unless they are called offsets, which count bytes of the source. A
/// position past the end is never an error: it has an empty key and matches nothing.
#[derive(Clone, Debug)]
pub struct Tokens<'a> {
    source: &'a str,
    tokens: Vec<Token<'a>>,
    /// Few texts are asked for these two, so they are found on first use.
    pub(super) clauses: OnceLock<Vec<Range<usize>>>,
    pub(super) negations: OnceLock<Vec<Negation>>,
}

impl<'a> Deref for Tokens<'a> {
    type Target = [Token<'a>];

    fn deref(&self) -> &Self::Target {
        &self.tokens
    }
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str) -> Self {
        Self::of(source, tokenize(source))
    }

    fn of(source: &'a str, tokens: Vec<Token<'a>>) -> Self {
        Self {
            source,
            tokens,
            clauses: OnceLock::new(),
            negations: OnceLock::new(),
        }
    }

    /// These tokens with punctuation as tokens too, for phrases that depend on it. `<stop>` stands
    /// at both ends and for each full stop, `<colon>` for a colon, and `<pause>` for a comma,
    /// bracket or dash.
    ///
    /// Each of `entities` is a range of bytes that becomes one token with the given key, such as
    /// `<price>`. They must be in order and not overlap. Ask the plain tokens, not these, about
    /// clauses and negation.
    pub fn punctuated(&self, entities: &[(Range<usize>, &'static str)]) -> Self {
        let source = self.source;
        let special = |span: Range<usize>, key: &'static str| {
            Token::new(source, span.start, span, key.into())
        };
        let mut tokens = vec![special(0..0, "<stop>")];
        let (mut entities, mut done) = (entities.iter().peekable(), 0);
        let end = special(source.len()..source.len(), "<stop>");
        for word in self.iter().cloned().chain([end]) {
            let token = match entities.next_if(|(span, _)| span.start < word.span.end) {
                Some((span, key)) => special(span.clone(), key),
                None if word.span.start < done => continue,
                None => word,
            };
            let gap = source.get(done..token.span.start).unwrap_or("");
            for (offset, mark) in gap.char_indices() {
                let is_inside_word =
                    offset + 1 == gap.len() && offset == 0 && !token.text.is_empty();
                let key = match mark {
                    ':' => "<colon>",
                    '.' | '!' | '?' if !is_inside_word => "<stop>",
                    '-' if !is_inside_word => "<pause>",
                    _ if ",;()[]<>—–|".contains(mark) => "<pause>",
                    _ => continue,
                };
                if mark == ':' || tokens.last().is_some_and(|last| last.key != "<stop>") {
                    tokens.push(special(done + offset..done + offset + mark.len_utf8(), key));
                }
            }
            done = token.span.end;
            tokens.push(token);
        }
        tokens.dedup_by(|next, kept| next.key == "<stop>" && kept.key == "<stop>");
        Self::of(source, tokens)
    }

    pub fn source(&self) -> &'a str {
        self.source
    }

    /// The length as a reader would count it, to whom "&" is no word.
    pub fn word_count(&self) -> usize {
        self.iter().filter(|token| token.text != "&").count()
    }

    /// The key of the token at `index`.
    pub fn key(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &token.key)
    }

    /// The key of the token before `index`, which is empty at the start.
    pub fn key_before(&self, index: usize) -> &str {
        self.key(index.wrapping_sub(1))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().map(|token| &*token.key)
    }

    /// The offset at which the token at `index` starts; the source's end if there is none.
    pub fn offset(&self, index: usize) -> usize {
        let token = self.get(index);
        token.map_or(self.source.len(), |token| token.span.start)
    }

    /// The position of the first token that ends after `offset`.
    pub fn index_at(&self, offset: usize) -> usize {
        self.partition_point(|token| token.span.end <= offset)
    }

    /// The tokens in `range` as the source has them.
    pub fn slice(&self, range: Range<usize>) -> &'a str {
        let span = self.offset(range.start)..self.end_before(range.end);
        self.source.get(span).unwrap_or("")
    }

    /// The spaces and punctuation before the token at `index`, or after the last token.
    pub fn gap(&self, index: usize) -> &'a str {
        &self.source[self.end_before(index)..self.offset(index)]
    }

    fn end_before(&self, index: usize) -> usize {
        let last = self[..index.min(self.len())].last();
        last.map_or(0, |token| token.span.end)
    }
}

#[cfg(test)]
mod tests {
    use jobfit_base::testing::repeatable;
    use proptest::prelude::*;

    use super::*;
    use crate::language::sentences;

    #[test]
    fn positions_lead_back_to_the_source() {
        let words = Tokens::new("Bake, then (café) rest.");
        assert_eq!(words.slice(1..3), "then (café");
        assert_eq!((words.gap(1), words.gap(4)), (", ", "."));
        assert_eq!(words.index_at(5), 1);
        assert_eq!((words.key(99), words.key_before(0)), ("", ""));
    }

    #[test]
    fn punctuation_and_entities_become_tokens() {
        let words =
            Tokens::new("Note: a sign-up fee ($4,500). Pay!").punctuated(&[(21..27, "<price>")]);
        assert_eq!(
            words.keys().collect::<Vec<_>>().join(" "),
            "<stop> note <colon> a sign up fee <pause> <price> <pause> <stop> pay <stop>"
        );
    }

    proptest! {
        #![proptest_config(repeatable())]

        #[test]
        fn tokens_clauses_and_sentences_lose_no_letter(
            text in "(not |no |but |, |and |we |is |net|[.+#&'’(;\n aB5yİ½日\u{301}\u{ad}]){0,40}"
        ) {
            let words = Tokens::new(&text);
            let rebuilt: String = words.iter().flat_map(|token| [token.gap, token.text]).collect();
            prop_assert_eq!(rebuilt + words.gap(words.len()), text.as_str());
            for at in 0..words.len() {
                prop_assert!(words.clause_at(at).contains(&at));
                prop_assert!(!words.is_negated(at) || words.is_denied_in_clause(at));
            }
            let letters = |text: &str| text.matches(char::is_alphanumeric).count();
            let kept: usize = sentences(&text).into_iter().map(|span| letters(&text[span])).sum();
            prop_assert_eq!(kept, letters(&text));
        }
    }
}
