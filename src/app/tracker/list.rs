//! `list_applications`: search, filters and pages.

use jobfit_base::{
    error::{Error, Result},
    text::{fold, given, shorten},
};
use jobfit_engine::fit::Bucket;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Application, SortBy, Tracker, arguments::parse_day, order::Order};
#[cfg(doc)]
use crate::app::App;
use crate::{
    domain::insight::StatusReader,
    store::tracking::{Search, company_key},
};

const DEFAULT_PAGE_SIZE: usize = 50;
const MAX_QUOTED_CHARS: usize = 60;

/// The arguments of [`App::list_applications`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ListApplications {
    /// Words that must all occur in the company, role, fields, notes, contacts or saved posting. No operators.
    pub search: Option<String>,
    /// Only rows with this status, in any letter case.
    pub status: Option<String>,
    /// Only rows with this fit rating.
    pub bucket: Option<Bucket>,
    /// Only this employer; case and endings such as Inc. do not matter.
    pub company: Option<String>,
    /// Applied for (or else added) on this day or later, as YYYY-MM-DD.
    pub since: Option<String>,
    /// Applied for (or else added) on this day or earlier.
    pub until: Option<String>,
    /// Only archived rows, which are otherwise left out.
    pub archived: Option<bool>,
    /// Archived rows as well as the others.
    pub include_archived: Option<bool>,
    /// Default: added. Days and scores go from high to low, names from A to Z.
    pub sort: Option<SortBy>,
    /// Turn the order round.
    pub reverse: Option<bool>,
    /// How many rows at most; 50 by default.
    pub limit: Option<usize>,
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
}

/// Some of the tracked applications.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ApplicationPage {
    /// In the order asked for.
    pub applications: Vec<Application>,
    /// How many match, on all pages together.
    pub total: usize,
    /// How many more would match if they were not archived.
    pub archived_matches: usize,
    /// Pass this as `cursor` for the next page. Null on the last one.
    pub next_cursor: Option<String>,
    /// What was skipped.
    pub warnings: Vec<String>,
}

impl Tracker {
    pub async fn list_applications(&self, request: ListApplications) -> Result<ApplicationPage> {
        let (schema, filter) = (self.schema()?, Filter::new(&request)?);
        let order = Order {
            by: request.sort.unwrap_or(SortBy::Added),
            reverse: request.reverse.unwrap_or(false),
        };
        let all = self.tracked(&schema).await?;
        let age_of = |job_id: &str| all.iter().position(|each| each.row.job_id == job_id);
        let after = given(request.cursor.as_deref())
            .map(|cursor| order.resume(cursor, age_of))
            .transpose()?;
        let search = match given(request.search.as_deref()) {
            Some(query) => Some(Search::run(query, &all, &schema, &self.records()).await?),
            None => None,
        };

        let (mut statuses, mut rows) = (StatusReader::new(&schema.stages), Vec::new());
        for (age, each) in all.iter().enumerate() {
            let is_found = |search: &Search| search.found.contains(&each.row.job_id);
            if search.as_ref().is_none_or(is_found) {
                let row = Application::new(each, &schema, &mut statuses);
                if filter.passes(&row) {
                    rows.push((order.position(&row, age, &schema), row));
                }
            }
        }
        let (matches, only_archived) = (rows.len(), request.archived.unwrap_or(false));
        if only_archived || !request.include_archived.unwrap_or(false) {
            rows.retain(|(_, row)| row.archived == only_archived);
        }
        let total = rows.len();
        if let Some(after) = &after {
            rows.retain(|(position, _)| order.compare(position, after).is_gt());
        }
        rows.sort_by(|(a, _), (b, _)| order.compare(a, b));

        let limit = request.limit.unwrap_or(DEFAULT_PAGE_SIZE).max(1);
        let has_more = rows.len() > limit;
        let mut applications = Vec::new();
        for (position, mut row) in rows.into_iter().take(limit) {
            row.cursor = order.cursor(&row.job_id, &position);
            applications.push(row);
        }

        let mut warnings = schema.warnings.clone();
        // A status that the schema has since dropped can still be listed, so this is no error.
        let status = given(request.status.as_deref()).filter(|_| total == 0);
        warnings.extend(status.and_then(|status| Some(schema.status(status).err()?.to_string())));
        for term in search.iter().flat_map(|search| &search.partial) {
            let term = shorten(term, MAX_QUOTED_CHARS);
            warnings.push(format!(
                "`{term}` is nowhere a whole word, so it was looked for inside longer ones"
            ));
        }
        let last = applications.last().filter(|_| has_more);
        Ok(ApplicationPage {
            next_cursor: last.map(|last| last.cursor.clone()),
            archived_matches: if only_archived { 0 } else { matches - total },
            applications,
            total,
            warnings,
        })
    }
}

/// The request's filters, normalised once so that each row is a plain comparison.
struct Filter {
    status: Option<String>,
    bucket: Option<Bucket>,
    company: Option<String>,
    since: Option<String>,
    until: Option<String>,
}

impl Filter {
    fn new(request: &ListApplications) -> Result<Self> {
        let since = parse_day(request.since.as_deref())?;
        let until = parse_day(request.until.as_deref())?;
        if let Some((since, until)) = since.zip(until).filter(|(since, until)| since > until) {
            let hint = "Give the earlier day as `since`.";
            return Err(Error::invalid(format!("{since} is after {until}"), hint));
        }
        Ok(Self {
            status: given(request.status.as_deref()).map(fold),
            bucket: request.bucket,
            company: given(request.company.as_deref()).map(company_key),
            since: since.map(|day| day.to_string()),
            until: until.map(|day| day.to_string()),
        })
    }

    fn passes(&self, row: &Application) -> bool {
        let bucket = || Bucket::from_label(row.fit_rating.as_deref()?).ok();
        let (since, until) = (self.since.as_deref(), self.until.as_deref());
        (self.status.is_none() || row.status.as_deref().map(fold) == self.status)
            && (self.bucket.is_none() || bucket() == self.bucket)
            && (self.company.is_none() || Some(company_key(&row.company)) == self.company)
            && since.is_none_or(|since| row.day().is_some_and(|day| day >= since))
            && until.is_none_or(|until| row.day().is_some_and(|day| day <= until))
    }
}
