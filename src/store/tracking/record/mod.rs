//! What is kept of an application beside its row: the posting, the verdict, imported columns and
//! whether it is archived. It stays in the local database, whichever tracker holds the row.
//!
//! Nothing here checks an id: take it from a [`TrackerRow`], which also gives it the tracker's own
//! spelling.

mod change;
pub(super) mod copy;

use std::{
    collections::{HashMap, HashSet},
    fs::File,
};

use jobfit_base::{
    error::{Error, Result},
    text::Sketch,
};
use jobfit_engine::{fit::Bucket, posting::Posting};
use rusqlite::{Connection, OptionalExtension};
use serde_json::Value;

pub(crate) use self::change::{NewApplication, RecordChange, SavedPosting, SavedVerdict};
use super::{Event, HistoryEntry, TrackerBackEnd, TrackerRow, Values, history};
use crate::store::db::{Database, from_json};

/// The part of a record that is quick to read for every application.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Record {
    pub archived: bool,
    pub has_posting: bool,
    /// Of the latest verdict.
    pub rating: Option<Rating>,
    /// Imported columns that the schema has no field for, by their heading.
    pub extra: Values,
}

/// The outcome of a verdict.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rating {
    pub bucket: Bucket,
    /// A verdict that an assistant wrote may have neither a score nor a resume.
    pub score: Option<f64>,
    pub resume_id: Option<String>,
    /// The day, as YYYY-MM-DD.
    pub on: String,
}

/// A row with its record and history.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tracked {
    pub row: TrackerRow,
    pub record: Record,
    /// In the order in which they happened.
    pub events: Vec<Event>,
}

/// The records of one tracker's applications.
#[derive(Clone)]
pub(crate) struct Records {
    database: Database,
    tracker: TrackerBackEnd,
}

impl Records {
    pub fn new(database: Database, tracker: TrackerBackEnd) -> Self {
        Self { database, tracker }
    }

    /// Held from looking for a row to adding it, so that two processes cannot both find none.
    pub async fn lock(&self) -> Result<File> {
        self.database.lock("tracker.lock").await
    }

    /// Gives each of `rows` its record and history, in two queries.
    pub async fn join(&self, rows: Vec<TrackerRow>) -> Result<Vec<Tracked>> {
        let tracker = self.tracker;
        let read = self.database.read(move |db| {
            let (mut records, mut events) =
                (select(db, tracker, None)?, history::all(db, tracker)?);
            let tracked = rows.into_iter().map(|row| Tracked {
                record: records.remove(&row.job_id).unwrap_or_default(),
                events: events.remove(&row.job_id).unwrap_or_default(),
                row,
            });
            Ok(tracked.collect())
        });
        read.await
    }

    /// Gives one row its record and history.
    pub async fn join_one(&self, row: TrackerRow) -> Result<Tracked> {
        let tracker = self.tracker;
        let read = self.database.read(move |db| {
            let record = select(db, tracker, Some(&row.job_id))?
                .remove(&row.job_id)
                .unwrap_or_default();
            let events = history::EventLog {
                db,
                tracker,
                job_id: &row.job_id,
            }
            .events()?;
            Ok(Tracked {
                row,
                record,
                events,
            })
        });
        read.await
    }

    /// The posting as it was read when it was saved, ready to be judged again.
    pub async fn posting(&self, job_id: &str) -> Result<Option<Posting>> {
        let read = self.of_one(job_id, |db, tracker, job_id| {
            let Some((text, reading)) = saved_posting(db, tracker, job_id)? else {
                return Ok(None);
            };
            match reading.and_then(|reading| serde_json::from_str::<Posting>(&reading).ok()) {
                Some(reading) => Ok(Some(Posting { text, ..reading })),
                None => Posting::parse(&text).map(Some),
            }
        });
        read.await
    }

    pub async fn posting_text(&self, job_id: &str) -> Result<Option<String>> {
        Ok(self
            .of_one(job_id, saved_posting)
            .await?
            .map(|(text, _)| text))
    }

    /// What the posting said before it was saved again, oldest first.
    pub async fn earlier_postings(&self, job_id: &str) -> Result<Vec<String>> {
        self.of_one(job_id, earlier_postings).await
    }

    /// The events with their ids, in the order in which they happened.
    pub async fn entries(&self, job_id: &str) -> Result<Vec<HistoryEntry>> {
        self.of_one(job_id, |db, tracker, job_id| {
            history::EventLog {
                db,
                tracker,
                job_id,
            }
            .entries()
        })
        .await
    }

    /// By id, how much of `sketch` each saved posting shares, where that is at least `least`.
    pub(super) async fn overlaps(
        &self,
        sketch: &Sketch,
        least: f64,
    ) -> Result<HashMap<String, f64>> {
        let (tracker, sketch) = (self.tracker, sketch.clone());
        let read = self.database.read(move |db| {
            let mut query = db.prepare(
                "SELECT job_id, sketch FROM records WHERE tracker = ?1 AND sketch NOT NULL",
            )?;
            let (mut rows, mut overlaps) = (query.query([tracker.label()])?, HashMap::new());
            while let Some(row) = rows.next()? {
                let overlap = sketch.overlap(&Sketch::from_bytes(&row.get::<_, Vec<u8>>(1)?));
                if overlap >= least {
                    overlaps.insert(row.get(0)?, overlap);
                }
            }
            Ok(overlaps)
        });
        read.await
    }

