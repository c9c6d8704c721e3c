//! The `rten` engine, which needs nothing installed.

use std::{
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use jobfit_base::error::Result;
use rten::{Model, ModelOptions, RunOptions, ThreadPool};
use rten_tensor::{NdTensor, Tensor};

use super::{
    Engine, TokenBatch, failure,
    word_table::{self, WordTable},
};
use crate::services::models::{batches, minilm::DIMENSION};

pub(super) struct PureRust {
    model: Model,
    words: WordTable,
    /// Thread pools that are not in use. Each running batch takes one for itself, because batches
    /// that share a pool wait for one another at every step.
    idle: Mutex<Vec<Arc<ThreadPool>>>,
}

impl PureRust {
    pub fn load(model: &Path) -> Result<Self> {
        let (words, rest) = WordTable::split_from(model).map_err(failure)?;
        let model = ModelOptions::with_all_ops()
            .prepack_weights(true)
            .load(rest)
            .map_err(failure)?;
        Ok(Self {
            model,
            words,
            idle: Mutex::default(),
        })
    }

    fn run_on(&self, threads: Arc<ThreadPool>, batch: &TokenBatch) -> Result<Vec<f32>> {
        let node = |name: &str| self.model.node_id(name).map_err(failure);
        let rows = self.words.rows(&batch.ids).map_err(failure)?;
        let table = NdTensor::from_data([batch.ids.len(), DIMENSION], rows);
        let mut inputs = vec![(node(word_table::INPUT)?, table.into())];
        // The table above holds only this batch's tokens, in order, so each id becomes its index.
        let batch = TokenBatch {
            ids: (0..batch.ids.len() as i32).collect(),
            mask: batch.mask.clone(),
            ..*batch
        };
        for (name, values) in batch.inputs() {
            let tensor = NdTensor::from_data([batch.rows, batch.width], values);
            inputs.push((node(name)?, tensor.into()));
        }
        let output = node("last_hidden_state")?;
        let options = RunOptions::default().with_thread_pool(Some(threads));
        let outputs = self.model.run_n(inputs, [output], Some(options));
        let [hidden] = outputs.map_err(failure)?;
        let hidden = Tensor::<f32>::try_from(hidden).map_err(failure)?;
        Ok(hidden.into_data())
    }
}

impl Engine for PureRust {
    fn run(&self, batch: &TokenBatch) -> Result<Vec<f32>> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let threads = idle().pop();
        let threads = threads
            .unwrap_or_else(|| Arc::new(ThreadPool::with_num_threads(batches::cores_for_each())));
        let hidden = self.run_on(threads.clone(), batch);
        idle().push(threads);
        hidden
    }
}
