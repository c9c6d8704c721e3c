//! The form that the line-of-work model and the level model share. `training/standing.py` trains
//! both.

use jobfit_base::network::{Linear, Perceptron, Weights, softmax};

/// Puts a pair of a person and a job into one of a few classes.
pub(super) struct PairModel {
    /// Boils the vectors of the two texts down to a few more signals.
    wording: Linear,
    head: Perceptron,
}

impl PairModel {
    pub fn new(file: &'static [u8]) -> Self {
        let weights = Weights::new(file);
        Self {
            wording: Linear::new(&weights, "wording"),
            head: Perceptron::new(&weights, "head"),
        }
    }

    /// The chance of each class.
    pub fn chances(&self, signals: Vec<f32>, wording: &[f32]) -> Vec<f32> {
        softmax(
            &self
                .head
                .apply(&[signals, self.wording.apply(wording)].concat()),
        )
    }
}
