//! The layers, each read from the tensors whose names begin with its own.

use super::{Matrix, Weights, add_to, relu, sigmoid};

pub struct Linear {
    weight: Matrix,
    bias: Matrix,
}

impl Linear {
    pub fn new(weights: &Weights, name: &str) -> Self {
        Self {
            weight: weights.matrix(&format!("{name}.weight")),
            bias: weights.matrix(&format!("{name}.bias")),
        }
    }

    pub fn apply(&self, input: &[f32]) -> Vec<f32> {
        let mut output = self.weight.times(input);
        add_to(&mut output, self.bias.row(0));
        output
    }
}

/// A linear layer, plus a hidden layer for what a straight line cannot say.
pub struct Perceptron {
    direct: Linear,
    hidden: Linear,
    output: Linear,
}

impl Perceptron {
    pub fn new(weights: &Weights, name: &str) -> Self {
        let layer = |part| Linear::new(weights, &format!("{name}.{part}"));
        Self {
            direct: layer("direct"),
            hidden: layer("hidden"),
            output: layer("output"),
        }
    }

    pub fn apply(&self, input: &[f32]) -> Vec<f32> {
        let mut output = self.output.apply(&relu(self.hidden.apply(input)));
        add_to(&mut output, &self.direct.apply(input));
        output
    }
}

/// A gated recurrent unit that reads a sequence from both ends.
pub struct BiGru {
    forwards: Gru,
    backwards: Gru,
}

struct Gru {
    from_input: Linear,
    from_state: Linear,
}

impl BiGru {
    pub fn new(weights: &Weights, name: &str) -> Self {
        let layer = |part: String| Linear {
            weight: weights.matrix(&format!("{name}.weight_{part}")),
            bias: weights.matrix(&format!("{name}.bias_{part}")),
        };
        let direction = |suffix| Gru {
            from_input: layer(format!("ih_l0{suffix}")),
            from_state: layer(format!("hh_l0{suffix}")),
        };
        Self {
            forwards: direction(""),
            backwards: direction("_reverse"),
        }
    }

    /// For each input, the state after those before it, and then the state after those behind it.
    pub fn apply(&self, inputs: &[Vec<f32>]) -> Vec<Vec<f32>> {
        let forwards = self.forwards.states(inputs.iter());
        let backwards = self.backwards.states(inputs.iter().rev());
        let pairs = forwards.into_iter().zip(backwards.into_iter().rev());
        pairs.map(|(ahead, back)| [ahead, back].concat()).collect()
    }
}

impl Gru {
    fn states<'a>(&self, inputs: impl Iterator<Item = &'a Vec<f32>>) -> Vec<Vec<f32>> {
        let size = self.from_state.weight.columns();
        let mut state = vec![0.0; size];
        let step = |input: &Vec<f32>| {
            let (new, old) = (self.from_input.apply(input), self.from_state.apply(&state));
            for (at, value) in state.iter_mut().enumerate() {
                let reset = sigmoid(new[at] + old[at]);
                let keep = sigmoid(new[size + at] + old[size + at]);
                let fresh = (new[2 * size + at] + reset * old[2 * size + at]).tanh();
                *value = keep * *value + (1.0 - keep) * fresh;
            }
            state.clone()
        };
        inputs.map(step).collect()
    }
}
