//! The score: the bucket picks a band, and a fitted model the place within it.

use std::sync::LazyLock;

use jobfit_base::network::{Linear, Weights};

use super::{
    Bucket, Penalty, Status,
    assess::Answer,
    job::Job,
    rubric::Findings,
    signals::{flag, max, signals},
    standing::Standing,
};
use crate::posting::{Need, Requirement, RequirementKind};

/// The points of the score that each bucket spans.
const BAND: f32 = 20.0;
/// What a small penalty costs, in grades.
const SMALL_PENALTY: f32 = 0.25;
/// One requirement of this strength joins each mean, so that a posting with few does not score at
/// an extreme.
const PRIOR_STRENGTH: f32 = 0.5;
const MIDDLE_GRADE: f32 = 2.0;
/// The model predicts grades only this share as far from the middle as they really are.
const PREDICTED_SPREAD: f32 = 0.6;
/// How fast the score moves through its band as the grade departs from the bucket's typical one.
const STEEPNESS: f32 = 1.5;
/// A blocked job stays in this lowest share of its band.
const BLOCKED_SHARE: f32 = 0.25;

static GRADE: LazyLock<Linear> = LazyLock::new(|| {
    let weights = Weights::new(include_bytes!("../../data/models/grade.safetensors"));
    Linear::new(&weights, "grade")
});

signals! {
    /// Everything that bears on how well a job fits. Rows are counted by their chances.
    ScoreSignals {
        other_work,
        same_work,
        well_below,
        /// How far above the person the job is expected to be, from 0 to 2.
        steps_above,
        /// The mean strength of the answers to required and to preferred items.
        required_shown,
        preferred_shown,
        /// The same, with the items that are most like the job's work counting most.
        central_shown,
        /// The chance that no required item is missing.
        none_missing,
        /// The highest chance that a required item of each kind is missing.
        degree_gap,
        licence_gap,
    }
}

pub(super) fn signals(job: &Job, answers: &[Answer], standing: &Standing) -> ScoreSignals {
    let rows = |need| {
        let rows = job.posting.requirements.iter().zip(&job.asks).zip(answers);
        let rows = rows.filter_map(|((row, ask), answer)| Some((row, ask.as_ref()?, answer)));
        rows.filter(move |(row, ..)| row.need == need)
    };
    let required = || rows(Need::Required).map(|(.., answer)| answer);
    let gap = |is_of_kind: fn(&Requirement) -> bool| {
        let rows = rows(Need::Required).filter(|(row, ..)| is_of_kind(row));
        max(rows.map(|(.., answer)| answer.chance(Status::Missing)))
    };
    let shown = |need| mean_strength(rows(need).map(|(.., answer)| (1.0, answer)));
    let by_centrality =
        rows(Need::Required).map(|(_, ask, answer)| (ask.work.cosine(&job.work).max(0.0), answer));
    let (work, level) = (standing.work(), standing.level.chances());
    ScoreSignals {
        other_work: work.other,
        same_work: work.same,
        well_below: level.well_below,
        steps_above: level.above + 2.0 * level.well_above,
        required_shown: shown(Need::Required),
        preferred_shown: shown(Need::Preferred),
        central_shown: mean_strength(by_centrality),
        none_missing: required()
            .map(|answer| 1.0 - answer.chance(Status::Missing))
            .product(),
        degree_gap: gap(|row| row.kind == RequirementKind::Degree),
        licence_gap: gap(|row| row.kind == RequirementKind::Licence),
    }
}

/// Each answer counts by its weight, and by the chance that a resume can show it at all.
fn mean_strength<'a>(answers: impl Iterator<Item = (f32, &'a Answer<'a>)>) -> f32 {
    let (mut sum, mut weights) = (PRIOR_STRENGTH, 1.0);
    for (weight, answer) in answers {
        let weight = weight * (1.0 - answer.chance(Status::Unknown));
        sum += weight * answer.strength();
        weights += weight;
    }
    sum / weights
}

/// The grade, from 0 to 4, that a careful reader would give the pair.
pub(super) fn grade(signals: &ScoreSignals) -> f32 {
    GRADE.apply(&signals.values())[0]
}

/// Rounded to one decimal, and never so far that it reaches another bucket's band.
pub(super) fn score(grade: f32, findings: &Findings) -> f64 {
    let small = |penalty| flag(penalty == Penalty::Small);
    let grade = grade - SMALL_PENALTY * (small(findings.preferences) + small(findings.pay));
    let (bucket, band) = (findings.bucket(), findings.bucket() as u8 as f32);
    let typical_grade = MIDDLE_GRADE + PREDICTED_SPREAD * (band - MIDDLE_GRADE);
    let mut place = 1.0 / (1.0 + (-STEEPNESS * (grade - typical_grade)).exp());
    if findings.blocked && bucket == Bucket::NotAFit {
        place *= BLOCKED_SHARE;
    }
    (f64::from(BAND * band + (BAND - 0.1) * place) * 10.0).round() / 10.0
}
