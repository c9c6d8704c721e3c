//! The engine the other way round: many people for one job.

mod applicant;
mod duplicates;
mod folder;
mod ingest;
mod job;
mod outcomes;
mod panel;
mod pool;
mod rank;
mod ranking;
mod requirements;
mod roster;
mod watch;

pub(crate) use self::{
    ingest::{Change, PoolChange},
    pool::{DEFAULT_SHORTLIST, DeletedFromPool, PoolMembers, Pools},
    rank::{Applicants, RankOptions, Ranked},
};
pub use self::{
    job::ExtractRequirements,
    rank::RankCandidates,
    ranking::{RankedCandidate, Ranking, UnreadableResume},
    requirements::{JobRequirement, JobRequirements},
};
