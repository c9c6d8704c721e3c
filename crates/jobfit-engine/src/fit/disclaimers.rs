//! The parts of a resume's line that name something without claiming it.

use std::ops::Range;

use crate::{
    language::{Tokens, word_list},
    resume::{opens_statement, opens_with_date},
};

/// The words for hiring stand at most this many words before the skills of those hired.
const HIRING_REACH: usize = 10;

/// Given where a cue stands, the words that it disclaims, if any.
type Rule = fn(&Tokens, Range<usize>) -> Option<Range<usize>>;

/// Words of a line that are not evidence.
pub(super) struct Disclaimer {
    /// Positions among the line's tokens.
    pub words: Range<usize>,
    pub reason: &'static str,
}

/// The wishes, denials, unfinished credentials and other people's skills in a line.
pub(super) fn find(words: &Tokens) -> Vec<Disclaimer> {
    let rules: [(_, Rule, _); 6] = [
        (word_list!("claims.wish"), wish, "it is a wish or a lack"),
        (word_list!("claims.plan"), plan, "it is a plan"),
        (word_list!("claims.held"), denial, "it is denied"),
        (word_list!("claims.used"), denial, "it is denied"),
        (word_list!("claims.status"), status, "it is not held now"),
        (
            word_list!("claims.skills_of_hires"),
            skills_of_hires,
            "it is about the people hired",
        ),
    ];
    let mut found = Vec::new();
    for (cues, rule, reason) in rules {
        let scopes = words
            .find(cues)
            .filter(|cue| is_one_phrase(words, cue))
            .filter_map(|cue| rule(words, cue));
        found.extend(scopes.map(|words| Disclaimer { words, reason }));
    }
    found
}

/// "Keen to learn Rust", but not "tutored students preparing for the SAT".
fn wish(words: &Tokens, cue: Range<usize>) -> Option<Range<usize>> {
    let is_theirs = words.is_preceded_by(cue.start, word_list!("claims.other_people"))
        && !opens_phrase(words, cue.start);
    (!is_theirs).then(|| cue.start..scope_end(words, cue.end))
}

/// "Plan to sit the CPA exam", but not "wrote care plans to take home".
fn plan(words: &Tokens, cue: Range<usize>) -> Option<Range<usize>> {
    is_said_of_writer(words, cue.start).then(|| cue.start..scope_end(words, cue.end))
}

/// "No Rust experience" or "never used Rust", but not "no downtime on Kubernetes".
fn denial(words: &Tokens, cue: Range<usize>) -> Option<Range<usize>> {
    let start = (0..cue.end)
        .rev()
        .take_while(|&at| words.is_negated(at))
        .last()?;
    // "No incidents, certified in CPR" denies only the incidents.
    if words[cue.start].follows_pause()
        || words.has_in(start..cue.start, word_list!("claims.other_phrase"))
    {
        return None;
    }
    // "Reclaimed servers not used by Kafka" denies nothing about the writer.
    let is_verb = words.has_at(cue.start, word_list!("claims.used"));
    if is_verb && !is_said_of_writer(words, start.saturating_sub(1)) {
        return None;
    }
    let is_noun = !is_verb && !words.key(cue.start).ends_with("ed");
    let has_object = !is_noun || words.has_at(cue.end, word_list!("claims.preposition"));
    let end = if has_object {
        scope_end(words, cue.end)
    } else {
        cue.end
    };
    Some(start..end)
}

/// "Rust (planned)" or "PMP in progress", but not "ran Kubernetes and planned its upgrades".
fn status(words: &Tokens, cue: Range<usize>) -> Option<Range<usize>> {
    let clause = words.clause_at(cue.start);
    let (before, after) = (words.gap(cue.start), words.gap(cue.end));
    // A remark after a closing bracket is about the name before the bracket too.
    let opens_item = |&at: &usize| {
        let gap = words.gap(at);
        gap.contains([',', '|', '·']) || gap.contains('(') && !before.contains(')')
    };
    let item = (clause.start..cue.start)
        .rfind(opens_item)
        .unwrap_or(clause.start);
    if words.match_end(cue.start, word_list!("claims.bracketed_status")) == Some(cue.end) {
        return (before.contains('(') && after.contains(')')).then_some(item..cue.end);
    }
    // In "planned, tested and shipped", the list of verbs goes on.
    let ends_item = cue.end == clause.end
        || words[cue.end].follows_pause()
            && !(after.contains(',') && opens_statement(words[cue.end].text))
        || is_date(words, cue.end);
    let is_set_off = words[cue.start].follows_pause() && !before.contains(',');
    let is_remark = words.is_preceded_by(cue.start, word_list!("claims.credential"))
        // "Maintenance (planned and reactive)" says what kind it was.
        || is_set_off && (ends_item || words.key(cue.start) != "planned")
        // In "delivered the migration as planned", the item is work that was done.
        || ends_item && !opens_statement(words[item].text);
    // As a label, it is about what follows: "In progress: PMP".
    let is_label = after.contains(':');
    let applies = if item == cue.start {
        is_label
    } else {
        is_remark
    };
    match (applies, is_label) {
        (false, _) => None,
        (true, true) => Some(item..scope_end(words, cue.end)),
        (true, false) => Some(item..cue.end),
    }
}

/// "Recruited engineers skilled in Rust".
fn skills_of_hires(words: &Tokens, cue: Range<usize>) -> Option<Range<usize>> {
    let reach = cue.start.saturating_sub(HIRING_REACH);
    let from = words.clause_at(cue.start).start.max(reach);
    words
        .has_in(from..cue.start, word_list!("claims.hiring"))
        .then(|| cue.start..scope_end(words, cue.end))
}

/// Where the reach of a cue that ends before `index` ends: with its clause, with the bracket that
/// it stands in, or where the writer returns to facts.
///
/// Unlike [`Tokens::scope_from`] it goes on past other pauses, since a false claim is worse than a
/// missed one: "keen to learn cloud tools (AWS, Azure)".
fn scope_end(words: &Tokens, index: usize) -> usize {
    let clause_end = words.clause_at(index - 1).end;
    let next_bracket = (index..clause_end).find(|&at| words[at].gap.contains(['(', ')']));
    let ends = |&at: &usize| {
        Some(at) == next_bracket && words[at].gap.contains(')')
            || words.has_at(at, word_list!("claims.back_to_facts"))
            || words[at].is("with") && words[at].gap.contains(',')
    };
    (index..clause_end).find(ends).unwrap_or(clause_end)
}

fn is_one_phrase(words: &Tokens, cue: &Range<usize>) -> bool {
    (cue.start + 1..cue.end).all(|at| !words[at].follows_pause() && !words.follows_sentence(at))
}

fn opens_phrase(words: &Tokens, at: usize) -> bool {
    words.clause_at(at).start == at || words[at].follows_pause()
}

/// Whether the verb at `at` has the writer as its subject, which a resume often leaves out.
fn is_said_of_writer(words: &Tokens, at: usize) -> bool {
    opens_phrase(words, at) || words.is_preceded_by(at, word_list!("claims.writer"))
}

/// Whether a date follows from `at`: "2019", "for May 2026", "for next year".
fn is_date(words: &Tokens, at: usize) -> bool {
    let after_preposition = words.match_end(at, word_list!("claims.before_date"));
    opens_with_date(&words.source()[words.offset(after_preposition.unwrap_or(at))..])
        || after_preposition.is_some_and(|at| words.has_at(at, word_list!("claims.soon")))
}
