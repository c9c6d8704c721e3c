//! The project folders whose `.env` file is read.
//!
//! The list lives in the data folder, because a stranger could commit a marker inside a project.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use jobfit_base::error::{Error, Result};

use crate::system::disk;

#[derive(Clone, Debug)]
pub(crate) struct TrustList {
    pub(super) home: PathBuf,
}

impl TrustList {
    pub fn contains(&self, project: &Path) -> bool {
        let entry = entry(project);
        disk::read_text(&self.file()).is_ok_and(|list| list.lines().any(|line| line == entry))
    }

    pub fn add(&self, project: &Path) -> Result<()> {
        if self.contains(project) {
            return Ok(());
        }
        disk::create_private_dir(&self.home)?;
        let line = format!("{}\n", entry(project));
        disk::open_private(&self.file())?
            .write_all(line.as_bytes())
            .map_err(|cause| Error::file("write", &self.file(), &cause))
    }

    fn file(&self) -> PathBuf {
        self.home.join("trusted_projects")
    }
}

/// The project's line in the list. It is a JSON string, so that a line break in a folder's name
/// cannot add a second entry.
fn entry(project: &Path) -> String {
    let path = project.canonicalize().unwrap_or(project.to_owned());
    serde_json::Value::from(path.to_string_lossy()).to_string()
}
