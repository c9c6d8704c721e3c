//! An applicant's document, made ready to be judged without regard to who they are.

use std::{borrow::Cow, sync::Arc};

use futures_util::{Stream, StreamExt};
use jobfit_base::error::{Error, Result};
use jobfit_document::Document;
use jobfit_engine::{
    embedding::{KnownVectors, Vector},
    fit::Candidate,
    resume::neutral::{Neutral, without_years},
    skills::Vocabulary,
};

use crate::{app::App, system::disk};

/// More resumes than this at once only take memory, since the model runs on every core.
const MAX_WORKERS: usize = 8;

pub(super) type SharedVocabulary = Arc<Cow<'static, Vocabulary>>;

pub(super) struct Applicant {
    pub document: Document,
    pub neutral: Neutral,
    pub candidate: Candidate,
    /// Those that the candidate was made of.
    pub vectors: KnownVectors,
}

impl App {
    /// Embeds only the texts that are not among the `known` ones.
    pub(super) async fn applicant(
        &self,
        document: Document,
        known: &KnownVectors,
        vocabulary: &Vocabulary,
    ) -> Result<Applicant> {
        let (neutral, document) =
            disk::blocking(move || Ok((Neutral::of(&document)?, document))).await?;
        let (chunks, mut vectors) = (neutral.resume.chunks(), KnownVectors::default());
        let texts = chunks.iter().map(|chunk| chunk.text.as_str()).collect();
        let of_chunks = self.timeless_vectors(texts, known, &mut vectors).await?;
        let lines = chunks.into_iter().zip(of_chunks).collect();
        let unembedded = Candidate::prepare(
            neutral.resume.clone(),
            lines,
            vocabulary,
            self.settings.today(),
        );
        let of_phrases = self
            .timeless_vectors(unembedded.texts(), known, &mut vectors)
            .await?;
        Ok(Applicant {
            document,
            neutral,
            candidate: unembedded.finish(of_phrases),
            vectors,
        })
    }

    async fn timeless_vectors(
        &self,
        texts: Vec<&str>,
        known: &KnownVectors,
        used: &mut KnownVectors,
    ) -> Result<Vec<Vector>> {
        let texts: Vec<String> = texts.into_iter().map(without_years).collect();
        let found: Vec<_> = texts.iter().map(|text| known.get(text).cloned()).collect();
        let new: Vec<&str> = texts
            .iter()
            .zip(&found)
            .filter(|(_, found)| found.is_none())
            .map(|(text, _)| text.as_str())
            .collect();
        let mut fresh = self.embedder.embed(&new, &self.progress).await?.into_iter();
        let vectors: Vec<_> = found
            .into_iter()
            .filter_map(|found| found.or_else(|| fresh.next()))
            .collect();
        texts
            .iter()
            .zip(&vectors)
            .for_each(|(text, vector)| used.insert(text, vector.clone()));
        Ok(vectors)
    }
}

/// Runs each piece of `work` as a task, a few at a time, and gives the results in order.
pub(super) fn in_parallel<T: Send + 'static>(
    work: impl Stream<Item = impl Future<Output = Result<T>> + Send + 'static>,
) -> impl Stream<Item = Result<T>> {
    // One more than the cores, since each spends some of its time waiting.
    let workers = std::thread::available_parallelism()
        .map_or(1, usize::from)
        .saturating_add(1)
        .min(MAX_WORKERS);
    work.map(tokio::spawn)
        .buffered(workers)
        .map(|joined| joined.map_err(Error::internal)?)
}
