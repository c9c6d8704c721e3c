//! Text to vectors.

mod cache;
mod download;
mod engine;
mod known;
mod minilm;
mod sparse;

use std::{fmt, sync::Arc};

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

pub(crate) use self::{cache::Cached, known::KnownVectors, minilm::MiniLm, sparse::SparseVector};
use crate::{Result, progress::Progress};

/// A unit-length embedding.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Vector(Arc<[f32]>);

impl Vector {
    /// Keeps `values` as they are; they must already have length one.
    pub fn from_unit(values: impl Into<Arc<[f32]>>) -> Self {
        Self(values.into())
    }

    /// Scales `values` to length one.
    pub fn normalised(values: &[f32]) -> Self {
        let length = values.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
        Self(values.iter().map(|value| value / length).collect())
    }

    pub fn values(&self) -> &[f32] {
        &self.0
    }

    /// Little-endian, as the stores keep it.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|value| value.to_le_bytes()).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value)).collect())
    }

    pub fn cosine(&self, other: &Self) -> f32 {
        round_similarity(self.0.iter().zip(other.0.iter()).map(|(a, b)| a * b).sum())
    }
}

/// Drops the digits in which engines, batch sizes and stores differ.
pub(crate) fn round_similarity(similarity: f32) -> f32 {
    (similarity * 1e4).round() / 1e4
}

/// Which model made a vector. Vectors of different models cannot be compared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ModelId {
    pub name: String,
    pub dimension: usize,
}

/// Stores keep this text to tell models apart, so a change to it calls for a reindex.
impl fmt::Display for ModelId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} dimensions)", self.name, self.dimension)
    }
}

/// Turns short texts into vectors.
#[async_trait]
pub(crate) trait Embedder: Send + Sync {
    /// Known without loading anything.
    fn model(&self) -> ModelId;

    /// One vector per text, in order, or an error: never a stand-in. No texts need no model.
    /// Does not block the async runtime.
    async fn embed(&self, texts: &[&str], progress: &Progress) -> Result<Vec<Vector>>;

    /// Says what would run the model, or what is wrong, without fetching anything.
    async fn diagnose(&self) -> Diagnosis;
}

/// What [`Embedder::diagnose`] found.
pub(crate) struct Diagnosis {
    /// Where the model is, or `None` if it has yet to be fetched.
    pub files: Result<Option<String>>,
    pub engine: Result<String>,
}
