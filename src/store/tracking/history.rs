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

use super::{TrackerBackEnd, TrackerRow, Values, WriteMode, schema::STATUS};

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

    /// Reads the columns `happened_on, kind, value, person`, which follow one other.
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
pub(super) fn all(db: &Connection, tracker: TrackerBackEnd) -> Result<HashMap<String, Vec<Event>>> {
    let mut query = db.prepare(
        "SELECT job_id, happened_on, kind, value, person FROM events NOT INDEXED WHERE tracker = \
         ?1 ORDER BY sequence",
    )?;
    let (mut rows, mut events) = (query.query([tracker.label()])?, HashMap::<_, Vec<_>>::new());
    while let Some(row) = rows.next()? {
        events
            .entry(row.get(0)?)
            .or_default()
            .push(Event::from_row(row)?);
    }
    events
        .values_mut()
        .for_each(|events| events.sort_by(|a, b| a.on.cmp(&b.on)));
    Ok(events)
}

/// The history of one application in one tracker.
pub(super) struct EventLog<'a> {
    pub db: &'a Connection,
    pub tracker: TrackerBackEnd,
    pub job_id: &'a str,
}

impl EventLog<'_> {
    pub fn record(&self, kind: EventKind, value: Option<&str>, on: Date) -> Result<()> {
        self.add(&Event::new(kind, value.map(str::to_owned), on))
    }

    pub fn add(
        &self,
        Event {
            on,
            kind,
            value,
            person,
        }: &Event,
    ) -> Result<()> {
        let mut insert = self.db.prepare_cached(
            "INSERT INTO events (tracker, job_id, kind, value, person, happened_on, recorded_at)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
        )?;
        let now = Timestamp::now().to_string();
        insert.execute(params![
            self.tracker.label(),
            self.job_id,
            kind.label(),
            value,
            person,
            on,
            now
        ])?;
        Ok(())
    }

    /// Records the status in `written`, if `before` had another.
    pub fn record_status_change(
        &self,
        before: &TrackerRow,
        written: &Values,
        on: Date,
    ) -> Result<()> {
        match written.get(STATUS) {
            Some(status) if before.get(STATUS).map(fold) != Some(fold(status)) => {
                self.record(EventKind::Status, Some(status), on)
            }
            _ => Ok(()),
        }
    }

    pub fn remove(&self, event_id: i64) -> Result<()> {
        let sql = "DELETE FROM events WHERE tracker = ?1 AND job_id = ?2 AND sequence = ?3";
        self.db.prepare_cached(sql)?.execute(params![
            self.tracker.label(),
            self.job_id,
            event_id
        ])?;
        Ok(())
    }

    pub fn events(&self) -> Result<Vec<Event>> {
        Ok(self
            .entries()?
            .into_iter()
            .map(|entry| entry.event)
            .collect())
    }

    /// Whether `status` is the last one: by its day, or by when it was entered.
    pub fn ends_in(&self, status: &str) -> Result<bool> {
        let mut changes = self.entries()?;
        changes.retain(|entry| entry.event.kind == EventKind::Status);
        let last = [
            changes.last(),
            changes.iter().max_by_key(|entry| entry.event_id),
        ];
        Ok(last
            .into_iter()
            .flatten()
            .any(|entry| entry.event.value.as_deref().map(fold) == Some(fold(status))))
    }

    /// In the order in which they happened.
    pub fn entries(&self) -> Result<Vec<HistoryEntry>> {
        let mut query = self.db.prepare_cached(
            "SELECT sequence, happened_on, kind, value, person FROM events WHERE tracker = ?1 AND job_id = ?2
             ORDER BY happened_on, sequence",
        )?;
        let entries = query.query_and_then([self.tracker.label(), self.job_id], |row| {
            Ok(HistoryEntry {
                event_id: row.get(0)?,
                event: Event::from_row(row)?,
            })
        })?;
        entries.collect()
    }

    /// When an event of one of these `kinds` was last entered.
    pub fn last_entered(&self, kinds: &[EventKind]) -> Result<Option<Timestamp>> {
        let mut query = self.db.prepare_cached(
            "SELECT recorded_at FROM events WHERE tracker = ?1 AND job_id = ?2 AND kind = ?3",
        )?;
        let mut last = None;
        for kind in kinds {
            for time in query
                .query_map([self.tracker.label(), self.job_id, kind.label()], |row| {
                    row.get(0)
                })?
            {
                let time: String = time?;
                last = last.max(time.parse().ok());
            }
        }
        Ok(last)
    }

    /// Adds the `wanted` events of `other` that this history lacks, and says whether there were
    /// any. Those that both have take `other`'s order.
    pub fn absorb(
        &self,
        other: &EventLog,
        wanted: impl Fn(&Event) -> bool,
        mode: WriteMode,
    ) -> Result<bool> {
        let (mut own, mut shared, mut added) = (self.entries()?, Vec::new(), Vec::new());
        let mut lacks_some = false;
        for HistoryEntry { event_id, event } in other
            .entries()?
            .into_iter()
            .filter(|entry| wanted(&entry.event))
        {
            // A row is added once, whichever day each tracker gives.
            let is_same =
                |held: &Event| *held == event || [held.kind, event.kind] == [EventKind::Created; 2];
            match own
                .iter()
                .position(|held| is_same(&held.event))
                .map(|at| own.remove(at))
            {
                Some(held) if held.event.kind == EventKind::Created => continue,
                Some(held) => shared.push(held.event_id),
                None => lacks_some = true,
            }
            added.push(event_id);
        }
        if !lacks_some || mode == WriteMode::DryRun {
            return Ok(lacks_some);
        }
        shared
            .into_iter()
            .try_for_each(|event_id| self.remove(event_id))?;
        added.sort_unstable();
        for event_id in added {
            self.db.execute(
                "INSERT INTO events (tracker, job_id, kind, value, person, happened_on, recorded_at)
                 SELECT ?1, ?2, kind, value, person, happened_on, recorded_at FROM events WHERE sequence = ?3",
                params![self.tracker.label(), self.job_id, event_id],
            )?;
        }
        Ok(true)
    }
}
