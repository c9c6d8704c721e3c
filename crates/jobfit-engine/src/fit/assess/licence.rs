//! Licences and certificates. Having done the work does not prove a licence, so only a line that
//! names one counts.

use super::{Answer, Gap, Question, named::NamedSkills, skill::relevance};
use crate::{
    fit::candidate::ResumeLine, language::word_list, resume::SectionKind, skills::SkillKind,
};

/// How relevant a credential must be, when the vocabulary does not know the one asked for.
const SAME_CREDENTIAL: f32 = 0.72;
const NEAR_CREDENTIAL: f32 = 0.66;

/// A requirement with more content words describes a credential rather than naming one.
const MAX_NAME_WORDS: usize = 6;

pub(super) fn answer<'a>(question: &Question<'a>) -> Answer<'a> {
    let named = NamedSkills::of_kind(question, SkillKind::Credential);
    let (shown, lacking) = (named.shown_names(question), named.lacking_names(question));
    let answer = match (shown.is_empty(), lacking.is_empty()) {
        (false, true) => Answer::met(format!("Holds {shown}."), named.evidence()),
        (false, false) => Answer::partial(
            format!("Holds {shown}, but not {lacking}."),
            named.evidence(),
        ),
        (true, false) => Answer::missing(
            format!("The resume does not show {lacking}."),
            named.gap(question),
        )
        .loose_if(is_incidental_driving_licence(question, &named)),
        (true, true) => by_wording(question),
    };
    match question.requirement.licence {
        Some(ask) if ask.obtainable && answer.gap.is_some() => Answer::missing(
            format!("{} It can be obtained after hiring.", answer.reason),
            None,
        ),
        _ => answer,
    }
}

/// Most people hold a driver's licence, and only drivers write it down.
fn is_incidental_driving_licence(question: &Question, named: &NamedSkills) -> bool {
    let licence = question.vocabulary.named("driver's licence");
    let title = question.job.posting.title.as_ref();
    let drives = title.is_some_and(|title| word_list!("assess.driving_job").occurs_in(title));
    let mut lacking = named.lacking();
    !drives && lacking.all(|need| need.options.iter().any(|&skill| Some(skill) == licence))
}

fn by_wording<'a>(question: &Question<'a>) -> Answer<'a> {
    let names_credential = |line: &&ResumeLine| {
        matches!(
            line.chunk.section,
            SectionKind::Certifications | SectionKind::Education
        ) || word_list!("assess.credential").occurs_in(&line.chunk.text)
    };
    let credentials = question.lines().filter(names_credential);
    let credentials = credentials.map(|line| (relevance(question, line), line));
    let is_loose = !(2..=MAX_NAME_WORDS).contains(&question.ask.words.len())
        || question.requirement.core.contains(" or ");
    match credentials.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((relevance, line)) if relevance >= SAME_CREDENTIAL => {
            Answer::met("Names this credential.", vec![line])
        }
        Some((relevance, line)) if relevance >= NEAR_CREDENTIAL => {
            Answer::partial("Names a credential like it.", vec![line])
        }
        _ => Answer::missing(
            "The resume names no such licence or certificate.",
            Some(Gap::Other),
        )
        .loose_if(is_loose),
    }
}
