//! The local SQLite file, shared safely between tasks and between processes.

mod erase;
mod migrate;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

use crate::{Error, ErrorKind, Result, disk};

const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// A handle to the database. The file is opened on first use and created by the first write.
#[derive(Clone)]
pub(crate) struct Database {
    path: Arc<Path>,
    connection: Arc<Mutex<Option<Connection>>>,
}

impl Database {
    pub fn in_folder(folder: &Path) -> Self {
        Self { path: folder.join("jobfit.db").into(), connection: Arc::default() }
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
        work: impl FnOnce(&Transaction) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, work).await
    }

    /// Runs `work` as the only writer, and keeps its changes only if it succeeds.
    pub async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Transaction) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.transact(TransactionBehavior::Immediate, work).await
    }

    async fn transact<T: Send + 'static>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Transaction) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let Self { path, connection } = self.clone();
        let result = disk::blocking(move || {
            let mut shared = connection.lock().unwrap_or_else(PoisonError::into_inner);
            let mut empty;
            let connection = match &mut *shared {
                Some(open) => open,
                None if matches!(behavior, TransactionBehavior::Deferred) && !path.exists() => {
                    empty = Connection::open_in_memory()?;
                    migrate::run(&mut empty, None)?;
                    &mut empty
                }
                closed => closed.insert(open(&path)?),
            };
            let transaction = connection.transaction_with_behavior(behavior)?;
            let value = work(&transaction)?;
            transaction.commit()?;
            Ok(value)
        });
        result.await.map_err(|error| match error.kind() {
            ErrorKind::Storage => error.about(self.path.display()),
            _ => error,
        })
    }
}

fn open(path: &Path) -> Result<Connection> {
    create(path)?;
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    // Refuse a newer or foreign file before anything writes to it.
    migrate::version(&connection)?;
    enable_wal(&connection)?;
    connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;")?;
    migrate::run(&mut connection, Some(path))?;
    Ok(connection)
}

/// Makes the file private from its first byte; SQLite gives its side files the same permissions.
fn create(path: &Path) -> Result<()> {
    // Closing any handle to a file drops the process's locks on it, so no connection may open meanwhile.
    static CREATING: Mutex<()> = Mutex::new(());
    let _alone = CREATING.lock().unwrap_or_else(PoisonError::into_inner);
    if !path.exists() {
        disk::create_private_dir(path.parent().unwrap_or(path))?;
        disk::open_private(path)?;
    }
    Ok(())
}

/// Switching to WAL ignores the busy timeout, so processes that start together have to retry.
fn enable_wal(connection: &Connection) -> rusqlite::Result<()> {
    let start = Instant::now();
    loop {
        match connection.pragma_update(None, "journal_mode", "WAL") {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && start.elapsed() < BUSY_TIMEOUT =>
            {
                std::thread::sleep(Duration::from_millis(5));
            }
            result => return result,
        }
    }
}

/// Reads a value that jobfit stored as JSON.
pub(crate) fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|cause| {
        Error::new(ErrorKind::Storage, format!("a stored record is damaged: {cause}")).with_hint("Ingest it again.")
    })
}

pub(crate) fn to_json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(Error::internal)
}

#[doc(hidden)]
impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Self {
        let hint = match cause.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
                "Close the program that holds it and try again."
            }
            Some(ErrorCode::DiskFull) => "Free some disk space and try again; nothing was half written.",
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                "The file is damaged and was left as it is. Restore a backup, or move it away to start afresh."
            }
            _ => "Check the file and its permissions with `jobfit doctor`.",
        };
        Self::new(ErrorKind::Storage, cause.to_string()).with_hint(hint)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn count_events(database: &Database) -> Result<u32> {
        database.read(|db| Ok(db.query_row("SELECT count(*) FROM events", [], |row| row.get(0))?)).await
    }

    #[tokio::test]
    async fn reading_creates_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::in_folder(&folder.path().join("home"));
        assert_eq!(count_events(&database).await.unwrap(), 0);
        assert!(!folder.path().join("home").exists());
    }

    #[cfg(unix)]
    #[tokio::test]
    async fn the_files_are_private_and_use_wal() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let database = Database::in_folder(folder.path());
        database.write(|_| Ok(())).await.unwrap();
        for name in ["jobfit.db", "jobfit.db-wal"] {
            assert_eq!(database.sibling(name).metadata().unwrap().permissions().mode() & 0o777, 0o600);
        }
    }

    #[tokio::test]
    async fn a_newer_foreign_or_damaged_file_is_refused_untouched() {
        let sql = |sql| move |path: &Path| Connection::open(path).unwrap().execute_batch(sql).unwrap();
        type Spoil<'a> = &'a dyn Fn(&Path);
        let spoil: [(Spoil, &str); 3] = [
            (&sql("PRAGMA user_version = 999"), "newer jobfit"),
            (&sql("CREATE TABLE recipes (name)"), "another program"),
            (&|path| std::fs::write(path, "not a database, whatever its name says").unwrap(), "damaged"),
        ];
        for (write_file, expected) in spoil {
            let folder = tempfile::tempdir().unwrap();
            let database = Database::in_folder(folder.path());
            write_file(database.path());
            let before = std::fs::read(database.path()).unwrap();
            let error = database.write(|_| Ok(())).await.unwrap_err().to_string();
            assert!(error.contains(expected) && error.contains("jobfit.db"), "{error}");
            assert_eq!(std::fs::read(database.path()).unwrap(), before);
        }
    }
}
