//! Compares a board with its last scan: which openings are new, and which have closed.

use std::collections::{HashMap, HashSet};

use jobfit_base::text::fold;

use crate::{
    services::boards::{Board, Opening, OpeningList},
    store::scans::{OpeningState, SavedBoard, SeenOpening},
};

impl SavedBoard {
    pub fn is(&self, board: &dyn Board) -> bool {
        self.url.eq_ignore_ascii_case(&board.url())
    }

    pub fn open(&self) -> impl Iterator<Item = &SeenOpening> {
        let is_open = |seen: &&SeenOpening| seen.state != OpeningState::Closed;
        self.openings.iter().filter(is_open)
    }

    /// The board after a scan that found `listing`, and whose report holds the openings that are
    /// `shown`.
    pub fn after(
        self,
        listing: &OpeningList,
        shown: impl Fn(&Opening) -> bool,
        today: &str,
    ) -> Self {
        let before: HashMap<&str, &SeenOpening> =
            self.open().map(|seen| (seen.id.as_str(), seen)).collect();
        let listed = listing.openings.iter().map(|opening| {
            let before = before.get(opening.id.as_str());
            let was_shown = before.is_some_and(|seen| seen.was_shown);
            let state = match (shown(opening), was_shown) {
                (false, _) => OpeningState::Hidden,
                (true, false) => OpeningState::New,
                (true, true) => OpeningState::Known,
            };
            SeenOpening {
                id: opening.id.clone(),
                url: opening.url.clone(),
                title: opening.advert.title.clone(),
                first_seen: before.map_or(today, |seen| &seen.first_seen).to_owned(),
                was_shown: was_shown || state == OpeningState::New,
                state,
            }
        });
        let mut openings: Vec<_> = listed.collect();
        let ids: HashSet<_> = listing.openings.iter().map(|opening| &opening.id).collect();
        for mut absent in self.open().filter(|seen| !ids.contains(&seen.id)).cloned() {
            absent.state = match listing.gap {
                None => OpeningState::Closed,
                Some(_) => OpeningState::Hidden,
            };
            openings.push(absent);
        }
        Self {
            openings,
            scanned_on: today.to_owned(),
            ..self
        }
    }
}

/// Whether each word of one of the `filters` starts a word of `title`. With no filter, every title
/// passes.
pub(super) fn title_matches(filters: &[String], title: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        let is_gap = |c: char| !c.is_alphanumeric() && !matches!(c, '+' | '#');
        fold(text)
            .split(is_gap)
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    };
    let title = words(title);
    let has = |wanted: &String| title.iter().any(|word| word.starts_with(wanted));
    filters.is_empty() || filters.iter().any(|filter| words(filter).iter().all(has))
}

#[cfg(test)]
mod tests {
    use super::title_matches;

    #[test]
    fn a_filter_takes_words_in_any_order_by_their_start() {
        let filters = ["data engineer", "C++", "IT"].map(str::to_owned);
        for (title, matches) in [
            ("Engineering Lead, DATA", true),
            ("Developer (C++/Rust)", true),
            ("Data Analyst", false),
            ("Chef", false),
            ("Recruiter", false),
        ] {
            assert_eq!(title_matches(&filters, title), matches, "{title}");
        }
    }
}
