//! Stored pools: ranking, listing and deleting them.

use std::{
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use futures_util::{StreamExt, stream};
use jobfit_base::error::{Error, ErrorKind, Result};
use jobfit_engine::fit::sketch;
use serde::Serialize;

use super::{Recruiter, applicant::in_parallel, outcomes::Outcomes, screening::JobScreening};
use crate::store::vectors::pool::{MemberEntry, Members, PoolEntry};

/// `docs/speed.md` gives how much of the exhaustive top 20 this keeps.
pub(crate) const DEFAULT_SHORTLIST: NonZeroUsize = NonZeroUsize::new(500).unwrap();

const OUTDATED_SHORTLIST: &str = "The shortlist rests on what another version of jobfit read. \
                                  Run `jobfit reindex` to bring it up to date.";

#[derive(Debug, Serialize)]
pub(crate) struct Pools {
    pub pools: Vec<PoolEntry>,
}

#[derive(Debug, Serialize)]
pub(crate) struct PoolMembers {
    pub pool: String,
    pub members: Vec<PoolMember>,
}

#[derive(Debug, Serialize)]
pub(crate) struct PoolMember {
    pub resume_id: String,
    pub source: String,
    pub ingested_at: String,
    pub error: Option<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct DeletedFromPool {
    pub pool: String,
    pub deleted: Vec<String>,
}

impl Recruiter {
    pub(crate) async fn list_pools(&self) -> Result<Pools> {
        let pools = self.pools.pools().await?;
        Ok(Pools { pools })
    }

    pub(crate) async fn list_pool(&self, name: &str) -> Result<PoolMembers> {
        let pool = self.find_pool(name).await?.name;
        let entries = self.pools.entries(&pool, Members::All).await?;
        let member = |entry: MemberEntry| PoolMember {
            resume_id: entry.id,
            source: entry.source,
            ingested_at: format!("{:.0}", entry.ingested_at),
            error: entry.error,
        };
        let members = entries.into_iter().map(member).collect();
        Ok(PoolMembers { pool, members })
    }

    /// Each of `people` is an id or a file's path. If one is unknown, nobody is deleted.
    pub(crate) async fn delete_from_pool(
        &self,
        name: &str,
        people: &[String],
    ) -> Result<DeletedFromPool> {
        let PoolMembers { pool, members } = self.list_pool(name).await?;
        let mut deleted = Vec::new();
        for person in people {
            let by_id = members.iter().find(|member| member.resume_id == *person);
            let by_path = || {
                let path = super::ingest::source_of(person);
                members.iter().find(|member| member.source == path)
            };
            let Some(member) = by_id.or_else(by_path) else {
                let hint = "`jobfit pool list NAME` shows the ids.";
                let message = format!("`{person}` is not in the pool `{pool}`");
                return Err(Error::not_found(message, hint));
            };
            deleted.push(member.resume_id.clone());
        }
        for id in &deleted {
            self.pools.delete(&pool, Some(id)).await?;
        }
        Ok(DeletedFromPool { pool, deleted })
    }

    pub(crate) async fn delete_pool(&self, name: &str) -> Result<DeletedFromPool> {
        let PoolMembers { pool, members } = self.list_pool(name).await?;
        self.pools.delete(&pool, None).await?;
        let deleted = members.into_iter().map(|member| member.resume_id).collect();
        Ok(DeletedFromPool { pool, deleted })
    }

    async fn find_pool(&self, name: &str) -> Result<PoolEntry> {
        let pools = self.pools.pools().await?;
        let found = pools.iter().find(|pool| pool.name == name.trim());
        found.cloned().ok_or_else(|| {
            let names: Vec<_> = pools.iter().map(|pool| pool.name.as_str()).collect();
            let hint = match names[..] {
                [] => "Store one with `jobfit ingest --pool NAME DIR`.".to_owned(),
                _ => format!("The stored ones are: {}.", names.join(", ")),
            };
            Error::not_found(format!("`{name}` is not a stored pool"), hint)
        })
    }

    /// Judges the shortlist in full, exactly as if its files were in a folder.
    pub(super) async fn assess_pool(
        &self,
        screening: &Arc<JobScreening>,
        name: &str,
        size: usize,
    ) -> Result<Outcomes> {
        let found = self.find_pool(name).await?;
        let (pool, people) = (found.name, found.people);
        let job = sketch::of_job(&screening.job, &screening.pipeline.vocabulary);
        let ids = self.pools.shortlist(&pool, &job, size.min(people)).await?;
        let listed = ids.len();
        let unreadable = self.pools.entries(&pool, Members::Unreadable).await?;
        let any_outdated = Arc::new(AtomicBool::new(false));
        let work = stream::iter(ids).map(|id| {
            let (pools, pool) = (self.pools.clone(), pool.clone());
            let (screening, any_outdated) = (screening.clone(), any_outdated.clone());
            async move {
                let member = match pools.get(&pool, &id).await {
                    Ok(Some(member)) => member,
                    // Someone who was deleted meanwhile must leave no trace.
                    Ok(None) => return Ok(None),
                    Err(error) if error.is_about_one_record() => return Ok(Some((id, Err(error)))),
                    Err(error) => return Err(error),
                };
                let MemberEntry { source, reader, .. } = member.entry;
                any_outdated.fetch_or(!reader.is_current(), Ordering::Relaxed);
                let assessed = screening
                    .assess(&source, member.document, &member.vectors)
                    .await;
                Ok(Some((source, assessed)))
            }
        });
        let results = in_parallel(work).filter_map(|result| std::future::ready(result.transpose()));
        let mut outcomes = self.gather(results.boxed(), listed).await?;
        for entry in unreadable {
            let error = Error::new(ErrorKind::Unreadable, entry.error.unwrap_or_default());
            outcomes.set_aside.push((entry.source, error));
        }
        outcomes.passed_over = people.saturating_sub(listed);
        // Whoever is judged is parsed anew, so old sketches matter only if they kept someone out.
        if outcomes.passed_over > 0 && any_outdated.load(Ordering::Relaxed) {
            outcomes.warnings.push(OUTDATED_SHORTLIST.to_owned());
        }
        Ok(outcomes)
    }
}
