//! The model in memory. One run over a text gives its vector, which is the mean of its tokens, and
//! the tokens' states, which the reader takes up.

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use jobfit_base::{error::Result, network::add_to};
use jobfit_engine::embedding::DIMENSION;
use tokenizers::Tokenizer;

use super::{
    ReaderInput, Reading, Vector,
    batches::{self, TokenisedText},
    engine::{Engine, failure},
    reader::{REQUIREMENT_TOKENS, Reader},
    states::{RecentStates, TokenStates},
};
use crate::system::progress::{Progress, Task};

/// The states of this many rows' texts are held at once.
const ROWS_AT_ONCE: usize = 32;

pub(super) struct LoadedModel {
    tokenizer: Tokenizer,
    engine: Box<dyn Engine>,
    reader: Reader,
    recent: Mutex<RecentStates>,
}

impl LoadedModel {
    pub fn new(tokenizer: Tokenizer, engine: Box<dyn Engine>, reader: Reader) -> Self {
        Self {
            tokenizer,
            engine,
            reader,
            recent: Mutex::default(),
        }
    }

    pub fn embed(&self, texts: &[String], progress: &Progress) -> Result<Vec<Vector>> {
        let texts: Vec<_> = texts.iter().map(String::as_str).collect();
        self.run(&texts, progress, |vector, _| vector)
    }

    pub fn read(&self, rows: &[ReaderInput]) -> Result<Vec<Reading>> {
        let mut readings = Vec::new();
        for rows in rows.chunks(ROWS_AT_ONCE) {
            let texts = rows
                .iter()
                .flat_map(|row| row.lines.iter().chain([&row.requirement]));
            let states = self.states(texts.map(String::as_str).collect())?;
            readings.extend(batches::on_every_core(rows, |row| {
                let lines: Vec<_> = row
                    .lines
                    .iter()
                    .map(|line| states[line.as_str()].clone())
                    .collect();
                self.reader
                    .read(row, &states[row.requirement.as_str()], &lines)
            })?);
        }
        Ok(readings)
    }

    fn states<'a>(&self, texts: BTreeSet<&'a str>) -> Result<HashMap<&'a str, Arc<TokenStates>>> {
        let remembered = |&text: &&'a str| Some((text, self.recent().get(text)?));
        let mut states: HashMap<_, _> = texts.iter().filter_map(remembered).collect();
        let missing: Vec<_> = texts
            .into_iter()
            .filter(|text| !states.contains_key(text))
            .collect();
        let fresh = self.run(&missing, &Progress::default(), |_, states| states)?;
        states.extend(missing.into_iter().zip(fresh));
        Ok(states)
    }

    fn recent(&self) -> MutexGuard<'_, RecentStates> {
        self.recent.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs the model on each text, and gives what `keep` makes of the results, in order.
    fn run<T: Send>(
        &self,
        texts: &[&str],
        progress: &Progress,
        keep: impl Fn(Vector, Arc<TokenStates>) -> T + Sync,
    ) -> Result<Vec<T>> {
        let (mut rows, mut spans) = (Vec::new(), Vec::new());
        for (position, &text) in texts.iter().enumerate() {
            let encoding = self.tokenizer.encode(text, true).map_err(failure)?;
            let tokens = encoding.get_ids().to_vec();
            rows.push(TokenisedText { position, tokens });
            let offsets = encoding.get_offsets().iter().take(REQUIREMENT_TOKENS);
            spans.push(Vec::from_iter(offsets.map(|&(start, end)| start..end)));
        }
        let done = Mutex::new(0);
        let mut kept = batches::run_all(rows, |rows| {
            let batch = batches::padded(rows);
            let hidden = self.engine.run(&batch)?;
            // Reported under the lock, so that the count never goes back.
            let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
            *done += rows.len() as u64;
            progress.step(Task::Embedding, *done, texts.len() as u64);
            let result = |(row, padded): (&TokenisedText, &[f32])| {
                let spans = spans[row.position].clone();
                let values = padded[..spans.len() * DIMENSION].to_vec();
                let states = Arc::new(TokenStates { values, spans });
                self.recent().insert(texts[row.position], states.clone());
                let mean = mean_of_tokens(&padded[..row.tokens.len() * DIMENSION]);
                (row.position, keep(mean, states))
            };
            let padded_states = hidden.chunks_exact(batch.width * DIMENSION);
            Ok(rows.iter().zip(padded_states).map(result).collect())
        })?;
        kept.sort_by_key(|(position, _)| *position);
        Ok(kept.into_iter().map(|(_, result)| result).collect())
    }
}

fn mean_of_tokens(states: &[f32]) -> Vector {
    let mut sum = [0.0; DIMENSION];
    let tokens = states.chunks_exact(DIMENSION);
    tokens.for_each(|token| add_to(&mut sum, token));
    Vector::normalised(&sum)
}
