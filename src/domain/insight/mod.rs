//! What the applications and saved postings say about the search as a whole.

mod demand;
mod due;
mod earlier_verdict;
mod funnel;
mod gaps;
mod journey;
mod stage;

pub(crate) use self::{
    demand::Market,
    earlier_verdict::EarlierVerdict,
    gaps::GapTally,
    journey::{Journey, StatusStep},
    stage::StatusReader,
};
pub use self::{
    demand::{AskedSkill, PayLevel, SkillDemand, SkillInDemand},
    due::{Due, DueItem, DueTotals},
    funnel::{BucketReplies, Funnel, StageCount, StatusCount, WeekCount},
    gaps::{RaisedJob, SkillGap, SkillGaps},
    stage::Stage,
};

/// `part / whole`, rounded to three decimals. `None` if `whole` is 0.
fn rate(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| (part as f64 / whole as f64 * 1000.0).round() / 1000.0)
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let upper = values.get(values.len() / 2)?;
    Some((values[(values.len() - 1) / 2] + upper) / 2.0)
}
