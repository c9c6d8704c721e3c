//! The arguments and the result of `scan_boards`.

use jobfit_base::labels::labelled_enum;
use jobfit_engine::fit::Bucket;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[cfg(doc)]
use crate::app::App;
use crate::app::SkippedPosting;

labelled_enum! {
    /// What [`App::scan_boards`](crate::app::App::scan_boards) does.
    #[non_exhaustive]
    pub enum ScanAction {
        /// Read the boards, judge their openings and save both.
        Scan = "scan",
        /// Give the last scan's result again, without asking the boards.
        Last = "last",
        /// Name the saved boards.
        List = "list",
        /// Remove the given boards from the saved ones.
        Forget = "forget",
    }
}

/// The arguments of [`App::scan_boards`](crate::app::App::scan_boards).
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ScanBoards {
    /// Addresses of boards, of jobs on them, or of careers pages that link to them. Default: the saved boards.
    pub boards: Option<Vec<String>>,
    /// Default: scan. `last` repeats the last result without asking the boards; `list` and `forget` are for saved boards.
    pub action: Option<ScanAction>,
    /// Judge only openings whose title has all the words of one of these. Saved with the boards that are given.
    pub titles: Option<Vec<String>>,
    /// Leave out the openings that an earlier scan showed.
    pub only_new: Option<bool>,
    /// Default: the resume ingested last.
    pub resume_id: Option<String>,
    /// How many lines of each list to skip. With it the default action is `last`, so that nothing moves between pages.
    pub offset: Option<usize>,
    /// Give the result and save nothing.
    pub dry_run: Option<bool>,
}

/// The openings of some boards in order of fit, and what has changed.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Scan {
    /// How to treat the postings' words in this result.
    pub notice: &'static str,
    /// If true, nothing was saved or forgotten.
    pub dry_run: bool,
    /// The boards that were scanned, listed or forgotten.
    pub boards: Vec<ScannedBoard>,
    /// How many openings have a verdict.
    pub total: usize,
    /// How many of them no earlier scan showed.
    pub new_count: usize,
    /// How many have closed since the scan before.
    pub closed_count: usize,
    /// How many could not be read.
    pub unreadable_count: usize,
    /// Best first.
    pub openings: Vec<ScannedOpening>,
    /// Those with a tracked application first.
    pub closed: Vec<ClosedOpening>,
    /// Those without a verdict.
    pub unreadable: Vec<SkippedPosting>,
    /// What may be missing, or was left out.
    pub warnings: Vec<String>,
}

/// One board.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ScannedBoard {
    /// Its public page.
    pub url: String,
    /// The title filter that is saved with it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub titles: Vec<String>,
    /// The day of its last scan. Null if this one failed.
    pub scanned_on: Option<String>,
    /// How many openings it has, whatever their titles. Null if this scan failed.
    pub open: Option<usize>,
    /// Why all or a part of it could not be scanned. No opening counts as closed on that account.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// One opening's verdict in a line.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ScannedOpening {
    /// Give this to evaluate_fit as source_url for the whole verdict.
    pub url: String,
    /// The job's title.
    pub title: Option<String>,
    /// The employer.
    pub company: Option<String>,
    /// Where the job is.
    pub location: Option<String>,
    /// The answer.
    pub bucket: Bucket,
    /// From 0 to 100.
    pub score: f64,
    /// The finding that matters most.
    pub deciding_reason: String,
    /// No earlier scan showed it.
    pub new: bool,
    /// The day on which a scan first found it.
    pub first_seen: String,
    /// The user's application for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tracked: Option<TrackedOpening>,
}

/// An opening that its board no longer lists.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ClosedOpening {
    /// Where it was.
    pub url: String,
    /// The job's title.
    pub title: Option<String>,
    /// The user's application for it. A scan never changes its status.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tracked: Option<TrackedOpening>,
}

/// The application whose link leads to an opening.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TrackedOpening {
    /// The id that the tracker tools take.
    pub job_id: String,
    /// Where the application stands.
    pub status: Option<String>,
}
