//! What is kept of an application beside its row: the posting, the verdict, imported columns and
//! whether it is archived. It stays in the local database, whichever tracker holds the row.
//! Nothing here checks an id. Take it from a [`TrackerRow`], since a back end may accept several
//! spellings of one id and records are kept under its own.

mod change;
mod posting;
mod stored;
mod verdict;

use std::{
    collections::{HashMap, HashSet},
    fs::File,
};

use jobfit_base::{error::Result, text::Sketch};
use jobfit_engine::{fit::Bucket, posting::Posting};
use rusqlite::{Connection, params};
use serde_json::Value;

pub(super) use self::stored::StoredRecord;
pub(crate) use self::{
    change::{NewApplication, RecordChange},
    posting::SavedPosting,
    verdict::SavedVerdict,
};
use super::{Event, HistoryEntry, TrackerRow, Values, history};
use crate::{store::db::Database, system::disk};

/// What a back end's records are filed under in the local database. It must never change.
pub(super) type TrackerName = &'static str;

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

/// An application's posting and verdict, as they were at one moment.
#[derive(PartialEq)]
pub(crate) struct SavedWork {
    pub posting: Option<SavedPosting>,
    pub verdict: Option<Value>,
}

/// The records of one tracker's applications.
#[derive(Clone)]
pub(crate) struct Records {
    pub(super) database: Database,
    pub(super) tracker: TrackerName,
}

impl Records {
    pub(super) fn new(database: &Database, tracker: TrackerName) -> Self {
        let database = database.clone();
        Self { database, tracker }
    }

    /// Hold it from looking for a row to adding it, so that two processes cannot both find none.
    pub async fn lock(&self) -> Result<File> {
        self.database.lock("tracker.lock").await
    }

    /// Gives each of `rows` its record and history, in two queries.
    pub async fn join(&self, rows: Vec<TrackerRow>) -> Result<Vec<Tracked>> {
        let tracker = self.tracker;
        let read = self.database.read(move |db| {
            let mut records = stored::summaries(db, tracker)?;
            let mut events = history::all(db, tracker)?;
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
        let read = self.read(&row.job_id, |it| Ok((it.summary()?, it.events()?)));
        let (record, events) = read.await?;
        Ok(Tracked {
            row,
            record,
            events,
        })
    }

    /// The saved posting as today's reader reads it; see [`SavedPosting::read`]. It writes nothing.
    pub async fn posting(&self, job_id: &str) -> Result<Option<Posting>> {
        let saved = self.read(job_id, |it| it.posting()).await?;
        disk::blocking(move || saved.map(|saved| saved.read()).transpose()).await
    }

    pub async fn posting_text(&self, job_id: &str) -> Result<Option<String>> {
        let saved = self.read(job_id, |it| it.posting()).await?;
        Ok(saved.map(|saved| saved.text))
    }

    /// The latest verdict: a serialised `Verdict`, or what an assistant pushed.
    pub async fn verdict(&self, job_id: &str) -> Result<Option<Value>> {
        self.read(job_id, |it| it.verdict()).await
    }

    pub async fn saved_work(&self, job_id: &str) -> Result<SavedWork> {
        let read = self.read(job_id, |it| Ok((it.posting()?, it.verdict()?)));
        let (posting, verdict) = read.await?;
        Ok(SavedWork { posting, verdict })
    }

    /// What the posting said before it was saved again, oldest first.
    pub async fn earlier_postings(&self, job_id: &str) -> Result<Vec<String>> {
        self.read(job_id, |it| it.earlier_postings()).await
    }

    /// In the order in which they happened.
    pub async fn events(&self, job_id: &str) -> Result<Vec<Event>> {
        self.read(job_id, |it| it.events()).await
    }

    /// The events with their ids, in the order in which they happened.
    pub async fn entries(&self, job_id: &str) -> Result<Vec<HistoryEntry>> {
        self.read(job_id, |it| it.entries()).await
    }

    /// By id, how much of `sketch` each saved posting shares, where that is at least `least`.
    pub(super) async fn overlaps(
        &self,
        sketch: Sketch,
        least: f64,
    ) -> Result<HashMap<String, f64>> {
        let tracker = self.tracker;
        let read = self.database.read(move |db| {
            let sql = "SELECT job_id, sketch FROM records WHERE tracker = ?1 AND sketch NOT NULL";
            let mut query = db.prepare(sql)?;
            let (mut rows, mut overlaps) = (query.query([tracker])?, HashMap::new());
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

    /// The ids of the applications whose posting has `words` in a row. With `as_prefix`, the last
    /// word may be the start of a longer one.
    pub(super) async fn postings_with(
        &self,
        words: &str,
        as_prefix: bool,
    ) -> Result<HashSet<String>> {
        // To the full-text index, text in double quotes is a phrase and never an operator.
        let phrase = words.replace('"', "\"\"").replace('\0', " ");
        let phrase = format!("\"{phrase}\"{}", if as_prefix { "*" } else { "" });
        let sql = "SELECT job_id FROM saved_postings WHERE tracker = ?1
                   AND id IN (SELECT rowid FROM posting_words WHERE posting_words MATCH ?2)";
        let params = (self.tracker, phrase);
        self.database
            .select(sql, params, |row| Ok(row.get(0)?))
            .await
    }

    /// Applies all of `change` or, if it fails, none.
    pub async fn apply(&self, job_id: &str, change: RecordChange) -> Result<()> {
        self.write(job_id, move |it| it.apply(&change)).await
    }

    /// Stores what `saved` was just `read` as, if its parse is old and nobody has replaced it
    /// since. The posting has not changed, so this leaves no trace in the history.
    pub async fn refresh_parse(
        &self,
        job_id: &str,
        saved: &SavedPosting,
        read: &Posting,
    ) -> Result<()> {
        let Some(fresh) = saved.refreshed(read) else {
            return Ok(());
        };
        let old = saved.parse.clone();
        let sql = "UPDATE saved_postings SET reading = ?3
                   WHERE tracker = ?1 AND job_id = ?2 AND text = ?4 AND reading IS ?5";
        let write = self.write(job_id, move |it| {
            it.execute(sql, params![fresh.parse, fresh.text, old])
        });
        write.await
    }

    async fn read<T: Send + 'static>(
        &self,
        job_id: &str,
        work: fn(StoredRecord) -> Result<T>,
    ) -> Result<T> {
        let (tracker, job_id) = (self.tracker, job_id.to_owned());
        let work = move |db: &Connection| work(StoredRecord::new(db, tracker, &job_id));
        self.database.read(work).await
    }

    pub(super) async fn write(
        &self,
        job_id: &str,
        work: impl FnOnce(StoredRecord) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let (tracker, job_id) = (self.tracker, job_id.to_owned());
        let work = move |db: &Connection| work(StoredRecord::new(db, tracker, &job_id));
        self.database.write(work).await
    }
}
