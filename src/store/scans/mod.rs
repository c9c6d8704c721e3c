//! Saved boards, their openings and the work done on them, in the local database.

mod types;

use std::fs::File;

use jobfit_base::error::{Error, Result};
use rusqlite::Connection;

pub(crate) use self::types::*;
use super::db::{Database, execute, from_json, select, to_json};

pub(crate) struct ScanStore(Database);

impl ScanStore {
    pub fn new(database: Database) -> Self {
        Self(database)
    }

    /// Hold it for a whole scan. Two at once would both report the same news.
    pub async fn lock(&self) -> Result<File> {
        self.0.lock("scan.lock").await
    }

    /// Every saved board, by address.
    pub async fn boards(&self) -> Result<Vec<SavedBoard>> {
        let sql = "SELECT url, titles, scanned_on FROM boards ORDER BY url";
        let read = self.0.read(|db| {
            select(db, sql, [], |row| {
                let (url, titles, scanned_on): (String, String, String) = row.try_into()?;
                Ok(SavedBoard {
                    openings: openings(db, &url)?,
                    titles: from_json(&titles)?,
                    url,
                    scanned_on,
                })
            })
        });
        read.await
    }

    /// Replaces what is known of these boards, all or none.
    pub async fn save(&self, boards: Vec<SavedBoard>) -> Result<()> {
        self.0
            .write(move |db| boards.iter().try_for_each(|board| replace(db, board)))
            .await
    }

    pub async fn forget(&self, urls: Vec<String>) -> Result<()> {
        let write = self.0.write(move |db| {
            for url in urls {
                db.execute("DELETE FROM boards WHERE url = ?1", [url])?;
            }
            let sql = "DELETE FROM opening_readings WHERE board NOT IN (SELECT url FROM boards)";
            execute(db, sql, [])
        });
        write.await
    }

    /// A result whose advert cannot be read is left out, so the next scan fetches it again.
    pub async fn results(&self, board: &str) -> Result<ScanResults> {
        let sql = "SELECT id, reading FROM opening_readings WHERE board = ?1";
        let board = [board.to_owned()];
        let rows: Vec<_> = self.0.select(sql, board, |row| Ok(row.try_into()?)).await?;
        let readable = |(id, json): (String, String)| Some((id, from_json(&json).ok()?));
        Ok(rows.into_iter().filter_map(readable).collect())
    }

    /// Stores one result at once, so that an interrupted scan does not lose it.
    pub async fn keep(&self, board: &str, id: &str, result: &ScanResult) -> Result<()> {
        let row = [board.to_owned(), id.to_owned(), to_json(result)?];
        let sql = "REPLACE INTO opening_readings (board, id, reading) VALUES (?1, ?2, ?3)";
        self.0.execute(sql, row).await
    }
}

fn openings(db: &Connection, board: &str) -> Result<Vec<SeenOpening>> {
    let sql = "SELECT id, url, title, first_seen, standing, was_shown FROM openings
               WHERE board = ?1 ORDER BY rowid";
    select(db, sql, [board], |row| {
        Ok(SeenOpening {
            id: row.get(0)?,
            url: row.get(1)?,
            title: row.get(2)?,
            first_seen: row.get(3)?,
            state: OpeningState::from_label(&row.get::<_, String>(4)?).map_err(Error::internal)?,
            was_shown: row.get(5)?,
        })
    })
}

fn replace(db: &Connection, board: &SavedBoard) -> Result<()> {
    db.execute("DELETE FROM boards WHERE url = ?1", [&board.url])?;
    db.execute(
        "INSERT INTO boards (url, titles, scanned_on) VALUES (?1, ?2, ?3)",
        [&board.url, &to_json(&board.titles)?, &board.scanned_on],
    )?;
    let mut insert = db.prepare_cached(
        "INSERT INTO openings (board, id, url, title, first_seen, standing, was_shown)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
    )?;
    for it in &board.openings {
        let (board, state) = (&board.url, it.state.label());
        insert.execute((
            board,
            &it.id,
            &it.url,
            &it.title,
            &it.first_seen,
            state,
            it.was_shown,
        ))?;
    }
    let sql = "DELETE FROM opening_readings WHERE board = ?1
               AND id NOT IN (SELECT id FROM openings WHERE board = ?1 AND standing != ?2)";
    execute(db, sql, [&board.url, OpeningState::Closed.label()])
}
