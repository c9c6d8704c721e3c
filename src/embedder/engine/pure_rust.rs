//! The `rten` engine, which needs nothing installed.

use std::path::Path;

use rten::{Model, ModelOptions};
use rten_tensor::{NdTensor, Tensor};

use super::{Batch, Engine, failure};
use crate::Result;

pub(super) struct PureRust(Model);

impl PureRust {
    pub fn load(model: &Path) -> Result<Self> {
        ModelOptions::with_all_ops().prepack_weights(true).load_file(model).map(Self).map_err(failure)
    }
}

impl Engine for PureRust {
    fn run(&self, batch: &Batch) -> Result<Vec<f32>> {
        let mut inputs = Vec::new();
        for (name, values) in batch.inputs() {
            let tensor = NdTensor::from_data([batch.rows, batch.width], values);
            inputs.push((self.0.node_id(name).map_err(failure)?, tensor.into()));
        }
        let output = self.0.node_id("last_hidden_state").map_err(failure)?;
        let [hidden] = self.0.run_n(inputs, [output], None).map_err(failure)?;
        Ok(Tensor::<f32>::try_from(hidden).map_err(failure)?.into_data())
    }
}
