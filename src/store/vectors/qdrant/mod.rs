//! Resumes in a Qdrant collection, which several machines can share.
//!
//! Qdrant changes one point atomically, but not two. So each resume has one head point, which holds
//! the resume and names the version of its chunk points that counts; see `write.rs`. Any search
//! across resumes must likewise drop chunks whose generation is not their head's.

mod collection;
mod points;
mod pools;
mod read;
mod requests;
mod search;
mod server;
#[cfg(test)]
mod tests;
mod write;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use jobfit_base::error::Result;
use jobfit_engine::embedding::{ModelId, Vector};
use qdrant_client::qdrant::{Condition, Filter};

pub(crate) use self::pools::QdrantPoolStore;
use self::{
    points::{ORDER, RESUME, Version},
    read::Snapshot,
    server::QdrantServer,
};
use super::{Hit, IndexedResume, Indexer, ResumeEntry, VectorStore, nearest};
use crate::config::QdrantSettings;

pub(crate) struct QdrantVectorStore {
    server: QdrantServer,
    model: ModelId,
    /// Searches follow a `get`. Knowing the version saves them a round trip; each one checks that
    /// it still counts.
    last_read: Mutex<Option<Arc<Snapshot>>>,
}

impl QdrantVectorStore {
    pub fn new(settings: QdrantSettings, model: ModelId) -> Self {
        Self {
            server: QdrantServer::new(settings),
            model,
            last_read: Mutex::default(),
        }
    }

    fn last_read(&self) -> MutexGuard<'_, Option<Arc<Snapshot>>> {
        self.last_read
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    async fn read(&self, id: &str) -> Result<Option<Arc<Snapshot>>> {
        self.last_read().take();
        let snapshot = self.snapshot(id).await?.map(Arc::new);
        self.last_read().clone_from(&snapshot);
        Ok(snapshot)
    }

    async fn write(&self, resume: &IndexedResume, version: &Version, order: i64) -> Result<()> {
        self.stage(resume, version).await?;
        let head = version.head_point(resume, order, &self.model)?;
        self.publish(&resume.id, version, head).await
    }
}

#[async_trait]
impl VectorStore for QdrantVectorStore {
    fn describe(&self) -> String {
        let (address, name) = (&self.server.settings.address, self.server.collection());
        format!("Qdrant at {address}, collection `{name}`")
    }

    async fn replace(&self, resume: &IndexedResume) -> Result<()> {
        let opened = self.open().await?;
        if opened.is_some() {
            self.refuse_other_model().await?;
        }
        let collection = self.prepare(opened).await?;
        let version = self.next_version().await?;
        self.write(resume, &version, version.sequence).await?;
        self.drop_unused_vectors(&collection).await
    }

    async fn get(&self, id: &str) -> Result<Option<IndexedResume>> {
        Ok(self.read(id).await?.map(|snapshot| snapshot.resume.clone()))
    }

    async fn list(&self) -> Result<Vec<ResumeEntry>> {
        if self.open().await?.is_none() {
            return Ok(Vec::new());
        }
        self.entries(0).await
    }

    async fn last_stored(&self) -> Result<Option<ResumeEntry>> {
        if self.open().await?.is_none() {
            return Ok(None);
        }
        let mut last = self.entries(self.highest(ORDER).await?).await?;
        if last.is_empty() {
            // It may have been deleted between the two calls.
            last = self.entries(0).await?;
        }
        Ok(last.into_iter().next())
    }

    async fn delete(&self, id: &str) -> Result<bool> {
        // Any point will do: an interrupted write may have left chunks that have no head.
        let its_points = Filter::must([Condition::matches(RESUME, points::head_id(id))]);
        if self.open().await?.is_none() || self.server.any(RESUME, its_points).await?.is_none() {
            return Ok(false);
        }
        let head = self.head_payload(id, vec![ORDER].into()).await?;
        let stored = head.is_some_and(|head| head.contains_key(ORDER));
        let version = self.next_version().await?;
        self.publish(id, &version, version.tombstone(id)).await?;
        Ok(stored)
    }

    async fn search(&self, id: &str, queries: &[Vector], limit: usize) -> Result<Vec<Vec<Hit>>> {
        let known = self.last_read().clone().filter(|it| it.resume.id == id);
        // After a failure, reading afresh finds either a way on or a better account of the cause.
        if let Some(known) = known
            && let Ok(Some(hits)) = self.search_snapshot(&known, queries, limit).await
        {
            return Ok(hits);
        }
        let Some(current) = self.read(id).await? else {
            return Ok(vec![Vec::new(); queries.len()]);
        };
        let hits = self.search_snapshot(&current, queries, limit).await?;
        // Replaced yet again: the version just read is whole, and was current during this call.
        Ok(hits.unwrap_or_else(|| nearest(&current.resume.chunks, queries, limit)))
    }

    async fn reindex(&self, id: &str, indexer: &dyn Indexer) -> Result<()> {
        let Some(opened) = self.open().await? else {
            return Ok(());
        };
        let Some(head) = self.head(id).await? else {
            return Ok(());
        };
        let mut resume = head.with_chunks(Vec::new())?;
        (resume.record, resume.chunks) = indexer.rebuild(id, resume.record).await?;
        let collection = self.prepare(Some(opened)).await?;
        let version = Version::new(head.version.sequence.saturating_add(1));
        self.write(&resume, &version, head.order).await?;
        self.drop_unused_vectors(&collection).await
    }
}
