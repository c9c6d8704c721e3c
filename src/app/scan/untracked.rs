//! The scanned openings as postings, for the use cases that learn from many.

use jobfit_base::error::Result;
use jobfit_engine::posting::Posting;

use super::{report::Applications, store::Store, watch::Standing};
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
            Applications::new(settled.map(|each| &each.row)),
            Store(&self.database),
        );
        let mut adverts = Vec::new();
        for board in store.boards().await? {
            let mut readings = store.readings(&board.url).await?;
            let shown = board
                .openings
                .iter()
                .filter(|seen| matches!(seen.standing, Standing::New | Standing::Known));
            let read = shown
                .filter(|seen| applications.of(seen).is_none())
                .filter_map(|seen| readings.remove(&seen.id));
            adverts.extend(
                read.filter(|reading| reading.outcome.is_ok())
                    .map(|reading| reading.advert),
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
