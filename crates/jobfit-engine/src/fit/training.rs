//! The inputs of the trained models, as `examples/training_inputs.rs` and `evaluate --signals` give
//! them. A model is trained on what this very code works out, so the two cannot drift apart.

use serde_json::{Value, json};

use super::{
    Candidate, Comparison, Job, Standing, assess::CheckableRow, content_words::content_words, score,
};
use crate::{posting::Posting, skills::Vocabulary};

/// The stems that a posting's checkable requirements use, from which their rarity is counted.
pub fn stems(posting: &Posting) -> Vec<String> {
    let checkable = posting.requirements.iter().filter(|it| it.kind.is_hard());
    let words = checkable.flat_map(|requirement| content_words(&requirement.core));
    words.map(|word| word.stem).collect()
}

pub fn standing(standing: &Standing) -> Value {
    json!({
        "work": {"signals": standing.signals.values(), "wording": standing.wording},
        "level": {"signals": standing.level.signals.values(), "wording": standing.level.wording},
    })
}

/// One row of a pair.
pub struct TrainingRow<'a>(CheckableRow<'a>);

impl<'a> TrainingRow<'a> {
    /// None if no resume can show it.
    pub fn new(
        position: usize,
        job: &'a Job,
        candidate: &'a Candidate,
        standing: &'a Standing,
    ) -> Option<Self> {
        CheckableRow::new(position, job, candidate, standing, Vocabulary::builtin()).map(Self)
    }

    pub fn for_retriever(self) -> Value {
        let lines = self.0.quotable_lines().into_iter();
        let (lines, signals): (Vec<_>, Vec<_>) = lines
            .map(|(line, signals)| (&line.chunk.text, signals.values()))
            .unzip();
        json!({"requirement": self.0.core(), "lines": lines, "signals": signals})
    }

    /// Rows that the rules settle are given too, since they teach the reader about the others.
    pub fn for_reader(self) -> Value {
        json!(self.0.open().input())
    }
}

impl Comparison<'_> {
    pub fn training_signals(&self) -> Value {
        let (job, answers) = (self.job, &self.answers);
        let shown = job.posting.requirements.iter().zip(answers).map(|(row, answer)| {
            json!({"text": row.text, "status": answer.status, "chances": answer.chances, "ground": answer.ground})
        });
        json!({
            "shown": shown.collect::<Vec<_>>(),
            "work": self.standing.signals,
            "level": self.standing.level.signals,
            "grade": score::signals(job, answers, self.standing),
            "stems": stems(&job.posting),
        })
    }
}
