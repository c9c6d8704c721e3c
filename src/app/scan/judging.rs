//! Fetches and judges a board's openings, unless that was done before and nothing has changed
//! since.

use std::{
    collections::HashMap,
    sync::atomic::{AtomicUsize, Ordering},
};

use jobfit_base::{
    error::{Error, ErrorKind, Result},
    text::{count, hex, shorten},
};
use jobfit_engine::{
    fit::{Bucket, Verdict},
    posting::Advert,
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::store::Store;
use crate::{
    app::{Evaluator, Scanner},
    services::boards::{Board, Opening},
    store::{db::to_json, tracking::WriteMode},
    system::{disk, progress::Task},
};

/// After this many in a row, a board is left alone for the rest of the scan.
const MOST_FAILURES: usize = 3;
const LOCATION_CHARS: usize = 100;

/// By the opening's id.
pub(super) type ScanResults = HashMap<String, ScanResult>;

/// What became of one opening, and what that rests on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ScanResult {
    /// A digest of the opening's entry in the list.
    entry: String,
    /// All of it, also where that took a request of its own.
    pub advert: Advert,
    /// From [`Scanner::judging_basis`].
    basis: String,
    pub outcome: Result<OpeningVerdict>,
}

/// As much of a verdict as a scan shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct OpeningVerdict {
    pub company: Option<String>,
    pub location: Option<String>,
    pub bucket: Bucket,
    pub score: f64,
    pub deciding_reason: String,
}

/// Shared by the boards of one scan.
pub(super) struct OpeningJudge<'a> {
    pub scanner: &'a Scanner,
    pub evaluator: Evaluator,
    pub basis: String,
    pub mode: WriteMode,
    /// Of all boards' openings, for progress.
    pub total: usize,
    pub done: AtomicUsize,
}

impl Scanner {
    /// A digest of everything but the posting that a verdict depends on.
    pub(super) fn judging_basis(&self, evaluator: &Evaluator) -> Result<String> {
        let today = self.inputs.settings.today();
        digest(&(
            env!("CARGO_PKG_VERSION"),
            &evaluator.resume.candidate.resume,
            format!("{:?}", evaluator.profile),
            self.inputs
                .settings
                .skills_file()
                .map(|path| disk::read_text(&path))
                .transpose()?,
            evaluator.judge.name(),
            // Experience is counted in months.
            (today.year(), today.month()),
        ))
    }
}

fn digest(value: &impl Serialize) -> Result<String> {
    Ok(hex(&Sha256::digest(to_json(value)?)[..16]))
}

impl OpeningJudge<'_> {
    /// A reading of each opening, and if some have none for now, why. The outer error would end
    /// every board.
    pub async fn read_all(
        &self,
        board: &dyn Board,
        openings: &[&Opening],
    ) -> Result<(ScanResults, Option<Error>)> {
        let mut earlier = Store(&self.scanner.database).results(&board.url()).await?;
        let (mut results, mut failure, mut in_a_row) = (ScanResults::new(), None, 0);
        for opening in openings {
            let done = self.done.fetch_add(1, Ordering::Relaxed);
            self.scanner
                .progress
                .step(Task::Judging, done as u64, self.total as u64);
            let entry = digest(&opening.advert)?;
            let result = match earlier
                .remove(&opening.id)
                .filter(|result| result.entry == entry)
            {
                Some(current) if current.basis == self.basis => current,
                _ if in_a_row == MOST_FAILURES => continue,
                outdated => match self
                    .read(board, opening, entry, outdated.map(|old| old.advert))
                    .await
                {
                    Ok(result) => {
                        in_a_row = 0;
                        result
                    }
                    Err(error)
                        if matches!(error.kind(), ErrorKind::Service | ErrorKind::NotFound) =>
                    {
                        in_a_row += usize::from(error.kind() == ErrorKind::Service);
                        failure = Some(error);
                        continue;
                    }
                    Err(error) => return Err(error),
                },
            };
            results.insert(opening.id.clone(), result);
        }
        let left = format!(
            "{} left for the next scan",
            count(openings.len() - results.len(), "opening")
        );
        Ok((results, failure.map(|error| error.about(left))))
    }

    async fn read(
        &self,
        board: &dyn Board,
        opening: &Opening,
        entry: String,
        known: Option<Advert>,
    ) -> Result<ScanResult> {
        let advert = match known {
            Some(advert) => advert,
            None if opening.advert.description.is_empty() => {
                self.scanner
                    .inputs
                    .boards()
                    .advert(board, &opening.locator)
                    .await?
            }
            None => opening.advert.clone(),
        };
        let to_read = advert.clone();
        let location = advert
            .location()
            .map(|location| shorten(&location, LOCATION_CHARS));
        let verdict = async {
            let posting = disk::blocking(move || to_read.read()).await?;
            self.evaluator.evaluate(posting, &[]).await
        };
        let outcome = match verdict.await {
            Ok(Verdict {
                company,
                bucket,
                score,
                deciding_reason,
                ..
            }) => Ok(OpeningVerdict {
                company,
                location,
                bucket,
                score,
                deciding_reason,
            }),
            // These faults are not the opening's own, so it is tried again at the next scan.
            Err(error) if error.stops_the_rest() || error.kind() == ErrorKind::Service => {
                return Err(error);
            }
            Err(error) => Err(error),
        };
        let result = ScanResult {
            entry,
            advert,
            basis: self.basis.clone(),
            outcome,
        };
        if self.mode == WriteMode::Write {
            Store(&self.scanner.database)
                .keep(&board.url(), &opening.id, &result)
                .await?;
        }
        Ok(result)
    }
}
