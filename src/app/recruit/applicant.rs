//! An applicant's document, made ready to be judged without regard to who they are.

use futures_util::{Stream, StreamExt};
use jobfit_base::error::{Error, Result};
use jobfit_document::Document;
use jobfit_engine::{
    embedding::KnownVectors,
    fit::{Candidate, sketch},
    resume::neutral::{Neutral, without_years},
};

use crate::{services::pipeline::Pipeline, store::vectors::pool::MemberContent, system::disk};

/// More resumes than this at once only take memory, since the model runs on every core.
const MAX_WORKERS: usize = 8;

pub(super) struct Applicant {
    pub document: Document,
    /// The resume with everything that identifies its author taken out.
    pub neutral: Neutral,
    pub candidate: Candidate,
    /// The vectors of the resume's texts, which a pool stores so that they are computed only once.
    pub vectors: KnownVectors,
}

impl Applicant {
    /// Embeds only the texts that are not among the `known` ones.
    pub async fn prepare(
        document: Document,
        known: &KnownVectors,
        pipeline: &Pipeline,
    ) -> Result<Self> {
        let (neutral, document) =
            disk::blocking(move || Ok((Neutral::of(&document)?, document))).await?;
        // A year hints at a person's age, so the model is shown none.
        let (candidate, vectors) = pipeline
            .candidate(neutral.resume.clone(), known, without_years)
            .await?;
        Ok(Self {
            document,
            neutral,
            candidate,
            vectors,
        })
    }

    /// What a pool stores of the applicant.
    pub fn into_content(self, pipeline: &Pipeline) -> MemberContent {
        MemberContent {
            sketch: sketch::of_person(&self.candidate, &pipeline.vocabulary),
            document: self.document,
            vectors: self.vectors,
        }
    }
}

/// Runs each piece of `work` as a task, a few at a time, and gives the results in order.
pub(super) fn in_parallel<T: Send + 'static>(
    work: impl Stream<Item = impl Future<Output = Result<T>> + Send + 'static>,
) -> impl Stream<Item = Result<T>> {
    // One more than the cores, since each spends some of its time waiting.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let workers = MAX_WORKERS.min(cores + 1);
    work.map(tokio::spawn)
        .buffered(workers)
        .map(|joined| joined.map_err(Error::internal)?)
}
