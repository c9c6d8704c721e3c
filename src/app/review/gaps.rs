//! `gaps`: judges each saved posting as the resume is, then once more for each skill that it lacks.

use jobfit_base::error::Result;
use jobfit_engine::{
    fit::{Correction, Job, Verdict},
    posting::Need,
    skills::SkillId,
};

use super::{
    Sample,
    saved::{NO_POSTINGS, SavedJob, is_about_one_job, left_out},
};
use crate::{
    app::{Basis, Evaluator, Review},
    domain::insight::{EarlierVerdict, GapTally, RaisedJob, SkillGaps},
    services::{judges::LocalJudge, pipeline::Decision},
    store::tracking::Tracked,
    system::progress::Task,
};

impl Review {
    /// The `limit` missing skills that cost the most otherwise good jobs.
    pub(crate) async fn gaps(
        &self,
        sample: Sample,
        basis: Basis<'_>,
        limit: usize,
    ) -> Result<SkillGaps> {
        let tracked = self.tracker.tracked(&self.tracker.schema()?).await?;
        self.gaps_among(&tracked, sample, basis, limit).await
    }

    pub(super) async fn gaps_among(
        &self,
        tracked: &[Tracked],
        sample: Sample,
        basis: Basis<'_>,
        limit: usize,
    ) -> Result<SkillGaps> {
        let (jobs, mut unreadable) = self.saved_jobs(tracked, sample).await?;
        if jobs.is_empty() {
            let warnings = vec![left_out(unreadable).unwrap_or_else(|| NO_POSTINGS.to_owned())];
            return Ok(SkillGaps {
                warnings,
                ..SkillGaps::default()
            });
        }
        let mut evaluator = self.verdicts.evaluator(basis).await?.for_batch();
        let mut tally = GapTally::default();
        for job in self.progress.counting(Task::Judging, jobs) {
            let mut corrections = Vec::new();
            if let Some(job_id) = &job.job_id
                && let Some(saved) = self.records.verdict(job_id).await?
            {
                corrections = EarlierVerdict::read(&saved).corrections(&job.posting);
            }
            match evaluator.add_gaps(job, &corrections, &mut tally).await {
                Err(error) if is_about_one_job(&error) => unreadable += 1,
                other => other?,
            }
        }

        Ok(SkillGaps {
            resume_id: Some(evaluator.resume.id),
            warnings: left_out(unreadable).into_iter().collect(),
            ..tally.finish(limit)
        })
    }
}

impl Evaluator {
    async fn add_gaps(
        &mut self,
        saved: SavedJob,
        corrections: &[Correction],
        tally: &mut GapTally,
    ) -> Result<()> {
        let job = self.pipeline.job(saved.posting).await?;
        let Decision {
            verdict: now,
            lacking,
            ..
        } = self.judge_locally(&job, corrections).await?;
        if !tally.admit(&now) {
            return Ok(());
        }
        let unchanged = RaisedJob {
            job_id: saved.job_id,
            company: saved.company,
            role: saved.role,
            from: now.bucket,
            to: now.bucket,
        };
        let vocabulary = self.pipeline.vocabulary.clone();
        for (skill, need) in lacking {
            let to = match need {
                Need::Required => self.judge_supposing(skill, &job, corrections).await?.bucket,
                Need::Preferred => now.bucket,
            };
            let raised = RaisedJob {
                to,
                ..unchanged.clone()
            };
            tally.add(&vocabulary.skill(skill).name, need, raised);
        }
        Ok(())
    }

    /// The verdict that the resume would get with one more line, which shows `skill`.
    async fn judge_supposing(
        &mut self,
        skill: SkillId,
        job: &Job,
        corrections: &[Correction],
    ) -> Result<Verdict> {
        let (candidate, pipeline) = (&mut self.resume.candidate, &self.pipeline);
        let line = candidate.supposition(skill, &pipeline.vocabulary);
        let texts = [line.text()];
        let mut vectors = pipeline.embedder.embed(&texts, &pipeline.progress).await?;
        candidate.suppose(line, vectors.remove(0));
        let decision = self.judge_locally(job, corrections).await;
        self.resume.candidate.retract();
        Ok(decision?.verdict)
    }

    /// Never an LLM: it would be paid for each skill of each posting, and its answers vary by
    /// chance.
    async fn judge_locally(&self, job: &Job, corrections: &[Correction]) -> Result<Decision> {
        self.decide(job, &self.resume, &LocalJudge, corrections)
            .await
    }
}
