//! One application as callers see it.

use std::collections::BTreeMap;

use jobfit_base::text::fence;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    app::review::journey,
    domain::insight::{Stage, StatusReader},
    store::tracking::{
        Schema, Tracked,
        schema::{COMPANY, Derived, LINK, ROLE, STATUS},
    },
};

/// One tracked application. Days are YYYY-MM-DD.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Application {
    /// The id that the other tracker tools take.
    pub job_id: String,
    /// The employer.
    pub company: String,
    /// The job title.
    pub role: String,
    /// Null until a verdict is pushed or a status is set.
    pub status: Option<String>,
    /// The bucket of its latest verdict.
    pub fit_rating: Option<String>,
    /// That verdict's score, from 0 to 100.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// That verdict's reasons.
    pub notes: Option<String>,
    /// The posting's address.
    pub jd_link: Option<String>,
    /// When it was added; not known for a row that was made in Notion.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub added_on: Option<String>,
    /// When the person first applied.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub applied_on: Option<String>,
    /// The day of its latest event.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub updated_on: Option<String>,
    /// Whether it is left out of lists and reminders.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub archived: bool,
    /// The schema's other fields, and imported columns.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub fields: BTreeMap<String, String>,
    /// In a list, the cursor for going on after this row.
    #[serde(skip)]
    pub(crate) cursor: String,
}

impl Application {
    pub(super) fn new<'a>(
        tracked: &'a Tracked,
        schema: &Schema,
        statuses: &mut StatusReader<'a>,
    ) -> Self {
        let (row, record, events) = (&tracked.row, &tracked.record, &tracked.events);
        let derived = |kind, usual| {
            let field = schema.derived_field(kind);
            field.map_or(usual, |field| field.key.as_str())
        };
        let (journey, mut values) = (journey(tracked, schema, statuses), row.values.clone());
        let saved_bucket = || Some(record.rating.as_ref()?.bucket.to_string());
        Self {
            job_id: row.job_id.clone(),
            company: values.remove(COMPANY).unwrap_or_default(),
            role: values.remove(ROLE).unwrap_or_default(),
            status: values.remove(STATUS),
            fit_rating: values
                .remove(derived(Derived::FitRatingFromBucket, "fit_rating"))
                .or_else(saved_bucket),
            score: journey.score,
            notes: values.remove(derived(Derived::KeyNotes, "notes")),
            jd_link: values.remove(LINK),
            added_on: journey.added_on.map(|day| day.to_string()),
            applied_on: journey.applied_on().map(|day| day.to_string()),
            updated_on: events.last().map(|event| event.on.clone()),
            archived: record.archived,
            fields: record.extra.clone().into_iter().chain(values).collect(),
            cursor: String::new(),
        }
    }

    /// The day of applying, or else the day it was added.
    pub(crate) fn day(&self) -> Option<&str> {
        self.applied_on.as_deref().or(self.added_on.as_deref())
    }
}

/// Names a row in a warning, and says whether the person applied. Its names may be a posting's
/// words.
pub(super) fn mention(tracked: &Tracked, schema: &Schema) -> String {
    let journey = journey(tracked, schema, &mut StatusReader::new(&schema.stages));
    let is_understood = journey.now.is_none_or(|now| now.meaning.is_some());
    let applied = match journey.applied_on() {
        _ if journey.reached() < Stage::Applied => {
            is_understood.then(|| "you have not applied".to_owned())
        }
        Some(day) => Some(format!("you applied on {day}")),
        None => Some("you applied".to_owned()),
    };
    let status = tracked.row.get(STATUS).map(|now| format!("status {now}"));
    let archived = journey.archived.then(|| "archived".to_owned());
    let facts: Vec<_> = [applied, status, archived].into_iter().flatten().collect();
    let (job_id, facts) = (journey.job_id, facts.join("; "));
    let names = fence::quote(&format!("{} at {}", journey.role, journey.company));
    format!("application {job_id}, {names} ({facts})")
}
