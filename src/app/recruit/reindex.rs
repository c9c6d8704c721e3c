//! Makes pool members anew, with the current readers and model.

use std::{path::PathBuf, pin::pin};

use futures_util::{StreamExt, stream};
use jobfit_base::error::Result;
use jobfit_document::Document;
use jobfit_engine::version::ReaderVersion;

use super::{
    Recruiter,
    applicant::{Applicant, in_parallel},
};
use crate::{
    services::pipeline::Pipeline,
    store::vectors::pool::{Member, MemberEntry, Members, PoolEntry},
    system::{disk, progress::Task},
};

impl Recruiter {
    /// How many members were rebuilt, and why each of the others was left as it was.
    pub(crate) async fn reindex_pools(&self) -> Result<(usize, Vec<String>)> {
        let (mut rebuilt, mut failures) = (0, Vec::new());
        for PoolEntry { name, .. } in self.pools.pools().await? {
            let mut entries = self.pools.entries(&name, Members::All).await?;
            entries.retain(|entry| entry.error.is_none());
            let (total, pipeline) = (entries.len() as u64, self.pipeline()?);
            let work = stream::iter(entries).map(|MemberEntry { id, .. }| {
                let (recruiter, pool, pipeline) = (self.clone(), name.clone(), pipeline.clone());
                async move {
                    let result = recruiter.reindex_member(&pool, &id, &pipeline).await;
                    result.map_err(|error| error.about(format!("`{id}` in the pool `{pool}`")))
                }
            });
            let mut results = pin!(in_parallel(work).zip(stream::iter(1..)));
            while let Some((result, done)) = results.next().await {
                match result {
                    Ok(()) => rebuilt += 1,
                    Err(error) if error.is_about_one_record() => failures.push(error.to_string()),
                    Err(error) => return Err(error),
                }
                self.progress.step(Task::Reindexing, done, total);
            }
        }
        Ok((rebuilt, failures))
    }

    /// On an error, the member stays as it was.
    pub(super) async fn reindex_member(
        &self,
        pool: &str,
        id: &str,
        pipeline: &Pipeline,
    ) -> Result<()> {
        let Some(stored) = self.pools.get(pool, id).await? else {
            return Ok(());
        };
        let read_again = self.read_file_again(&stored.entry).await;
        let document = read_again.unwrap_or(stored.document);
        let applicant = Applicant::prepare(document, &stored.vectors, pipeline).await?;
        let member = Member {
            entry: MemberEntry {
                reader: ReaderVersion::current(),
                ..stored.entry
            },
            content: Some(applicant.into_content(pipeline)),
        };
        self.pools.refresh(pool, member).await
    }

    /// A fix to a file reader needs the file. This gives nothing if the stored document is current,
    /// or if the file is gone or has changed.
    async fn read_file_again(&self, entry: &MemberEntry) -> Option<Document> {
        if entry.reader.is_current() {
            return None;
        }
        let (recruiter, path) = (self.clone(), PathBuf::from(&entry.source));
        let file = disk::blocking(move || recruiter.open_resume(&path)).await;
        let file = file.ok().filter(|file| file.digest == entry.digest)?;
        self.inputs.read_document(file.bytes).await.ok()
    }
}
