//! Prepares the resumes and the profile once, so that many postings can be judged against them.

use std::{borrow::Cow, path::Path, sync::Arc};

use jobfit_base::{
    error::{Error, Result},
    text::given,
};
use jobfit_engine::{
    fit::{Candidate, Correction, Job, Profile, Verdict},
    posting::Posting,
};

use super::Verdicts;
use crate::{
    app::{Inputs, OpenResume},
    services::{
        judges::{Judge, LocalJudge},
        pipeline::{Decision, Pipeline, Seeker},
    },
    system::progress::Task,
};

/// How many of the stored resumes are compared when none is named.
const MAX_RESUMES: usize = 10;

/// The resume and profile to judge against.
#[derive(Clone, Copy)]
pub(crate) enum Basis<'a> {
    /// A stored resume, or the default one. This is all that a model may name.
    Stored(Option<&'a str>),
    /// What a person typed: a resume's file or id, and a profile's file.
    Typed {
        resume: Option<&'a str>,
        profile: Option<&'a Path>,
    },
}

/// Everything that stays the same from one posting to the next.
pub(crate) struct Evaluator {
    pub(super) inputs: Inputs,
    pub(in crate::app) pipeline: Pipeline,
    pub(in crate::app) judge: Arc<dyn Judge>,
    pub(in crate::app) profile: Profile,
    /// The resume that the verdict is for.
    pub(in crate::app) resume: PreparedResume,
    /// The resumes whose scores are shown beside it.
    others: Vec<PreparedResume>,
    /// Why a stored resume is missing from `others`.
    warnings: Vec<String>,
}

pub(in crate::app) struct PreparedResume {
    pub id: String,
    pub candidate: Candidate,
}

impl Verdicts {
    /// An evaluator for the one resume that `basis` names.
    pub(in crate::app) async fn evaluator(&self, basis: Basis<'_>) -> Result<Evaluator> {
        let (resume, profile) = match basis {
            Basis::Stored(id) => (self.resumes.stored(id).await?, None),
            Basis::Typed { resume, profile } => {
                (self.resumes.file_or_stored(resume).await?, profile)
            }
        };
        let inputs = self.inputs().clone();
        let pipeline = inputs.pipeline(&self.resumes.embedder, self.resumes.progress.clone())?;
        Ok(Evaluator {
            profile: inputs.profile(profile)?,
            resume: PreparedResume::new(resume, &pipeline).await?,
            inputs,
            pipeline,
            judge: self.judge.clone(),
            others: Vec::new(),
            warnings: Vec::new(),
        })
    }

    /// Like [`Self::evaluator`], but if `basis` names no resume, the other stored ones are scored
    /// too. One of those that is damaged or empty is left out with a warning.
    pub(crate) async fn comparing(&self, basis: Basis<'_>) -> Result<Evaluator> {
        let mut evaluator = self.evaluator(basis).await?;
        let (Basis::Stored(named) | Basis::Typed { resume: named, .. }) = basis;
        if given(named).is_some() {
            return Ok(evaluator);
        }
        let mut others = self.resumes.store.list().await?;
        others.retain(|other| other.id != evaluator.resume.id);
        for other in others.iter().take(MAX_RESUMES - 1) {
            let prepared = async {
                let resume = self.resumes.stored(Some(&other.id)).await?;
                PreparedResume::new(resume, &evaluator.pipeline).await
            };
            match prepared.await {
                Ok(resume) => evaluator.others.push(resume),
                Err(error) if error.is_about_one_record() => {
                    let left_out = format!("The resume `{}` was not compared", other.id);
                    evaluator.warnings.push(error.about(left_out).to_string());
                }
                Err(error) => return Err(error),
            }
        }
        Ok(evaluator)
    }
}

impl PreparedResume {
    async fn new(OpenResume { indexed, .. }: OpenResume, pipeline: &Pipeline) -> Result<Self> {
        let (known, id) = (indexed.known_vectors(), indexed.id);
        let resume = indexed.record.resume;
        if resume.says_too_little() {
            let missing = "no role, education or skill";
            return Err(Error::unreadable(
                format!("too little was read from the resume `{id}` to judge: {missing}"),
                "Check what was read with `jobfit inspect resume`.",
            ));
        }
        let (candidate, _) = pipeline.candidate(resume, &known, str::to_owned).await?;
        Ok(Self { id, candidate })
    }
}

impl Evaluator {
    /// The same evaluator, showing progress by postings rather than within each.
    pub(crate) fn for_batch(mut self) -> Self {
        self.pipeline.progress = self.pipeline.progress.without(Task::Embedding);
        self
    }

    pub(in crate::app) async fn evaluate(
        &self,
        posting: Posting,
        corrections: &[Correction],
    ) -> Result<Verdict> {
        let job = self.pipeline.job(posting).await?;
        self.evaluate_job(&job, corrections).await
    }

    pub(super) async fn evaluate_job(
        &self,
        job: &Job,
        corrections: &[Correction],
    ) -> Result<Verdict> {
        let mut verdict = self
            .decide(job, &self.resume, &*self.judge, corrections)
            .await?
            .verdict;
        verdict.source_url.clone_from(&job.posting.source_url);
        for other in &self.others {
            // Only the resume in use may be sent to an outside judge.
            let fit = self.decide(job, other, &LocalJudge, &[]).await?.verdict;
            verdict.other_resumes.push(fit.into());
        }
        verdict
            .other_resumes
            .sort_by(|a, b| b.score.total_cmp(&a.score));
        verdict.warnings.extend_from_slice(&self.warnings);
        Ok(verdict)
    }

    pub(in crate::app) async fn decide(
        &self,
        job: &Job,
        resume: &PreparedResume,
        judge: &dyn Judge,
        corrections: &[Correction],
    ) -> Result<Decision> {
        let seeker = Seeker {
            resume_id: &resume.id,
            profile: Cow::Borrowed(&self.profile),
            corrections,
        };
        let decision = self.pipeline.decide(job, &resume.candidate, judge, &seeker);
        decision.await
    }
}
