//! Degrees: a higher level meets a lower, and the field has to be near.

use super::{Answer, Gap, Question};
use crate::{
    degree::DegreeLevel,
    fit::{Status, candidate::ResumeLine, content_words::content_words, signals::max},
    language::{Tokens, WordList, word_list},
    posting::DegreeAsk,
    resume::{Education, ResumeDate, SectionKind},
};

/// The cosines from which two fields of study are the same, related, or only neighbouring.
const SAME_FIELD: f32 = 0.7;
const RELATED_FIELD: f32 = 0.48;
const NEAR_FIELD: f32 = 0.42;
/// Years in the line of work that stand in for a degree.
const EQUIVALENT_YEARS: f32 = 4.0;

struct DegreeMatch<'a> {
    level: DegreeLevel,
    held: bool,
    /// How near its field is to one that is asked for; 1 if none is.
    field: f32,
    line: Vec<&'a ResumeLine>,
}

/// The answer, and whether it is plain: it rests on levels and named fields, and not on a guess at
/// how near two fields are or at what experience is equivalent.
pub(super) fn answer<'a>(question: &Question<'a>, ask: &DegreeAsk) -> (Answer<'a>, bool) {
    let studies = studies(question, ask);
    let by_degree = by_degree(question, ask, &studies);
    if ask.or_equivalent && by_degree.status != Status::Met {
        return (by_experience(question, ask, by_degree), false);
    }
    let high_enough = || studies.iter().filter(|study| study.level >= ask.level);
    let is_plain = match by_degree.status {
        Status::Met => high_enough().any(|study| study.held && study.field == 1.0),
        Status::Missing if ask.level == DegreeLevel::HighSchool => false,
        // An entry whose level was not recognised may be the degree.
        Status::Missing => {
            high_enough().next().is_none()
                && studies.len() == question.candidate.resume.education.len()
        }
        _ => high_enough().all(|study| !study.held),
    };
    (by_degree, is_plain)
}

fn by_experience<'a>(
    question: &Question<'a>,
    ask: &DegreeAsk,
    by_degree: Answer<'a>,
) -> Answer<'a> {
    let standing = question.standing;
    let header = |&role: &usize| question.candidate.header_of(role);
    let roles = standing.related_roles.iter().filter_map(header).collect();
    let years = standing.related_years.round();
    match by_degree.status {
        _ if years >= EQUIVALENT_YEARS && ask.level > DegreeLevel::HighSchool => Answer::met(
            format!("About {years} years in this line of work stand in for the degree."),
            roles,
        ),
        Status::Missing if years >= 1.0 => Answer::partial(
            "No such degree, but the posting accepts experience instead.",
            roles,
        ),
        _ => Answer {
            gap: None,
            ..by_degree
        },
    }
}

/// The one doctorate that a profession needs, if the requirement names it and no PhD beside it.
fn professional_doctorate(words: &Tokens) -> Option<&'static WordList> {
    let titles = [
        word_list!("assess.law_doctorate"),
        word_list!("assess.medical_doctorate"),
        word_list!("assess.pharmacy_doctorate"),
        word_list!("assess.dental_doctorate"),
    ];
    let mut named = titles
        .into_iter()
        .filter(|title| names_doctorate(words, title));
    named
        .next()
        .filter(|_| named.next().is_none() && !words.has(word_list!("assess.research_doctorate")))
}

/// "DO" names a degree only in capitals.
fn names_doctorate(words: &Tokens, title: &WordList) -> bool {
    words
        .find(title)
        .any(|hit| !matches!(words[hit.start].text, "do" | "Do"))
}

