//! Writing to a record.

use jiff::civil::Date;
use jobfit_base::{
    error::{Error, Result},
    text::Sketch,
};
use jobfit_engine::{
    fit::{Bucket, Verdict, VerdictSummary},
    posting::Posting,
};
use rusqlite::{Connection, params};
use serde_json::Value;

use super::Rating;
use crate::store::{
    db::to_json,
    tracking::{Event, EventKind, TrackerBackEnd, Values, history::EventLog},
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

/// An application that comes with a past, as from an import.
#[derive(Clone, Debug)]
pub(crate) struct NewApplication {
    /// By the key of a schema field; at least the company and the role.
    pub values: Values,
    /// The day of its `created` event, which is the only event that is added unasked.
    pub on: Date,
    pub record: RecordChange,
}

#[derive(Clone, Debug)]
pub(crate) struct SavedPosting {
    text: String,
    /// The rest of the [`Posting`], as JSON.
    reading: Option<String>,
    sketch: Sketch,
}

impl SavedPosting {
    pub fn new(posting: &Posting) -> Result<Self> {
        let reading = to_json(&Posting {
            text: String::new(),
            ..posting.clone()
        })?;
        Ok(Self::from_parts(posting.text.clone(), Some(reading)))
    }

    pub(super) fn from_parts(text: String, reading: Option<String>) -> Self {
        Self {
            sketch: Sketch::of(&text),
            text,
            reading,
        }
    }

    /// Text that has not been read as a posting, and need not be one.
    pub fn from_text(text: String) -> Self {
        Self::from_parts(text, None)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn sketch(&self) -> &Sketch {
        &self.sketch
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SavedVerdict {
    pub rating: Rating,
    pub json: Value,
}

impl SavedVerdict {
    pub fn new(verdict: &Verdict, on: Date) -> Result<Self> {
        let rating = Rating {
            bucket: verdict.bucket,
            score: Some(verdict.score),
            resume_id: Some(verdict.resume_id.clone()),
            on: on.to_string(),
        };
        Ok(Self {
            rating,
            json: serde_json::to_value(verdict).map_err(Error::internal)?,
        })
    }

    /// A caller's verdict, with the `bucket` that its layers lead to. Its score counts only if it
    /// agreed on that.
    pub fn pushed(verdict: &VerdictSummary, bucket: Bucket, on: Date) -> Result<Self> {
        let mut kept = verdict.clone();
        kept.bucket = Some(bucket);
        let score = verdict.rest.get("score").and_then(Value::as_f64);
        let score =
            score.filter(|score| verdict.bucket == Some(bucket) && (0.0..=100.0).contains(score));
        // `evaluate --json` adds the source, and the row if it tracked the posting.
        kept.rest.retain(|key, _| {
            !["source", "application"].contains(&key.as_str())
                && (key != "score" || score.is_some())
        });
        let resume_id = verdict
            .rest
            .get("resume_id")
            .and_then(Value::as_str)
            .map(str::to_owned);
        let json = serde_json::to_value(kept).map_err(Error::internal)?;
        Ok(Self {
            rating: Rating {
                bucket,
                score,
                resume_id,
                on: on.to_string(),
            },
            json,
        })
    }

    /// The entry for the history, such as "Good Fit, score 71, resume `baker`".
    pub fn event(&self) -> Event {
        let Rating {
            bucket,
            score,
            resume_id,
            on,
        } = &self.rating;
        let mut parts = vec![bucket.to_string()];
        parts.extend(score.map(|score| format!("score {:.0}", score.floor())));
        parts.extend(resume_id.as_ref().map(|id| format!("resume `{id}`")));
        Event {
            on: on.clone(),
            kind: EventKind::Verdict,
            value: Some(parts.join(", ")),
            person: None,
        }
    }
}

impl RecordChange {
    pub(in crate::store::tracking) fn apply(
        &self,
        db: &Connection,
        tracker: TrackerBackEnd,
        job_id: &str,
    ) -> Result<()> {
        let history = EventLog {
            db,
            tracker,
            job_id,
        };
        self.wrong_event
            .into_iter()
            .try_for_each(|event_id| history.remove(event_id))?;
        self.events
            .iter()
            .try_for_each(|event| history.add(event))?;

        let tracker = tracker.label();
        let run = |sql: &str, values: &[&dyn rusqlite::ToSql]| -> Result<()> {
            db.prepare_cached(sql)?
                .execute(&*[params![tracker, job_id], values].concat())?;
            Ok(())
        };
        let set = |columns: &str, values: &[&dyn rusqlite::ToSql]| {
            run(
                &format!("UPDATE records SET {columns} WHERE tracker = ?1 AND job_id = ?2"),
                values,
            )
        };
        run(
            "INSERT OR IGNORE INTO records (tracker, job_id) VALUES (?1, ?2)",
            &[],
        )?;
        for text in &self.earlier_postings {
            run(
                "INSERT INTO earlier_postings (tracker, job_id, text) VALUES (?1, ?2, ?3)",
                params![text],
            )?;
        }
        if let Some(SavedPosting {
            text,
            reading,
            sketch,
        }) = &self.posting
        {
            run(
                "INSERT INTO earlier_postings (tracker, job_id, text)
                 SELECT tracker, job_id, text FROM saved_postings WHERE tracker = ?1 AND job_id = ?2 AND text != ?3",
                params![text],
            )?;
            // REPLACE would not run the trigger that keeps the word index right.
            run(
                "DELETE FROM saved_postings WHERE tracker = ?1 AND job_id = ?2",
                &[],
            )?;
            run(
                "INSERT INTO saved_postings (tracker, job_id, text, reading) VALUES (?1, ?2, ?3, \
                 ?4)",
                params![text, reading],
            )?;
            set("sketch = ?3", params![sketch.to_bytes()])?;
        }
        if let Some(SavedVerdict { rating, json }) = &self.verdict {
            run(
                "REPLACE INTO saved_verdicts (tracker, job_id, verdict) VALUES (?1, ?2, ?3)",
                params![to_json(json)?],
            )?;
            set(
                "bucket = ?3, score = ?4, resume_id = ?5, judged_on = ?6",
                params![
                    rating.bucket.label(),
                    rating.score,
                    rating.resume_id,
                    rating.on
                ],
            )?;
        }
        if let Some(archived) = self.archived {
            set("archived = ?3", params![archived])?;
        }
        if !self.extra.is_empty() {
            let patch = self
                .extra
                .iter()
                .map(|(name, value)| (name, Some(value).filter(|value| !value.is_empty())));
            let patch = to_json(&patch.collect::<std::collections::BTreeMap<_, _>>())?;
            set(
                "extra = json_patch(coalesce(extra, '{}'), ?3)",
                params![patch],
            )?;
        }
        Ok(())
    }
}
