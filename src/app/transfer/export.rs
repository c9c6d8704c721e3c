//! Writing the whole tracker out, as CSV or JSON.

use std::path::Path;

use jobfit_base::{
    error::{Error, Result},
    labels::labelled_enum,
};
use serde::{Deserialize, Serialize};

use super::{
    entry::{PortableEntry, PortableVerdict},
    import::statuses,
    own_table,
    report::Transferred,
};
use crate::{
    app::{Transfers, inputs::file_name},
    store::{
        db::to_json,
        tracking::{Tracked, WriteMode},
    },
    system::disk,
};

/// Raised when an older jobfit would misread an export.
const VERSION: u32 = 1;

labelled_enum! {
    pub(crate) enum ExportFormat {
        Csv = "csv",
        Json = "json",
    }
}

/// A JSON export.
#[derive(Serialize, Deserialize)]
pub(super) struct JsonExport {
    jobfit_export: u32,
    /// Oldest first.
    applications: Vec<PortableEntry>,
}

impl JsonExport {
    /// The applications in `text`, if it is a JSON export.
    pub fn read(text: &str) -> Result<Option<Vec<PortableEntry>>> {
        #[derive(Deserialize)]
        struct Versioned {
            jobfit_export: u32,
        }

        let Ok(Versioned { jobfit_export }) = serde_json::from_str(text) else {
            return Ok(None);
        };
        if jobfit_export > VERSION {
            let message = "this export is from a newer jobfit";
            return Err(Error::unreadable(message, "Upgrade jobfit."));
        }
        let mut json = serde_json::Deserializer::from_str(text);
        let archive: Self = serde_path_to_error::deserialize(&mut json).map_err(|cause| {
            let hint = "Correct it, or export again.";
            Error::unreadable(format!("the export is damaged: {cause}"), hint)
        })?;
        Ok(Some(archive.applications))
    }
}

pub(crate) struct Export {
    pub text: String,
    pub applications: usize,
    pub warnings: Vec<String>,
}

impl Transfers {
    /// Every application, oldest first and archived ones too. Only JSON holds the postings and
    /// verdicts.
    pub(crate) async fn export_applications(&self, format: ExportFormat) -> Result<Export> {
        let (schema, mut entries) = (self.tracker.schema()?, Vec::new());
        for tracked in self.tracker.tracked(&schema).await?.into_iter().rev() {
            entries.push(match format {
                ExportFormat::Json => self.whole_entry(tracked).await?,
                ExportFormat::Csv => PortableEntry::of(tracked),
            });
        }
        let applications = entries.len();
        let text = match format {
            ExportFormat::Csv => own_table::write(&entries, &schema, &mut statuses(&schema))?,
            ExportFormat::Json => {
                to_json(&JsonExport {
                    jobfit_export: VERSION,
                    applications: entries,
                })? + "\n"
            }
        };
        Ok(Export {
            text,
            applications,
            warnings: schema.warnings,
        })
    }

    async fn whole_entry(&self, tracked: Tracked) -> Result<PortableEntry> {
        let (job_id, record) = (tracked.row.job_id.clone(), tracked.record.clone());
        let mut entry = PortableEntry::of(tracked);
        let work = self.records.saved_work(&job_id).await?;
        if let Some(posting) = work.posting {
            entry.earlier_postings = self.records.earlier_postings(&job_id).await?;
            entry.posting_text = Some(posting.text.clone());
            entry.posting_reading = disk::blocking(move || Ok(posting.exported_parse())).await?;
        }
        if let Some((rating, details)) = record.rating.zip(work.verdict) {
            entry.verdict = Some(PortableVerdict {
                bucket: rating.bucket,
                score: rating.score,
                resume_id: rating.resume_id,
                on: rating.on.parse().map_err(Error::internal)?,
                details,
            });
        }
        Ok(entry)
    }

    /// A model may have supplied `path`, so nothing is ever replaced, and no hidden settings file
    /// is made.
    pub(super) async fn export_to_new_file(
        &self,
        path: &Path,
        mode: WriteMode,
    ) -> Result<Transferred> {
        let format = ExportFormat::from_label(&disk::extension(path)).ok();
        let Some(format) = format.filter(|_| !file_name(path).starts_with('.')) else {
            let message = format!("{} is no name for an export", path.display());
            let hint = "Name a new file that ends in .csv or .json and does not start with a dot.";
            return Err(Error::invalid(message, hint));
        };
        if path.symlink_metadata().is_ok() {
            let message = format!("{} exists already", path.display());
            let hint = "An export never replaces a file. Choose another name.";
            return Err(Error::invalid(message, hint));
        }
        let folder = path.parent().unwrap_or(path);
        std::fs::read_dir(folder).map_err(|cause| Error::file("write to", folder, &cause))?;

        let export = self.export_applications(format).await?;
        if mode == WriteMode::Write {
            let (file, text) = (path.to_owned(), export.text);
            disk::blocking(move || {
                disk::write_new(&[(&file, &text)])
                    .map_err(|cause| Error::file("write", &file, &cause))
            })
            .await?;
        }
        Ok(Transferred {
            path: path.display().to_string(),
            dry_run: mode == WriteMode::DryRun,
            import: None,
            exported: Some(export.applications),
            warnings: export.warnings,
        })
    }
}
