//! Gets the job to rank for: from a posting, or from a file of edited requirements.

use std::path::{Path, PathBuf};

use jobfit_base::{
    error::{Error, ErrorKind, Result},
    text::{fence, given},
    yaml,
};
use jobfit_engine::posting::Posting;
use schemars::JsonSchema;
use serde::Deserialize;

use super::JobRequirements;
#[cfg(doc)]
use crate::app::App;
use crate::{app::Recruiter, system::disk};

const MAX_FILE_BYTES: u64 = 1 << 20;

/// The arguments of [`App::extract_requirements`]. Give one of the two.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ExtractRequirements {
    /// The whole posting, title first, as text, Markdown or HTML.
    pub job_description: Option<String>,
    /// A file that holds the posting, or edited requirements as YAML or JSON.
    pub job_path: Option<String>,
}

impl Recruiter {
    pub async fn extract_requirements(
        &self,
        request: ExtractRequirements,
    ) -> Result<JobRequirements> {
        let posting = self.supplied_job(request.job_description, request.job_path);
        Ok(JobRequirements::of(&posting.await?))
    }

    pub(super) async fn supplied_job(
        &self,
        text: Option<String>,
        path: Option<String>,
    ) -> Result<Posting> {
        let text = text.filter(|text| !text.trim().is_empty());
        match (text, given(path.as_deref())) {
            (Some(text), None) => self.inputs.posting_from(Some(text), None).await,
            (None, Some(path)) if holds_requirements(path) => {
                let file = self.inputs.supplied_path(path)?;
                let edited = self.read_requirements(file).await;
                // A parser's error quotes the file, and a model may have named a private one, so
                // the detail is withheld.
                edited.map_err(|error| match error.kind() {
                    ErrorKind::Config => Error::invalid(
                        format!("{path} is not a file of requirements"),
                        "`jobfit rank --job` on this file shows what is wrong with it.",
                    ),
                    _ => error,
                })
            }
            (None, Some(path)) => {
                let file = self.inputs.document_path(path)?;
                self.inputs.read_posting(&file).await
            }
            _ => Err(Error::invalid(
                "the job must be given in exactly one way",
                "Give `job_description` or `job_path`.",
            )),
        }
    }

    /// A posting, or a file of edited requirements.
    pub(crate) async fn read_job(&self, source: &str) -> Result<Posting> {
        if holds_requirements(source) {
            return self.read_requirements(source.into()).await;
        }
        self.inputs.read_posting(source).await.map_err(|error| {
            if error.message().contains(source) {
                error
            } else {
                error.about(source)
            }
        })
    }

    async fn read_requirements(&self, path: PathBuf) -> Result<Posting> {
        let inputs = self.inputs.clone();
        disk::blocking(move || {
            let text = disk::text_of(&inputs.read_supplied(&path, MAX_FILE_BYTES)?, &path)?;
            let listed: JobRequirements = yaml::parse(&text, &path.to_string_lossy())?;
            // The file may be a saved result of the extract_requirements tool.
            fence::restore("requirements", &listed)?
                .into_posting()
                .map_err(|error| error.about(path.display()))
        })
        .await
    }
}

fn holds_requirements(source: &str) -> bool {
    ["yaml", "yml", "json"].contains(&disk::extension(Path::new(source)).as_str())
}
