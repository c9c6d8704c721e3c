//! The file tools: what an outside agent can do under the root.

mod about;
mod batch;
mod change;

mod filter;
mod list;
mod page;
mod read;
mod search;
mod watch;

use std::sync::Arc;

use jobfit_base::{
    error::{Error, Result},
    text::{count, shorten},
};

pub(crate) use self::{
    batch::Batch,
    change::{DeletedFile, WrittenFile},
    list::{FileInfo, Listing},
    read::FileContent,
    search::Findings,
    watch::Changes,
};
use super::Inputs;
use crate::system::{
    disk,
    progress::Progress,
    sandbox::{MAX_ENTRIES, Sandbox, Tree},
};

/// The size of a file that is copied or given a checksum; neither holds it in memory.
const MAX_STREAMED_BYTES: u64 = 256 << 20;

#[derive(Clone)]
pub(crate) struct Files {
    pub(super) inputs: Inputs,
    pub(super) progress: Progress,
}

impl Files {
    /// Runs blocking `work` on the files under the root.
    async fn in_sandbox<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Sandbox) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let missing = || {
            Error::config(
                "the file tools have no root",
                "Start the server with --root DIR.",
            )
        };
        let sandbox = Arc::clone(self.inputs.sandbox.as_ref().ok_or_else(missing)?);
        disk::blocking(move || work(&sandbox)).await
    }
}

/// Warnings about what a walk did not see.
fn unseen(tree: &Tree) -> Vec<String> {
    let closed = tree.closed.first().map(|first| {
        format!(
            "{} could not be opened, such as {}",
            count(tree.closed.len(), "folder"),
            shorten(&first.to_string(), 200)
        )
    });
    let cut = tree
        .cut_short
        .then(|| format!("only {MAX_ENTRIES} entries were looked at; name a smaller folder"));
    closed.into_iter().chain(cut).collect()
}

fn yes() -> bool {
    true
}
