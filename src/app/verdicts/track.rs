//! `track_job`: judges a posting and keeps it, with its verdict, in one call.

use jobfit_base::error::Result;
use jobfit_engine::{
    fit::{Correction, Verdict},
    posting::Posting,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Basis, Evaluator, Verdicts};
#[cfg(doc)]
use crate::app::App;
use crate::app::{FoundApplication, Tracker, Tracking};

/// The arguments of [`App::track_job`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TrackJob {
    /// The whole posting, title first, as text, Markdown or HTML.
    pub job_description: Option<String>,
    /// The posting's address, which becomes the row's link. It is fetched if there is no job_description.
    pub source_url: Option<String>,
    /// Default: the employer that the posting names.
    pub company: Option<String>,
    /// Default: the posting's title.
    pub role: Option<String>,
    /// Default: the resume ingested last.
    pub resume_id: Option<String>,
    /// Rows of the verdict that you dispute, as for evaluate_fit.
    pub corrections: Option<Vec<Correction>>,
    /// Add a row even if this job seems to have one.
    pub force_new: Option<bool>,
    /// Judge and check, and write nothing.
    pub dry_run: Option<bool>,
}

/// A posting's verdict and its row.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TrackedJob {
    /// The row, and what was written to it.
    #[serde(flatten)]
    pub application: FoundApplication,
    /// As evaluate_fit gives it.
    pub verdict: Verdict,
}

/// What the dashboard shows before anything is tracked.
pub(crate) struct Preview {
    /// The posting's text, as it was read.
    pub posting: String,
    pub verdict: Verdict,
    /// The application that tracking it would update.
    pub tracked_as: Option<String>,
    /// Warnings about applications that look like it.
    pub warnings: Vec<String>,
}

impl Verdicts {
    pub async fn track_job(&self, tracker: &Tracker, request: TrackJob) -> Result<TrackedJob> {
        let basis = Basis::Stored(request.resume_id.as_deref());
        let evaluator = self.comparing(basis).await?;
        let text = request.job_description;
        let posting = self.inputs().posting_from(text, request.source_url).await?;
        let tracking = Tracking {
            company: request.company.as_deref(),
            role: request.role.as_deref(),
            listed_with: &[],
            corrections: request.corrections.as_deref().unwrap_or_default(),
            force_new: request.force_new.unwrap_or(false),
            dry_run: request.dry_run.unwrap_or(false),
        };
        evaluator
            .evaluate_and_track(posting, tracker, tracking)
            .await
    }

    /// Judges a posting, given as its text or its address, and looks for it in the tracker.
    pub async fn preview(&self, tracker: &Tracker, text_or_url: String) -> Result<Preview> {
        let evaluator = self.comparing(Basis::Stored(None)).await?;
        let posting = self.inputs().posting_from(Some(text_or_url), None).await?;
        let verdict = evaluator.evaluate(posting.clone(), &[]).await?;
        let (mut tracked_as, mut warnings) = (None, Vec::new());
        if posting.company.is_some() && posting.title.is_some() {
            let dry_run = Tracking {
                dry_run: true,
                ..Tracking::default()
            };
            // The verdict is worth showing even if the tracker cannot be reached.
            match tracker.track_judged(&posting, &verdict, dry_run).await {
                Ok(found) => (tracked_as, warnings) = (found.job_id, found.warnings),
                Err(error) => warnings.push(error.to_string()),
            }
        }
        Ok(Preview {
            posting: posting.text,
            verdict,
            tracked_as,
            warnings,
        })
    }
}

impl Evaluator {
    pub(super) async fn evaluate_and_track(
        &self,
        posting: Posting,
        tracker: &Tracker,
        tracking: Tracking<'_>,
    ) -> Result<TrackedJob> {
        // A missing company or role is reported before a judge is paid for an opinion.
        tracking.names(&posting)?;
        let verdict = self.evaluate(posting.clone(), tracking.corrections).await?;
        let application = tracker.track_judged(&posting, &verdict, tracking).await?;
        Ok(TrackedJob {
            application,
            verdict,
        })
    }
}
