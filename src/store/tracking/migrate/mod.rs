//! Copies applications, with their records and history, from one tracker to another. The source is
//! never changed. A row's *twin* is the same application in the target. Each run starts from what
//! both sides hold now, so it can be repeated or interrupted at any point.

mod pairing;
mod records;

use jiff::civil::Date;
use jobfit_base::{
    error::{Error, Result},
    text::fold,
};
use serde::Serialize;

use self::records::RecordCopier;
use super::{
    Event, EventKind, Lookup, NewRow, RecordChange, Schema, TrackerRow, TrackingStore, Update,
    Values, WriteMode, WrittenFields,
    schema::{COMPANY, ROLE, STATUS},
};
use crate::system::progress::{Progress, Task};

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

pub(crate) struct Migration<'a> {
    pub source: &'a dyn TrackingStore,
    pub target: &'a dyn TrackingStore,
    pub schema: &'a Schema,
    pub mode: WriteMode,
    pub today: Date,
}

impl Migration<'_> {
    pub async fn run(&self, progress: &Progress) -> Result<Migrated> {
        let mut _only_writer = None;
        if self.mode == WriteMode::Write {
            _only_writer = Some(self.target.records().lock().await?);
            self.target.settle(self.schema).await?;
        }
        let mut sources = self.source.list(self.schema).await?;
        let mut targets = self.target.list(self.schema).await?;
        sources.reverse();
        targets.reverse();
        let copies = self.copier().last_copied().await?;
        let twins = pairing::pair(&sources, &targets, copies.keys());

        let mut report = Migrated {
            from: self.source.describe(),
            to: self.target.describe(),
            dry_run: self.mode == WriteMode::DryRun,
            warnings: self.schema.warnings.clone(),
            ..Migrated::default()
        };
        for ((row, twin), done) in sources.iter().zip(twins).zip(1..) {
            let copied = match twin {
                None => self.create(row, &mut report).await,
                Some(twin) => {
                    let ids = (row.job_id.clone(), twin.job_id.clone());
                    let last = copies.get(&ids).cloned().unwrap_or_default();
                    self.refresh(row, twin, last, &mut report).await
                }
            };
            copied.map_err(|error| {
                let hint = error.hint().unwrap_or_default();
                let hint = format!("{hint} Run the command again to go on from here.");
                error.about(name(row)).with_hint(hint.trim())
            })?;
            progress.step(Task::Copying, done, sources.len() as u64);
        }
        Ok(report)
    }

    async fn create(&self, row: &TrackerRow, report: &mut Migrated) -> Result<()> {
        let is_creation = |event: &Event| event.kind == EventKind::Created;
        let new = NewRow::forced(row.values.clone(), self.day_of(row, is_creation).await?);
        let lookup = self.target.find_or_create(self.schema, &new, self.mode);
        let Lookup::Created { job_id, written } = lookup.await? else {
            return Err(Error::internal("a forced row was found instead of made"));
        };
        report.created += 1;
        report.warn(written.warnings);
        if let Some(twin) = job_id {
            let mut unplaced = row.values.clone();
            unplaced
                .retain(|key, _| self.schema.is_manual(key) && !written.values.contains_key(key));
            let change = RecordChange::with_extra(unplaced);
            self.target.records().apply(&twin, change).await?;
            let ids = [row.job_id.as_str(), &twin];
            self.copier().copy(ids, written.values, true).await?;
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
            } else if !self.schema.is_manual(key) && held.map(fold) == copied.map(fold) {
                values.insert(key.clone(), value.clone());
            } else {
                let (row, target) = (name(row), self.target.records().tracker);
                report.warn([format!(
                    "{row}: `{key}` differs in {target}, where it is left as it is"
                )]);
            }
        }
        let written = self.update(row, twin, values).await?;
        let row_changed = !written.values.is_empty();
        report.warn(written.warnings);
        last.extend(written.values);
        // If the twin kept its own status, the source's status events would contradict it.
        let with_statuses = last.get(STATUS).map(String::as_str) == row.get(STATUS);
        let ids = [row.job_id.as_str(), &twin.job_id];
        let record_changed = self.copier().copy(ids, last, with_statuses).await?;
        if row_changed || record_changed {
            report.updated += 1;
        } else {
            report.unchanged += 1;
        }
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
        let set_the_status = |event: &Event| {
            event.kind == EventKind::Status && event.value.as_deref() == row.get(STATUS)
        };
        let update = Update::new(values, self.day_of(row, set_the_status).await?);
        let written = self
            .target
            .update(self.schema, &twin.job_id, &update, self.mode);
        // Fields that the target has no column for were skipped when the row was made, too.
        written.await.or_else(WrittenFields::or_skipped)
    }

    /// The day of the last `wanted` event of `row` in the source, or else today.
    async fn day_of(&self, row: &TrackerRow, wanted: impl Fn(&Event) -> bool) -> Result<Date> {
        let events = self.source.records().events(&row.job_id).await?;
        let last = events.into_iter().rfind(wanted);
        let day = last.and_then(|event| event.on.parse().ok());
        Ok(day.unwrap_or(self.today))
    }

    fn copier(&self) -> RecordCopier {
        RecordCopier {
            source: self.source.records(),
            target: self.target.records(),
            mode: self.mode,
        }
    }
}

fn name(row: &TrackerRow) -> String {
    let names = [ROLE, COMPANY].map(|key| row.get(key));
    names.into_iter().flatten().collect::<Vec<_>>().join(" at ")
}
