//! `jobfit track`: the tracker tools as commands.

use std::path::{Path, PathBuf};

use jobfit_base::error::{Error, Result};
use jobfit_engine::fit::{Bucket, VerdictSummary};

use super::{
    args::WriteArg,
    output::Output,
    review::{self, Review},
    transfer::{self, Transfer},
    view::tracker as view,
};
use crate::{
    app::{
        App, EditApplication, FindOrCreateApplication, GetApplication, ListApplications,
        MAX_VERDICT_BYTES, PushToTracker, SortBy, UpdateStatus,
    },
    config::TrackerBackEnd,
    store::tracking::schema::{COMPANY, LINK, ROLE},
    system::disk,
};

#[derive(Debug, clap::Subcommand)]
pub(super) enum Track {
    /// Add an application, or find the one with this link or this company and role
    Add {
        company: String,
        role: String,
        /// The posting's address
        #[arg(long)]
        url: Option<String>,
        /// Track a second requisition with the same company and title
        #[arg(long)]
        force_new: bool,
        #[command(flatten)]
        write: WriteArg,
    },
    /// Change an application's status
    Status {
        id: String,
        status: String,
        #[command(flatten)]
        when: Dated,
    },
    /// Add a note to an application
    Note {
        id: String,
        #[arg(allow_hyphen_values = true)]
        text: String,
        #[command(flatten)]
        when: Dated,
    },
    /// Record that you were in touch with someone, which restarts the wait for a follow-up
    Contact {
        id: String,
        /// Who, such as "Ada Lin, recruiter"
        person: String,
        /// What was said
        text: Option<String>,
        #[command(flatten)]
        when: Dated,
    },
    /// Correct an application's fields, or remove a wrong event
    Edit {
        id: String,
        #[command(flatten)]
        corrections: Corrections,
        #[command(flatten)]
        when: Dated,
    },
    /// Leave an application out of lists and reminders; nothing is deleted
    Archive {
        id: String,
        #[command(flatten)]
        when: Dated,
    },
    /// Bring an archived application back
    Restore {
        id: String,
        #[command(flatten)]
        when: Dated,
    },
    /// Write a verdict to an application
    Push {
        id: String,
        /// The output of `jobfit evaluate --json`, or - for standard input
        #[arg(value_name = "VERDICT.json")]
        verdict: PathBuf,
        #[command(flatten)]
        write: WriteArg,
    },
    /// List, search, filter and sort applications
    List(List),
    /// Copy applications, with all that is kept of them, between SQLite and Notion; safe to repeat
    Migrate {
        /// The tracker to copy into; the other one is only read
        #[arg(long, value_name = "notion|sqlite", value_parser = TrackerBackEnd::from_label)]
        to: TrackerBackEnd,
        #[command(flatten)]
        write: WriteArg,
    },
    /// Show one application with its history, verdict and posting
    Show { id: String },
    #[command(flatten)]
    Review(Review),
    #[command(flatten)]
    Transfer(Transfer),
}

#[derive(Debug, clap::Args)]
pub(super) struct Dated {
    /// The day it happened, as YYYY-MM-DD [default: today]
    #[arg(long, value_name = "DATE")]
    on: Option<String>,
    #[command(flatten)]
    write: WriteArg,
}

#[derive(Debug, clap::Args)]
#[group(required = true, multiple = true)]
pub(super) struct Corrections {
    /// The right name of the employer
    #[arg(long, value_name = "NAME")]
    company: Option<String>,
    /// The right job title
    #[arg(long, value_name = "TITLE")]
    role: Option<String>,
    /// The right link; an empty one clears it
    #[arg(long)]
    url: Option<String>,
    /// Any other field; an empty value clears it
    #[arg(long, value_name = "FIELD=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// The number that `track show` gives a wrong status, note or contact
    #[arg(long, value_name = "N")]
    remove_event: Option<i64>,
}

#[derive(Debug, clap::Args)]
pub(super) struct List {
    /// Only those with all these words in their names, fields, notes, contacts or posting
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    search: Option<String>,
    /// Only those with this status
    #[arg(long)]
    status: Option<String>,
    /// Only those with this fit rating, such as "Good Fit"
    #[arg(long, value_parser = Bucket::from_label)]
    bucket: Option<Bucket>,
    /// Only those at this employer
    #[arg(long, value_name = "NAME")]
    company: Option<String>,
    /// Only those applied for (or else added) on this day or later
    #[arg(long, value_name = "DATE")]
    since: Option<String>,
    /// Only those applied for (or else added) on this day or earlier
    #[arg(long, value_name = "DATE")]
    until: Option<String>,
    /// Only archived ones
    #[arg(long)]
    archived: bool,
    /// Archived ones too
    #[arg(long, conflicts_with = "archived")]
    all: bool,
    /// One of added, applied, updated, score, company, role and status [default: added]
    #[arg(long, value_name = "KEY", value_parser = SortBy::from_label)]
    sort: Option<SortBy>,
    /// Turn the order round
    #[arg(long)]
    reverse: bool,
    /// At most this many [default: all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Go on after the page that gave this cursor
    #[arg(long)]
    cursor: Option<String>,
}

