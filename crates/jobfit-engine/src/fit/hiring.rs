//! What differs when the employer asks: more experience is no fault, and each doubt is a question
//! to put.

use jobfit_base::text::fence;

use super::{Assessment, Standing, Status};
use crate::{
    posting::{Need, Posting},
    resume::SectionKind,
};

/// Steps of level, or years, beyond what is asked that are worth a note.
const SURPLUS_STEPS: f32 = 1.5;
const SURPLUS_YEARS: f32 = 6.0;
const MAX_QUESTIONS: usize = 4;

/// Whom a verdict is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Seeking,
    Hiring,
}

/// Whether the person has clearly more experience of this work than the job asks for.
pub fn has_surplus(posting: &Posting, standing: &Standing) -> bool {
    let more_years = posting
        .min_years
        .is_some_and(|asked| standing.related_years >= asked as f32 + SURPLUS_YEARS);
    more_years
        || !standing.related_roles.is_empty()
            && standing
                .level
                .steps_above_job(standing.career_years.unwrap_or(0.0))
                >= SURPLUS_STEPS
}

/// What to ask this person, the most telling first.
pub fn questions(rows: &[Assessment]) -> Vec<String> {
    let question = |row: &Assessment| {
        let asked = fence::quote(row.text.trim_end_matches('.'));
        let mut sections = row.evidence.iter().map(|evidence| evidence.section);
        let only_listed = sections.all(|section| section == SectionKind::Skills);
        let is_credential = row.evidence.first().is_some_and(|best| {
            [SectionKind::Education, SectionKind::Certifications].contains(&best.section)
        });
        let (urgency, question) = match row.status {
            Status::Unknown => return None,
            Status::Missing => (
                u8::from(!row.gate),
                format!("We ask for {asked}. Is there something that your resume leaves out?"),
            ),
            Status::Partial => (
                1,
                format!("Your resume shows a part of {asked}. What about the rest?"),
            ),
            Status::Met if only_listed => (
                2,
                format!("Your list of skills covers {asked}. Where did you use it?"),
            ),
            Status::Met if is_credential => (4, format!("On {asked}: can you show the document?")),
            Status::Met => (
                3,
                format!("On {asked}: take one example. What was your own part in it?"),
            ),
        };
        let urgency = urgency + u8::from(row.need == Need::Preferred) * 2;
        Some((urgency, row.status == Status::Met && !only_listed, question))
    };
    let mut questions: Vec<_> = rows.iter().filter_map(question).collect();
    questions.sort_by_key(|(urgency, ..)| *urgency);
    // One question about a strength is enough.
    let mut strengths = 0..1;
    questions.retain(|&(_, is_strength, _)| !is_strength || strengths.next().is_some());
    questions.truncate(MAX_QUESTIONS);
    questions.into_iter().map(|(.., text)| text).collect()
}
