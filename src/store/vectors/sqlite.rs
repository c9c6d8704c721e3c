//! Resumes in the local database. One resume has a few hundred chunks at most, so search is exact.

use async_trait::async_trait;
use jobfit_base::error::{Error, Result};
use jobfit_engine::embedding::{ModelId, Vector};
use rusqlite::{Connection, OptionalExtension, params};

use super::{
    Hit, IndexedChunk, IndexedResume, Indexer, ResumeEntry, VectorStore, nearest, other_model_error,
};
use crate::store::db::{self, Database};

pub(crate) struct SqliteVectorStore {
    database: Database,
    model: ModelId,
}

impl SqliteVectorStore {
    pub fn new(database: Database, model: ModelId) -> Self {
        Self { database, model }
    }
}

#[async_trait]
impl VectorStore for SqliteVectorStore {
    fn describe(&self) -> String {
        format!("SQLite at {}", self.database.path().display())
    }

    async fn replace(&self, resume: &IndexedResume) -> Result<()> {
        let (resume, model) = (resume.clone(), self.model.clone());
        let write = self.database.write(move |db| {
            refuse_other_model(db, &model)?;
            db.execute("DELETE FROM resumes WHERE id = ?1", [&resume.id])?;
            insert(db, &resume, &model)
        });
        write.await
    }

    async fn get(&self, id: &str) -> Result<Option<IndexedResume>> {
        let (id, model) = (id.to_owned(), self.model.clone());
        let sql = "SELECT source, ingested_at, document FROM resumes WHERE id = ?1";
        let read = self.database.read(move |db| {
            refuse_other_model(db, &model)?;
            let row: Option<(String, String, String)> =
                db.query_row(sql, [&id], |row| row.try_into()).optional()?;
            let Some((source, ingested_at, document)) = row else {
                return Ok(None);
            };
            let (record, chunks) = (db::from_json(&document)?, chunks(db, &id)?);
            Ok(Some(IndexedResume {
                id,
                source,
                ingested_at: timestamp(&ingested_at)?,
                record,
                chunks,
            }))
        });
        read.await
    }

    async fn list(&self) -> Result<Vec<ResumeEntry>> {
        let sql = "SELECT id, source, ingested_at,
                          (SELECT count(*) FROM chunks WHERE resume = sequence)
                   FROM resumes ORDER BY sequence DESC";
        let entries = self.database.select(sql, (), |row| {
            let (id, source, ingested_at, chunks): (String, String, String, u32) =
                row.try_into()?;
            Ok(ResumeEntry {
                id,
                source,
                ingested_at: timestamp(&ingested_at)?,
                chunks: chunks as usize,
            })
        });
        entries.await
    }

    async fn delete(&self, id: &str) -> Result<bool> {
        let (id, key) = (id.to_owned(), id.to_owned());
        let sql = "SELECT 1 FROM resumes WHERE id = ?1";
        let is_stored = move |db: &Connection| Ok(db.prepare(sql)?.exists([key])?);
        if !self.database.read(is_stored).await? {
            return Ok(false);
        }
        let sql = "DELETE FROM resumes WHERE id = ?1";
        let delete = move |db: &Connection| db::execute(db, sql, [&id]);
        self.database.erase(delete).await?;
        Ok(true)
    }

    async fn search(&self, id: &str, queries: &[Vector], limit: usize) -> Result<Vec<Vec<Hit>>> {
        let (id, queries, model) = (id.to_owned(), queries.to_vec(), self.model.clone());
        let read = self.database.read(move |db| {
            refuse_other_model(db, &model)?;
            Ok(nearest(&chunks(db, &id)?, &queries, limit))
        });
        read.await
    }

    async fn reindex(&self, id: &str, indexer: &dyn Indexer) -> Result<()> {
        let (key, model) = (id.to_owned(), self.model.to_string());
        let stored = self.database.read(move |db| {
            let query = "SELECT sequence, document FROM resumes WHERE id = ?1";
            Ok(db
                .query_row(query, [key], |row| <(i64, String)>::try_from(row))
                .optional()?)
        });
        let Some((sequence, document)) = stored.await? else {
            return Ok(());
        };
        let (record, chunks) = indexer.rebuild(id, db::from_json(&document)?).await?;
        let document = db::to_json(&record)?;
        let write = self.database.write(move |db| {
            // A sequence is never used twice, so this misses a resume that was replaced meanwhile.
            let sql = "UPDATE resumes SET model = ?1, document = ?2 WHERE sequence = ?3";
            if db.execute(sql, params![model, document, sequence])? == 0 {
                return Ok(());
            }
            db.execute("DELETE FROM chunks WHERE resume = ?1", [sequence])?;
            insert_chunks(db, sequence, &chunks)
        });
        write.await
    }
}

/// Fails if any stored resume has vectors of another model. An empty store accepts any model.
fn refuse_other_model(db: &Connection, wanted: &ModelId) -> Result<()> {
    // Unlike `<>`, two ranges need no walk through the whole index.
    let query = "SELECT model FROM resumes WHERE model < ?1 UNION ALL SELECT model FROM resumes \
                 WHERE model > ?1";
    let other: Option<String> = db
        .query_row(query, [wanted.to_string()], |row| row.get(0))
        .optional()?;
    other.map_or(Ok(()), |other| Err(other_model_error(&other, wanted)))
}

fn insert(db: &Connection, resume: &IndexedResume, model: &ModelId) -> Result<()> {
    let document = db::to_json(&resume.record)?;
    let (at, model) = (resume.ingested_at.to_string(), model.to_string());
    let sql = "INSERT INTO resumes (id, source, ingested_at, document, model)
               VALUES (?1, ?2, ?3, ?4, ?5)";
    db.execute(sql, params![resume.id, resume.source, at, document, model])?;
    insert_chunks(db, db.last_insert_rowid(), &resume.chunks)
}

fn insert_chunks(db: &Connection, sequence: i64, chunks: &[IndexedChunk]) -> Result<()> {
    let mut insert = db.prepare(
        "INSERT INTO chunks (resume, position, id, chunk, vector) VALUES (?1, ?2, ?3, ?4, ?5)",
    )?;
    for (chunk, position) in chunks.iter().zip(0u32..) {
        let (json, vector) = (db::to_json(&chunk.chunk)?, chunk.vector.to_bytes());
        insert.execute(params![sequence, position, chunk.id, json, vector])?;
    }
    Ok(())
}

fn chunks(db: &Connection, resume_id: &str) -> Result<Vec<IndexedChunk>> {
    let sql = "SELECT chunks.id, chunk, vector FROM chunks JOIN resumes ON resume = sequence
               WHERE resumes.id = ?1 ORDER BY position";
    db::select(db, sql, [resume_id], |row| {
        let (id, chunk, bytes): (String, String, Vec<u8>) = row.try_into()?;
        Ok(IndexedChunk {
            id,
            chunk: db::from_json(&chunk)?,
            vector: Vector::from_bytes(&bytes),
        })
    })
}

fn timestamp(text: &str) -> Result<jiff::Timestamp> {
    text.parse().map_err(Error::internal)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::vectors::contract::{BackEnd, contract_tests};

    struct Folder(tempfile::TempDir);

    impl BackEnd for Folder {
        fn open(&self, model: ModelId) -> Box<dyn VectorStore> {
            let database = Database::in_folder(self.0.path());
            Box::new(SqliteVectorStore::new(database, model))
        }
    }

    contract_tests!(Folder(tempfile::tempdir().unwrap()));
}
