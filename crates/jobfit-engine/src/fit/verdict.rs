//! What `evaluate_fit` answers.

use jobfit_base::labels::labelled_enum;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Bucket, Layer, Level, PayCheck, Penalty, VerdictSummary};
use crate::{
    posting::Need,
    resume::{RoleSummary, SectionKind},
};

labelled_enum! {
    /// How a resume answers one requirement.
    pub enum Status {
        /// The resume shows it.
        Met = "met",
        /// It shows some of it, or something near it.
        Partial = "partial",
        /// It does not show it.
        Missing = "missing",
        /// A resume cannot show it.
        Unknown = "unknown",
    }
}

/// Whether a posting fits a resume, and why. Words in “curly quotes” are the posting's own.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Verdict {
    /// How to treat the posting's words in this result.
    pub notice: &'static str,
    /// The job's title.
    pub title: Option<String>,
    /// The employer.
    pub company: Option<String>,
    /// As it was given.
    pub source_url: Option<String>,
    /// The resume that was used.
    pub resume_id: String,
    /// The answer, which follows from the demotions and is never better than the rows bear out.
    pub bucket: Bucket,
    /// From 0 to 100, comparable across postings and resumes. A better bucket always scores higher.
    pub score: f64,
    /// The finding that matters most.
    pub deciding_reason: String,
    /// A short summary.
    pub rationale: String,
    /// In the posting's order.
    pub requirements: Vec<Assessment>,
    /// Positions in `requirements`, from 0, that a second reader should check; the most useful first.
    pub doubtful: Vec<usize>,
    /// Required, checkable items that are missing; one demotion each.
    pub gate_failures: Vec<String>,
    /// What rules the job out, whatever else holds.
    pub blockers: Vec<String>,
    /// Warning signs in the posting; one demotion each.
    pub red_flags: Vec<String>,
    /// Whether the line of work is the person's.
    pub domain_match: Layer<Level>,
    /// Whether the level is the person's.
    pub scope_match: Layer<Level>,
    /// Workplace and place against the profile.
    pub preference_severity: Layer<Penalty>,
    /// Pay against the profile's floor.
    pub comp_floor_check: PayCheck,
    /// The count behind the bucket.
    pub demotion_count: u32,
    /// Who judged domain, scope and red flags.
    pub judge: String,
    /// How the other stored resumes do, when none was named.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_resumes: Vec<ResumeFit>,
    /// What could not be read, or was refused.
    pub warnings: Vec<String>,
}

/// One requirement, answered from the resume.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Assessment {
    /// The posting's own bullet or sentence.
    pub text: String,
    /// Whether it is required or preferred.
    pub need: Need,
    /// Whether the resume shows it.
    pub status: Status,
    /// From 0 to 1: the chance that the status is right.
    pub confidence: f64,
    /// Why, in a sentence.
    pub reason: String,
    /// Best first. Never empty when the status is met.
    pub evidence: Vec<Evidence>,
    /// Whether this row is one of the gate failures.
    pub gate: bool,
    /// Whether the status is the caller's correction.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub corrected_by_caller: bool,
}

/// Words from the resume.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Evidence {
    /// Exactly as they stand there.
    pub quote: String,
    /// The part of the resume that they stand in.
    pub section: SectionKind,
    /// The job that they describe, with its dates.
    pub role: Option<RoleSummary>,
}

/// How one stored resume does against a posting.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ResumeFit {
    /// The resume.
    pub resume_id: String,
    /// Its bucket.
    pub bucket: Bucket,
    /// Its score.
    pub score: f64,
}

impl Verdict {
    /// The stored resume that fits best, which may be the one that was used.
    pub fn best_resume(&self) -> &str {
        let others = self.other_resumes.iter();
        others
            .filter(|other| other.score > self.score)
            .max_by(|a, b| a.score.total_cmp(&b.score))
            .map_or(&self.resume_id, |best| &best.resume_id)
    }
}

impl From<Verdict> for ResumeFit {
    fn from(verdict: Verdict) -> Self {
        Self {
            resume_id: verdict.resume_id,
            bucket: verdict.bucket,
            score: verdict.score,
        }
    }
}

impl From<Verdict> for VerdictSummary {
    fn from(verdict: Verdict) -> Self {
        serde_json::to_value(verdict)
            .and_then(serde_json::from_value)
            .expect("a verdict has every layer")
    }
}
