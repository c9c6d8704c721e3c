//! `jobfit track import` and `export`.

use std::path::PathBuf;

use jobfit_base::error::Result;

use super::{
    args::WriteArg,
    output::{Output, warn},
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
    let transfers = app.transfers();
    match command {
        Transfer::Import {
            file,
            date_order,
            write,
        } => {
            let mode = WriteMode::from_dry_run(write.dry_run);
            let imported = transfers.import_applications(&file, date_order, mode);
            output.result(&imported.await?, view::imported);
        }
        Transfer::Export { format } => {
            let format = match format {
                Some(format) => format,
                None if output.is_json() => ExportFormat::Json,
                None => ExportFormat::Csv,
            };
            let export = transfers.export_applications(format).await?;
            warn(&export.warnings);
            output.verbatim(&export.text);
        }
    }
    Ok(())
}
