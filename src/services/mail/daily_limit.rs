//! Counts a day's mails in a file, so that a restart or a second server does not start the count
//! again.

use std::path::{Path, PathBuf};

use jiff::civil::Date;
use jobfit_base::error::Result;

use crate::system::disk;

pub(crate) struct DailyMailLimit {
    folder: PathBuf,
    per_day: u32,
}

impl DailyMailLimit {
    pub fn new(folder: &Path, per_day: u32) -> Self {
        Self {
            folder: folder.to_owned(),
            per_day,
        }
    }

    /// Counts one mail and returns true, or returns false if today's limit has been reached.
    pub async fn take(&self, today: Date) -> Result<bool> {
        disk::create_private_dir(&self.folder)?;
        let _alone = disk::lock(&self.folder.join("mail.lock")).await?;
        let (path, per_day) = (self.folder.join("mails_today"), self.per_day);
        disk::blocking(move || {
            let noted = if path.exists() {
                disk::read_text(&path)?
            } else {
                String::new()
            };
            let sent = noted
                .strip_prefix(&today.to_string())
                .and_then(|sent| sent.trim().parse().ok())
                .unwrap_or(0);
            if sent < per_day {
                disk::write_atomically(&path, &format!("{today} {}\n", sent + 1))?;
            }
            Ok(sent < per_day)
        })
        .await
    }
}
