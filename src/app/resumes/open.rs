//! Gets a resume ready for use: a stored one, or a file that is read, chunked and embedded.

use std::{collections::HashMap, fs};

use jiff::Timestamp;
use jobfit_base::{
    error::{Error, Result},
    text,
};
use jobfit_engine::{
    embedding::KnownVectors,
    resume::{Resume, ResumeRecord},
};
use sha2::{Digest, Sha256};

use crate::{
    app::Resumes,
    services::sources::is_url,
    store::vectors::{IndexedChunk, IndexedResume, Rebuilt},
    system::disk,
};

/// A resume that is ready to be searched.
pub(crate) struct OpenResume {
    pub indexed: IndexedResume,
    /// Whether the store has these very chunks, and so can search them. It does not for a file that
    /// was read for one command, or a resume whose chunks changed when it was read again.
    pub is_in_store: bool,
}

impl Resumes {
    /// The stored resume with this id, or the one ingested last.
    pub(crate) async fn stored(&self, id: Option<&str>) -> Result<OpenResume> {
        let id = match text::given(id) {
            Some(id) => id.to_owned(),
            None => self.store.last_stored().await?.ok_or_else(no_resume)?.id,
        };
        let Some(mut indexed) = self.store.get(&id).await? else {
            return Err(self.unknown_resume(&id).await);
        };
        let mut is_in_store = true;
        if !indexed.record.is_current() {
            // Only `reindex` stores the result, so that a command that reads never writes.
            let known = indexed.known_vectors();
            let read = self.read_again(&id, indexed.record, &known).await;
            let (record, chunks) = read.map_err(|error| error.about(&id))?;
            is_in_store = chunks == indexed.chunks;
            (indexed.record, indexed.chunks) = (record, chunks);
        }
        Ok(OpenResume {
            indexed,
            is_in_store,
        })
    }

    /// What `--resume` names: a file if there is one, or else a stored id.
    pub(crate) async fn file_or_stored(&self, name: Option<&str>) -> Result<OpenResume> {
        let is_file = |name: &str| fs::metadata(name).is_ok_and(|found| !found.is_dir());
        let Some(location) = name.filter(|name| is_url(name) || is_file(name)) else {
            return self.stored(name).await;
        };
        let read = self.inputs.read_resume(location).await;
        let (id, resume) = read.map_err(|error| error.about(location))?;
        let known = KnownVectors::default();
        Ok(OpenResume {
            indexed: self.indexed(&id, location, resume, &known).await?,
            is_in_store: false,
        })
    }

    pub(in crate::app) async fn unknown_resume(&self, id: &str) -> Error {
        let message = format!("`{id}` is not a stored resume");
        match self.store.list().await {
            Ok(stored) if stored.is_empty() => no_resume().about(message),
            Ok(stored) => {
                let ids: Vec<_> = stored.into_iter().map(|entry| entry.id).collect();
                Error::not_found(message, format!("The stored ones are: {}.", ids.join(", ")))
            }
            Err(error) => error,
        }
    }

    /// Brings a stored parse up to date, and gives its chunks.
    pub(super) async fn read_again(
        &self,
        id: &str,
        record: ResumeRecord,
        known: &KnownVectors,
    ) -> Result<Rebuilt> {
        let record = disk::blocking(move || record.brought_up_to_date()).await?;
        let chunks = self.index(id, &record.resume, known).await?;
        Ok((record, chunks))
    }

    /// Chunks `resume`, and embeds each chunk whose vector is not `known`.
    async fn index(
        &self,
        id: &str,
        resume: &Resume,
        known: &KnownVectors,
    ) -> Result<Vec<IndexedChunk>> {
        let chunks = resume.some_chunks()?;
        let texts: Vec<_> = chunks.iter().map(|chunk| chunk.text.as_str()).collect();
        let vectors = self.embedder.embed_unknown(&texts, known, &self.progress);
        let mut repeats = HashMap::new();
        let chunks = chunks.iter().zip(vectors.await?).map(|(chunk, vector)| {
            let repeat = repeats.entry(&chunk.text).or_insert(0);
            let digest = Sha256::digest(format!("{repeat} {}", chunk.text));
            *repeat += 1;
            IndexedChunk {
                id: format!("{id}#{}", text::hex(&digest[..6])),
                chunk: chunk.clone(),
                vector,
            }
        });
        Ok(chunks.collect())
    }

    /// `record` with its chunks, as of now.
    pub(super) async fn indexed(
        &self,
        id: &str,
        source: &str,
        record: ResumeRecord,
        known: &KnownVectors,
    ) -> Result<IndexedResume> {
        Ok(IndexedResume {
            chunks: self.index(id, &record.resume, known).await?,
            id: id.to_owned(),
            source: source.to_owned(),
            ingested_at: Timestamp::now(),
            record,
        })
    }
}

fn no_resume() -> Error {
    Error::not_found(
        "no resume has been ingested yet",
        "Run `jobfit ingest YOUR_RESUME.pdf` or call the ingest_resume tool; on the command line, \
         `--resume FILE` also works.",
    )
}
