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
    FoundApplication,
    add::naming,
    derived_update,
    record::{as_warning, unplaced},
};
use crate::{
    app::Tracker,
    store::tracking::{
        Event, EventKind, RecordChange, SavedPosting, SavedVerdict, Schema, Update, Values,
        WriteMode, duplicates::Incoming, schema::LINK,
    },
};

/// A name that is read from a posting is a stranger's text, which every later list shows.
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
        naming(&company, &role, posting.source_url.as_deref())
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
            Error::invalid(
                format!("the posting names no {what} to track it under"),
                format!("Give it as {what} (--{what})."),
            )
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
        let (schema, mode, today) = (
            self.schema()?,
            WriteMode::from_dry_run(tracking.dry_run),
            self.inputs.settings.today(),
        );
        let (mut values, saved) = (tracking.names(posting)?, SavedPosting::new(posting)?);
        let mut update = derived_update(
            &schema,
            verdict.bucket,
            &VerdictSummary::from(verdict.clone()),
            today,
        );
        values.extend(
            update
                .defaults
                .clone()
                .into_iter()
                .chain(update.values.clone()),
        );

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
                let change = RecordChange {
                    posting: Some(saved),
                    ..change
                };
                tracker
                    .keep_verdict(&job_id, SavedVerdict::new(verdict, today)?, change)
                    .await?;
            }
            Ok(application)
        })
        .await
    }

    /// Writes to a row that was there already. Gives what its record needs besides the posting and
    /// the verdict.
    async fn refresh(
        &self,
        schema: &Schema,
        job_id: &str,
        mut update: Update,
        posting: &SavedPosting,
        outcome: &mut FoundApplication,
    ) -> Result<RecordChange> {
        let (row, mut change) = (
            self.tracked_one(schema, job_id).await?.row,
            RecordChange::default(),
        );
        update.defaults.retain(|key, _| row.get(key).is_none());
        let wanted: Values = update.defaults.clone();
        update.defaults.retain(|key, _| schema.field(key).is_some());
        let mode = WriteMode::from_dry_run(outcome.dry_run);
        let written = self
            .store
            .update(schema, job_id, &update, mode)
            .await
            .or_else(as_warning)?;
        outcome.warnings.extend(written.warnings);
        change.extra = unplaced(schema, &wanted, &written.values, &mut outcome.warnings);
        outcome.properties = written.values;

        if self
            .records
            .posting_text(job_id)
            .await?
            .is_some_and(|saved| saved != posting.text())
        {
            const CHANGED: &str = "the posting has changed; its earlier text is kept too";
            outcome.warnings.push(CHANGED.to_owned());
            change.events.push(Event::new(
                EventKind::Correction,
                Some(CHANGED.to_owned()),
                update.on,
            ));
        }
        Ok(change)
    }
}
