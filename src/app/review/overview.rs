//! `review_search`: what is due, the funnel and the gaps, from one reading of the tracker.

use jobfit_base::{error::Result, labels::labelled_enum, text::shorten};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Sample, journey};
#[cfg(doc)]
use crate::app::App;
use crate::{
    app::{Basis, Review},
    domain::insight::{Due, Funnel, SkillGaps, StatusReader},
};

const DEFAULT_LIMIT: usize = 20;
const MAX_STATUS_LIST_CHARS: usize = 300;

labelled_enum! {
    /// One part of a review.
    #[non_exhaustive]
    pub enum ReviewPart {
        /// What needs the person today.
        Due = "due",
        /// How far applications got.
        Funnel = "funnel",
        /// The missing skills that cost the most good jobs.
        Gaps = "gaps",
    }
}

/// The arguments of [`App::review_search`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReviewSearch {
    /// Default: due and funnel, which are instant. gaps judges every saved posting.
    pub parts: Option<Vec<ReviewPart>>,
    /// How many days of silence make a follow-up due. Default: the user's setting, or 7.
    pub follow_up_days: Option<u16>,
    /// The resume for gaps. Default: the one ingested last.
    pub resume_id: Option<String>,
    /// Leave the openings that were only scanned out of gaps.
    pub tracked_only: Option<bool>,
    /// How many entries each list of due and gaps has at most; 20 by default.
    pub limit: Option<usize>,
}

/// The parts of a review that were asked for.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SearchReview {
    /// The day that waits are counted to, as YYYY-MM-DD.
    pub today: String,
    /// What needs the person today.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub due: Option<Due>,
    /// How far applications got.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub funnel: Option<Funnel>,
    /// The missing skills that cost the most good jobs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gaps: Option<SkillGaps>,
    /// What was not understood, or was left out.
    pub warnings: Vec<String>,
}

impl Review {
    pub async fn review_search(&self, request: ReviewSearch) -> Result<SearchReview> {
        let parts = request.parts.filter(|parts| !parts.is_empty());
        let parts = parts.unwrap_or_else(|| vec![ReviewPart::Due, ReviewPart::Funnel]);
        let limit = request.limit.unwrap_or(DEFAULT_LIMIT).max(1);
        let (schema, today) = (self.tracker.schema()?, self.inputs.settings.today());
        let tracked = self.tracker.tracked(&schema).await?;
        let sample = Sample::from_tracked_only(request.tracked_only.unwrap_or(false));
        let basis = Basis::Stored(request.resume_id.as_deref());
        let mut gaps = None;
        if parts.contains(&ReviewPart::Gaps) {
            gaps = Some(self.gaps_among(&tracked, sample, basis, limit).await?);
        }

        let mut statuses = StatusReader::new(&schema.stages);
        let journey = |each| journey(each, &schema, &mut statuses);
        let journeys: Vec<_> = tracked.iter().map(journey).collect();
        let due = parts.contains(&ReviewPart::Due).then(|| {
            let days = request.follow_up_days.unwrap_or(schema.follow_up_days);
            let mut due = Due::new(&journeys, today, days);
            for list in due.lists() {
                list.truncate(limit);
            }
            due
        });
        let funnel = parts
            .contains(&ReviewPart::Funnel)
            .then(|| Funnel::new(&journeys, &schema.statuses, today));
        let mut warnings = schema.warnings.clone();
        warnings.extend(not_understood(&statuses.unknown()));
        Ok(SearchReview {
            today: today.to_string(),
            due,
            funnel,
            gaps,
            warnings,
        })
    }
}

fn not_understood(statuses: &[&str]) -> Option<String> {
    let example = serde_json::Value::from(shorten(statuses.first()?, MAX_STATUS_LIST_CHARS));
    Some(format!(
        "these statuses are not understood, so they move no application on: {}. Say what each \
         means in tracking_schema.yaml, as in `stages: {{{example}: applied}}`",
        shorten(&statuses.join(", "), MAX_STATUS_LIST_CHARS)
    ))
}
