//! Pools in the local database. A shortlist reads every sketch of the pool once, so it is exact.

use async_trait::async_trait;
use jobfit_base::error::{Error, Result};
use jobfit_engine::{
    embedding::{KnownVectors, ModelId, SparseVector},
    version::ReaderVersion,
};
use rusqlite::{Connection, Row, params};

use super::{Member, MemberEntry, Members, PoolEntry, PoolStore, StoredMember};
use crate::store::{
    db::{self, Database},
    vectors::other_model_error,
};

const ENTRY: &str = "id, source, digest, ingested_at, error, reader";

pub(crate) struct SqlitePoolStore {
    database: Database,
    model: ModelId,
}

impl SqlitePoolStore {
    pub fn new(database: Database, model: ModelId) -> Self {
        Self { database, model }
    }
}

#[async_trait]
impl PoolStore for SqlitePoolStore {
    async fn pools(&self) -> Result<Vec<PoolEntry>> {
        let sql =
            "SELECT pool, count(*), count(error) FROM pool_members GROUP BY pool ORDER BY pool";
        let pools = self.database.select(sql, (), |row| {
            let (name, all, unreadable): (String, u32, u32) = row.try_into()?;
            Ok(PoolEntry {
                name,
                people: (all - unreadable) as usize,
                unreadable: unreadable as usize,
            })
        });
        pools.await
    }

    async fn entries(&self, pool: &str, which: Members) -> Result<Vec<MemberEntry>> {
        let params = (pool.to_owned(), which == Members::All);
        let sql = format!(
            "SELECT {ENTRY} FROM pool_members
             WHERE pool = ?1 AND (?2 OR error IS NOT NULL) ORDER BY id"
        );
        let read = move |db: &Connection| db::select(db, &sql, params, entry);
        self.database.read(read).await
    }

    async fn put(&self, pool: &str, members: Vec<Member>) -> Result<()> {
        let (pool, model) = (pool.to_owned(), self.model.clone());
        let put = move |db: &Connection| {
            members
                .iter()
                .try_for_each(|it| replace(db, &pool, it, &model))
        };
        self.database.write(put).await
    }

    async fn refresh(&self, pool: &str, member: Member) -> Result<()> {
        let (pool, model) = (pool.to_owned(), self.model.clone());
        let sql = "SELECT 1 FROM pool_members WHERE pool = ?1 AND id = ?2 AND digest = ?3";
        let write = self.database.write(move |db| {
            let key = [&pool, &member.entry.id, &member.entry.digest];
            if db.prepare(sql)?.exists(key)? {
                replace(db, &pool, &member, &model)?;
            }
            Ok(())
        });
        write.await
    }

    async fn get(&self, pool: &str, id: &str) -> Result<Option<StoredMember>> {
        let (key, model) = ([pool, id].map(str::to_owned), self.model.clone());
        let sql = format!(
            "SELECT {ENTRY}, model, document, vectors FROM pool_members
             JOIN pool_sketches ON pool_sketches.member = sequence
             JOIN pool_documents ON pool_documents.member = sequence
             WHERE pool = ?1 AND id = ?2"
        );
        let read = move |row: &Row| -> Result<StoredMember> {
            let (made_by, document): (String, String) = (row.get("model")?, row.get("document")?);
            let vectors: Vec<u8> = if made_by == model.to_string() {
                row.get("vectors")?
            } else {
                Vec::new()
            };
            let vectors = KnownVectors::from_bytes(&vectors, model.dimension);
            Ok(StoredMember {
                entry: entry(row)?,
                document: db::from_json(&document)?,
                vectors,
            })
        };
        let get = move |db: &Connection| db::select::<_, Vec<_>>(db, &sql, key, read);
        Ok(self.database.read(get).await?.pop())
    }

    async fn shortlist(
        &self,
        pool: &str,
        query: &SparseVector,
        limit: usize,
    ) -> Result<Vec<String>> {
        let (pool, query, model) = (pool.to_owned(), query.clone(), self.model.clone());
        let keep_best = move |scored: &mut Vec<(f32, String)>| {
            scored.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
            scored.truncate(limit);
        };
        let sql = "SELECT id, model, sketch FROM pool_members
                   JOIN pool_sketches ON member = sequence WHERE pool = ?1";
        let read = self.database.read(move |db| {
            let mut statement = db.prepare(sql)?;
            let (wanted, mut scored) = (model.to_string(), Vec::new());
            for row in statement.query_map([pool], |row| row.try_into())? {
                let (id, made_by, sketch): (String, String, Vec<u8>) = row?;
                if made_by != wanted {
                    return Err(other_model_error(&made_by, &model));
                }
                scored.push((query.dot(&SparseVector::from_bytes(&sketch)), id));
                if scored.len() / 2 > limit {
                    keep_best(&mut scored);
                }
            }
            keep_best(&mut scored);
            Ok(scored.into_iter().map(|(_, id)| id).collect())
        });
        read.await
    }

