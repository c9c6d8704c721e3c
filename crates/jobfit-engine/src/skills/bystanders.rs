//! Passes over skill names that are about someone or something else: colleagues, departments and
//! web addresses.

use std::ops::Range;

use super::{SkillKind, find::AliasMatch};
use crate::language::{Token, Tokens, is_acronym, word_list};

const MAX_LIST_WORDS: usize = 12;

/// False if the match names other people: "partnered with Finance and Sales", "hired data
/// engineers".
pub(super) fn is_own_skill(words: &Tokens, candidate: &AliasMatch) -> bool {
    let last = &words[candidate.words.end - 1];
    let singular = last.singular();
    let is_plural = singular != last.normalized();
    let mut earlier = words[..candidate.words.start].iter().rev().take(2);
    let before = earlier.find(|word| !word.is(word_list!("skill_context.determiner")));
    let is_accompanied =
        before.is_some_and(|word| word.is(word_list!("skill_context.before_colleague")));
    let is_job = word_list!("skill_context.job").contains(&singular);
    match candidate.kind {
        // This skill is about the people: "managed engineers".
        SkillKind::Practice if candidate.alias.allows_gap => true,
        SkillKind::Practice if is_job && is_plural => false,
        SkillKind::Practice if is_job && is_accompanied => {
            is_verb_or_promotion(words, &candidate.words)
        }
        SkillKind::Practice => !is_listed_as_partner(words, candidate.words.start),
        SkillKind::Credential => {
            !(is_plural
                && is_accompanied
                && (is_job || last.text.strip_suffix('s').is_some_and(is_acronym)))
        }
        _ => true,
    }
}

/// Whether the "to" before `phrase` opens a verb or a new title: "ability to mentor", "promoted to
/// store manager".
fn is_verb_or_promotion(words: &[Token], phrase: &Range<usize>) -> bool {
    let [.., earlier, before] = &words[..phrase.start] else {
        return false;
    };
    before.key == "to"
        && (earlier.is(["promoted", "promotion", "advanced"])
            || words[phrase.start].is(["mentor", "coach"]))
}

/// Whether word `at` is in the list after a phrase such as "partnered with".
fn is_listed_as_partner(words: &Tokens, at: usize) -> bool {
    let mut list = (0..at).rev().take(MAX_LIST_WORDS).take_while(|&index| {
        !words[index].is(word_list!("skill_context.after_colleagues"))
            && !words[index + 1].gap.contains([';', '\n'])
            && !words.follows_sentence(index + 1)
    });
    list.find(|&index| words[index].is("with"))
        .is_some_and(|with| words.is_preceded_by(with, word_list!("skill_context.cooperation")))
}

/// For each word, whether it is part of a web or email address.
pub(super) fn in_address(words: &[Token]) -> Vec<bool> {
    let is_break = |c: char| c.is_whitespace() || matches!(c, ',' | '|' | '(');
    let unspaced = words.chunk_by(|_, next| !next.gap.contains(is_break));
    let is_address = |run: &[Token]| {
        run.windows(2).any(|pair| {
            matches!(pair[1].gap, "://" | "@")
                || pair[0].key == "www"
                || (pair[0].gap == "." && pair[0].key == "com" && pair[1].gap == "/")
        })
    };
    unspaced
        .flat_map(|run| std::iter::repeat_n(is_address(run), run.len()))
        .collect()
}
