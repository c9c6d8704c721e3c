//! Paths that a model supplies. They start from the project folder, or, under `serve --root`, start
//! from the root and cannot leave it.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
    sync::Arc,
};

use jobfit_base::error::Result;

use super::Inputs;
use crate::{
    config::resolve_path,
    system::{disk, sandbox::Sandbox},
};

impl Inputs {
    pub(in crate::app) fn confined_to(mut self, root: &Path) -> Result<Self> {
        let mut sandbox = Sandbox::open(root)?;
        // These files are withheld because they hold API keys, and whoever can write them chooses
        // where resumes are sent and which library is loaded.
        sandbox.withhold(&self.settings.home);
        sandbox.withhold(&self.settings.home.join(".env"));
        sandbox.withhold(&self.settings.project.join(".env"));
        self.sandbox = Some(Arc::new(sandbox));
        Ok(self)
    }

    /// The absolute form of a file's or folder's path that a model supplied. It need not exist.
    pub(crate) fn supplied_path(&self, path: &str) -> Result<PathBuf> {
        match &self.sandbox {
            Some(sandbox) => Ok(sandbox.absolute(&sandbox.locate(path)?)),
            None => Ok(resolve_path(path, &self.settings.project)),
        }
    }

    /// Reads a file that a caller named, or that was found in a folder that they named. Blocks.
    pub(crate) fn read_supplied(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        match &self.sandbox {
            Some(sandbox) => sandbox.read(&sandbox.locate(path)?, limit),
            None => disk::read_file_or_stdin(path, limit),
        }
    }
}

pub(in crate::app) fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

pub(in crate::app) fn file_stem(path: &Path) -> Cow<'_, str> {
    path.file_stem().unwrap_or_default().to_string_lossy()
}
