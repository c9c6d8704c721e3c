//! Lists what is in a folder.

use std::time::SystemTime;

use cap_std::fs::Metadata;
use jobfit_base::error::{Code, Error, ErrorKind, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Sandbox, SandboxPath, failure, write::is_draft};

/// The most entries that one walk returns.
pub(crate) const MAX_ENTRIES: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    Top,
    /// Every level, but never through a link: that could go round in circles.
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum EntryKind {
    File,
    Directory,
    /// A link that leads nowhere, or out of reach. Any other counts as what it leads to.
    Link,
    /// A pipe, socket or device.
    Special,
}

impl EntryKind {
    pub fn of(metadata: &Metadata) -> Self {
        match metadata.file_type() {
            kind if kind.is_file() => Self::File,
            kind if kind.is_dir() => Self::Directory,
            kind if kind.is_symlink() => Self::Link,
            _ => Self::Special,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TreeEntry {
    /// Where it was found, which may be a link: [`Sandbox::locate`] it before opening it.
    pub place: SandboxPath,
    pub kind: EntryKind,
    pub size: u64,
    pub modified: Option<SystemTime>,
}

impl TreeEntry {
    pub fn new(place: SandboxPath, metadata: &Metadata) -> Self {
        Self {
            place,
            kind: EntryKind::of(metadata),
            size: metadata.len(),
            modified: metadata.modified().ok().map(|time| time.into_std()),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tree {
    /// In order of path.
    pub entries: Vec<TreeEntry>,
    /// Folders on the way that could not be listed.
    pub closed: Vec<SandboxPath>,
    /// The walk stopped at [`MAX_ENTRIES`].
    pub cut_short: bool,
}

impl Sandbox {
    /// Lists the folder `top`, leaving out withheld paths and unfinished writes. A subfolder that
    /// cannot be read is not an error, and goes into [`Tree::closed`].
    pub fn walk(&self, top: &SandboxPath, depth: Depth) -> Result<Tree> {
        self.require_folder(top)?;
        let (mut tree, mut folders) = (Tree::default(), vec![top.clone()]);
        while let Some(folder) = folders.pop().filter(|_| !tree.cut_short) {
            let found = match self.dir.read_dir(&folder) {
                Ok(found) => found,
                Err(cause) if folder == *top => return Err(failure("list", top, &cause)),
                Err(_) => {
                    tree.closed.push(folder);
                    continue;
                }
            };
            for found in found.flatten() {
                let name = found.file_name();
                let place = SandboxPath(folder.0.join(&name));
                // This fails if the file was deleted after the folder was read.
                let Ok(metadata) = found.metadata() else {
                    continue;
                };
                if is_draft(&name) || self.withholds(&place) {
                    continue;
                }
                if tree.entries.len() == MAX_ENTRIES {
                    tree.cut_short = true;
                    break;
                }
                if depth == Depth::All && metadata.is_dir() {
                    folders.push(place.clone());
                }
                let target = || self.metadata(&self.locate(&place)?);
                let target = metadata.is_symlink().then(target).and_then(Result::ok);
                let entry = TreeEntry::new(place, &target.unwrap_or(metadata));
                tree.entries.push(entry);
            }
        }
        tree.entries.sort_unstable_by(|a, b| a.place.cmp(&b.place));
        Ok(tree)
    }

    fn require_folder(&self, place: &SandboxPath) -> Result<()> {
        match self.metadata(place) {
            Ok(metadata) if metadata.is_dir() => Ok(()),
            Ok(_) => Err(Error::invalid(
                format!("{place} is not a folder"),
                "Name the folder that holds it.",
            )
            .with_code(Code::NotADirectory)),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(error.with_code(Code::DirectoryNotFound))
            }
            Err(error) => Err(error),
        }
    }
}
