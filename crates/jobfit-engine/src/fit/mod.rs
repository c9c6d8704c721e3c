//! From a posting's requirements and a resume's lines to a verdict.

mod assess;
mod blockers;
mod candidate;
mod claims;
mod comparison;
mod content_words;
mod corrections;
mod credentials;
mod decide;
mod disclaimers;
mod doubt;
mod embedded;
mod explain;
mod gates;
mod hiring;
mod job;
mod layers;
mod level;
mod opinion;
mod pair_model;
mod pay;
mod places;
mod preferences;
mod profile;
pub mod red_flags;
pub mod rubric;
mod score;
mod signals;
pub mod sketch;
mod standing;
mod summary;
mod suppose;
mod terms;
pub mod training;
mod verdict;
mod work_space;

pub use self::{
    assess::{ReaderInput, Reading, Table},
    candidate::{Candidate, Reword},
    claims::Claims,
    comparison::{Comparison, Unread},
    corrections::Correction,
    embedded::Unembedded,
    hiring::{Side, has_surplus, questions},
    job::Job,
    layers::{Bucket, Layer, Level, PayCheck, Penalty},
    opinion::Opinion,
    profile::Profile,
    red_flags::{RedFlag, RedFlagKind},
    standing::Standing,
    summary::VerdictSummary,
    terms::TermIndex,
    verdict::{Assessment, Evidence, ResumeFit, Status, Verdict},
};
