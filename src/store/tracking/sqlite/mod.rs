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
use crate::store::db::{self, Database};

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
            if !new.force_new {
                let found = new.matches(select(db, schema, None)?);
                if !found.is_empty() {
                    return Ok(Lookup::Found(found));
                }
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
        let get = move |db: &Connection| select_one(db, &schema, &job_id);
        self.database.read(get).await
    }

    async fn list(&self, schema: &Schema) -> Result<Vec<TrackerRow>> {
        let schema = schema.clone();
        let list = move |db: &Connection| select(db, &schema, None);
        self.database.read(list).await
    }
}

fn select_one(db: &Connection, schema: &Schema, job_id: &str) -> Result<TrackerRow> {
    // SQLite would take "01" and "1.0" for row 1, but its record is filed under "1" alone.
    let row = match job_id.parse::<i64>() {
        Ok(id) if id.to_string() == job_id => select(db, schema, Some(id))?.pop(),
        _ => None,
    };
    row.ok_or_else(|| unknown_job(job_id))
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
            let value: Option<String> = row.get::<usize, _>(index)?;
            let value = value.filter(|value| !value.trim().is_empty());
            values.extend(value.map(|value| (field.key.clone(), value)));
        }
        let job_id = row.get::<_, i64>(0)?.to_string();
        Ok(TrackerRow { job_id, values })
    })?;
    rows.collect()
}

/// Makes a row and starts its history. Call [`columns::prepare`] first.
fn insert(db: &Connection, schema: &Schema, values: &Values, on: Date) -> Result<String> {
    db::execute(db, "INSERT INTO applications DEFAULT VALUES", [])?;
    let job_id = db.last_insert_rowid().to_string();
    write(db, schema, &job_id, values)?;
    StoredRecord::new(db, TRACKER, &job_id).add_event(&Event::new(EventKind::Created, None, on))?;
    Ok(job_id)
}

/// Sets the fields in `values`; an empty one is cleared. Call [`columns::prepare`] first.
fn write(db: &Connection, schema: &Schema, job_id: &str, values: &Values) -> Result<()> {
    for field in &schema.fields {
        if let Some(value) = values.get(&field.key) {
            let column = columns::quoted(&field.column);
            let sql = format!("UPDATE applications SET {column} = nullif(?1, '') WHERE _id = ?2");
            db::execute(db, &sql, params![value, job_id])?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::tracking::contract::{TestTracker, contract_tests, create, row, set};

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
        let before = store.get(&later, &job_id).await.unwrap();
        assert_eq!(before.get("company"), Some("Fernway"));

        let update = set(&[("rank", "Good Fit")]);
        let written = store.update(&later, &job_id, &update, WriteMode::Write);
        written.await.unwrap();

        let after = store.get(&later, &job_id).await.unwrap();
        assert_eq!(after.get("company"), Some("Fernway"));
        assert_eq!(after.get("rank"), Some("Good Fit"));
        assert_eq!(row(&*store, &job_id).await.get("company"), Some("Fernway"));
    }
}
