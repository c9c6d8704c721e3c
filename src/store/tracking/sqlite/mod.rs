//! Applications in the local database, one column per field.

mod columns;

use std::sync::Arc;

use async_trait::async_trait;
use jiff::civil::Date;
use jobfit_base::error::Result;
use rusqlite::{Connection, params, params_from_iter};

use super::{
    Created, Event, EventKind, Lookup, NewApplication, NewRow, Records, Schema, TrackerRow,
    TrackingStore, TrackingTransaction, Update, Values, WriteMode, WrittenFields,
    record::{StoredRecord, TrackerName},
    unknown_job,
};
use crate::store::db::Database;

const TRACKER: TrackerName = "sqlite";

pub(crate) struct SqliteTrackingStore {
    database: Database,
}

impl SqliteTrackingStore {
    pub fn new(database: Database) -> Self {
        Self { database }
    }

    /// A dry run takes no write lock and creates no file.
    async fn transact<T: Send + 'static>(
        &self,
        schema: &Schema,
        mode: WriteMode,
        work: impl FnOnce(&Connection, &Schema) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let schema = schema.clone();
        match mode {
            WriteMode::DryRun => self.database.read(move |db| work(db, &schema)).await,
            WriteMode::Write => self.database.write(move |db| work(db, &schema)).await,
        }
    }
}

#[async_trait]
impl TrackingStore for SqliteTrackingStore {
    fn describe(&self) -> String {
        format!("SQLite at {}", self.database.path().display())
    }

    fn records(&self) -> Records {
        Records::new(&self.database, TRACKER)
    }

    async fn begin(self: Arc<Self>) -> Result<TrackingTransaction> {
        let transaction = self.database.begin().await?;
        Ok(TrackingTransaction {
            store: Arc::new(Self::new(transaction.database().clone())),
            commit: Box::pin(transaction.commit()),
        })
    }

    async fn find_or_create(
        &self,
        schema: &Schema,
        new: &NewRow,
        mode: WriteMode,
    ) -> Result<Lookup> {
        let new = new.clone();
        self.transact(schema, mode, move |db, schema| {
            let found = if new.force_new {
                Vec::new()
            } else {
                new.matches(select(db, schema, None)?)
            };
            if !found.is_empty() {
                return Ok(Lookup::Found(found));
            }
            let mut job_id = None;
            if mode == WriteMode::Write {
                columns::prepare(db, schema)?;
                job_id = Some(insert(db, schema, &new.values, new.on)?);
            }
            let written = new.values.into();
            Ok(Lookup::Created { job_id, written })
        })
        .await
    }

    /// Much faster than the default, because the columns are prepared once.
    async fn create_all(
        &self,
        schema: &Schema,
        applications: Vec<NewApplication>,
    ) -> Result<Created> {
        self.transact(schema, WriteMode::Write, move |db, schema| {
            columns::prepare(db, schema)?;
            let mut created = Created::default();
            for NewApplication { values, on, record } in applications {
                let job_id = insert(db, schema, &values, on)?;
                StoredRecord::new(db, TRACKER, &job_id).apply(&record)?;
                created.job_ids.push(job_id);
            }
            Ok(created)
        })
        .await
    }

    async fn update(
        &self,
        schema: &Schema,
        job_id: &str,
        update: &Update,
        mode: WriteMode,
    ) -> Result<WrittenFields> {
        let (job_id, update) = (job_id.to_owned(), update.clone());
        self.transact(schema, mode, move |db, schema| {
            let row = select_one(db, schema, &job_id)?;
            let values = update.values_for(&row);
            if mode == WriteMode::Write {
                columns::prepare(db, schema)?;
                write(db, schema, &job_id, &values)?;
                StoredRecord::new(db, TRACKER, &job_id)
                    .add_status_change(&row, &values, update.on)?;
            }
            Ok(values.into())
        })
        .await
    }

    async fn correct(
        &self,
        schema: &Schema,
        job_id: &str,
        values: &Values,
        mode: WriteMode,
    ) -> Result<WrittenFields> {
        let (job_id, values) = (job_id.to_owned(), values.clone());
        self.transact(schema, mode, move |db, schema| {
            select_one(db, schema, &job_id)?;
            if mode == WriteMode::Write {
                columns::prepare(db, schema)?;
                write(db, schema, &job_id, &values)?;
            }
            Ok(values.into())
        })
        .await
    }

    async fn get(&self, schema: &Schema, job_id: &str) -> Result<TrackerRow> {
        let (schema, job_id) = (schema.clone(), job_id.to_owned());
        self.database
            .read(move |db| select_one(db, &schema, &job_id))
            .await
    }

