//! Small file operations with jobfit's errors and permissions.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use jobfit_base::{
    error::{Code, Error, Result},
    text,
};
use tempfile::NamedTempFile;

const MAX_CONFIG_BYTES: u64 = 4 << 20;

/// Runs blocking work away from the threads that answer requests.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work)
        .await
        .map_err(Error::internal)?
}

/// Reads a whole file, refusing one of more than `limit` bytes.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(|cause| Error::file("read", path, &cause))?;
    read_from(file, path, limit)
}

/// Like [`read`], with `-` for standard input.
pub(crate) fn read_file_or_stdin(path: &Path, limit: u64) -> Result<Vec<u8>> {
    if path == Path::new("-") {
        read_from(io::stdin(), Path::new("standard input"), limit)
    } else {
        read(path, limit)
    }
}

/// Like [`read`], for what is already open.
pub(crate) fn read_from(reader: impl Read, name: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::file("read", name, &cause))?;
    if bytes.len() as u64 > limit {
        return Err(too_large(name, limit));
    }
    Ok(bytes)
}

pub(crate) fn too_large(name: &Path, limit: u64) -> Error {
    let (name, limit) = (name.display(), limit >> 20);
    let message = format!("{name} is larger than the limit of {limit} MB");
    let hint = "Check that it is the right file, or save a smaller copy.";
    Error::unreadable(message, hint).with_code(Code::FileTooLarge)
}

/// Reads a small text file in whatever encoding an editor saved it.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    text_of(&read(path, MAX_CONFIG_BYTES)?, path)
}

/// Decodes the content of the file at `path`, and logs a warning if it is not UTF-8.
pub(crate) fn text_of(bytes: &[u8], path: &Path) -> Result<String> {
    let decoded = text::decode(bytes).map_err(|error| error.about(path.display()))?;
    if let Some(note) = decoded.note() {
        tracing::warn!("{}: {note}", path.display());
    }
    Ok(decoded.text())
}

/// Creates a folder that only its owner can enter. An existing one is left as it is.
pub(crate) fn create_private_dir(path: &Path) -> Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let created = builder.recursive(true).create(path);
    created.map_err(|cause| Error::file("create", path, &cause))
}

/// Opens a file for appending, creating it readable by its owner alone.
pub(crate) fn open_private(path: &Path) -> Result<File> {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let opened = options.create(true).read(true).append(true).open(path);
    opened.map_err(|cause| Error::file("open", path, &cause))
}

/// Removes the group's and others' permissions from a file. It does nothing if the file is absent
/// or belongs to someone else.
pub(crate) fn make_private(path: &Path) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = path.metadata().map_or(0, |file| file.permissions().mode());
        if mode & 0o077 != 0 {
            let _ = fs::set_permissions(path, fs::Permissions::from_mode(mode & 0o700));
        }
    }
    #[cfg(not(unix))]
    let _ = path;
}

/// Waits until no other process holds the lock file at `path`. Dropping the result releases it.
pub(crate) async fn lock(path: &Path) -> Result<File> {
    let path = path.to_owned();
    blocking(move || {
        let file = open_private(&path)?;
        file.lock()
            .map_err(|cause| Error::file("lock", &path, &cause))?;
        Ok(file)
    })
    .await
}

/// Writes a file whole or not at all. A file that is replaced keeps its permissions, and a symbolic
/// link keeps pointing at it.
pub(crate) fn write_atomically(path: &Path, contents: &str) -> Result<()> {
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let write = || -> io::Result<()> {
        let draft = draft_beside(path, contents)?;
        if let Ok(old) = fs::metadata(path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(|cause| Error::file("write", path, &cause))
}

/// Writes new files, each whole and readable by its owner alone. If one exists or fails, none is
/// kept.
pub(crate) fn write_new(files: &[(&Path, &str)]) -> io::Result<()> {
    let drafts = files
        .iter()
        .map(|(path, contents)| draft_beside(path, contents))
        .collect::<io::Result<Vec<_>>>()?;
    for (done, draft) in drafts.into_iter().enumerate() {
        if let Err(failure) = draft.persist_noclobber(files[done].0) {
            files[..done]
                .iter()
                .for_each(|(path, _)| drop(fs::remove_file(path)));
            return Err(failure.error);
        }
    }
    Ok(())
}

fn draft_beside(path: &Path, contents: &str) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let mut draft = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    draft.write_all(contents.as_bytes())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// The path's extension in lower case; empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}
