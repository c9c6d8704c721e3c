//! The data behind the resources `config://server` and `filesystem://resumes`.

use jobfit_base::error::Result;
use serde_json::{Value, json};

use super::{
    Files, MAX_STREAMED_BYTES,
    batch::WORKERS,
    change::MAX_WRITE_BYTES,
    list::{DirectoryListing, ListDirectory},
    watch::MAX_SECONDS,
};
use crate::{
    app::inputs::DOCUMENT_EXTENSIONS,
    config::{JudgeSettings, VectorBackEnd},
    system::sandbox::{MAX_ENTRIES, Sandbox},
};

const RESUME_FOLDER: &str = "resumes";

impl Files {
    /// The settings that a model may see. Back ends are only named, as an address may hold a
    /// password.
    pub(crate) fn shareable_settings(&self) -> Value {
        json!({
            "root": self.inputs.sandbox.as_deref().map(|sandbox| sandbox.root().to_string_lossy()),
            "judge": match self.inputs.settings.judge {
                JudgeSettings::Local => "local",
                JudgeSettings::Anthropic(_) => "anthropic",
                JudgeSettings::OpenAi(_) => "openai",
            },
            "vector_store": match self.inputs.settings.vector_store {
                VectorBackEnd::Sqlite => "sqlite",
                VectorBackEnd::Qdrant(_) => "qdrant",
            },
            "tracking_store": self.inputs.settings.tracking_store.label(),
            "limits": {
                "max_read_bytes": jobfit_document::MAX_BYTES,
                "max_write_bytes": MAX_WRITE_BYTES,
                "max_copy_bytes": MAX_STREAMED_BYTES,
                "max_entries": MAX_ENTRIES,
                "max_watch_seconds": MAX_SECONDS,
                "max_workers": WORKERS.end(),
            },
        })
    }

    /// The documents in the root's `resumes` folder, or in the whole root if it has none.
    pub(crate) async fn resume_files(&self) -> Result<DirectoryListing> {
        let has_folder =
            |sandbox: &Sandbox| Ok(sandbox.metadata(&sandbox.locate(RESUME_FOLDER)?)?.is_dir());
        let has_folder = self.in_sandbox(has_folder).await.unwrap_or(false);
        let path = if has_folder { RESUME_FOLDER } else { "." };
        let pattern = format!("[!.~]*.{{{}}}", DOCUMENT_EXTENSIONS.join(","));
        let request = ListDirectory {
            path: path.to_owned(),
            pattern: Some(pattern.clone()),
            recursive: true,
            offset: 0,
        };
        let mut listing = self.list_directory(request).await?;
        if listing.next_offset.is_some() {
            listing.warnings.push(format!(
                "for the rest, call list_directory with `recursive` and the pattern {pattern}"
            ));
        }
        Ok(listing)
    }
}
