//! `watch_directory`. It compares listings, which works on every system and on network drives, and
//! stays in the sandbox.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use jiff::Timestamp;
use jobfit_base::error::{Code, Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep_until};

use super::{Files, filter::ExtensionFilter, page::PageBudget, walk_warnings};
use crate::system::{
    progress::Task,
    sandbox::{Depth, EntryKind, SandboxPath, Tree, TreeEntry},
};

pub(super) const MAX_SECONDS: f64 = 300.0;
const MIN_PAUSE: Duration = Duration::from_millis(100);
/// The pause between two walks is this many times as long as the last one took, so that a huge
/// folder does not keep a core busy.
const PAUSE_PER_WALK: u32 = 9;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct WatchDirectory {
    /// A folder under the root, watched with all below it. Default: the root.
    #[serde(default)]
    path: String,
    /// How long to watch.
    #[serde(default = "default_seconds")]
    #[schemars(range(min = 0, max = MAX_SECONDS))]
    duration_seconds: f64,
    /// Only files with these endings, such as ["pdf", "txt"]. Default: all.
    file_extensions: Option<Vec<String>>,
}

fn default_seconds() -> f64 {
    30.0
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct WatchReport {
    path: String,
    /// How many events there were, also those that are not listed.
    total_events: usize,
    /// Oldest first. Changes to one file in a row are one event.
    events: Vec<FileEvent>,
    warnings: Vec<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct FileEvent {
    event: FileEventKind,
    path: String,
    /// When it was noticed, in RFC 3339 form.
    time: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum FileEventKind {
    Created,
    Modified,
    Deleted,
}

/// The watched files at one moment.
type FolderSnapshot = BTreeMap<SandboxPath, TreeEntry>;

impl Files {
    /// Dropping the future ends the watch.
    pub(crate) async fn watch_directory(&self, request: WatchDirectory) -> Result<WatchReport> {
        let seconds = request.duration_seconds;
        if !(0.0..=MAX_SECONDS).contains(&seconds) {
            let hint = format!("Choose from 0 to {MAX_SECONDS}; to watch for longer, call again.");
            let message = format!("`duration_seconds` is {seconds}");
            return Err(Error::invalid(message, hint));
        }
        let duration = Duration::from_secs_f64(seconds);
        let extensions = ExtensionFilter::new(request.file_extensions);
        let folder = self
            .in_sandbox(move |sandbox| sandbox.locate(&request.path))
            .await?;
        let tree = self.walk_all(&folder).await?;
        let mut log = WatchLog {
            warnings: walk_warnings(&tree),
            ..WatchLog::default()
        };
        let mut before = snapshot(tree, &extensions);

        let start = Instant::now();
        let mut pause = MIN_PAUSE;
        while start.elapsed() < duration {
            let [done, total] = [start.elapsed(), duration].map(|time| time.as_millis() as u64);
            self.progress.step(Task::Watching, done, total);
            sleep_until((Instant::now() + pause).min(start + duration)).await;
            let began = Instant::now();
            let after = match self.walk_all(&folder).await {
                // The folder has gone, and its files with it. It may come back.
                Err(error)
                    if matches!(error.code(), Code::DirectoryNotFound | Code::NotADirectory) =>
                {
                    FolderSnapshot::new()
                }
                tree => snapshot(tree?, &extensions),
            };
            log.add_differences(&before, &after);
            before = after;
            pause = MIN_PAUSE.max(began.elapsed() * PAUSE_PER_WALK);
        }
        Ok(log.finish(&folder))
    }

    async fn walk_all(&self, folder: &SandboxPath) -> Result<Tree> {
        let folder = folder.clone();
        self.in_sandbox(move |sandbox| sandbox.walk(&folder, Depth::All))
            .await
    }
}

fn snapshot(tree: Tree, extensions: &ExtensionFilter) -> FolderSnapshot {
    let is_watched = |entry: &TreeEntry| entry.kind == EntryKind::File && extensions.matches(entry);
    let files = tree.entries.into_iter().filter(is_watched);
    files.map(|entry| (entry.place.clone(), entry)).collect()
}

#[derive(Default)]
struct WatchLog {
    events: Vec<FileEvent>,
    total: usize,
    page: PageBudget,
    /// The files whose last event is `Modified`.
    changing: BTreeSet<SandboxPath>,
    warnings: Vec<String>,
}

impl WatchLog {
    fn add_differences(&mut self, before: &FolderSnapshot, after: &FolderSnapshot) {
        for place in before.keys().filter(|place| !after.contains_key(place)) {
            self.add(FileEventKind::Deleted, place);
        }
        for (place, entry) in after {
            match before.get(place) {
                None => self.add(FileEventKind::Created, place),
                Some(earlier) if earlier != entry => self.add(FileEventKind::Modified, place),
                Some(_) => {}
            }
        }
    }

    fn add(&mut self, event: FileEventKind, place: &SandboxPath) {
        if event != FileEventKind::Modified {
            self.changing.remove(place);
        } else if !self.changing.insert(place.clone()) {
            return;
        }
        let change = FileEvent {
            event,
            path: place.to_string(),
            time: format!("{:.3}", Timestamp::now()),
        };
        if self.events.len() == self.total && self.page.admits(&change) {
            self.events.push(change);
        }
        self.total += 1;
    }

    fn finish(mut self, folder: &SandboxPath) -> WatchReport {
        if self.events.len() < self.total {
            let shown = self.events.len();
            self.warnings.push(format!(
                "only the first {shown} events are listed; list_directory shows the files as they \
                 are now"
            ));
        }
        WatchReport {
            path: folder.to_string(),
            total_events: self.total,
            events: self.events,
            warnings: self.warnings,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_in_a_row_are_one_event_and_a_flood_is_counted() {
        use FileEventKind::{Created, Deleted, Modified};
        let (mut log, place) = (WatchLog::default(), SandboxPath::default());
        for event in [Modified, Modified, Deleted, Created, Modified] {
            log.add(event, &place);
        }
        let events: Vec<_> = log.events.iter().map(|change| change.event).collect();
        assert_eq!(events, [Modified, Deleted, Created, Modified]);

        (0..1000).for_each(|_| log.add(Created, &place));
        let changes = log.finish(&place);
        assert_eq!(changes.total_events, 1004);
        assert!(changes.warnings[0].contains(&format!("first {} events", changes.events.len())));
    }
}
