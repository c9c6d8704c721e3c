//! Years of something, counted from the roles that show it.

use super::{
    Answer, Gap, Question,
    named::{NamedSkills, SkillNeed},
    skill,
};
use crate::{
    fit::{Level, Status, candidate::ResumeLine},
    language::{Tokens, word_list},
    resume::SectionKind,
};

/// This share of the years asked meets them, since dates and postings are both rough.
const ENOUGH: f32 = 0.9;
/// Below this share they are missing; in between they are partly met.
const WELL_SHORT: f32 = 0.6;
/// A role shows the subject if one of its lines is this relevant.
const ROLE_RELEVANCE: f32 = 0.45;
/// With more content words it is unsure which roles show the subject, so the answer is loose.
const PLAIN_WORDS: usize = 4;
/// A larger number before "years" is not the length of a career.
const MAX_STATED_YEARS: f32 = 100.0;

pub(super) fn answer<'a>(question: &Question<'a>, asked: f32) -> Answer<'a> {
    if question.ask.words.is_empty() {
        return in_general(question, asked);
    }
    let subject = skill::answer(question);
    if subject.status == Status::Missing {
        return subject;
    }
    let roles = roles_showing(question);
    let counted = count(question, asked, &roles, subject.evidence.clone());
    if counted.status == Status::Met && subject.status == Status::Partial {
        return subject;
    }
    Answer {
        strength: counted.strength.min(subject.strength),
        signals: subject.signals,
        ..counted
    }
    .loose_if(question.ask.words.len() > PLAIN_WORDS)
}

/// "Three years of experience" takes any job; "of relevant experience" takes those in this line of
/// work.
fn in_general<'a>(question: &Question<'a>, asked: f32) -> Answer<'a> {
    let any_job = question.wording.has(word_list!("assess.any_job"))
        && !question.wording.has(word_list!("assess.related_job"));
    let roles: Vec<_> = if any_job
        || (question.standing.related_roles.is_empty() && question.standing.domain() > Level::Low)
    {
        question.candidate.jobs().collect()
    } else {
        question.standing.related_roles.clone()
    };
    if roles.is_empty() && question.standing.career_years.is_some() {
        return Answer::missing("No role is in this line of work.", Some(Gap::Years))
            .loose_if(true);
    }
    count(question, asked, &roles, Vec::new())
}

fn roles_showing(question: &Question) -> Vec<usize> {
    let (candidate, standing) = (question.candidate, question.standing);
    let named = NamedSkills::new(question);
    let products: Vec<_> = named.shown().filter(|need| need.exact).collect();
    let names = |line: &ResumeLine, needs: &[&SkillNeed]| {
        let shows = |have, wanted| question.vocabulary.shows(have, wanted);
        let mut options = needs.iter().flat_map(|need| &need.options);
        options.any(|&wanted| line.skills.iter().any(|&have| shows(have, wanted)))
    };
    let lines_of = |role| {
        question
            .lines()
            .filter(move |line| line.chunk.role == Some(role))
    };
    if !products.is_empty() && products.len() == named.needs.len() {
        let uses = |&role: &usize| lines_of(role).any(|line| names(line, &products));
        return candidate.jobs().filter(uses).collect();
    }
    // The subject may be a line of work, which a title shows without spelling it out.
    let families = &question.ask.occupations;
    let in_family = |role: usize| {
        candidate.positions.iter().any(|position| {
            position.role == Some(role) && position.closeness(families) == Some(1.0)
        })
    };
    let is_the_job = standing.job_family.is_some_and(|it| families.contains(&it));
    let shown: Vec<_> = named.shown().collect();
    let shows = |&role: &usize| {
        in_family(role)
            || (is_the_job && standing.related_roles.contains(&role))
            || lines_of(role).any(|line| {
                names(line, &shown) || skill::relevance(question, line) >= ROLE_RELEVANCE
            })
    };
    let roles: Vec<_> = candidate.jobs().filter(shows).collect();
    // A practice that only the summary or a list names was done in the roles of this line of work.
    if roles.is_empty() && products.is_empty() {
        standing.related_roles.clone()
    } else {
        roles
    }
}

fn count<'a>(
    question: &Question<'a>,
    asked: f32,
    roles: &[usize],
    mut evidence: Vec<&'a ResumeLine>,
) -> Answer<'a> {
    let candidate = question.candidate;
    let have = candidate.years_in(roles.iter().copied());
    evidence.truncate(1);
    evidence.extend(roles.iter().filter_map(|&role| candidate.header_of(role)));
    let of_asked = if asked > 0.0 {
        format!(", of {asked} asked")
    } else {
        String::new()
    };
    let tally = format!("{} in the roles that show it{of_asked}.", about(have));
    if have >= asked * ENOUGH {
        let reason = if have > 0.0 {
            &tally
        } else {
            "No minimum of years is asked."
        };
        return Answer::met(reason, evidence);
    }
    let undated = roles.iter().any(|&role| candidate.years_in([role]) == 0.0);
    if have == 0.0 || undated {
        return match stated_years(question).filter(|(stated, _)| *stated >= asked) {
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
        strength: have / asked / 2.0,
        ..Answer::missing(tally, Some(Gap::Years))
    }
}

/// "Eight years of experience in…" in a summary that is about the subject.
fn stated_years<'a>(question: &Question<'a>) -> Option<(f32, &'a ResumeLine)> {
    let mut summary = question.lines().filter(|line| {
        line.chunk.section == SectionKind::Summary
            && (question.ask.words.is_empty() || skill::relevance(question, line) >= ROLE_RELEVANCE)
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

fn about(years: f32) -> String {
    match years.round() as u32 {
        0 => "Under a year".to_owned(),
        1 => "About 1 year".to_owned(),
        whole => format!("About {whole} years"),
    }
}
