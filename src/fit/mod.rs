//! From a posting's requirements and a resume's lines to a verdict.

mod assess;
mod blockers;
mod candidate;
mod claims;
mod corrections;
mod decide;
mod explain;
mod gates;
mod hiring;
mod job;
mod layers;
mod level;
mod model;
mod pay;
mod phrases;
mod places;
mod preferences;
mod profile;
pub(crate) mod red_flags;
pub(crate) mod rubric;
mod score;
pub(crate) mod sketch;
mod standing;
mod summary;
mod terms;
mod verdict;
mod words;

pub(crate) use self::{
    candidate::Candidate,
    decide::{Comparison, Judged},
    hiring::{Side, has_surplus, questions},
    job::Job,
    phrases::Unembedded,
    profile::Profile,
    red_flags::{RedFlag, RedFlagKind},
    standing::Standing,
    terms::TermIndex,
};
pub use self::{
    corrections::Correction,
    layers::{Bucket, Layer, Level, PayCheck, Penalty},
    summary::VerdictSummary,
    verdict::{Assessment, Evidence, ResumeFit, Status, Verdict},
};
