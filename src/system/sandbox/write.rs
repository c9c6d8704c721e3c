//! Writing, copying and deleting. A file appears whole or not at all: it is written to a draft in
//! the same folder, which is then renamed.

use std::{
    ffi::OsStr,
    io::{self, Read},
    path::Path,
    sync::atomic::{AtomicU64, Ordering},
};

use cap_std::fs::{Dir, File, OpenOptions, Permissions};
use jobfit_base::error::{Code, Error, ErrorKind, Result};

use super::{Sandbox, SandboxPath, failure, require_file};

const DRAFT_PREFIX: &str = ".jobfit-draft-";

/// What to do with a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IfExists {
    Replace,
    Keep,
}

#[derive(Debug)]
pub(crate) struct WriteOutcome {
    pub size: u64,
    pub replaced: bool,
}

impl Sandbox {
    /// Creates missing folders on the way. A file that is replaced keeps its permissions.
    pub fn write(
        &self,
        place: &SandboxPath,
        contents: &[u8],
        existing: IfExists,
    ) -> Result<WriteOutcome> {
        self.put(place, contents, None, existing)
    }

    /// Like [`Sandbox::write`]. A new copy is as private as its source, which may have at most
    /// `limit` bytes.
    pub fn copy(
        &self,
        source: &SandboxPath,
        destination: &SandboxPath,
        limit: u64,
        existing: IfExists,
    ) -> Result<WriteOutcome> {
        let file = self.open_file(source, limit)?;
        let permissions = self.metadata(source)?.permissions();
        self.put(destination, file.take(limit), Some(permissions), existing)
    }

    /// Deletes a file. If `path` is a symbolic link, the link is deleted and its target stays.
    pub fn delete(&self, path: &Path) -> Result<SandboxPath> {
        let target = self.locate(path)?;
        let named = match path.parent().zip(path.file_name()) {
            Some((folder, name)) => SandboxPath(self.locate(folder)?.0.join(name)),
            None => target.clone(),
        };
        if let Ok(metadata) = self.metadata(&target) {
            require_file(&named, &metadata)?;
        }
        self.dir
            .remove_file(&named)
            .map_err(|cause| failure("delete", &named, &cause))?;
        Ok(named)
    }

    fn put(
        &self,
        place: &SandboxPath,
        mut contents: impl Read,
        source_permissions: Option<Permissions>,
        existing: IfExists,
    ) -> Result<WriteOutcome> {
        let old = self.replaceable(place, existing)?;
        let replaced = old.is_some();
        let write = || -> io::Result<u64> {
            let mut draft = DraftFile::beside(&self.dir, place)?;
            if let Some(permissions) = old.or(source_permissions) {
                let permissions = without_special_bits(permissions);
                draft.file.set_permissions(permissions)?;
            }
            let size = io::copy(&mut contents, &mut draft.file)?;
            draft.file.sync_all()?;
            draft.publish(place, existing).map(|()| size)
        };
        match write() {
            Ok(size) => Ok(WriteOutcome { size, replaced }),
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => Err(exists(place)),
            Err(cause) => Err(failure("write", place, &cause)),
        }
    }

    /// The permissions of the file at `place`, if there is one. It is an error if that file may not
    /// be replaced.
    fn replaceable(&self, place: &SandboxPath, existing: IfExists) -> Result<Option<Permissions>> {
        let old = match self.metadata(place) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            found => found?,
        };
        require_file(place, &old)?;
        if existing == IfExists::Keep {
            return Err(exists(place));
        }
        // Renaming over a file ignores its write protection, so that is checked here.
        if old.permissions().readonly() {
            let message = format!("{place} is write-protected");
            let error = Error::invalid(message, "Choose another name.");
            return Err(error.with_code(Code::PermissionDenied));
        }
        Ok(Some(old.permissions()))
    }
}

/// A temporary file beside its target. Dropping it before it is published deletes it.
struct DraftFile<'a> {
    dir: &'a Dir,
    place: SandboxPath,
    file: File,
}

impl<'a> DraftFile<'a> {
    fn beside(dir: &'a Dir, target: &SandboxPath) -> io::Result<Self> {
        static DRAFTS: AtomicU64 = AtomicU64::new(0);
        dir.create_dir_all(target.0.parent().unwrap_or(Path::new("")))?;
        loop {
            let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
            let name = format!("{DRAFT_PREFIX}{}-{number}", std::process::id());
            let place = SandboxPath(target.0.with_file_name(name));
            match dir.open_with(&place, OpenOptions::new().write(true).create_new(true)) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
                opened => return opened.map(|file| Self { dir, place, file }),
            }
        }
    }

    fn publish(self, target: &SandboxPath, existing: IfExists) -> io::Result<()> {
        let dir = self.dir;
        if existing == IfExists::Keep {
            // Unlike a rename, a hard link fails if another writer came first. On a file system
            // without hard links, the rename below is the fallback.
            match dir.hard_link(&self.place, dir, target) {
                Err(cause)
                    if cause.kind() != io::ErrorKind::AlreadyExists && !dir.exists(target) => {}
                linked => return linked,
            }
        }
        dir.rename(&self.place, dir, target)
    }
}

impl Drop for DraftFile<'_> {
    fn drop(&mut self) {
        // Fails if it was renamed, and then there is nothing to clear away.
        let _ = self.dir.remove_file(&self.place);
    }
}

pub(super) fn is_draft(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes())
}

/// A set-user-id bit must not pass to contents that a caller chose.
#[cfg(unix)]
fn without_special_bits(permissions: Permissions) -> Permissions {
    use cap_std::fs::PermissionsExt;
    Permissions::from_mode(permissions.mode() & 0o777)
}

#[cfg(not(unix))]
fn without_special_bits(permissions: Permissions) -> Permissions {
    permissions
}

fn exists(place: &SandboxPath) -> Error {
    let hint = "Choose another name, or set `overwrite` to true.";
    Error::invalid(format!("{place} already exists"), hint).with_code(Code::FileExists)
}
