//! `write_file`, `copy_file` and `delete_file`.

use jobfit_base::error::{Code, Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Files, MAX_STREAMED_BYTES};
use crate::system::{
    disk,
    sandbox::{IfExists, Sandbox, SandboxPath, WriteOutcome},
};

pub(super) const MAX_WRITE_BYTES: u64 = 10 << 20;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct WriteFile {
    /// A file under the root.
    path: String,
    /// The whole text, saved as UTF-8.
    content: String,
    /// Whether an existing file may be replaced.
    #[serde(default = "default_overwrite")]
    overwrite: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CopyFile {
    /// A file under the root.
    source: String,
    /// The path of the copy, with its file name.
    destination: String,
    /// Whether an existing file may be replaced.
    #[serde(default = "default_overwrite")]
    overwrite: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct DeleteFile {
    /// A file under the root.
    path: String,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct WrittenFile {
    path: String,
    size_bytes: u64,
    /// Whether it took the place of an earlier file.
    replaced: bool,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct DeletedFile {
    path: String,
}

impl WrittenFile {
    fn new(place: &SandboxPath, written: &WriteOutcome) -> Self {
        Self {
            path: place.to_string(),
            size_bytes: written.size,
            replaced: written.replaced,
        }
    }
}

impl Files {
    pub(crate) async fn write_file(&self, request: WriteFile) -> Result<WrittenFile> {
        self.in_sandbox(move |sandbox| {
            let place = destination(sandbox, &request.path)?;
            if request.content.len() as u64 > MAX_WRITE_BYTES {
                return Err(disk::too_large("`content`".as_ref(), MAX_WRITE_BYTES)
                    .with_hint("Write it as several files."));
            }
            let content = request.content.as_bytes();
            let written = sandbox.write(&place, content, if_exists(request.overwrite))?;
            Ok(WrittenFile::new(&place, &written))
        })
        .await
    }

    pub(crate) async fn copy_file(&self, request: CopyFile) -> Result<WrittenFile> {
        self.in_sandbox(move |sandbox| {
            let source = sandbox.locate(&request.source)?;
            let place = destination(sandbox, &request.destination)?;
            let if_exists = if_exists(request.overwrite);
            let written = sandbox.copy(&source, &place, MAX_STREAMED_BYTES, if_exists)?;
            Ok(WrittenFile::new(&place, &written))
        })
        .await
    }

    pub(crate) async fn delete_file(&self, request: DeleteFile) -> Result<DeletedFile> {
        self.in_sandbox(move |sandbox| {
            let path = sandbox.delete(request.path.as_ref())?.to_string();
            Ok(DeletedFile { path })
        })
        .await
    }
}

/// Locates a file to write. A path that ends in a slash is refused, since it means a folder.
fn destination(sandbox: &Sandbox, path: &str) -> Result<SandboxPath> {
    let place = sandbox.locate(path)?;
    if path.ends_with(std::path::is_separator) {
        let error = Error::invalid(format!("{path} names a folder"), "Add the file's name.");
        return Err(error.with_code(Code::NotAFile));
    }
    Ok(place)
}

fn default_overwrite() -> bool {
    true
}

fn if_exists(overwrite: bool) -> IfExists {
    if overwrite {
        IfExists::Replace
    } else {
        IfExists::Keep
    }
}
