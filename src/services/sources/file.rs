//! Resumes on this machine.

use std::{path::PathBuf, sync::Arc};

use async_trait::async_trait;
use jobfit_base::error::Result;

use super::{ResumeSource, SourceFile, is_url};
use crate::system::{disk, sandbox::Sandbox};

#[derive(Default)]
pub(crate) struct FileSource {
    pub confined_to: Option<Arc<Sandbox>>,
}

#[async_trait]
impl ResumeSource for FileSource {
    fn handles(&self, location: &str) -> bool {
        !is_url(location)
    }

    async fn fetch(&self, location: &str) -> Result<SourceFile> {
        let path = PathBuf::from(location);
        let stem = path.file_stem().unwrap_or_default();
        let default_id = stem.to_string_lossy().into_owned();
        let (sandbox, limit) = (self.confined_to.clone(), jobfit_document::MAX_BYTES as u64);
        let read = move || match sandbox {
            Some(sandbox) => sandbox.read(&sandbox.locate(path)?, limit),
            None => disk::read(&path, limit),
        };
        let bytes = disk::blocking(read).await?;
        Ok(SourceFile { default_id, bytes })
    }
}

#[cfg(test)]
mod tests {
    use crate::services::sources::{FileSource, assert_contract};

    #[tokio::test]
    async fn keeps_the_contract() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name).to_string_lossy().into_owned();
        std::fs::write(path("cv.txt"), b"text").unwrap();
        let source = FileSource::default();
        assert_contract(&source, &path("cv.txt"), b"text", &path("gone.txt")).await;
    }
}
