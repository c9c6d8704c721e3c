//! Remembers recent vectors, since postings repeat their phrases and a server sees the same resume
//! all day.

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Mutex, PoisonError},
};

use async_trait::async_trait;
use jobfit_base::error::Result;

use super::{Diagnosis, Embedder, ModelId, ReaderInput, Reading, Vector};
use crate::system::progress::Progress;

/// About 7 MB of vectors.
const CAPACITY: usize = 4096;

pub(crate) struct Cached<E> {
    inner: E,
    vectors: Mutex<HashMap<String, Vector>>,
}

impl<E> Cached<E> {
    pub fn new(inner: E) -> Self {
        Self {
            inner,
            vectors: Mutex::default(),
        }
    }
}

#[async_trait]
impl<E: Embedder> Embedder for Cached<E> {
    fn model(&self) -> ModelId {
        self.inner.model()
    }

    async fn embed(&self, texts: &[&str], progress: &Progress) -> Result<Vec<Vector>> {
        let (mut found, mut missing) = (HashMap::new(), BTreeSet::new());
        {
            let cache = self.vectors.lock().unwrap_or_else(PoisonError::into_inner);
            for &text in texts {
                if let Some(vector) = cache.get(text) {
                    found.insert(text, vector.clone());
                } else {
                    missing.insert(text);
                }
            }
        }
        let missing = Vec::from_iter(missing);
        tracing::trace!("embedding {} new texts of {}", missing.len(), texts.len());
        let fresh = self.inner.embed(&missing, progress).await?;

        let mut cache = self.vectors.lock().unwrap_or_else(PoisonError::into_inner);
        for (text, vector) in missing.into_iter().zip(fresh) {
            if cache.len() >= CAPACITY {
                cache.clear();
            }
            cache.insert(text.to_owned(), vector.clone());
            found.insert(text, vector);
        }
        Ok(texts.iter().map(|text| found[text].clone()).collect())
    }

    async fn read(&self, rows: Vec<ReaderInput>, progress: &Progress) -> Result<Vec<Reading>> {
        self.inner.read(rows, progress).await
    }

    async fn warm_up(&self, progress: &Progress) {
        self.inner.warm_up(progress).await;
    }

    async fn diagnose(&self) -> Diagnosis {
        self.inner.diagnose().await
    }
}