pub(super) async fn run(command: Track, app: &App, output: &mut Output) -> Result<()> {
    match command {
        Track::Add {
            company,
            role,
            url,
            force_new,
            write,
        } => {
            let request = FindOrCreateApplication {
                company,
                role,
                source_url: url,
                dry_run: Some(write.dry_run),
                force_new: Some(force_new),
            };
            output.result(&app.find_or_create_application(request).await?, view::found);
        }
        Track::Status { id, status, when } => {
            let request = UpdateStatus {
                job_id: id,
                status,
                on: when.on,
                dry_run: Some(when.write.dry_run),
            };
            output.result(&app.update_status(request).await?, view::status);
        }
        Track::Note { id, text, when } => {
            let mut request = when.editing(id);
            request.note = Some(text);
            edit(request, app, output).await?;
        }
        Track::Contact {
            id,
            person,
            text,
            when,
        } => {
            let mut request = when.editing(id);
            request.contact = Some(person);
            request.note = text;
            edit(request, app, output).await?;
        }
        Track::Edit {
            id,
            corrections,
            when,
        } => {
            let mut request = when.editing(id);
            request.remove_event = corrections.remove_event;
            let fields = request.fields.insert(corrections.set.into_iter().collect());
            // As fields, because the tool takes an empty `company` for one that was left out.
            let named = [corrections.company, corrections.role, corrections.url];
            for (key, value) in [COMPANY, ROLE, LINK].into_iter().zip(named) {
                fields.extend(value.map(|value| (key.to_owned(), value)));
            }
            edit(request, app, output).await?;
        }
        Track::Archive { id, when } => edit(when.archiving(id, true), app, output).await?,
        Track::Restore { id, when } => edit(when.archiving(id, false), app, output).await?,
        Track::Push { id, verdict, write } => {
            let request = PushToTracker {
                job_id: id,
                verdict: read_verdict(&verdict)?,
                dry_run: Some(write.dry_run),
            };
            output.result(&app.push_to_tracker(request).await?, view::pushed);
        }
        Track::List(list) => output.result(&app.list_applications(list.into()).await?, view::list),
        Track::Migrate { to, write } => output.result(
            &app.tracker().migrate_tracker(to, write.dry_run).await?,
            view::migrated,
        ),
        Track::Show { id } => output.result(
            &app.get_application(GetApplication { job_id: id }).await?,
            view::detail,
        ),
        Track::Review(command) => review::run(command, app, output).await?,
        Track::Transfer(command) => transfer::run(command, app, output).await?,
    }
    Ok(())
}

impl Dated {
    fn editing(self, job_id: String) -> EditApplication {
        EditApplication {
            job_id,
            on: self.on,
            dry_run: Some(self.write.dry_run),
            ..EditApplication::default()
        }
    }

    fn archiving(self, job_id: String, archived: bool) -> EditApplication {
        EditApplication {
            archived: Some(archived),
            ..self.editing(job_id)
        }
    }
}

impl From<List> for ListApplications {
    fn from(list: List) -> Self {
        Self {
            search: list.search,
            status: list.status,
            bucket: list.bucket,
            company: list.company,
            since: list.since,
            until: list.until,
            archived: Some(list.archived),
            include_archived: Some(list.all),
            sort: list.sort,
            reverse: Some(list.reverse),
            limit: list.limit.or(Some(usize::MAX)),
            cursor: list.cursor,
        }
    }
}

async fn edit(request: EditApplication, app: &App, output: &mut Output) -> Result<()> {
    output.result(&app.edit_application(request).await?, view::edited);
    Ok(())
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(field, value)| (field.to_owned(), value.to_owned()))
        .ok_or("write it as FIELD=VALUE")
}

fn read_verdict(path: &Path) -> Result<VerdictSummary> {
    let bytes = disk::read_file_or_stdin(path, MAX_VERDICT_BYTES as u64)?;
    serde_json::from_str(&disk::text_of(&bytes, path)?).map_err(|cause| {
        Error::invalid(
            format!("{} is not one verdict: {cause}", path.display()),
            "Save one with `jobfit evaluate POSTING --json`.",
        )
    })
}
