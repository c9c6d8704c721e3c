//! What each command calls and shows.

use jobfit_base::error::Result;
use serde_json::json;

use super::{
    args::{Command, Inspect, Resumes},
    dashboard, evaluate, ingest,
    output::Output,
    pool, publish, rank, review, scan, serve, track, view,
};
use crate::app::{
    App, DeleteResume, JobMatch,
    setup::{self, Check, Health},
};

pub(super) async fn run(command: Command, app: &App, output: &mut Output) -> Result<()> {
    if matches!(
        command,
        Command::Evaluate(_) | Command::Ingest(_) | Command::Match { .. } | Command::Search { .. }
    ) {
        app.warm_up();
    }
    match command {
        Command::Evaluate(args) => evaluate::run(args, app, output).await?,
        Command::Ingest(args) => ingest::run(args, app, output).await?,
        Command::Match { postings, resume } => {
            let resume = resume.resume.as_deref();
            let resume = app.resumes().file_or_stored(resume).await;
            let resume = output.needed_by(&postings, resume)?;
            for source in &postings {
                let matched = async {
                    let posting = app.inputs().read_posting(source).await?;
                    app.resumes().match_posting(&resume, posting).await
                };
                let mut matched = matched.await;
                if output.is_json() {
                    matched = matched.map(JobMatch::fenced);
                }
                output.input(source, matched, view::matching::job_match);
            }
        }
        Command::Search {
            query,
            resume,
            limit,
        } => {
            let resume = resume.resume.as_deref();
            let resume = app.resumes().file_or_stored(resume).await?;
            let found = app.resumes().search(&resume, &query, limit).await?;
            output.result(&found, view::matching::search_results);
        }
        Command::Inspect(Inspect::Resume { files }) => {
            for file in &files {
                let read = app.inputs().read_resume(file).await;
                let resume = read.map(|(_, record)| record.resume);
                output.input(file, resume, view::inspect::resume);
            }
        }
        Command::Inspect(Inspect::Posting { files }) => {
            for file in &files {
                let posting = app.inputs().inspect_posting(file).await;
                output.input(file, posting, view::inspect::posting);
            }
        }
        Command::Resumes { action } => match action {
            None | Some(Resumes::List) => {
                output.result(&app.list_resumes().await?, view::resumes::stored)
            }
            Some(Resumes::Delete { id }) => {
                let deleted = app.delete_resume(DeleteResume { resume_id: id }).await?;
                output.result(&deleted, view::resumes::deleted);
            }
        },
        Command::Reindex => {
            let reindexed = app.resumes().reindex(&app.recruiter()).await?;
            output.result(&reindexed, view::resumes::reindexed);
            if !reindexed.failures.is_empty() {
                output.mark_failed();
            }
        }
        Command::Track(command) => track::run(command, app, output).await?,
        Command::Scan(args) => scan::run(args, app, output).await?,
        Command::Gaps(args) => review::gaps(args, app, output).await?,
        Command::Demand(args) => review::demand(args, app, output).await?,
        Command::Rank(args) => rank::run(args, app, output).await?,
        Command::Pool(command) => pool::run(command, app, output).await?,
        Command::Serve(args) => serve::run(args, app).await?,
        Command::Dashboard(args) => dashboard::run(args, app).await?,
        Command::Publish(args) => publish::run(args, app, output).await?,
        Command::Init { notion_parent } => {
            let steps = setup::init(app.settings())?;
            let notion = match notion_parent {
                Some(parent) => Some(app.tracker().init_notion(&parent).await?),
                None => None,
            };
            output.result(&json!({ "steps": steps, "notion": notion }), |page, _| {
                view::setup::init(page, &steps);
                if let Some(database) = &notion {
                    view::setup::notion(page, database);
                }
            });
        }
        Command::Doctor => report(&setup::doctor(app).await, output),
        Command::Completions { .. } | Command::ReadDocument => {
            unreachable!("handled before the settings are read")
        }
    }
    Ok(())
}

pub(super) fn report(checks: &[Check], output: &mut Output) {
    for check in checks {
        output.result(check, view::setup::check);
    }
    if checks.iter().any(|check| check.status == Health::Failed) {
        output.mark_failed();
    }
}
