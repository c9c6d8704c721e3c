//! The reader: a small cross-encoder, built into the program, on top of the embedding model's token
//! states. `training/reader.py` trains it.

use std::sync::Arc;

use jobfit_base::error::Result;
use jobfit_engine::{
    embedding::DIMENSION,
    fit::{ReaderInput, Reading},
};

use super::{
    engine::{Graph, Matrix, SelectedEngine, failure},
    states::TokenStates,
};

/// The reader was trained on no more of a requirement, and of a line, than this.
pub(super) const REQUIREMENT_TOKENS: usize = 64;
const LINE_TOKENS: usize = 56;

pub(super) struct Reader(Box<dyn Graph>);

impl Reader {
    pub fn load(engine: &SelectedEngine) -> Result<Self> {
        engine.load_graph(include_bytes!("reader.onnx")).map(Self)
    }

    /// Reads one row by itself, so that its answer never depends on another's.
    pub fn read(
        &self,
        input: &ReaderInput,
        requirement: &TokenStates,
        lines: &[Arc<TokenStates>],
    ) -> Result<Reading> {
        let longest = lines.iter().map(|line| line.spans.len()).max();
        let width = longest.unwrap_or(0).min(LINE_TOKENS);
        let (mut padded, mut mask) = (Vec::new(), Vec::new());
        for (count, line) in (1..).zip(lines) {
            padded.extend_from_slice(line.first(width));
            padded.resize(count * width * DIMENSION, 0.0);
            mask.extend((0..width).map(|token| f32::from(token < line.spans.len())));
        }
        let mut inputs = vec![
            (
                "requirement",
                Matrix::new(requirement.values.clone(), DIMENSION),
            ),
            ("lines", Matrix::new(padded, DIMENSION)),
            ("line_mask", Matrix::new(mask, width)),
        ];
        let tables = input.tables(&requirement.spans).into_iter();
        inputs.extend(tables.map(|(name, rows)| (name, Matrix::new(rows.concat(), rows[0].len()))));
        let outputs = self.0.run(inputs, &["statuses", "supports", "counts"])?;
        let unexpected = |_| failure("the reader's answer has the wrong shape");
        let [statuses, lines, roles] = outputs.try_into().map_err(unexpected)?;
        Ok(Reading {
            statuses: std::array::from_fn(|status| statuses[status]),
            lines,
            roles,
        })
    }
}
