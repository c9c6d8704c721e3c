//! Deleting that leaves no copy behind.

use std::sync::Arc;

use jobfit_base::error::{Error, ErrorKind, Result};
use rusqlite::Connection;

use super::Database;
use crate::system::disk;

impl Database {
    /// Runs `delete` on the database and on each backup that a migration made of it, and empties
    /// the write-ahead log, which holds the pages as they were. The backups go first, so that a
    /// failed command can be run again.
    pub async fn erase(
        &self,
        delete: impl Fn(&Connection) -> Result<()> + Send + Sync + 'static,
    ) -> Result<()> {
        let delete = Arc::new(delete);
        let (database, from_backup) = (self.clone(), delete.clone());
        disk::blocking(move || {
            super::migrate::backups(&database.path).try_for_each(|backup| {
                let erase = || {
                    let copy = Connection::open(&backup)?;
                    copy.execute_batch("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")?;
                    from_backup(&copy)?;
                    // A backup is written without secure deletion, so its pages hold stray copies.
                    if copy.total_changes() > 0 {
                        copy.execute_batch("VACUUM")?;
                    }
                    Ok::<_, Error>(())
                };
                erase().map_err(|error| error.about(backup.display()))
            })
        })
        .await?;
        self.write(move |db| delete(db)).await?;

        let database = self.clone();
        disk::blocking(move || {
            let shared = database.connection();
            let Some(connection) = &*shared else {
                return Ok(());
            };
            if connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))? {
                let message = format!(
                    "it is deleted, but a copy stays in {}-wal while that is being read",
                    database.path.display()
                );
                return Err(Error::new(ErrorKind::Storage, message)
                    .with_hint("The copy goes when every jobfit has ended."));
            }
            Ok(())
        })
        .await
    }
}
