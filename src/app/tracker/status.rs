//! `update_status`.

use jobfit_base::{error::Result, text::given};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Tracker,
    status_history::{StatusHistory, is_same},
    text_or_number,
};
#[cfg(doc)]
use crate::app::App;
use crate::store::tracking::{
    Event, EventKind, RecordChange, Update, Values, WriteMode, schema::STATUS,
};

/// The arguments of [`App::update_status`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct UpdateStatus {
    /// From find_or_create_application or list_applications.
    #[serde(deserialize_with = "text_or_number")]
    pub job_id: String,
    /// By default one of: Not yet applied, Applied, Recruiter screen, Interviewing, Offer, Accepted,
    /// Rejected, Withdrawn, Ghosted.
    pub status: String,
    /// The day it happened, as YYYY-MM-DD. Default: today.
    pub on: Option<String>,
    /// Check everything and write nothing.
    pub dry_run: Option<bool>,
}

/// A row's new status.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StatusUpdated {
    /// The row.
    pub job_id: String,
    /// In the schema's spelling.
    pub status: String,
    /// What the row has now. It differs from `status` when something later is on record.
    pub current_status: String,
    /// The day it happened.
    pub on: String,
    /// Whether writing was switched off.
    pub dry_run: bool,
    /// What was skipped.
    pub warnings: Vec<String>,
}

impl Tracker {
    pub async fn update_status(&self, request: UpdateStatus) -> Result<StatusUpdated> {
        let (schema, dry_run) = (self.schema()?, request.dry_run.unwrap_or(false));
        let status = schema.status(&request.status)?.to_owned();
        let on = self.past_day(request.on.as_deref())?;
        let mode = WriteMode::from_dry_run(dry_run);
        self.write(mode, |tracker| async move {
            let row = tracker.store.get(&schema, &request.job_id).await?;
            let entries = tracker.records().entries(&row.job_id).await?;
            let (history, day) = (StatusHistory::new(&schema, &entries), on.to_string());
            let (mut warnings, mut change) = (schema.warnings.clone(), RecordChange::default());

            let is_backdated = on < tracker.today();
            // The row's status, if it came after the new one and so stays.
            let later = row
                .get(STATUS)
                .filter(|&now| is_backdated && !history.is_replaced(now, &status, &day));
            let is_new_to_row =
                later.is_none() && row.get(STATUS).is_none_or(|now| !is_same(now, &status));
            if let Some(now) = later.filter(|now| !is_same(now, &status)) {
                let warning = format!("{status} is kept in the history only: {now} came later");
                warnings.push(warning);
            }
            match history.around(&status, &day) {
                // The store adds the event when it changes the row.
                _ if is_new_to_row => {}
                (Some(before), _) if is_same(before.status, &status) => {
                    let since = before.on;
                    if given(request.on.as_deref()).is_some() && since != day {
                        warnings.push(format!(
                            "it has been {status} since {since}, so no event is added"
                        ));
                    }
                }
                (_, after) if is_backdated => {
                    if let Some(after) = after.filter(|after| is_same(after.status, &status)) {
                        warnings.push(format!(
                            "{status} was on record for {}, and is moved to {day}",
                            after.on
                        ));
                        change.wrong_event = Some(after.event_id);
                    }
                    let event = Event::new(EventKind::Status, Some(status.clone()), on);
                    change.events.push(event);
                }
                _ => {}
            }

            if mode == WriteMode::Write && !change.events.is_empty() {
                tracker.records().apply(&row.job_id, change).await?;
            }
            if later.is_none() {
                let update = Update::new(Values::from([(STATUS.into(), status.clone())]), on);
                let written = tracker.store.update(&schema, &row.job_id, &update, mode);
                warnings.extend(written.await?.warnings);
            }
            let current_status = later.unwrap_or(&status).to_owned();
            Ok(StatusUpdated {
                job_id: request.job_id,
                status,
                current_status,
                on: day,
                dry_run,
                warnings,
            })
        })
        .await
    }
}
