//! Runs the embedding model, and the reader that is built on it.

mod batches;
mod cache;
mod download;
mod engine;
mod loaded;
mod minilm;
mod reader;
mod states;

use async_trait::async_trait;
use jobfit_base::error::Result;
use jobfit_engine::{
    embedding::{KnownVectors, ModelId, Vector},
    fit::{ReaderInput, Reading},
};

pub(crate) use self::{cache::Cached, minilm::MiniLm};
use crate::system::progress::Progress;

/// Turns short texts into vectors, and reads requirements against them.
#[async_trait]
pub(crate) trait Embedder: Send + Sync {
    /// Known without loading anything.
    fn model(&self) -> ModelId;

    /// One vector per text, in order, or an error: never a stand-in. No texts need no model.
    /// Does not block the async runtime.
    async fn embed(&self, texts: &[&str], progress: &Progress) -> Result<Vec<Vector>>;

    /// Like `embed`, but only the texts that are not `known` reach the model.
    async fn embed_unknown(
        &self,
        texts: &[&str],
        known: &KnownVectors,
        progress: &Progress,
    ) -> Result<Vec<Vector>> {
        let mut unknown = texts.to_vec();
        unknown.retain(|text| known.get(text).is_none());
        let mut fresh = self.embed(&unknown, progress).await?.into_iter();
        let vectors = texts
            .iter()
            .filter_map(|text| known.get(text).cloned().or_else(|| fresh.next()));
        Ok(vectors.collect())
    }

    /// One reading for each row, in order. No rows need no model.
    async fn read(&self, rows: Vec<ReaderInput>, progress: &Progress) -> Result<Vec<Reading>>;

    /// Loads the model ahead of its first use, if that needs no download.
    async fn warm_up(&self, progress: &Progress);

    /// Says what would run the model, or what is wrong, without fetching anything.
    async fn diagnose(&self) -> Diagnosis;
}

/// What [`Embedder::diagnose`] found.
pub(crate) struct Diagnosis {
    /// Where the model is, or `None` if it has yet to be fetched.
    pub files: Result<Option<String>>,
    pub engine: Result<String>,
}
