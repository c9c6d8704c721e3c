//! `triage_jobs`: many postings, one ranked line each.

use jobfit_base::{
    error::{Error, Result},
    text::{fence, shorten},
};
use jobfit_engine::fit::{Bucket, Verdict};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Afterwards, Basis, Evaluated, PostingSource, Verdicts};
#[cfg(doc)]
use crate::app::App;
use crate::{
    app::inputs::{postings_in, text_or_null},
    services::boards::is_posting_url,
};

const MAX_SOURCE_CHARS: usize = 300;

/// The arguments of [`App::triage_jobs`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TriageJobs {
    /// Postings as text.
    pub postings: Option<Vec<PostingToTriage>>,
    /// Addresses of postings, to be fetched.
    pub urls: Option<Vec<String>>,
    /// Posting files, or folders of them.
    pub paths: Option<Vec<String>>,
    /// Default: the resume ingested last, naming a stored one that fits better.
    pub resume_id: Option<String>,
    /// How many lines of each list to skip.
    pub offset: Option<usize>,
}

/// One posting given as text.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PostingToTriage {
    /// The whole posting, title first.
    #[serde(default, deserialize_with = "text_or_null")]
    pub job_description: String,
    /// Names the posting in the result, and is fetched if there is no job_description.
    pub source_url: Option<String>,
}

/// Postings in order of fit.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Triage {
    /// How to treat the postings' words in this result.
    pub notice: &'static str,
    /// The resume that the buckets and scores are for.
    pub resume_id: Option<String>,
    /// How many postings were given.
    pub total: usize,
    /// How many of them have a blocker.
    pub blocked_count: usize,
    /// How many could not be read or judged.
    pub unreadable_count: usize,
    /// Best first.
    pub ranked: Vec<TriagedJob>,
    /// Those that a blocker rules out.
    pub blocked: Vec<TriagedJob>,
    /// Those without a verdict.
    pub unreadable: Vec<SkippedPosting>,
    /// What was left out.
    pub warnings: Vec<String>,
}

/// One posting's verdict in a line.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TriagedJob {
    /// Its path, address or number.
    pub source: String,
    /// The job's title.
    pub title: Option<String>,
    /// The employer.
    pub company: Option<String>,
    /// The answer.
    pub bucket: Bucket,
    /// From 0 to 100.
    pub score: f64,
    /// The finding that matters most.
    pub deciding_reason: String,
    /// The stored resume that fits best, when there are several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub best_resume: Option<String>,
}

/// A posting that has no verdict.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SkippedPosting {
    /// Its path, address or number.
    pub source: String,
    /// Why, and what to do.
    pub error: String,
}

impl Triage {
    pub(crate) fn add(&mut self, source: &str, verdict: Result<Verdict>) {
        let source = shorten(source, MAX_SOURCE_CHARS);
        self.total += 1;
        let verdict = match verdict {
            Ok(verdict) => verdict,
            Err(error) => {
                self.unreadable_count += 1;
                let error = error.to_string();
                return self.unreadable.push(SkippedPosting { source, error });
            }
        };
        let best_resume =
            (!verdict.other_resumes.is_empty()).then(|| verdict.best_resume().to_owned());
        self.resume_id = Some(verdict.resume_id);
        let list = if verdict.blockers.is_empty() {
            &mut self.ranked
        } else {
            self.blocked_count += 1;
            &mut self.blocked
        };
        let line = TriagedJob {
            source,
            title: verdict.title,
            company: verdict.company,
            bucket: verdict.bucket,
            score: verdict.score,
            deciding_reason: verdict.deciding_reason,
            best_resume,
        };
        let place = list.partition_point(|earlier| earlier.score >= line.score);
        list.insert(place, line);
    }
}

impl Verdicts {
    pub async fn triage_jobs(&self, request: TriageJobs) -> Result<Triage> {
        let mut triage = Triage {
            notice: fence::NOTICE,
            ..Triage::default()
        };
        let mut inputs = Vec::new();
        let paths = request.paths.into_iter().flatten();
        let (misplaced_urls, paths): (Vec<_>, Vec<_>) =
            paths.partition(|path| is_posting_url(path));
        let urls = request.urls.into_iter().flatten().chain(misplaced_urls);
        let fetched = urls.map(|url| PostingToTriage {
            source_url: Some(url),
            ..PostingToTriage::default()
        });
        let postings = request.postings.into_iter().flatten().chain(fetched);
        for (posting, number) in postings.zip(1..) {
            let url = posting.source_url.clone();
            let name = url.unwrap_or_else(|| format!("posting {number}"));
            inputs.push((name, PostingSource::Given(posting)));
        }
        let named = |file: String| (file.clone(), PostingSource::SuppliedPath(file));
        for path in &paths {
            let located = self.inputs().supplied_path(path);
            match located.and_then(|path| postings_in(&path.to_string_lossy())) {
                Ok(files) => inputs.extend(files.into_iter().map(named)),
                Err(error) => triage.add(path, Err(error)),
            }
        }
        if inputs.is_empty() && triage.total == 0 {
            let hint = "Give `postings`, `urls` or `paths`.";
            return Err(Error::invalid("there is no posting to rank", hint));
        }

        let basis = Basis::Stored(request.resume_id.as_deref());
        let evaluator = self.comparing(basis).await?.for_batch();
        let add = |source: &str, result: Result<Evaluated>| match result {
            Err(error) if error.stops_the_rest() => Err(error),
            result => {
                triage.add(source, result.map(|evaluated| evaluated.verdict));
                Ok(())
            }
        };
        evaluator
            .evaluate_each(inputs, Afterwards::Nothing, add)
            .await?;

        let offset = request.offset.unwrap_or(0);
        triage.ranked.drain(..offset.min(triage.ranked.len()));
        triage.blocked.drain(..offset.min(triage.blocked.len()));
        triage
            .unreadable
            .drain(..offset.min(triage.unreadable.len()));
        Ok(triage)
    }
}
