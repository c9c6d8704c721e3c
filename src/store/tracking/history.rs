//! The dated history of each application. It stays in the local database, whichever tracker holds
//! the row.

use std::collections::HashMap;

use jiff::{Timestamp, civil::Date};
use jobfit_base::{
    error::{Error, Result},
    labels::labelled_enum,
    text::fold,
};
use rusqlite::{Connection, params};
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    TrackerRow, Values, WriteMode,
    record::{StoredRecord, TrackerName},
    schema::STATUS,
};

labelled_enum! {
    /// What happened to an application.
    #[non_exhaustive]
    pub enum EventKind {
        /// It was added to the tracker.
        Created = "created",
        /// Its status changed.
        Status = "status",
        /// The person wrote a note.
        Note = "note",
        /// The person was in touch with someone about it.
        Contact = "contact",
        /// It was judged.
        Verdict = "verdict",
        /// One of its fields was corrected.
        Correction = "correction",
        /// It was archived.
        Archived = "archived",
        /// It was taken out of the archive.
        Restored = "restored",
    }
}

/// One entry in an application's history.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Event {
    /// The day, as YYYY-MM-DD.
    pub on: String,
    /// What happened.
    pub kind: EventKind,
    /// The new status, the note, what was said, the verdict's outcome or what was corrected.
    pub value: Option<String>,
    /// Who a contact was with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub person: Option<String>,
}

impl Event {
    pub(crate) fn new(kind: EventKind, value: Option<String>, on: Date) -> Self {
        Self {
            on: on.to_string(),
            kind,
            value,
            person: None,
        }
    }

    /// Reads `happened_on, kind, value, person` from columns 1 to 4. Column 0 is the caller's.
    fn from_row(row: &rusqlite::Row) -> Result<Self> {
        let kind = EventKind::from_label(&row.get::<_, String>(2)?).map_err(Error::internal)?;
        Ok(Self {
            on: row.get(1)?,
            kind,
            value: row.get(3)?,
            person: row.get(4)?,
        })
    }
}

/// An event with the id by which it can be removed.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct HistoryEntry {
    /// Higher for an event that was entered later, whatever day it was given.
    pub event_id: i64,
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
}

/// The events of every application in `tracker`, by id, each in the order in which they happened.
pub(super) fn all(db: &Connection, tracker: TrackerName) -> Result<HashMap<String, Vec<Event>>> {
    let mut query = db.prepare(
        "SELECT job_id, happened_on, kind, value, person FROM events NOT INDEXED
         WHERE tracker = ?1 ORDER BY sequence",
    )?;
    let mut rows = query.query([tracker])?;
    let mut all = HashMap::<_, Vec<_>>::new();
    while let Some(row) = rows.next()? {
        let events = all.entry(row.get(0)?).or_default();
        events.push(Event::from_row(row)?);
    }
    for events in all.values_mut() {
        events.sort_by(|a, b| a.on.cmp(&b.on));
    }
    Ok(all)
}

impl StoredRecord<'_> {
    pub fn add_event(&self, event: &Event) -> Result<()> {
        let now = Timestamp::now().to_string();
        self.execute(
            "INSERT INTO events (tracker, job_id, kind, value, person, happened_on, recorded_at)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
            params![event.kind.label(), event.value, event.person, event.on, now],
        )
    }

    /// Adds an event for the status in `written`, unless the row had that status `before`.
    pub fn add_status_change(&self, before: &TrackerRow, written: &Values, on: Date) -> Result<()> {
        match written.get(STATUS) {
            Some(status) if before.get(STATUS).map(fold) != Some(fold(status)) => {
                self.add_event(&Event::new(EventKind::Status, Some(status.clone()), on))
            }
            _ => Ok(()),
        }
    }

    pub fn remove_event(&self, event_id: i64) -> Result<()> {
        let sql = "DELETE FROM events WHERE tracker = ?1 AND job_id = ?2 AND sequence = ?3";
        self.execute(sql, params![event_id])
    }

    /// In the order in which they happened.
    pub fn entries(&self) -> Result<Vec<HistoryEntry>> {
        let sql = "SELECT sequence, happened_on, kind, value, person FROM events
                   WHERE tracker = ?1 AND job_id = ?2 ORDER BY happened_on, sequence";
        self.query(sql, |row| {
            Ok(HistoryEntry {
                event_id: row.get(0)?,
                event: Event::from_row(row)?,
            })
        })
    }

    pub fn events(&self) -> Result<Vec<Event>> {
        let entries = self.entries()?.into_iter();
        Ok(entries.map(|entry| entry.event).collect())
    }

    /// Whether `status` is the last in the history, either by its day or by when it was entered.
    pub fn ends_in(&self, status: &str) -> Result<bool> {
        let mut changes = self.entries()?;
        changes.retain(|entry| entry.event.kind == EventKind::Status);
        let entered_last = changes.iter().max_by_key(|entry| entry.event_id);
        let mut last = changes.last().into_iter().chain(entered_last);
        Ok(last.any(|entry| entry.event.value.as_deref().map(fold) == Some(fold(status))))
    }

    /// When an event of one of these `kinds` was last entered.
    pub fn last_entered(&self, kinds: &[EventKind]) -> Result<Option<Timestamp>> {
        let sql = "SELECT kind, recorded_at FROM events WHERE tracker = ?1 AND job_id = ?2";
        let mut events: Vec<(String, String)> = self.query(sql, |row| Ok(row.try_into()?))?;
        events.retain(|(label, _)| kinds.iter().any(|kind| kind.label() == label));
        Ok(events.iter().filter_map(|(_, at)| at.parse().ok()).max())
    }

    /// Copies the `wanted` events of `source` that this history lacks, and says whether there were
    /// any. Events that both have are entered again, so that they end up in the source's order.
    pub fn copy_events(
        &self,
        source: &StoredRecord,
        wanted: impl Fn(&Event) -> bool,
        mode: WriteMode,
    ) -> Result<bool> {
        let (mut own, mut theirs) = (self.entries()?, source.entries()?);
        theirs.retain(|entry| wanted(&entry.event));
        let (mut shared, mut to_copy) = (Vec::new(), Vec::new());
        let mut lacks_some = false;
        for HistoryEntry { event_id, event } in theirs {
            // A row is created once, whichever day each tracker gives.
            let is_same =
                |held: &Event| *held == event || [held.kind, event.kind] == [EventKind::Created; 2];
            let same = own.iter().position(|held| is_same(&held.event));
            match same.map(|at| own.remove(at)) {
                Some(held) if held.event.kind == EventKind::Created => continue,
                Some(held) => shared.push(held.event_id),
                None => lacks_some = true,
            }
            to_copy.push(event_id);
        }
        if !lacks_some || mode == WriteMode::DryRun {
            return Ok(lacks_some);
        }
        for event_id in shared {
            self.remove_event(event_id)?;
        }
        to_copy.sort_unstable();
        for event_id in to_copy {
            self.execute(
                "INSERT INTO events (tracker, job_id, kind, value, person, happened_on, recorded_at)
                 SELECT ?1, ?2, kind, value, person, happened_on, recorded_at FROM events
                 WHERE sequence = ?3",
                params![event_id],
            )?;
        }
        Ok(true)
    }
}
