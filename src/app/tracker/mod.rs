//! The applications: adding, changing, listing and showing them.

mod add;
mod application;
mod arguments;
mod edit;
mod judged;
mod list;
mod order;
mod push;
mod record;
mod setup;
mod show;
mod status;
mod status_history;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use jiff::civil::Date;
use jobfit_base::error::Result;

pub(in crate::app) use self::arguments::text_or_number;
pub use self::{
    add::{FindOrCreateApplication, FoundApplication},
    application::Application,
    edit::{EditApplication, EditedApplication},
    list::{ApplicationPage, ListApplications},
    order::SortBy,
    push::{PushToTracker, Pushed},
    show::{ApplicationContact, ApplicationDetail, GetApplication},
    status::{StatusUpdated, UpdateStatus},
};
pub(crate) use self::{judged::Tracking, push::MAX_VERDICT_BYTES, setup::NotionDatabase};
use crate::{
    config::Settings,
    store::tracking::{Records, Schema, TrackingStore, WriteMode},
    system::{disk, progress::Progress},
};

#[derive(Clone)]
pub(crate) struct Tracker {
    pub(super) settings: Arc<Settings>,
    pub(super) store: Arc<dyn TrackingStore>,
    pub(super) progress: Progress,
}

impl Tracker {
    /// Load it anew for each call, because the file may be edited while a server runs.
    pub fn schema(&self) -> Result<Schema> {
        load_schema(&self.settings)
    }

    pub(super) fn today(&self) -> Date {
        self.settings.today()
    }

    fn records(&self) -> Records {
        self.store.records()
    }

    /// Runs `work` as the tracker's only writer, in one transaction. `work` must use the tracker
    /// that it is given: a write through any other would wait for it. A dry run takes no lock and
    /// creates no file.
    pub(super) async fn write<T, Work>(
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
        let _only_writer = self.records().lock().await?;
        let transaction = self.store.clone().begin().await?;
        let within = Self {
            store: transaction.store,
            ..self.clone()
        };
        let value = work(within).await?;
        transaction.commit.await?;
        Ok(value)
    }
}

fn load_schema(settings: &Settings) -> Result<Schema> {
    match settings.tracking_schema_file() {
        Some(path) => Schema::parse(&disk::read_text(&path)?, &path.to_string_lossy()),
        None => Ok(Schema::built_in()),
    }
}
