//! Writing to a record.

use std::collections::BTreeMap;

use jiff::civil::Date;
use jobfit_base::error::Result;
use rusqlite::{ToSql, params};

use super::{SavedPosting, SavedVerdict, StoredRecord};
use crate::store::{
    db::to_json,
    tracking::{Event, Values},
};

/// What to write to one application's record. Whatever is left at its default stays as it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct RecordChange {
    /// Replaces the saved one, whose text is kept if it differs.
    pub posting: Option<SavedPosting>,
    /// Texts that the posting had before.
    pub earlier_postings: Vec<String>,
    /// Replaces the saved one. It adds no event by itself: see [`SavedVerdict::event`].
    pub verdict: Option<SavedVerdict>,
    pub archived: Option<bool>,
    /// Added to the imported columns; an empty value removes one.
    pub extra: Values,
    /// Added to the history.
    pub events: Vec<Event>,
    /// The id of an event to take out of the history.
    pub wrong_event: Option<i64>,
}

/// An application to add together with its record and history, as an import does.
#[derive(Clone, Debug)]
pub(crate) struct NewApplication {
    /// By the key of a schema field; at least the company and the role.
    pub values: Values,
    /// The day of its `created` event. Every other event must be in `record`.
    pub on: Date,
    pub record: RecordChange,
}

impl RecordChange {
    pub fn with_extra(extra: Values) -> Self {
        Self {
            extra,
            ..Self::default()
        }
    }
}

impl StoredRecord<'_> {
    pub fn apply(&self, change: &RecordChange) -> Result<()> {
        if let Some(event_id) = change.wrong_event {
            self.remove_event(event_id)?;
        }
        for event in &change.events {
            self.add_event(event)?;
        }
        let create = "INSERT OR IGNORE INTO records (tracker, job_id) VALUES (?1, ?2)";
        self.execute(create, &[])?;
        for text in &change.earlier_postings {
            let sql = "INSERT INTO earlier_postings (tracker, job_id, text) VALUES (?1, ?2, ?3)";
            self.execute(sql, params![text])?;
        }
        if let Some(posting) = &change.posting {
            self.replace_posting(posting)?;
        }
        if let Some(SavedVerdict { rating, json }) = &change.verdict {
            let sql = "REPLACE INTO saved_verdicts (tracker, job_id, verdict) VALUES (?1, ?2, ?3)";
            self.execute(sql, params![to_json(json)?])?;
            let bucket = rating.bucket.label();
            self.set(
                "bucket = ?3, score = ?4, resume_id = ?5, judged_on = ?6",
                params![bucket, rating.score, rating.resume_id, rating.on],
            )?;
        }
        if let Some(archived) = change.archived {
            self.set("archived = ?3", params![archived])?;
        }
        if !change.extra.is_empty() {
            // In a JSON patch, null removes the key.
            let or_null =
                |(name, value)| (name, Some(value).filter(|text: &&String| !text.is_empty()));
            let patch: BTreeMap<_, _> = change.extra.iter().map(or_null).collect();
            let columns = "extra = json_patch(coalesce(extra, '{}'), ?3)";
            self.set(columns, params![to_json(&patch)?])?;
        }
        Ok(())
    }

    fn replace_posting(&self, posting: &SavedPosting) -> Result<()> {
        self.execute(
            "INSERT INTO earlier_postings (tracker, job_id, text)
             SELECT tracker, job_id, text FROM saved_postings
             WHERE tracker = ?1 AND job_id = ?2 AND text != ?3",
            params![posting.text],
        )?;
        // REPLACE would not run the trigger that keeps the word index right.
        let delete = "DELETE FROM saved_postings WHERE tracker = ?1 AND job_id = ?2";
        self.execute(delete, &[])?;
        self.execute(
            "INSERT INTO saved_postings (tracker, job_id, text, reading) VALUES (?1, ?2, ?3, ?4)",
            params![posting.text, posting.parse],
        )?;
        self.set("sketch = ?3", params![posting.sketch().to_bytes()])
    }

    fn set(&self, columns: &str, values: &[&dyn ToSql]) -> Result<()> {
        let sql = format!("UPDATE records SET {columns} WHERE tracker = ?1 AND job_id = ?2");
        self.execute(&sql, values)
    }
}
