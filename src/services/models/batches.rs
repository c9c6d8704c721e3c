//! Runs tokenised texts through an engine with little padding, on every core.

use std::{
    iter,
    num::NonZero,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use jobfit_base::error::{Error, Result};

use super::engine::TokenBatch;

/// Larger batches are no faster, and their working memory grows with them.
const MAX_BATCH_TOKENS: usize = 160;
/// Starting one more batch costs about as much as this many tokens of padding.
const MAX_PADDING: usize = 8;
/// Each running batch holds working memory, so further cores go to speeding up each batch.
const MAX_BATCHES_AT_ONCE: usize = 4;
/// One batch is too little work for more cores than this.
const MAX_CORES_FOR_EACH: usize = 4;

/// A text's tokens, and its index in the input, by which the results are put back in order.
pub(super) struct TokenisedText {
    pub position: usize,
    pub tokens: Vec<u32>,
}

/// Calls `run` on each batch of `rows`, several at once. The results are in no particular order.
pub(super) fn run_all<T: Send>(
    mut rows: Vec<TokenisedText>,
    run: impl Fn(&[TokenisedText]) -> Result<Vec<T>> + Sync,
) -> Result<Vec<T>> {
    rows.sort_by_key(|row| std::cmp::Reverse(row.tokens.len()));
    let results = on_every_core(&of_similar_length(&rows), |batch| run(batch))?;
    Ok(results.into_iter().flatten().collect())
}

/// Calls `run` on each of `tasks`, several at once, and gives the results in order.
pub(super) fn on_every_core<Task: Sync, T: Send>(
    tasks: &[Task],
    run: impl Fn(&Task) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let workers = cores().min(tasks.len()).min(MAX_BATCHES_AT_ONCE);
    let next = AtomicUsize::new(0);
    let work = || -> Result<Vec<(usize, T)>> {
        let positions = iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let own = positions.take_while(|&position| position < tasks.len());
        own.map(|position| Ok((position, run(&tasks[position])?)))
            .collect()
    };
    thread::scope(|scope| {
        let others: Vec<_> = (1..workers).map(|_| scope.spawn(work)).collect();
        let mut results = work()?;
        for other in others {
            let panicked = |_| Error::internal("the embedding model panicked");
            results.extend(other.join().map_err(panicked)??);
        }
        results.sort_by_key(|(position, _)| *position);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    })
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// How many cores one batch can have while the others run too.
pub(super) fn cores_for_each() -> usize {
    (cores() / MAX_BATCHES_AT_ONCE).clamp(1, MAX_CORES_FOR_EACH)
}

/// Splits `rows`, which must be sorted longest first, into batches that need little padding.
fn of_similar_length(mut rows: &[TokenisedText]) -> Vec<&[TokenisedText]> {
    let mut batches = Vec::new();
    while let Some(longest) = rows.first() {
        let (width, mut padding) = (longest.tokens.len(), 0);
        let most = (MAX_BATCH_TOKENS / width.max(1)).max(1);
        let fitting = rows.iter().take(most).take_while(|row| {
            padding += width - row.tokens.len();
            padding <= MAX_PADDING
        });
        let (batch, rest) = rows.split_at(fitting.count());
        batches.push(batch);
        rows = rest;
    }
    batches
}

pub(super) fn padded(rows: &[TokenisedText]) -> TokenBatch {
    let width = rows.iter().map(|row| row.tokens.len()).max().unwrap_or(0);
    let (mut ids, mut mask) = (Vec::new(), Vec::new());
    for TokenisedText { tokens, .. } in rows {
        ids.extend((0..width).map(|at| tokens.get(at).map_or(0, |&id| id as i32)));
        mask.extend((0..width).map(|at| i32::from(at < tokens.len())));
    }
    TokenBatch {
        rows: rows.len(),
        width,
        ids,
        mask,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(lengths: impl IntoIterator<Item = usize>) -> Vec<TokenisedText> {
        let row = |(position, length)| TokenisedText {
            position,
            tokens: vec![7; length],
        };
        lengths.into_iter().enumerate().map(row).collect()
    }

    #[test]
    fn every_row_runs_once_in_a_batch_with_little_padding() {
        let run = |rows: &[TokenisedText]| {
            let mask = padded(rows).mask;
            assert!(mask.iter().filter(|&&real| real == 0).count() <= MAX_PADDING);
            assert!(rows.len() == 1 || mask.len() <= MAX_BATCH_TOKENS);
            Ok(rows.iter().map(|row| row.position).collect())
        };
        let mut positions = run_all(rows((0..300).map(|at| 3 + at * at % 254)), run).unwrap();
        positions.sort();
        assert_eq!(positions, Vec::from_iter(0..300));
    }

    #[test]
    fn one_failed_batch_fails_the_whole() {
        let run = |rows: &[TokenisedText]| match rows[0].tokens.len() {
            50 => Err(Error::internal("broken")),
            _ => Ok(vec![()]),
        };
        let error = run_all(rows([200, 100, 50, 3]), run).unwrap_err();
        assert!(error.message().contains("broken"));
    }
}
