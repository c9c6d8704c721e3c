//! `jobfit ingest`.

use std::collections::BTreeMap;

use jobfit_base::error::Result;

use super::{
    output::{Output, note},
    view,
};
use crate::app::{App, MemberChange, PoolChange};

#[derive(Debug, clap::Args)]
pub(super) struct Ingest {
    /// PDF, DOCX, ODT, RTF, Markdown, HTML, JSON Resume or text files, or Google Docs or Drive
    /// links; with --pool, folders too
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<String>,
    /// The id to store it under [default: the file's stem]
    #[arg(long, alias = "resume-id", value_name = "ID")]
    pub doc_id: Option<String>,
    /// Store them as applicants in this pool, apart from your own resumes
    #[arg(long, value_name = "NAME")]
    pub pool: Option<String>,
    /// Keep the pool in step with the folders until stopped; a resume whose file is removed is
    /// deleted
    #[arg(long, requires = "pool", conflicts_with = "doc_id")]
    pub watch: bool,
}

pub(super) async fn run(args: Ingest, app: &App, output: &mut Output) -> Result<()> {
    match &args.pool {
        Some(pool) if args.watch => keep_in_step(pool, &args.paths, app, output).await,
        Some(pool) => into_pool(pool, &args, app, output).await,
        None => own(&args, app, output).await,
    }
}

async fn own(args: &Ingest, app: &App, output: &mut Output) -> Result<()> {
    let mut stored = Vec::new();
    for path in &args.paths {
        let id = args.doc_id.clone();
        let ingested = app.resumes().ingest_from(path, id, &stored).await;
        stored.extend(ingested.iter().map(|ingested| ingested.resume_id.clone()));
        output.input(path, ingested, view::resumes::ingested);
    }
    Ok(())
}

/// JSON has a line for each file. People get the failures and a count, since there may be
/// thousands.
async fn into_pool(pool: &str, args: &Ingest, app: &App, output: &mut Output) -> Result<()> {
    let (mut changes, mut failed) = (BTreeMap::new(), 0);
    let mut report = |source: &str, result: Result<PoolChange>| {
        match &result {
            Ok(done) => *changes.entry(done.change).or_default() += 1,
            Err(_) => failed += 1,
        }
        if output.is_json() || result.is_err() {
            output.input(source, result, view::rank::change);
        }
    };
    app.recruiter()
        .ingest_pool(pool, &args.paths, args.doc_id.as_deref(), &mut report)
        .await?;
    if !output.is_json() {
        output.result(&changes, |page, changes| {
            view::rank::ingested(page, pool, changes, failed)
        });
    }
    Ok(())
}

async fn keep_in_step(pool: &str, paths: &[String], app: &App, output: &mut Output) -> Result<()> {
    let folders = paths.join(", ");
    let advice = format!("keeping the pool `{pool}` in step with {folders}; Ctrl-C stops it");
    note("note", &advice);
    let mut report = |source: &str, result: Result<PoolChange>| match result {
        Ok(done) if !output.is_json() && done.change == MemberChange::Unchanged => {}
        Ok(done) if !output.is_json() => {
            output.result(&done, |page, done| view::rank::change(page, source, done))
        }
        result => output.input(source, result, view::rank::change),
    };
    match app.recruiter().watch_pool(pool, paths, &mut report).await? {}
}
