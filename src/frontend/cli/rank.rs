//! `jobfit rank`.

use std::{num::NonZeroUsize, path::PathBuf};

use clap::builder::NonEmptyStringValueParser;
use jobfit_base::error::{Error, ErrorKind, Result};
use serde::Serialize;
use serde_json::json;

use super::{
    output::{Output, note},
    view::rank as view,
};
use crate::{
    app::{App, Applicants, DEFAULT_SHORTLIST, JobRequirements, RankOptions, Ranked, Ranking},
    frontend::report::{self, Reports},
};

#[derive(Debug, clap::Args)]
#[command(group(clap::ArgGroup::new("applicants").requires("output")))]
#[command(group(clap::ArgGroup::new("work").args(["resumes", "pool", "save_requirements"]).required(true).multiple(true)))]
pub(super) struct Rank {
    /// The posting, or edited requirements in a .yaml or .json file
    #[arg(long, visible_alias = "requirements", value_name = "FILE")]
    job: String,
    /// A folder of resumes, with its subfolders
    #[arg(long, group = "applicants", value_name = "DIR")]
    resumes: Option<PathBuf>,
    /// A pool that `jobfit ingest --pool` has stored
    #[arg(long, group = "applicants", value_name = "NAME")]
    pool: Option<String>,
    /// Where to write the reports: Markdown, HTML, CSV and JSON
    #[arg(long, requires = "applicants", value_name = "DIR")]
    output: Option<PathBuf>,
    /// Let this language model judge line of work and level, and write a summary (Anthropic's,
    /// unless JOBFIT_JUDGE is openai)
    #[arg(long, value_name = "ID", value_parser = NonEmptyStringValueParser::new())]
    model: Option<String>,
    /// Keep names, contact details and file names out of the reports
    #[arg(long)]
    blind: bool,
    /// Write which file each blind label stands for to this CSV file; do not share it
    #[arg(long, requires = "blind", value_name = "FILE")]
    key: Option<PathBuf>,
    /// List only the best N
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,
    /// How many of a pool to judge in full
    #[arg(long, conflicts_with = "resumes", default_value_t = DEFAULT_SHORTLIST, value_name = "N")]
    shortlist: NonZeroUsize,
    /// Write the job's requirements to a new .yaml or .json file, to edit and give as --job
    #[arg(long, value_name = "FILE")]
    save_requirements: Option<PathBuf>,
}

#[derive(Serialize)]
struct RankingWithReports {
    reports: Reports,
    #[serde(flatten)]
    ranking: Ranking,
}

pub(super) async fn run(args: Rank, app: &App, output: &mut Output) -> Result<()> {
    let posting = app.recruiter().read_job(&args.job).await?;
    let applicants = match (args.resumes, args.pool) {
        (Some(path), _) => Some(Applicants::Folder {
            path,
            except: Some(args.job.into()),
        }),
        (None, pool) => pool.map(|name| Applicants::Pool {
            name,
            shortlist: args.shortlist,
        }),
    };
    if let Some(path) = &args.save_requirements {
        let (requirements, file) = (JobRequirements::of(&posting), path.to_string_lossy());
        requirements.save(path)?;
        if applicants.is_none() {
            output.result(&json!({"saved": file, "job": requirements}), |page, _| {
                view::saved(page, &file, &requirements)
            });
        }
    }
    let Some((applicants, folder)) = applicants.zip(args.output) else {
        return Ok(());
    };
    report::prepare(&folder)?;
    if let Some(key) = args.key.as_ref().filter(|key| key.exists()) {
        return Err(Error::invalid(
            format!("{} exists already", key.display()),
            "Give --key another name, or remove it.",
        ));
    }

    let options = RankOptions {
        model: args.model,
        blind: args.blind,
        top: args.top,
    };
    let Ranked { ranking, key } = app.recruiter().rank(posting, applicants, options).await?;
    let written = RankingWithReports {
        reports: report::write(&ranking, &folder, jiff::ZonedDateTime::now().datetime())?,
        ranking,
    };
    output.result(&written, |page, written| {
        view::ranking(page, &written.ranking, &written.reports)
    });
    match &args.key {
        Some(path) => report::write_key(&key, path)?,
        None if args.blind => note(
            "note",
            "to learn who is who, add --key FILE or leave out --blind; the labels stay the same",
        ),
        None => {}
    }
    if written.ranking.judged == 0 {
        let error = Error::new(ErrorKind::Unreadable, "none of the resumes could be read");
        return Err(error.with_hint("The report says why."));
    }
    Ok(())
}
