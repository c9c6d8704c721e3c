//! The level of a job and of a person, on one scale.

use super::{candidate::Candidate, job::Job, model::flag};
use crate::{
    language::word_list,
    posting::Seniority,
    skills::{SkillId, Vocabulary},
};

/// A title with a lower recency than this no longer shows a person's level.
const RECENT: f32 = 0.7;
/// Someone who has led people and worked this long is a step higher than a plain title says.
const LONG_CAREER_YEARS: f32 = 12.0;
/// From the entry level, this many years of work lead one step up.
const YEARS_PER_STEP: f32 = 3.5;

/// Steps run from 0 for an intern to 6 for an executive; a lead and a manager are both 4.
#[derive(Default)]
pub struct Levels {
    /// None if the posting gives no sign of its level.
    job: Option<f32>,
    /// None if the resume has no dated or ranked role.
    pub person: Option<f32>,
    /// The highest recent title, in this line of work if there is one, with the level that it
    /// names.
    pub top_title: Option<(String, Seniority)>,
    /// The job's title sounds like a manager's, whether or not it has staff.
    pub titled_manager: bool,
    pub job_manages: bool,
    pub person_leads: bool,
}

impl Levels {
    pub(super) fn new(
        job: &Job,
        candidate: &Candidate,
        related_roles: &[usize],
        career_years: Option<f32>,
        vocabulary: &Vocabulary,
    ) -> Self {
        let leadership =
            ["people management", "team leadership"].map(|name| vocabulary.named(name));
        let is_leading = |skill: SkillId| {
            let mut leadership = leadership.iter().flatten();
            leadership.any(|&wanted| vocabulary.shows(skill, wanted))
        };
        let mut held = candidate.positions.iter();
        let person_leads = candidate.skills().any(is_leading)
            || held
                .any(|position| Seniority::of_title(&position.title) >= Some(Seniority::Manager));

        let counts = |role: usize| related_roles.is_empty() || related_roles.contains(&role);
        let recent = candidate
            .positions
            .iter()
            .filter(|position| position.role.is_some_and(counts) && position.recency > RECENT);
        let titles: Vec<_> = recent
            .map(|position| (&position.title, Seniority::of_title(&position.title)))
            .collect();
        let by_years = career_years
            .map(|years| step_of_years(years) + flag(person_leads && years >= LONG_CAREER_YEARS));
        // A title that names no level takes the one that the years of work imply.
        let by_titles = titles
            .iter()
            .filter_map(|(_, named)| named.map(step).or(by_years))
            .reduce(f32::max);

        let posting = &job.posting;
        let asked_years = posting.min_years.map(|years| step_of_years(years as f32));
        Self {
            job: match (posting.seniority.map(step), asked_years) {
                (Some(named), Some(years)) if years > named => Some((named + years) / 2.0),
                (named, years) => named.or(years),
            },
            person: by_titles.or(by_years),
            top_title: titles
                .iter()
                .rev()
                .filter_map(|&(title, named)| Some((title.clone(), named?)))
                .max_by_key(|(_, named)| *named),
            titled_manager: posting
                .title
                .as_ref()
                .is_some_and(|title| word_list!("assess.managerial_title").occurs_in(title)),
            job_manages: posting.seniority >= Some(Seniority::Director)
                || (posting.seniority == Some(Seniority::Manager)
                    && job.skills.iter().copied().any(is_leading)),
            person_leads,
        }
    }

    /// How many steps the job is above the person; below is negative. An unmarked job is taken as
    /// mid level at most.
    pub fn gap(&self) -> f32 {
        self.person.map_or(0.0, |person| {
            self.job.unwrap_or(person.min(step(Seniority::Mid))) - person
        })
    }
}

fn step(seniority: Seniority) -> f32 {
    match seniority {
        Seniority::Intern => 0.0,
        Seniority::Entry => 1.0,
        Seniority::Mid => 2.0,
        Seniority::Senior => 3.0,
        Seniority::Lead | Seniority::Manager => 4.0,
        Seniority::Director => 5.0,
        Seniority::Executive => 6.0,
    }
}

/// Years alone make someone senior, and no more.
fn step_of_years(years: f32) -> f32 {
    (step(Seniority::Entry) + years / YEARS_PER_STEP).min(step(Seniority::Senior))
}
