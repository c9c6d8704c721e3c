//! The SQL that reads one application's record.

use std::collections::HashMap;

use jobfit_base::error::{Error, Result};
use jobfit_engine::fit::Bucket;
use rusqlite::{Connection, ToSql, params};
use serde_json::Value;

use super::{Rating, Record, SavedPosting, TrackerName};
use crate::store::db::{execute, from_json, select};

/// One application's record and history, within a transaction that the caller has opened.
pub(in crate::store::tracking) struct StoredRecord<'a> {
    db: &'a Connection,
    tracker: TrackerName,
    job_id: &'a str,
}

impl<'a> StoredRecord<'a> {
    pub fn new(db: &'a Connection, tracker: TrackerName, job_id: &'a str) -> Self {
        Self {
            db,
            tracker,
            job_id,
        }
    }

    /// Runs `sql`, in which ?1 is the tracker, ?2 the application's id, and `values` follow.
    pub fn execute(&self, sql: &str, values: &[&dyn ToSql]) -> Result<()> {
        let values = [params![self.tracker, self.job_id], values].concat();
        execute(self.db, sql, &*values)
    }

    /// Reads each row of `sql`, in which ?1 is the tracker and ?2 the application's id.
    pub fn query<T>(&self, sql: &str, read: fn(&rusqlite::Row) -> Result<T>) -> Result<Vec<T>> {
        select(self.db, sql, [self.tracker, self.job_id], read)
    }

    pub fn summary(&self) -> Result<Record> {
        let sql = format!("{SUMMARIES} AND job_id = ?2");
        let found = self.query(&sql, summary)?.pop();
        Ok(found.map(|(_, record)| record).unwrap_or_default())
    }

    pub fn posting(&self) -> Result<Option<SavedPosting>> {
        let sql = "SELECT text, reading FROM saved_postings WHERE tracker = ?1 AND job_id = ?2";
        let found = self.query(sql, |row| Ok(row.try_into()?))?.pop();
        Ok(found.map(|(text, parse)| SavedPosting { text, parse }))
    }

    pub fn earlier_postings(&self) -> Result<Vec<String>> {
        let sql =
            "SELECT text FROM earlier_postings WHERE tracker = ?1 AND job_id = ?2 ORDER BY id";
        self.query(sql, |row| Ok(row.get(0)?))
    }

    pub fn verdict(&self) -> Result<Option<Value>> {
        let sql = "SELECT verdict FROM saved_verdicts WHERE tracker = ?1 AND job_id = ?2";
        let json: Option<String> = self.query(sql, |row| Ok(row.get(0)?))?.pop();
        // An imported or early verdict may still hold the fences that a model copied into it.
        let plain = |json: String| jobfit_base::text::fence::restore("verdict", &from_json(&json)?);
        json.map(plain).transpose()
    }
}

const SUMMARIES: &str = "
    SELECT job_id, archived, sketch IS NOT NULL, bucket, score, resume_id, judged_on,
           coalesce(extra, '{}')
    FROM records WHERE tracker = ?1";

/// The record of each application in `tracker` that has one, by id.
pub(super) fn summaries(db: &Connection, tracker: TrackerName) -> Result<HashMap<String, Record>> {
    select(db, SUMMARIES, [tracker], summary)
}

fn summary(row: &rusqlite::Row) -> Result<(String, Record)> {
    let rating = match row.get::<_, Option<String>>(3)? {
        Some(bucket) => Some(Rating {
            bucket: Bucket::from_label(&bucket).map_err(Error::internal)?,
            score: row.get(4)?,
            resume_id: row.get(5)?,
            on: row.get(6)?,
        }),
        None => None,
    };
    let record = Record {
        archived: row.get(1)?,
        has_posting: row.get(2)?,
        rating,
        extra: from_json(&row.get::<_, String>(7)?)?,
    };
    Ok((row.get(0)?, record))
}
