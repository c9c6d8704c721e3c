//! `jobfit doctor`: looks at every part, changes none, and shows no secret.

use jobfit_base::{
    error::{Error, Result},
    labels::labelled_enum,
    text::count,
};
use serde::Serialize;

use crate::{app::App, store::tracking::Schema};

labelled_enum! {
    pub(crate) enum Health {
        Ok = "ok",
        Warning = "warning",
        Failed = "failed",
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Check {
    pub check: &'static str,
    pub status: Health,
    pub detail: String,
    pub fix: Option<String>,
}

impl Check {
    pub fn of(check: &'static str, result: Result<String>) -> Self {
        match result {
            Ok(detail) => Self {
                check,
                status: Health::Ok,
                detail,
                fix: None,
            },
            Err(error) => Self {
                check,
                status: Health::Failed,
                detail: error.message().to_owned(),
                fix: error.hint().map(str::to_owned),
            },
        }
    }

    fn warning(check: &'static str, detail: impl Into<String>, fix: &str) -> Self {
        Self {
            check,
            status: Health::Warning,
            detail: detail.into(),
            fix: Some(fix.to_owned()),
        }
    }
}

pub(crate) async fn doctor(app: &App) -> Vec<Check> {
    let settings = app.settings();
    let mut checks = vec![check_home(app)];
    if let Some(dotenv) = &settings.ignored_dotenv {
        let detail = format!("{} is ignored", dotenv.display());
        let fix = "Run `jobfit init` here if the file is yours.";
        checks.push(Check::warning("settings", detail, fix));
    }
    checks.extend(check_model(app).await);
    checks.push(check_database(app).await);
    checks.push(check_resumes(app).await);
    checks.extend(check_tracker(app).await);
    let profile = describe_file(settings.candidate_profile_file());
    let skills = describe_file(settings.skills_file());
    checks.extend([
        Check::of("profile", app.inputs.profile(None).map(|_| profile)),
        Check::of("judge", app.judge.check()),
        Check::of("skills", app.inputs.vocabulary().map(|_| skills)),
    ]);
    checks
}

fn check_home(app: &App) -> Check {
    let home = &app.settings().home;
    let nearest = home.ancestors().find(|folder| folder.exists());
    let hint = "Set JOBFIT_HOME to a folder that you can write to.";
    let writable = tempfile::tempfile_in(nearest.unwrap_or(home))
        .map_err(|cause| Error::file("write to", home, &cause).with_hint(hint));
    Check::of("data folder", writable.map(|_| home.display().to_string()))
}

async fn check_model(app: &App) -> [Check; 2] {
    let diagnosis = app.embedder.diagnose().await;
    let model = match diagnosis.files {
        Ok(Some(found)) => {
            let trial = app.embedder.embed(&["test"], &app.progress).await;
            Check::of("model", trial.map(|_| found))
        }
        Ok(None) => Check::warning(
            "model",
            format!("not yet in {}", app.settings().model.folder.display()),
            "The first `jobfit ingest` downloads it (90 MB). Offline, set JOBFIT_MODEL_DIR to \
                 a folder that has it.",
        ),
        Err(error) => Check::of("model", Err(error)),
    };
    [model, Check::of("engine", diagnosis.engine)]
}

async fn check_database(app: &App) -> Check {
    let exists = app.database.path().exists();
    let state = if exists { "sound" } else { "not made yet" };
    let checked = app.database.check().await;
    Check::of("database", checked.map(|()| state.to_owned()))
}

async fn check_resumes(app: &App) -> Check {
    let place = app.vectors.describe();
    match app.vectors.list().await {
        Ok(stored) if stored.is_empty() => Check::warning(
            "resumes",
            format!("none in {place}"),
            "Run `jobfit ingest YOUR_RESUME.pdf`.",
        ),
        // Opening a resume fails if another embedding model built the index.
        Ok(stored) => {
            let detail = format!("{} in {place}", count(stored.len(), "resume"));
            Check::of("resumes", app.resumes().stored(None).await.map(|_| detail))
        }
        Err(error) => Check::of("resumes", Err(error)),
    }
}

async fn check_tracker(app: &App) -> Vec<Check> {
    let loaded = app.tracker().schema();
    let file = describe_file(app.settings().tracking_schema_file());
    let mut checks = vec![Check::of("schema", loaded.clone().map(|_| file))];
    let schema = loaded.unwrap_or_else(|_| Schema::built_in());
    let fix = "Correct it or take it out.";
    for warning in &schema.warnings {
        checks.push(Check::warning("schema", warning, fix));
    }
    let rows = match app.applications.mismatches(&schema).await {
        Ok(mismatches) => {
            checks.extend(mismatches.iter().map(|found| {
                Check::warning("tracker", found.message(), found.hint().unwrap_or_default())
            }));
            app.applications.list(&schema).await
        }
        Err(error) => Err(error),
    };
    let place = app.applications.describe();
    let detail = rows.map(|rows| format!("{} in {place}", count(rows.len(), "application")));
    checks.push(Check::of("tracker", detail));
    checks
}

fn describe_file(path: Option<std::path::PathBuf>) -> String {
    path.map_or("built in".to_owned(), |path| path.display().to_string())
}
