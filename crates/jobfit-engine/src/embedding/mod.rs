//! Vectors that stand for texts, whichever model made them and wherever they are kept.

mod known;
mod sparse;

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

pub use self::{known::KnownVectors, sparse::SparseVector};

/// How many sums a cosine keeps side by side.
const LANES: usize = 16;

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
        // Separate sums let the compiler use vector instructions; one running sum forbids that.
        let mut sums = [0.0; LANES];
        let ((ours, our_rest), (theirs, their_rest)) =
            (self.0.as_chunks::<LANES>(), other.0.as_chunks::<LANES>());
        for (ours, theirs) in ours.iter().zip(theirs) {
            sums.iter_mut()
                .zip(ours.iter().zip(theirs))
                .for_each(|(sum, (a, b))| *sum += a * b);
        }
        let rest = our_rest.iter().zip(their_rest).map(|(a, b)| a * b);
        round_similarity(sums.into_iter().chain(rest).sum())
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
