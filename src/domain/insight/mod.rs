//! What the applications and saved postings say about the search as a whole.

mod demand;
mod due;
mod funnel;
mod gaps;
mod journey;
mod moves;
mod stage;

pub(crate) use self::{
    demand::Market,
    gaps::GapTally,
    journey::{Journey, Step},
    moves::EarlierVerdict,
    stage::StatusReader,
};
pub use self::{
    demand::{AskedSkill, PayLevel, SkillDemand, SkillInDemand},
    due::{Due, DueItem, DueTotals},
    funnel::{BucketReplies, Funnel, StageCount, StatusCount, WeekCount},
    gaps::{RaisedJob, SkillGap, SkillGaps},
    stage::Stage,
};

/// `part` of `whole`, from 0 to 1 in three decimals; none of nothing.
fn rate(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| (part as f64 / whole as f64 * 1000.0).round() / 1000.0)
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let upper = values.get(values.len() / 2)?;
    Some((values[(values.len() - 1) / 2] + upper) / 2.0)
}
