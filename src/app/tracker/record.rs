//! Rows together with their local records.

use jobfit_base::error::Result;
use jobfit_engine::fit::{Verdict, VerdictSummary};

use super::{Tracker, push::derived_update};
use crate::store::tracking::{
    Created, NewApplication, RecordChange, SavedVerdict, SavedWork, Schema, Tracked, Values,
    WriteMode, WrittenFields, schema::LINK,
};

impl Tracker {
    /// Every application, archived ones too, newest first. No posting or verdict is loaded.
    pub async fn tracked(&self, schema: &Schema) -> Result<Vec<Tracked>> {
        let mut all = self.records().join(self.store.list(schema).await?).await?;
        for each in &mut all {
            show_local_fields(each, schema);
        }
        Ok(all)
    }

    pub async fn tracked_one(&self, schema: &Schema, job_id: &str) -> Result<Tracked> {
        let row = self.store.get(schema, job_id).await?;
        let mut tracked = self.records().join_one(row).await?;
        show_local_fields(&mut tracked, schema);
        Ok(tracked)
    }

    /// Like [`Self::tracked`], but sure to hold the rows that an interrupted call has made. Use it
    /// within [`Self::write`], to look for duplicates before adding.
    pub async fn tracked_before_adding(
        &self,
        schema: &Schema,
        mode: WriteMode,
    ) -> Result<Vec<Tracked>> {
        if mode == WriteMode::Write {
            self.store.settle(schema).await?;
        }
        self.tracked(schema).await
    }

    /// Gives the `unfinished` rows their records and adds the `new` applications, without looking
    /// for duplicates. Call it within [`Self::write`].
    pub async fn add_all(
        &self,
        schema: &Schema,
        new: Vec<NewApplication>,
        unfinished: Vec<(String, RecordChange)>,
    ) -> Result<Created> {
        for (job_id, record) in unfinished {
            self.records().apply(&job_id, record).await?;
        }
        if new.is_empty() {
            return Ok(Created::default());
        }
        self.store.create_all(schema, new).await
    }

    /// Keeps a new verdict and writes it into the row's derived fields, but never a status. Gives
    /// `None` and writes nothing if another process has replaced the posting or verdict of
    /// `before`.
    pub async fn replace_verdict(
        &self,
        schema: &Schema,
        job_id: &str,
        before: &SavedWork,
        verdict: &Verdict,
        mode: WriteMode,
    ) -> Result<Option<WrittenFields>> {
        let summary = VerdictSummary::from(verdict.clone());
        let mut update = derived_update(schema, verdict.bucket, &summary, self.today());
        update.defaults.clear();
        let work = self.write(mode, |tracker| async move {
            if tracker.records().saved_work(job_id).await? != *before {
                return Ok(None);
            }
            let mut written = WrittenFields::default();
            if !update.values.is_empty() {
                let attempt = tracker.store.update(schema, job_id, &update, mode).await;
                written = attempt.or_else(WrittenFields::or_skipped)?;
            }
            if mode == WriteMode::Write {
                let (saved, change) = (SavedVerdict::new(verdict, update.on)?, Default::default());
                tracker.keep_verdict(job_id, saved, change).await?;
            }
            Ok(Some(written))
        });
        work.await
    }

    /// Applies `change`, and saves `verdict` with an event unless it equals the saved one.
    pub(super) async fn keep_verdict(
        &self,
        job_id: &str,
        verdict: SavedVerdict,
        mut change: RecordChange,
    ) -> Result<()> {
        let saved = self.records().verdict(job_id).await?;
        if saved.as_ref() != Some(&verdict.json) {
            change.events.push(verdict.event());
            change.verdict = Some(verdict);
        }
        self.records().apply(job_id, change).await
    }
}

/// The manual `values` that are not among the `written` ones, because the tracker has no column for
/// them. The caller keeps them in the record; each gets a warning.
pub(super) fn local_fields(
    schema: &Schema,
    values: &Values,
    written: &Values,
    warnings: &mut Vec<String>,
) -> Values {
    let mut local = values.clone();
    local.retain(|key, _| schema.is_manual(key) && !written.contains_key(key));
    let kept = local.iter().filter(|(_, value)| !value.is_empty());
    warnings.extend(kept.map(|(key, _)| {
        format!("the tracker has no column for `{key}`, so it is kept on this machine")
    }));
    local
}

/// Moves the [`local_fields`] from the record into the row, where callers look for a field.
fn show_local_fields(Tracked { row, record, .. }: &mut Tracked, schema: &Schema) {
    let is_field =
        |key: &str| (key == LINK || schema.field(key).is_some()) && schema.is_manual(key);
    let is_local = |key: &String, _: &mut String| is_field(key) && row.get(key).is_none();
    let local: Vec<_> = record.extra.extract_if(.., is_local).collect();
    row.values.extend(local);
}
