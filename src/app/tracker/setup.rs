//! Choosing a tracker and moving to it: `init --notion-parent` and `track migrate`.

use std::path::PathBuf;

use jobfit_base::error::Result;
use serde::Serialize;

use super::{Tracker, load_schema};
use crate::{
    config::{Settings, TrackerBackEnd},
    store::{
        db::Database,
        tracking::{self, Migrated, Migration, WriteMode, create_database},
    },
};

/// The outcome of `init --notion-parent`.
#[derive(Debug, Default, Serialize)]
pub(crate) struct NotionDatabase {
    /// The new database; null if NOTION_DATABASE_ID names one already, so that none was made.
    pub database_id: Option<String>,
    /// The `.env` file that now names it.
    pub saved_in: Option<PathBuf>,
}

impl Tracker {
    /// Makes a database inside the Notion page `parent` and selects it. Runs after `init`.
    pub(crate) async fn init_notion(&self, parent: &str) -> Result<NotionDatabase> {
        // `init` has just marked the project's `.env` as trusted, and it may hold the key.
        let home = [("JOBFIT_HOME", self.settings.home.to_string_lossy())];
        let settings = match self.settings.ignored_dotenv {
            Some(_) => &Settings::load_with(home)?,
            None => &*self.settings,
        };
        if settings.notion.database.is_some() {
            return Ok(NotionDatabase::default());
        }
        let id = create_database(&settings.notion, &load_schema(settings)?, parent).await?;
        let hint = format!("The database was created. Set NOTION_DATABASE_ID={id} yourself.");
        let saved = settings.save_notion_database(&id);
        let saved_in = saved.map_err(|error| error.with_hint(hint))?;
        Ok(NotionDatabase {
            database_id: Some(id),
            saved_in: Some(saved_in),
        })
    }

    /// Copies the selected tracker into `to`. If `to` is the selected one, it copies the first
    /// other back end instead.
    pub(crate) async fn migrate_tracker(
        &self,
        to: TrackerBackEnd,
        dry_run: bool,
    ) -> Result<Migrated> {
        let sources = [&[self.settings.tracking_store], TrackerBackEnd::ALL].concat();
        let from = sources.into_iter().find(|&from| from != to).unwrap_or(to);
        let local = Database::in_folder(&self.settings.home);
        let migration = Migration {
            source: &*tracking::open(from, &self.settings, local.clone()),
            target: &*tracking::open(to, &self.settings, local),
            schema: &self.schema()?,
            mode: WriteMode::from_dry_run(dry_run),
            today: self.today(),
        };
        migration.run(&self.progress).await
    }
}
