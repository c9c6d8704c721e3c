//! `jobfit ingest --pool --watch`: keeps a pool in step with folders. It polls, which also works on
//! network drives.

use std::{
    collections::HashMap,
    convert::Infallible,
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

use jobfit_base::error::{Error, Result};

use super::ingest::{MemberChange, PoolChange, PoolListener, source_of};
use crate::{app::Recruiter, system::disk};

const INTERVAL: Duration = Duration::from_secs(1);
/// The pause is at least this many times as long as listing the folders takes, so that a huge
/// folder does not keep the disk busy.
const PAUSE_FACTOR: u32 = 10;

/// Each file's size and time of change.
type Stamps = HashMap<String, Option<(u64, SystemTime)>>;

struct WatchedFolder {
    path: PathBuf,
    device: Option<u64>,
}

impl WatchedFolder {
    fn new(path: PathBuf) -> Self {
        #[cfg(unix)]
        let device = path
            .metadata()
            .ok()
            .map(|folder| std::os::unix::fs::MetadataExt::dev(&folder));
        #[cfg(not(unix))]
        let device = None;
        Self { path, device }
    }

    /// A drive that is unmounted leaves no folder, or an empty one on another device.
    fn is_still_there(&self) -> bool {
        self.path.is_dir() && Self::new(self.path.clone()).device == self.device
    }
}

impl Recruiter {
    /// Runs until it is dropped. Only a failure of the first pass ends it; a later failure is
    /// reported once, and the pass is tried again.
    pub(crate) async fn watch_pool(
        &self,
        pool: &str,
        folders: &[String],
        report: PoolListener<'_>,
    ) -> Result<Infallible> {
        if let Some(other) = folders.iter().find(|folder| !Path::new(folder).is_dir()) {
            let hint = "--watch needs the folder that the resumes arrive in.";
            return Err(Error::invalid(format!("{other} is not a folder"), hint));
        }
        let watched = |folder: &String| WatchedFolder::new(source_of(folder).into());
        let folders: Vec<_> = folders.iter().map(watched).collect();
        let mut seen = self.stamps(&folders).await?;
        self.synchronise(pool, &folders, seen.keys().cloned().collect(), report)
            .await?;
        let (mut stored, mut last_failure, mut pause) = (seen.clone(), None, INTERVAL);
        loop {
            tokio::time::sleep(pause).await;
            let pass = async {
                let start = Instant::now();
                let before = std::mem::replace(&mut seen, self.stamps(&folders).await?);
                pause = INTERVAL.max(start.elapsed() * PAUSE_FACTOR);
                // A file that is still being written, or that an editor is swapping, waits for the
                // next pass.
                let has_settled = |source: &&String| {
                    before.get(*source) == seen.get(*source)
                        && stored.get(*source) != seen.get(*source)
                };
                let new = seen.keys().filter(|source| !stored.contains_key(*source));
                let sources = stored.keys().chain(new);
                let changed: Vec<_> = sources.filter(has_settled).cloned().collect();
                if !changed.is_empty() {
                    let mut present = changed.clone();
                    present.retain(|source| seen.contains_key(source));
                    self.synchronise(pool, &folders, present, report).await?;
                }
                for source in changed {
                    match seen.get(&source) {
                        Some(stamp) => stored.insert(source, *stamp),
                        None => stored.remove(&source),
                    };
                }
                Ok(())
            };
            let failure = pass.await.err().map(|error: Error| error.to_string());
            if let Some(new) = failure.as_ref().filter(|_| failure != last_failure) {
                self.progress.warn(&format!("{new} Still watching."));
            }
            last_failure = failure;
        }
    }

    /// Stores `changed`, and deletes whoever came from these folders and is surely no longer there.
    async fn synchronise(
        &self,
        pool: &str,
        folders: &[WatchedFolder],
        mut changed: Vec<String>,
        report: PoolListener<'_>,
    ) -> Result<()> {
        changed.sort();
        let roster = self.store_in_pool(pool, changed, None, report).await?;
        let pool = pool.trim();
        for entry in roster.entries() {
            let path = Path::new(&entry.source);
            let holds_it =
                |folder: &WatchedFolder| path.starts_with(&folder.path) && folder.is_still_there();
            if path.try_exists().is_ok_and(|exists| !exists) && folders.iter().any(holds_it) {
                self.pools.delete(pool, Some(&entry.id)).await?;
                let removed = PoolChange {
                    pool: pool.to_owned(),
                    resume_id: entry.id.clone(),
                    change: MemberChange::Removed,
                };
                report(&entry.source, Ok(removed));
            }
        }
        Ok(())
    }

    async fn stamps(&self, folders: &[WatchedFolder]) -> Result<Stamps> {
        let mut sources = Vec::new();
        for folder in folders {
            sources.extend(self.sources_in(folder.path.clone()).await?);
        }
        let stamp = |source: String| {
            let found = std::fs::metadata(&source).ok();
            let stamp = found.and_then(|found| Some((found.len(), found.modified().ok()?)));
            (source, stamp)
        };
        disk::blocking(move || Ok(sources.into_iter().map(stamp).collect())).await
    }
}
