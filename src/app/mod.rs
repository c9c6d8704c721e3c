//! The use cases. Front ends parse, call one of these and render the result.

mod batch;
mod doctor;
mod evaluate;
pub(crate) mod files;
mod init;
mod inputs;
mod inspect;
mod matching;
mod paths;
mod preview;
mod recruit;
mod reindex;
mod resumes;
mod review;
mod scan;
mod tracker;
mod transfer;
mod triage;

use std::sync::Arc;

use jobfit_document::Isolation;
use jobfit_engine::{fit::sketch, skills::Vocabulary};

pub(crate) use self::{
    doctor::{Check, Health},
    init::Step,
    inputs::{OpenResume, postings_in},
    inspect::{InspectedPosting, NamedSkills},
    matching::RUBRIC_URI,
    reindex::Reindexed,
};
pub use self::{
    evaluate::EvaluateFit,
    matching::{
        JobMatch, MatchJob, RequirementEvidence, RetrievedChunk, SearchResults, SearchResume,
    },
    recruit::*,
    resumes::{DeleteResume, DeletedResume, IngestResume, Ingested, StoredResume, StoredResumes},
    review::*,
    scan::*,
    tracker::*,
    transfer::*,
    triage::{PostingToTriage, SkippedPosting, Triage, TriageJobs, TriagedJob},
};
use crate::{
    config::{JudgeSettings, Settings, VectorBackEnd},
    services::{
        judges::{AnthropicJudge, Judge, LocalJudge, OpenAiJudge},
        models::{Cached, Embedder, MiniLm},
        sources::{DriveResumeSource, FileSource, ResumeSource},
    },
    store::{
        db::Database,
        tracking::{Records, TrackingStore},
        vectors::{
            QdrantPoolStore, QdrantVectorStore, SqliteVectorStore, VectorStore,
            pool::{PoolStore, SqlitePoolStore},
        },
    },
    system::{progress::Progress, sandbox::Sandbox},
};

/// jobfit as a library: its methods have the arguments and results of the MCP tools of the same
/// names.
///
/// Creating one opens nothing; the model and the stores are opened when a call needs them.
/// Clones share both. Calls need a Tokio runtime.
#[derive(Clone)]
pub struct App {
    settings: Arc<Settings>,
    database: Database,
    embedder: Arc<dyn Embedder>,
    vectors: Arc<dyn VectorStore>,
    pools: Arc<dyn PoolStore>,
    tracker: Arc<dyn TrackingStore>,
    records: Records,
    judge: Arc<dyn Judge>,
    sources: Arc<[Box<dyn ResumeSource>]>,
    sandbox: Option<Arc<Sandbox>>,
    isolation: Arc<Isolation>,
    progress: Progress,
}

impl App {
    /// Chooses every back end from `settings`.
    pub fn new(settings: Settings) -> Self {
        let database = Database::in_folder(&settings.home);
        let embedder = Cached::new(MiniLm::new(settings.model.clone()));
        let vectors: Arc<dyn VectorStore> = match &settings.vector_store {
            VectorBackEnd::Sqlite => {
                Arc::new(SqliteVectorStore::new(database.clone(), embedder.model()))
            }
            VectorBackEnd::Qdrant(qdrant) => {
                Arc::new(QdrantVectorStore::new(qdrant.clone(), embedder.model()))
            }
        };
        let sketched = sketch::made_with(embedder.model());
        let pools: Arc<dyn PoolStore> = match &settings.vector_store {
            VectorBackEnd::Sqlite => Arc::new(SqlitePoolStore::new(database.clone(), sketched)),
            VectorBackEnd::Qdrant(qdrant) => {
                Arc::new(QdrantPoolStore::new(qdrant.clone(), sketched))
            }
        };
        let records = Records::new(database.clone(), settings.tracking_store);
        let tracker = tracker::setup::open(settings.tracking_store, &settings, database.clone());
        let sources = sources(&settings, None);
        let judge: Arc<dyn Judge> = match &settings.judge {
            JudgeSettings::Local => Arc::new(LocalJudge),
            JudgeSettings::Anthropic(llm) => Arc::new(AnthropicJudge::new(llm.clone())),
            JudgeSettings::OpenAi(llm) => Arc::new(OpenAiJudge::new(llm.clone())),
        };
        Self {
            settings: Arc::new(settings),
            database,
            embedder: Arc::new(embedder),
            vectors,
            pools,
            tracker,
            records,
            judge,
            sources,
            sandbox: None,
            isolation: Arc::new(Isolation::Thread),
            progress: Progress::default(),
        }
    }

    pub(crate) fn with_isolation(self, isolation: Isolation) -> Self {
        Self {
            isolation: Arc::new(isolation),
            ..self
        }
    }

    /// Starts loading the model and the vocabulary, so that this overlaps with reading the first
    /// document.
    pub(crate) fn warm_up(&self) {
        let (embedder, progress) = (self.embedder.clone(), self.progress.clone());
        tokio::spawn(async move { embedder.warm_up(&progress).await });
        tokio::task::spawn_blocking(Vocabulary::builtin);
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn with_progress(self, progress: Progress) -> Self {
        Self { progress, ..self }
    }
}

fn sources(settings: &Settings, confined_to: Option<Arc<Sandbox>>) -> Arc<[Box<dyn ResumeSource>]> {
    let files: Box<dyn ResumeSource> = Box::new(FileSource { confined_to });
    Arc::new([
        files,
        Box::new(DriveResumeSource::new(settings.drive.clone())),
    ])
}
