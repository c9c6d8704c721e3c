//! `jobfit track import` and `export`.

use std::path::PathBuf;

use jobfit_base::error::Result;

use super::{
    args::WriteArg,
    output::{Output, note},
    view::transfer as view,
};
use crate::{
    app::{App, DateOrder, ExportFormat},
    store::tracking::WriteMode,
};

#[derive(Debug, clap::Subcommand)]
pub(super) enum Transfer {
    /// Add the applications in a spreadsheet or another tracker's export; safe to repeat
    Import {
        /// A CSV, XLSX, Markdown or JSON file, or - for standard input
        file: PathBuf,
        /// How to read dates such as 03/04/25 where their column does not show it
        #[arg(long, value_name = "dmy|mdy|ymd", value_parser = DateOrder::from_label)]
        date_order: Option<DateOrder>,
        #[command(flatten)]
        write: WriteArg,
    },
    /// Print every application with its history, in a form that `import` reads back
    Export {
        /// JSON also holds the postings and verdicts [default: csv, or json with --json]
        #[arg(long, value_name = "csv|json", value_parser = ExportFormat::from_label)]
        format: Option<ExportFormat>,
    },
}

pub(super) async fn run(command: Transfer, app: &App, output: &mut Output) -> Result<()> {
    match command {
        Transfer::Import {
            file,
            date_order,
            write,
        } => {
            let imported = app
                .transfers()
                .import_applications(&file, date_order, WriteMode::from_dry_run(write.dry_run))
                .await?;
            output.result(&imported, view::imported);
        }
        Transfer::Export { format } => {
            let usual = if output.is_json() {
                ExportFormat::Json
            } else {
                ExportFormat::Csv
            };
            let export = app
                .transfers()
                .export_applications(format.unwrap_or(usual))
                .await?;
            export
                .warnings
                .iter()
                .for_each(|warning| note("warning", warning));
            output.verbatim(&export.text);
        }
    }
    Ok(())
}
