//! Keeps a posting and its verdict with its application, which is added if it is new.

use jobfit_base::{
    error::{Error, Result},
    text::{given, shorten},
};
use jobfit_engine::{
    fit::{Correction, Verdict, VerdictSummary},
    posting::Posting,
};

use super::{
    FoundApplication, Tracker, add::identifying_fields, push::derived_update, record::local_fields,
};
use crate::store::tracking::{
    Event, EventKind, RecordChange, SavedPosting, SavedVerdict, Schema, Update, Values, WriteMode,
    WrittenFields, duplicates::Incoming, schema::LINK,
};

/// A name read from a posting is cut short, because a stranger wrote it and every list shows it.
const MAX_READ_NAME_CHARS: usize = 120;

/// How to track a posting.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tracking<'a> {
    /// In place of the names in the posting.
    pub company: Option<&'a str>,
    pub role: Option<&'a str>,
    /// Every posting that was given in the same call. With several, the names above only fill gaps.
    pub listed_with: &'a [String],
    pub corrections: &'a [Correction],
    pub force_new: bool,
    pub dry_run: bool,
}

impl Tracking<'_> {
    /// The company, role and link to track `posting` under.
    pub(in crate::app) fn names(&self, posting: &Posting) -> Result<Values> {
        let company = self.name(self.company, posting.company.as_deref(), "company")?;
        let role = self.name(self.role, posting.title.as_deref(), "role")?;
        identifying_fields(&company, &role, posting.source_url.as_deref())
    }

    fn name(&self, named: Option<&str>, read: Option<&str>, what: &str) -> Result<String> {
        let named = given(named).map(str::to_owned);
        let read = given(read).map(|name| shorten(name, MAX_READ_NAME_CHARS));
        let name = if self.listed_with.len() > 1 {
            read.or(named)
        } else {
            named.or(read)
        };
        name.ok_or_else(|| {
            let message = format!("the posting names no {what} to track it under");
            Error::invalid(message, format!("Give it as {what} (--{what})."))
        })
    }
}

impl Tracker {
    pub(in crate::app) async fn track_judged(
        &self,
        posting: &Posting,
        verdict: &Verdict,
        tracking: Tracking<'_>,
    ) -> Result<FoundApplication> {
        let schema = self.schema()?;
        let mode = WriteMode::from_dry_run(tracking.dry_run);
        let today = self.today();
        let (mut values, saved) = (tracking.names(posting)?, SavedPosting::new(posting)?);
        let summary = VerdictSummary::from(verdict.clone());
        let mut update = derived_update(&schema, verdict.bucket, &summary, today);
        values.extend(update.defaults.clone());
        values.extend(update.values.clone());

        self.write(mode, |tracker| async move {
            let job = Incoming {
                posting: Some(&saved),
                location: posting.location.as_deref(),
                listed_with: tracking.listed_with,
                ..Incoming::named(&values, today)
            };
            let mut application = tracker
                .find_or_add(&schema, &job, tracking.force_new, mode)
                .await?;
            let Some(job_id) = application.job_id.clone() else {
                return Ok(application);
            };
            let mut change = RecordChange::default();
            if !application.created {
                update.defaults.extend(values.remove_entry(LINK));
                change = tracker
                    .refresh(&schema, &job_id, update, &saved, &mut application)
                    .await?;
            }
            if mode == WriteMode::Write {
                change.posting = Some(saved);
                let verdict = SavedVerdict::new(verdict, today)?;
                tracker.keep_verdict(&job_id, verdict, change).await?;
            }
            Ok(application)
        })
        .await
    }

    /// Applies `update` to a row that was tracked before. Gives the change that its record needs,
    /// apart from the posting and the verdict.
    async fn refresh(
        &self,
        schema: &Schema,
        job_id: &str,
        mut update: Update,
        posting: &SavedPosting,
        outcome: &mut FoundApplication,
    ) -> Result<RecordChange> {
        let row = self.tracked_one(schema, job_id).await?.row;
        let mut change = RecordChange::default();
        update.defaults.retain(|key, _| row.get(key).is_none());
        let wanted: Values = update.defaults.clone();
        update.defaults.retain(|key, _| schema.field(key).is_some());
        let mode = WriteMode::from_dry_run(outcome.dry_run);
        let attempt = self.store.update(schema, job_id, &update, mode).await;
        let written = attempt.or_else(WrittenFields::or_skipped)?;
        outcome.warnings.extend(written.warnings);
        change.extra = local_fields(schema, &wanted, &written.values, &mut outcome.warnings);
        outcome.properties = written.values;

        let saved_text = self.records().posting_text(job_id).await?;
        if saved_text.is_some_and(|saved| saved != posting.text) {
            const CHANGED: &str = "the posting has changed; its earlier text is kept too";
            outcome.warnings.push(CHANGED.to_owned());
            let event = Event::new(EventKind::Correction, Some(CHANGED.into()), update.on);
            change.events.push(event);
        }
        Ok(change)
    }
}
