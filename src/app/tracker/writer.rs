//! Makes one use case's writes to the tracker and its records a whole.

use jobfit_base::error::Result;

use super::setup;
use crate::{
    app::Tracker,
    config::TrackerBackEnd,
    store::{
        db::Transaction,
        tracking::{Records, WriteMode},
    },
};

impl Tracker {
    /// Runs `work` as the tracker's only writer, from its first read to its last write. With
    /// SQLite, all that it writes through the app that it is given is kept, or nothing. A dry run
    /// waits for nobody and makes no file.
    pub(in crate::app) async fn write<T, Work>(
        &self,
        mode: WriteMode,
        work: impl FnOnce(Self) -> Work,
    ) -> Result<T>
    where
        Work: Future<Output = Result<T>>,
    {
        if mode == WriteMode::DryRun {
            return work(self.clone()).await;
        }
        let _only_writer = self.records.lock().await?;
        // Notion's journal has to reach the disk before each request, so it cannot wait for the
        // end.
        if self.inputs.settings.tracking_store == TrackerBackEnd::Notion {
            return work(self.clone()).await;
        }
        let transaction = self.database.begin().await?;
        let value = work(self.within(&transaction)).await?;
        transaction.commit().await?;
        Ok(value)
    }

    fn within(&self, transaction: &Transaction) -> Self {
        let database = transaction.database();
        Self {
            store: setup::open(
                TrackerBackEnd::Sqlite,
                &self.inputs.settings,
                database.clone(),
            ),
            records: Records::new(database.clone(), TrackerBackEnd::Sqlite),
            ..self.clone()
        }
    }
}
