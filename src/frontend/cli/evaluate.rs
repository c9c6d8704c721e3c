//! `jobfit evaluate`: one verdict in full, or a ranked table.

use std::path::PathBuf;

use jobfit_base::error::{Error, Result};
use jobfit_engine::fit::Verdict;
use serde::Serialize;
use serde_json::Value;

use super::{args::ResumeArg, output::Output, view};
use crate::app::{App, FoundApplication, TrackedJob, Tracking, Triage, postings_in};

#[derive(Debug, clap::Args)]
pub(super) struct Evaluate {
    /// A URL, a text, Markdown, HTML, PDF or DOCX file, a folder of them, or - for standard input
    #[arg(required = true, value_name = "POSTING")]
    pub postings: Vec<String>,
    #[command(flatten)]
    pub resume: ResumeArg,
    /// Your pay floor and preferences [default: candidate_profile.yaml]
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,
    /// Add the fitted models' inputs to the JSON, for training/train.py; their names may change
    #[arg(long, hide = true)]
    pub signals: bool,
    #[command(flatten)]
    tracking: TrackArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Tracking")]
struct TrackArgs {
    /// Also track each posting, keeping its text, its verdict and the resume used
    #[arg(long)]
    track: bool,
    /// The employer; with several postings, for those that name none
    #[arg(long, value_name = "NAME", requires = "track")]
    company: Option<String>,
    /// The job title; with several postings, for those that name none
    #[arg(long, value_name = "TITLE", requires = "track")]
    role: Option<String>,
    /// The address of a posting that is given as a file
    #[arg(long, requires = "track")]
    url: Option<String>,
    /// Add a row even if the job seems to have one
    #[arg(long, requires = "track")]
    force_new: bool,
    /// Judge and check, show what would be tracked and change nothing
    #[arg(long, requires = "track")]
    dry_run: bool,
}

#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    signals: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    application: Option<FoundApplication>,
}

pub(super) async fn run(args: Evaluate, app: &App, output: &mut Output) -> Result<()> {
    let mut sources = Vec::new();
    for given in &args.postings {
        match postings_in(given) {
            Ok(files) => sources.extend(files),
            Err(error) => output.input_failed(given, error),
        }
    }
    if sources.is_empty() {
        return Ok(());
    }
    let TrackArgs {
        track,
        company,
        role,
        url,
        force_new,
        dry_run,
    } = &args.tracking;
    if url.is_some() && sources.len() > 1 {
        return Err(Error::invalid(
            "--url is the address of one posting",
            "Track the postings one at a time.",
        ));
    }
    let (company, role) = (company.as_deref(), role.as_deref());
    let tracking = Tracking {
        company,
        role,
        listed_with: &sources,
        corrections: &[],
        force_new: *force_new,
        dry_run: *dry_run,
    };
    let is_batch = sources.len() > 1 || sources != args.postings;
    let worker = if is_batch {
        app.for_batch()
    } else {
        app.clone()
    };
    let evaluator = async {
        let resumes = match args.resume.resume.as_deref() {
            None => app.resumes_to_judge(None).await?,
            named => vec![app.resume_file_or_id(named).await?],
        };
        worker.evaluator(resumes, args.profile.as_deref()).await
    };
    let evaluator = output.needed_by(&sources, evaluator.await)?;

    let judge = async |source: &str| -> Result<Line> {
        let mut posting = app.read_posting(source).await?;
        if !track {
            let (verdict, signals) = evaluator.evaluate(posting, &[]).await?;
            return Ok(Line {
                verdict,
                signals: args.signals.then_some(signals),
                application: None,
            });
        }
        posting.source_url = url.clone().or(posting.source_url);
        let TrackedJob {
            application,
            verdict,
        } = app.judge_and_track(&evaluator, posting, tracking).await?;
        Ok(Line {
            verdict,
            signals: None,
            application: Some(application),
        })
    };

    let as_table = is_batch && !output.is_json();
    let (mut triage, mut tracked) = (Triage::default(), Vec::new());
    for (done, source) in sources.iter().enumerate() {
        let mut line = judge(source).await;
        if as_table {
            tracked.extend(
                line.as_mut()
                    .ok()
                    .and_then(|line| Some((source, line.application.take()?))),
            );
            triage.add(source, line.map(|line| line.verdict));
            app.report_judged(done + 1, sources.len());
        } else {
            output.input(source, line, |page, _, line| {
                view::verdict::verdict(page, &line.verdict);
                if let Some(application) = &line.application {
                    page.blank();
                    view::tracker::tracked(page, "", application);
                }
            });
        }
    }
    if as_table {
        output.result(&triage, |page, triage| {
            view::verdict::triage(page, triage);
            if !tracked.is_empty() {
                page.blank();
            }
            tracked.iter().for_each(|(source, found)| {
                view::tracker::tracked(page, &format!("{source}: "), found)
            });
        });
        for skipped in &triage.unreadable {
            output.mark_failed();
            super::output::note("error", &format!("{}: {}", skipped.source, skipped.error));
        }
    }
    Ok(())
}
