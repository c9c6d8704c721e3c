//! A third back end, for tests. It shows that nothing outside a back end knows which one it has.

use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use jobfit_base::error::Result;

use super::{
    Event, EventKind, Lookup, NewRow, Records, Schema, TrackerRow, TrackingStore,
    TrackingTransaction, Update, Values, WriteMode, WrittenFields, unknown_job,
};
use crate::store::db::Database;

pub(crate) struct MemoryTrackingStore {
    /// Newest first. The ids are 1, 2, 3, as in SQLite, so that a mix-up of the two would show.
    rows: Mutex<Vec<TrackerRow>>,
    local: Database,
}

impl MemoryTrackingStore {
    pub fn new(local: Database) -> Self {
        let rows = Mutex::default();
        Self { rows, local }
    }
}

#[async_trait]
impl TrackingStore for MemoryTrackingStore {
    fn describe(&self) -> String {
        "memory".to_owned()
    }

    fn records(&self) -> Records {
        Records::new(&self.local, "memory")
    }

    async fn begin(self: Arc<Self>) -> Result<TrackingTransaction> {
        Ok(TrackingTransaction::autocommit(self))
    }

    async fn find_or_create(&self, _: &Schema, new: &NewRow, mode: WriteMode) -> Result<Lookup> {
        let job_id = {
            let mut rows = self.rows.lock().unwrap();
            let found = new.matches(rows.clone());
            if !found.is_empty() && !new.force_new {
                return Ok(Lookup::Found(found));
            }
            (mode == WriteMode::Write).then(|| {
                let (job_id, values) = ((rows.len() + 1).to_string(), new.values.clone());
                rows.insert(0, TrackerRow { job_id, values });
                rows[0].job_id.clone()
            })
        };
        if let Some(job_id) = &job_id {
            let event = Event::new(EventKind::Created, None, new.on);
            self.records()
                .write(job_id, move |it| it.add_event(&event))
                .await?;
        }
        let written = new.values.clone().into();
        Ok(Lookup::Created { job_id, written })
    }

    async fn update(
        &self,
        schema: &Schema,
        job_id: &str,
        update: &Update,
        mode: WriteMode,
    ) -> Result<WrittenFields> {
        let before = self.get(schema, job_id).await?;
        let (values, on) = (update.values_for(&before), update.on);
        let written = self.correct(schema, job_id, &values, mode).await?;
        if mode == WriteMode::Write {
            self.records()
                .write(job_id, move |it| it.add_status_change(&before, &values, on))
                .await?;
        }
        Ok(written)
    }

    async fn correct(
        &self,
        _: &Schema,
        job_id: &str,
        values: &Values,
        mode: WriteMode,
    ) -> Result<WrittenFields> {
        let mut rows = self.rows.lock().unwrap();
        let row = rows.iter_mut().find(|row| row.job_id == job_id);
        let row = row.ok_or_else(|| unknown_job(job_id))?;
        if mode == WriteMode::Write {
            row.values.extend(values.clone());
            row.values.retain(|_, value| !value.is_empty());
        }
        Ok(values.clone().into())
    }

    async fn get(&self, schema: &Schema, job_id: &str) -> Result<TrackerRow> {
        let mut rows = self.list(schema).await?.into_iter();
        let row = rows.find(|row| row.job_id == job_id);
        row.ok_or_else(|| unknown_job(job_id))
    }

    async fn list(&self, _: &Schema) -> Result<Vec<TrackerRow>> {
        Ok(self.rows.lock().unwrap().clone())
    }
}

mod tests {
    use super::*;
    use crate::store::tracking::contract::{TestTracker, contract_tests};

    struct InMemory {
        store: Arc<MemoryTrackingStore>,
        _home: tempfile::TempDir,
    }

    impl TestTracker for InMemory {
        fn open(&self) -> Arc<dyn TrackingStore> {
            self.store.clone()
        }
    }

    fn empty() -> InMemory {
        let home = tempfile::tempdir().unwrap();
        let store = Arc::new(MemoryTrackingStore::new(Database::in_folder(home.path())));
        InMemory { store, _home: home }
    }

    contract_tests!(empty());
}
