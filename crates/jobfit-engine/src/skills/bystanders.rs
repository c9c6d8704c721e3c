//! Passes over skill names that are about someone or something else: colleagues, departments and
//! web addresses.

use std::ops::Range;

use super::{
    SkillKind,
    find::AliasMatch,
    words::{Word, is_acronym},
};

const JOB_NOUNS: &[&str] = &[
    "manager",
    "engineer",
    "developer",
    "designer",
    "analyst",
    "executive",
    "director",
    "representative",
    "rep",
    "researcher",
    "founder",
    "recruiter",
    "supervisor",
    "teacher",
    "instructor",
    "educator",
    "counselor",
    "attorney",
    "lawyer",
    "accountant",
    "auditor",
    "nurse",
    "architect",
    "owner",
    "leader",
    "mentor",
    "coach",
    "editor",
    "writer",
    "marketer",
    "worker",
    "assistant",
    "underwriter",
    "driver",
    "professor",
    "counsel",
    "trainer",
    "plumber",
];
const JOB_ENDINGS: [&str; 3] = ["ist", "ician", "ographer"];
const DETERMINERS: &[&str] = &["the", "a", "an", "our", "your", "their", "other", "senior"];
const BEFORE_COLLEAGUE: &[&str] = &[
    "with",
    "to",
    "by",
    "alongside",
    "assisted",
    "assisting",
    "supported",
    "supervised",
];
const COOPERATION: [&str; 6] = [
    "collaborat",
    "partner",
    "liais",
    "closely",
    "coordinat",
    "functionally",
];
/// Words that end a list of colleagues.
const LIST_ENDS: &[&str] = &[
    "to",
    "on",
    "in",
    "for",
    "as",
    "while",
    "using",
    "regarding",
    "during",
    "through",
    "by",
    "that",
];
const MAX_LIST_WORDS: usize = 12;

/// Removes the candidates that name other people: "partnered with Finance and Sales", "hired data
/// engineers".
pub(super) fn drop_colleagues(words: &[Word], candidates: &mut Vec<AliasMatch>) {
    candidates.retain(|candidate| {
        let last = &words[candidate.words.end - 1];
        let stem = last.stem();
        let is_plural = stem != last.key;
        let before = words[..candidate.words.start]
            .iter()
            .rev()
            .take(2)
            .find(|word| !word.is_any(DETERMINERS));
        let is_accompanied = before.is_some_and(|word| word.is_any(BEFORE_COLLEAGUE));
        let is_job =
            JOB_NOUNS.contains(&&*stem) || JOB_ENDINGS.iter().any(|ending| stem.ends_with(ending));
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
    });
}

/// Whether the "to" before `phrase` opens a verb or a new title: "ability to mentor", "promoted to
/// store manager".
fn is_verb_or_promotion(words: &[Word], phrase: &Range<usize>) -> bool {
    let [.., earlier, before] = &words[..phrase.start] else {
        return false;
    };
    before.key == "to"
        && (earlier.is_any(&["promoted", "promotion", "advanced"])
            || words[phrase.start].is_any(&["mentor", "coach"]))
}

/// Whether word `at` is in the list after a phrase such as "partnered with".
fn is_listed_as_partner(words: &[Word], at: usize) -> bool {
    for index in (1..at).rev().take(MAX_LIST_WORDS) {
        let word = &words[index];
        if word.is_any(LIST_ENDS)
            || word.key.ends_with("ed")
            || words[index + 1].gap.contains(['.', ';', '\n'])
        {
            return false;
        }
        if word.key == "with" {
            return COOPERATION
                .iter()
                .any(|start| words[index - 1].key.starts_with(start));
        }
    }
    false
}

/// For each word, whether it is part of a web or email address.
pub(super) fn in_address(words: &[Word]) -> Vec<bool> {
    let unspaced = words.chunk_by(|_, next| {
        !next
            .gap
            .contains(|c: char| c.is_whitespace() || matches!(c, ',' | '|' | '('))
    });
    let is_address = |run: &[Word]| {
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
