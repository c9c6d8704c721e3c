//! `jobfit ingest --pool`: puts applicants' files in a pool.

use std::{
    path::{Path, PathBuf},
    pin::pin,
};

use futures_util::{StreamExt, stream};
use jiff::Timestamp;
use jobfit_base::{
    error::{Error, ErrorKind, Result},
    labels::labelled_enum,
};
use jobfit_engine::{embedding::KnownVectors, version::ReaderVersion};
use serde::Serialize;

use super::{
    applicant::{Applicant, in_parallel},
    folder::{ResumeFile, no_resume_in},
    roster::Roster,
};
use crate::{
    app::{Recruiter, inputs::file_stem, resumes::checked_id},
    services::{pipeline::Pipeline, sources::is_url},
    store::vectors::pool::{Member, MemberContent, MemberEntry, Members},
    system::{disk, progress::Task},
};

/// How many members are written together, to save on flushes and round trips.
const BATCH: usize = 16;

labelled_enum! {
    /// What became of a file.
    pub(crate) enum MemberChange {
        Added = "added",
        Updated = "updated",
        Unchanged = "unchanged",
        Removed = "removed",
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct PoolChange {
    pub pool: String,
    pub resume_id: String,
    pub change: MemberChange,
}

/// Is called with each file's source once the pool has it. An unreadable file is reported as an
/// error, and the pool keeps that error in its place.
pub(crate) type PoolListener<'a> = &'a mut dyn FnMut(&str, Result<PoolChange>);

enum FileOutcome {
    Unchanged(String),
    Fresh(FreshFile),
    /// The file could not be used this time, and the pool keeps whatever it had.
    Skipped(Error),
}

struct FreshFile {
    stem: String,
    digest: String,
    content: Result<MemberContent>,
}

impl Recruiter {
    /// Each of `locations` is a file, a folder or a link. `id` is for a single file.
    pub(crate) async fn ingest_pool(
        &self,
        pool: &str,
        locations: &[String],
        id: Option<&str>,
        report: PoolListener<'_>,
    ) -> Result<()> {
        let mut sources = Vec::new();
        for location in locations {
            if !Path::new(location).is_dir() {
                sources.push(source_of(location));
            } else if id.is_some() {
                let message = "--doc-id names one resume, not a folder";
                return Err(Error::invalid(message, "Leave it out."));
            } else {
                match self.sources_in(source_of(location).into()).await {
                    Ok(found) if found.is_empty() => {
                        report(location, Err(no_resume_in(location.as_ref())))
                    }
                    Ok(found) => sources.extend(found),
                    Err(error) => report(location, Err(error)),
                }
            }
        }
        sources.sort();
        sources.dedup();
        self.store_in_pool(pool, sources, id, report).await?;
        Ok(())
    }

    pub(super) async fn sources_in(&self, folder: PathBuf) -> Result<Vec<String>> {
        let recruiter = self.clone();
        let files = disk::blocking(move || recruiter.files_in(&folder)).await?;
        let source = |path: &PathBuf| path.to_string_lossy().into_owned();
        Ok(files.iter().map(source).collect())
    }

    /// Reads those of `sources` that have changed, and gives the pool as it is afterwards.
    pub(super) async fn store_in_pool(
        &self,
        pool: &str,
        sources: Vec<String>,
        id: Option<&str>,
        report: PoolListener<'_>,
    ) -> Result<Roster> {
        let pool = checked_id(pool, "a pool's name")?;
        let id = id.map(|id| checked_id(id, "a resume's id")).transpose()?;
        // Without the lock, two writers could give one id to two people.
        let _alone = self.database.lock("pools.lock").await?;
        let mut roster = Roster::new(self.pools.entries(pool, Members::All).await?);
        let with_stored = |source: String| {
            let is_reusable = |old: &MemberEntry| old.error.is_none() && id.is_none();
            let stored = roster.of_source(&source).cloned().filter(is_reusable);
            (stored, source)
        };
        let files: Vec<_> = sources.into_iter().map(with_stored).collect();

        let (total, recruiter, pipeline) = (files.len() as u64, self.clone(), self.pipeline()?);
        let name = pool.to_owned();
        let work = stream::iter(files).map(move |(stored, source)| {
            let (recruiter, pipeline, pool) = (recruiter.clone(), pipeline.clone(), name.clone());
            async move {
                let read = recruiter.read_member(&pool, &source, stored, &pipeline);
                Ok((read.await?, source))
            }
        });
        let (mut batches, mut done) = (pin!(in_parallel(work).chunks(BATCH)), 0);
        while let Some(batch) = batches.next().await {
            let (mut members, mut news) = (Vec::new(), Vec::new());
            for result in batch {
                let (read, source) = result?;
                let changed = |resume_id, change| PoolChange {
                    pool: pool.to_owned(),
                    resume_id,
                    change,
                };
                let outcome = match read {
                    FileOutcome::Skipped(error) => Err(error),
                    FileOutcome::Unchanged(id) => Ok(changed(id, MemberChange::Unchanged)),
                    FileOutcome::Fresh(file) => {
                        let usual_id = || roster.id_for(&source, &file.stem, &file.digest);
                        let id = id.map_or_else(usual_id, str::to_owned);
                        let failure = file.content.as_ref().err().cloned();
                        let entry = MemberEntry {
                            id: id.clone(),
                            source: source.clone(),
                            digest: file.digest,
                            ingested_at: Timestamp::now(),
                            reader: ReaderVersion::current(),
                            error: failure.as_ref().map(Error::to_string),
                        };
                        let replaced = roster.insert(entry.clone());
                        let change =
                            replaced.map_or(MemberChange::Added, |_| MemberChange::Updated);
                        let content = file.content.ok();
                        members.push(Member { entry, content });
                        failure.map_or(Ok(changed(id, change)), Err)
                    }
                };
                news.push((source, outcome));
            }
            if !members.is_empty() {
                self.pools.put(pool, members).await?;
            }
            done += news.len() as u64;
            self.progress.step(Task::Reading, done, total);
            news.into_iter()
                .for_each(|(source, outcome)| report(&source, outcome));
        }
        Ok(roster)
    }

    /// A fault of this one file is an outcome. An error means that every other file would fail too.
    async fn read_member(
        &self,
        pool: &str,
        source: &str,
        stored: Option<MemberEntry>,
        pipeline: &Pipeline,
    ) -> Result<FileOutcome> {
        let (recruiter, path) = (self.clone(), PathBuf::from(source));
        let mut stem = file_stem(&path).replace(char::is_control, " ");
        let opened = match self.inputs.source_for(source).filter(|_| is_url(source)) {
            Some(from) => from.fetch(source).await.map(|file| {
                stem = file.default_id;
                ResumeFile::new(file.bytes)
            }),
            None if !path.exists() => {
                Err(Error::not_found("there is no such file", "Check the path."))
            }
            None => disk::blocking(move || recruiter.open_resume(&path)).await,
        };
        let fresh = |digest, content| FreshFile {
            stem,
            digest,
            content,
        };
        let ResumeFile { bytes, digest } = match opened {
            Ok(file) => file,
            Err(error) if is_url(source) || error.kind() == ErrorKind::NotFound => {
                return Ok(FileOutcome::Skipped(error));
            }
            // A file that cannot be opened just now must not cost what was read from it before.
            Err(error) if stored.is_some() && error.kind() == ErrorKind::Storage => {
                return Ok(FileOutcome::Skipped(error));
            }
            Err(error) => return Ok(FileOutcome::Fresh(fresh(String::new(), Err(error)))),
        };
        if let Some(same) = stored.filter(|stored| stored.digest == digest) {
            if same.reader.is_current() {
                return Ok(FileOutcome::Unchanged(same.id));
            }
            return match self.reindex_member(pool, &same.id, pipeline).await {
                Ok(()) => Ok(FileOutcome::Unchanged(same.id)),
                Err(error) if error.is_about_one_record() => Ok(FileOutcome::Skipped(error)),
                Err(error) => Err(error),
            };
        }
        let content = async {
            let document = self.inputs.read_document(bytes).await?;
            let applicant =
                Applicant::prepare(document, &KnownVectors::default(), pipeline).await?;
            Ok::<_, Error>(applicant.into_content(pipeline))
        };
        match content.await {
            Err(error) if error.stops_the_rest() => Err(error),
            content => Ok(FileOutcome::Fresh(fresh(digest, content))),
        }
    }
}

/// The absolute path that identifies a file in a pool. Only its folder is resolved, because the
/// file itself may be a symbolic link or may be gone.
pub(super) fn source_of(location: &str) -> String {
    let resolved = || {
        let path = std::path::absolute(location).ok()?;
        if path.is_dir() {
            path.canonicalize().ok()
        } else {
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        }
    };
    let path = resolved().filter(|_| !is_url(location));
    path.map_or(location.to_owned(), |path| path.display().to_string())
}