    async fn delete(&self, pool: &str, id: Option<&str>) -> Result<()> {
        let (pool, id) = (pool.to_owned(), id.map(str::to_owned));
        let delete = move |db: &Connection| {
            // This also runs on backups, which may date from before this table.
            if db.table_exists(None, "pool_members")? {
                let sql = "DELETE FROM pool_members WHERE pool = ?1 AND (?2 IS NULL OR id = ?2)";
                db.execute(sql, params![pool, id])?;
            }
            Ok(())
        };
        self.database.erase(delete).await
    }
}

fn entry(row: &Row) -> Result<MemberEntry> {
    let ingested_at = row.get::<_, String>(3)?.parse().map_err(Error::internal)?;
    Ok(MemberEntry {
        id: row.get(0)?,
        source: row.get(1)?,
        digest: row.get(2)?,
        ingested_at,
        error: row.get(4)?,
        reader: ReaderVersion(row.get(5)?),
    })
}

fn replace(db: &Connection, pool: &str, member: &Member, model: &ModelId) -> Result<()> {
    let entry = &member.entry;
    let delete = "DELETE FROM pool_members WHERE pool = ?1 AND id = ?2";
    db.execute(delete, [pool, &entry.id])?;
    db.execute(
        &format!("INSERT INTO pool_members (pool, {ENTRY}) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)"),
        params![
            pool,
            entry.id,
            entry.source,
            entry.digest,
            entry.ingested_at.to_string(),
            entry.error,
            entry.reader.0
        ],
    )?;
    if let Some(content) = &member.content {
        let member = db.last_insert_rowid();
        let sketch = (member, model.to_string(), content.sketch.to_bytes());
        db.execute("INSERT INTO pool_sketches VALUES (?1, ?2, ?3)", sketch)?;
        let document = db::to_json(&content.document)?;
        let document = (member, document, content.vectors.to_bytes());
        db.execute("INSERT INTO pool_documents VALUES (?1, ?2, ?3)", document)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::vectors::{
        contract::model,
        pool::contract::{PoolBackEnd, member, pool_tests},
    };

    struct Folder(tempfile::TempDir);

    impl PoolBackEnd for Folder {
        fn open_pools(&self, model: ModelId) -> Box<dyn PoolStore> {
            let database = Database::in_folder(self.0.path());
            Box::new(SqlitePoolStore::new(database, model))
        }
    }

    pool_tests!(Folder(tempfile::tempdir().unwrap()));

    #[tokio::test]
    async fn no_byte_of_a_deleted_person_stays_in_the_file_its_log_or_a_backup() {
        let folder = Folder(tempfile::tempdir().unwrap());
        let (store, mut random) = (folder.open_pools(model()), fastrand::Rng::with_seed(1));
        let ids: Vec<_> = (0..600)
            .map(|_| format!("person-{:08x}", random.u32(..)))
            .collect();
        for batch in ids.chunks(100) {
            let members = batch.iter().map(|id| member(id, &[(0, 1.0)]));
            store.put("p", members.collect()).await.unwrap();
        }
        let backup = folder.0.path().join("jobfit.v7.backup");
        let live = Connection::open(folder.0.path().join("jobfit.db")).unwrap();
        live.execute("VACUUM INTO ?1", [backup.to_str()]).unwrap();

        let (gone, kept) = ids.split_at(150);
        for id in gone {
            store.delete("p", Some(id)).await.unwrap();
        }
        let files = folder.0.path().read_dir().unwrap();
        let files = files.map(|file| std::fs::read(file.unwrap().path()).unwrap());
        let everything = String::from_utf8_lossy(&files.collect::<Vec<_>>().concat()).into_owned();
        assert!(everything.contains(&kept[0]));
        assert_eq!(gone.iter().filter(|id| everything.contains(*id)).count(), 0);
    }
}
