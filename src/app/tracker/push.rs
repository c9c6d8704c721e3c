//! `push_to_tracker`: a verdict goes into a row's derived fields, and is kept whole beside it.

use std::collections::BTreeMap;

use jiff::civil::Date;
use jobfit_base::error::{Error, Result};
use jobfit_engine::fit::{Bucket, VerdictSummary};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Tracker, text_or_number};
#[cfg(doc)]
use crate::app::App;
use crate::store::tracking::{
    RecordChange, SavedVerdict, Schema, Update, Values, WriteMode, schema::Derived,
};

pub(crate) const MAX_VERDICT_BYTES: usize = 4 << 20;
const FIRST_STATUS: &str = "Not yet applied";

/// The arguments of [`App::push_to_tracker`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PushToTracker {
    /// From find_or_create_application or list_applications.
    #[serde(deserialize_with = "text_or_number")]
    pub job_id: String,
    /// The result of evaluate_fit, or a verdict written by the rubric.
    pub verdict: VerdictSummary,
    /// Check everything and write nothing.
    pub dry_run: Option<bool>,
}

/// What a verdict wrote to a row.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Pushed {
    /// The row.
    pub job_id: String,
    /// Whether writing was switched off.
    pub dry_run: bool,
    /// The bucket that the verdict's layers lead to.
    pub bucket: Bucket,
    /// What was written, or would be, by field.
    pub properties: BTreeMap<String, String>,
    /// What was skipped or corrected.
    pub warnings: Vec<String>,
}

impl Tracker {
    pub async fn push_to_tracker(&self, request: PushToTracker) -> Result<Pushed> {
        let (schema, dry_run) = (self.schema()?, request.dry_run.unwrap_or(false));
        let (mode, today) = (WriteMode::from_dry_run(dry_run), self.today());
        let (bucket, mut warnings) = request.verdict.recompute()?;
        if crate::store::db::to_json(&request.verdict)?.len() > MAX_VERDICT_BYTES {
            let message = format!("the verdict is larger than {} MB", MAX_VERDICT_BYTES >> 20);
            let hint = "Push the result of evaluate_fit, or only its layers.";
            return Err(Error::invalid(message, hint));
        }
        let update = derived_update(&schema, bucket, &request.verdict, today);
        if update.values.is_empty() && update.defaults.is_empty() {
            let why = "nothing is written to the row: the schema has no field with `derived_from`";
            warnings.push(why.to_owned());
        }
        self.write(mode, |tracker| async move {
            let store = &tracker.store;
            let job_id = store.get(&schema, &request.job_id).await?.job_id;
            let written = store.update(&schema, &job_id, &update, mode).await?;
            if mode == WriteMode::Write {
                let verdict = SavedVerdict::pushed(&request.verdict, bucket, today)?;
                let change = RecordChange::default();
                tracker.keep_verdict(&job_id, verdict, change).await?;
            }
            warnings.extend(schema.warnings.into_iter().chain(written.warnings));
            Ok(Pushed {
                job_id: request.job_id,
                dry_run,
                bucket,
                properties: written.values,
                warnings,
            })
        })
        .await
    }
}

/// What a verdict writes into the derived fields. The first status is among the defaults.
pub(super) fn derived_update(
    schema: &Schema,
    bucket: Bucket,
    verdict: &VerdictSummary,
    on: Date,
) -> Update {
    let mut update = Update::new(Values::new(), on);
    for field in &schema.fields {
        let key = field.key.clone();
        match field.derived {
            Some(Derived::StatusFixed) => update.defaults.insert(key, FIRST_STATUS.to_owned()),
            Some(Derived::FitRatingFromBucket) => update.values.insert(key, bucket.to_string()),
            Some(Derived::KeyNotes) => update.values.insert(key, verdict.key_notes()),
            None => None,
        };
    }
    update
}
