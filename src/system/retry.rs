//! Repeats an operation whose failure may pass, and logs why.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};

/// How often to try again, and how long to wait in between.
#[derive(Clone, Copy)]
pub(crate) struct RetryPolicy {
    /// How many attempts may follow the first.
    pub retries: usize,
    /// The wait before the first retry. Each later wait is twice as long.
    pub first_wait: Duration,
    /// If a server asks for a longer wait than this, its answer is returned instead.
    pub longest_wait: Duration,
}

/// Why an attempt is worth repeating.
pub(crate) struct Transient {
    /// Goes to the log, so it must hold no secret.
    pub reason: String,
    /// The wait that the server asked for, which replaces the policy's own.
    pub retry_after: Option<Duration>,
}

impl RetryPolicy {
    /// Runs `attempt` until `classify` finds nothing transient in its outcome or the retries are
    /// used up, and returns the last outcome.
    ///
    /// `classify` must return `None` whenever repeating the attempt could apply a write twice.
    pub async fn run<T, F: Future<Output = T>>(
        self,
        mut attempt: impl FnMut() -> F,
        classify: impl Fn(&T) -> Option<Transient> + Copy,
    ) -> T {
        let classified = move || {
            let running = attempt();
            async move {
                let outcome = running.await;
                match classify(&outcome) {
                    Some(transient) => Err((outcome, transient)),
                    None => Ok(outcome),
                }
            }
        };
        let backoff = ExponentialBuilder::new()
            .with_min_delay(self.first_wait)
            .with_max_times(self.retries);
        let retrying = classified
            .retry(backoff)
            .adjust(|(_, transient), own_wait| {
                own_wait
                    .map(|own_wait| transient.retry_after.unwrap_or(own_wait))
                    .filter(|wait| *wait <= self.longest_wait)
            })
            .notify(|(_, transient), wait| {
                tracing::debug!("{}; trying again in {wait:.1?}", transient.reason);
            });
        retrying.await.unwrap_or_else(|(outcome, transient)| {
            match transient.retry_after {
                Some(wait) if wait > self.longest_wait => {
                    tracing::debug!("{}; a wait of {wait:.0?} is too long", transient.reason);
                }
                _ => tracing::debug!("{}; no retries are left", transient.reason),
            }
            outcome
        })
    }
}
