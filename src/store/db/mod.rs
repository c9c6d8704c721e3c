//! The local SQLite file, shared safely between tasks and between processes.

mod erase;
mod migrate;
mod open;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use jobfit_base::error::{Code, Error, ErrorKind, Result};
use rusqlite::{Connection, Params, Row, TransactionBehavior};

use crate::system::disk;

/// A handle to the database. The file is opened on first use and created by the first write.
#[derive(Clone)]
pub(crate) struct Database {
    path: Arc<Path>,
    connection: Arc<Mutex<Option<Connection>>>,
    /// Whether this is the handle of a [`Transaction`], whose transaction is open.
    in_transaction: bool,
}

/// Several writes that are kept together or not at all. Dropping it without [`Transaction::commit`]
/// undoes them.
pub(crate) struct Transaction {
    inside: Database,
    outside: Database,
}

impl Transaction {
    /// The handle to read and write through. Writes through any other wait until the commit.
    pub fn database(&self) -> &Database {
        &self.inside
    }

    pub async fn commit(self) -> Result<()> {
        let outside = self.outside;
        let commit = self.inside.blocking(move |inside| {
            let open = inside.connection().take();
            let connection =
                open.ok_or_else(|| Error::internal("a transaction has ended twice"))?;
            connection.execute_batch("COMMIT")?;
            outside.connection().get_or_insert(connection);
            Ok(())
        });
        commit.await
    }
}

impl Database {
    pub fn in_folder(folder: &Path) -> Self {
        Self {
            path: folder.join("jobfit.db").into(),
            connection: Arc::default(),
            in_transaction: false,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file called `name` beside the database.
    pub fn sibling(&self, name: &str) -> PathBuf {
        self.path.with_file_name(name)
    }

    /// Waits for the lock file called `name` beside the database. Dropping the result releases it.
    pub async fn lock(&self, name: &str) -> Result<std::fs::File> {
        disk::create_private_dir(self.path.parent().unwrap_or(&self.path))?;
        disk::lock(&self.sibling(name)).await
    }

    /// Runs `work` on one consistent snapshot. Before the first write it sees an empty database.
    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, work).await
    }

    /// Runs `work` as the only writer, and keeps its changes only if it succeeds.
    pub async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.transact(TransactionBehavior::Immediate, work).await
    }

    /// Reads each row of one query.
    pub async fn select<T: 'static, C: FromIterator<T> + Send + 'static>(
        &self,
        sql: &'static str,
        params: impl Params + Send + 'static,
        read: fn(&Row) -> Result<T>,
    ) -> Result<C> {
        self.read(move |db| select(db, sql, params, read)).await
    }

    /// Runs one statement that writes.
    pub async fn execute(
        &self,
        sql: &'static str,
        params: impl Params + Send + 'static,
    ) -> Result<()> {
        self.write(move |db| execute(db, sql, params)).await
    }

    /// Waits to become the only writer, and stays that until the transaction ends.
    pub async fn begin(&self) -> Result<Transaction> {
        let begin = self.blocking(|outside| {
            // Readers in this process open another connection meanwhile, and see nothing of the
            // transaction.
            let idle = outside.connection().take();
            let connection = idle.map_or_else(|| open::connect(&outside.path), Ok)?;
            connection.execute_batch("BEGIN IMMEDIATE")?;
            migrate::version(&connection)?;
            let connection = Arc::new(Mutex::new(Some(connection)));
            Ok(Transaction {
                inside: Self {
                    path: outside.path.clone(),
                    connection,
                    in_transaction: true,
                },
                outside,
            })
        });
        begin.await
    }

    /// Looks for damage in every page and index, however large the file is.
    pub async fn check(&self) -> Result<()> {
        self.read(open::check_whole).await
    }

    async fn transact<T: Send + 'static>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let result = self.blocking(move |database| {
            let (mut shared, mut empty) = (database.connection(), None);
            let connection = match &mut *shared {
                // After a full disk SQLite may have undone the transaction, and nothing may be
                // written without the rest.
                Some(open) if database.in_transaction && !open.is_autocommit() => {
                    return work(open);
                }
                _ if database.in_transaction => {
                    return Err(Error::internal("a transaction was used after its end"));
                }
                Some(open) => open,
                None if matches!(behavior, TransactionBehavior::Deferred)
                    && !database.path.exists() =>
                {
                    empty.insert(open::in_memory()?)
                }
                closed => closed.insert(open::connect(&database.path)?),
            };
            let transaction = connection.transaction_with_behavior(behavior)?;
            // A newer jobfit may have migrated the file since a server opened it.
            migrate::version(&transaction)?;
            let value = work(&transaction)?;
            transaction.commit()?;
            Ok(value)
        });
        result.await
    }

    fn connection(&self) -> MutexGuard<'_, Option<Connection>> {
        self.connection
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `work` off the async threads, and adds the file's path to any storage error.
    async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let database = self.clone();
        disk::blocking(move || work(database))
            .await
            .map_err(|error| match error.kind() {
                ErrorKind::Storage => error.about(self.path.display()),
                _ => error,
            })
    }
}

pub(super) fn select<T, C: FromIterator<T>>(
    db: &Connection,
    sql: &str,
    params: impl Params,
    read: impl FnMut(&Row) -> Result<T>,
) -> Result<C> {
    let mut query = db.prepare_cached(sql)?;
    query.query_and_then(params, read)?.collect()
}

pub(super) fn execute(db: &Connection, sql: &str, params: impl Params) -> Result<()> {
    db.prepare_cached(sql)?.execute(params)?;
    Ok(())
}

/// Reads a value that jobfit stored as JSON.
pub(crate) fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|cause| {
        let message = format!("a stored record is damaged: {cause}");
        Error::new(ErrorKind::Storage, message)
            .with_hint("Store it again, or restore a backup.")
            .with_code(Code::DamagedRecord)
    })
}

pub(crate) fn to_json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(Error::internal)
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn count_events(database: &Database) -> u32 {
        let count = |db: &Connection| {
            Ok(db.query_row("SELECT count(*) FROM events", [], |row| row.get(0))?)
        };
        database.read(count).await.unwrap()
    }

    #[tokio::test]
    async fn reading_creates_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::in_folder(&folder.path().join("home"));
        assert_eq!(count_events(&database).await, 0);
        assert!(!folder.path().join("home").exists());
    }

    async fn add_event(database: &Database) {
        let sql = "INSERT INTO events (tracker, job_id, kind, happened_on, recorded_at) VALUES \
                   ('', '', '', '', '')";
        database.execute(sql, ()).await.unwrap();
    }

    #[tokio::test]
    async fn a_transaction_is_seen_whole_after_its_commit_and_never_otherwise() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::in_folder(folder.path());
        for commits in [false, true] {
            let transaction = database.begin().await.unwrap();
            add_event(transaction.database()).await;
            add_event(transaction.database()).await;
            assert_eq!(count_events(transaction.database()).await, 2);
            assert_eq!(count_events(&database).await, 0);
            if commits {
                transaction.commit().await.unwrap();
            }
        }
        assert_eq!(count_events(&database).await, 2);
    }

    #[tokio::test]
    async fn an_open_database_is_given_up_once_a_newer_jobfit_has_migrated_it() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::in_folder(folder.path());
        add_event(&database).await;
        let newer = Connection::open(database.path()).unwrap();
        newer.execute_batch("PRAGMA user_version = 999").unwrap();
        let written = database.write(|_| Ok(())).await;
        for error in [written.err(), database.begin().await.err()] {
            assert!(error.unwrap().message().contains("newer jobfit"));
        }
    }
}
