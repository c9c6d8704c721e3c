//! The file tools: what an outside agent can do under the root.

mod batch;
mod change;
mod file_text;
mod filter;
mod list;
mod page;
mod read;
mod resources;
mod search;
mod watch;

use std::sync::Arc;

use jobfit_base::{
    error::{Error, Result},
    text::{count, shorten},
};

pub(crate) use self::{
    batch::BatchResults,
    change::{DeletedFile, WrittenFile},
    list::{DirectoryListing, FileInfo},
    read::FileContent,
    search::FileSearch,
    watch::WatchReport,
};
use super::Inputs;
use crate::system::{
    disk,
    progress::Progress,
    sandbox::{MAX_ENTRIES, Sandbox, Tree},
};

/// The largest file that can be copied or given a checksum. Neither holds it in memory.
const MAX_STREAMED_BYTES: u64 = 256 << 20;

#[derive(Clone)]
pub(crate) struct Files {
    pub(super) inputs: Inputs,
    pub(super) progress: Progress,
}

impl Files {
    /// Runs blocking `work` on the files under the root. Fails if the server has no root.
    async fn in_sandbox<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Sandbox) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let hint = "Start the server with --root DIR.";
        let missing = || Error::config("the file tools have no root", hint);
        let sandbox = Arc::clone(self.inputs.sandbox.as_ref().ok_or_else(missing)?);
        disk::blocking(move || work(&sandbox)).await
    }
}

/// Warns of the folders that a walk could not open, and of a walk that was cut short.
fn walk_warnings(tree: &Tree) -> Vec<String> {
    let closed = tree.closed.first().map(|first| {
        let folders = count(tree.closed.len(), "folder");
        let example = shorten(&first.to_string(), 200);
        format!("{folders} could not be opened, such as {example}")
    });
    let cut = tree
        .cut_short
        .then(|| format!("only {MAX_ENTRIES} entries were looked at; name a smaller folder"));
    closed.into_iter().chain(cut).collect()
}
