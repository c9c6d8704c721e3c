//! Collects what became of each resume, and puts the judged ones in order.

use std::{path::Path, pin::pin};

use futures_util::{Stream, StreamExt};
use jobfit_base::error::{Error, ErrorKind, Result};

use super::{
    RankedCandidate, UnreadableResume,
    duplicates::{DuplicateKind, duplicates_among},
    screening::Assessed,
};
use crate::{
    app::{Recruiter, inputs::file_name},
    system::progress::Task,
};

/// A language model that fails this often in a row will not do better with the rest.
const MAX_FAILURES_IN_A_ROW: usize = 3;

/// What became of each resume, by its source.
#[derive(Default)]
pub(super) struct Outcomes {
    pub assessed: Vec<Assessed>,
    pub set_aside: Vec<(String, Error)>,
    /// How many are in the pool but not on its shortlist.
    pub passed_over: usize,
    pub warnings: Vec<String>,
}

impl Recruiter {
    /// A fault that belongs to one resume sets that one aside; any other ends the ranking.
    pub(super) async fn gather(
        &self,
        results: impl Stream<Item = Result<(String, Result<Assessed>)>>,
        total: usize,
    ) -> Result<Outcomes> {
        let (mut results, mut outcomes) = (pin!(results), Outcomes::default());
        let (mut failures_in_a_row, mut last_failure) = (0, None);
        let step = |done: usize| self.progress.step(Task::Ranking, done as u64, total as u64);
        step(0);
        while let Some(result) = results.next().await {
            match result? {
                (_, Ok(assessed)) => {
                    failures_in_a_row = 0;
                    outcomes.assessed.push(assessed);
                }
                (_, Err(error)) if error.stops_the_rest() => return Err(error),
                (source, Err(error)) => {
                    if error.kind() == ErrorKind::Service {
                        failures_in_a_row += 1;
                        last_failure = Some(error.clone());
                    }
                    outcomes.set_aside.push((source, error));
                }
            }
            if failures_in_a_row == MAX_FAILURES_IN_A_ROW {
                break;
            }
            step(outcomes.assessed.len() + outcomes.set_aside.len());
        }
        step(total);
        let gave_up = failures_in_a_row == MAX_FAILURES_IN_A_ROW || outcomes.assessed.is_empty();
        last_failure.filter(|_| gave_up).map_or(Ok(outcomes), Err)
    }
}

/// Best first, numbered, and with the duplicates flagged.
pub(super) fn in_order(mut assessed: Vec<Assessed>, blind: bool) -> Vec<RankedCandidate> {
    assessed.sort_by(|a, b| {
        let by_score = b.candidate.score.total_cmp(&a.candidate.score);
        by_score
            .then_with(|| a.fingerprint.tie_breaker().cmp(b.fingerprint.tie_breaker()))
            .then_with(|| a.candidate.label.cmp(&b.candidate.label))
    });
    let prints: Vec<_> = assessed.iter().map(|each| &each.fingerprint).collect();
    let duplicates = duplicates_among(&prints);
    let mut candidates: Vec<_> = assessed.into_iter().map(|each| each.candidate).collect();
    for (position, duplicate) in duplicates.into_iter().enumerate() {
        let flag = duplicate.map(|(other, kind)| {
            let name = if blind {
                &candidates[other].label
            } else {
                candidates[other].file_name()
            };
            let why = match kind {
                DuplicateKind::SameText => "the same text, or nearly",
                DuplicateKind::SamePerson => "the same name and email address",
            };
            format!("Duplicate of #{} ({name}): {why}.", other + 1)
        });
        candidates[position].flags.extend(flag);
        candidates[position].rank = position + 1;
    }
    candidates
}

/// Describes a file that was set aside by its `label` alone, for a blind ranking.
pub(super) fn without_identity(source: &str, error: &Error, label: String) -> UnreadableResume {
    let mut error = error.to_string();
    // Only the errors of the file system name the file.
    if error.contains(&*file_name(Path::new(source))) {
        error = "the file could not be opened, or is too large".to_owned();
    }
    UnreadableResume {
        source: label,
        error,
    }
}
