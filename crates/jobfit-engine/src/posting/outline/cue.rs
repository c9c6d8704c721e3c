//! What a passage's own words say about its role.

use super::roles::Scores;
use crate::{
    degree,
    language::{Tokens, word_list},
    posting::{
        lexicon::{is_action, opens_requirement},
        requirement::{need, years},
    },
};

/// Outweighs a heading and the neighbours together.
pub(super) const DECISIVE: i32 = 22;
/// Outweighs the neighbours, or a heading, but not both.
pub(super) const STRONG: i32 = 12;
const CLEAR: i32 = 6;
const FAINT: i32 = 3;

/// Whether a label names a fact of the job, such as its pay.
pub(super) fn is_field(label: &Tokens<'_>) -> bool {
    label.len() <= 4 && label.is_preceded_by(label.len(), word_list!("line_roles.job_field"))
}

/// Whether the words are the employer talking about itself, or to the reader.
fn is_pitch(words: &Tokens<'_>) -> bool {
    if words.has_in(0..12, word_list!("line_roles.hiring")) {
        let asks = words.has(word_list!("line_roles.asks_while_hiring"));
        return !(asks
            || years::is_asked(words)
            || words.has(word_list!("line_roles.qualification"))
                && words.has(["with", "who"])
                && !words.has(["to join", "to lead"]));
    }
    let boast = words.position(word_list!("line_roles.boast"));
    let boasts = boast.is_some_and(|at| (1..=6).contains(&at) && words[at - 1].is_capitalised())
        && !need::is_marked(words)
        && !words.has(word_list!("line_roles.asks_of_candidate"));
    boasts
        || words.opens_with(word_list!("line_roles.pitch_opener"))
            && !words.opens_with(word_list!("line_roles.not_pitch_opener"))
}

/// Weighs `words`, which start after any label.
pub(super) fn weigh(words: &Tokens<'_>) -> Scores {
    let first = (0..3)
        .find(|&index| !is_filler(words.key(index)))
        .unwrap_or(0);
    let opens = |list| words.has_at(first, list);
    let by_employer = is_pitch(words);
    let acts = is_action(words.key(first))
        && !opens(word_list!("line_roles.noun_like_duty_verb"))
        && !words.has_after(first + 1, 2, word_list!("line_roles.noun_after_duty_verb"));
    let qualifies = words.has(word_list!("line_roles.qualification"));
    let asks_outright = words.has(word_list!("line_roles.asks_of_candidate"))
        && !words.has(word_list!("line_roles.only_seems_to_ask"));
    let marked = need::is_marked(words);

    let mut scores = Scores::default();
    if opens(word_list!("posting.requirement_opener")) {
        scores.requirement += CLEAR;
    } else if opens(word_list!("posting.possible_requirement_opener"))
        || words.opens_with(word_list!("line_roles.portrait_opener"))
    {
        scores.requirement += FAINT;
    }
    if !by_employer {
        let counts_years = years::is_asked(words);
        let names_degree = !acts && !degree::find(words.source()).is_empty();
        let demands = words.key(first) == "must"
            || marked && !acts && words.key(words.len() - 1) == "required";
        scores.requirement += match () {
            () if counts_years && !acts => DECISIVE,
            () if counts_years || demands => STRONG + CLEAR,
            () if (marked || asks_outright) && !acts && (qualifies || names_degree) => STRONG,
            () if names_degree && (qualifies || first_names_degree(words)) => STRONG,
            () if opens_with_qualification(words, first) => STRONG,
            () if (marked || asks_outright) && !acts => CLEAR,
            () if qualifies && !acts && !words.has(word_list!("line_roles.duty")) => FAINT,
            () => 0,
        };
    }
    if acts || words.has_in(0..10, word_list!("line_roles.duty")) && !asks_outright {
        scores.duty += CLEAR;
    }
    if !asks_outright && words.opens_with(word_list!("line_roles.duty_opener")) {
        scores.duty += CLEAR;
    }
    if scores.requirement <= FAINT && is_about_something_else(words) {
        scores.other += CLEAR;
    }
    if by_employer {
        scores.other += CLEAR + FAINT;
    }
    // A payroll clerk's requirements name benefits too.
    let names_as_skill = acts && !words.opens_with(word_list!("line_roles.application_verb"))
        || opens(word_list!("line_roles.skill_opener"));
    let text = words.source();
    let is_notice = text.starts_with('#')
        || text.contains('@')
        || text.contains('$') && words.len() < 8 && !qualifies;
    if (is_notice || words.has(word_list!("line_roles.boilerplate")))
        && !names_as_skill
        && !years::is_asked(words)
    {
        scores.other += DECISIVE;
    } else if words.opens_with(word_list!("line_roles.perk_opener")) && !qualifies && !marked {
        scores.other += STRONG;
    } else if words.has(word_list!("line_roles.perk")) && !qualifies && !acts {
        scores.other += FAINT;
    }
    scores
}

/// Whether the words are a statement whose subject is not the candidate: "The town is by the sea".
fn is_about_something_else(words: &Tokens<'_>) -> bool {
    const LONGEST_SUBJECT: usize = 8;
    let verb = words.position(word_list!("line_roles.finite_verb"));
    verb.is_some_and(|at| {
        let in_clause = words.has_in(0..at, word_list!("line_roles.person_or_clause"));
        (1..=LONGEST_SUBJECT).contains(&at)
            && !in_clause
            && !is_action(words.key(0))
            && !opens_requirement(words)
            && !words.has(word_list!("line_roles.duty"))
    })
}

/// "Working knowledge of…", "Proven experience in…"
fn opens_with_qualification(words: &Tokens<'_>, first: usize) -> bool {
    let named = word_list!("line_roles.qualification_phrase");
    let opens = |list| words.has_at(first, list);
    words.has_after(first, 4, named)
        && (opens(word_list!("posting.requirement_opener"))
            || opens(word_list!("posting.possible_requirement_opener")))
        && !opens(word_list!("line_roles.verb_opener"))
}

fn first_names_degree(words: &Tokens<'_>) -> bool {
    degree::find(words.source())
        .first()
        .is_some_and(|(_, range)| words.index_at(range.start) < 3)
}

/// Words that may stand before the telling one: "A proven…", "Accurately record…".
fn is_filler(word: &str) -> bool {
    matches!(word, "a" | "an" | "the" | "very" | "and" | "to")
        || word.len() > 5
            && word.ends_with("ly")
            && !matches!(word, "highly" | "currently" | "legally" | "friendly")
}