fn by_degree<'a>(
    question: &Question<'a>,
    ask: &DegreeAsk,
    studies: &[DegreeMatch<'a>],
) -> Answer<'a> {
    let best = |held: bool| {
        let enough = studies.iter().filter(|study| study.level >= ask.level);
        let alike = enough.filter(|study| study.held == held);
        alike.max_by(|a, b| a.field.total_cmp(&b.field).then(b.level.cmp(&a.level)))
    };
    let wanted = if ask.related_field {
        RELATED_FIELD
    } else {
        (RELATED_FIELD + SAME_FIELD) / 2.0
    };
    let students_welcome =
        word_list!("assess.students_welcome").occurs_in(&question.requirement.text);

    match (best(true), best(false)) {
        (Some(study), _) if study.field >= wanted => Answer::met(
            format!("Holds {}.", article(study.level)),
            study.line.clone(),
        ),
        _ if ask.level == DegreeLevel::HighSchool => schooling(question),
        (_, Some(study)) if study.field >= wanted && students_welcome => {
            Answer::met("Is studying for it.", study.line.clone())
        }
        (_, Some(study)) if study.field >= NEAR_FIELD => Answer::partial(
            format!("The {} is not completed.", study.level.label()),
            study.line.clone(),
        ),
        (Some(study), _) if study.field >= NEAR_FIELD => Answer::partial(
            format!("Holds {} in a neighbouring field.", article(study.level)),
            study.line.clone(),
        ),
        (Some(study), _) => Answer {
            evidence: study.line.clone(),
            ..Answer::missing(
                format!("Holds {}, but in another field.", article(study.level)),
                Some(Gap::Degree),
            )
        },
        (None, _) => Answer::missing(
            format!("The resume shows no {}.", ask.level.label()),
            Some(Gap::Degree),
        ),
    }
}

/// People leave school off a resume, so its absence does not gate, and any later study implies it.
fn schooling<'a>(question: &Question<'a>) -> Answer<'a> {
    let is_education = |line: &&ResumeLine| line.chunk.section == SectionKind::Education;
    match question.lines().find(is_education) {
        Some(line) => Answer::met("The education listed implies it.", vec![line]),
        None => Answer::missing("The resume lists no education.", None),
    }
}

fn studies<'a>(question: &Question<'a>, ask: &DegreeAsk) -> Vec<DegreeMatch<'a>> {
    let Question { candidate, job, .. } = question;
    let study = |(education, &text_id): (&Education, _)| {
        let own = content_words(education.field.as_ref().unwrap_or(&education.text));
        let named = |field: &String| {
            let words = content_words(field);
            let is_own = |stem: &str| own.iter().any(|have| have.stem == stem);
            !words.is_empty() && words.iter().all(|word| is_own(&word.stem))
        };
        let studied = candidate.embedded.vector(text_id);
        let fields = question.ask.fields.iter();
        let by_meaning = max(fields.map(|&field| job.embedded.vector(field).cosine(studied)));
        let line = candidate.lines.iter().find(|line| {
            line.chunk.text.contains(&education.text)
                || education.text.starts_with(&line.chunk.text)
        });
        let end = education.end.and_then(ResumeDate::year);
        let any_field = ask.fields.is_empty() || ask.level == DegreeLevel::HighSchool;
        let is_asked = any_field || ask.fields.iter().any(named);
        Some(DegreeMatch {
            level: education.degree?,
            held: !education.in_progress && end.is_none_or(|year| year <= candidate.today.year()),
            field: if is_asked { 1.0 } else { by_meaning },
            line: line.into_iter().collect(),
        })
    };
    let entries = candidate.resume.education.iter().zip(&candidate.fields);
    let mut studies: Vec<_> = entries.filter_map(study).collect();
    if let Some(title) =
        professional_doctorate(&question.wording).filter(|_| ask.level == DegreeLevel::Doctorate)
    {
        let names_it = |line: &&ResumeLine| names_doctorate(&Tokens::new(&line.chunk.text), title);
        studies.retain(|study| study.level < ask.level || study.line.iter().any(names_it));
    }
    studies
}

fn article(level: DegreeLevel) -> String {
    match level {
        DegreeLevel::Associate => format!("an {}", level.label()),
        _ => format!("a {}", level.label()),
    }
}
