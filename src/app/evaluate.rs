//! `evaluate_fit`: one posting against one or more resumes.

use std::{borrow::Cow, path::Path};

use jobfit_base::error::{Error, Result};
use jobfit_engine::{
    fit::{
        Candidate, Comparison, Correction, Job, Judged, Profile, ResumeFit, Unembedded, Verdict,
    },
    posting::Posting,
    skills::Vocabulary,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{
    App, OpenResume,
    inputs::{no_resume, text_or_null},
};
use crate::{
    services::{
        judges::{Case, Judge, LocalJudge},
        models,
    },
    system::disk,
};

/// How many of the stored resumes are compared when none is named.
const MAX_RESUMES: usize = 10;

/// The arguments of [`App::evaluate_fit`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct EvaluateFit {
    /// The whole posting, title first, as text, Markdown or HTML.
    #[serde(default, deserialize_with = "text_or_null")]
    pub job_description: String,
    /// The posting's address. It is fetched if there is no job_description, and otherwise only handed back.
    pub source_url: Option<String>,
    /// Default: the resume ingested last, with the others' scores beside it.
    pub resume_id: Option<String>,
    /// Rows that you dispute. The verdict is recomputed with those that are accepted; warnings name the rest.
    pub corrections: Option<Vec<Correction>>,
}

/// Everything that stays the same from one posting to the next.
pub(crate) struct Evaluator<'a> {
    pub(super) app: &'a App,
    pub(super) vocabulary: Cow<'static, Vocabulary>,
    profile: Profile,
    /// Never empty. The verdict is for the first; the others are compared with it.
    pub(super) resumes: Vec<(String, Candidate)>,
}

impl App {
    /// Judges whether a posting fits a stored resume.
    pub async fn evaluate_fit(&self, request: EvaluateFit) -> Result<Verdict> {
        let evaluator = self
            .evaluator(
                self.resumes_to_judge(request.resume_id.as_deref()).await?,
                None,
            )
            .await?;
        let posting = self
            .posting_from(Some(request.job_description), request.source_url)
            .await?;
        let (verdict, _) = evaluator
            .evaluate(posting, &request.corrections.unwrap_or_default())
            .await?;
        Ok(verdict)
    }

    /// The stored resume with this id, or else all of them, the default one first.
    pub(crate) async fn resumes_to_judge(&self, id: Option<&str>) -> Result<Vec<OpenResume>> {
        if id.is_some_and(|id| !id.trim().is_empty()) {
            return Ok(vec![self.stored_resume(id).await?]);
        }
        let mut resumes = Vec::new();
        for entry in self.vectors.list().await?.iter().take(MAX_RESUMES) {
            resumes.push(self.stored_resume(Some(&entry.id)).await?);
        }
        if resumes.is_empty() {
            Err(no_resume())
        } else {
            Ok(resumes)
        }
    }

    pub(crate) async fn evaluator(
        &self,
        resumes: Vec<OpenResume>,
        profile: Option<&Path>,
    ) -> Result<Evaluator<'_>> {
        let mut evaluator = Evaluator {
            app: self,
            vocabulary: self.vocabulary()?,
            profile: self.profile(profile)?,
            resumes: Vec::new(),
        };
        for OpenResume { indexed, .. } in resumes {
            if indexed.resume.says_too_little() {
                return Err(Error::unreadable(
                    format!(
                        "too little was read from the resume `{}` to judge: no role, education or \
                         skill",
                        indexed.id
                    ),
                    "Check what was read with `jobfit inspect resume`.",
                ));
            }
            let chunks = indexed
                .chunks
                .into_iter()
                .map(|chunk| (chunk.chunk, chunk.vector))
                .collect();
            let candidate = Candidate::prepare(
                indexed.resume,
                chunks,
                &evaluator.vocabulary,
                self.settings.today(),
            );
            evaluator
                .resumes
                .push((indexed.id, self.embed(candidate).await?));
        }
        Ok(evaluator)
    }

    pub(super) fn profile(&self, named: Option<&Path>) -> Result<Profile> {
        match named
            .map(Path::to_owned)
            .or_else(|| self.settings.candidate_profile_file())
        {
            Some(path) => Profile::parse(&disk::read_text(&path)?, &path.to_string_lossy()),
            None => Ok(Profile::default()),
        }
    }

    pub(super) async fn embed<T>(&self, unembedded: Unembedded<T>) -> Result<T> {
        models::finish(&*self.embedder, unembedded, &self.progress).await
    }
}

impl Evaluator<'_> {
    /// The verdict, and the models' inputs for training.
    pub async fn evaluate(
        &self,
        posting: Posting,
        corrections: &[Correction],
    ) -> Result<(Verdict, Value)> {
        let job = self
            .app
            .embed(Job::prepare(posting, &self.vocabulary)?)
            .await?;
        let (first, others) = self
            .resumes
            .split_first()
            .ok_or_else(|| Error::internal("there is no resume to judge"))?;
        let (mut verdict, signals) = self
            .judge(&*self.app.judge, &job, first, corrections)
            .await?;
        verdict.source_url.clone_from(&job.posting.source_url);
        for other in others {
            // Only the resume in use may be sent to an outside judge.
            verdict.other_resumes.push(ResumeFit::from(
                self.judge(&LocalJudge, &job, other, &[]).await?.0,
            ));
        }
        verdict
            .other_resumes
            .sort_by(|a, b| b.score.total_cmp(&a.score));
        Ok((verdict, signals))
    }

    pub(super) async fn judge(
        &self,
        judge: &dyn Judge,
        job: &Job,
        (id, candidate): &(String, Candidate),
        corrections: &[Correction],
    ) -> Result<(Verdict, Value)> {
        let comparison = Comparison::new(job, candidate, &self.vocabulary);
        let case = Case {
            posting: &job.posting,
            resume: &candidate.resume,
            standing: &comparison.standing,
            title_mapping_note: self.profile.title_mapping_note.as_deref(),
            today: candidate.today,
        };
        let opinion = judge.judge(&case).await?;
        let judged = Judged {
            judge: judge.name(),
            domain: opinion.domain,
            scope: opinion.scope,
            red_flags: opinion.red_flags,
        };
        Ok(comparison.decide(id, judged, &self.profile, corrections))
    }
}
