//! What is known of a board from one scan to the next, and which openings are new or have closed.

use std::collections::{HashMap, HashSet};

use jobfit_base::{labels::labelled_enum, text::fold};

use crate::services::boards::{Board, Opening, OpeningList};

labelled_enum! {
    /// An opening's part in a scan's report.
    pub(super) enum OpeningState {
        New = "new",
        Known = "known",
        // Filtered out, not fetched, or absent from a list that was not whole.
        Hidden = "hidden",
        // Reported once, and dropped by the next scan.
        Closed = "closed",
    }
}

/// A board as its last scan left it.
#[derive(Clone, Debug, Default)]
pub(super) struct SavedBoard {
    pub url: String,
    pub titles: Vec<String>,
    /// Empty before the first scan.
    pub scanned_on: String,
    pub openings: Vec<SeenOpening>,
}

#[derive(Clone, Debug)]
pub(super) struct SeenOpening {
    pub id: String,
    pub url: String,
    pub title: Option<String>,
    pub first_seen: String,
    pub standing: OpeningState,
    /// Until it is, an opening stays new, however long a filter hides it.
    pub was_shown: bool,
}

impl SavedBoard {
    pub fn is(&self, board: &dyn Board) -> bool {
        self.url.eq_ignore_ascii_case(&board.url())
    }

    pub fn open(&self) -> impl Iterator<Item = &SeenOpening> {
        self.openings
            .iter()
            .filter(|seen| seen.standing != OpeningState::Closed)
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
            let standing = match (shown(opening), was_shown) {
                (false, _) => OpeningState::Hidden,
                (true, false) => OpeningState::New,
                (true, true) => OpeningState::Known,
            };
            SeenOpening {
                id: opening.id.clone(),
                url: opening.url.clone(),
                title: opening.advert.title.clone(),
                first_seen: before.map_or(today, |seen| &seen.first_seen).to_owned(),
                was_shown: was_shown || standing == OpeningState::New,
                standing,
            }
        });
        let ids: HashSet<&str> = listing
            .openings
            .iter()
            .map(|opening| opening.id.as_str())
            .collect();
        let standing = if listing.gap.is_none() {
            OpeningState::Closed
        } else {
            OpeningState::Hidden
        };
        let absent = self.open().filter(|seen| !ids.contains(seen.id.as_str()));
        let openings = listed
            .chain(absent.map(|seen| SeenOpening {
                standing,
                ..seen.clone()
            }))
            .collect();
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
        let filters = [
            "data engineer".to_owned(),
            "C++".to_owned(),
            "IT".to_owned(),
        ];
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
