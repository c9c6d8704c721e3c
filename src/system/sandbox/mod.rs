//! A folder that no path can leave.
//!
//! [`Sandbox::locate`] turns what a caller wrote into a [`SandboxPath`], or says why it is refused.
//! The guarantee itself comes from cap-std: every operation starts from a handle on the root, so
//! even a symbolic link that is swapped in after `locate` cannot lead outside.

mod locate;
#[cfg(test)]
mod tests;
mod walk;
mod write;

use std::{
    io,
    path::{Path, PathBuf},
};

use cap_std::fs::{Dir, File, Metadata, OpenOptions};
use jobfit_base::error::{Code, Error, Result};

pub(crate) use self::{
    locate::SandboxPath,
    walk::{Depth, EntryKind, MAX_ENTRIES, Tree, TreeEntry},
    write::{IfExists, WriteOutcome},
};
use crate::system::disk;

pub(crate) struct Sandbox {
    dir: Dir,
    /// The root, with every symbolic link resolved.
    root: PathBuf,
    /// The root as the user spelled it, which is how a caller is likely to spell it too.
    root_as_given: PathBuf,
    withheld: Vec<SandboxPath>,
}

impl Sandbox {
    pub fn open(root: &Path) -> Result<Self> {
        let open = || -> io::Result<Self> {
            let (root_as_given, root) = (std::path::absolute(root)?, root.canonicalize()?);
            let dir = Dir::open_ambient_dir(&root, cap_std::ambient_authority())?;
            Ok(Self {
                dir,
                root,
                root_as_given,
                withheld: Vec::new(),
            })
        };
        open().map_err(|cause| {
            Error::file("open", root, &cause).with_hint("Give --root a folder that exists.")
        })
    }

    /// Puts the file or folder at the absolute `path` out of reach, if it lies below the root. It
    /// need not exist.
    pub fn withhold(&mut self, path: &Path) {
        let real = path.ancestors().find_map(|known| {
            let rest = path.strip_prefix(known).ok()?;
            Some(known.canonicalize().ok()?.join(rest))
        });
        let place = real.and_then(|real| self.locate(&real).ok());
        self.withheld.extend(place.filter(|place| !place.is_root()));
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn absolute(&self, place: &SandboxPath) -> PathBuf {
        self.root.join(place)
    }

    pub fn metadata(&self, place: &SandboxPath) -> Result<Metadata> {
        self.dir
            .metadata(place)
            .map_err(|cause| failure("read", place, &cause))
    }

    /// Opens a regular file of at most `limit` bytes.
    pub fn open_file(&self, place: &SandboxPath, limit: u64) -> Result<File> {
        // The kind is checked before opening, because merely opening a device can have effects, and
        // again afterwards, in case the file was swapped in between.
        require_file(place, &self.metadata(place)?)?;
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        cap_std::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
        let unreadable = |cause| failure("read", place, &cause);
        options.read(true);
        let file = self.dir.open_with(place, &options).map_err(unreadable)?;
        let metadata = file.metadata().map_err(unreadable)?;
        require_file(place, &metadata)?;
        if metadata.len() > limit {
            return Err(disk::too_large(place.as_ref(), limit));
        }
        Ok(file)
    }

    /// Reads a whole regular file of at most `limit` bytes.
    pub fn read(&self, place: &SandboxPath, limit: u64) -> Result<Vec<u8>> {
        disk::read_from(self.open_file(place, limit)?, place.as_ref(), limit)
    }
}

fn require_file(place: &SandboxPath, metadata: &Metadata) -> Result<()> {
    let what = match EntryKind::of(metadata) {
        EntryKind::File => return Ok(()),
        EntryKind::Directory => "a folder",
        EntryKind::Link | EntryKind::Special => "a pipe, socket or device",
    };
    let error = Error::invalid(format!("{place} is {what}"), "Name an ordinary file.");
    Err(error.with_code(Code::NotAFile))
}

/// A failed operation; `action` is a verb such as "read".
fn failure(action: &str, place: &SandboxPath, cause: &io::Error) -> Error {
    let error = Error::file(action, place.as_ref(), cause);
    match cause.kind() {
        io::ErrorKind::NotFound => {
            error.with_hint("Check the path: a relative one starts from the server's root.")
        }
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
            error.with_code(Code::PermissionDenied)
        }
        io::ErrorKind::NotADirectory => error
            .with_hint("A part of the path is a file, not a folder.")
            .with_code(Code::NotADirectory),
        io::ErrorKind::InvalidInput | io::ErrorKind::InvalidFilename => {
            Error::invalid(error.message(), "Use a shorter or plainer name.")
        }
        _ => error,
    }
}
