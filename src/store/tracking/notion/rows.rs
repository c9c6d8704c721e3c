//! Lists rows and makes them exactly once, though Notion has no idempotency key and its queries
//! lag.

use std::{collections::HashSet, time::Duration};

use jobfit_base::error::{Error, Result};
use serde_json::{Value, json};

use super::{
    api::{Api, Creation},
    id::Id,
    journal::{Attempt, Journal, JournalEntry},
    page,
    plan::WritePlan,
    table::NotionTable,
};
use crate::{
    services::http::BACKOFF,
    store::tracking::{
        NewRow, TrackerRow,
        schema::{COMPANY, ROLE},
    },
    system::retry::{RetryPolicy, Transient},
};

/// A row is sent at most three times in one call.
const RESEND: RetryPolicy = RetryPolicy {
    retries: 2,
    ..BACKOFF
};
/// How often to pause and look again before a row counts as not saved.
const MORE_LOOKS: usize = 3;

/// Why a row was not made and, only if it is safe to send again, how long to wait first.
type NotCreated = (Error, Option<Duration>);

pub(super) struct Rows<'a> {
    pub api: &'a Api,
    pub journal: &'a Journal,
    pub table: NotionTable<'a>,
}

impl Rows<'_> {
    /// Every row, newest first. Notion's filters cannot ignore case, spacing and Unicode form, so
    /// matching needs all.
    pub async fn all(&self) -> Result<Vec<TrackerRow>> {
        self.select(None, |_| true).await
    }

    /// A cheap way to every row that writing `new` can have made. It may miss other spellings.
    async fn namesakes(&self, new: &NewRow) -> Result<Vec<String>> {
        // Filtering a select by a name that is not yet an option is an error.
        let property = self.table.property(COMPANY).ok().filter(|it| it.is_text());
        let filter = property.zip(new.values.get(COMPANY)).map(|(property, company)| {
            json!({ "property": property.name, property.type_name.as_str(): { "equals": company } })
        });
        let is_namesake = |attempt: &Attempt| new.is_named_like(&attempt.values);
        let rows = new.matches(self.select(filter, is_namesake).await?);
        Ok(rows.into_iter().map(|row| row.job_id).collect())
    }

    /// What a query finds, and the `wanted` rows made here that it does not show yet.
    async fn select(
        &self,
        filter: Option<Value>,
        wanted: impl Fn(&Attempt) -> bool,
    ) -> Result<Vec<TrackerRow>> {
        let source = &self.table.source;
        let mut pages = page::query(self.api, source, filter).await?;
        let shown: HashSet<Id> = pages.iter().map(|page| page.id.clone()).collect();
        for entry in self.journal.unsettled(source).await? {
            if let Some(id) = entry.page.filter(|id| !shown.contains(id))
                && wanted(&entry.attempt)
            {
                let page = page::fetch(self.api, source, &id).await?;
                pages.extend(page.filter(|page| !page.in_trash));
            }
        }
        // Notion's times are whole minutes; within one, this machine knows the order.
        let order = self.journal.order().await?;
        pages.sort_by_key(|page| (page.created_time, order.get(page.id.as_str()).copied()));
        let rows = pages.iter().rev().map(|page| self.table.row(page));
        // A new Notion table starts with blank lines, which are no applications.
        let is_named = |row: &TrackerRow| row.get(COMPANY).or(row.get(ROLE)).is_some();
        Ok(rows.filter(is_named).collect())
    }

    /// Finds out what became of the `wanted` attempts that earlier calls left open.
    /// Gives the recent ones that turn out to have made a page. The caller holds the lock.
    pub async fn settle(&self, wanted: impl Fn(&Attempt) -> bool) -> Result<Vec<(Attempt, Id)>> {
        let mut made = Vec::new();
        for entry in self.journal.unsettled(&self.table.source).await? {
            if entry.page.is_none() && wanted(&entry.attempt) {
                match self.look_for(&entry).await? {
                    Some(page) => {
                        self.journal.succeed(&entry, &page).await?;
                        made.extend(entry.recent.then_some((entry.attempt, page)));
                    }
                    None => self.journal.forget(&entry).await?,
                }
            }
        }
        Ok(made)
    }

    /// Makes the row that `plan` describes. The caller holds the lock, and has settled earlier
    /// attempts.
    pub async fn create(&self, new: &NewRow, plan: &WritePlan) -> Result<Id> {
        let namesakes = if new.force_new {
            self.namesakes(new).await?
        } else {
            Vec::new()
        };
        let attempt = Attempt {
            values: plan.written.values.clone(),
            notes: plan.notes.clone(),
            on: new.on,
            namesakes,
        };
        let mut body = plan.body();
        body["parent"] = json!({ "type": "data_source_id", "data_source_id": self.table.source });

        let entry = self.journal.begin(&self.table.source, attempt).await?;
        let mut is_first = true;
        let send = || self.send(&entry, &body, std::mem::take(&mut is_first));
        let classify = |sent: &Result<Id, NotCreated>| {
            Some(Transient {
                reason: "Notion did not save the row".to_owned(),
                retry_after: Some(sent.as_ref().err()?.1?),
            })
        };
        let sent = RESEND.run(send, classify).await;
        let page = sent.map_err(|(error, _)| error)?;
        self.journal.succeed(&entry, &page).await?;
        Ok(page)
    }

    /// Asks Notion once to make the row. If the answer is unclear, looks whether the row is there.
    async fn send(
        &self,
        entry: &JournalEntry,
        body: &Value,
        is_first: bool,
    ) -> Result<Id, NotCreated> {
        let (error, resend_after) = match self.api.create("pages", body).await {
            Creation::Made(page) => return Ok(page),
            Creation::Refused(error) if is_first => {
                let error = self.journal.forget(entry).await.err().unwrap_or(error);
                return Err((error, None));
            }
            Creation::Unsure { error, wait } => (error, Some(wait)),
            Creation::Refused(error) | Creation::Unfinished(error) => (error, None),
        };
        // The entry stays open after a failure, so the next call looks again before it creates.
        match self.look_for(entry).await {
            Ok(page) => page.ok_or_else(|| (may_be_saved(error), resend_after)),
            Err(_) => Err((may_be_saved(error), None)),
        }
    }

    /// The page that an attempt made, giving a lagging query some time to show it.
    async fn look_for(&self, entry: &JournalEntry) -> Result<Option<Id>> {
        let look = || async {
            let found = self.namesakes(&entry.attempt.row()).await?;
            let earlier = &entry.attempt.namesakes;
            let made = found.iter().find(|id| !earlier.contains(id));
            Ok(made.and_then(|id| Id::of_page(id)))
        };
        let classify = |found: &Result<Option<Id>>| {
            matches!(found, Ok(None)).then(|| Transient {
                reason: "Notion does not show the row".to_owned(),
                retry_after: None,
            })
        };
        let policy = RetryPolicy {
            retries: if entry.recent { MORE_LOOKS } else { 0 },
            first_wait: self.api.timing.pause,
            ..BACKOFF
        };
        policy.run(look, classify).await
    }
}

fn may_be_saved(error: Error) -> Error {
    error.with_hint(
        "The row may have been saved even so. Try again in a minute: jobfit looks for it before \
         adding one.",
    )
}
