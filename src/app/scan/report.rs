//! Puts scanned boards together as one ranked result, with the user's applications named.

use std::collections::HashMap;

use jobfit_base::{
    error::{Error, Result},
    text::shorten,
};

use super::{ClosedOpening, Scan, ScannedBoard, ScannedOpening, TrackedOpening};
use crate::{
    app::{Scanner, SkippedPosting},
    services::boards::embedded_id,
    store::{
        scans::{OpeningState, SavedBoard, ScanResults, SeenOpening},
        tracking::{
            TrackerRow, same_job_key,
            schema::{LINK, STATUS},
        },
    },
};

const MAX_ADDRESS_CHARS: usize = 300;

/// The tracked applications, by the job that their link names.
#[derive(Default)]
pub(super) struct TrackedLinks(HashMap<String, TrackedOpening>);

impl Scanner {
    pub(super) async fn applications_by_link(&self) -> Result<TrackedLinks> {
        let all = self.tracker.tracked(&self.tracker.schema()?).await?;
        Ok(TrackedLinks::new(all.iter().map(|each| &each.row)))
    }
}

impl TrackedLinks {
    pub fn new<'a>(rows: impl IntoIterator<Item = &'a TrackerRow>) -> Self {
        let mut applications = Self::default();
        for row in rows {
            let Some(link) = row.get(LINK) else { continue };
            let tracked = TrackedOpening {
                job_id: row.job_id.clone(),
                status: row.get(STATUS).map(str::to_owned),
            };
            // An employer's own page names the opening by its id alone.
            let key = embedded_id(link).unwrap_or_else(|| same_job_key(link));
            applications.0.entry(key).or_insert(tracked);
        }
        applications
    }

    pub fn of(&self, seen: &SeenOpening) -> Option<TrackedOpening> {
        let by_link = self.0.get(&same_job_key(&seen.url));
        by_link.or_else(|| self.0.get(&seen.id)).cloned()
    }
}

impl ScannedBoard {
    pub(super) fn of(board: &SavedBoard, error: Option<&Error>) -> Self {
        Self {
            url: board.url.clone(),
            titles: board.titles.clone(),
            scanned_on: Some(board.scanned_on.clone()),
            open: Some(board.open().count()),
            error: error.map(Error::to_string),
        }
    }

    pub(super) fn failed(address: &str, error: &Error) -> Self {
        Self {
            url: shorten(address, MAX_ADDRESS_CHARS),
            error: Some(error.to_string()),
            ..Self::default()
        }
    }
}

impl Scan {
    pub(super) fn add_openings(
        &mut self,
        board: &SavedBoard,
        results: &ScanResults,
        applications: &TrackedLinks,
    ) {
        for seen in &board.openings {
            let (url, title, tracked) =
                (seen.url.clone(), seen.title.clone(), applications.of(seen));
            let judgement = results.get(&seen.id).and_then(|it| it.judgement.clone());
            match (seen.state, judgement.map(|it| it.outcome)) {
                (OpeningState::Closed, _) if seen.was_shown || tracked.is_some() => {
                    self.closed.push(ClosedOpening {
                        url,
                        title,
                        tracked,
                    });
                }
                (OpeningState::Closed | OpeningState::Hidden, _) | (_, None) => {}
                (_, Some(Err(error))) => self.unreadable.push(SkippedPosting {
                    source: url,
                    error: error.to_string(),
                }),
                (state, Some(Ok(verdict))) => self.openings.push(ScannedOpening {
                    url,
                    title,
                    company: verdict.company,
                    location: verdict.location,
                    bucket: verdict.bucket,
                    score: verdict.score,
                    deciding_reason: verdict.deciding_reason,
                    new: state == OpeningState::New,
                    first_seen: seen.first_seen.clone(),
                    tracked,
                }),
            }
        }
    }

    /// Counts and orders what was added, and then leaves out what was not asked for.
    pub(super) fn finish(&mut self, only_new: bool, offset: usize) {
        self.total = self.openings.len();
        self.new_count = self.openings.iter().filter(|opening| opening.new).count();
        (self.closed_count, self.unreadable_count) = (self.closed.len(), self.unreadable.len());

        self.openings.retain(|opening| opening.new || !only_new);
        self.openings
            .sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.url.cmp(&b.url)));
        self.closed.sort_by_key(|closed| closed.tracked.is_none());
        self.openings.drain(..offset.min(self.openings.len()));
        self.closed.drain(..offset.min(self.closed.len()));
        self.unreadable.drain(..offset.min(self.unreadable.len()));
    }
}
