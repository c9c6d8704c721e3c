//! `list_directory` and `get_file_info`.

use std::io::{BufRead, BufReader, Read};

use jiff::Timestamp;
use jobfit_base::{
    error::{Error, Result},
    text::hex,
};
use md5::{Digest, Md5};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Files, MAX_STREAMED_BYTES,
    filter::GlobFilter,
    page::{PageBudget, next_offset},
    walk_warnings,
};
use crate::system::sandbox::{EntryKind, Sandbox, SandboxPath, TreeEntry};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ListDirectory {
    /// A folder under the root. Default: the root.
    #[serde(default)]
    pub(super) path: String,
    /// A glob such as *.pdf, in any case. With a slash, it is for the path below the folder. Default: everything.
    pub(super) pattern: Option<String>,
    /// Whether to go into the folders below.
    #[serde(default)]
    pub(super) recursive: bool,
    /// How many entries to skip: the next_offset of the last call.
    #[serde(default)]
    pub(super) offset: usize,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetFileInfo {
    /// A file or folder under the root.
    path: String,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct DirectoryListing {
    path: String,
    /// How many entries match, on all pages.
    total: usize,
    /// In order of path.
    entries: Vec<ListedEntry>,
    /// Set if there is more: give it as `offset`.
    pub(super) next_offset: Option<usize>,
    pub(super) warnings: Vec<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct ListedEntry {
    /// From the root.
    path: String,
    /// `link` is one that leads nowhere or out of the root; `special` is a pipe, socket or device.
    #[serde(rename = "type")]
    kind: EntryKind,
    /// Only for a file.
    size_bytes: Option<u64>,
    /// In RFC 3339 form.
    modified: Option<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct FileInfo {
    name: String,
    #[serde(flatten)]
    listed: ListedEntry,
    read_only: bool,
    /// Of a file's bytes, in hex.
    md5_checksum: Option<String>,
    warnings: Vec<String>,
}

impl From<&TreeEntry> for ListedEntry {
    fn from(entry: &TreeEntry) -> Self {
        let modified = entry
            .modified
            .and_then(|time| Timestamp::try_from(time).ok());
        Self {
            path: entry.place.to_string(),
            kind: entry.kind,
            size_bytes: (entry.kind == EntryKind::File).then_some(entry.size),
            modified: modified.map(|time| format!("{time:.0}")),
        }
    }
}

impl Files {
    pub(crate) async fn list_directory(&self, request: ListDirectory) -> Result<DirectoryListing> {
        self.in_sandbox(move |sandbox| {
            let folder = sandbox.locate(&request.path)?;
            let pattern = GlobFilter::new(request.pattern.as_deref())?;
            let mut tree = sandbox.walk(&folder, pattern.depth(request.recursive))?;
            tree.entries.retain(|entry| pattern.matches(entry, &folder));
            let total = tree.entries.len();
            let mut page = PageBudget::default();
            let rest = tree.entries.iter().skip(request.offset);
            let rest = rest.map(ListedEntry::from);
            let entries: Vec<_> = rest.take_while(|entry| page.admits(entry)).collect();
            let next_offset = next_offset(request.offset + entries.len(), total);
            Ok(DirectoryListing {
                path: folder.to_string(),
                total,
                entries,
                next_offset,
                warnings: walk_warnings(&tree),
            })
        })
        .await
    }

    pub(crate) async fn get_file_info(&self, request: GetFileInfo) -> Result<FileInfo> {
        self.in_sandbox(move |sandbox| {
            let place = sandbox.locate(&request.path)?;
            let metadata = sandbox.metadata(&place)?;
            let mut warnings = Vec::new();
            let md5_checksum = metadata.is_file().then(|| checksum(sandbox, &place));
            let md5_checksum = md5_checksum.transpose().unwrap_or_else(|error| {
                warnings.push(format!("there is no checksum: {}", error.message()));
                None
            });
            let name = place.as_ref().file_name().unwrap_or_default();
            Ok(FileInfo {
                name: name.to_string_lossy().into_owned(),
                listed: ListedEntry::from(&TreeEntry::new(place, &metadata)),
                read_only: metadata.permissions().readonly(),
                md5_checksum,
                warnings,
            })
        })
        .await
    }
}

fn checksum(sandbox: &Sandbox, place: &SandboxPath) -> Result<String> {
    let file = sandbox.open_file(place, MAX_STREAMED_BYTES)?;
    let mut file = BufReader::new(file.take(MAX_STREAMED_BYTES));
    let unreadable = |cause| Error::file("read", place.as_ref(), &cause);
    let mut digest = Md5::new();
    loop {
        let block = file.fill_buf().map_err(unreadable)?;
        let length = block.len();
        if length == 0 {
            return Ok(hex(&digest.finalize()));
        }
        digest.update(block);
        file.consume(length);
    }
}
