//! What the use cases that judge many postings share.

use jobfit_base::error::Result;
use jobfit_engine::{fit::Verdict, posting::Posting};

use super::{App, evaluate::Evaluator};
use crate::system::progress::Task;

impl App {
    /// The same app, showing progress by postings rather than within each.
    pub(crate) fn for_batch(&self) -> Self {
        self.clone()
            .with_progress(self.progress.without(Task::Embedding))
    }

    pub(crate) fn report_judged(&self, done: usize, total: usize) {
        self.progress.step(Task::Judging, done as u64, total as u64);
    }
}

impl Evaluator<'_> {
    /// The outer error would be the same for every posting, so it ends the batch.
    pub(super) async fn verdict_in_batch(
        &self,
        posting: Result<Posting>,
    ) -> Result<Result<Verdict>> {
        match async { self.evaluate(posting?, &[]).await }.await {
            Err(error) if error.stops_the_rest() => Err(error),
            result => Ok(result.map(|(verdict, _)| verdict)),
        }
    }
}
