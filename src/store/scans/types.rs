//! What is stored of a board and of its openings.

use std::collections::HashMap;

use jobfit_base::{error::Result, labels::labelled_enum};
use jobfit_engine::{fit::Bucket, posting::Advert, version::ReaderVersion};
use serde::{Deserialize, Serialize};

labelled_enum! {
    /// How the last scan's report showed an opening.
    pub(crate) enum OpeningState {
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
pub(crate) struct SavedBoard {
    pub url: String,
    pub titles: Vec<String>,
    /// Empty before the first scan.
    pub scanned_on: String,
    pub openings: Vec<SeenOpening>,
}

#[derive(Clone, Debug)]
pub(crate) struct SeenOpening {
    pub id: String,
    pub url: String,
    pub title: Option<String>,
    pub first_seen: String,
    pub state: OpeningState,
    /// Whether any report has shown it. Until then it counts as new, however long a filter hides
    /// it.
    pub was_shown: bool,
}

/// By the opening's id.
pub(crate) type ScanResults = HashMap<String, ScanResult>;

/// What a scan fetched of one opening, and made of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ScanResult {
    /// A digest of the opening's entry in the board's list. While it stays the same, `advert` is
    /// not fetched again.
    pub entry: String,
    pub advert: Advert,
    /// `None` if another version stored it in a form that this one cannot read.
    #[serde(flatten)]
    pub judgement: Option<Judgement>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Judgement {
    #[serde(default)]
    pub reader_version: ReaderVersion,
    /// A digest of everything else that the verdict depends on, such as the resume.
    pub basis: String,
    pub outcome: Result<OpeningVerdict>,
}

/// As much of a verdict as a scan shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct OpeningVerdict {
    pub company: Option<String>,
    pub location: Option<String>,
    pub bucket: Bucket,
    pub score: f64,
    pub deciding_reason: String,
}

impl ScanResult {
    /// The judgement, unless another version of the reader made it.
    pub fn current(&self) -> Option<&Judgement> {
        let judgement = self.judgement.as_ref();
        judgement.filter(|judgement| judgement.reader_version.is_current())
    }
}
