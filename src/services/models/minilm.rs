//! all-MiniLM-L6-v2, fetched and loaded when it is first needed.

use std::{path::Path, sync::Arc};

use async_trait::async_trait;
use jobfit_base::error::{Error, ErrorKind, Result};
use jobfit_engine::embedding::DIMENSION;
use tokenizers::{Tokenizer, TruncationParams};
use tokio::sync::OnceCell;

use super::{
    Diagnosis, Embedder, ModelId, ReaderInput, Reading, Vector,
    download::{FileState, PinnedFile},
    engine::{SelectedEngine, failure},
    loaded::LoadedModel,
    reader::Reader,
};
use crate::{
    config::ModelSettings,
    system::{disk, progress::Progress},
};

const NAME: &str = "all-MiniLM-L6-v2";
const MAX_TOKENS: usize = 256;

const LOCATION: &str = "Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9";
const WEIGHTS: PinnedFile = PinnedFile {
    location: LOCATION,
    path: "onnx/model.onnx",
    bytes: 90_387_606,
    sha256: "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
};
const TOKENIZER: PinnedFile = PinnedFile {
    location: LOCATION,
    path: "tokenizer.json",
    bytes: 711_661,
    sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
};

pub(crate) struct MiniLm {
    settings: ModelSettings,
    loaded: OnceCell<Arc<LoadedModel>>,
}

impl MiniLm {
    pub fn new(settings: ModelSettings) -> Self {
        Self {
            settings,
            loaded: OnceCell::new(),
        }
    }

    async fn load(&self, progress: &Progress) -> Result<Arc<LoadedModel>> {
        let ModelSettings { folder, hub, .. } = &self.settings;
        let tokenizer = TOKENIZER.ensure(folder, hub, progress).await?;
        let weights = WEIGHTS.ensure(folder, hub, progress).await?;
        let (settings, progress) = (self.settings.clone(), progress.clone());
        let selected = Arc::new(disk::blocking(move || select_engine(&settings, &progress)).await?);
        let for_reader = selected.clone();
        let engine = disk::blocking(move || selected.load(&weights));
        let rest =
            disk::blocking(move || Ok((load_tokenizer(&tokenizer)?, Reader::load(&for_reader)?)));
        let (engine, (tokenizer, reader)) = tokio::try_join!(engine, rest)?;
        Ok(Arc::new(LoadedModel::new(tokenizer, engine, reader)))
    }
}

/// Both engines give the same vectors, so a broken library need not stop the work unless `ort` was
/// demanded.
fn select_engine(settings: &ModelSettings, progress: &Progress) -> Result<SelectedEngine> {
    match SelectedEngine::from_settings(settings) {
        Err(error) if settings.engine.is_none() => {
            progress.warn(&format!("{}; using the built-in engine", error.message()));
            Ok(SelectedEngine::PureRust)
        }
        selected => selected,
    }
}

/// Says where the model is, or `None` if it has yet to be fetched. A damaged file is an error.
fn describe_files(folder: &Path) -> Result<Option<String>> {
    match [WEIGHTS.state(folder), TOKENIZER.state(folder)] {
        [FileState::Damaged(path), _] | [_, FileState::Damaged(path)] => {
            let message = format!("{} fails its checksum", path.display());
            Err(Error::new(ErrorKind::Model, message)
                .with_hint("The next `jobfit ingest` or `jobfit evaluate` fetches it again."))
        }
        [FileState::Verified(_), FileState::Verified(_)] => {
            Ok(Some(format!("{NAME} in {}", folder.display())))
        }
        _ => Ok(None),
    }
}

fn load_tokenizer(path: &Path) -> Result<Tokenizer> {
    let mut tokenizer = Tokenizer::from_file(path).map_err(failure)?;
    // The file pads and cuts to 128 tokens; the model reads 256.
    let truncation = TruncationParams {
        max_length: MAX_TOKENS,
        ..TruncationParams::default()
    };
    tokenizer
        .with_padding(None)
        .with_truncation(Some(truncation))
        .map_err(failure)?;
    Ok(tokenizer)
}

