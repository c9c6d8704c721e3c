//! Matches words and phrases against tokens. `data/words/README.md` gives the notation.

use super::token::{Token, bucket, key_of, tokenize};

/// What [`Tokens`](super::Tokens) can be searched for: a [`WordList`], or for a word or two that
/// belong to a rule's grammar, a literal such as `"at least"` or `["or", "and"]`. A literal is
/// written as keys with single spaces, and has no wildcards.
pub trait Pattern: Copy {
    /// Where the longest match that starts at `at` ends.
    fn match_at(self, tokens: &[Token<'_>], at: usize) -> Option<usize>;
}

impl Pattern for &str {
    fn match_at(self, tokens: &[Token<'_>], at: usize) -> Option<usize> {
        match self.strip_prefix(&*tokens.get(at)?.key)? {
            "" => Some(at + 1),
            rest => rest.strip_prefix(' ')?.match_at(tokens, at + 1),
        }
    }
}

impl<const N: usize> Pattern for [&str; N] {
    fn match_at(self, tokens: &[Token<'_>], at: usize) -> Option<usize> {
        let mut longest = None;
        for phrase in self {
            longest = longest.max(phrase.match_at(tokens, at));
        }
        longest
    }
}

impl Pattern for &WordList {
    fn match_at(self, tokens: &[Token<'_>], at: usize) -> Option<usize> {
        if at >= tokens.len() || !self.opens[tokens[at].bucket as usize] {
            return None;
        }
        let mut longest = None;
        self.each_end(tokens, at, &mut |end| longest = longest.max(Some(end)));
        longest.filter(|&end| end > at)
    }
}

impl Token<'_> {
    /// Whether this token alone matches `pattern`.
    pub fn is(&self, pattern: impl Pattern) -> bool {
        pattern.match_at(std::slice::from_ref(self), 0).is_some()
    }
}

/// A set of words and phrases. Get one by name with `word_list!`.
#[derive(Debug)]
pub struct WordList {
    phrases: Vec<Vec<Element>>,
    /// Pairs of a bucket and the index of a phrase that can open with a word of it, sorted.
    by_bucket: Vec<(u8, usize)>,
    /// Whether a bucket has any phrase.
    opens: [bool; 256],
}

/// One part of a phrase.
#[derive(Debug)]
pub(super) enum Element {
    Word(&'static str),
    /// A word with this beginning and this ending, either of which may be empty.
    Wildcard(&'static str, &'static str),
    /// Up to this many tokens of any kind.
    Gap(usize),
    OneOf(&'static WordList),
    Optional(&'static WordList),
}

impl WordList {
    pub(super) fn new(phrases: Vec<Vec<Element>>) -> Self {
        let (mut by_bucket, mut opens) = (Vec::new(), [false; 256]);
        for (index, phrase) in phrases.iter().enumerate() {
            each_opening(phrase, &mut |bucket| {
                by_bucket.push((bucket, index));
                opens[usize::from(bucket)] = true;
            });
        }
        by_bucket.sort_unstable();
        by_bucket.dedup();
        Self {
            phrases,
            by_bucket,
            opens,
        }
    }

    /// Whether `word`, in any case, is listed. It is taken as one token, punctuation and all.
    pub fn contains(&self, word: &str) -> bool {
        Token::new(word, 0, 0..word.len(), key_of(word)).is(self)
    }

    /// Whether a phrase of this list stands anywhere in `text`.
    pub fn occurs_in(&self, text: &str) -> bool {
        let tokens = tokenize(text);
        (0..tokens.len()).any(|at| self.match_at(&tokens, at).is_some())
    }

    /// Whether each word of `text` is listed, as holds for a text without words.
    pub fn covers(&self, text: &str) -> bool {
        tokenize(text).iter().all(|token| token.is(self))
    }

    /// The words of each phrase that is written without notation, for a list that serves as a
    /// table.
    pub fn plain_phrases(&self) -> impl Iterator<Item = Vec<&'static str>> {
        let word = |element: &Element| match *element {
            Element::Word(word) => Some(word),
            _ => None,
        };
        self.phrases
            .iter()
            .filter_map(move |phrase| phrase.iter().map(word).collect())
    }

    /// Calls `found` with the end of each match that starts at `at`.
    fn each_end(&self, tokens: &[Token<'_>], at: usize, found: &mut dyn FnMut(usize)) {
        let Some(token) = tokens.get(at) else {
            return;
        };
        let mut next = self
            .by_bucket
            .partition_point(|entry| entry.0 < token.bucket);
        while next < self.by_bucket.len() && self.by_bucket[next].0 == token.bucket {
            each_end(&self.phrases[self.by_bucket[next].1], tokens, at, found);
            next += 1;
        }
    }
}

/// Calls `found` with the bucket of each word that `phrase` can open with.
fn each_opening(phrase: &[Element], found: &mut dyn FnMut(u8)) {
    match phrase {
        [Element::Word(word), ..] => found(bucket(word)),
        [Element::Wildcard(beginning, _), ..] if beginning.len() > 1 => found(bucket(beginning)),
        [Element::OneOf(list), ..] => list.by_bucket.iter().for_each(|entry| found(entry.0)),
        [Element::Optional(list), rest @ ..] => {
            list.by_bucket.iter().for_each(|entry| found(entry.0));
            each_opening(rest, found);
        }
        _ => (0..=u8::MAX).for_each(found),
    }
}

/// Calls `found` with the end of each way in which `phrase` matches from `at`. The notation has no
/// repetition, so the work does not grow with the length of the text.
fn each_end(phrase: &[Element], tokens: &[Token<'_>], at: usize, found: &mut dyn FnMut(usize)) {
    let [element, rest @ ..] = phrase else {
        return found(at);
    };
    let mut go_on = |at| each_end(rest, tokens, at, found);
    match (element, tokens.get(at)) {
        (Element::Word(word), Some(token)) if token.key == *word => go_on(at + 1),
        (Element::Wildcard(beginning, ending), Some(Token { key, .. }))
            if key.starts_with(beginning) && key.ends_with(ending) && !key.starts_with('<') =>
        {
            go_on(at + 1);
        }
        (Element::Gap(most), _) => (at..=tokens.len().min(at + most)).for_each(go_on),
        (Element::OneOf(list), _) => list.each_end(tokens, at, &mut go_on),
        (Element::Optional(list), _) => {
            go_on(at);
            list.each_end(tokens, at, &mut go_on);
        }
        _ => {}
    }
}
