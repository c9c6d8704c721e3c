//! The inputs of the fitted models, which `training/train.py` learns their weights from.

use serde_json::{Value, json};

use super::{Comparison, assess::answers, score};

impl Comparison<'_> {
    /// Answers the requirements a second time, so that a verdict need not pay for this.
    pub fn training_signals(&self) -> Value {
        let Self {
            job,
            candidate,
            standing,
            vocabulary,
            side,
        } = self;
        let answers = answers(job, candidate, standing, vocabulary);
        let words = job.asks.iter().flatten().flat_map(|ask| &ask.words);
        json!({
            "shown": answers.iter().map(|answer| answer.signals).collect::<Vec<_>>(),
            "work": standing.signals,
            "grade": side.weigh(score::signals(job, candidate, &answers, standing)),
            "shared_meaning": standing.shared_meaning,
            "stems": words.map(|word| &word.stem).collect::<Vec<_>>(),
        })
    }
}
