//! `jobfit reindex`: reads again, chunks and embeds the stored resumes, and those of every pool.

use async_trait::async_trait;
use jobfit_base::error::Result;
use jobfit_engine::{embedding::KnownVectors, resume::ResumeRecord};
use serde::Serialize;

use super::Resumes;
use crate::{
    app::Recruiter,
    store::vectors::{Indexer, Rebuilt},
    system::progress::Task,
};

#[derive(Debug, Serialize)]
pub(crate) struct Reindexed {
    pub reindexed: usize,
    pub model: String,
    pub store: String,
    /// Why each resume that could not be rebuilt was left as it was.
    pub failures: Vec<String>,
}

impl Resumes {
    /// One damaged resume does not stop the rest; a fault of the model or the store does.
    pub(crate) async fn reindex(&self, recruiter: &Recruiter) -> Result<Reindexed> {
        let entries = self.store.list().await?;
        let indexer = Self {
            progress: self.progress.without(Task::Embedding),
            ..self.clone()
        };
        let (total, mut failures) = (entries.len() as u64, Vec::new());
        for (entry, done) in entries.iter().zip(1..) {
            match self.store.reindex(&entry.id, &indexer).await {
                Err(error) if error.is_about_one_record() => {
                    failures.push(error.about(&entry.id).to_string());
                }
                result => result?,
            }
            self.progress.step(Task::Reindexing, done, total);
        }
        let own = entries.len() - failures.len();
        let (in_pools, more_failures) = recruiter.reindex_pools().await?;
        failures.extend(more_failures);
        Ok(Reindexed {
            reindexed: own + in_pools,
            model: self.embedder.model().to_string(),
            store: self.store.describe(),
            failures,
        })
    }
}

#[async_trait]
impl Indexer for Resumes {
    async fn rebuild(&self, id: &str, record: ResumeRecord) -> Result<Rebuilt> {
        self.read_again(id, record, &KnownVectors::default()).await
    }
}
