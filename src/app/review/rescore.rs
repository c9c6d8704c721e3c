//! `rescore_applications`: judges the saved postings again, and says which verdicts moved and why.

use jobfit_base::{
    error::{Error, Result},
    text::fence,
};
use jobfit_engine::fit::{Bucket, Verdict};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::{
    journey::bucket_of,
    saved::{NO_POSTINGS, is_about_one_job},
};
#[cfg(doc)]
use crate::app::App;
use crate::{
    app::{Basis, Evaluator, Review},
    domain::insight::EarlierVerdict,
    store::tracking::{
        Schema, Tracked, WriteMode,
        schema::{COMPANY, ROLE, STATUS},
    },
    system::{disk, progress::Task},
};

/// The arguments of [`App::rescore_applications`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RescoreApplications {
    /// Only these applications. Default: all that are not archived.
    #[serde(default, deserialize_with = "ids")]
    pub job_ids: Option<Vec<String>>,
    /// Default: the resume ingested last.
    pub resume_id: Option<String>,
    /// Show what would move and write nothing.
    pub dry_run: Option<bool>,
}

/// What judging the saved postings again has changed.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Rescored {
    /// How to treat the postings' words in this result.
    pub notice: &'static str,
    /// Whether writing was switched off.
    pub dry_run: bool,
    /// The resume that was used. Null if there was no posting to judge.
    pub resume_id: Option<String>,
    /// How many postings were judged.
    pub judged: usize,
    /// How many verdicts are in a better bucket.
    pub raised: usize,
    /// How many are in a worse one.
    pub lowered: usize,
    /// How many applications have no saved posting, and so stay as they are.
    pub without_posting: usize,
    /// The verdicts that changed bucket or are the first of their application, the biggest move first.
    pub moved: Vec<MovedVerdict>,
    /// Those with other findings than before, but the same bucket.
    pub same_bucket: Vec<MovedVerdict>,
    /// Those that keep their earlier verdict, because of an error.
    pub failed: Vec<NotRescored>,
    /// What was skipped.
    pub warnings: Vec<String>,
}

/// One application whose verdict changed.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MovedVerdict {
    /// The id that the other tracker tools take.
    pub job_id: String,
    /// The employer.
    pub company: String,
    /// The job title.
    pub role: String,
    /// As it was; rescoring never changes it.
    pub status: Option<String>,
    /// Null if it had not been judged.
    pub before: Option<VerdictOutcome>,
    /// The new verdict.
    pub after: VerdictOutcome,
    /// Each finding that differs, the weightiest first.
    pub reasons: Vec<String>,
}

/// What a verdict came to.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct VerdictOutcome {
    /// The answer.
    pub bucket: Bucket,
    /// From 0 to 100. Null for a rating that jobfit did not work out.
    pub score: Option<f64>,
    /// The resume that was judged, if that is known.
    pub resume_id: Option<String>,
}

/// An application that could not be judged again.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NotRescored {
    /// The id that the other tracker tools take.
    pub job_id: String,
    /// Why, and what to do.
    pub error: String,
}

impl Review {
    pub async fn rescore_applications(&self, request: RescoreApplications) -> Result<Rescored> {
        let basis = Basis::Stored(request.resume_id.as_deref());
        let job_ids = request.job_ids.unwrap_or_default();
        let dry_run = request.dry_run.unwrap_or(false);
        self.rescore(&job_ids, basis, dry_run).await
    }

    pub(crate) async fn rescore(
        &self,
        job_ids: &[String],
        basis: Basis<'_>,
        dry_run: bool,
    ) -> Result<Rescored> {
        let schema = self.tracker.schema()?;
        let chosen = self.chosen(&schema, job_ids).await?.into_iter();
        let (saved, others): (Vec<_>, Vec<_>) = chosen.partition(|each| each.record.has_posting);
        let mut rescored = Rescored {
            notice: fence::NOTICE,
            dry_run,
            without_posting: others.len(),
            warnings: schema.warnings.clone(),
            ..Rescored::default()
        };
        if saved.is_empty() {
            rescored
                .warnings
                .extend(job_ids.is_empty().then(|| NO_POSTINGS.to_owned()));
            return Ok(rescored);
        }

        let evaluator = self.verdicts.evaluator(basis).await?.for_batch();
        let (total, progress) = (saved.len(), &self.progress);
        for (done, tracked) in progress.counting(Task::Judging, saved).enumerate() {
            let outcome = self.rescore_one(&tracked, &schema, &evaluator, &mut rescored);
            let Err(error) = outcome.await else {
                continue;
            };
            let goes_on = is_about_one_job(&error);
            if !goes_on && rescored.judged == 0 {
                return Err(error);
            }
            rescored.failed.push(NotRescored {
                job_id: tracked.row.job_id.clone(),
                error: error.to_string(),
            });
            if !goes_on {
                let left = total - done;
                let warning = format!("stopped with {left} to go; it is safe to run again");
                rescored.warnings.push(warning);
                break;
            }
        }
        progress.step(Task::Judging, total as u64, total as u64);
        rescored
            .moved
            .sort_by_key(|moved| std::cmp::Reverse((moved.steps().abs(), moved.after.bucket)));
        Ok(rescored)
    }