    /// The ids of the applications whose posting has `words` in a row; with `open_ended`, the last
    /// may go on.
    pub(super) async fn postings_with(
        &self,
        words: &str,
        open_ended: bool,
    ) -> Result<HashSet<String>> {
        // In quotes, with its own doubled, any text is a phrase and none of it an operator.
        let phrase = words.replace('"', "\"\"").replace('\0', " ");
        let (tracker, phrase) = (
            self.tracker,
            format!("\"{phrase}\"{}", if open_ended { "*" } else { "" }),
        );
        let read = self.database.read(move |db| {
            let mut query = db.prepare_cached(
                "SELECT job_id FROM saved_postings
                 WHERE tracker = ?1 AND id IN (SELECT rowid FROM posting_words WHERE posting_words MATCH ?2)",
            )?;
            query
                .query_and_then([tracker.label(), &phrase], |row| Ok(row.get(0)?))?
                .collect()
        });
        read.await
    }

    /// The latest verdict: a serialised `Verdict`, or what an assistant pushed.
    pub async fn verdict(&self, job_id: &str) -> Result<Option<Value>> {
        self.of_one(job_id, saved_verdict).await
    }

    /// Applies each change to the application with its id, all or none.
    pub async fn apply(&self, changes: Vec<(String, RecordChange)>) -> Result<()> {
        let tracker = self.tracker;
        let write = self.database.write(move |db| {
            changes
                .iter()
                .try_for_each(|(job_id, change)| change.apply(db, tracker, job_id))
        });
        write.await
    }

    async fn of_one<T: Send + 'static>(
        &self,
        job_id: &str,
        read: fn(&Connection, TrackerBackEnd, &str) -> Result<T>,
    ) -> Result<T> {
        let (tracker, job_id) = (self.tracker, job_id.to_owned());
        self.database
            .read(move |db| read(db, tracker, &job_id))
            .await
    }
}

/// The text, and the rest of its reading as JSON.
fn saved_posting(
    db: &Connection,
    tracker: TrackerBackEnd,
    job_id: &str,
) -> Result<Option<(String, Option<String>)>> {
    let mut query = db.prepare_cached(
        "SELECT text, reading FROM saved_postings WHERE tracker = ?1 AND job_id = ?2",
    )?;
    Ok(query
        .query_row([tracker.label(), job_id], |row| row.try_into())
        .optional()?)
}

fn earlier_postings(db: &Connection, tracker: TrackerBackEnd, job_id: &str) -> Result<Vec<String>> {
    let mut query = db.prepare_cached(
        "SELECT text FROM earlier_postings WHERE tracker = ?1 AND job_id = ?2 ORDER BY id",
    )?;
    query
        .query_and_then([tracker.label(), job_id], |row| Ok(row.get(0)?))?
        .collect()
}

fn saved_verdict(db: &Connection, tracker: TrackerBackEnd, job_id: &str) -> Result<Option<Value>> {
    let mut query =
        db.prepare_cached("SELECT verdict FROM saved_verdicts WHERE tracker = ?1 AND job_id = ?2")?;
    let json: Option<String> = query
        .query_row([tracker.label(), job_id], |row| row.get(0))
        .optional()?;
    // An imported or early verdict may still hold the fences that a model copied into it.
    let plain = |json: String| jobfit_base::text::fence::restore("verdict", &from_json(&json)?);
    json.map(plain).transpose()
}

fn select(
    db: &Connection,
    tracker: TrackerBackEnd,
    only: Option<&str>,
) -> Result<HashMap<String, Record>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT job_id, archived, sketch IS NOT NULL, bucket, score, resume_id, judged_on, extra
         FROM records WHERE tracker = ?1 AND {}",
        if only.is_some() {
            "job_id = ?2"
        } else {
            "?2 IS NULL"
        }
    ))?;
    let records = query.query_and_then((tracker.label(), only), |row| {
        let rating = match row.get::<_, Option<String>>(3)? {
            Some(bucket) => Some(Rating {
                bucket: Bucket::from_label(&bucket).map_err(Error::internal)?,
                score: row.get(4)?,
                resume_id: row.get(5)?,
                on: row.get(6)?,
            }),
            None => None,
        };
        let extra = row
            .get::<_, Option<String>>(7)?
            .as_deref()
            .map(from_json)
            .transpose()?
            .unwrap_or_default();
        Ok((
            row.get(0)?,
            Record {
                archived: row.get(1)?,
                has_posting: row.get(2)?,
                rating,
                extra,
            },
        ))
    })?;
    records.collect()
}
