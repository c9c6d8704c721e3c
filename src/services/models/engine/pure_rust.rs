//! The `rten` engine, which needs nothing installed.

use std::{
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use jobfit_base::error::Result;
use jobfit_engine::embedding::DIMENSION;
use rten::{Model, ModelOptions, RunOptions, ThreadPool};
use rten_tensor::{NdTensor, Tensor};

use super::{
    Engine, Graph, Matrix, TokenBatch, failure,
    word_table::{self, WordTable},
};
use crate::services::models::batches;

pub(super) struct PureRust {
    model: Model,
    words: WordTable,
    threads: ThreadPools,
}

pub(super) struct SmallGraph {
    model: Model,
    threads: ThreadPools,
}

/// Thread pools that are not in use. Each run takes one for itself, because runs that share a pool
/// wait for one another at every step.
#[derive(Default)]
struct ThreadPools(Mutex<Vec<Arc<ThreadPool>>>);

impl ThreadPools {
    fn with_one<T>(&self, run: impl FnOnce(RunOptions) -> T) -> T {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let threads = idle().pop();
        let threads = threads
            .unwrap_or_else(|| Arc::new(ThreadPool::with_num_threads(batches::cores_for_each())));
        let result = run(RunOptions::default().with_thread_pool(Some(threads.clone())));
        idle().push(threads);
        result
    }
}

fn load(model: Vec<u8>) -> Result<Model> {
    let mut options = ModelOptions::with_all_ops();
    options.prepack_weights(true).load(model).map_err(failure)
}

impl PureRust {
    pub fn load(model: &Path) -> Result<Self> {
        let (words, rest) = WordTable::split_from(model).map_err(failure)?;
        Ok(Self {
            model: load(rest)?,
            words,
            threads: ThreadPools::default(),
        })
    }
}

impl Engine for PureRust {
    fn run(&self, batch: &TokenBatch) -> Result<Vec<f32>> {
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
        let outputs = self
            .threads
            .with_one(|options| self.model.run_n(inputs, [output], Some(options)));
        let [hidden] = outputs.map_err(failure)?;
        let hidden = Tensor::<f32>::try_from(hidden).map_err(failure)?;
        Ok(hidden.into_data())
    }
}

impl SmallGraph {
    pub fn load(graph: &[u8]) -> Result<Self> {
        Ok(Self {
            model: load(graph.to_vec())?,
            threads: ThreadPools::default(),
        })
    }
}

impl Graph for SmallGraph {
    fn run(&self, inputs: Vec<(&str, Matrix)>, outputs: &[&str]) -> Result<Vec<Vec<f32>>> {
        let node = |name: &str| self.model.node_id(name).map_err(failure);
        let mut tensors = Vec::new();
        for (name, Matrix { shape, values }) in inputs {
            tensors.push((node(name)?, NdTensor::from_data(shape, values).into()));
        }
        let outputs = outputs
            .iter()
            .map(|name| node(name))
            .collect::<Result<Vec<_>>>()?;
        let results = self
            .threads
            .with_one(|options| self.model.run(tensors, &outputs, Some(options)));
        let values = |result| {
            Ok(Tensor::<f32>::try_from(result)
                .map_err(failure)?
                .into_data())
        };
        results.map_err(failure)?.into_iter().map(values).collect()
    }
}
