//! The latest verdict of an application.

use jiff::civil::Date;
use jobfit_base::error::{Error, Result};
use jobfit_engine::fit::{Bucket, Verdict, VerdictSummary};
use serde_json::Value;

use super::Rating;
use crate::store::tracking::{Event, EventKind};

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
        let json = serde_json::to_value(verdict).map_err(Error::internal)?;
        Ok(Self { rating, json })
    }

    /// A verdict that a caller wrote, with the `bucket` that jobfit recomputed from its layers. The
    /// caller's score is kept only if the caller named that same bucket.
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
        let resume_id = verdict.rest.get("resume_id").and_then(Value::as_str);
        let rating = Rating {
            bucket,
            score,
            resume_id: resume_id.map(str::to_owned),
            on: on.to_string(),
        };
        let json = serde_json::to_value(kept).map_err(Error::internal)?;
        Ok(Self { rating, json })
    }

    /// The entry for the history, such as "Good Fit, score 71, resume `baker`".
    pub fn event(&self) -> Event {
        let rating = &self.rating;
        let mut parts = vec![rating.bucket.to_string()];
        parts.extend(rating.score.map(|n| format!("score {:.0}", n.floor())));
        parts.extend(rating.resume_id.iter().map(|id| format!("resume `{id}`")));
        Event {
            on: rating.on.clone(),
            kind: EventKind::Verdict,
            value: Some(parts.join(", ")),
            person: None,
        }
    }
}
