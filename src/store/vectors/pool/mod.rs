//! Where pools of applicants are kept and shortlisted, apart from the user's own resumes.

#[cfg(test)]
pub(crate) mod contract;
mod sqlite;

use async_trait::async_trait;
use jiff::Timestamp;
use jobfit_base::error::Result;
use jobfit_document::Document;
use jobfit_engine::{
    embedding::{KnownVectors, SparseVector},
    version::ReaderVersion,
};

pub(crate) use self::sqlite::SqlitePoolStore;

/// One file in a pool, without its content.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MemberEntry {
    /// Unique within the pool.
    pub id: String,
    /// An absolute path, or a link.
    pub source: String,
    /// A hash of the file's bytes, which shows whether the file has changed.
    pub digest: String,
    pub ingested_at: Timestamp,
    /// The version that read the file and made the sketch.
    pub reader: ReaderVersion,
    /// Why it could not be read. It is kept so that every ranking sets it aside for a person.
    pub error: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Member {
    pub entry: MemberEntry,
    /// `None` exactly if the entry has an error.
    pub content: Option<MemberContent>,
}

/// The document is the record; the rest can be rebuilt from it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MemberContent {
    pub document: Document,
    pub vectors: KnownVectors,
    pub sketch: SparseVector,
}

/// A member as [`PoolStore::get`] gives it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StoredMember {
    pub entry: MemberEntry,
    pub document: Document,
    /// Empty if another embedding model made the stored vectors.
    pub vectors: KnownVectors,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct PoolEntry {
    pub name: String,
    pub people: usize,
    pub unreadable: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Members {
    All,
    Unreadable,
}

/// Stores pools. A pool exists while it has a member, and each member is written whole or not at
/// all. A store is opened for one model, which it records with each member. `contract.rs` tests
/// every back end.
#[async_trait]
pub(crate) trait PoolStore: Send + Sync {
    /// In order of name.
    async fn pools(&self) -> Result<Vec<PoolEntry>>;

    /// In order of id. An unknown pool has none.
    async fn entries(&self, pool: &str, which: Members) -> Result<Vec<MemberEntry>>;

    /// Stores each of `members` in place of any with its id.
    async fn put(&self, pool: &str, members: Vec<Member>) -> Result<()>;

    /// Like `put`, but a member that has been deleted, or replaced by another file, stays so.
    async fn refresh(&self, pool: &str, member: Member) -> Result<()>;

    /// `None` for an unknown or unreadable member.
    async fn get(&self, pool: &str, id: &str) -> Result<Option<StoredMember>>;

    /// The ids of the `limit` members whose sketches have the greatest product with `query`, best
    /// first. It takes memory for `limit` alone, and refuses while the pool holds another model's
    /// sketches.
    async fn shortlist(
        &self,
        pool: &str,
        query: &SparseVector,
        limit: usize,
    ) -> Result<Vec<String>>;

    /// Removes the member with this id, or without one the whole pool, and everything that was made
    /// from it.
    async fn delete(&self, pool: &str, id: Option<&str>) -> Result<()>;
}
