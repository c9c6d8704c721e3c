//! The loop that reads and judges many postings, for `evaluate` and `triage_jobs` alike.

use jobfit_base::error::Result;
use jobfit_engine::{
    fit::{Side, Standing, Verdict},
    posting::Posting,
};
use serde::Serialize;
use serde_json::Value;

use super::{Evaluator, PostingToTriage};
use crate::{
    app::{FoundApplication, Tracker, Tracking},
    system::progress::Task,
};

/// Where one posting of a batch is, which also decides what it may reach.
pub(crate) enum PostingSource {
    /// Text or a public address, from a model.
    Given(PostingToTriage),
    /// A document's path, from a model.
    SuppliedPath(String),
    /// Any file or address, or `-`, as a person typed it.
    Typed(String),
}

/// What to do with each posting besides judging it.
#[derive(Clone, Copy)]
pub(crate) enum Afterwards<'a> {
    Nothing,
    /// Work out the trained models' inputs, for someone who studies them.
    TrainingSignals,
    /// Track it. `url` is the address of a posting that came as a file.
    Track {
        tracker: &'a Tracker,
        tracking: Tracking<'a>,
        url: Option<&'a str>,
    },
}

/// A verdict, with whatever [`Afterwards`] asked for.
#[derive(Serialize)]
pub(crate) struct Evaluated {
    #[serde(flatten)]
    pub verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signals: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub application: Option<FoundApplication>,
}

impl Evaluator {
    /// Judges the named `postings` in order, and hands each result to `receive`. A posting that
    /// fails does not stop the rest, unless `receive` returns its error.
    pub(crate) async fn evaluate_each(
        &self,
        postings: Vec<(String, PostingSource)>,
        afterwards: Afterwards<'_>,
        mut receive: impl FnMut(&str, Result<Evaluated>) -> Result<()>,
    ) -> Result<()> {
        for (name, source) in self.pipeline.progress.counting(Task::Judging, postings) {
            receive(&name, self.evaluate_one(source, afterwards).await)?;
        }
        Ok(())
    }

    async fn evaluate_one(
        &self,
        source: PostingSource,
        afterwards: Afterwards<'_>,
    ) -> Result<Evaluated> {
        let mut posting = self.read(source).await?;
        let (mut signals, mut application) = (None, None);
        let verdict = match afterwards {
            Afterwards::Nothing => self.evaluate(posting, &[]).await?,
            Afterwards::TrainingSignals => {
                let job = self.pipeline.job(posting).await?;
                let (candidate, vocabulary) = (&self.resume.candidate, &self.pipeline.vocabulary);
                let standing = Standing::new(&job, candidate, vocabulary, Side::Seeking);
                let comparison = self.pipeline.compare(&job, candidate, &standing).await?;
                signals = Some(comparison.training_signals());
                self.evaluate_job(&job, &[]).await?
            }
            Afterwards::Track {
                tracker,
                tracking,
                url,
            } => {
                posting.source_url = url.map(str::to_owned).or(posting.source_url);
                let tracked = self.evaluate_and_track(posting, tracker, tracking).await?;
                application = Some(tracked.application);
                tracked.verdict
            }
        };
        Ok(Evaluated {
            verdict,
            signals,
            application,
        })
    }

    async fn read(&self, source: PostingSource) -> Result<Posting> {
        let inputs = &self.inputs;
        match source {
            PostingSource::Given(given) => {
                let text = Some(given.job_description);
                inputs.posting_from(text, given.source_url).await
            }
            PostingSource::SuppliedPath(path) => {
                inputs.read_posting(&inputs.document_path(&path)?).await
            }
            PostingSource::Typed(source) => inputs.read_posting(&source).await,
        }
    }
}
