//! The scanned openings as postings, for the use cases that learn from many.

use jobfit_base::error::Result;
use jobfit_engine::posting::Posting;

use super::{report::TrackedLinks, store::Store, watch::OpeningState};
use crate::{app::Scanner, store::tracking::Tracked, system::disk};

impl Scanner {
    /// The openings that the last scan of each board judged, apart from those that are among the
    /// `tracked` with a posting of their own, or archived.
    pub(in crate::app) async fn untracked_openings(
        &self,
        tracked: &[Tracked],
    ) -> Result<Vec<Posting>> {
        let settled = tracked
            .iter()
            .filter(|each| each.record.has_posting || each.record.archived);
        let (applications, store) = (
            TrackedLinks::new(settled.map(|each| &each.row)),
            Store(&self.database),
        );
        let mut adverts = Vec::new();
        for board in store.boards().await? {
            let mut results = store.results(&board.url).await?;
            let shown = board
                .openings
                .iter()
                .filter(|seen| matches!(seen.standing, OpeningState::New | OpeningState::Known));
            let read = shown
                .filter(|seen| applications.of(seen).is_none())
                .filter_map(|seen| results.remove(&seen.id));
            adverts.extend(
                read.filter(|result| result.outcome.is_ok())
                    .map(|result| result.advert),
            );
        }
        disk::blocking(move || {
            Ok(adverts
                .iter()
                .filter_map(|advert| advert.read().ok())
                .collect())
        })
        .await
    }
}
