//! Runs small trained networks that are too light to be worth an inference engine. The layers and
//! their names are PyTorch's.

mod layers;
mod weights;

pub use self::{
    layers::{BiGru, Linear, Perceptron},
    weights::{Matrix, Weights},
};

/// How many sums a dot product keeps side by side.
const LANES: usize = 16;

pub fn dot(ours: &[f32], theirs: &[f32]) -> f32 {
    // Separate sums let the compiler use vector instructions; one running sum forbids that.
    let mut sums = [0.0; LANES];
    let (ours, our_rest) = ours.as_chunks::<LANES>();
    let (theirs, their_rest) = theirs.as_chunks::<LANES>();
    for (ours, theirs) in ours.iter().zip(theirs) {
        sums.iter_mut()
            .zip(ours.iter().zip(theirs))
            .for_each(|(sum, (a, b))| *sum += a * b);
    }
    let rest = our_rest.iter().zip(their_rest).map(|(a, b)| a * b);
    sums.into_iter().chain(rest).sum()
}

pub fn add_to(sum: &mut [f32], values: &[f32]) {
    let pairs = sum.iter_mut().zip(values);
    pairs.for_each(|(total, value)| *total += value);
}

pub fn relu(mut values: Vec<f32>) -> Vec<f32> {
    values.iter_mut().for_each(|value| *value = value.max(0.0));
    values
}

pub fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

/// Turns scores into chances that add up to 1.
pub fn softmax(scores: &[f32]) -> Vec<f32> {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    let weights: Vec<_> = scores.iter().map(|score| (score - top).exp()).collect();
    let sum: f32 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / sum).collect()
}
