//! Reasons that claim no more than their quotes show.

use std::collections::HashSet;

use super::{
    Answer, CheckableRow, Gap, Question,
    named::{Link, NamedSkills, Showing},
};
use crate::{fit::candidate::ResumeLine, skills::SkillKind};

/// A row quotes at most this many lines.
const MAX_QUOTES: usize = 3;

/// The distinct lines that a row has room to quote.
pub fn quoted<'a>(evidence: &[&'a ResumeLine]) -> Vec<&'a ResumeLine> {
    let mut quotes: Vec<&ResumeLine> = Vec::new();
    for &line in evidence {
        let repeats = |earlier: &&ResumeLine| earlier.chunk.text == line.chunk.text;
        if quotes.len() < MAX_QUOTES && !quotes.iter().any(repeats) {
            quotes.push(line);
        }
    }
    quotes
}

/// Says which of the `named` skills the quotes show, and through what: "Shows Go and PostgreSQL
/// (which implies SQL)". None if they show none.
pub(super) fn what_they_show(
    question: &Question,
    named: &NamedSkills,
    evidence: &[&ResumeLine],
) -> Option<String> {
    let quotes = quoted(evidence);
    let found: Vec<(Showing, &ResumeLine)> = named
        .shown()
        .filter_map(|need| {
            let showings = quotes
                .iter()
                .filter_map(|&line| Some((need.showing(question, line)?, line)));
            showings.min_by_key(|(showing, line)| (showing.link, !line.shows_use()))
        })
        .collect();
    let name = |skill| question.skill(skill).name.as_str();
    let describe = |&(Showing { have, .. }, _): &(Showing, _)| {
        let own = found
            .iter()
            .map(|(showing, _)| showing)
            .filter(|it| it.have == have);
        let implied: Vec<_> = own
            .clone()
            .filter(|it| it.link == Link::Implied)
            .map(|it| name(it.wanted))
            .collect();
        match () {
            () if !implied.is_empty() => {
                format!("{} (which implies {})", name(have), join(&implied, "and"))
            }
            () if own.clone().all(|it| it.link == Link::Alike) => {
                format!("{} (a related tool)", name(have))
            }
            () => name(have).to_owned(),
        }
    };
    let mut described = HashSet::new();
    let distinct = found
        .iter()
        .filter(|(showing, _)| described.insert(showing.have));
    let names: Vec<_> = distinct.map(describe).collect();
    let names = join(&names.iter().map(String::as_str).collect::<Vec<_>>(), "and");
    let is_held = |it: &(Showing, _)| question.skill(it.0.have).kind == SkillKind::Credential;
    let verb = match () {
        () if found.is_empty() => return None,
        () if found.iter().all(is_held) => "Holds",
        () if found.iter().any(|(_, line)| line.shows_use()) => "Shows",
        () => "Lists",
    };
    Some(format!("{verb} {names}"))
}

/// The reason for a row that the reader finds met.
pub(super) fn why_met(
    question: &Question,
    named: &NamedSkills,
    evidence: &[&ResumeLine],
) -> String {
    let has_all_words = question
        .ask
        .words
        .iter()
        .all(|word| evidence[0].stems.contains(&word.stem));
    let how = match has_all_words {
        true => "The quote says so.",
        false => "Shown in other words.",
    };
    match what_they_show(question, named, evidence) {
        Some(shown) if named.needs.iter().any(|need| need.is_shown_by(evidence[0])) => {
            format!("{shown}.")
        }
        Some(shown) => format!("{how} {shown}."),
        None => how.to_owned(),
    }
}

/// The answer to a row of which nothing is shown.
pub(super) fn missing<'a>(
    CheckableRow {
        question, named, ..
    }: &CheckableRow<'a>,
) -> Answer<'a> {
    if named.needs.is_empty() {
        Answer::missing("No line of the resume proves this.", Some(Gap::Other))
    } else if named.lacking().next().is_none() {
        let reason = "The resume has some of its words, but not the whole thing asked.";
        Answer::missing(reason, Some(Gap::Other))
    } else {
        named.missing(question)
    }
}

/// "A", "A and B", "A, B and C", with `last` for "and".
pub(super) fn join(names: &[&str], last: &str) -> String {
    match names {
        [rest @ .., final_name] if !rest.is_empty() => {
            format!("{} {last} {final_name}", rest.join(", "))
        }
        _ => names.concat(),
    }
}
