//! Compares a person with a job as a whole: their line of work and their level.

use super::{
    Level,
    candidate::{Candidate, HeldTitle},
    job::Job,
    level::Levels,
    model::{MODELS, flag, max, mean, signals, top_mean},
};
use crate::{
    embedding::Vector,
    skills::{Occupation, Vocabulary},
};

/// A job that lasted this long counts in full towards a line of work.
const SETTLED_YEARS: f32 = 2.0;
/// Titles this alike are the same work, whether or not their family is known.
const SAME_TITLE: f32 = 0.7;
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

/// The domain match is low below this predicted grade, and high from the next.
const LOW_BELOW: f32 = 1.4;
const HIGH_FROM: f32 = 2.5;
/// Unrelated occupations need a higher grade, since theirs may come from shared keywords alone.
const UNRELATED_LOW_BELOW: f32 = 1.7;

signals! {
    /// How near the job's work is to the person's.
    WorkSignals {
        /// The nearest occupation family held, discounted if that was long ago or brief.
        family,
        /// The nearness of the families held, averaged over the career.
        family_over_career,
        family_unknown,
        title_to_titles,
        title_to_latest,
        title_to_lines,
        title_to_resume,
        /// How near the duties come to their nearest lines.
        duties,
        /// The whole posting against the whole resume.
        overall,
        /// The share of the skills named anywhere in the posting that the resume shows.
        skills,
        skills_count,
    }
}

#[derive(Default)]
pub struct Standing {
    pub signals: WorkSignals,
    /// The grade, from 0 to 4, that the line of work alone predicts.
    pub work: f32,
    /// What each dimension adds to the cosine of the whole posting and the whole resume.
    pub shared_meaning: Vec<f32>,
    pub job_family: Option<Occupation>,
    /// The position that is nearest to the job.
    pub nearest: Option<NearestPosition>,
    /// The roles in this line of work or one close to it.
    pub related_roles: Vec<usize>,
    pub related_years: f32,
    /// None if no role has dates.
    pub career_years: Option<f32>,
    pub level: Levels,
}

pub struct NearestPosition {
    pub title: String,
    /// None unless both families are known.
    pub closeness: Option<f32>,
}

impl Standing {
    pub fn new(job: &Job, candidate: &Candidate, vocabulary: &Vocabulary) -> Self {
        let title = job.title.map(|title| job.embedded.vector(title));
        let likeness = |position: &HeldTitle| {
            title.map_or(0.0, |title| {
                title.cosine(candidate.embedded.vector(position.text_id))
            })
        };
        let nearness = |position: &HeldTitle| position.closeness(&job.occupations).unwrap_or(0.0);
        let is_related = |position: &&HeldTitle| {
            nearness(position) >= CLOSE_FAMILY || likeness(position) >= SAME_TITLE
        };
        let related = candidate.positions.iter().filter(is_related);
        let related_roles: Vec<_> = related.filter_map(|position| position.role).collect();
        let rank =
            |position: &HeldTitle| (nearness(position) + likeness(position)) * weight(position);
        let positions = candidate.positions.iter().rev();
        let nearest = positions.max_by(|a, b| rank(a).total_cmp(&rank(b)));

        let posting = mean_vector(job.vectors());
        let resume = mean_vector(candidate.lines.iter().map(|line| &line.vector));
        let signals = work_signals(job, candidate, [&posting, &resume], vocabulary);
        let career_years = Some(candidate.years_in(candidate.jobs())).filter(|&years| years > 0.0);
        let dimensions = posting.values().iter().zip(resume.values());
        Self {
            work: MODELS.work.value(&signals),
            signals,
            shared_meaning: dimensions.map(|(a, b)| a * b).collect(),
            job_family: job.occupations.first().copied(),
            nearest: nearest.map(|position| NearestPosition {
                title: position.title.clone(),
                closeness: position.closeness(&job.occupations),
            }),
            related_years: candidate.years_in(related_roles.iter().copied()),
            career_years,
            level: Levels::new(job, candidate, &related_roles, career_years, vocabulary),
            related_roles,
        }
    }

    pub fn domain(&self) -> Level {
        let nearest = self.nearest.as_ref();
        let same_family = nearest.is_some_and(|nearest| nearest.closeness == Some(1.0));
        let same_title = same_family && self.signals.title_to_latest >= SAME_TITLE;
        let unrelated = self.signals.family == 0.0 && self.signals.family_unknown == 0.0;
        let low_below = if unrelated {
            UNRELATED_LOW_BELOW
        } else {
            LOW_BELOW
        };
        match self.work {
            work if work >= HIGH_FROM || (same_title && work >= LOW_BELOW) => Level::High,
            work if same_family || work >= low_below => Level::Medium,
            _ => Level::Low,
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
    [posting, resume]: [&Vector; 2],
    vocabulary: &Vocabulary,
) -> WorkSignals {
    let positions = || candidate.positions.iter();
    let to_lines = |vector: &Vector| {
        let lines = candidate.lines.iter();
        lines
            .map(|line| line.similarity(vector))
            .collect::<Vec<_>>()
    };
    let subjects = job.asks.iter().flatten().map(|ask| ask.subject);
    let title = job
        .title
        .map_or(posting, |title| job.embedded.vector(title));
    let likeness = |position: &HeldTitle| title.cosine(candidate.embedded.vector(position.text_id));

    let tasks: Vec<_> = if job.duties.is_empty() {
        subjects.collect()
    } else {
        job.duties.clone()
    };
    let to_nearest_line = |task| max(to_lines(job.embedded.vector(task)));
    let has = |&&wanted: &&_| candidate.skills().any(|id| vocabulary.shows(id, wanted));
    let shown = job.skills.iter().filter(has).count() as f32;
    let closeness = |position: &HeldTitle| position.closeness(&job.occupations);
    let nearness = |position| closeness(position).unwrap_or(0.0);
    let time = |position: &HeldTitle| position.years.max(MIN_YEARS) * position.recency;
    let title_to_lines = top_mean(to_lines(title), NEAREST_LINES);
    WorkSignals {
        family: max(positions().map(|position| nearness(position) * weight(position))),
        family_over_career: positions()
            .map(|position| nearness(position) * time(position))
            .sum::<f32>()
            / positions().map(time).sum::<f32>().max(MIN_YEARS),
        family_unknown: flag(positions().all(|position| closeness(position).is_none())),
        title_to_titles: positions()
            .map(|position| likeness(position) * weight(position))
            .reduce(f32::max)
            .unwrap_or(title_to_lines),
        title_to_latest: positions().next().map_or(title_to_lines, likeness),
        title_to_lines,
        title_to_resume: title.cosine(resume),
        duties: mean(tasks.into_iter().map(to_nearest_line)),
        overall: posting.cosine(resume),
        // One more in the divisor keeps a posting that names a single skill from deciding
        // everything.
        skills: shown / (job.skills.len() as f32 + 1.0),
        skills_count: shown.ln_1p(),
    }
}

fn mean_vector<'a>(vectors: impl Iterator<Item = &'a Vector>) -> Vector {
    let mut sum = Vec::new();
    for vector in vectors {
        sum.resize(vector.values().len(), 0.0);
        sum.iter_mut()
            .zip(vector.values())
            .for_each(|(total, value)| *total += value);
    }
    Vector::normalised(&sum)
}
