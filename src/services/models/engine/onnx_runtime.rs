//! Microsoft's ONNX Runtime, loaded at run time through `ort`.

use std::{
    env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use jobfit_base::error::{Error, Result};
use ort::{environment::Environment, session::Session, value::Tensor};

use super::{Engine, Graph, Matrix, TokenBatch, failure};

/// The ONNX Runtime libraries in the usual folders. Only absolute paths are tried: some systems
/// look for a bare name in the working folder, which may be a stranger's.
pub(super) fn installed_libraries() -> impl Iterator<Item = PathBuf> {
    let program = std::env::current_exe().unwrap_or_default();
    let beside_program = program.parent().map(Path::to_owned);
    let system = [
        "/usr/local/lib",
        "/opt/homebrew/lib",
        "/usr/lib",
        "/usr/lib64",
    ];
    beside_program
        .into_iter()
        .chain(system.map(PathBuf::from))
        .chain([format!("/usr/lib/{ARCH}-linux-gnu").into()])
        .map(|folder| folder.join(format!("{DLL_PREFIX}onnxruntime{DLL_SUFFIX}")))
        .filter(|library| library.is_absolute() && library.is_file())
}

/// A process can load only one ONNX Runtime, so the first library that loads stays.
static ENVIRONMENT: Mutex<Option<Environment>> = Mutex::new(None);

pub(super) fn open_library(library: &Path) -> Result<Environment> {
    let mut shared = ENVIRONMENT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(environment) = &*shared {
        return Ok(environment.clone());
    }
    let builder = ort::init_from(library).map_err(|cause| {
        let library = library.display();
        let message = format!("cannot load ONNX Runtime from {library}: {cause}");
        let hint = "Point ORT_DYLIB_PATH at version 1.17 or later, or unset it to use the \
                    built-in engine.";
        Error::config(message, hint)
    })?;
    let environment = builder.with_telemetry(false).build().map_err(failure)?;
    Ok(shared.insert(environment).clone())
}

pub(super) struct OnnxRuntime(Mutex<Session>);

impl OnnxRuntime {
    pub fn load(library: &Path, model: &Path) -> Result<Self> {
        let session = Session::builder(&open_library(library)?)
            .map_err(failure)?
            .commit_from_file(model)
            .map_err(failure)?;
        Ok(Self(Mutex::new(session)))
    }

    /// It runs on the caller's thread, since a pool's threads would spin against the larger model's.
    pub fn load_graph(library: &Path, graph: &[u8]) -> Result<Self> {
        let builder = Session::builder(&open_library(library)?).map_err(failure)?;
        let mut builder = builder.with_intra_threads(1).map_err(failure)?;
        Ok(Self(Mutex::new(
            builder.commit_from_memory(graph).map_err(failure)?,
        )))
    }
}

impl Graph for OnnxRuntime {
    fn run(&self, inputs: Vec<(&str, Matrix)>, outputs: &[&str]) -> Result<Vec<Vec<f32>>> {
        let mut tensors = Vec::new();
        for (name, Matrix { shape, values }) in inputs {
            tensors.push((name, Tensor::from_array((shape, values)).map_err(failure)?));
        }
        let mut session = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let results = session.run(tensors).map_err(failure)?;
        let values = |&name: &&str| {
            let (_, values) = results[name].try_extract_tensor::<f32>().map_err(failure)?;
            Ok(values.to_vec())
        };
        outputs.iter().map(values).collect()
    }
}

impl Engine for OnnxRuntime {
    fn run(&self, batch: &TokenBatch) -> Result<Vec<f32>> {
        let mut inputs = Vec::new();
        for (name, values) in batch.inputs() {
            let values: Vec<i64> = values.into_iter().map(i64::from).collect();
            let tensor = Tensor::from_array(([batch.rows, batch.width], values));
            inputs.push((name, tensor.map_err(failure)?));
        }
        let mut session = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let outputs = session.run(inputs).map_err(failure)?;
        let (_, hidden) = outputs[0].try_extract_tensor::<f32>().map_err(failure)?;
        Ok(hidden.to_vec())
    }
}
