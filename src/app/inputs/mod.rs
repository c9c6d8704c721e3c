//! Finds and reads what a caller points at: a resume, a posting, the user's own profile and
//! vocabulary.

mod documents;
mod inspect;
mod paths;
mod postings;
mod resumes;

use std::{borrow::Cow, path::Path, sync::Arc};

use jobfit_base::{error::Result, text::as_typed};
use jobfit_document::Isolation;
use jobfit_engine::{fit::Profile, skills::Vocabulary};

pub(crate) use self::{
    documents::postings_in,
    inspect::{InspectedPosting, NamedSkills},
};
pub(super) use self::{
    documents::{DOCUMENT_EXTENSIONS, is_document, is_json, is_saved_page},
    paths::{file_name, file_stem},
    postings::text_or_null,
};
use crate::{
    config::Settings,
    services::{models::Embedder, pipeline::Pipeline},
    system::{disk, progress::Progress, sandbox::Sandbox},
};

/// The way in for every file and address. It reaches no store.
#[derive(Clone)]
pub(crate) struct Inputs {
    pub(super) settings: Arc<Settings>,
    /// Under `serve --root`, the folder that no path may leave.
    pub(super) sandbox: Option<Arc<Sandbox>>,
    pub(super) isolation: Arc<Isolation>,
}

impl Inputs {
    pub(super) fn new(settings: Settings) -> Self {
        Self {
            settings: Arc::new(settings),
            sandbox: None,
            isolation: Arc::new(Isolation::Thread),
        }
    }

    /// The built-in vocabulary, with the user's `skills.txt` if there is one.
    pub(super) fn vocabulary(&self) -> Result<Cow<'static, Vocabulary>> {
        let Some(path) = self.settings.skills_file() else {
            return Ok(Cow::Borrowed(Vocabulary::builtin()));
        };
        let text = as_typed(&disk::read_text(&path)?);
        let extended = Vocabulary::extended(&text).map_err(|error| error.about(path.display()))?;
        Ok(Cow::Owned(extended))
    }

    /// The candidate profile in the `named` file, or else the one that the settings lead to.
    pub(super) fn profile(&self, named: Option<&Path>) -> Result<Profile> {
        let named = named.map(Path::to_owned);
        match named.or_else(|| self.settings.candidate_profile_file()) {
            Some(path) => Profile::parse(&disk::read_text(&path)?, &path.to_string_lossy()),
            None => Ok(Profile::default()),
        }
    }

    /// The verdict pipeline, with the user's vocabulary and today's date.
    pub(super) fn pipeline(
        &self,
        embedder: &Arc<dyn Embedder>,
        progress: Progress,
    ) -> Result<Pipeline> {
        Ok(Pipeline {
            embedder: embedder.clone(),
            vocabulary: Arc::new(self.vocabulary()?),
            today: self.settings.today(),
            progress,
        })
    }
}
