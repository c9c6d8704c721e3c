//! Copies applications, with their records and history, from one tracker to the other. The source
//! is never changed.
//!
//! Each run starts from what both sides hold now, so it can be repeated or interrupted at any
//! point.

mod pairing;

use std::collections::BTreeMap;

use jiff::civil::Date;
use jobfit_base::{
    error::{Error, ErrorKind, Result},
    text::fold,
};
use serde::Serialize;

use super::{
    Event, EventKind, Lookup, NewRow, RecordChange, Records, Schema, TrackerBackEnd, TrackerRow,
    TrackingStore, Update, Values, WriteMode, WrittenFields,
    history::EventLog,
    record::copy,
    schema::{COMPANY, ROLE, STATUS},
};
use crate::{
    store::db::{Database, from_json, to_json},
    system::progress::{Progress, Task},
};

/// What a migration did, or a dry run would.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Migrated {
    pub from: String,
    pub to: String,
    pub dry_run: bool,
    pub created: usize,
    pub updated: usize,
    pub unchanged: usize,
    pub warnings: Vec<String>,
}

impl Migrated {
    fn warn(&mut self, warnings: impl IntoIterator<Item = String>) {
        for warning in warnings {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }
}

/// By source id and target id: the values as they were last copied, in either direction.
type Copies = BTreeMap<(String, String), Values>;

pub(crate) struct Migration<'a> {
    pub source: &'a dyn TrackingStore,
    pub target: &'a dyn TrackingStore,
    /// Which kind the target is; the source is the other.
    pub to: TrackerBackEnd,
    pub local: &'a Database,
    pub schema: &'a Schema,
    pub mode: WriteMode,
    pub today: Date,
}

