//! Stored pools: ranking, listing, deleting and reindexing them.

use std::{num::NonZeroUsize, pin::pin, sync::Arc};

use futures_util::{StreamExt, stream};
use jobfit_base::error::{Error, ErrorKind, Result};
use jobfit_engine::{embedding::KnownVectors, fit::sketch};
use serde::Serialize;

use super::{
    applicant::{Applicant, in_parallel},
    outcomes::Outcomes,
    panel::Panel,
};
use crate::{
    app::Recruiter,
    store::vectors::pool::{Member, MemberEntry, Members, PoolEntry},
    system::progress::Task,
};

/// `docs/speed.md` gives how much of the exhaustive top 20 this keeps.
pub(crate) const DEFAULT_SHORTLIST: NonZeroUsize = NonZeroUsize::new(500).unwrap();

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
        Ok(Pools {
            pools: self.pools.pools().await?,
        })
    }

    pub(crate) async fn list_pool(&self, name: &str) -> Result<PoolMembers> {
        let pool = self.find_pool(name).await?.name;
        let member = |MemberEntry {
                          id,
                          source,
                          ingested_at,
                          error,
                          ..
                      }| PoolMember {
            resume_id: id,
            source,
            ingested_at: format!("{ingested_at:.0}"),
            error,
        };
        Ok(PoolMembers {
            members: self
                .pools
                .entries(&pool, Members::All)
                .await?
                .into_iter()
                .map(member)
                .collect(),
            pool,
        })
    }

    /// Each of `people` is an id or a file's path. If one is unknown, nobody is deleted.
    pub(crate) async fn delete_from_pool(
        &self,
        name: &str,
        people: &[String],
    ) -> Result<DeletedFromPool> {
        let PoolMembers { pool, members } = self.list_pool(name).await?;
        let find = |person: &String| {
            let by_path = || {
                let path = super::ingest::source_of(person);
                members.iter().find(|member| member.source == path)
            };
            let found = members
                .iter()
                .find(|member| member.resume_id == *person)
                .or_else(by_path);
            found.map(|member| member.resume_id.clone()).ok_or_else(|| {
                Error::not_found(
                    format!("`{person}` is not in the pool `{pool}`"),
                    "`jobfit pool list NAME` shows the ids.",
                )
            })
        };
        let deleted: Vec<_> = people.iter().map(find).collect::<Result<_>>()?;
        for id in &deleted {
            self.pools.delete(&pool, Some(id)).await?;
        }
        Ok(DeletedFromPool { pool, deleted })
    }

    pub(crate) async fn delete_pool(&self, name: &str) -> Result<DeletedFromPool> {
        let PoolMembers { pool, members } = self.list_pool(name).await?;
        self.pools.delete(&pool, None).await?;
        Ok(DeletedFromPool {
            pool,
            deleted: members.into_iter().map(|member| member.resume_id).collect(),
        })
    }

    async fn find_pool(&self, name: &str) -> Result<PoolEntry> {
        let pools = self.pools.pools().await?;
        pools
            .iter()
            .find(|pool| pool.name == name.trim())
            .cloned()
            .ok_or_else(|| {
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
        panel: &Arc<Panel>,
        name: &str,
        size: usize,
    ) -> Result<Outcomes> {
        let PoolEntry {
            name: pool, people, ..
        } = self.find_pool(name).await?;
        let ids = self
            .pools
            .shortlist(
                &pool,
                &sketch::of_job(&panel.job, &panel.pipeline.vocabulary),
                size.min(people),
            )
            .await?;
        let (listed, unreadable) = (
            ids.len(),
            self.pools.entries(&pool, Members::Unreadable).await?,
        );
        let (pools, panel) = (self.pools.clone(), panel.clone());
        let work = stream::iter(ids).map(move |id| {
            let (pools, panel, pool) = (pools.clone(), panel.clone(), pool.clone());
            async move {
                // Someone who was deleted meanwhile must leave no trace.
                let Some(member) = pools.get(&pool, &id).await? else {
                    return Ok(None);
                };
                let assessed = panel
                    .assess(&member.entry.source, member.document, &member.vectors)
                    .await;
                Ok(Some((member.entry.source, assessed)))
            }
        });
        let results = in_parallel(work).filter_map(|result| std::future::ready(result.transpose()));
        let mut outcomes = self.gather(results.boxed(), listed).await?;
        let set_aside = |entry: MemberEntry| {
            (
                entry.source,
                Error::new(ErrorKind::Unreadable, entry.error.unwrap_or_default()),
            )
        };
        outcomes
            .set_aside
            .extend(unreadable.into_iter().map(set_aside));
        Ok(Outcomes {
            passed_over: people.saturating_sub(listed),
            ..outcomes
        })
    }

    /// How many members were rebuilt, and why each of the others was left as it was.
    pub(crate) async fn reindex_pools(&self) -> Result<(usize, Vec<String>)> {
        let (mut rebuilt, mut failures) = (0, Vec::new());
        for PoolEntry { name, .. } in self.pools.pools().await? {
            let mut entries = self.pools.entries(&name, Members::All).await?;
            entries.retain(|entry| entry.error.is_none());
            let (total, pools, pipeline) =
                (entries.len() as u64, self.pools.clone(), self.pipeline()?);
            let work = stream::iter(entries).map(move |MemberEntry { id, .. }| {
                let (pools, pool, pipeline) = (pools.clone(), name.clone(), pipeline.clone());
                async move {
                    let rebuild = async {
                        let Some(stored) = pools.get(&pool, &id).await? else {
                            return Ok(());
                        };
                        let applicant = Applicant::prepare(
                            stored.document,
                            &KnownVectors::default(),
                            &pipeline,
                        )
                        .await?;
                        let content = Some(applicant.into_content(&pipeline));
                        pools
                            .refresh(
                                &pool,
                                Member {
                                    entry: stored.entry,
                                    content,
                                },
                            )
                            .await
                    };
                    rebuild
                        .await
                        .map_err(|error| error.about(format!("`{id}` in the pool `{pool}`")))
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
}
