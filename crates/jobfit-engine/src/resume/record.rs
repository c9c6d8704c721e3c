//! A resume as a store keeps it: the document, its parse, and the version that made the parse.

use jobfit_base::error::Result;
use jobfit_document::Document;
use serde::{Deserialize, Serialize};

use super::{Resume, recovery};
use crate::version::ReaderVersion;

/// The document is the record, and the parse only saves time. Call [`Self::brought_up_to_date`] on
/// whatever comes out of a store.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResumeRecord {
    #[serde(flatten)]
    pub resume: Resume,
    #[serde(default)]
    reader: ReaderVersion,
    /// Version 0.1 stored the parse alone.
    document: Option<Document>,
}

impl ResumeRecord {
    pub fn read(document: Document) -> Result<Self> {
        Ok(Self {
            resume: Resume::parse(&document)?,
            reader: ReaderVersion::current(),
            document: Some(document),
        })
    }

    pub fn is_current(&self) -> bool {
        self.reader.is_current()
    }

    /// Reads the document again if another version of the reader made the parse.
    pub fn brought_up_to_date(self) -> Result<Self> {
        if self.is_current() {
            return Ok(self);
        }
        tracing::debug!("reading a stored resume again, as another version parsed it");
        match self.document {
            Some(document) => Self::read(document),
            None => Ok(Self {
                resume: recovery::read_again(self.resume),
                reader: ReaderVersion::current(),
                document: None,
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RESUME: &str = "Ada Quill\n\nEXPERIENCE\nHead Baker, Fernway Bakery\t2019 - 2024\n\
                          - Ran the night shift of six.\n\nSKILLS\nSourdough, Lamination";

    fn record() -> ResumeRecord {
        let mut document = Document::from_text(RESUME);
        document.warnings = vec!["The file has tracked changes.".to_owned()];
        ResumeRecord::read(document).unwrap()
    }

    #[test]
    fn only_a_parse_by_another_version_is_made_again() {
        let mut stored = record();
        stored.resume.roles.clear();
        assert_eq!(stored.clone().brought_up_to_date().unwrap(), stored);
        stored.reader = ReaderVersion("0.0.1".to_owned());
        assert_eq!(stored.brought_up_to_date().unwrap(), record());
    }

    /// The record as version 0.1 stored it, after `change`, and then brought up to date.
    fn stored_alone(change: impl FnOnce(&mut Resume)) -> Resume {
        let mut resume = record().resume;
        change(&mut resume);
        let stored: ResumeRecord =
            serde_json::from_value(serde_json::to_value(resume).unwrap()).unwrap();
        stored.brought_up_to_date().unwrap().resume
    }

    #[test]
    fn a_parse_that_was_stored_alone_is_made_again_from_its_text() {
        assert_eq!(stored_alone(|old| old.skills.clear()), record().resume);
        let corrected = stored_alone(|old| old.roles[0].title = Some("Misread".to_owned()));
        assert_eq!(corrected.roles, record().resume.roles);
        let warning = corrected.warnings.last().unwrap();
        assert!(warning.contains("Ingest it again"));
    }

    #[test]
    fn roles_that_only_the_lost_layout_showed_are_kept() {
        let kept =
            stored_alone(|old| old.text = "Ada Quill\nThe night shift of a bakery".to_owned());
        assert_eq!(kept.roles, record().resume.roles);
        assert!(kept.warnings.last().unwrap().contains("Ingest it again"));
    }
}
