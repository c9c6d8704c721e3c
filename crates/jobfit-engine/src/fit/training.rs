//! The inputs of the fitted models, which `training/train.py` learns their weights from.

use serde_json::{Value, json};

use super::{Comparison, assess::answers, score};

impl Comparison<'_> {
    /// Answers the requirements a second time, so that a verdict need not pay for this.
    pub fn training_signals(&self) -> Value {
        let (job, candidate, standing) = (self.job, self.candidate, &self.standing);
        let answers = answers(job, candidate, standing, self.vocabulary);
        let words = job.asks.iter().flatten().flat_map(|ask| &ask.words);
        json!({
            "shown": answers.iter().map(|answer| answer.signals).collect::<Vec<_>>(),
            "work": standing.signals,
            "grade": self.side.weigh(score::signals(job, candidate, &answers, standing)),
            "shared_meaning": standing.shared_meaning,
            "stems": words.map(|word| &word.stem).collect::<Vec<_>>(),
        })
    }
}
