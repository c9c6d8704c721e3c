//! Compares a person with a job as a whole: their line of work and their level.

use std::sync::LazyLock;

use super::{
    Level, Side,
    candidate::{Candidate, HeldTitle},
    job::Job,
    level::Levels,
    pair_model::PairModel,
    signals::{flag, max, mean, signals, top_mean},
    work_space::WorkVector,
};
use crate::{
    embedding::Vector,
    skills::{Occupation, Vocabulary},
};

/// A job that lasted this long counts in full towards a line of work.
const SETTLED_YEARS: f32 = 2.0;
/// A role is in the job's line of work from this cosine in the work space, or from this closeness
/// of their families.
const SAME_WORK: f32 = 0.55;
const CLOSE_FAMILY: f32 = 0.6;

/// How much of a title's weight depends on how long it was held, and how much does not.
const LENGTH_SHARE: f32 = 0.3;
const FIXED_SHARE: f32 = 0.7;
/// An undated title is taken to be half settled.
const UNDATED_LENGTH: f32 = 0.5;
/// A shorter or undated job, or the headline, counts as this many years of a career.
const MIN_YEARS: f32 = 0.5;
/// The job's title is compared with this many of the nearest lines.
const NEAREST_LINES: usize = 3;

/// The domain match is low from this chance that the work is another, and high from this chance
/// that it is the same.
const OTHER_FROM: f32 = 0.5;
const SAME_FROM: f32 = 0.5;

static MODEL: LazyLock<PairModel> =
    LazyLock::new(|| PairModel::new(include_bytes!("../../data/models/work.safetensors")));

signals! {
    /// How near the job's work is to the person's.
    WorkSignals {
        /// The nearest occupation family held, discounted if that was long ago or brief.
        family,
        /// The nearness of the families held, averaged over the career.
        family_over_career,
        family_unknown,
        /// Cosines of embeddings.
        title_to_titles,
        title_to_latest,
        title_to_lines,
        title_to_resume,
        /// How near the duties, and what is asked, come to their nearest lines.
        duties,
        asks,
        /// The whole posting against the whole resume.
        overall,
        /// The share of the skills named anywhere in the posting that the resume shows.
        skills,
        skills_count,
        /// Cosines in the work space.
        work_of_titles,
        work_of_latest_title,
        work_of_nearest_role,
        work_of_weightiest_role,
        work_of_latest_role,
        work_over_career,
        work_of_resume,
        title_work_of_resume,
        content_work_of_resume,
        work_of_studies,
        /// Whether the person has done this work for long enough to count in full.
        settled,
        untitled_job,
        no_roles,
    }
}

/// The chances that the job is in another line of work than the person's, a related one or the
/// same.
#[derive(Clone, Copy, Default)]
pub struct WorkChances {
    pub other: f32,
    pub related: f32,
    pub same: f32,
}

#[derive(Default)]
pub struct Standing {
    pub signals: WorkSignals,
    /// Where the job and the person lie in the work space.
    pub(super) wording: Vec<f32>,
    pub job_family: Option<Occupation>,
    /// The title of the position that is nearest to the job.
    pub nearest: Option<String>,
    /// The roles in this line of work or one close to it.
    pub related_roles: Vec<usize>,
    pub related_years: f32,
    /// None if no role has dates.
    pub career_years: Option<f32>,
    pub level: Levels,
}

impl Standing {
    pub fn new(job: &Job, candidate: &Candidate, vocabulary: &Vocabulary, side: Side) -> Self {
        let likeness = |position: &HeldTitle| position.work.cosine(&job.work);
        let is_related = |position: &&HeldTitle| {
            position.closeness(&job.occupations) >= Some(CLOSE_FAMILY)
                || likeness(position) >= SAME_WORK
        };
        let related = candidate.positions.iter().filter(is_related);
        let related_roles: Vec<_> = related.filter_map(|position| position.role).collect();
        let related_years = candidate.years_in(related_roles.iter().copied());
        let rank = |position: &HeldTitle| likeness(position) * weight(position);
        let positions = candidate.positions.iter().rev();
        let nearest = positions.max_by(|a, b| rank(a).total_cmp(&rank(b)));
        let latest = candidate.positions.first();
        Self {
            signals: work_signals(job, candidate, related_years, vocabulary),
            wording: job
                .work
                .beside(&candidate.work.with(latest.map(|it| &it.title_work))),
            job_family: job.occupations.first().copied(),
            nearest: nearest.map(|position| position.title.clone()),
            career_years: Some(candidate.years_in(candidate.jobs())).filter(|&years| years > 0.0),
            level: Levels::new(job, candidate, &related_roles, vocabulary, side),
            related_roles,
            related_years,
        }
    }

