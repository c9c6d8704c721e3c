//! Finds the skills that a text names.

use std::ops::Range;

use super::{
    Mention, SkillId, SkillKind, Vocabulary, bystanders, context, format::Guard, vocabulary::Alias,
};
use crate::language::{Token, Tokens, word_list};

/// How many words may stand between a verb and its object.
const MAX_SKIPPED_WORDS: usize = 3;
/// How many words of a list may share the first or last word of one phrase.
const MAX_SHARING_WORDS: usize = 4;

/// Words that spell an alias. Its [`Guard`] may still reject them.
pub(super) struct AliasMatch<'v> {
    pub(super) skill: SkillId,
    pub(super) kind: SkillKind,
    pub(super) alias: &'v Alias,
    /// Indexes into the words of the text.
    pub(super) words: Range<usize>,
}

impl Vocabulary {
    /// The skills that `text` names, in order and without overlap. The longest name wins.
    pub fn find(&self, text: &str) -> Vec<Mention> {
        self.find_in(&Tokens::new(text))
    }

    /// The same as [`Self::find`], for a text that is already split into tokens.
    pub(crate) fn find_in(&self, words: &Tokens) -> Vec<Mention> {
        let mut candidates = Vec::new();
        let mut taken = bystanders::in_address(words);
        let mut at = 0;
        while at < words.len() {
            let Some((end, alias)) = self.longest(words, at).filter(|_| !taken[at]) else {
                at += 1;
                continue;
            };
            candidates.extend(self.candidate(alias, at..end));
            taken[at..end].fill(true);
            at = end;
        }
        let mut found = context::accepted(words, candidates);
        let shared: Vec<_> = found
            .iter()
            .flat_map(|phrase| self.sharing_a_word(words, phrase, &mut taken))
            .collect();
        found.extend(shared);
        for other in found.extract_if(.., |found| !bystanders::is_own_skill(words, found)) {
            let name = words.slice(other.words);
            tracing::debug!(
                ?name,
                "a name is not counted as a skill: it stands for other people"
            );
        }
        found.sort_by_key(|candidate| candidate.words.start);
        let mention = |found: AliasMatch| Mention {
            skill: found.skill,
            span: words[found.words.start].span.start..words[found.words.end - 1].span.end,
        };
        found.into_iter().map(mention).collect()
    }

    fn candidate<'v>(&self, alias: &'v Alias, words: Range<usize>) -> Option<AliasMatch<'v>> {
        alias.skill.map(|skill| AliasMatch {
            skill,
            kind: self.skill(skill).kind,
            alias,
            words,
        })
    }

    /// The longest alias that starts at word `at`, and the index of the word after it.
    fn longest(&self, words: &[Token], at: usize) -> Option<(usize, &Alias)> {
        // A phrase without its capitals leaves its words to shorter ones: "CDL a bonus" is not
        // "CDL-A".
        let is_spelled = |&(more, alias): &(usize, &Alias)| {
            more == 0 || context::has_capitals(&words[at..], &alias.spelling)
        };
        let matches = self.aliases.matches(&words[at], &words[at + 1..]);
        let whole = matches.into_iter().rfind(is_spelled);
        let whole = whole.map(|(more, alias)| (at + 1 + more, alias));
        whole
            .filter(|&(end, _)| end > at + 1)
            .or_else(|| self.verb_and_object(words, at))
            .or(whole)
    }

    /// A verb at `at` whose object comes a few plain words later: "trained six new employees".
    fn verb_and_object(&self, words: &[Token], at: usize) -> Option<(usize, &Alias)> {
        if !self.gapped_verbs.contains(&*words[at].singular()) {
            return None;
        }
        for object in (at + 2..words.len()).take(MAX_SKIPPED_WORDS) {
            let (skipped, rest) = (&words[object - 1], &words[object..]);
            let own = self.aliases.matches(skipped, rest);
            let is_skill = own.iter().any(|(_, alias)| alias.guard == Guard::None);
            if is_skill
                || !skipped.continues_phrase()
                || skipped.is(word_list!("skill_context.after_object"))
            {
                break;
            }
            let longest = self.aliases.matches(&words[at], rest).pop();
            if let Some((more, alias)) = longest.filter(|(_, alias)| alias.allows_gap) {
                return Some((object + more, alias));
            }
        }
        None
    }

    /// Words in a list with a two-word `phrase` that borrow half of it: "unit" in "unit and
    /// integration testing", "receivable" in "accounts payable and receivable".
    fn sharing_a_word(
        &self,
        words: &[Token],
        phrase: &AliasMatch,
        taken: &mut [bool],
    ) -> Vec<AliasMatch<'_>> {
        let [first, last] = &words[phrase.words.clone()] else {
            return Vec::new();
        };
        let mut found = Vec::new();
        let mut claim = |at: usize, pair: [&Token; 2]| {
            let alias = self.aliases.get(&pair.map(Token::clone));
            let alias = alias.filter(|alias| {
                !taken[at] && alias.guard == Guard::None && alias.skill != Some(phrase.skill)
            });
            let candidate = alias.and_then(|alias| self.candidate(alias, at..at + 1));
            taken[at] |= candidate.is_some();
            found.extend(candidate);
        };
        let earlier = std::iter::successors(Some(phrase.words.start), |&at| {
            context::previous_item(words, at)
        });
        for at in earlier.skip(1).take(MAX_SHARING_WORDS) {
            claim(at, [&words[at], last]);
        }
        let later = std::iter::successors(Some(phrase.words.end - 1), |&at| {
            context::next_item(words, at)
        });
        let later = later.skip(1).take(MAX_SHARING_WORDS);
        for at in later.take_while(|&at| context::ends_item(words, at)) {
            claim(at, [first, &words[at]]);
        }
        found
    }
}
