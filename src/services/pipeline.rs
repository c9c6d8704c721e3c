//! The verdict pipeline: prepare the job, prepare the candidate, read the rows, ask a judge, decide.
//!
//! A job seeker's verdict, a recruiter's ranking and a published profile's answer all come from
//! here.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use jiff::civil::Date;
use jobfit_base::error::Result;
use jobfit_engine::{
    embedding::{KnownVectors, Vector},
    fit::{Candidate, Comparison, Correction, Job, Profile, Reword, Standing, Verdict},
    posting::{Need, Posting},
    resume::Resume,
    skills::{SkillId, Vocabulary},
};

use super::{
    judges::{Case, Judge},
    models::Embedder,
};
use crate::system::{disk, progress::Progress};

/// Joins the engine, which is pure, to the embedding model and a judge. Clones are cheap.
#[derive(Clone)]
pub(crate) struct Pipeline {
    pub embedder: Arc<dyn Embedder>,
    pub vocabulary: Arc<Cow<'static, Vocabulary>>,
    /// The day that years of experience are counted to.
    pub today: Date,
    pub progress: Progress,
}

/// What a job seeker adds to a verdict. An employer's verdict takes the default, which adds
/// nothing.
#[derive(Default)]
pub(crate) struct Seeker<'a> {
    pub resume_id: &'a str,
    pub profile: Cow<'a, Profile>,
    pub corrections: &'a [Correction],
}

pub(crate) struct Decision {
    pub verdict: Verdict,
    /// The measures of line of work and level that the verdict rests on.
    pub standing: Standing,
    /// The known skills whose absence leaves a gap.
    pub lacking: BTreeMap<SkillId, Need>,
}

impl Pipeline {
    pub async fn job(&self, posting: Posting) -> Result<Job> {
        let vocabulary = self.vocabulary.clone();
        let job = disk::blocking(move || Job::prepare(posting, &vocabulary)).await?;
        let vectors = self.embedder.embed(&job.texts(), &self.progress).await?;
        Ok(job.finish(vectors))
    }

    /// Prepares a resume for judging, and gives the vectors that went into it, for the caller to
    /// store. Each text passes through `reword` first, and only those that are not `known` reach
    /// the model.
    pub async fn candidate(
        &self,
        resume: Resume,
        known: &KnownVectors,
        reword: Reword,
    ) -> Result<(Candidate, KnownVectors)> {
        let (chunks, mut used) = (resume.chunks(), KnownVectors::default());
        let texts = chunks.iter().map(|chunk| reword(&chunk.text)).collect();
        let vectors = self.vectors(texts, known, &mut used).await?;
        let lines = chunks.into_iter().zip(vectors).collect();
        let candidate = Candidate::prepare(resume, lines, reword, &self.vocabulary, self.today);
        let texts = candidate.texts().into_iter().map(reword).collect();
        let vectors = self.vectors(texts, known, &mut used).await?;
        Ok((candidate.finish(vectors), used))
    }

    pub async fn decide(
        &self,
        job: &Job,
        candidate: &Candidate,
        judge: &dyn Judge,
        seeker: &Seeker<'_>,
    ) -> Result<Decision> {
        let standing = Standing::new(job, candidate, &self.vocabulary, judge.side());
        let comparison = self.compare(job, candidate, &standing).await?;
        let case = Case {
            posting: &job.posting,
            resume: &candidate.resume,
            standing: &standing,
            title_mapping_note: seeker.profile.title_mapping_note.as_deref(),
            today: candidate.today,
        };
        let opinion = judge.judge(&case).await?;
        let mut verdict = comparison.decide(opinion, &seeker.profile, seeker.corrections);
        verdict.judge = judge.name();
        verdict.resume_id = seeker.resume_id.to_owned();
        Ok(Decision {
            lacking: comparison.lacking(&verdict),
            verdict,
            standing,
        })
    }

    /// Answers each requirement. The reader is asked only about those that the rules leave open.
    pub async fn compare<'a>(
        &'a self,
        job: &'a Job,
        candidate: &'a Candidate,
        standing: &'a Standing,
    ) -> Result<Comparison<'a>> {
        let unread = Comparison::prepare(job, candidate, standing, &self.vocabulary);
        let readings = self.embedder.read(unread.inputs(), &self.progress).await?;
        Ok(unread.finish(&readings))
    }

    async fn vectors(
        &self,
        texts: Vec<String>,
        known: &KnownVectors,
        used: &mut KnownVectors,
    ) -> Result<Vec<Vector>> {
        let texts: Vec<_> = texts.iter().map(String::as_str).collect();
        let vectors = self
            .embedder
            .embed_unknown(&texts, known, &self.progress)
            .await?;
        used.extend(texts.into_iter().zip(&vectors));
        Ok(vectors)
    }
}
