//! Finds and reads what a caller points at: a resume, a posting, the user's own vocabulary.

mod documents;
mod postings;
mod resumes;

use std::borrow::Cow;

use jobfit_base::{error::Result, text::as_typed};
use jobfit_engine::skills::Vocabulary;

pub(crate) use self::{documents::postings_in, resumes::OpenResume};
pub(super) use self::{
    documents::{DOCUMENT_EXTENSIONS, is_document, is_json, is_saved_page},
    postings::text_or_null,
    resumes::no_resume,
};
use super::App;
use crate::system::disk;

impl App {
    /// The built-in vocabulary, with the user's `skills.txt` if there is one.
    pub(crate) fn vocabulary(&self) -> Result<Cow<'static, Vocabulary>> {
        let Some(path) = self.settings.skills_file() else {
            return Ok(Cow::Borrowed(Vocabulary::builtin()));
        };
        let text = as_typed(&disk::read_text(&path)?);
        Vocabulary::extended(&text)
            .map(Cow::Owned)
            .map_err(|error| error.about(path.display()))
    }
}
