//! `jobfit pool`.

use jobfit_base::error::Result;

use super::{output::Output, view::rank as view};
use crate::app::App;

#[derive(Debug, clap::Args)]
pub(super) struct Pool {
    #[command(subcommand)]
    action: Option<PoolAction>,
}

#[derive(Debug, clap::Subcommand)]
enum PoolAction {
    /// List the pools, or the people in one
    List { name: Option<String> },
    /// Remove people, or a whole pool, with all that is stored about them; their own files are not
    /// touched
    Delete {
        name: String,
        /// An id from `jobfit pool list NAME`, or the resume's path
        #[arg(required_unless_present = "all", value_name = "PERSON")]
        people: Vec<String>,
        /// Everyone in the pool
        #[arg(long, conflicts_with = "people")]
        all: bool,
    },
}

pub(super) async fn run(Pool { action }: Pool, app: &App, output: &mut Output) -> Result<()> {
    match action {
        None | Some(PoolAction::List { name: None }) => {
            output.result(&app.recruiter().list_pools().await?, view::pools)
        }
        Some(PoolAction::List { name: Some(name) }) => {
            output.result(&app.recruiter().list_pool(&name).await?, view::members)
        }
        Some(PoolAction::Delete {
            name, all: true, ..
        }) => output.result(&app.recruiter().delete_pool(&name).await?, view::deleted),
        Some(PoolAction::Delete { name, people, .. }) => output.result(
            &app.recruiter().delete_from_pool(&name, &people).await?,
            view::deleted,
        ),
    }
    Ok(())
}
