//! Importing and exporting applications.
//!
//! Both ways go through an [`entry::PortableEntry`], which is one application whole and without its
//! id.

mod entry;
mod export;
mod foreign;
mod history_cell;
mod import;
mod known;
mod own_table;
mod plan;
mod report;

#[cfg(test)]
mod tests;

use std::path::PathBuf;

use jobfit_base::{
    error::{Error, Result},
    labels::labelled_enum,
};
use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) use self::export::ExportFormat;
#[cfg(test)]
pub(crate) use self::import::ImportReader;
pub use self::report::{ImportReport, ImportedRow, RowOutcome, Transferred};
use super::{Inputs, Tracker};
#[cfg(doc)]
use crate::app::App;
pub use crate::domain::sheet::meaning::DateOrder;
use crate::{
    store::tracking::{Records, WriteMode},
    system::disk,
};

const TABLE_EXTENSIONS: [&str; 8] = [
    "csv", "tsv", "txt", "xlsx", "xlsm", "md", "markdown", "json",
];

labelled_enum! {
    /// Which way applications go.
    #[non_exhaustive]
    #[derive(Default)]
    pub enum TransferDirection {
        /// From a file into the tracker.
        #[default]
        Import = "import",
        /// From the tracker into a new file.
        Export = "export",
    }
}

/// The arguments of [`App::transfer_applications`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TransferApplications {
    /// Whether to read the file or write it.
    pub direction: TransferDirection,
    /// To import: a CSV, XLSX, Markdown or JSON file. To export: a new file that ends in .csv or .json.
    /// A relative path starts from the project folder.
    pub path: String,
    /// How to read dates such as 03/04/25 where their column does not show it. Ask the person; do not guess.
    pub date_order: Option<DateOrder>,
    /// Check everything and write nothing.
    pub dry_run: Option<bool>,
}

pub(crate) struct Transfers {
    pub(super) inputs: Inputs,
    pub(super) tracker: Tracker,
    /// The saved postings and verdicts, which a JSON export holds.
    pub(super) records: Records,
}

impl Transfers {
    pub async fn transfer_applications(
        &self,
        request: TransferApplications,
    ) -> Result<Transferred> {
        let path = self.inputs.supplied_path(request.path.trim())?;
        let mode = WriteMode::from_dry_run(request.dry_run.unwrap_or(false));
        match request.direction {
            TransferDirection::Import => {
                self.import_applications(&table_path(path)?, request.date_order, mode)
                    .await
            }
            TransferDirection::Export => self.export_to_new_file(&path, mode).await,
        }
    }
}

/// A model may have supplied `path`, so only a file named like a table is accepted. For a symbolic
/// link, the name of its target counts.
fn table_path(path: PathBuf) -> Result<PathBuf> {
    let unreadable = |cause| Error::file("read", &path, &cause);
    let target = path.canonicalize().map_err(unreadable)?;
    if target.is_file() && TABLE_EXTENSIONS.contains(&disk::extension(&target).as_str()) {
        return Ok(path);
    }
    let endings = TABLE_EXTENSIONS.join(", ");
    let message = format!("{} is not a table", path.display());
    let hint = format!("Name a file that ends in one of: {endings}.");
    Err(Error::invalid(message, hint))
}
