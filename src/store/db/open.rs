//! Opens the database file, or refuses it untouched.

use std::{
    path::Path,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use backon::{BlockingRetryable, ConstantBuilder};
use jobfit_base::{
    error::{Error, ErrorKind, Result},
    sqlite::DAMAGED,
};
use rusqlite::{Connection, ErrorCode, config::DbConfig};

use super::migrate;
use crate::system::disk;

const BUSY_TIMEOUT: Duration = Duration::from_secs(30);
/// Up to this size, looking at every page adds only milliseconds to a command.
const MAX_CHECKED_BYTES: u64 = 16 << 20;
const CHECK_CACHE_PAGES: i64 = 32;

pub(super) fn connect(path: &Path) -> Result<Connection> {
    create(path)?;
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    // Closing would otherwise fold the write-ahead log into a file that is refused.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    let is_small = path
        .metadata()
        .is_ok_and(|file| file.len() <= MAX_CHECKED_BYTES);
    if migrate::is_needed(&connection)? || is_small {
        // Each page is read once, and filling the usual cache with them takes longer than the
        // check.
        let usual: i64 = connection.pragma_query_value(None, "cache_size", |row| row.get(0))?;
        connection.pragma_update(None, "cache_size", CHECK_CACHE_PAGES)?;
        check_pages(&connection)?;
        connection.pragma_update(None, "cache_size", usual)?;
    }
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;

    // A copy from elsewhere comes with the permissions that copying gave it.
    for suffix in ["db", "db-wal", "db-shm"] {
        disk::make_private(&path.with_extension(suffix));
    }
    enable_wal(&connection)?;
    connection.execute_batch(
        "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;",
    )?;
    migrate::run(&mut connection, Some(path))?;
    Ok(connection)
}

pub(super) fn in_memory() -> Result<Connection> {
    let mut connection = Connection::open_in_memory()?;
    migrate::run(&mut connection, None)?;
    Ok(connection)
}

/// Table by table, since a check of the whole also reads every posting again for the word index.
fn check_pages(connection: &Connection) -> Result<()> {
    let mut tables = connection
        .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0")?;
    let mut check = connection.prepare("SELECT * FROM pragma_quick_check(?1)")?;
    // This name stands for the list of free pages too.
    for table in [Ok("sqlite_schema".to_owned())]
        .into_iter()
        .chain(tables.query_map([], |row| row.get(0))?)
    {
        sound_if_ok(&check.query_row([table?], |row| row.get::<_, String>(0))?)?;
    }
    Ok(())
}

pub(super) fn check_whole(connection: &Connection) -> Result<()> {
    let report: String = connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    sound_if_ok(&report)
}

fn sound_if_ok(report: &str) -> Result<()> {
    if report == "ok" {
        return Ok(());
    }
    let finding = report.lines().find(|line| !line.starts_with("***"));
    let finding = finding.unwrap_or(report);
    let message = format!("the database fails its check ({finding})");
    Err(Error::new(ErrorKind::Storage, message).with_hint(DAMAGED))
}

/// Makes the file private from its first byte; SQLite gives its side files the same permissions.
fn create(path: &Path) -> Result<()> {
    // Closing any handle to a file drops the process's locks on it, so no connection may open
    // meanwhile.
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
    let pauses = ConstantBuilder::new()
        .with_delay(Duration::from_millis(5))
        .without_max_times();
    (|| connection.pragma_update(None, "journal_mode", "WAL"))
        .retry(pauses)
        .sleep(std::thread::sleep)
        .when(|error| {
            error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
                && start.elapsed() < BUSY_TIMEOUT
        })
        .notify(|_, wait| tracing::trace!("the database is busy; trying again in {wait:?}"))
        .call()
}
