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
use super::{Inputs, Scanner, Tracker, Verdicts};
pub use crate::domain::insight::{
    AskedSkill, BucketReplies, Due, DueItem, DueTotals, Funnel, PayLevel, RaisedJob, SkillDemand,
    SkillGap, SkillGaps, SkillInDemand, Stage, StageCount, StatusCount, WeekCount,
};

pub(crate) struct Review {
    pub(super) inputs: Inputs,
    pub(super) verdicts: Verdicts,
    pub(super) tracker: Tracker,
    pub(super) scanner: Scanner,
}
