//! Finds and reads what a caller points at: a resume, a posting, the user's own vocabulary.

mod postings;

use std::{
    borrow::Cow,
    collections::HashMap,
    path::{Path, PathBuf},
};

use jiff::Timestamp;
use sha2::{Digest, Sha256};

pub(super) use self::postings::text_or_null;
use super::App;
use crate::{
    Error, Result, disk,
    embed::Vector,
    resume::Resume,
    skills::Vocabulary,
    source::is_url,
    text,
    vectors::{IndexedChunk, IndexedResume},
};

/// The only files that a model may name, and those that a folder of postings is searched for.
pub(super) const DOCUMENT_EXTENSIONS: [&str; 11] =
    ["pdf", "docx", "doc", "odt", "rtf", "txt", "text", "md", "markdown", "html", "htm"];

/// A resume that is ready to be searched.
pub(crate) struct OpenResume {
    pub indexed: IndexedResume,
    /// False for a file that was read for this one command.
    pub stored: bool,
}

impl App {
    /// The stored resume with this id, or the one ingested last.
    pub(crate) async fn stored_resume(&self, id: Option<&str>) -> Result<OpenResume> {
        let id = match id.map(str::trim).filter(|id| !id.is_empty()) {
            Some(id) => id.to_owned(),
            None => self.vectors.last_stored().await?.ok_or_else(no_resume)?.id,
        };
        match self.vectors.get(&id).await? {
            Some(indexed) => Ok(OpenResume { indexed, stored: true }),
            None => Err(self.unknown_resume(&id).await),
        }
    }

    /// What `--resume` names: a file if there is one, or else a stored id.
    pub(crate) async fn resume_file_or_id(&self, name: Option<&str>) -> Result<OpenResume> {
        let Some(location) =
            name.filter(|name| is_url(name) || Path::new(name).metadata().is_ok_and(|found| !found.is_dir()))
        else {
            return self.stored_resume(name).await;
        };
        let (id, resume) = self.read_resume(location).await.map_err(|error| error.about(location))?;
        Ok(OpenResume { indexed: self.index(id, location.to_owned(), resume, &HashMap::new()).await?, stored: false })
    }

    pub(super) async fn unknown_resume(&self, id: &str) -> Error {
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
        let source = self.sources.iter().find(|source| source.handles(location)).ok_or_else(|| {
            Error::invalid(
                "jobfit cannot fetch a resume from this address",
                "Give a Google Docs or Drive link, or download the file and name that instead.",
            )
        })?;
        let file = source.fetch(location).await?;
        let isolation = self.isolation.clone();
        let resume = disk::blocking(move || Resume::parse(&isolation.read(&file.bytes)?)).await?;
        Ok((file.default_id, resume))
    }

    /// Chunks `resume` and embeds each text that is not among the `known` ones.
    pub(super) async fn index(
        &self,
        id: String,
        source: String,
        resume: Resume,
        known: &HashMap<&str, &Vector>,
    ) -> Result<IndexedResume> {
        let chunks = resume.chunks();
        if chunks.is_empty() {
            return Err(Error::unreadable(
                "the resume holds nothing but a name and contact details",
                "Check what was read with `jobfit inspect resume`.",
            ));
        }
        let new: Vec<&str> =
            chunks.iter().map(|chunk| chunk.text.as_str()).filter(|text| !known.contains_key(text)).collect();
        let fresh = self.embedder.embed(&new, &self.progress).await?;
        let vectors: HashMap<&str, &Vector> = new.into_iter().zip(&fresh).chain(known.clone()).collect();

        let mut repeats = HashMap::new();
        let chunks = chunks.iter().map(|chunk| {
            let repeat = repeats.entry(&chunk.text).and_modify(|count| *count += 1).or_insert(0);
            let digest = Sha256::digest(format!("{repeat} {}", chunk.text));
            let vector = vectors[chunk.text.as_str()].clone();
            IndexedChunk { id: format!("{id}#{}", text::hex(&digest[..6])), chunk: chunk.clone(), vector }
        });
        Ok(IndexedResume { chunks: chunks.collect(), id, source, ingested_at: Timestamp::now(), resume })
    }

    /// A path that a model supplied, which must name a document.
    pub(super) fn document_path(&self, path: &str) -> Result<String> {
        let path = self.supplied_path(path.trim())?;
        let target = path.canonicalize().map_err(|cause| Error::file("read", &path, &cause))?;
        if !(target.is_file() && (is_document(&target) || is_json(&target))) {
            let hint = format!("Name a file that ends in {} or json.", DOCUMENT_EXTENSIONS.join(", "));
            return Err(Error::invalid(format!("{} is not a document", path.display()), hint));
        }
        Ok(path.to_string_lossy().into_owned())
    }

    /// The built-in vocabulary, with the user's `skills.txt` if there is one.
    pub(crate) fn vocabulary(&self) -> Result<Cow<'static, Vocabulary>> {
        let Some(path) = self.settings.skills_file() else { return Ok(Cow::Borrowed(Vocabulary::builtin())) };
        Vocabulary::extended(&disk::read_text(&path)?).map(Cow::Owned).map_err(|error| error.about(path.display()))
    }
}

/// `source` itself, or the documents in it and below it, in order, if it is a folder.
pub(crate) fn postings_in(source: &str) -> Result<Vec<String>> {
    if !Path::new(source).is_dir() {
        return Ok(vec![source.to_owned()]);
    }
    let (mut files, mut folders) = (Vec::new(), vec![PathBuf::from(source)]);
    while let Some(folder) = folders.pop() {
        let unreadable = |cause| Error::file("read", &folder, &cause);
        for entry in folder.read_dir().map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            // Hidden files, Word's lock files, and the pictures and scripts beside a saved page.
            if name.starts_with(['.', '~']) || name.ends_with("_files") {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if is_document(&path) {
                files.push(path.to_string_lossy().into_owned());
            }
        }
    }
    if files.is_empty() {
        return Err(Error::not_found(
            format!("{source} holds no posting"),
            format!("Postings end in {}.", DOCUMENT_EXTENSIONS.join(", ")),
        ));
    }
    files.sort();
    Ok(files)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

pub(super) fn is_document(path: &Path) -> bool {
    has_extension(path, &DOCUMENT_EXTENSIONS)
}

/// Of JSON files only a JSON Resume can be read, so others stay private.
pub(super) fn is_json(path: &Path) -> bool {
    has_extension(path, &["json"])
}

pub(super) fn no_resume() -> Error {
    Error::not_found(
        "no resume has been ingested yet",
        "Run `jobfit ingest YOUR_RESUME.pdf` or call the ingest_resume tool; on the command line, `--resume FILE` also works.",
    )
}
