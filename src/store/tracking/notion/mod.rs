//! Applications as rows of a Notion database. Their history stays in the local database.

mod api;
mod id;
mod journal;
mod notes;
mod page;
mod plan;
mod property;
mod rich_text;
mod rows;
mod setup;
mod table;

#[cfg(test)]
mod tests;

use std::{fs::File, sync::Arc};

use async_trait::async_trait;
use jiff::civil::Date;
use jobfit_base::error::{Error, Result};
use reqwest::Method;
use serde::de::IgnoredAny;
use tokio::sync::OnceCell;

pub(crate) use self::setup::create_database;
use self::{
    api::Api, id::Id, journal::Journal, page::NotionPage, plan::WritePlan, rows::Rows,
    table::NotionTable,
};
use super::{
    Lookup, NewRow, Records, Schema, TrackerRow, TrackingStore, TrackingTransaction, Update,
    Values, WriteMode, WrittenFields, record::TrackerName, unknown_job,
};
use crate::{config::NotionSettings, store::db::Database};

const TRACKER: TrackerName = "notion";

pub(crate) struct NotionTrackingStore {
    api: Api,
    /// NOTION_DATABASE_ID as it was set: an id or a URL.
    database: Option<String>,
    source: OnceCell<Id>,
    journal: Journal,
}

impl NotionTrackingStore {
    pub fn new(settings: &NotionSettings, local: Database) -> Self {
        Self {
            api: Api::new(settings),
            database: settings.database.clone(),
            source: OnceCell::new(),
            journal: Journal(local),
        }
    }

    async fn rows<'a>(&'a self, schema: &'a Schema) -> Result<Rows<'a>> {
        let resolve = || table::resolve(&self.api, self.database.as_deref(), schema);
        let source = self.source.get_or_try_init(resolve).await?;
        Ok(Rows {
            api: &self.api,
            journal: &self.journal,
            table: NotionTable::load(&self.api, source, schema).await?,
        })
    }

    /// Notion has no transactions, so writers on this machine take turns between reading and
    /// writing.
    async fn lock(&self, mode: WriteMode) -> Result<Option<File>> {
        match mode {
            WriteMode::DryRun => Ok(None),
            WriteMode::Write => self.journal.0.lock("notion.lock").await.map(Some),
        }
    }

    /// The page, if it is a row of this tracker. The integration may see other pages of the
    /// workspace, and those must never be written.
    async fn own_page(&self, table: &NotionTable<'_>, job_id: &str) -> Result<NotionPage> {
        let id = Id::of_page(job_id).ok_or_else(|| unknown_job(job_id))?;
        match page::fetch(&self.api, &table.source, &id).await? {
            Some(page) if page.in_trash => Err(Error::not_found(
                format!("application `{id}` is in Notion's trash"),
                "Restore it in Notion, or add the application again.",
            )),
            page => page.ok_or_else(|| unknown_job(job_id)),
        }
    }

    /// Fetches the row, and writes the values that `values_for` gives for it, if any.
    async fn write(
        &self,
        schema: &Schema,
        job_id: &str,
        values_for: impl FnOnce(&TrackerRow) -> Option<Values>,
        on: Option<Date>,
        mode: WriteMode,
    ) -> Result<WrittenFields> {
        let table = self.rows(schema).await?.table;
        let _only_writer = self.lock(mode).await?;
        let page = self.own_page(&table, job_id).await?;
        let before = table.row(&page);
        let Some(values) = values_for(&before) else {
            return Ok(WrittenFields::default());
        };
        let plan =
            WritePlan::for_page(&table, &values, &page, &self.journal.notes(&page.id).await?)?;
        if mode == WriteMode::Write {
            let path = format!("pages/{}", page.id);
            let _: IgnoredAny = self.api.call(Method::PATCH, &path, &plan.body()).await?;
            self.journal
                .updated(page.id, before, plan.written.values.clone(), plan.notes, on)
                .await?;
        }
        Ok(plan.written)
    }
}

#[async_trait]
impl TrackingStore for NotionTrackingStore {
    fn describe(&self) -> String {
        let ids = Id::all_in(self.database.as_deref().unwrap_or_default());
        match ids.first() {
            Some(id) => format!("the Notion database {id}"),
            None => "Notion".to_owned(),
        }
    }

    fn records(&self) -> Records {
        Records::new(&self.journal.0, TRACKER)
    }

    /// The journal has to reach the disk before each request, so it cannot wait for a commit.
    async fn begin(self: Arc<Self>) -> Result<TrackingTransaction> {
        Ok(TrackingTransaction::autocommit(self))
    }

    async fn find_or_create(
        &self,
        schema: &Schema,
        new: &NewRow,
        mode: WriteMode,
    ) -> Result<Lookup> {
        let rows = self.rows(schema).await?;
        rows.table.check_name_columns()?;
        let _only_writer = self.lock(mode).await?;
        let settled = match mode {
            WriteMode::Write => rows.settle(|it| new.is_named_like(&it.values)).await?,
            WriteMode::DryRun => Vec::new(),
        };
        if !new.force_new {
            let found = new.matches(rows.all().await?);
            if !found.is_empty() {
                return Ok(Lookup::Found(found));
            }
        }
        let plan = WritePlan::for_new_row(&rows.table, &new.values)?;
        // If an earlier call seemed to fail but made this very row, use that row.
        let made = settled
            .into_iter()
            .find(|(attempt, _)| attempt.values == plan.written.values);
        let page = match (mode, made) {
            (WriteMode::DryRun, _) => None,
            (WriteMode::Write, Some((_, page))) => Some(page),
            (WriteMode::Write, None) => Some(rows.create(new, &plan).await?),
        };
        Ok(Lookup::Created {
            job_id: page.map(|page| page.to_string()),
            written: plan.written,
        })
    }

    async fn update(
        &self,
        schema: &Schema,
        job_id: &str,
        update: &Update,
        mode: WriteMode,
    ) -> Result<WrittenFields> {
        let values_for = |row: &TrackerRow| {
            Some(update.values_for(row))
                .filter(|values| !values.is_empty() || update.defaults.is_empty())
        };
        self.write(schema, job_id, values_for, Some(update.on), mode)
            .await
    }

    async fn correct(
        &self,
        schema: &Schema,
        job_id: &str,
        values: &Values,
        mode: WriteMode,
    ) -> Result<WrittenFields> {
        self.write(schema, job_id, |_| Some(values.clone()), None, mode)
            .await
    }

    async fn get(&self, schema: &Schema, job_id: &str) -> Result<TrackerRow> {
        let table = self.rows(schema).await?.table;
        Ok(table.row(&self.own_page(&table, job_id).await?))
    }

    async fn list(&self, schema: &Schema) -> Result<Vec<TrackerRow>> {
        let rows = self.rows(schema).await?;
        rows.table.check_name_columns()?;
        rows.all().await
    }

    async fn mismatches(&self, schema: &Schema) -> Result<Vec<Error>> {
        Ok(self.rows(schema).await?.table.mismatches())
    }

    async fn settle(&self, schema: &Schema) -> Result<()> {
        if !self.journal.has_open_attempts().await? {
            return Ok(());
        }
        let rows = self.rows(schema).await?;
        let _only_writer = self.lock(WriteMode::Write).await?;
        rows.settle(|_| true).await.map(drop)
    }
}
