//! Looking back over the search: what is due, how far applications got, what is missing and what
//! has changed.

mod demand;
mod gaps;
mod journey;
mod overview;
mod rescore;
mod saved;

pub(in crate::app) use self::journey::journey;
pub(crate) use self::saved::Sample;
pub use self::{
    demand::GetSkillDemand,
    overview::{ReviewPart, ReviewSearch, SearchReview},
    rescore::{MovedVerdict, NotRescored, RescoreApplications, Rescored, VerdictOutcome},
};
use super::{Inputs, Tracker, Verdicts};
pub use crate::domain::insight::{
    AskedSkill, BucketReplies, Due, DueItem, DueTotals, Funnel, PayLevel, RaisedJob, SkillDemand,
    SkillGap, SkillGaps, SkillInDemand, Stage, StageCount, StatusCount, WeekCount,
};
use crate::{
    store::{scans::ScanStore, tracking::Records},
    system::progress::Progress,
};

pub(crate) struct Review {
    pub(super) inputs: Inputs,
    pub(super) verdicts: Verdicts,
    pub(super) tracker: Tracker,
    /// The saved postings and verdicts of the tracked applications.
    pub(super) records: Records,
    pub(super) scans: ScanStore,
    pub(super) progress: Progress,
}
