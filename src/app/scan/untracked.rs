//! The scanned openings as postings, for `gaps` and `demand`.

use jobfit_base::error::Result;
use jobfit_engine::posting::Posting;

use super::report::TrackedLinks;
use crate::{
    store::{
        scans::{OpeningState, ScanStore},
        tracking::Tracked,
    },
    system::disk,
};

/// The openings that each board's last scan showed, read afresh from their adverts. Left out are
/// those that are `tracked` with a posting of their own, or archived.
pub(in crate::app) async fn untracked_openings(
    store: &ScanStore,
    tracked: &[Tracked],
) -> Result<Vec<Posting>> {
    let is_counted = |each: &&Tracked| each.record.has_posting || each.record.archived;
    let links = TrackedLinks::new(tracked.iter().filter(is_counted).map(|each| &each.row));
    let mut adverts = Vec::new();
    for board in store.boards().await? {
        let mut results = store.results(&board.url).await?;
        for seen in &board.openings {
            if matches!(seen.state, OpeningState::New | OpeningState::Known)
                && links.of(seen).is_none()
                && let Some(result) = results.remove(&seen.id)
                && result.current().is_none_or(|it| it.outcome.is_ok())
            {
                adverts.push(result.advert);
            }
        }
    }
    disk::blocking(move || Ok(adverts.iter().filter_map(|it| it.read().ok()).collect())).await
}
