//! Who has introduced themselves. It is a file of its own, so that the public server never opens
//! the database.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use jiff::Timestamp;
use jobfit_base::error::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::system::disk;

/// A visitor's own words, none of them checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Visit {
    Message {
        name: String,
        message: String,
        agent_id: Option<String>,
        contact: Option<String>,
    },
    Token {
        intent_id: String,
        goal: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GuestbookEntry {
    pub at: Timestamp,
    #[serde(flatten)]
    pub visit: Visit,
}

/// One JSON object a line, only ever appended to.
#[derive(Clone)]
pub(crate) struct Guestbook {
    path: PathBuf,
}

impl Guestbook {
    pub fn in_folder(folder: &Path) -> Self {
        Self {
            path: folder.join("guestbook.jsonl"),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the entry was kept: false if the book would grow past `max_bytes`.
    pub async fn sign(&self, visit: Visit, max_bytes: u64) -> Result<bool> {
        let at = Timestamp::now();
        let entry =
            serde_json::to_string(&GuestbookEntry { at, visit }).map_err(Error::internal)?;
        // The break comes first, so that a line torn by a crash cannot spoil the next one.
        let line = format!("\n{entry}");
        let path = self.path.clone();
        disk::create_private_dir(path.parent().unwrap_or(&path))?;
        // A lock on the book itself would keep its owner from reading it on Windows.
        let lock = disk::lock(&path.with_extension("lock")).await?;
        disk::blocking(move || {
            let _held_until_written = lock;
            let mut file = disk::open_private(&path)?;
            let mut append = || {
                let fits = file.metadata()?.len() + line.len() as u64 <= max_bytes;
                if fits {
                    file.write_all(line.as_bytes())?;
                    file.sync_data()?;
                }
                Ok(fits)
            };
            append().map_err(|cause| Error::file("write", &path, &cause))
        })
        .await
    }

    /// Newest first. A line that cannot be read is skipped.
    pub fn entries(&self) -> Result<Vec<GuestbookEntry>> {
        if !self.path.exists() {
            return Ok(Vec::new());
        }
        let bytes =
            std::fs::read(&self.path).map_err(|cause| Error::file("read", &self.path, &cause))?;
        let lines = bytes.rsplit(|&byte| byte == b'\n');
        Ok(lines.flat_map(serde_json::from_slice).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_torn_line_costs_no_other_and_a_full_book_takes_no_more() {
        let folder = tempfile::tempdir().unwrap();
        let book = Guestbook::in_folder(folder.path());
        std::fs::write(book.path(), "{\"at\": \"2026-").unwrap();
        let visit = Visit::Token {
            intent_id: "a\nb".to_owned(),
            goal: None,
        };
        assert!(book.sign(visit.clone(), 150).await.unwrap());
        assert!(!book.sign(visit.clone(), 150).await.unwrap());
        let entries = book.entries().unwrap();
        let visits: Vec<_> = entries.into_iter().map(|entry| entry.visit).collect();
        assert_eq!(visits, [visit]);
    }
}
