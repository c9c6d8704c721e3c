//! Gets a resume ready for use: a stored one, or a file that is read, chunked and embedded.

use std::{collections::HashMap, path::Path};

use jiff::Timestamp;
use jobfit_base::{
    error::{Error, Result},
    text,
};
use jobfit_engine::{embedding::Vector, resume::Resume};
use sha2::{Digest, Sha256};

use crate::{
    app::App,
    services::sources::is_url,
    store::vectors::{IndexedChunk, IndexedResume},
    system::disk,
};

/// A resume that is ready to be searched.
pub(crate) struct OpenResume {
    pub indexed: IndexedResume,
    /// False for a file that was read for this one command.
    pub stored: bool,
}

impl App {
    /// The stored resume with this id, or the one ingested last.
    pub(crate) async fn stored_resume(&self, id: Option<&str>) -> Result<OpenResume> {
        let id = match text::given(id) {
            Some(id) => id.to_owned(),
            None => self.vectors.last_stored().await?.ok_or_else(no_resume)?.id,
        };
        match self.vectors.get(&id).await? {
            Some(indexed) => Ok(OpenResume {
                indexed,
                stored: true,
            }),
            None => Err(self.unknown_resume(&id).await),
        }
    }

    /// What `--resume` names: a file if there is one, or else a stored id.
    pub(crate) async fn resume_file_or_id(&self, name: Option<&str>) -> Result<OpenResume> {
        let Some(location) = name.filter(|name| {
            is_url(name)
                || Path::new(name)
                    .metadata()
                    .is_ok_and(|found| !found.is_dir())
        }) else {
            return self.stored_resume(name).await;
        };
        let (id, resume) = self
            .read_resume(location)
            .await
            .map_err(|error| error.about(location))?;
        Ok(OpenResume {
            indexed: self
                .index(id, location.to_owned(), resume, &HashMap::new())
                .await?,
            stored: false,
        })
    }

    pub(in crate::app) async fn unknown_resume(&self, id: &str) -> Error {
        let message = format!("`{id}` is not a stored resume");
        match self.vectors.list().await {
            Ok(stored) if stored.is_empty() => no_resume().about(message),
            Ok(stored) => {
                let ids: Vec<_> = stored.into_iter().map(|entry| entry.id).collect();
                Error::not_found(message, format!("The stored ones are: {}.", ids.join(", ")))
            }
            Err(error) => error,
        }
    }

    /// The resume at `location`, and the id that it gets by default.
    pub(crate) async fn read_resume(&self, location: &str) -> Result<(String, Resume)> {
        let source = self
            .sources
            .iter()
            .find(|source| source.handles(location))
            .ok_or_else(|| {
                Error::invalid(
                    "jobfit cannot fetch a resume from this address",
                    "Give a Google Docs or Drive link, or download the file and name that instead.",
                )
            })?;
        let file = source.fetch(location).await?;
        Ok((file.default_id, self.parse_resume(file.bytes).await?))
    }

    pub(in crate::app) async fn parse_resume(&self, bytes: Vec<u8>) -> Result<Resume> {
        let isolation = self.isolation.clone();
        disk::blocking(move || Resume::parse(&isolation.read(&bytes)?)).await
    }

    /// Chunks `resume` and embeds each text that is not among the `known` ones.
    pub(in crate::app) async fn index(
        &self,
        id: String,
        source: String,
        resume: Resume,
        known: &HashMap<&str, &Vector>,
    ) -> Result<IndexedResume> {
        let chunks = resume.some_chunks()?;
        let new: Vec<&str> = chunks
            .iter()
            .map(|chunk| chunk.text.as_str())
            .filter(|text| !known.contains_key(text))
            .collect();
        let fresh = self.embedder.embed(&new, &self.progress).await?;
        let vectors: HashMap<&str, &Vector> =
            new.into_iter().zip(&fresh).chain(known.clone()).collect();

        let mut repeats = HashMap::new();
        let chunks = chunks.iter().map(|chunk| {
            let repeat = repeats
                .entry(&chunk.text)
                .and_modify(|count| *count += 1)
                .or_insert(0);
            let digest = Sha256::digest(format!("{repeat} {}", chunk.text));
            let vector = vectors[chunk.text.as_str()].clone();
            IndexedChunk {
                id: format!("{id}#{}", text::hex(&digest[..6])),
                chunk: chunk.clone(),
                vector,
            }
        });
        Ok(IndexedResume {
            chunks: chunks.collect(),
            id,
            source,
            ingested_at: Timestamp::now(),
            resume,
        })
    }
}

pub(in crate::app) fn no_resume() -> Error {
    Error::not_found(
        "no resume has been ingested yet",
        "Run `jobfit ingest YOUR_RESUME.pdf` or call the ingest_resume tool; on the command line, \
         `--resume FILE` also works.",
    )
}
