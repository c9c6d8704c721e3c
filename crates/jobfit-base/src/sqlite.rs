//! SQLite's failures, worded for the person who has to act on them.

use rusqlite::ErrorCode;

use crate::error::{Error, ErrorKind};

/// The hint for a database that cannot be read.
pub const DAMAGED: &str = "The file is damaged and was left as it is. Move it away, with any -wal \
                           and -shm file beside it. Then put a backup in its place, or start \
                           afresh.";

#[doc(hidden)]
impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Self {
        let hint = match cause.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
                "Close the program that holds it and try again."
            }
            Some(ErrorCode::DiskFull) => {
                "Free some disk space and try again; nothing was half written."
            }
            Some(ErrorCode::SystemIoFailure) => {
                "The disk may be full or over its quota. Free some space and try again; nothing \
                 was half written."
            }
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => DAMAGED,
            _ => "Check the file and its permissions with `jobfit doctor`.",
        };
        Self::new(ErrorKind::Storage, cause.to_string()).with_hint(hint)
    }
}
