//! Ingesting, listing and deleting resumes.

use jobfit_base::{
    error::{Error, Result},
    text::given,
};
use jobfit_document::Document;
use jobfit_engine::{
    embedding::KnownVectors,
    resume::{ResumeRecord, RoleSummary},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Resumes;
#[cfg(doc)]
use crate::app::App;
use crate::{app::inputs::file_stem, services::sources::is_url, system::disk};

const MAX_ID_CHARS: usize = 200;

/// The arguments of [`App::ingest_resume`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct IngestResume {
    /// A PDF, DOCX, ODT, RTF, Markdown, HTML, JSON Resume or text file, or a Google Docs or Drive link. Give this or `text`.
    pub path: Option<String>,
    /// The resume itself, as plain text or Markdown.
    pub text: Option<String>,
    /// The id to store it under, replacing any resume with that id. Default: the file's stem, or "resume".
    #[serde(alias = "doc_id")]
    pub resume_id: Option<String>,
}

/// What was read and stored.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Ingested {
    /// The id to pass to other tools. This resume is now the default one.
    pub resume_id: String,
    /// Whether it took the place of a resume with the same id.
    pub replaced: bool,
    /// The jobs that were found.
    pub roles: Vec<RoleSummary>,
    /// How many bullets and short paragraphs can be searched.
    pub chunks: usize,
    /// How many of them were new, and so had to be embedded.
    pub embedded: usize,
    /// What could not be read, or looks wrong.
    pub warnings: Vec<String>,
}

/// Every stored resume, the default one first.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StoredResumes {
    /// The one ingested last comes first.
    pub resumes: Vec<StoredResume>,
    /// How many are stored.
    pub total: usize,
}

/// A stored resume, without its content.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StoredResume {
    /// The id to pass to other tools.
    pub resume_id: String,
    /// Whether it is used when no id is given.
    pub default: bool,
    /// Where it was read from.
    pub source: String,
    /// When, in RFC 3339 form.
    pub ingested_at: String,
    /// How many bullets and short paragraphs it has.
    pub chunks: usize,
}

/// The arguments of [`App::delete_resume`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DeleteResume {
    /// An id from list_resumes.
    pub resume_id: String,
}

/// The result of [`App::delete_resume`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DeletedResume {
    /// The id that is gone.
    pub deleted: String,
}

impl Resumes {
    pub async fn ingest_resume(&self, request: IngestResume) -> Result<Ingested> {
        let id = given(request.resume_id.as_deref()).map(str::to_owned);
        let text = request.text.filter(|text| !text.trim().is_empty());
        match (given(request.path.as_deref()), text) {
            (Some(url), None) if is_url(url) => self.ingest_from(url, id, &[]).await,
            (Some(path), None) => {
                self.ingest_from(&self.inputs.document_path(path)?, id, &[])
                    .await
            }
            (None, Some(text)) => {
                jobfit_document::check_text(&text)?;
                let resume =
                    disk::blocking(move || ResumeRecord::read(Document::from_text(&text))).await?;
                self.keep(id.as_deref().unwrap_or("resume"), "pasted text", resume)
                    .await
            }
            _ => Err(Error::invalid(
                "ingest_resume needs exactly one of `path` and `text`",
                "Give the file's path if there is a file.",
            )),
        }
    }

    /// Ingests whatever `location` names, for a person who typed it. `just_stored` are the ids
    /// that the same command has used, which a second file with the same stem must not replace.
    pub(crate) async fn ingest_from(
        &self,
        location: &str,
        id: Option<String>,
        just_stored: &[String],
    ) -> Result<Ingested> {
        let (default_id, resume) = self.inputs.read_resume(location).await?;
        let id = id.unwrap_or(default_id);
        if just_stored.contains(&id) {
            return Err(Error::invalid(
                format!("an earlier file was just stored as `{id}`"),
                "Ingest this one on its own with --doc-id.",
            ));
        }
        self.keep(&id, location, resume).await
    }

    /// Stores a file that was sent whole, under the stem of its name.
    pub(crate) async fn ingest_upload(&self, name: &str, bytes: Vec<u8>) -> Result<Ingested> {
        let resume = self.inputs.parse_resume(bytes).await?;
        self.keep(&file_stem(name.as_ref()), name, resume).await
    }

    async fn keep(&self, id: &str, source: &str, resume: ResumeRecord) -> Result<Ingested> {
        let id = checked_id(id, "a resume's id")?;
        let (known, replaced) = match self.store.get(id).await {
            Ok(Some(old)) => (old.known_vectors(), true),
            Ok(None) => (KnownVectors::default(), false),
            // Ingesting again is how a damaged record is mended.
            Err(error) if error.is_about_one_record() => (KnownVectors::default(), true),
            Err(error) => return Err(error),
        };
        let new = self.indexed(id, source, resume, &known).await?;
        self.store.replace(&new).await?;
        let roles = new.record.resume.roles.iter().map(RoleSummary::of);
        let texts = new.chunks.iter().map(|indexed| &indexed.chunk.text);
        Ok(Ingested {
            replaced,
            roles: roles.collect(),
            chunks: new.chunks.len(),
            embedded: texts.filter(|text| known.get(text).is_none()).count(),
            warnings: new.record.resume.warnings,
            resume_id: new.id,
        })
    }

    pub async fn list_resumes(&self) -> Result<StoredResumes> {
        let entries = self.store.list().await?.into_iter().enumerate();
        let resumes: Vec<_> = entries
            .map(|(position, entry)| StoredResume {
                resume_id: entry.id,
                default: position == 0,
                source: entry.source,
                ingested_at: format!("{:.0}", entry.ingested_at),
                chunks: entry.chunks,
            })
            .collect();
        let total = resumes.len();
        Ok(StoredResumes { resumes, total })
    }

    pub async fn delete_resume(&self, request: DeleteResume) -> Result<DeletedResume> {
        if !self.store.delete(request.resume_id.trim()).await? {
            return Err(self.unknown_resume(&request.resume_id).await);
        }
        let deleted = request.resume_id;
        Ok(DeletedResume { deleted })
    }
}

/// `id` without the spaces around it, if it can serve as `what`.
pub(in crate::app) fn checked_id<'a>(id: &'a str, what: &str) -> Result<&'a str> {
    let id = id.trim();
    if id.is_empty() || id.chars().count() > MAX_ID_CHARS || id.contains(char::is_control) {
        let hint = format!("Choose one of 1 to {MAX_ID_CHARS} printable characters.");
        return Err(Error::invalid(format!("this cannot be {what}"), hint));
    }
    Ok(id)
}
