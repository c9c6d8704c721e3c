//! Years of something, counted from the roles that show it.

use super::{Answer, Gap, Question};
use crate::{
    fit::{candidate::ResumeLine, content_words::weighted_share},
    language::Tokens,
    resume::SectionKind,
};

/// This share of the years asked meets them, since dates and postings are both rough.
const ENOUGH: f32 = 0.9;
/// Below this share they are missing; in between they are partly met.
const WELL_SHORT: f32 = 0.5;
/// A summary's "eight years of…" is about a requirement if it has this share of its words.
const STATED_WORDS: f32 = 0.5;
/// A larger number before "years" is not the length of a career.
const MAX_STATED_YEARS: f32 = 100.0;

/// Holds an answer that is otherwise `met` to the years that are asked, which only `roles` count
/// towards.
pub(super) fn hold_to_dates<'a>(
    question: &Question<'a>,
    met: Answer<'a>,
    roles: &[usize],
) -> Answer<'a> {
    match question.years_asked() {
        0.0 => met,
        _ => count(question, met.evidence, roles),
    }
}

/// The answer that the dates of `roles` give. `evidence` is what shows the thing itself.
pub(super) fn count<'a>(
    question: &Question<'a>,
    mut evidence: Vec<&'a ResumeLine>,
    roles: &[usize],
) -> Answer<'a> {
    let (candidate, asked) = (question.candidate, question.years_asked());
    let have = candidate.years_in(roles.iter().copied());
    evidence.truncate(1);
    evidence.extend(roles.iter().filter_map(|&role| candidate.header_of(role)));
    let tally = tally(have, asked);
    if have >= asked * ENOUGH {
        return Answer::met(tally, evidence);
    }
    let undated = roles.iter().any(|&role| candidate.years_in([role]) == 0.0);
    if have == 0.0 || undated {
        return match stated(question).filter(|(stated, _)| *stated >= asked) {
            Some((stated, line)) => Answer::met(
                format!("The resume states {stated} years; no dates confirm them."),
                vec![line],
            ),
            None => Answer::partial(
                "Shown, but not in a dated role, so the years cannot be counted.",
                evidence,
            ),
        };
    }
    if have >= asked * WELL_SHORT {
        return Answer::partial(tally, evidence);
    }
    Answer {
        evidence,
        ..Answer::missing(tally, Some(Gap::Years))
    }
}

/// Whether `roles` have dates, and those fall short of what is asked.
pub(super) fn fall_short(question: &Question, roles: &[usize]) -> bool {
    let have = question.candidate.years_in(roles.iter().copied());
    have > 0.0 && have < question.years_asked() * ENOUGH
}

/// "Eight years of experience in…" in a summary that is about the subject.
pub(super) fn stated<'a>(question: &Question<'a>) -> Option<(f32, &'a ResumeLine)> {
    let words = &question.ask.words;
    let mut summary = question.lines().filter(|line| {
        let share = weighted_share(words, |word| line.stems.contains(&word.stem));
        line.chunk.section == SectionKind::Summary && (words.is_empty() || share >= STATED_WORDS)
    });
    summary.find_map(|line| {
        let words = Tokens::new(&line.chunk.text);
        let numbers = words.find("years").map(|hit| words.key_before(hit.start));
        let stated = numbers
            .filter_map(|number| number.trim_end_matches('+').parse().ok())
            .find(|years| (0.0..MAX_STATED_YEARS).contains(years));
        Some((stated?, line))
    })
}

fn tally(have: f32, asked: f32) -> String {
    let have = match have.round() as u32 {
        _ if have < 1.0 => "Under a year".to_owned(),
        1 => "About 1 year".to_owned(),
        whole => format!("About {whole} years"),
    };
    let asked = match asked {
        ..1.0 => format!("{:.0} months", asked * 12.0),
        _ => asked.to_string(),
    };
    format!("{have} in the roles that show it, of {asked} asked.")
}
