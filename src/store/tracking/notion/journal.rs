//! A local log of this machine's writes to Notion. Notion cannot say whether a request that got no
//! reply was carried out, and its queries show new rows late.

use std::collections::HashMap;

use jiff::{Timestamp, civil::Date};
use jobfit_base::error::Result;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use super::{TRACKER, id::Id};
use crate::store::{
    db::{Database, from_json, to_json},
    tracking::{
        Event, EventKind, NewRow, TrackerRow, Values, record::StoredRecord, schema::STATUS,
    },
};

/// How long after its creation a row may still be missing from a query. A generous guess: Notion
/// names no bound.
const LONGEST_LAG_SECONDS: i64 = 600;

/// A request to make a row.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Attempt {
    pub values: Values,
    /// The values that are jobfit's notes.
    pub notes: Values,
    pub on: Date,
    /// The ids of the rows that had this company and role before, so this attempt made none of
    /// them.
    pub namesakes: Vec<String>,
}

impl Attempt {
    pub fn row(&self) -> NewRow {
        NewRow::forced(self.values.clone(), self.on)
    }
}

#[derive(Clone)]
pub(super) struct JournalEntry {
    sequence: i64,
    pub attempt: Attempt,
    /// `None` while it is unknown whether Notion saved the row.
    pub page: Option<Id>,
    /// Whether a query may not show the row yet.
    pub recent: bool,
}

pub(super) struct Journal(pub Database);

impl Journal {
    /// Notes an attempt before it is sent, so that it is known even if this process dies.
    pub async fn begin(&self, source: &Id, attempt: Attempt) -> Result<JournalEntry> {
        let source = source.clone();
        let write = self.0.write(move |db| {
            let now = Timestamp::now().as_second();
            let sql =
                "INSERT INTO notion_creates (data_source, attempt, sent_at) VALUES (?1, ?2, ?3)";
            db.execute(sql, params![source.as_str(), to_json(&attempt)?, now])?;
            Ok(JournalEntry {
                sequence: db.last_insert_rowid(),
                attempt,
                page: None,
                recent: true,
            })
        });
        write.await
    }

    /// Notes that the attempt made `page`, whose history starts here.
    pub async fn succeed(&self, entry: &JournalEntry, page: &Id) -> Result<()> {
        let (entry, page) = (entry.clone(), page.clone());
        let write = self.0.write(move |db| {
            let sql = "UPDATE notion_creates SET page_id = ?1 WHERE sequence = ?2";
            db.execute(sql, params![page.as_str(), entry.sequence])?;
            remember_notes(db, &page, &entry.attempt.notes)?;
            let created = Event::new(EventKind::Created, None, entry.attempt.on);
            StoredRecord::new(db, TRACKER, page.as_str()).add_event(&created)
        });
        write.await
    }

    /// Drops an attempt that made nothing.
    pub async fn forget(&self, entry: &JournalEntry) -> Result<()> {
        let sql = "DELETE FROM notion_creates WHERE sequence = ?1";
        self.0.execute(sql, [entry.sequence]).await
    }

    /// Whether it is still unknown, of any attempt, if Notion saved its row.
    pub async fn has_open_attempts(&self) -> Result<bool> {
        let sql = "SELECT 1 FROM notion_creates WHERE page_id IS NULL";
        self.0.read(|db| Ok(db.prepare(sql)?.exists([])?)).await
    }

    /// The attempts that are recent or still open, oldest first.
    pub async fn unsettled(&self, source: &Id) -> Result<Vec<JournalEntry>> {
        let since = Timestamp::now().as_second() - LONGEST_LAG_SECONDS;
        let sql = "SELECT sequence, attempt, page_id, sent_at > ?2 FROM notion_creates
                   WHERE data_source = ?1 AND (sent_at > ?2 OR page_id IS NULL) ORDER BY sequence";
        let read = self.0.select(sql, (source.to_string(), since), |row| {
            let (sequence, attempt, page, recent): (i64, String, Option<String>, bool) =
                row.try_into()?;
            Ok(JournalEntry {
                sequence,
                attempt: from_json(&attempt)?,
                page: page.as_deref().and_then(Id::of_page),
                recent,
            })
        });
        read.await
    }

    /// The order in which this machine made its rows, by page id.
    pub async fn order(&self) -> Result<HashMap<String, i64>> {
        let sql = "SELECT page_id, sequence FROM notion_creates WHERE page_id IS NOT NULL";
        self.0.select(sql, (), |row| Ok(row.try_into()?)).await
    }

    /// The notes that jobfit last wrote to `page`.
    pub async fn notes(&self, page: &Id) -> Result<Values> {
        let sql = "SELECT key, notes FROM notion_notes WHERE page_id = ?1";
        let page = [page.to_string()];
        self.0.select(sql, page, |row| Ok(row.try_into()?)).await
    }

    /// Call it once Notion has saved `written` over the row as it was `before`. `notes` are the
    /// written values that are jobfit's notes. With a day `on`, a change of status becomes an
    /// event.
    pub async fn updated(
        &self,
        page: Id,
        mut before: TrackerRow,
        written: Values,
        notes: Values,
        on: Option<Date>,
    ) -> Result<()> {
        let write = self.0.write(move |db| {
            remember_notes(db, &page, &notes)?;
            let Some(on) = on else { return Ok(()) };
            let history = StoredRecord::new(db, TRACKER, page.as_str());
            // A status that was set in Notion, or saved despite an error, has no event yet.
            if !history.ends_in(before.get(STATUS).unwrap_or_default())? {
                before.values.remove(STATUS);
            }
            history.add_status_change(&before, &written, on)
        });
        write.await
    }
}

fn remember_notes(db: &Connection, page: &Id, notes: &Values) -> Result<()> {
    let sql = "REPLACE INTO notion_notes (page_id, key, notes) VALUES (?1, ?2, ?3)";
    for (key, notes) in notes {
        db.execute(sql, [page.as_str(), key, notes])?;
    }
    Ok(())
}
