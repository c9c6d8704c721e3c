//! The engine the other way round: many people for one job.

mod applicant;
mod duplicates;
mod folder;
mod ingest;
mod job;
mod outcomes;
mod pool;
mod rank;
mod ranking;
mod reindex;
mod requirements;
mod roster;
mod screening;
mod watch;

use std::sync::Arc;

use jobfit_base::error::Result;

pub(crate) use self::{
    ingest::{MemberChange, PoolChange},
    pool::{DEFAULT_SHORTLIST, DeletedFromPool, PoolMembers, Pools},
    rank::{Applicants, RankOptions, Ranked},
};
pub use self::{
    job::ExtractRequirements,
    rank::RankCandidates,
    ranking::{RankedCandidate, Ranking, UnreadableResume},
    requirements::{JobRequirement, JobRequirements},
};
use super::Inputs;
use crate::{
    services::{models::Embedder, pipeline::Pipeline},
    store::{db::Database, vectors::pool::PoolStore},
    system::progress::{Progress, Task},
};

#[derive(Clone)]
pub(crate) struct Recruiter {
    pub(super) inputs: Inputs,
    pub(super) pools: Arc<dyn PoolStore>,
    pub(super) embedder: Arc<dyn Embedder>,
    /// Used only for the lock that keeps writers of pools apart.
    pub(super) database: Database,
    pub(super) progress: Progress,
}

impl Recruiter {
    /// Progress is shown by resumes, so the pipeline shows none within each.
    fn pipeline(&self) -> Result<Pipeline> {
        let progress = self.progress.without(Task::Embedding);
        self.inputs.pipeline(&self.embedder, progress)
    }
}
