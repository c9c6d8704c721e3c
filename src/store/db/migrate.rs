//! Brings a database up to this version's schema.

use std::{
    fs,
    path::{Path, PathBuf},
};

use jobfit_base::error::{Error, ErrorKind, Result};
use rusqlite::{Connection, TransactionBehavior};

use crate::system::disk;

/// Append only: a database's `user_version` is the number of these that it has had.
const MIGRATIONS: &[&str] = &[
    include_str!("../../../migrations/0001_resumes.sql"),
    include_str!("../../../migrations/0002_tracker.sql"),
    include_str!("../../../migrations/0003_model_per_resume.sql"),
    include_str!("../../../migrations/0004_notion.sql"),
    include_str!("../../../migrations/0005_records.sql"),
    include_str!("../../../migrations/0006_boards.sql"),
    include_str!("../../../migrations/0007_pools.sql"),
    include_str!("../../../migrations/0008_reader_version.sql"),
];

/// "jobf" in ASCII; marks the file as ours.
const APPLICATION_ID: u32 = 0x6a6f_6266;

/// The database's version, or an error if this jobfit must not touch it.
pub(super) fn version(connection: &Connection) -> Result<usize> {
    let (version, owner, tables): (u32, u32, u32) = connection.query_row(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_user_version, pragma_application_id",
        [],
        |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)),
    )?;
    let refuse = |message, hint| Err(Error::new(ErrorKind::Storage, message).with_hint(hint));
    if owner != APPLICATION_ID && tables > 0 {
        return refuse(
            "the database belongs to another program",
            "Move it away, or set JOBFIT_HOME to another folder.",
        );
    }
    if version as usize > MIGRATIONS.len() {
        return refuse(
            "the database was written by a newer jobfit",
            "Upgrade jobfit; the data was not touched.",
        );
    }
    Ok(version as usize)
}

pub(super) fn is_needed(connection: &Connection) -> Result<bool> {
    Ok(version(connection)? < MIGRATIONS.len())
}

/// Applies the missing migrations, all or none. An existing file at `path` is copied first.
pub(super) fn run(connection: &mut Connection, path: Option<&Path>) -> Result<()> {
    apply(connection, path, MIGRATIONS)
}

fn apply(connection: &mut Connection, path: Option<&Path>, migrations: &[&str]) -> Result<()> {
    if version(connection)? == migrations.len() {
        return Ok(());
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have done the work while this one waited for the lock.
    let done = version(&transaction)?;
    if let Some(path) = path.filter(|_| (1..migrations.len()).contains(&done)) {
        back_up(path, done)?;
    }
    for migration in migrations.iter().skip(done) {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", migrations.len() as u32)?;
    Ok(transaction.commit()?)
}

/// The copies that were made of the database at `path` before it was migrated.
pub(super) fn backups(path: &Path) -> impl Iterator<Item = PathBuf> {
    (1..=MIGRATIONS.len())
        .map(|version| backup_path(path, version))
        .filter(|backup| backup.exists())
}

fn backup_path(path: &Path, version: usize) -> PathBuf {
    path.with_extension(format!("v{version}.backup"))
}

/// Copies to a draft and renames that, so that a backup is never half written. The caller must hold
/// the write lock, since every process uses the same name for its draft.
fn back_up(path: &Path, version: usize) -> Result<()> {
    let draft = path.with_extension("backup.part");
    let backup = backup_path(path, version);
    let copy = || {
        for leftover in [&draft, &path.with_extension("backup.part-journal")] {
            let _ = fs::remove_file(leftover);
        }
        disk::open_private(&draft)?;
        Connection::open(path)?.execute("VACUUM INTO ?1", [draft.to_string_lossy()])?;
        let file = fs::File::options().write(true).open(&draft);
        file.and_then(|file| file.sync_all())
            .and_then(|()| fs::rename(&draft, &backup))
            .map_err(|cause| Error::file("write", &backup, &cause))
    };
    copy().inspect_err(|_| drop(fs::remove_file(&draft)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failing_migration_leaves_nothing_behind() {
        let mut connection = Connection::open_in_memory().unwrap();
        apply(&mut connection, None, &[MIGRATIONS[0], "not SQL"]).unwrap_err();
        assert_eq!(version(&connection).unwrap(), 0);
    }
}
