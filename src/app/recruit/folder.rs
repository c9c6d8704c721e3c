//! Finds the resumes in a folder, and reads them.

use std::{
    io,
    path::{Path, PathBuf},
};

use jobfit_base::{
    error::{Error, Result},
    text,
};
use sha2::{Digest, Sha256};

use crate::app::{
    Recruiter,
    inputs::{file_name, is_document, is_json, is_saved_page},
};

/// How the names of files that are no resumes begin: what operating systems leave in folders, and
/// jobfit's own reports.
const CLUTTER: [&str; 7] = [
    ".",
    "~$",
    "__macosx",
    "thumbs.db",
    "desktop.ini",
    "match_report_",
    "scores_2",
];
const NAME_THE_FOLDER: &str = "Name the folder that holds the resumes.";

/// A resume's bytes, not yet parsed.
pub(super) struct ResumeFile {
    pub bytes: Vec<u8>,
    pub digest: String,
}

impl ResumeFile {
    pub fn new(bytes: Vec<u8>) -> Self {
        let digest = text::hex(&Sha256::digest(&bytes));
        Self { bytes, digest }
    }
}

pub(super) fn no_resume_in(folder: &Path) -> Error {
    let message = format!("{} holds no resume", folder.display());
    Error::not_found(message, NAME_THE_FOLDER)
}

impl Recruiter {
    /// Every file in `folder` and below it, in order. One of an unknown kind is among them, so that
    /// nobody goes missing unseen; so is a folder that cannot be listed. Blocks.
    pub(super) fn files_in(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let list = |folder: &Path| -> io::Result<Vec<(PathBuf, bool)>> {
            let entries = folder.read_dir()?.map(|entry| {
                entry.and_then(|entry| Ok((entry.path(), entry.file_type()?.is_dir())))
            });
            entries.collect()
        };
        let mut pending = list(folder)
            .map_err(|cause| Error::file("list", folder, &cause).with_hint(NAME_THE_FOLDER))?;
        let sandbox = self.inputs.sandbox.as_ref();
        let mut files = Vec::new();
        while let Some((path, is_folder)) = pending.pop() {
            let name = file_name(&path).to_lowercase();
            let is_withheld = || sandbox.is_some_and(|sandbox| sandbox.locate(&path).is_err());
            if CLUTTER.iter().any(|start| name.starts_with(start))
                || (is_folder && (is_withheld() || is_saved_page(&path)))
            {
                continue;
            }
            match is_folder.then(|| list(&path)) {
                Some(Ok(entries)) => pending.extend(entries),
                _ => files.push(path),
            }
        }
        files.sort();
        Ok(files)
    }

    /// Reads the file, if it is of a kind that can hold a resume. Call it off the async runtime.
    pub(super) fn open_resume(&self, path: &Path) -> Result<ResumeFile> {
        if path.is_dir() {
            let hint = "Check its permissions. If it is a link, name the folder that it leads to.";
            return Err(Error::unreadable("this folder was not searched", hint));
        }
        // Opening a pipe would wait for ever.
        if !(is_document(path) || is_json(path))
            || path.metadata().is_ok_and(|found| !found.is_file())
        {
            let hint = "Save it as PDF, DOCX, ODT, RTF, HTML, Markdown or text, with a name that \
                        ends to match.";
            let message = "jobfit does not read this kind of file";
            return Err(Error::unreadable(message, hint));
        }
        let limit = jobfit_document::MAX_BYTES as u64;
        self.inputs.read_supplied(path, limit).map(ResumeFile::new)
    }
}
