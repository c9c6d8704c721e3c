//! Where resumes and their vectors are kept and searched.

#[cfg(test)]
mod contract;
pub(crate) mod pool;
mod qdrant;
mod sqlite;

use async_trait::async_trait;
use jiff::Timestamp;
use jobfit_base::error::{Error, Result};
use jobfit_engine::{
    embedding::{KnownVectors, ModelId, Vector},
    resume::{Chunk, ResumeRecord},
};

pub(crate) use self::{
    qdrant::{QdrantPoolStore, QdrantVectorStore},
    sqlite::SqliteVectorStore,
};

/// A resume with everything needed to search it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct IndexedResume {
    pub id: String,
    /// Where it was read from.
    pub source: String,
    pub ingested_at: Timestamp,
    pub record: ResumeRecord,
    /// In reading order.
    pub chunks: Vec<IndexedChunk>,
}

impl IndexedResume {
    pub fn known_vectors(&self) -> KnownVectors {
        let mut known = KnownVectors::default();
        let chunks = self.chunks.iter();
        known.extend(chunks.map(|each| (each.chunk.text.as_str(), &each.vector)));
        known
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct IndexedChunk {
    /// Unique within the resume, and the same for as long as the text is.
    pub id: String,
    pub chunk: Chunk,
    pub vector: Vector,
}

/// A stored resume, without its content.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ResumeEntry {
    pub id: String,
    pub source: String,
    pub ingested_at: Timestamp,
    pub chunks: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hit {
    pub chunk_id: String,
    /// The cosine, rounded as `Vector::cosine` rounds it.
    pub similarity: f32,
}

/// Stores resumes. A store is opened for one model: it records that model with each resume, and
/// `get`, `replace` and `search` refuse while it holds another's vectors. `contract.rs` tests every
/// back end.
#[async_trait]
pub(crate) trait VectorStore: Send + Sync {
    /// Where the data is, with no secret.
    fn describe(&self) -> String;

    /// Stores `resume` in place of any with its id. Readers see the old one or the new one, never a
    /// mix, even if this is interrupted; afterwards no old chunk can be found.
    async fn replace(&self, resume: &IndexedResume) -> Result<()>;

    /// The resume exactly as it was stored.
    async fn get(&self, id: &str) -> Result<Option<IndexedResume>>;

    /// The one stored last comes first.
    async fn list(&self) -> Result<Vec<ResumeEntry>>;

    /// The first of `list`.
    async fn last_stored(&self) -> Result<Option<ResumeEntry>> {
        Ok(self.list().await?.into_iter().next())
    }

    /// Whether there was such a resume.
    async fn delete(&self, id: &str) -> Result<bool>;

    /// For each query, the `limit` nearest chunks of that one resume, best first, in one round
    /// trip. They equal those of [`nearest`] to the last digit. An unknown id has no hits.
    async fn search(&self, id: &str, queries: &[Vector], limit: usize) -> Result<Vec<Vec<Hit>>>;

    /// Gives a resume the parse and chunks that `indexer` makes of it, whichever model made its old
    /// ones, and keeps its place in the list. Like `replace`, it is all or nothing. A resume that
    /// is unknown, or that is replaced or deleted meanwhile, stays so.
    async fn reindex(&self, id: &str, indexer: &dyn Indexer) -> Result<()>;
}

/// A record to store in place of an old one, and its chunks.
pub(crate) type Rebuilt = (ResumeRecord, Vec<IndexedChunk>);

/// Reads, chunks and embeds a resume for [`VectorStore::reindex`], with the model that the store
/// was opened for.
#[async_trait]
pub(crate) trait Indexer: Sync {
    async fn rebuild(&self, id: &str, record: ResumeRecord) -> Result<Rebuilt>;
}

/// Exact search, for chunks that are in memory. Ties keep reading order.
pub(crate) fn nearest(chunks: &[IndexedChunk], queries: &[Vector], limit: usize) -> Vec<Vec<Hit>> {
    let search = |query| nearest_to(query, chunks.iter(), limit);
    queries.iter().map(search).collect()
}

fn nearest_to<'a>(
    query: &Vector,
    chunks: impl Iterator<Item = &'a IndexedChunk>,
    limit: usize,
) -> Vec<Hit> {
    let mut scored: Vec<_> = chunks.map(|it| (it.vector.cosine(query), &it.id)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let hit = |(similarity, id): (f32, &String)| Hit {
        chunk_id: id.clone(),
        similarity,
    };
    scored.into_iter().take(limit).map(hit).collect()
}

fn other_model_error(stored: &str, wanted: &ModelId) -> Error {
    Error::config(
        format!("the index was built with {stored}, but this jobfit uses {wanted}"),
        "Run `jobfit reindex` to rebuild it from the stored resumes.",
    )
}
