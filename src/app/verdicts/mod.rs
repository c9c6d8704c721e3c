//! A job seeker's verdicts: one posting or many, against their own resumes and profile.

mod batch;
mod evaluator;
mod track;
mod triage;

use std::sync::Arc;

use jobfit_base::error::Result;
use jobfit_engine::fit::{Correction, Verdict};
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) use self::evaluator::Evaluator;
pub(crate) use self::{
    batch::{Afterwards, Evaluated, PostingSource},
    evaluator::Basis,
};
pub use self::{
    track::{TrackJob, TrackedJob},
    triage::{PostingToTriage, SkippedPosting, Triage, TriageJobs, TriagedJob},
};
use super::{Inputs, Resumes, inputs::text_or_null};
#[cfg(doc)]
use crate::app::App;
use crate::services::judges::Judge;

#[derive(Clone)]
pub(crate) struct Verdicts {
    pub(super) resumes: Resumes,
    pub(super) judge: Arc<dyn Judge>,
}

/// The arguments of [`App::evaluate_fit`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct EvaluateFit {
    /// The whole posting, title first, as text, Markdown or HTML.
    #[serde(default, deserialize_with = "text_or_null")]
    pub job_description: String,
    /// The posting's address. It is fetched if there is no job_description, and otherwise only handed back.
    pub source_url: Option<String>,
    /// Default: the resume ingested last, with the others' scores beside it.
    pub resume_id: Option<String>,
    /// Rows that you dispute. The verdict is recomputed with those that are accepted; warnings name the rest.
    pub corrections: Option<Vec<Correction>>,
}

impl Verdicts {
    pub async fn evaluate_fit(&self, request: EvaluateFit) -> Result<Verdict> {
        let basis = Basis::Stored(request.resume_id.as_deref());
        let evaluator = self.comparing(basis).await?;
        let text = Some(request.job_description);
        let posting = self.inputs().posting_from(text, request.source_url).await?;
        let corrections = request.corrections.unwrap_or_default();
        evaluator.evaluate(posting, &corrections).await
    }

    fn inputs(&self) -> &Inputs {
        &self.resumes.inputs
    }
}
