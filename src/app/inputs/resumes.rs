//! Reads a resume from a file, a link or uploaded bytes.

use jobfit_base::error::{Error, Result};
use jobfit_document::Document;
use jobfit_engine::resume::ResumeRecord;

use super::Inputs;
use crate::{
    services::sources::{DriveResumeSource, FileSource, ResumeSource},
    system::disk,
};

impl Inputs {
    /// The resume at `location`, and the id that it gets by default.
    pub(crate) async fn read_resume(&self, location: &str) -> Result<(String, ResumeRecord)> {
        let source = self.source_for(location).ok_or_else(|| {
            Error::invalid(
                "jobfit cannot fetch a resume from this address",
                "Give a Google Docs or Drive link, or download the file and name that instead.",
            )
        })?;
        let file = source.fetch(location).await?;
        Ok((file.default_id, self.parse_resume(file.bytes).await?))
    }

    pub(in crate::app) async fn parse_resume(&self, bytes: Vec<u8>) -> Result<ResumeRecord> {
        let document = self.read_document(bytes).await?;
        disk::blocking(move || ResumeRecord::read(document)).await
    }

    pub(in crate::app) async fn read_document(&self, bytes: Vec<u8>) -> Result<Document> {
        let isolation = self.isolation.clone();
        disk::blocking(move || isolation.read(&bytes)).await
    }

    pub(in crate::app) fn source_for(&self, location: &str) -> Option<Box<dyn ResumeSource>> {
        let confined_to = self.sandbox.clone();
        let sources: [Box<dyn ResumeSource>; 2] = [
            Box::new(FileSource { confined_to }),
            Box::new(DriveResumeSource::new(self.settings.drive.clone())),
        ];
        sources.into_iter().find(|source| source.handles(location))
    }
}
