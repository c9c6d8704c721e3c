//! The level of a job against a person's.

use std::sync::LazyLock;

use super::{
    Side,
    candidate::{Candidate, HeldTitle},
    job::Job,
    pair_model::PairModel,
    signals::{flag, signals},
};
use crate::{
    degree::DegreeLevel,
    embedding::Vector,
    language::word_list,
    posting::{Posting, Seniority},
    skills::{SkillId, Vocabulary},
};

/// A title with a lower recency than this no longer shows a person's level.
const RECENT: f32 = 0.7;
/// From the entry level, this many years of work lead one step up.
const YEARS_PER_STEP: f32 = 3.5;
/// For each step of a job's level, this many years of work are all that it can use.
const AMPLE_YEARS_PER_STEP: f32 = 2.5;
/// The person's wording is read from this many of their latest titles.
const LATEST_TITLES: usize = 2;

static MODEL: LazyLock<PairModel> =
    LazyLock::new(|| PairModel::new(include_bytes!("../../data/models/level.safetensors")));

signals! {
    /// Steps run from 0 for an intern to 6 for an executive; a lead and a manager are both 4.
    LevelSignals {
        job_step,
        job_step_named,
        years_asked,
        degree_asked,
        job_manages,
        job_names_leading,
        titled_manager,
        person_step,
        top_title_step,
        latest_title_step,
        career_years,
        related_years,
        years_short,
        degree_held,
        person_leads,
        undated,
    }
}

/// The chances of where the job stands against the person. They add up to 1.
#[derive(Clone, Copy, Default)]
pub struct LevelChances {
    pub well_below: f32,
    pub below: f32,
    pub same: f32,
    pub above: f32,
    pub well_above: f32,
}

#[derive(Default)]
pub struct Levels {
    pub signals: LevelSignals,
    /// The vectors of the job's title, the posting, the person's latest titles and the resume.
    pub(super) wording: Vec<f32>,
    /// The resume has a dated role or a title that names a level.
    pub is_known: bool,
    /// The highest recent title, in this line of work if there is one, with the level that it
    /// names.
    pub top_title: Option<(String, Seniority)>,
    pub job_manages: bool,
    pub person_leads: bool,
    pub(super) side: Side,
}

impl Levels {
    pub(super) fn new(
        job: &Job,
        candidate: &Candidate,
        related_roles: &[usize],
        vocabulary: &Vocabulary,
        side: Side,
    ) -> Self {
        let posting = &job.posting;
        let leadership =
            ["people management", "team leadership"].map(|name| vocabulary.named(name));
        let is_leading = |skill: SkillId| {
            let mut leadership = leadership.iter().flatten();
            leadership.any(|&wanted| vocabulary.shows(skill, wanted))
        };
        let named = |position: &HeldTitle| Seniority::of_title(&position.title);
        let mut held = candidate.positions.iter();
        let person_leads = candidate.skills().any(is_leading)
            || held.any(|position| named(position) >= Some(Seniority::Manager));
        let job_names_leading = job.skills.iter().copied().any(is_leading);
        let job_manages = posting.seniority >= Some(Seniority::Director)
            || (posting.seniority == Some(Seniority::Manager) && job_names_leading);

        let counts = |role: usize| related_roles.is_empty() || related_roles.contains(&role);
        let recent = candidate.positions.iter().rev();
        let top_title = recent
            .filter(|position| position.role.is_some_and(counts) && position.recency > RECENT)
            .filter_map(|position| Some((position.title.clone(), named(position)?)))
            .max_by_key(|(_, named)| *named);

        // An employer must not learn a person's age through their score.
        let most_years = match side {
            Side::Seeking => f32::INFINITY,
            Side::Hiring => ample_years(posting),
        };
        let career = candidate.years_in(candidate.jobs()).min(most_years);
        let related = candidate
            .years_in(related_roles.iter().copied())
            .min(most_years);
        let asked = posting.min_years.unwrap_or(0) as f32;
        let by_years = step_of_years(career);
        let top_step = top_title.as_ref().map(|(_, named)| step(*named));
        let studies = candidate.resume.education.iter();
        let finished = studies.filter(|study| !study.in_progress);
        let rank = |degree: Option<DegreeLevel>| degree.map_or(0.0, |it| f32::from(it as u8));
        let latest = candidate.positions.iter().take(LATEST_TITLES);
        let titles = Vector::mean(latest.map(|it| candidate.embedded.vector(it.text_id)));
        let title = job.title.map_or(&job.meaning, |id| job.embedded.vector(id));
        let managerial = word_list!("assess.managerial_title");
        Self {
            signals: LevelSignals {
                job_step: posting.seniority.map_or(step_of_years(asked), step),
                job_step_named: flag(posting.seniority.is_some()),
                years_asked: asked.ln_1p(),
                degree_asked: rank(posting.degree),
                job_manages: flag(job_manages),
                job_names_leading: flag(job_names_leading),
                titled_manager: flag(posting.title.iter().any(|it| managerial.occurs_in(it))),
                person_step: top_step.unwrap_or(by_years),
                top_title_step: top_step.unwrap_or(0.0),
                latest_title_step: candidate
                    .positions
                    .first()
                    .and_then(named)
                    .map_or(by_years, step),
                career_years: career.ln_1p(),
                related_years: related.ln_1p(),
                years_short: (asked - related).max(0.0).ln_1p(),
                degree_held: rank(finished.filter_map(|study| study.degree).max()),
                person_leads: flag(person_leads),
                undated: flag(career == 0.0),
            },
            wording: [title, &job.meaning, &titles, &candidate.meaning]
                .map(Vector::values)
                .concat(),
            is_known: career > 0.0 || top_title.is_some(),
            top_title,
            job_manages,
            person_leads,
            side,
        }
    }

    /// For an employer, a job below the person's level counts as one at their level.
    pub fn chances(&self) -> LevelChances {
        let chances = MODEL.chances(self.signals.values(), &self.wording);
        let (well_below, below) = match self.side {
            Side::Seeking => (chances[0], chances[1]),
            Side::Hiring => (0.0, 0.0),
        };
        let (above, well_above) = (chances[3], chances[4]);
        LevelChances {
            same: 1.0 - well_below - below - above - well_above,
            well_below,
            below,
            above,
            well_above,
        }
    }

    /// How many steps the person stands above the job, by their titles or by a career this long.
    pub(super) fn steps_above_job(&self, career_years: f32) -> f32 {
        let person = self.signals.top_title_step.max(step_of_years(career_years));
        let is_unmarked = self.signals.job_step_named == 0.0 && self.signals.years_asked == 0.0;
        person
            - if is_unmarked {
                step(Seniority::Mid)
            } else {
                self.signals.job_step
            }
    }
}

/// The years beyond which more of them make nobody fitter for this job's level.
fn ample_years(posting: &Posting) -> f32 {
    let for_level = posting.seniority.map_or(step(Seniority::Mid), step) * AMPLE_YEARS_PER_STEP;
    for_level.max(posting.min_years.unwrap_or(0) as f32 + 1.0)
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