#[async_trait]
impl Embedder for MiniLm {
    fn model(&self) -> ModelId {
        ModelId {
            name: NAME.to_owned(),
            dimension: DIMENSION,
        }
    }

    async fn embed(&self, texts: &[&str], progress: &Progress) -> Result<Vec<Vector>> {
        if texts.is_empty() {
            return Ok(Vec::new());
        }
        let loaded = Arc::clone(self.loaded.get_or_try_init(|| self.load(progress)).await?);
        let texts: Vec<_> = texts.iter().map(|&text| text.to_owned()).collect();
        let progress = progress.clone();
        disk::blocking(move || loaded.embed(&texts, &progress)).await
    }

    async fn read(&self, rows: Vec<ReaderInput>, progress: &Progress) -> Result<Vec<Reading>> {
        if rows.is_empty() {
            return Ok(Vec::new());
        }
        let loaded = Arc::clone(self.loaded.get_or_try_init(|| self.load(progress)).await?);
        disk::blocking(move || loaded.read(&rows)).await
    }

    async fn warm_up(&self, progress: &Progress) {
        let folder = self.settings.folder.clone();
        if let Ok(Some(_)) = disk::blocking(move || describe_files(&folder)).await {
            // The call that needs the model tries again, and reports what is wrong.
            let _ = self.loaded.get_or_try_init(|| self.load(progress)).await;
        }
    }

    async fn diagnose(&self) -> Diagnosis {
        let (folder, settings) = (self.settings.folder.clone(), self.settings.clone());
        let files = disk::blocking(move || describe_files(&folder));
        let engine =
            disk::blocking(move || Ok(SelectedEngine::from_settings(&settings)?.to_string()));
        Diagnosis {
            files: files.await,
            engine: engine.await,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::{EngineChoice, Settings};

    /// Texts and their vectors from sentence-transformers; `scripts/reference_vectors.py` writes
    /// the file.
    fn reference() -> Vec<(String, Vec<f32>)> {
        let json = include_str!("../../../tests/fixtures/reference_vectors.json");
        serde_json::from_str(json).unwrap()
    }

    /// The values of all the vectors, one after another.
    async fn embed_reference_texts(engine: EngineChoice) -> Vec<f32> {
        let model = MiniLm::new(ModelSettings {
            engine: Some(engine),
            ..Settings::load().unwrap().model
        });
        let reference = reference();
        let texts: Vec<&str> = reference.iter().map(|(text, _)| text.as_str()).collect();
        let vectors = model.embed(&texts, &Progress::default()).await.unwrap();
        vectors.iter().flat_map(Vector::values).copied().collect()
    }

    fn assert_close(got: &[f32], want: &[f32]) {
        assert_eq!(got.len(), want.len());
        let differences = got.iter().zip(want).map(|(a, b)| (a - b).abs());
        let largest = differences.fold(0.0, f32::max);
        assert!(largest < 1e-5, "values differ by {largest}");
    }

    fn reference_vectors() -> Vec<f32> {
        reference().into_iter().flat_map(|(_, it)| it).collect()
    }

    #[tokio::test]
    async fn rten_agrees_with_sentence_transformers() {
        let vectors = embed_reference_texts(EngineChoice::Rten).await;
        assert_close(&vectors, &reference_vectors());
    }

    #[tokio::test]
    #[cfg_attr(
        not(has_onnx_runtime),
        ignore = "set ORT_DYLIB_PATH to an ONNX Runtime library"
    )]
    async fn onnx_runtime_agrees_with_sentence_transformers_and_rten() {
        let vectors = embed_reference_texts(EngineChoice::Ort).await;
        assert_close(&vectors, &reference_vectors());
        assert_close(&vectors, &embed_reference_texts(EngineChoice::Rten).await);
    }
}
