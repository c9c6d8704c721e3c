//! Tells whether a job posting fits a resume, requirement by requirement, and tracks applications.
//!
//! [`App`] has one method for each MCP tool but the file tools. Arguments start from `Default`, so
//! that new ones can be added:
//!
//! ```no_run
//! # async fn example() -> jobfit::Result<()> {
//! let app = jobfit::App::new(jobfit::Settings::load()?);
//!
//! let mut resume = jobfit::IngestResume::default();
//! resume.path = Some("resume.pdf".into());
//! app.ingest_resume(resume).await?;
//!
//! let mut job = jobfit::MatchJob::default();
//! job.job_description = "Baker\n\nRequirements\n- Two years of sourdough baking".into();
//! for requirement in app.match_job(job).await?.requirements {
//!     println!("{} {:?}", requirement.text, requirement.evidence.first());
//! }
//! # Ok(())
//! # }
//! ```

#![warn(missing_docs, unnameable_types)]

mod app;
mod config;
#[cfg(test)]
mod damaged_input;
mod domain;
mod frontend;
#[cfg(test)]
#[allow(dead_code, reason = "the command-line tests use the rest")]
#[path = "../tests/cli/support/notion_double/mod.rs"]
mod notion_double;
pub mod publish;
#[cfg(test)]
#[allow(dead_code, reason = "the CLI tests use the rest")]
#[path = "../tests/cli/support/qdrant/mod.rs"]
mod qdrant_servers;
mod services;
mod store;
mod system;
#[cfg(test)]
#[path = "../tests/cli/support/test_server.rs"]
mod test_server;

pub use app::{
    App, Application, ApplicationContact, ApplicationDetail, ApplicationPage, AskedSkill,
    BucketReplies, ClosedOpening, DateOrder, DeleteResume, DeletedResume, Due, DueItem, DueTotals,
    EditApplication, EditedApplication, EvaluateFit, ExtractRequirements, FindOrCreateApplication,
    FoundApplication, Funnel, GetApplication, GetSkillDemand, ImportReport, ImportedRow,
    IngestResume, Ingested, JobMatch, JobRequirement, JobRequirements, ListApplications, MatchJob,
    MovedVerdict, NotRescored, PayLevel, PostingToTriage, PushToTracker, Pushed, RaisedJob,
    RankCandidates, RankedCandidate, Ranking, RequirementEvidence, RescoreApplications, Rescored,
    RetrievedChunk, ReviewPart, ReviewSearch, RowOutcome, Scan, ScanAction, ScanBoards,
    ScannedBoard, ScannedOpening, SearchResults, SearchResume, SearchReview, SkillDemand, SkillGap,
    SkillGaps, SkillInDemand, SkippedPosting, SortBy, Stage, StageCount, StatusCount,
    StatusUpdated, StoredResume, StoredResumes, TrackJob, TrackedJob, TrackedOpening,
    TransferApplications, TransferDirection, Transferred, Triage, TriageJobs, TriagedJob,
    UnreadableResume, UpdateStatus, VerdictOutcome, WeekCount,
};
pub use config::Settings;
pub use frontend::cli::run_cli;
pub use jobfit_base::error::{Error, ErrorKind, Result};
pub use jobfit_engine::{
    fit::{
        Assessment, Bucket, Correction, Evidence, Layer, Level, PayCheck, Penalty, ResumeFit,
        Status, Verdict, VerdictSummary,
    },
    posting::Need,
    resume::{RoleSummary, SectionKind},
};
pub use store::tracking::{Event, EventKind, HistoryEntry};
