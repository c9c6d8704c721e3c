//! Vectors that stand for texts, whichever model made them and wherever they are kept.

mod known;
mod sparse;

use std::{fmt, sync::Arc};

use jobfit_base::network::{add_to, dot};
use serde::{Deserialize, Serialize};

pub use self::{known::KnownVectors, sparse::SparseVector};

/// The length of the vectors that the trained models read.
pub const DIMENSION: usize = 384;

/// A unit-length embedding.
#[derive(Clone, Debug, PartialEq)]
pub struct Vector(Arc<[f32]>);

impl Vector {
    /// Keeps `values` as they are; they must already have length one.
    pub fn from_unit(values: impl Into<Arc<[f32]>>) -> Self {
        Self(values.into())
    }

    /// Scales `values` to length one.
    pub fn normalised(values: &[f32]) -> Self {
        let squares: f32 = values.iter().map(|value| value * value).sum();
        let length = squares.sqrt().max(f32::MIN_POSITIVE);
        Self(values.iter().map(|value| value / length).collect())
    }

    /// The direction of the sum of `vectors`. It is all zeros if there are none.
    pub fn mean<'a>(vectors: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sum = vec![0.0; DIMENSION];
        let vectors = vectors.into_iter();
        vectors.for_each(|vector| add_to(&mut sum, &vector.0));
        Self::normalised(&sum)
    }

    pub fn values(&self) -> &[f32] {
        &self.0
    }

    /// Little-endian, as the stores keep it.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().copied().flat_map(f32::to_le_bytes).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (values, _) = bytes.as_chunks();
        Self(values.iter().copied().map(f32::from_le_bytes).collect())
    }

    pub fn cosine(&self, other: &Self) -> f32 {
        round_similarity(dot(&self.0, &other.0))
    }
}

/// Rounds to four decimals, beyond which inference engines, batch sizes and stores disagree.
pub(crate) fn round_similarity(similarity: f32) -> f32 {
    (similarity * 1e4).round() / 1e4
}

/// Which model made a vector. Vectors of different models cannot be compared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModelId {
    pub name: String,
    pub dimension: usize,
}

/// Stores keep this text to tell models apart, so a change to it calls for a reindex.
impl fmt::Display for ModelId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} dimensions)", self.name, self.dimension)
    }
}
