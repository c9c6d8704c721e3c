//! Applications with their local records: what the tracker's use cases share.

use jobfit_base::error::{Error, ErrorKind, Result};
use jobfit_engine::fit::{Verdict, VerdictSummary};

use super::derived_update;
use crate::{
    app::Tracker,
    store::tracking::{
        RecordChange, SavedVerdict, Schema, Tracked, Values, WriteMode, WrittenFields,
        schema::{LINK, STATUS},
    },
    system::disk,
};

impl Tracker {
    pub(crate) fn schema(&self) -> Result<Schema> {
        let Some(path) = self.inputs.settings.tracking_schema_file() else {
            return Ok(Schema::built_in());
        };
        Schema::parse(&disk::read_text(&path)?, &path.to_string_lossy())
    }

    /// Every application, archived ones too, newest first. No posting or verdict is loaded.
    pub(crate) async fn tracked(&self, schema: &Schema) -> Result<Vec<Tracked>> {
        let all = self.records.join(self.store.list(schema).await?).await?;
        Ok(all
            .into_iter()
            .map(|each| with_local_fields(each, schema))
            .collect())
    }

    pub(in crate::app) async fn tracked_one(
        &self,
        schema: &Schema,
        job_id: &str,
    ) -> Result<Tracked> {
        Ok(with_local_fields(
            self.records
                .join_one(self.store.get(schema, job_id).await?)
                .await?,
            schema,
        ))
    }

    /// Keeps a new verdict, and writes it into the row's derived fields. It never writes a status.
    pub(crate) async fn save_verdict(
        &self,
        schema: &Schema,
        job_id: &str,
        verdict: &Verdict,
        mode: WriteMode,
    ) -> Result<WrittenFields> {
        let today = self.inputs.settings.today();
        let mut update = derived_update(
            schema,
            verdict.bucket,
            &VerdictSummary::from(verdict.clone()),
            today,
        );
        update.defaults = Values::new();
        let mut written = WrittenFields::default();
        if !update.values.is_empty() {
            written = self
                .store
                .update(schema, job_id, &update, mode)
                .await
                .or_else(as_warning)?;
        }
        if mode == WriteMode::Write {
            self.keep_verdict(
                job_id,
                SavedVerdict::new(verdict, today)?,
                RecordChange::default(),
            )
            .await?;
        }
        Ok(written)
    }

    /// Applies `change` together with `verdict`, which is an event unless it is the saved one
    /// again.
    pub(super) async fn keep_verdict(
        &self,
        job_id: &str,
        verdict: SavedVerdict,
        mut change: RecordChange,
    ) -> Result<()> {
        if self.records.verdict(job_id).await?.as_ref() != Some(&verdict.json) {
            change.events.push(verdict.event());
            change.verdict = Some(verdict);
        }
        self.records.apply(vec![(job_id.to_owned(), change)]).await
    }
}

/// For a write whose values are also kept locally: that the tracker has no place for any of them is
/// no failure.
pub(super) fn as_warning(error: Error) -> Result<WrittenFields> {
    match error.kind() {
        ErrorKind::InvalidInput => Ok(WrittenFields {
            values: Values::new(),
            warnings: vec![error.message().to_owned()],
        }),
        _ => Err(error),
    }
}

/// The person's own `values` that the tracker has not `written`, and which the record is to keep
/// instead.
pub(super) fn unplaced(
    schema: &Schema,
    values: &Values,
    written: &Values,
    warnings: &mut Vec<String>,
) -> Values {
    let mut unplaced = values.clone();
    unplaced.retain(|key, _| is_own(schema, key) && !written.contains_key(key));
    let kept = unplaced.iter().filter(|(_, value)| !value.is_empty());
    warnings.extend(kept.map(|(key, _)| {
        format!("the tracker has no column for `{key}`, so it is kept on this machine")
    }));
    unplaced
}

/// Whether `key` is for the person to fill in: neither the status nor a verdict's field.
pub(super) fn is_own(schema: &Schema, key: &str) -> bool {
    key != STATUS
        && schema
            .field(key)
            .is_none_or(|field| field.derived.is_none())
}

/// Gives the row the fields that were [`unplaced`].
fn with_local_fields(mut tracked: Tracked, schema: &Schema) -> Tracked {
    let Tracked { row, record, .. } = &mut tracked;
    let is_field =
        |key: &String| (key == LINK || schema.field(key).is_some()) && is_own(schema, key);
    let local: Vec<_> = record
        .extra
        .extract_if(.., |key, _| is_field(key) && row.get(key).is_none())
        .collect();
    row.values.extend(local);
    tracked
}
