//! Whether the employer sponsors work visas.

use super::Stated;
use crate::{
    language::{Tokens, word_list},
    posting::{
        Sponsorship::{self, Offered, Refused},
        outline::{PassageRole, PostingPassage},
    },
};

/// So few words are a tag or a perk, which needs no subject: "Visa support".
const LONGEST_TAG: usize = 4;
/// How many words before and after a visa the help with it may stand.
const HELP_BEFORE: usize = 6;
const HELP_AFTER: usize = 3;

pub(super) fn read<'a>(passages: &[PostingPassage<'a>]) -> Option<Stated<'a, Sponsorship>> {
    let said = |judge: fn(&PostingPassage<'_>) -> Option<Sponsorship>| {
        let all = passages
            .iter()
            .filter_map(|passage| Some((judge(passage)?, passage)));
        // What is said of this job beats the company's general rule. Otherwise the first counts.
        let (value, passage) =
            all.min_by_key(|(_, passage)| !passage.words.has(word_list!("sponsorship.this_job")))?;
        Some(Stated::new(value, passage))
    };
    said(statement).or_else(|| said(|passage| is_for_citizens(&passage.words).then_some(Refused)))
}

fn statement(passage: &PostingPassage<'_>) -> Option<Sponsorship> {
    let words = &passage.words;
    let at = match words.position(word_list!("sponsorship.sponsor")) {
        Some(at) => sponsors_visas(words, at).then_some(at)?,
        None => help_with_visas(words)?,
    };
    if passage.text().ends_with('?')
        || passage.role == PassageRole::Heading
        || words.has(word_list!("sponsorship.legal_notice"))
    {
        None
    } else if is_refused(words, at) {
        Some(Refused)
    } else {
        is_offered(passage).then_some(Offered)
    }
}

/// Whether the "sponsor" at `at` is about visas, and not about a fun run or a project.
fn sponsors_visas(words: &Tokens<'_>, at: usize) -> bool {
    // With no object, it can hardly mean anything else: "We cannot sponsor."
    let has_no_object = words.key(at) == "sponsorship"
        && (words.len() <= LONGEST_TAG || words.is_negated(at))
        || at + 1 == words.len() && words.is_denied_in_clause(at);
    let is_of_something_else =
        words.has(word_list!("sponsorship.other_sponsorship")) || words.key(at) == "sponsored";
    words.has(word_list!("sponsorship.right_to_work"))
        || (has_no_object || words.has(word_list!("sponsorship.of_candidates")))
            && !is_of_something_else
}

/// Where a visa is named, if the words give or refuse help with it: "We arrange work permits".
fn help_with_visas(words: &Tokens<'_>) -> Option<usize> {
    let visa = words.find(word_list!("sponsorship.visa")).next()?;
    let nearby = visa.start.saturating_sub(HELP_BEFORE)..visa.end + HELP_AFTER;
    let names_help = words.has_in(nearby, word_list!("sponsorship.help"))
        || words.has_before(visa.start, 2, "no");
    let is_employers_word = words.has(word_list!("sponsorship.employer"))
        || words.is_denied_in_clause(visa.start)
        || words.len() <= LONGEST_TAG;
    let is_statement = names_help && is_employers_word || shuts_out(words, visa.start);
    (is_statement && !words.has(word_list!("sponsorship.visa_work"))).then_some(visa.start)
}

fn is_refused(words: &Tokens<'_>, at: usize) -> bool {
    let is_hedged = words.has(word_list!("sponsorship.hedge"));
    (words.is_denied_in_clause(at) || shuts_out(words, at)) && !is_hedged
        || words.has_in(at..words.len(), word_list!("sponsorship.rejection"))
}

/// "If you need a visa, we cannot take you on."
fn shuts_out(words: &Tokens<'_>, at: usize) -> bool {
    words.is_preceded_by(at, word_list!("sponsorship.need"))
        && words
            .find(word_list!("sponsorship.exclusion"))
            .any(|hit| hit.start > at && !words.has_at(hit.start, word_list!("negation.pseudo")))
}

fn is_offered(passage: &PostingPassage<'_>) -> bool {
    let words = &passage.words;
    let is_the_work = passage.role == PassageRole::Duty && !words.has(["we", "we'll", "available"])
        || words.has(["experience", "knowledge"]);
    !is_the_work
        && (words.has(word_list!("sponsorship.right_to_work"))
            || words.has(word_list!("sponsorship.offer")))
}

/// A job for citizens or permanent residents only cannot be had on a visa.
fn is_for_citizens(words: &Tokens<'_>) -> bool {
    words.has(word_list!("sponsorship.citizens"))
        && (words.has(word_list!("sponsorship.restriction")) || words.len() <= LONGEST_TAG + 1)
        && !words.has(word_list!("sponsorship.admits_others"))
}