    pub fn work(&self) -> WorkChances {
        let chances = MODEL.chances(self.signals.values(), &self.wording);
        WorkChances {
            other: chances[0],
            related: chances[1],
            same: chances[2],
        }
    }

    pub fn domain(&self) -> Level {
        match self.work() {
            work if work.other >= OTHER_FROM => Level::Low,
            work if work.same >= SAME_FROM => Level::High,
            _ => Level::Medium,
        }
    }
}

/// How much a position says about what someone does now.
fn weight(position: &HeldTitle) -> f32 {
    let length = if position.years > 0.0 {
        (position.years / SETTLED_YEARS).min(1.0)
    } else {
        UNDATED_LENGTH
    };
    position.recency_weight() * (FIXED_SHARE + LENGTH_SHARE * length)
}

fn work_signals(
    job: &Job,
    candidate: &Candidate,
    related_years: f32,
    vocabulary: &Vocabulary,
) -> WorkSignals {
    let positions = || candidate.positions.iter();
    let weightiest = |value: &dyn Fn(&HeldTitle) -> f32| {
        max(positions().map(|position| value(position) * weight(position)))
    };
    let over_career = |value: &dyn Fn(&HeldTitle) -> f32| {
        let time = |position: &HeldTitle| position.years.max(MIN_YEARS) * position.recency;
        let sum: f32 = positions().map(|it| value(it) * time(it)).sum();
        sum / positions().map(time).sum::<f32>().max(MIN_YEARS)
    };
    let latest = |value: &dyn Fn(&HeldTitle) -> f32| positions().next().map_or(0.0, value);
    let to_lines = |vector: &Vector| {
        let lines = candidate.lines.iter();
        lines
            .map(|line| line.similarity(vector))
            .collect::<Vec<_>>()
    };

    let title = job
        .title
        .map_or(&job.meaning, |title| job.embedded.vector(title));
    let title_work = job.title_work.as_ref().unwrap_or(&job.content_work);
    let by_title = |position: &HeldTitle| title.cosine(candidate.embedded.vector(position.text_id));
    let by_title_work = |position: &HeldTitle| position.title_work.cosine(title_work);
    let by_work = |position: &HeldTitle| position.work.cosine(&job.work);
    let closeness = |position: &HeldTitle| position.closeness(&job.occupations);
    let by_family = |position: &HeldTitle| closeness(position).unwrap_or(0.0);

    let asks = || {
        job.asks
            .iter()
            .flatten()
            .map(|ask| max(to_lines(&ask.vector)))
    };
    let duties = job
        .duties
        .iter()
        .map(|&duty| max(to_lines(job.embedded.vector(duty))));
    let studies = candidate
        .fields
        .iter()
        .map(|&field| candidate.embedded.vector(field));
    let has = |&&wanted: &&_| candidate.skills().any(|id| vocabulary.shows(id, wanted));
    let shown = job.skills.iter().filter(has).count() as f32;
    WorkSignals {
        family: weightiest(&by_family),
        family_over_career: over_career(&by_family),
        family_unknown: flag(positions().all(|position| closeness(position).is_none())),
        title_to_titles: weightiest(&by_title),
        title_to_latest: latest(&by_title),
        title_to_lines: top_mean(to_lines(title), NEAREST_LINES),
        title_to_resume: title.cosine(&candidate.meaning),
        duties: mean(
            duties
                .clone()
                .chain(asks().filter(|_| job.duties.is_empty())),
        ),
        asks: mean(asks().chain(duties)),
        overall: job.meaning.cosine(&candidate.meaning),
        // One more in the divisor keeps a posting that names a single skill from deciding
        // everything.
        skills: shown / (job.skills.len() as f32 + 1.0),
        skills_count: shown.ln_1p(),
        work_of_titles: weightiest(&by_title_work),
        work_of_latest_title: latest(&by_title_work),
        work_of_nearest_role: max(positions().map(by_work)),
        work_of_weightiest_role: weightiest(&by_work),
        work_of_latest_role: latest(&by_work),
        work_over_career: over_career(&by_work),
        work_of_resume: job.work.cosine(&candidate.work),
        title_work_of_resume: title_work.cosine(&candidate.work),
        content_work_of_resume: job.content_work.cosine(&candidate.work),
        work_of_studies: max(studies.map(|field| WorkVector::of(field).cosine(&job.work))),
        settled: (related_years / SETTLED_YEARS).min(1.0),
        untitled_job: flag(job.title.is_none()),
        no_roles: flag(candidate.positions.is_empty()),
    }
}
