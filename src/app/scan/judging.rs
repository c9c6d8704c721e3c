//! Fetches and judges a board's openings, unless that was done before and nothing has changed
//! since.

use std::sync::atomic::{AtomicUsize, Ordering};

use jobfit_base::{
    error::{Error, ErrorKind, Result},
    text::{count, hex, shorten},
};
use jobfit_engine::{posting::Advert, version::ReaderVersion};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::Scanner;
use crate::{
    app::{Basis, Evaluator},
    config::JudgeSettings,
    services::boards::{Board, Opening},
    store::{
        db::to_json,
        scans::{Judgement, OpeningVerdict, ScanResult, ScanResults},
        tracking::WriteMode,
    },
    system::{disk, progress::Task},
};

/// After this many failures in a row, a board is left alone for the rest of the scan.
const MOST_FAILURES: usize = 3;
const LOCATION_CHARS: usize = 100;

/// Shared by the boards of one scan.
pub(super) struct OpeningJudge<'a> {
    scanner: &'a Scanner,
    evaluator: Evaluator,
    basis: String,
    /// How many openings all boards have together, for the progress bar.
    pub total: usize,
    done: AtomicUsize,
}

impl Scanner {
    pub(super) async fn opening_judge(&self, basis: Basis<'_>) -> Result<OpeningJudge<'_>> {
        let evaluator = self.verdicts.evaluator(basis).await?.for_batch();
        let (today, skills) = (self.tracker.today(), self.inputs.settings.skills_file());
        let basis = digest(&(
            env!("CARGO_PKG_VERSION"),
            &evaluator.resume.candidate.resume,
            format!("{:?}", evaluator.profile),
            skills.map(|path| disk::read_text(&path)).transpose()?,
            evaluator.judge.name(),
            // Experience is counted in months.
            (today.year(), today.month()),
        ))?;
        Ok(OpeningJudge {
            scanner: self,
            evaluator,
            basis,
            total: 0,
            done: AtomicUsize::new(0),
        })
    }

    /// Judges again those of `results` that another reader made, without fetching or storing
    /// anything. Gives a note for the report if there were any.
    pub(super) async fn judge_outdated(
        &self,
        mut results: Vec<&mut ScanResult>,
        basis: Basis<'_>,
    ) -> Option<String> {
        results.retain(|result| result.current().is_none());
        let openings = count(results.len(), "opening");
        let note = format!("another version of jobfit judged {openings}");
        if results.is_empty() {
            return None;
        }
        // Nothing is stored here, so an LLM would be paid again each time the result is shown.
        if !matches!(self.inputs.settings.judge, JudgeSettings::Local) {
            return Some(format!("{note}; scan again for today's verdicts"));
        }
        let judge_all = async {
            let judge = self.opening_judge(basis).await?;
            for result in results {
                result.judgement = Some(judge.judge(&result.advert).await?);
            }
            Ok::<_, Error>(judge.evaluator.resume.id)
        };
        Some(match judge_all.await {
            Ok(resume) => format!("{note}; these are today's verdicts, for the resume `{resume}`"),
            Err(error) => format!("{note}, and judging again failed: {error}"),
        })
    }
}

fn digest(value: &impl Serialize) -> Result<String> {
    Ok(hex(&Sha256::digest(to_json(value)?)[..16]))
}

impl OpeningJudge<'_> {
    /// A result for each opening that could be fetched, and the error of the last that could not.
    /// It fails only for a fault that would stop every other board too.
    pub async fn judge_all(
        &self,
        board: &dyn Board,
        openings: &[&Opening],
        mode: WriteMode,
    ) -> Result<(ScanResults, Option<Error>)> {
        let (store, progress) = (&self.scanner.store, &self.scanner.progress);
        let mut earlier = store.results(&board.url()).await?;
        let (mut results, mut failure, mut in_a_row) = (ScanResults::new(), None, 0);
        for opening in openings {
            let done = self.done.fetch_add(1, Ordering::Relaxed);
            progress.step(Task::Judging, done as u64, self.total as u64);
            let entry = digest(&opening.advert)?;
            let stored = earlier.remove(&opening.id).filter(|it| it.entry == entry);
            let is_valid = |it: &ScanResult| it.current().is_some_and(|it| it.basis == self.basis);
            let result = match stored {
                Some(result) if is_valid(&result) => result,
                _ if in_a_row == MOST_FAILURES => continue,
                stored => match self.fetch_and_judge(board, opening, entry, stored).await {
                    Ok(result) => {
                        in_a_row = 0;
                        if mode == WriteMode::Write {
                            store.keep(&board.url(), &opening.id, &result).await?;
                        }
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
        let left = count(openings.len() - results.len(), "opening");
        let failure = failure.map(|error| error.about(format!("{left} left for the next scan")));
        Ok((results, failure))
    }

    async fn fetch_and_judge(
        &self,
        board: &dyn Board,
        opening: &Opening,
        entry: String,
        stored: Option<ScanResult>,
    ) -> Result<ScanResult> {
        let advert = match stored {
            Some(stored) => {
                tracing::debug!(url = opening.url, "judging a stored advert again");
                stored.advert
            }
            None if opening.advert.description.is_empty() => {
                let boards = self.scanner.inputs.boards();
                boards.advert(board, &opening.locator).await?
            }
            None => opening.advert.clone(),
        };
        let judgement = Some(self.judge(&advert).await?);
        Ok(ScanResult {
            entry,
            advert,
            judgement,
        })
    }

    /// A fault of the advert itself becomes the outcome. Any other is an error, so that it is not
    /// stored and the next scan tries again.
    async fn judge(&self, advert: &Advert) -> Result<Judgement> {
        let to_read = advert.clone();
        let verdict = async {
            let posting = disk::blocking(move || to_read.read()).await?;
            self.evaluator.evaluate(posting, &[]).await
        };
        let outcome = match verdict.await {
            Err(error) if error.stops_the_rest() || error.kind() == ErrorKind::Service => {
                return Err(error);
            }
            verdict => verdict.map(|verdict| OpeningVerdict {
                company: verdict.company,
                location: advert.location().map(|all| shorten(&all, LOCATION_CHARS)),
                bucket: verdict.bucket,
                score: verdict.score,
                deciding_reason: verdict.deciding_reason,
            }),
        };
        Ok(Judgement {
            reader_version: ReaderVersion::current(),
            basis: self.basis.clone(),
            outcome,
        })
    }
}
