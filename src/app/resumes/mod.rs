//! The user's own resumes: storing, opening and searching them.

mod ingest;
mod matching;
mod open;
mod reindex;

use std::sync::Arc;

pub(super) use self::{ingest::checked_id, open::OpenResume};
pub use self::{
    ingest::{DeleteResume, DeletedResume, IngestResume, Ingested, StoredResume, StoredResumes},
    matching::{
        JobMatch, MatchJob, RequirementEvidence, RetrievedChunk, SearchResults, SearchResume,
    },
};
pub(crate) use self::{matching::RUBRIC_URI, reindex::Reindexed};
use super::Inputs;
use crate::{services::models::Embedder, store::vectors::VectorStore, system::progress::Progress};

#[derive(Clone)]
pub(crate) struct Resumes {
    pub(super) inputs: Inputs,
    pub(super) store: Arc<dyn VectorStore>,
    pub(super) embedder: Arc<dyn Embedder>,
    pub(super) progress: Progress,
}