    async fn list(&self, schema: &Schema) -> Result<Vec<TrackerRow>> {
        let schema = schema.clone();
        self.database
            .read(move |db| select(db, &schema, None))
            .await
    }
}

fn select_one(db: &Connection, schema: &Schema, job_id: &str) -> Result<TrackerRow> {
    // SQLite would take "01" and "1.0" for row 1, but its record is filed under "1" alone.
    let id = job_id
        .parse::<i64>()
        .ok()
        .filter(|id| id.to_string() == job_id)
        .ok_or_else(|| unknown_job(job_id))?;
    select(db, schema, Some(id))?
        .pop()
        .ok_or_else(|| unknown_job(job_id))
}

fn select(db: &Connection, schema: &Schema, only: Option<i64>) -> Result<Vec<TrackerRow>> {
    let mut sql = "SELECT _id".to_owned();
    for field in &schema.fields {
        sql += &format!(", CAST({} AS TEXT)", columns::expression(db, field)?);
    }
    sql += if only.is_some() {
        " FROM applications WHERE _id = ?1"
    } else {
        " FROM applications ORDER BY _id DESC"
    };
    let mut query = db.prepare(&sql)?;
    let rows = query.query_and_then(params_from_iter(only), |row| {
        let mut values = Values::new();
        for (field, index) in schema.fields.iter().zip(1..) {
            let value = row
                .get::<usize, Option<String>>(index)?
                .filter(|value| !value.trim().is_empty());
            values.extend(value.map(|value| (field.key.clone(), value)));
        }
        Ok(TrackerRow {
            job_id: row.get::<_, i64>(0)?.to_string(),
            values,
        })
    })?;
    rows.collect()
}

/// Makes a row and starts its history. Call [`columns::prepare`] first.
fn insert(db: &Connection, schema: &Schema, values: &Values, on: Date) -> Result<String> {
    db.prepare_cached("INSERT INTO applications DEFAULT VALUES")?
        .execute([])?;
    let job_id = db.last_insert_rowid().to_string();
    write(db, schema, &job_id, values)?;
    StoredRecord::new(db, TRACKER, &job_id).add_event(&Event::new(EventKind::Created, None, on))?;
    Ok(job_id)
}

/// Sets the fields in `values`; an empty one is cleared. Call [`columns::prepare`] first.
fn write(db: &Connection, schema: &Schema, job_id: &str, values: &Values) -> Result<()> {
    for field in &schema.fields {
        if let Some(value) = values.get(&field.key) {
            let sql = format!(
                "UPDATE applications SET {} = nullif(?1, '') WHERE _id = ?2",
                columns::quoted(&field.column)
            );
            db.prepare_cached(&sql)?.execute(params![value, job_id])?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::tracking::contract::{TestTracker, contract_tests, create, set};

    struct Folder(tempfile::TempDir);

    impl TestTracker for Folder {
        fn open(&self) -> Arc<dyn TrackingStore> {
            Arc::new(SqliteTrackingStore::new(Database::in_folder(self.0.path())))
        }
    }

    contract_tests!(Folder(tempfile::tempdir().unwrap()));

    #[tokio::test]
    async fn a_dropped_transaction_leaves_neither_row_nor_history() {
        let folder = Folder(tempfile::tempdir().unwrap());
        let transaction = folder.open().begin().await.unwrap();
        let job_id = create(&*transaction.store, "Fernway", "Baker").await;
        drop(transaction);
        let store = folder.open();
        assert_eq!(store.list(&Schema::built_in()).await.unwrap(), []);
        assert_eq!(store.records().events(&job_id).await.unwrap(), []);
    }

    #[tokio::test]
    async fn fields_can_be_added_and_moved_to_any_column_name() {
        let folder = Folder(tempfile::tempdir().unwrap());
        let store = folder.open();
        let job_id = create(&*store, "Fernway", "Baker").await;
        let later = "fields:
- {key: company, manual: true, sqlite: {column: 'a \"b\"; DROP TABLE events'}}
- {key: rank, derived_from: fit_rating_from_bucket, sqlite: {column: order}}";
        let later = Schema::parse(later, "later").unwrap();
        assert_eq!(
            store.get(&later, &job_id).await.unwrap().get("company"),
            Some("Fernway")
        );

        store
            .update(
                &later,
                &job_id,
                &set(&[("rank", "Good Fit")]),
                WriteMode::Write,
            )
            .await
            .unwrap();

        let row = store.get(&later, &job_id).await.unwrap();
        assert_eq!(
            (row.get("company"), row.get("rank")),
            (Some("Fernway"), Some("Good Fit"))
        );
        assert_eq!(
            store
                .get(&Schema::built_in(), &job_id)
                .await
                .unwrap()
                .get("company"),
            Some("Fernway")
        );
    }
}