impl Migration<'_> {
    pub async fn run(&self, progress: &Progress) -> Result<Migrated> {
        let mut _only_writer = None;
        if self.mode == WriteMode::Write {
            _only_writer = Some(Records::new(self.local.clone(), self.to).lock().await?);
            self.target.settle(self.schema).await?;
        }
        let (mut sources, mut targets) = (
            self.source.list(self.schema).await?,
            self.target.list(self.schema).await?,
        );
        sources.reverse();
        targets.reverse();
        let copies = self.copies().await?;
        let known: Vec<_> = copies
            .keys()
            .map(|(source, target)| (source.as_str(), target.as_str()))
            .collect();

        let mut report = Migrated {
            from: self.source.describe(),
            to: self.target.describe(),
            dry_run: self.mode == WriteMode::DryRun,
            warnings: self.schema.warnings.clone(),
            ..Migrated::default()
        };
        for ((row, twin), done) in sources
            .iter()
            .zip(pairing::pair(&sources, &targets, &known))
            .zip(1..)
        {
            let copied = match twin {
                None => self.create(row, &mut report).await,
                Some(twin) => {
                    let last = copies.get(&(row.job_id.clone(), twin.job_id.clone()));
                    self.refresh(row, twin, last.cloned().unwrap_or_default(), &mut report)
                        .await
                }
            };
            copied.map_err(|error| {
                let hint = format!(
                    "{} Run the command again to go on from here.",
                    error.hint().unwrap_or_default()
                );
                error.about(name(row)).with_hint(hint.trim())
            })?;
            progress.step(Task::Copying, done, sources.len() as u64);
        }
        Ok(report)
    }

    async fn create(&self, row: &TrackerRow, report: &mut Migrated) -> Result<()> {
        let events = self.source.history(&row.job_id).await?;
        let on = self.day_of(&events, |event| event.kind == EventKind::Created);
        let new = NewRow {
            values: row.values.clone(),
            force_new: true,
            on,
        };
        let Lookup::Created { job_id, written } = self
            .target
            .find_or_create(self.schema, &new, self.mode)
            .await?
        else {
            return Err(Error::internal("a forced row was found instead of made"));
        };
        report.created += 1;
        report.warn(written.warnings);
        if let Some(twin) = job_id {
            let mut unplaced = row.values.clone();
            unplaced.retain(|key, _| self.is_manual(key) && !written.values.contains_key(key));
            let change = RecordChange {
                extra: unplaced,
                ..RecordChange::default()
            };
            Records::new(self.local.clone(), self.to)
                .apply(vec![(twin.clone(), change)])
                .await?;
            self.record(row, twin, written.values, true).await?;
        }
        Ok(())
    }

    /// Brings over each status or derived value that only the source has changed since it was
    /// `last` copied.
    async fn refresh(
        &self,
        row: &TrackerRow,
        twin: &TrackerRow,
        mut last: Values,
        report: &mut Migrated,
    ) -> Result<()> {
        let mut values = Values::new();
        for (key, value) in &row.values {
            let is_source = |other: Option<&str>| other.map(fold) == Some(fold(value));
            let (held, copied) = (twin.get(key), last.get(key).map(String::as_str));
            if is_source(held) {
                last.insert(key.clone(), value.clone());
            } else if is_source(copied) {
                // Only the target has changed.
            } else if !self.is_manual(key) && held.map(fold) == copied.map(fold) {
                values.insert(key.clone(), value.clone());
            } else {
                report.warn([format!(
                    "{}: `{key}` differs in {}, where it is left as it is",
                    name(row),
                    self.to
                )]);
            }
        }
        let written = self.update(row, twin, values).await?;
        let row_changed = !written.values.is_empty();
        report.warn(written.warnings);
        last.extend(written.values);
        // Events of a status that was not taken over would end the twin's history in a status that
        // it never had.
        let with_statuses = last.get(STATUS).map(String::as_str) == row.get(STATUS);
        let record_changed = self
            .record(row, twin.job_id.clone(), last, with_statuses)
            .await?;
        *(if row_changed || record_changed {
            &mut report.updated
        } else {
            &mut report.unchanged
        }) += 1;
        Ok(())
    }

    async fn update(
        &self,
        row: &TrackerRow,
        twin: &TrackerRow,
        values: Values,
    ) -> Result<WrittenFields> {
        if values.is_empty() {
            return Ok(WrittenFields::default());
        }
        let events = self.source.history(&row.job_id).await?;
        let on = self.day_of(&events, |event| {
            event.kind == EventKind::Status && event.value.as_deref() == row.get(STATUS)
        });
        let update = Update {
            values,
            defaults: Values::new(),
            on,
        };
        match self
            .target
            .update(self.schema, &twin.job_id, &update, self.mode)
            .await
        {
            // Fields that the target has no place for were skipped when the row was made, and are
            // again.
            Err(error) if error.kind() == ErrorKind::InvalidInput => Ok(WrittenFields {
                values: Values::new(),
                warnings: vec![error.message().to_owned()],
            }),
            written => written,
        }
    }

    fn is_manual(&self, key: &str) -> bool {
        key != STATUS
            && self
                .schema
                .field(key)
                .is_none_or(|field| field.derived.is_none())
    }

    /// The day of the last `wanted` event, or today.
    fn day_of(&self, events: &[Event], wanted: impl Fn(&Event) -> bool) -> Date {
        events
            .iter()
            .rfind(|event| wanted(event))
            .and_then(|event| event.on.parse().ok())
            .unwrap_or(self.today)
    }

    /// Remembers the row's `twin` with the values that were `copied`, and gives it the row's record
    /// and history. Says whether it lacked any of them.
    async fn record(
        &self,
        row: &TrackerRow,
        twin: String,
        copied: Values,
        with_statuses: bool,
    ) -> Result<bool> {
        let (to, mode, source) = (self.to, self.mode, row.job_id.clone());
        let work = move |db: &rusqlite::Connection| {
            let (from, [sqlite_id, notion_id]) = match to {
                TrackerBackEnd::Notion => (TrackerBackEnd::Sqlite, [&source, &twin]),
                TrackerBackEnd::Sqlite => (TrackerBackEnd::Notion, [&twin, &source]),
            };
            let (source, twin) = (
                EventLog {
                    db,
                    tracker: from,
                    job_id: &source,
                },
                EventLog {
                    db,
                    tracker: to,
                    job_id: &twin,
                },
            );
            let change = copy::missing_from(&twin, &source)?;
            let wanted = |event: &Event| with_statuses || event.kind != EventKind::Status;
            let lacked_events = twin.absorb(&source, wanted, mode)?;
            if mode == WriteMode::Write {
                db.execute(
                    "REPLACE INTO migrated_rows (sqlite_id, notion_id, copied) VALUES (?1, ?2, ?3)",
                    [sqlite_id, notion_id, &to_json(&copied)?],
                )?;
                change
                    .iter()
                    .try_for_each(|change| change.apply(db, to, twin.job_id))?;
            }
            Ok(lacked_events || change.is_some())
        };
        match mode {
            WriteMode::Write => self.local.write(work).await,
            WriteMode::DryRun => self.local.read(work).await,
        }
    }

    async fn copies(&self) -> Result<Copies> {
        let to = self.to;
        let read = self.local.read(move |db| {
            let mut query = db.prepare("SELECT sqlite_id, notion_id, copied FROM migrated_rows")?;
            let copies = query.query_and_then([], |row| {
                let (sqlite_id, notion_id, copied): (String, String, String) = row.try_into()?;
                let ids = if to == TrackerBackEnd::Notion {
                    (sqlite_id, notion_id)
                } else {
                    (notion_id, sqlite_id)
                };
                Ok((ids, from_json(&copied)?))
            })?;
            copies.collect()
        });
        read.await
    }
}

fn name(row: &TrackerRow) -> String {
    [ROLE, COMPANY]
        .iter()
        .filter_map(|key| row.get(key))
        .collect::<Vec<_>>()
        .join(" at ")
}
