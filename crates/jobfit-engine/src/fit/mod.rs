//! From a posting's requirements and a resume's lines to a verdict.

mod assess;
mod blockers;
mod candidate;

mod claims;
mod content_words;
mod corrections;
mod credentials;
mod decide;
mod disclaimers;
mod embedded;
mod explain;
mod gates;
mod hiring;
mod job;
mod layers;
mod level;
mod model;
mod pay;

mod places;
mod preferences;
mod profile;
pub mod red_flags;
pub mod rubric;
mod score;
pub mod sketch;
mod standing;
mod summary;
mod terms;
mod training;
mod verdict;

pub use self::{
    candidate::Candidate,
    claims::Claims,
    corrections::Correction,
    decide::{Comparison, Opinion},
    embedded::Unembedded,
    hiring::{Side, has_surplus, questions},
    job::Job,
    layers::{Bucket, Layer, Level, PayCheck, Penalty},
    profile::Profile,
    red_flags::{RedFlag, RedFlagKind},
    standing::Standing,
    summary::VerdictSummary,
    terms::TermIndex,
    verdict::{Assessment, Evidence, ResumeFit, Status, Verdict},
};
