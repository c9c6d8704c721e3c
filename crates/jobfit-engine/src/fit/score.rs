//! The score: the bucket picks a band, and a fitted model the place within it.

use super::{
    Bucket, Penalty, Status,
    assess::{Answer, Gap},
    candidate::Candidate,
    job::Job,
    model::{MODELS, flag, mean, signals},
    rubric::Findings,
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

signals! {
    /// Everything that bears on how well a job fits.
    ScoreSignals {
        work,
        /// The mean strength of the answers to required and to preferred items.
        required_shown,
        preferred_shown,
        required_missing,
        missing_count,
        skills_shown,
        plain_gaps,
        years_gap,
        degree_gap,
        licence_gap,
        tool_gap,
        manager_gap,
        level_above,
        level_below,
        years_asked,
        years_short,
        requirements,
        work_and_shown,
        related_years,
        /// How much the two documents say.
        resume_lines,
        posting_skills,
    }
}

pub(super) fn signals(
    job: &Job,
    candidate: &Candidate,
    answers: &[Answer],
    standing: &Standing,
) -> ScoreSignals {
    let rows = |need| {
        let rows = job.posting.requirements.iter().zip(answers);
        rows.filter(move |(row, answer)| row.need == need && answer.status != Status::Unknown)
    };
    let required = || rows(Need::Required);
    let count = |test: fn(&Answer) -> bool| required().filter(|row| test(row.1)).count() as f32;
    let missing = count(|answer| answer.status == Status::Missing);
    let skills = required().filter(|(row, _)| row.kind == RequirementKind::Skill);
    let has_gap = |gap: Gap| flag(required().any(|(_, answer)| answer.gap == Some(gap.clone())));
    let years_asked = job.posting.min_years.unwrap_or(0) as f32;
    let level_gap = standing.level.gap();
    ScoreSignals {
        work: standing.work,
        required_shown: mean_strength(required()),
        preferred_shown: mean_strength(rows(Need::Preferred)),
        required_missing: missing / (required().count() as f32 + 1.0),
        missing_count: missing.ln_1p(),
        skills_shown: mean_strength(skills),
        plain_gaps: count(|answer| answer.gap.is_some() && !answer.loose).ln_1p(),
        years_gap: has_gap(Gap::Years),
        degree_gap: has_gap(Gap::Degree),
        licence_gap: flag(required().any(|(requirement, answer)| {
            requirement.kind == RequirementKind::Licence && answer.gap.is_some()
        })),
        tool_gap: mean(required().filter_map(|(_, answer)| Some(answer.signals?.tools_lacking))),
        manager_gap: flag(standing.level.job_manages && !standing.level.person_leads),
        level_above: level_gap.max(0.0),
        level_below: (-level_gap).max(0.0),
        years_asked: years_asked.ln_1p(),
        years_short: (years_asked - standing.related_years).max(0.0).ln_1p(),
        requirements: (required().count() as f32).ln_1p(),
        work_and_shown: standing.work * mean_strength(required()),
        related_years: standing.related_years.ln_1p(),
        resume_lines: (candidate.lines.len() as f32).ln_1p(),
        posting_skills: (job.skills.len() as f32).ln_1p(),
    }
}

fn mean_strength<'a>(rows: impl Iterator<Item = (&'a Requirement, &'a Answer<'a>)>) -> f32 {
    let strengths = rows.map(|(_, answer)| answer.strength);
    mean(strengths.chain([PRIOR_STRENGTH]))
}

/// The grade, from 0 to 4, that a careful reader would give the pair.
pub(super) fn grade(signals: &ScoreSignals, standing: &Standing) -> f32 {
    MODELS.grade.value_with(signals, &standing.shared_meaning)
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
