//! The small linear models, whose weights `training/train.py` fits.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{assess::SkillSignals, score::ScoreSignals, standing::WorkSignals};

/// Defines a set of named numbers. A model's weights have the same type as its input.
macro_rules! signals {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: f32,)+
        }

        impl $crate::fit::model::Signals for $name {
            fn dot(&self, other: &Self) -> f32 {
                0.0 $(+ self.$field * other.$field)+
            }
        }
    };
}
pub(super) use signals;

pub(super) trait Signals {
    fn dot(&self, other: &Self) -> f32;
}

#[derive(Deserialize)]
pub(super) struct Linear<S> {
    bias: f32,
    weights: S,
    /// Weights for the dimensions of a vector, if the model reads one.
    #[serde(default)]
    dimensions: Vec<f32>,
}

impl<S: Signals> Linear<S> {
    pub fn value(&self, signals: &S) -> f32 {
        self.bias + self.weights.dot(signals)
    }

    pub fn value_with(&self, signals: &S, vector: &[f32]) -> f32 {
        let pairs = self.dimensions.iter().zip(vector);
        self.value(signals) + pairs.map(|(weight, value)| weight * value).sum::<f32>()
    }

    pub fn probability(&self, signals: &S) -> f32 {
        1.0 / (1.0 + (-self.value(signals)).exp())
    }
}

#[derive(Deserialize)]
pub(super) struct Models {
    /// The chance that a resume shows what a requirement asks.
    pub shown: Linear<SkillSignals>,
    /// The grade, from 0 to 4, that the line of work alone predicts.
    pub work: Linear<WorkSignals>,
    /// The grade, from 0 to 4, that everything together predicts.
    pub grade: Linear<ScoreSignals>,
}

pub(super) static MODELS: LazyLock<Models> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/weights.json"))
        .expect("the weights match the signals")
});

/// A condition as a signal: 1 or 0.
pub(super) fn flag(condition: bool) -> f32 {
    f32::from(u8::from(condition))
}

/// The mean, or 0 for no values.
pub(super) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values
        .into_iter()
        .fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    if count > 0.0 { sum / count } else { 0.0 }
}

/// The largest value, or 0 if none is above 0.
pub(super) fn max(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(0.0, f32::max)
}

/// The mean of the `count` largest values.
pub(super) fn top_mean(values: impl IntoIterator<Item = f32>, count: usize) -> f32 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(|a, b| b.total_cmp(a));
    mean(values.into_iter().take(count))
}
