//! `gaps`: judges each saved posting as the resume is, then once more for each skill that it lacks.

use jobfit_base::error::Result;
use jobfit_engine::{
    fit::{Correction, Job, Verdict},
    posting::Need,
    skills::SkillId,
};

use super::{
    Basis, Sample,
    saved::{NO_POSTINGS, SavedJob, is_about_one_job, left_out},
};
use crate::{
    app::{App, evaluate::Evaluator},
    domain::insight::{GapTally, RaisedJob, SkillGaps},
    services::judges::LocalJudge,
    store::tracking::Tracked,
};

impl App {
    /// The `limit` missing skills that cost the most otherwise good jobs.
    pub(crate) async fn gaps(
        &self,
        sample: Sample,
        basis: Basis<'_>,
        limit: usize,
    ) -> Result<SkillGaps> {
        self.gaps_among(
            &self.tracked(&self.tracking_schema()?).await?,
            sample,
            basis,
            limit,
        )
        .await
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
        let (batch, total) = (self.for_batch(), jobs.len());
        let (mut evaluator, mut tally) = (batch.evaluator_for(basis).await?, GapTally::default());
        for (done, job) in jobs.into_iter().enumerate() {
            self.report_judged(done, total);
            match evaluator.add_gaps(job, &mut tally).await {
                Err(error) if is_about_one_job(&error) => unreadable += 1,
                other => other?,
            }
        }
        self.report_judged(total, total);
        let resume_id = Some(evaluator.resumes[0].0.clone());
        Ok(SkillGaps {
            resume_id,
            warnings: left_out(unreadable).into_iter().collect(),
            ..tally.finish(limit)
        })
    }
}

impl Evaluator<'_> {
    async fn add_gaps(&mut self, saved: SavedJob, tally: &mut GapTally) -> Result<()> {
        let SavedJob {
            job_id,
            company,
            role,
            posting,
        } = saved;
        let corrections = match &job_id {
            Some(job_id) => self.app.earlier_verdict(job_id).await?.corrections(),
            None => Vec::new(),
        };
        let job = self
            .app
            .embed(Job::prepare(posting, &self.vocabulary)?)
            .await?;
        let now = self.judge_locally(&job, &corrections).await?;
        if !tally.admit(&now) {
            return Ok(());
        }
        let unchanged = RaisedJob {
            job_id,
            company,
            role,
            from: now.bucket,
            to: now.bucket,
        };
        for (skill, need) in self.resumes[0].1.lacking(&job, &now, &self.vocabulary) {
            let to = match need {
                Need::Required => {
                    self.judge_supposing(skill, &job, &corrections)
                        .await?
                        .bucket
                }
                Need::Preferred => now.bucket,
            };
            tally.add(
                &self.vocabulary.skill(skill).name,
                need,
                RaisedJob {
                    to,
                    ..unchanged.clone()
                },
            );
        }
        Ok(())
    }

    async fn judge_supposing(
        &mut self,
        skill: SkillId,
        job: &Job,
        corrections: &[Correction],
    ) -> Result<Verdict> {
        let line = self.resumes[0].1.supposition(skill, &self.vocabulary);
        let vector = self
            .app
            .embedder
            .embed(&[line.text()], &self.app.progress)
            .await?
            .remove(0);
        self.resumes[0].1.suppose(line, vector);
        let verdict = self.judge_locally(job, corrections).await;
        self.resumes[0].1.retract();
        verdict
    }

    /// An outside judge would be paid for each skill of each posting, and would not answer alike
    /// twice.
    async fn judge_locally(&self, job: &Job, corrections: &[Correction]) -> Result<Verdict> {
        Ok(self
            .judge(&LocalJudge, job, &self.resumes[0], corrections)
            .await?
            .0)
    }
}
