//! `find_or_create_application`, and the search for duplicates that comes before any new row.

use std::collections::BTreeMap;

use jobfit_base::{
    error::Result,
    text::{fold, given},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Tracker,
    application::mention,
    arguments::{MAX_NAME_CHARS, MAX_URL_CHARS, field},
    record::local_fields,
};
#[cfg(doc)]
use crate::app::App;
use crate::store::tracking::{
    Lookup, NewRow, RecordChange, Schema, Tracked, TrackerRow, Values, WriteMode,
    duplicates::{Incoming, Resemblance},
    same_job_key,
    schema::{COMPANY, LINK, ROLE},
};

const HOW_TO_ADD: &str = "if this is another requisition, use force_new (--force-new)";
const ARCHIVED: &str = "it is archived; `jobfit track restore` (edit_application) brings it back";

/// The arguments of [`App::find_or_create_application`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FindOrCreateApplication {
    /// The employer's name.
    pub company: String,
    /// The job title.
    pub role: String,
    /// The posting's address. A row with the same one, tracking parameters aside, is the same job.
    pub source_url: Option<String>,
    /// Check everything and write nothing.
    pub dry_run: Option<bool>,
    /// Track a second requisition with the same company and title.
    pub force_new: Option<bool>,
}

/// The row for a company and role.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FoundApplication {
    /// Null when a dry run finds no row.
    pub job_id: Option<String>,
    /// Whether this call made the row. Never true in a dry run.
    pub created: bool,
    /// Whether writing was switched off.
    pub dry_run: bool,
    /// What was written to the row, or would be, by field.
    pub properties: BTreeMap<String, String>,
    /// What was skipped, or deserves a look.
    pub warnings: Vec<String>,
}

impl Tracker {
    pub async fn find_or_create_application(
        &self,
        request: FindOrCreateApplication,
    ) -> Result<FoundApplication> {
        let schema = self.schema()?;
        let mode = WriteMode::from_dry_run(request.dry_run.unwrap_or(false));
        let link = request.source_url.as_deref();
        let values = identifying_fields(&request.company, &request.role, link)?;
        let force_new = request.force_new.unwrap_or(false);
        self.write(mode, |tracker| async move {
            let job = Incoming::named(&values, tracker.today());
            tracker.find_or_add(&schema, &job, force_new, mode).await
        })
        .await
    }

    /// The row that `job` belongs to, made if there is none. Call it within [`Self::write`].
    pub(super) async fn find_or_add(
        &self,
        schema: &Schema,
        job: &Incoming<'_>,
        force_new: bool,
        mode: WriteMode,
    ) -> Result<FoundApplication> {
        let mut found = FoundApplication {
            job_id: None,
            created: false,
            dry_run: mode == WriteMode::DryRun,
            properties: Values::new(),
            warnings: schema.warnings.clone(),
        };
        // A forced row settles its own attempts, to tell a repeated call from a second row.
        let all = if force_new {
            self.tracked(schema).await?
        } else {
            self.tracked_before_adding(schema, mode).await?
        };
        let namesakes = job.namesakes(&all);
        if !force_new
            && let Some(same) = self
                .same_job(schema, job, &all, &namesakes, &mut found.warnings)
                .await?
        {
            if same.record.archived {
                found.warnings.push(ARCHIVED.to_owned());
            }
            found.job_id = Some(same.row.job_id.clone());
            return Ok(found);
        }

        let lookalikes = self.lookalike_warnings(schema, job, &all).await?;
        let mut values = job.values.clone();
        values.retain(|key, _| schema.field(key).is_some());
        let new = NewRow {
            values,
            force_new: force_new || !namesakes.is_empty(),
            on: job.today,
        };
        match self.store.find_or_create(schema, &new, mode).await? {
            // Someone has added it by hand since the rows were read.
            Lookup::Found(mut rows) => found.job_id = rows.pop().map(|row| row.job_id),
            Lookup::Created { job_id, written } => {
                found.warnings.extend(lookalikes);
                found.warnings.extend(written.warnings);
                let extra = local_fields(schema, job.values, &written.values, &mut found.warnings);
                if let Some(job_id) = job_id.as_ref().filter(|_| !extra.is_empty()) {
                    let change = RecordChange::with_extra(extra);
                    self.records().apply(job_id, change).await?;
                }
                found.created = job_id.is_some();
                found.job_id = job_id;
                found.properties = written.values;
            }
        }
        Ok(found)
    }

    /// The row that is surely this job: by its link, its text, or its company and role.
    async fn same_job<'a>(
        &self,
        schema: &Schema,
        job: &Incoming<'_>,
        all: &'a [Tracked],
        namesakes: &[&'a Tracked],
        warnings: &mut Vec<String>,
    ) -> Result<Option<&'a Tracked>> {
        if let Some(same) = job.with_its_link(all) {
            let differs =
                |key| same.row.get(key).map(fold) != job.values.get(key).map(|name| fold(name));
            if differs(COMPANY) || differs(ROLE) {
                warnings.push(format!(
                    "this is the link of {}, which keeps its names; {HOW_TO_ADD}",
                    mention(same, schema)
                ));
            }
            return Ok(Some(same));
        }
        if job.posting.is_some() {
            return job.with_its_text(namesakes, &self.records()).await;
        }
        let link = job.values.get(LINK).map(|link| same_job_key(link));
        let has_link = |row: &TrackerRow| link.is_some() && row.get(LINK).map(same_job_key) == link;
        if let Some(same) = namesakes.iter().find(|each| has_link(&each.row)) {
            return Ok(Some(same));
        }
        let Some(oldest) = namesakes.first() else {
            return Ok(None);
        };
        if namesakes.len() > 1 {
            let ids: Vec<_> = namesakes.iter().map(|each| &*each.row.job_id).collect();
            let ids = ids.join(", ");
            warnings.push(format!(
                "this company and role are tracked more than once ({ids}); this is the oldest"
            ));
        }
        if link.is_some() {
            let oldest = mention(oldest, schema);
            warnings.push(format!("the link is not given to {oldest}; {HOW_TO_ADD}"));
        }
        Ok(Some(oldest))
    }

    /// A warning for each of the `others` that `job` may be a duplicate of.
    pub(super) async fn lookalike_warnings(
        &self,
        schema: &Schema,
        job: &Incoming<'_>,
        others: &[Tracked],
    ) -> Result<Vec<String>> {
        let warning = |(likeness, other)| {
            let what = match likeness {
                Resemblance::SameLink => "possible duplicate: the same link as",
                Resemblance::NearIdenticalText => "possible repost: nearly the same text as",
                Resemblance::SameNames => "possible duplicate: the same company and role as",
                Resemblance::SimilarNames => {
                    "possible duplicate: nearly the same company and role as"
                }
                Resemblance::CompanySpelling => "the company seems to be spelled another way in",
            };
            format!("{what} {}", mention(other, schema))
        };
        let lookalikes = job.lookalikes(others, &self.records()).await?;
        Ok(lookalikes.into_iter().map(warning).collect())
    }
}

/// The company, role and link as a row's values. Fails if one is empty or too long.
pub(super) fn identifying_fields(company: &str, role: &str, link: Option<&str>) -> Result<Values> {
    let mut values = Values::from([
        field(COMPANY, company, MAX_NAME_CHARS)?,
        field(ROLE, role, MAX_NAME_CHARS)?,
    ]);
    if let Some(link) = given(link) {
        values.extend([field(LINK, link, MAX_URL_CHARS)?]);
    }
    Ok(values)
}
