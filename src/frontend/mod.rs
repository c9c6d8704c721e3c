//! The ways in. Each parses a request, calls one use case and renders the result.

pub(crate) mod cli;
pub(crate) mod dashboard;
mod doubt;
pub(crate) mod mcp;
pub(crate) mod report;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks `mutex` even after a panic, which cannot leave the simple values kept here half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn joined(parts: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    let parts: Vec<_> = parts.into_iter().map(|part| part.to_string()).collect();
    parts.join(separator)
}
