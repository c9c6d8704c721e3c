//! Where resume files come from.

mod drive;
mod file;

use async_trait::async_trait;
use jobfit_base::error::Result;

pub(crate) use self::{drive::DriveResumeSource, file::FileSource};

/// A resume's bytes, not yet read.
#[derive(Debug)]
pub(crate) struct SourceFile {
    /// The id to use when none is given, such as a file's stem.
    pub default_id: String,
    pub bytes: Vec<u8>,
}

/// A place that resumes can be fetched from.
#[async_trait]
pub(crate) trait ResumeSource: Send + Sync {
    /// Whether `location` is this source's kind of address. Does no I/O.
    fn handles(&self, location: &str) -> bool;

    /// The whole file, at most `document::MAX_BYTES` long. A missing one is `ErrorKind::NotFound`.
    async fn fetch(&self, location: &str) -> Result<SourceFile>;
}

pub(crate) fn is_url(location: &str) -> bool {
    location
        .split_once("://")
        .is_some_and(|(scheme, _)| ["http", "https"].contains(&scheme.to_lowercase().as_str()))
        || drive::is_link(location)
}

/// What every source must do, given the address of `cv.txt` holding `bytes`, and of a file that is
/// not there.
#[cfg(test)]
async fn assert_contract(source: &dyn ResumeSource, present: &str, bytes: &[u8], absent: &str) {
    use jobfit_base::error::ErrorKind;
    assert!(source.handles(present) && source.handles(absent));
    assert!(!source.handles("https://example.com/cv.txt"));
    let file = source.fetch(present).await.unwrap();
    assert_eq!((&*file.default_id, &*file.bytes), ("cv", bytes));
    let error = source.fetch(absent).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotFound, "{error}");
    assert!(error.hint().is_some());
}
