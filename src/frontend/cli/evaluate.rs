//! `jobfit evaluate`: one verdict in full, or a ranked table.

use jobfit_base::error::{Error, Result};

use super::{args::Against, output::Output, view};
use crate::{
    app::{Afterwards, App, Evaluated, PostingSource, Tracking, Triage, postings_in},
    system::progress::Task,
};

#[derive(Debug, clap::Args)]
pub(super) struct Evaluate {
    /// A URL, a text, Markdown, HTML, PDF or DOCX file, a folder of them, or - for standard input
    #[arg(required = true, value_name = "POSTING")]
    pub postings: Vec<String>,
    #[command(flatten)]
    pub against: Against,
    /// Add the trained models' inputs to the JSON; their names may change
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
    let flags = &args.tracking;
    if flags.url.is_some() && sources.len() > 1 {
        return Err(Error::invalid(
            "--url is the address of one posting",
            "Track the postings one at a time.",
        ));
    }
    let tracking = Tracking {
        company: flags.company.as_deref(),
        role: flags.role.as_deref(),
        listed_with: &sources,
        corrections: &[],
        force_new: flags.force_new,
        dry_run: flags.dry_run,
    };
    let is_batch = sources.len() > 1 || sources != args.postings;
    let as_table = is_batch && !output.is_json();
    // Verdicts that are printed one by one show their own progress, and a bar would run into them.
    let app = match as_table {
        true => app.clone(),
        false => app.clone().without_progress_of(Task::Judging),
    };
    let basis = args.against.basis();
    let mut evaluator = output.needed_by(&sources, app.verdicts().comparing(basis).await)?;
    if is_batch {
        evaluator = evaluator.for_batch();
    }
    let afterwards = match (flags.track, args.signals) {
        (true, _) => Afterwards::Track {
            tracker: &app.tracker(),
            tracking,
            url: flags.url.as_deref(),
        },
        (false, true) => Afterwards::TrainingSignals,
        (false, false) => Afterwards::Nothing,
    };

    let (mut triage, mut tracked) = (Triage::default(), Vec::new());
    let show = |source: &str, mut result: Result<Evaluated>| {
        if as_table {
            if let Ok(each) = &mut result
                && let Some(found) = each.application.take()
            {
                tracked.push((source.to_owned(), found));
            }
            triage.add(source, result.map(|each| each.verdict));
        } else {
            output.input(source, result, |page, _, each| {
                view::verdict::verdict(page, &each.verdict);
                if let Some(application) = &each.application {
                    page.blank();
                    view::tracker::tracked(page, "", application);
                }
            });
        }
        Ok(())
    };
    let postings = sources
        .iter()
        .map(|source| (source.clone(), PostingSource::Typed(source.clone())));
    evaluator
        .evaluate_each(postings.collect(), afterwards, show)
        .await?;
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
            output.item_failed(&skipped.source, &skipped.error);
        }
    }
    Ok(())
}
