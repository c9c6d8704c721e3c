//! Where applications are kept. A back end holds each application's *row*: its fields. Its
//! *record* (posting, verdict and history) is always in the local database.

#[cfg(test)]
mod contract;
pub(crate) mod duplicates;
mod history;
pub(crate) mod identity;
#[cfg(test)]
pub(crate) mod memory;
mod migrate;
mod notion;
mod record;
pub(crate) mod schema;
mod search;
mod sqlite;

use std::{collections::BTreeMap, sync::Arc};

use async_trait::async_trait;
use futures_util::future::BoxFuture;
use jiff::civil::Date;
use jobfit_base::{
    error::{Error, ErrorKind, Result},
    text::fold,
};

pub use self::history::{Event, EventKind, HistoryEntry};
pub(crate) use self::{
    identity::{company_key, same_job_key},
    migrate::{Migrated, Migration},
    notion::create_database,
    record::{
        NewApplication, Rating, Record, RecordChange, Records, SavedPosting, SavedVerdict,
        SavedWork, Tracked,
    },
    schema::Schema,
    search::Search,
};
use self::{notion::NotionTrackingStore, sqlite::SqliteTrackingStore};
use super::db::Database;
use crate::{
    config::{Settings, TrackerBackEnd},
    domain::sheet::unique,
};

/// The only place that knows which back ends there are. Nothing is opened until it is used.
pub(crate) fn open(
    back_end: TrackerBackEnd,
    settings: &Settings,
    local: Database,
) -> Arc<dyn TrackingStore> {
    match back_end {
        TrackerBackEnd::Sqlite => Arc::new(SqliteTrackingStore::new(local)),
        TrackerBackEnd::Notion => Arc::new(NotionTrackingStore::new(&settings.notion, local)),
    }
}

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
    /// A row to make without looking for one with the same company and role.
    fn forced(values: Values, on: Date) -> Self {
        Self {
            values,
            force_new: true,
            on,
        }
    }

    /// The rows with this company and role, ignoring case, spacing and Unicode form.
    fn matches(&self, mut rows: Vec<TrackerRow>) -> Vec<TrackerRow> {
        let wanted = names(&self.values);
        rows.retain(|row| names(&row.values) == wanted);
        rows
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
    /// `job_id` is `None` in a dry run.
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
    pub fn new(values: Values, on: Date) -> Self {
        Self {
            values,
            defaults: Values::new(),
            on,
        }
    }

    /// What this update writes to `row`.
    fn values_for(&self, row: &TrackerRow) -> Values {
        let mut values = self.defaults.clone();
        values.retain(|key, _| row.get(key).is_none());
        values.extend(self.values.clone());
        values
    }
}

/// What a write stored, or a dry run would.
#[derive(Debug, Default)]
pub(crate) struct WrittenFields {
    pub values: Values,
    pub warnings: Vec<String>,
}

impl WrittenFields {
    /// Makes a warning of the error that a tracker has no column for any of the values. Use it
    /// where the record keeps them too, so that nothing is lost.
    pub fn or_skipped(error: Error) -> Result<Self> {
        match error.kind() {
            ErrorKind::InvalidInput => Ok(Self {
                values: Values::new(),
                warnings: vec![error.message().to_owned()],
            }),
            _ => Err(error),
        }
    }
}

impl From<Values> for WrittenFields {
    fn from(values: Values) -> Self {
        Self {
            values,
            warnings: Vec::new(),
        }
    }
}

/// What [`TrackingStore::begin`] gives. Write through `store`, then await `commit`; dropping it
/// instead undoes whatever the back end can undo.
pub(crate) struct TrackingTransaction {
    pub store: Arc<dyn TrackingStore>,
    pub commit: BoxFuture<'static, Result<()>>,
}

impl TrackingTransaction {
    /// For a back end that cannot undo a write: each one is kept at once.
    fn autocommit(store: Arc<dyn TrackingStore>) -> Self {
        Self {
            store,
            commit: Box::pin(async { Ok(()) }),
        }
    }
}

/// The outcome of [`TrackingStore::create_all`].
#[derive(Debug, Default)]
pub(crate) struct Created {
    /// In the order of the applications.
    pub job_ids: Vec<String>,
    /// A warning is repeated for each row that it is about.
    pub warnings: Vec<String>,
}

/// Stores applications. The schema comes with each call, because its file may change while a server
/// runs. An id that this tracker did not issue is `ErrorKind::NotFound`. `contract.rs` tests every
/// back end.
#[async_trait]
pub(crate) trait TrackingStore: Send + Sync {
    /// Where the data is, with no secret.
    fn describe(&self) -> String;

    /// The local records of this tracker's applications. A back end adds the `created` and `status`
    /// events there itself.
    fn records(&self) -> Records;

    /// Starts a group of writes to rows and records, which are all kept or all undone if the back
    /// end can do that. Hold [`Records::lock`] until the commit.
    async fn begin(self: Arc<Self>) -> Result<TrackingTransaction>;

    /// Finds the company and role, or makes a row for them. Concurrent calls make one row.
    async fn find_or_create(
        &self,
        schema: &Schema,
        new: &NewRow,
        mode: WriteMode,
    ) -> Result<Lookup>;

    /// Makes a row for each application, with its record and history, without looking for
    /// duplicates. A value that the tracker has no column for is kept in the record.
    async fn create_all(
        &self,
        schema: &Schema,
        applications: Vec<NewApplication>,
    ) -> Result<Created> {
        let mut created = Created::default();
        for mut application in applications {
            let new = NewRow::forced(application.values, application.on);
            let Lookup::Created {
                job_id: Some(job_id),
                written,
            } = self.find_or_create(schema, &new, WriteMode::Write).await?
            else {
                return Err(Error::internal("a forced row was not made"));
            };
            let extra = &mut application.record.extra;
            for (key, value) in new.values {
                if !written.values.contains_key(&key) {
                    extra.insert(unique(&key, |name| extra.contains_key(name)), value);
                }
            }
            self.records().apply(&job_id, application.record).await?;
            created.job_ids.push(job_id);
            created.warnings.extend(written.warnings);
        }
        Ok(created)
    }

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

    /// Each way in which the tracker's own columns differ from the schema, with its fix.
    async fn mismatches(&self, _: &Schema) -> Result<Vec<Error>> {
        Ok(Vec::new())
    }

    /// Finds out whether interrupted calls made their rows, so that `list` shows all that exist.
    /// It may write, so never call it in a dry run.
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
