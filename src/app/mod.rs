//! The use cases. A front end parses its input, calls one of them and renders the result.

mod api;
pub(crate) mod files;
mod inputs;
mod recruit;
mod resumes;
mod review;
mod scan;
pub(crate) mod setup;
mod tracker;
mod transfer;
mod verdicts;

use std::{path::Path, sync::Arc};

use jobfit_base::error::Result;
use jobfit_document::Isolation;
use jobfit_engine::{fit::sketch, skills::Vocabulary};

pub(crate) use self::inputs::{InspectedPosting, NamedSkills, postings_in};
use self::{files::Files, inputs::Inputs};
pub use self::{recruit::*, resumes::*, review::*, scan::*, tracker::*, transfer::*, verdicts::*};
use crate::{
    config::{JudgeSettings, Settings, VectorBackEnd},
    services::{
        judges::{AnthropicJudge, Judge, LocalJudge, OpenAiJudge},
        models::{Cached, Embedder, MiniLm},
    },
    store::{
        db::Database,
        scans::ScanStore,
        tracking::{self, TrackingStore},
        vectors::{
            QdrantPoolStore, QdrantVectorStore, SqliteVectorStore, VectorStore,
            pool::{PoolStore, SqlitePoolStore},
        },
    },
    system::progress::{Progress, Task},
};

/// jobfit as a library: its methods have the arguments and results of the MCP tools of the same
/// names.
///
/// Creating one opens nothing; the model and the stores are opened when a call needs them. Clones
/// share both. Calls need a Tokio runtime.
#[derive(Clone)]
pub struct App {
    inputs: Inputs,
    database: Database,
    embedder: Arc<dyn Embedder>,
    vectors: Arc<dyn VectorStore>,
    pools: Arc<dyn PoolStore>,
    applications: Arc<dyn TrackingStore>,
    judge: Arc<dyn Judge>,
    progress: Progress,
}

impl App {
    /// Chooses every back end from `settings`.
    pub fn new(settings: Settings) -> Self {
        let database = Database::in_folder(&settings.home);
        let embedder = Arc::new(Cached::new(MiniLm::new(settings.model.clone())));
        let (model, sketched) = (embedder.model(), sketch::made_with(embedder.model()));
        let (vectors, pools): (Arc<dyn VectorStore>, Arc<dyn PoolStore>) =
            match &settings.vector_store {
                VectorBackEnd::Sqlite => (
                    Arc::new(SqliteVectorStore::new(database.clone(), model)),
                    Arc::new(SqlitePoolStore::new(database.clone(), sketched)),
                ),
                VectorBackEnd::Qdrant(qdrant) => (
                    Arc::new(QdrantVectorStore::new(qdrant.clone(), model)),
                    Arc::new(QdrantPoolStore::new(qdrant.clone(), sketched)),
                ),
            };
        let judge: Arc<dyn Judge> = match &settings.judge {
            JudgeSettings::Local => Arc::new(LocalJudge),
            JudgeSettings::Anthropic(llm) => Arc::new(AnthropicJudge::new(llm.clone())),
            JudgeSettings::OpenAi(llm) => Arc::new(OpenAiJudge::new(llm.clone())),
        };
        Self {
            applications: tracking::open(settings.tracking_store, &settings, database.clone()),
            inputs: Inputs::new(settings),
            database,
            embedder,
            vectors,
            pools,
            judge,
            progress: Progress::default(),
        }
    }

    pub(crate) fn with_isolation(mut self, isolation: Isolation) -> Self {
        self.inputs.isolation = Arc::new(isolation);
        self
    }

    pub(crate) fn with_progress(self, progress: Progress) -> Self {
        Self { progress, ..self }
    }

    pub(crate) fn without_progress_of(self, task: Task) -> Self {
        let progress = self.progress.without(task);
        self.with_progress(progress)
    }

    /// The same app, with every path that it is given confined to `root`.
    pub(crate) fn confined_to(self, root: &Path) -> Result<Self> {
        let inputs = self.inputs.confined_to(root)?;
        Ok(Self { inputs, ..self })
    }

    /// Starts loading the model and the vocabulary, so that this overlaps with reading the first
    /// document.
    pub(crate) fn warm_up(&self) {
        let (embedder, progress) = (self.embedder.clone(), self.progress.clone());
        tokio::spawn(async move { embedder.warm_up(&progress).await });
        tokio::task::spawn_blocking(Vocabulary::builtin);
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.inputs.settings
    }

    pub(crate) fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    pub(crate) fn resumes(&self) -> Resumes {
        Resumes {
            inputs: self.inputs.clone(),
            store: self.vectors.clone(),
            embedder: self.embedder.clone(),
            progress: self.progress.clone(),
        }
    }

    pub(crate) fn verdicts(&self) -> Verdicts {
        Verdicts {
            resumes: self.resumes(),
            judge: self.judge.clone(),
        }
    }

    pub(crate) fn tracker(&self) -> Tracker {
        Tracker {
            settings: self.inputs.settings.clone(),
            store: self.applications.clone(),
            progress: self.progress.clone(),
        }
    }

    pub(crate) fn transfers(&self) -> Transfers {
        Transfers {
            inputs: self.inputs.clone(),
            tracker: self.tracker(),
            records: self.applications.records(),
        }
    }

    pub(crate) fn scanner(&self) -> Scanner {
        Scanner {
            inputs: self.inputs.clone(),
            verdicts: self.verdicts(),
            tracker: self.tracker(),
            store: ScanStore::new(self.database.clone()),
            progress: self.progress.clone(),
        }
    }

    pub(crate) fn review(&self) -> Review {
        Review {
            inputs: self.inputs.clone(),
            verdicts: self.verdicts(),
            tracker: self.tracker(),
            records: self.applications.records(),
            scans: ScanStore::new(self.database.clone()),
            progress: self.progress.clone(),
        }
    }

    pub(crate) fn recruiter(&self) -> Recruiter {
        Recruiter {
            inputs: self.inputs.clone(),
            pools: self.pools.clone(),
            embedder: self.embedder.clone(),
            database: self.database.clone(),
            progress: self.progress.clone(),
        }
    }

    pub(crate) fn files(&self) -> Files {
        Files {
            inputs: self.inputs.clone(),
            progress: self.progress.clone(),
        }
    }
}
