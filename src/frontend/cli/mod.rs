//! The command line. This is the only module that prints, and the only one that chooses an exit
//! status.

mod args;
mod commands;
mod dashboard;
mod evaluate;
mod ingest;
mod logging;
mod output;
mod pool;
mod progress;
mod publish;
mod rank;
mod review;
mod scan;
mod serve;
mod track;
mod transfer;
mod view;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use jobfit_base::error::{Error, Result};
use jobfit_document::Isolation;

use self::{
    args::{Cli, Command},
    output::Output,
};
use crate::{
    app::{App, setup::Check},
    config::Settings,
};

/// Runs the `jobfit` command with the process's arguments.
///
/// Only for the `jobfit` binary: it starts the running program again to read documents in a child
/// process.
#[doc(hidden)]
pub fn run_cli() -> ExitCode {
    let cli = Cli::parse();
    match &cli.command {
        Command::ReadDocument => {
            logging::install(cli.verbose, jobfit_document::log_to_parent);
            return jobfit_document::serve_child();
        }
        Command::Ingest(args) if args.doc_id.is_some() && args.paths.len() > 1 => {
            let message = "--doc-id names one resume, so it takes one PATH";
            Cli::command()
                .error(clap::error::ErrorKind::ArgumentConflict, message)
                .exit()
        }
        _ => {}
    }
    logging::install(cli.verbose, logging::to_stderr);
    let mut output = Output::new(cli.json);
    if let Err(error) = run(cli, &mut output) {
        output.fail(&error);
    }
    if output.has_failed() {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    }
}

fn run(cli: Cli, output: &mut Output) -> Result<()> {
    // A shell runs this at every start, in any folder, so it comes before the settings, which could
    // fail or print a hint.
    if let Command::Completions { shell } = cli.command {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Cli::command(), "jobfit", &mut script);
        output.verbatim(&String::from_utf8_lossy(&script));
        return Ok(());
    }
    let settings = match Settings::load_with(cli.home.map(|home| ("JOBFIT_HOME", home))) {
        Err(error) if matches!(cli.command, Command::Doctor) => {
            commands::report(&[Check::of("settings", Err(error))], output);
            return Ok(());
        }
        loaded => loaded?,
    };
    if let Some(dotenv) = &settings.ignored_dotenv
        && !matches!(cli.command, Command::Init { .. } | Command::Doctor)
    {
        let dotenv = dotenv.display();
        let hint = format!("{dotenv} is ignored until you run `jobfit init` there");
        output::note("hint", &hint);
    }
    let isolation = std::env::current_exe().map_or(Isolation::Thread, Isolation::Process);
    let app = App::new(settings)
        .with_isolation(isolation)
        .with_progress(progress::on_stderr());

    let runtime = tokio::runtime::Runtime::new().map_err(Error::internal)?;
    let result = runtime.block_on(commands::run(cli.command, &app, output));
    // A download or a read of standard input may still be waiting; nobody wants its result.
    runtime.shutdown_background();
    result
}
