//! Places a text by the kind of work that it speaks of. `training/work_space.py` trains the map.
//!
//! To the embedding model, "nurse recruiter" is near "nurse" and "controller" is far from
//! "accountant". In this space a title lies near the tasks of its job and near the job's other names.

use std::sync::LazyLock;

use jobfit_base::network::{Perceptron, Weights};

use crate::embedding::Vector;

static MAP: LazyLock<Perceptron> = LazyLock::new(|| {
    let weights = Weights::new(include_bytes!("../../data/models/work_space.safetensors"));
    Perceptron::new(&weights, "map")
});

/// It has a type of its own so that it is never compared with an embedding.
#[derive(Clone)]
pub(super) struct WorkVector(Vector);

impl WorkVector {
    pub fn of(embedding: &Vector) -> Self {
        Self(Vector::normalised(&MAP.apply(embedding.values())))
    }

    /// The point halfway to `other`.
    pub fn with(&self, other: Option<&Self>) -> Self {
        let pairs = self.0.values().iter().zip(other.unwrap_or(self).0.values());
        let sum: Vec<_> = pairs.map(|(ours, theirs)| ours + theirs).collect();
        Self(Vector::normalised(&sum))
    }

    /// Both vectors, and then how much they agree in each dimension, on the same scale.
    pub fn beside(&self, other: &Self) -> Vec<f32> {
        let (ours, theirs) = (self.0.values(), other.0.values());
        let scale = (ours.len() as f32).sqrt();
        let agreement: Vec<_> = ours
            .iter()
            .zip(theirs)
            .map(|(a, b)| a * b * scale)
            .collect();
        [ours, theirs, &agreement].concat()
    }

    pub fn cosine(&self, other: &Self) -> f32 {
        self.0.cosine(&other.0)
    }
}