    /// The applications with these ids, archived or not; or else all that are not archived.
    async fn chosen(&self, schema: &Schema, job_ids: &[String]) -> Result<Vec<Tracked>> {
        if job_ids.is_empty() {
            let mut all = self.tracker.tracked(schema).await?;
            all.retain(|each| !each.record.archived);
            return Ok(all);
        }
        let mut chosen = Vec::<Tracked>::new();
        for job_id in job_ids {
            let new = self.tracker.tracked_one(schema, job_id.trim()).await?;
            if chosen.iter().all(|each| each.row.job_id != new.row.job_id) {
                chosen.push(new);
            }
        }
        Ok(chosen)
    }

    async fn rescore_one(
        &self,
        tracked: &Tracked,
        schema: &Schema,
        evaluator: &Evaluator,
        rescored: &mut Rescored,
    ) -> Result<()> {
        let job_id = &tracked.row.job_id;
        let mode = WriteMode::from_dry_run(rescored.dry_run);
        let before = self.records.saved_work(job_id).await?;
        let Some(saved) = &before.posting else {
            return Err(Error::internal("a saved posting is gone"));
        };
        let to_read = saved.clone();
        let posting = disk::blocking(move || to_read.read()).await?;
        let earlier = before.verdict.as_ref().map(EarlierVerdict::read);
        let earlier = earlier.unwrap_or_default();
        let corrections = earlier.corrections(&posting);
        let verdict = evaluator.evaluate(posting.clone(), &corrections).await?;

        let change = MovedVerdict::new(tracked, schema, &earlier, &verdict);
        // A verdict that says the same is not written, so that the history only tells of changes.
        if change.before.as_ref() != Some(&change.after) || !change.reasons.is_empty() {
            let save = self
                .tracker
                .replace_verdict(schema, job_id, &before, &verdict, mode);
            let Some(written) = save.await? else {
                rescored.warnings.push(format!(
                    "application {job_id} was judged anew meanwhile, and is left as it is"
                ));
                return Ok(());
            };
            for warning in written.warnings {
                if !rescored.warnings.contains(&warning) {
                    rescored.warnings.push(warning);
                }
            }
        }
        if mode == WriteMode::Write {
            self.records.refresh_parse(job_id, saved, &posting).await?;
        }
        rescored.add(change);
        Ok(())
    }
}

impl Rescored {
    fn add(&mut self, change: MovedVerdict) {
        self.resume_id.clone_from(&change.after.resume_id);
        self.judged += 1;
        self.raised += usize::from(change.steps() > 0);
        self.lowered += usize::from(change.steps() < 0);
        if change.changes_bucket() {
            self.moved.push(change);
        } else if !change.reasons.is_empty() {
            self.same_bucket.push(change);
        }
    }
}

impl MovedVerdict {
    fn new(
        tracked: &Tracked,
        schema: &Schema,
        earlier: &EarlierVerdict,
        verdict: &Verdict,
    ) -> Self {
        let (row, rating) = (&tracked.row, tracked.record.rating.as_ref());
        let mut change = Self {
            job_id: row.job_id.clone(),
            company: row.get(COMPANY).unwrap_or_default().to_owned(),
            role: row.get(ROLE).unwrap_or_default().to_owned(),
            status: row.get(STATUS).map(str::to_owned),
            before: bucket_of(tracked, schema).map(|bucket| VerdictOutcome {
                bucket,
                score: rating.and_then(|rating| rating.score),
                resume_id: rating.and_then(|rating| rating.resume_id.clone()),
            }),
            after: VerdictOutcome {
                bucket: verdict.bucket,
                score: Some(verdict.score),
                resume_id: Some(verdict.resume_id.clone()),
            },
            reasons: earlier.differences(verdict),
        };
        // A rating from an import has no findings to compare, so explain the new verdict itself.
        if change.changes_bucket() && change.reasons.is_empty() {
            change.reasons.push(verdict.deciding_reason.clone());
        }
        change
    }

    fn changes_bucket(&self) -> bool {
        self.before.is_none() || self.steps() != 0
    }

    /// How many buckets up it went.
    fn steps(&self) -> i8 {
        let before = self.before.as_ref();
        before.map_or(0, |before| self.after.bucket as i8 - before.bucket as i8)
    }
}

/// Ids are text, but models send the ones that look like numbers as numbers.
fn ids<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<String>>, D::Error> {
    #[derive(Deserialize)]
    struct Id(#[serde(deserialize_with = "crate::app::tracker::text_or_number")] String);
    Ok(Option::<Vec<Id>>::deserialize(deserializer)?
        .map(|ids| ids.into_iter().map(|id| id.0).collect()))
}
