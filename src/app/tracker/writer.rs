//! Makes one use case's writes to the tracker and its records a whole.

use jobfit_base::error::Result;

use super::setup;
use crate::{
    app::App,
    config::Tracker,
    store::{
        db::Unit,
        tracking::{Mode, Records},
    },
};

impl App {
    /// Runs `work` as the tracker's only writer, from its first read to its last write. With
    /// SQLite, all that it writes through the app that it is given is kept, or nothing. A dry run
    /// waits for nobody and makes no file.
    pub(in crate::app) async fn write_tracker<T, Work>(
        &self,
        mode: Mode,
        work: impl FnOnce(Self) -> Work,
    ) -> Result<T>
    where
        Work: Future<Output = Result<T>>,
    {
        if mode == Mode::DryRun {
            return work(self.clone()).await;
        }
        let _only_writer = self.records.lock().await?;
        // Notion's journal has to reach the disk before each request, so it cannot wait for the
        // end.
        if self.settings.tracking_store == Tracker::Notion {
            return work(self.clone()).await;
        }
        let unit = self.database.begin().await?;
        let value = work(self.within(&unit)).await?;
        unit.commit().await?;
        Ok(value)
    }

    fn within(&self, unit: &Unit) -> Self {
        let database = unit.database();
        Self {
            tracker: setup::open(Tracker::Sqlite, &self.settings, database.clone()),
            records: Records::new(database.clone(), Tracker::Sqlite),
            ..self.clone()
        }
    }
}
