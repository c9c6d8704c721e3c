//! The command line's grammar and help.

use std::path::PathBuf;

use clap::{ArgAction, Args, Parser, Subcommand};

use super::{
    dashboard::Dashboard,
    evaluate::Evaluate,
    ingest::Ingest,
    pool::Pool,
    publish::Publish,
    rank::Rank,
    review::{Demand, Gaps},
    scan::Scan,
    serve::Serve,
    track::Track,
};
use crate::app::Basis;

/// Tells you whether a job posting fits, quoting your own resume, and tracks your applications.
#[derive(Debug, Parser)]
#[command(name = "jobfit", version, max_term_width = 100)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Keep data here instead of in JOBFIT_HOME
    #[arg(long, global = true, value_name = "DIR")]
    pub home: Option<String>,
    /// Explain on stderr what is read, dropped and retried; -vv says more
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub verbose: u8,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Judge whether postings fit, requirement by requirement; several give a ranked table
    Evaluate(Evaluate),
    /// Read and store a resume; the one ingested last is the default. With --pool, store applicants
    Ingest(Ingest),
    /// Show the resume's nearest lines for each requirement of a posting, without judging
    Match {
        /// A text, Markdown, HTML, PDF or DOCX file, or - for standard input
        #[arg(required = true, value_name = "POSTING")]
        postings: Vec<String>,
        #[command(flatten)]
        resume: ResumeArg,
    },
    /// Find the lines of a resume that bear on a skill or question
    Search {
        query: String,
        #[command(flatten)]
        resume: ResumeArg,
        /// How many lines to show [default: 5]
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
    },
    /// Show what is read from a file; needs no model and stores nothing
    #[command(subcommand)]
    Inspect(Inspect),
    /// List or delete stored resumes
    Resumes {
        #[command(subcommand)]
        action: Option<Resumes>,
    },
    /// Rebuild the vectors of every stored resume, as after a change of model
    Reindex,
    /// Track applications
    #[command(subcommand)]
    Track(Track),
    /// Judge every opening on job boards, and show what is new or has closed
    Scan(Scan),
    /// List the missing skills that cost the most good jobs
    Gaps(Gaps),
    /// Show how often saved postings ask for a skill, with what pay and beside which others
    Demand(Demand),
    /// Rank many people's resumes for one job
    Rank(Rank),
    /// List stored pools of applicants, or delete a person or a pool
    Pool(Pool),
    /// Run the MCP server on standard input and output
    Serve(Serve),
    /// Look at your search in a browser
    Dashboard(Dashboard),
    /// Serve a profile that other people's agents can query
    Publish(Publish),
    /// Write example config files here, and register jobfit in .mcp.json
    Init {
        /// Also create a tracker database inside this Notion page, given by its link or id
        #[arg(long, value_name = "PAGE")]
        notion_parent: Option<String>,
    },
    /// Check the model, the engine, the stores and the config files
    Doctor,
    /// Print a script that lets your shell complete jobfit's commands and flags
    Completions { shell: clap_complete::Shell },
    /// Reads one document for a parent process, which survives whatever happens here
    #[command(hide = true)]
    ReadDocument,
}

#[derive(Debug, Args)]
pub(super) struct ResumeArg {
    /// A resume file, which is not stored, or a stored id [default: the one ingested last]
    #[arg(long, value_name = "FILE|ID")]
    pub resume: Option<String>,
}

#[derive(Debug, Args)]
pub(super) struct Against {
    #[command(flatten)]
    pub resume: ResumeArg,
    /// Your pay floor and preferences [default: candidate_profile.yaml]
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,
}

impl Against {
    pub fn basis(&self) -> Basis<'_> {
        Basis::Typed {
            resume: self.resume.resume.as_deref(),
            profile: self.profile.as_deref(),
        }
    }
}

#[derive(Debug, Subcommand)]
pub(super) enum Inspect {
    /// Roles, education, skills and warnings
    Resume {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<String>,
    },
    /// Requirements, pay, workplace and other facts
    Posting {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<String>,
    },
}

#[derive(Debug, Subcommand)]
pub(super) enum Resumes {
    /// List them, the default one first
    List,
    /// Remove one for good
    Delete { id: String },
}

#[derive(Debug, Args)]
pub(super) struct WriteArg {
    /// Check everything, show what would be written and change nothing
    #[arg(long)]
    pub dry_run: bool,
}
