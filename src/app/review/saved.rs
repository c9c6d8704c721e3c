//! What the use cases that go over saved postings share.

use jobfit_base::{
    error::{Error, ErrorKind, Result},
    text::count,
};
use jobfit_engine::posting::Posting;

use crate::{
    app::{Review, scan::untracked_openings},
    store::tracking::{
        Tracked,
        schema::{COMPANY, ROLE},
    },
};

pub(super) const NO_POSTINGS: &str = "no posting is saved yet; `jobfit evaluate POSTING --track` \
                                      (track_job) keeps one with its application";

/// Which saved postings to learn from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sample {
    Tracked,
    TrackedAndScanned,
}

impl Sample {
    pub fn from_tracked_only(tracked_only: bool) -> Self {
        if tracked_only {
            Self::Tracked
        } else {
            Self::TrackedAndScanned
        }
    }
}

/// A saved posting, with the names that the person knows it by.
pub(super) struct SavedJob {
    /// None for an opening that was only scanned.
    pub job_id: Option<String>,
    pub company: Option<String>,
    pub role: Option<String>,
    pub posting: Posting,
}

impl Review {
    /// The postings in `sample`, and how many saved texts are no posting. Archived applications
    /// never count.
    pub(super) async fn saved_jobs(
        &self,
        tracked: &[Tracked],
        sample: Sample,
    ) -> Result<(Vec<SavedJob>, usize)> {
        let (mut jobs, mut unreadable) = (Vec::new(), 0);
        let counts = |each: &&Tracked| each.record.has_posting && !each.record.archived;
        for Tracked { row, .. } in tracked.iter().filter(counts) {
            match self.records.posting(&row.job_id).await {
                Ok(saved) => jobs.extend(saved.map(|posting| SavedJob {
                    job_id: Some(row.job_id.clone()),
                    company: row.get(COMPANY).map(str::to_owned),
                    role: row.get(ROLE).map(str::to_owned),
                    posting,
                })),
                Err(error) if is_about_one_job(&error) => unreadable += 1,
                Err(error) => return Err(error),
            }
        }
        if sample == Sample::TrackedAndScanned {
            let openings = untracked_openings(&self.scans, tracked).await?;
            jobs.extend(openings.into_iter().map(|posting| SavedJob {
                job_id: None,
                company: posting.company.clone(),
                role: posting.title.clone(),
                posting,
            }));
        }
        Ok((jobs, unreadable))
    }
}

/// Whether the other jobs can go on; a store or a model that fails would fail for each of them.
pub(super) fn is_about_one_job(error: &Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::InvalidInput | ErrorKind::NotFound | ErrorKind::Unreadable
    )
}

pub(super) fn left_out(unreadable: usize) -> Option<String> {
    let texts = count(unreadable, "saved text");
    (unreadable > 0).then(|| format!("left out: {texts} that cannot be read as a posting"))
}
