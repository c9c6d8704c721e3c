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

use super::{Files, filter::Extensions, page::Page, unseen};
use crate::system::{
    progress::Task,
    sandbox::{Depth, EntryKind, SandboxPath, Tree, TreeEntry},
};

pub(super) const MAX_SECONDS: f64 = 300.0;
const MIN_PAUSE: Duration = Duration::from_millis(100);
/// The pause is this many times as long as a look took, so that a huge folder does not keep a core
/// busy.
const PAUSE_PER_LOOK: u32 = 9;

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
pub(crate) struct Changes {
    path: String,
    /// How many events there were, also those that are not listed.
    total_events: usize,
    /// Oldest first. Changes to one file in a row are one event.
    events: Vec<Change>,
    warnings: Vec<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct Change {
    event: Event,
    path: String,
    /// When it was noticed, in RFC 3339 form.
    time: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Event {
    Created,
    Modified,
    Deleted,
}

/// The watched files at one moment.
type Snapshot = BTreeMap<SandboxPath, TreeEntry>;

impl Files {
    /// Dropping the future ends the watch.
    pub(crate) async fn watch_directory(&self, request: WatchDirectory) -> Result<Changes> {
        let seconds = request.duration_seconds;
        if !(0.0..=MAX_SECONDS).contains(&seconds) {
            let hint = format!("Choose from 0 to {MAX_SECONDS}; to watch for longer, call again.");
            return Err(Error::invalid(
                format!("`duration_seconds` is {seconds}"),
                hint,
            ));
        }
        let (duration, extensions) = (
            Duration::from_secs_f64(seconds),
            Extensions::new(request.file_extensions),
        );
        let folder = self
            .in_sandbox(move |sandbox| sandbox.locate(&request.path))
            .await?;
        let tree = self.look(&folder).await?;
        let mut log = Log {
            warnings: unseen(&tree),
            ..Log::default()
        };
        let mut before = snapshot(tree, &extensions);

        let (start, mut pause) = (Instant::now(), MIN_PAUSE);
        while start.elapsed() < duration {
            self.progress.step(
                Task::Watching,
                start.elapsed().as_millis() as u64,
                duration.as_millis() as u64,
            );
            sleep_until((Instant::now() + pause).min(start + duration)).await;
            let began = Instant::now();
            let after = match self.look(&folder).await {
                // The folder has gone, and its files with it. It may come back.
                Err(error)
                    if matches!(error.code(), Code::DirectoryNotFound | Code::NotADirectory) =>
                {
                    Snapshot::new()
                }
                tree => snapshot(tree?, &extensions),
            };
            differences(&before, &after).for_each(|(event, place)| log.add(event, place));
            (before, pause) = (after, MIN_PAUSE.max(began.elapsed() * PAUSE_PER_LOOK));
        }
        Ok(log.finish(&folder))
    }

    async fn look(&self, folder: &SandboxPath) -> Result<Tree> {
        let folder = folder.clone();
        self.in_sandbox(move |sandbox| sandbox.walk(&folder, Depth::All))
            .await
    }
}

fn snapshot(tree: Tree, extensions: &Extensions) -> Snapshot {
    let files = tree
        .entries
        .into_iter()
        .filter(|entry| entry.kind == EntryKind::File && extensions.matches(entry));
    files.map(|entry| (entry.place.clone(), entry)).collect()
}

fn differences<'a>(
    before: &'a Snapshot,
    after: &'a Snapshot,
) -> impl Iterator<Item = (Event, &'a SandboxPath)> {
    let deleted = before
        .keys()
        .filter(|place| !after.contains_key(place))
        .map(|place| (Event::Deleted, place));
    deleted.chain(
        after
            .iter()
            .filter_map(|(place, entry)| match before.get(place) {
                None => Some((Event::Created, place)),
                Some(earlier) => (earlier != entry).then_some((Event::Modified, place)),
            }),
    )
}

#[derive(Default)]
struct Log {
    events: Vec<Change>,
    total: usize,
    page: Page,
    /// The files whose last event is `Modified`.
    changing: BTreeSet<SandboxPath>,
    warnings: Vec<String>,
}

impl Log {
    fn add(&mut self, event: Event, place: &SandboxPath) {
        if event != Event::Modified {
            self.changing.remove(place);
        } else if !self.changing.insert(place.clone()) {
            return;
        }
        let change = Change {
            event,
            path: place.to_string(),
            time: format!("{:.3}", Timestamp::now()),
        };
        if self.events.len() == self.total && self.page.admits(&change) {
            self.events.push(change);
        }
        self.total += 1;
    }

    fn finish(mut self, folder: &SandboxPath) -> Changes {
        if self.events.len() < self.total {
            let shown = self.events.len();
            self.warnings.push(format!(
                "only the first {shown} events are listed; list_directory shows the files as they \
                 are now"
            ));
        }
        Changes {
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
        use Event::{Created, Deleted, Modified};
        let (mut log, place) = (Log::default(), SandboxPath::default());
        [Modified, Modified, Deleted, Created, Modified]
            .into_iter()
            .for_each(|event| log.add(event, &place));
        assert_eq!(
            log.events
                .iter()
                .map(|change| change.event)
                .collect::<Vec<_>>(),
            [Modified, Deleted, Created, Modified]
        );

        (0..1000).for_each(|_| log.add(Created, &place));
        let changes = log.finish(&place);
        assert_eq!(changes.total_events, 1004);
        assert!(changes.warnings[0].contains(&format!("first {} events", changes.events.len())));
    }
}
