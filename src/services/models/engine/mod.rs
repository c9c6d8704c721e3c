//! Runs ONNX graphs on ONNX Runtime if there is one, and in pure Rust otherwise.

mod onnx_runtime;
mod pure_rust;
mod word_table;

use std::{
    fmt,
    path::{Path, PathBuf},
};

use jobfit_base::error::{Error, ErrorKind, Result};

use crate::config::{EngineChoice, ModelSettings};

/// Token ids of `rows` texts, each padded to `width`.
pub(super) struct TokenBatch {
    pub rows: usize,
    pub width: usize,
    pub ids: Vec<i32>,
    /// 1 for a token, 0 for padding.
    pub mask: Vec<i32>,
}

impl TokenBatch {
    /// The values of each of the model's inputs, by name.
    fn inputs(&self) -> [(&'static str, Vec<i32>); 3] {
        [
            ("input_ids", self.ids.clone()),
            ("attention_mask", self.mask.clone()),
            ("token_type_ids", vec![0; self.ids.len()]),
        ]
    }
}

pub(super) trait Engine: Send + Sync {
    /// The last hidden state, as `rows × width × dimension` values.
    fn run(&self, batch: &TokenBatch) -> Result<Vec<f32>>;
}

/// Numbers, row after row.
pub(super) struct Matrix {
    shape: [usize; 2],
    values: Vec<f32>,
}

impl Matrix {
    pub fn new(values: Vec<f32>, columns: usize) -> Self {
        Self {
            shape: [values.len() / columns, columns],
            values,
        }
    }
}

/// A small network whose inputs are all matrices.
pub(super) trait Graph: Send + Sync {
    /// The values of each of the named `outputs`.
    fn run(&self, inputs: Vec<(&str, Matrix)>, outputs: &[&str]) -> Result<Vec<Vec<f32>>>;
}

/// The engine that the settings lead to.
pub(super) enum SelectedEngine {
    OnnxRuntime(PathBuf),
    PureRust,
}

impl SelectedEngine {
    /// An error means that an ONNX Runtime was asked for and cannot be loaded.
    pub fn from_settings(settings: &ModelSettings) -> Result<Self> {
        if settings.engine == Some(EngineChoice::Rten) {
            return Ok(Self::PureRust);
        }
        if let Some(library) = &settings.onnx_runtime {
            return onnx_runtime::open_library(library).map(|_| Self::OnnxRuntime(library.clone()));
        }
        let loads = |library: &PathBuf| {
            onnx_runtime::open_library(library)
                .inspect_err(|error| tracing::debug!("{}", error.message()))
                .is_ok()
        };
        match onnx_runtime::installed_libraries().find(loads) {
            Some(library) => Ok(Self::OnnxRuntime(library)),
            None if settings.engine.is_none() => Ok(Self::PureRust),
            None => Err(Error::config(
                "JOBFIT_ENGINE is `ort`, but no ONNX Runtime library was found",
                "Set ORT_DYLIB_PATH to one, or unset JOBFIT_ENGINE.",
            )),
        }
    }

    pub fn load(&self, model: &Path) -> Result<Box<dyn Engine>> {
        tracing::debug!("loading the model {} on {self}", model.display());
        Ok(match self {
            Self::OnnxRuntime(library) => {
                Box::new(onnx_runtime::OnnxRuntime::load(library, model)?)
            }
            Self::PureRust => Box::new(pure_rust::PureRust::load(model)?),
        })
    }

    pub fn load_graph(&self, graph: &[u8]) -> Result<Box<dyn Graph>> {
        Ok(match self {
            Self::OnnxRuntime(library) => {
                Box::new(onnx_runtime::OnnxRuntime::load_graph(library, graph)?)
            }
            Self::PureRust => Box::new(pure_rust::SmallGraph::load(graph)?),
        })
    }
}

impl fmt::Display for SelectedEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OnnxRuntime(library) => write!(f, "ONNX Runtime (ort) at {}", library.display()),
            Self::PureRust => f.write_str("rten (built in)"),
        }
    }
}

pub(super) fn failure(cause: impl fmt::Display) -> Error {
    let message = format!("cannot run the embedding model: {cause}");
    Error::new(ErrorKind::Model, message).with_hint("Run `jobfit doctor`.")
}
