//! `get_application`: everything that is kept of one application.

use jobfit_base::{error::Result, text::fold};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Application, Tracker, text_or_number};
#[cfg(doc)]
use crate::app::App;
use crate::{
    domain::insight::StatusReader,
    store::tracking::{Event, HistoryEntry, SavedWork},
};

/// The arguments of [`App::get_application`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GetApplication {
    /// From track_job or list_applications.
    #[serde(deserialize_with = "text_or_number")]
    pub job_id: String,
}

/// One application with all that is kept of it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ApplicationDetail {
    /// The row.
    #[serde(flatten)]
    pub application: Application,
    /// The resume that the latest verdict is for.
    pub resume_id: Option<String>,
    /// The people in the history, the one last heard from first.
    pub contacts: Vec<ApplicationContact>,
    /// Oldest first, with the person's notes.
    pub history: Vec<HistoryEntry>,
    /// The latest verdict, as evaluate_fit gave it or as it was pushed.
    pub verdict: Option<Map<String, Value>>,
    /// The posting's text.
    pub posting: Option<String>,
    /// What the posting said before it was saved again, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_postings: Vec<String>,
    /// What was left out.
    pub warnings: Vec<String>,
}

/// Someone with whom the person has been in touch about an application.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ApplicationContact {
    /// As it was entered last.
    pub person: String,
    /// The day of the latest contact, as YYYY-MM-DD.
    pub last_on: String,
}

impl Tracker {
    pub async fn get_application(&self, request: GetApplication) -> Result<ApplicationDetail> {
        let schema = self.schema()?;
        let tracked = self.tracked_one(&schema, &request.job_id).await?;
        let job_id = &tracked.row.job_id;
        let (records, rating) = (self.records(), tracked.record.rating.as_ref());
        let SavedWork { posting, verdict } = records.saved_work(job_id).await?;
        let statuses = &mut StatusReader::new(&schema.stages);
        Ok(ApplicationDetail {
            application: Application::new(&tracked, &schema, statuses),
            resume_id: rating.and_then(|rating| rating.resume_id.clone()),
            contacts: contacts(&tracked.events),
            history: records.entries(job_id).await?,
            verdict: verdict.and_then(|verdict| serde_json::from_value(verdict).ok()),
            posting: posting.map(|posting| posting.text),
            earlier_postings: records.earlier_postings(job_id).await?,
            warnings: schema.warnings,
        })
    }
}

fn contacts(events: &[Event]) -> Vec<ApplicationContact> {
    let mut seen = std::collections::HashSet::new();
    let mut contacts = Vec::new();
    for event in events.iter().rev() {
        if let Some(person) = event.person.clone().filter(|name| seen.insert(fold(name))) {
            let last_on = event.on.clone();
            contacts.push(ApplicationContact { person, last_on });
        }
    }
    contacts
}
