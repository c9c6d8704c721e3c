//! Licences and certificates that the vocabulary knows. Having done the work does not prove a
//! licence, so only a line that names one counts.

use super::{Answer, Question, named::NamedSkills, quotes};
use crate::{fit::Status, language::word_list, skills::SkillKind};

/// The answer, and how many credentials are asked for. None if no known one is.
pub(super) fn answer<'a>(question: &Question<'a>) -> Option<(Answer<'a>, usize)> {
    let named = NamedSkills::of_kind(question, SkillKind::Credential)?;
    let evidence = named.evidence();
    let answer = match quotes::what_they_show(question, &named, &evidence) {
        Some(held) if named.lacking().next().is_none() => Answer::met(format!("{held}."), evidence),
        Some(held) => named.partly(question, &held, evidence),
        None if is_ordinary_driving_licence(question, &named) => Answer::new(
            Status::Unknown,
            "Few resumes mention a driver's licence.",
            Vec::new(),
        ),
        None => named.missing(question),
    };
    Some((unless_obtainable(question, answer), named.needs.len()))
}

/// A licence that can be had after hiring is no gap.
pub(super) fn unless_obtainable<'a>(question: &Question, answer: Answer<'a>) -> Answer<'a> {
    match question.requirement.licence {
        Some(ask) if ask.obtainable && answer.gap.is_some() => Answer {
            reason: format!("{} It can be obtained after hiring.", answer.reason),
            gap: None,
            ..answer
        },
        _ => answer,
    }
}

/// Most people hold a driver's licence, and only drivers write it down.
fn is_ordinary_driving_licence(question: &Question, named: &NamedSkills) -> bool {
    let licence = question.vocabulary.named("driver's licence");
    let title = question.job.posting.title.as_ref();
    let drives = title.is_some_and(|title| word_list!("assess.driving_job").occurs_in(title));
    let mut lacking = named.lacking();
    !drives && lacking.all(|need| need.options.iter().any(|&skill| Some(skill) == licence))
}
