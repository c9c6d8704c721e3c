//! Government security clearance.

use super::Stated;
use crate::{
    language::{Tokens, word_list},
    posting::{
        Need,
        outline::{PassageRole, PostingPassage},
        requirement::need,
    },
};

/// How much is asked, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ClearanceNeed {
    /// Only preferred, or said not to be needed.
    None,
    Obtainable,
    Held,
}

pub(super) fn read<'a>(passages: &[PostingPassage<'a>]) -> Option<Stated<'a, ClearanceNeed>> {
    let all = passages
        .iter()
        .filter_map(|passage| Some(Stated::new(asked(passage)?, passage)));
    all.rev().max_by_key(|stated| stated.value)
}

fn asked(passage: &PostingPassage<'_>) -> Option<ClearanceNeed> {
    let words = &passage.words;
    let at = mention(passage)?;
    let is_the_work =
        words.has(word_list!("clearance.the_work")) && !words.has(word_list!("clearance.demand"));
    if is_the_work || passage.role == PassageRole::Heading || passage.text().ends_with('?') {
        return None;
    }
    let is_waived = is_waived(words, at);
    if is_only_preferred(passage) || is_waived && !words.has("must") {
        Some(ClearanceNeed::None)
    } else if is_waived || is_obtainable(words) {
        Some(ClearanceNeed::Obtainable)
    } else {
        Some(ClearanceNeed::Held)
    }
}

/// Where a state's clearance is named, as against customs or medical clearance.
fn mention(passage: &PostingPassage<'_>) -> Option<usize> {
    let words = &passage.words;
    let is_of_a_state = |&at: &usize| {
        let has_level_as_value =
            at < passage.label && (words.has(word_list!("clearance.level")) || words.has("none"));
        (has_level_as_value || words.is_preceded_by(at, word_list!("clearance.level_before")))
            && !words.is_preceded_by(at, word_list!("clearance.other_kind"))
    };
    let mut nouns = words.find(["clearance", "clearances"]).map(|hit| hit.start);
    let name = words.position(word_list!("clearance.name"));
    name.or_else(|| nouns.find(is_of_a_state))
}

/// "No clearance is needed", "you do not need to hold a security clearance".
fn is_waived(words: &Tokens<'_>, at: usize) -> bool {
    let clause = words.clause_at(at);
    let mut needs = words.find(["require", "need"]);
    let is_not_needed = needs.any(|hit| clause.contains(&hit.start) && words.is_negated(hit.start));
    // "Applicants without one" are spoken of in order to say what they must do.
    let is_negated = words.is_negated(at) && !words.has_in(clause.start..at, "without");
    is_not_needed
        || is_negated && !words.has(word_list!("clearance.turns_away"))
        || words.has(word_list!("clearance.perhaps"))
}

fn is_only_preferred(passage: &PostingPassage<'_>) -> bool {
    let words = &passage.words;
    let stated = need::read(words);
    let is_in_aside = stated
        .aside
        .is_some_and(|aside| !words.has_in(0..aside, word_list!("clearance.noun")));
    is_in_aside
        || stated.need.unwrap_or(passage.need) == Need::Preferred && !words.has("preferred or")
}

fn is_obtainable(words: &Tokens<'_>) -> bool {
    // "An active Secret clearance and the ability to obtain a higher one" needs the first now.
    let holds_one_first = words.has(word_list!("clearance.current"))
        && words.has(["and", "with"])
        && !words.has(["or", "not"]);
    words.has(word_list!("clearance.obtainable"))
        && !holds_one_first
        && !words.has(word_list!("clearance.held_outright"))
}
