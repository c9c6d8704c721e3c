//! Choosing a tracker and moving to it: `init --notion-parent` and `track migrate`.

use std::{path::PathBuf, sync::Arc};

use jobfit_base::error::Result;
use serde::Serialize;

use crate::{
    app::{App, Tracker},
    config::{Settings, TrackerBackEnd},
    store::{
        db::Database,
        tracking::{
            Migrated, Migration, NotionTrackingStore, SqliteTrackingStore, TrackingStore,
            WriteMode, create_database,
        },
    },
};

/// The outcome of `init --notion-parent`.
#[derive(Debug, Serialize)]
pub(crate) struct NotionDatabase {
    /// The new database; null if NOTION_DATABASE_ID names one already, so that none was made.
    pub database_id: Option<String>,
    /// The `.env` file that now names it.
    pub saved_in: Option<PathBuf>,
}

pub(in crate::app) fn open(
    kind: TrackerBackEnd,
    settings: &Settings,
    local: Database,
) -> Arc<dyn TrackingStore> {
    match kind {
        TrackerBackEnd::Sqlite => Arc::new(SqliteTrackingStore::new(local)),
        TrackerBackEnd::Notion => Arc::new(NotionTrackingStore::new(&settings.notion, local)),
    }
}

impl Tracker {
    /// Makes a database inside the Notion page `parent` and selects it. Runs after `init`.
    pub(crate) async fn init_notion(&self, parent: &str) -> Result<NotionDatabase> {
        // The project's `.env` may hold the key, and has only just begun to count.
        let tracker = match self.inputs.settings.ignored_dotenv {
            Some(_) => &App::new(Settings::load_with([(
                "JOBFIT_HOME",
                self.inputs.settings.home.to_string_lossy(),
            )])?)
            .tracker(),
            None => self,
        };
        if tracker.inputs.settings.notion.database.is_some() {
            return Ok(NotionDatabase {
                database_id: None,
                saved_in: None,
            });
        }
        let id =
            create_database(&tracker.inputs.settings.notion, &tracker.schema()?, parent).await?;
        let saved_in = tracker
            .inputs
            .settings
            .save_notion_database(&id)
            .map_err(|error| {
                error.with_hint(format!(
                    "The database was created. Set NOTION_DATABASE_ID={id} yourself."
                ))
            })?;
        Ok(NotionDatabase {
            database_id: Some(id),
            saved_in: Some(saved_in),
        })
    }

    /// Copies the other tracker into the one called `to`, whichever of them is selected.
    pub(crate) async fn migrate_tracker(
        &self,
        to: TrackerBackEnd,
        dry_run: bool,
    ) -> Result<Migrated> {
        let local = Database::in_folder(&self.inputs.settings.home);
        let [sqlite, notion] = [TrackerBackEnd::Sqlite, TrackerBackEnd::Notion]
            .map(|kind| open(kind, &self.inputs.settings, local.clone()));
        let (source, target) = if to == TrackerBackEnd::Notion {
            (&*sqlite, &*notion)
        } else {
            (&*notion, &*sqlite)
        };
        let (schema, mode, today) = (
            &self.schema()?,
            WriteMode::from_dry_run(dry_run),
            self.inputs.settings.today(),
        );
        Migration {
            source,
            target,
            to,
            local: &local,
            schema,
            mode,
            today,
        }
        .run(&self.progress)
        .await
    }
}
