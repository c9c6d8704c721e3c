//! Where applications are kept.

#[cfg(test)]
mod contract;
pub(crate) mod duplicates;
mod history;
pub(crate) mod identity;
mod migrate;
mod notion;
mod record;
pub(crate) mod schema;
mod search;

mod sqlite;

use std::collections::BTreeMap;

use async_trait::async_trait;
use jiff::civil::Date;
use jobfit_base::{
    error::{Error, Result},
    text::fold,
};

pub use self::history::{Event, EventKind, HistoryEntry};
pub(crate) use self::{
    identity::{company_key, same_job_key},
    migrate::{Migrated, Migration},
    notion::{NotionTrackingStore, create_database},
    record::{
        NewApplication, Rating, Record, RecordChange, Records, SavedPosting, SavedVerdict, Tracked,
    },
    schema::Schema,
    search::Search,
    sqlite::SqliteTrackingStore,
};
use crate::config::TrackerBackEnd;

/// Values by the key of their field.
pub(crate) type Values = BTreeMap<String, String>;

/// One tracked application.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TrackerRow {
    pub job_id: String,
    /// Empty fields are absent.
    pub values: Values,
}

impl TrackerRow {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }
}

/// A dry run makes the same plan as a real write, and stops before applying it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WriteMode {
    Write,
    DryRun,
}

impl WriteMode {
    pub fn from_dry_run(dry_run: bool) -> Self {
        if dry_run { Self::DryRun } else { Self::Write }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct NewRow {
    /// Holds at least the company and the role.
    pub values: Values,
    /// Make a row even if the company and role are tracked already.
    pub force_new: bool,
    pub on: Date,
}

impl NewRow {
    /// The rows with this company and role, ignoring case, spacing and Unicode form.
    fn matches(&self, rows: Vec<TrackerRow>) -> Vec<TrackerRow> {
        let wanted = names(&self.values);
        rows.into_iter()
            .filter(|row| names(&row.values) == wanted)
            .collect()
    }

    fn is_named_like(&self, other: &Values) -> bool {
        names(&self.values) == names(other)
    }
}

/// The company and role, in the form in which they are compared.
fn names(values: &Values) -> [Option<String>; 2] {
    [schema::COMPANY, schema::ROLE].map(|key| values.get(key).map(|value| fold(value)))
}

#[derive(Debug)]
pub(crate) enum Lookup {
    /// At least one row, newest first.
    Found(Vec<TrackerRow>),
    /// A dry run has no id.
    Created {
        job_id: Option<String>,
        written: WrittenFields,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Update {
    pub values: Values,
    /// Written only where the row has nothing yet.
    pub defaults: Values,
    /// The day on which a change of status happened.
    pub on: Date,
}

impl Update {
    /// What this update writes to `row`.
    fn values_for(&self, row: &TrackerRow) -> Values {
        let defaults = self
            .defaults
            .iter()
            .filter(|(key, _)| row.get(key).is_none());
        defaults
            .chain(&self.values)
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect()
    }
}

/// What a write stored, or a dry run would.
#[derive(Debug, Default)]
pub(crate) struct WrittenFields {
    pub values: Values,
    pub warnings: Vec<String>,
}

/// The outcome of [`TrackingStore::create_all`].
#[derive(Debug, Default)]
pub(crate) struct Created {
    /// In the order of the applications.
    pub job_ids: Vec<String>,
    /// Each once.
    pub warnings: Vec<String>,
}

/// Stores applications. The schema comes with each call, because its file may change while a server
/// runs. An id that this tracker did not issue is `ErrorKind::NotFound`. `contract.rs` tests every
/// back end.
#[async_trait]
pub(crate) trait TrackingStore: Send + Sync {
    /// Where the data is, with no secret.
    fn describe(&self) -> String;

    /// Finds the company and role, or makes a row for them. Concurrent calls make one row.
    async fn find_or_create(
        &self,
        schema: &Schema,
        new: &NewRow,
        mode: WriteMode,
    ) -> Result<Lookup>;

    /// Makes a row for each application, with its record and history, without looking for
    /// duplicates: hold [`Records::lock`] while looking and creating. SQLite makes all or none;
    /// Notion keeps those before a failure.
    async fn create_all(
        &self,
        schema: &Schema,
        applications: Vec<NewApplication>,
    ) -> Result<Created>;

    /// Changes the named fields of an existing row and no others. A change of status becomes an
    /// event.
    async fn update(
        &self,
        schema: &Schema,
        job_id: &str,
        update: &Update,
        mode: WriteMode,
    ) -> Result<WrittenFields>;

    /// Like `update`, but for putting a mistake right: it adds no event, and an empty value clears
    /// its field.
    async fn correct(
        &self,
        schema: &Schema,
        job_id: &str,
        values: &Values,
        mode: WriteMode,
    ) -> Result<WrittenFields>;

    async fn get(&self, schema: &Schema, job_id: &str) -> Result<TrackerRow>;

    /// Every row, newest first.
    async fn list(&self, schema: &Schema) -> Result<Vec<TrackerRow>>;

    /// The row's events in the order in which they happened.
    async fn history(&self, job_id: &str) -> Result<Vec<Event>>;

    /// Each way in which the tracker's own columns differ from the schema, with its fix.
    async fn mismatches(&self, _: &Schema) -> Result<Vec<Error>> {
        Ok(Vec::new())
    }

    /// Finds out what became of rows whose creation was interrupted, so that `list` shows all that
    /// exist.
    async fn settle(&self, _: &Schema) -> Result<()> {
        Ok(())
    }
}

fn unknown_job(job_id: &str) -> Error {
    Error::not_found(
        format!("there is no application `{job_id}` in this tracker"),
        "Take the job_id from `jobfit track list` (list_applications) or `jobfit track add` \
         (find_or_create_application).",
    )
}
