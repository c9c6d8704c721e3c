//! How far applications got, from their whole history.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
};

use jiff::{ToSpan, civil::Date};
use jobfit_base::text::fold;
use jobfit_engine::fit::Bucket;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Journey, Stage, journey::days_between, median, rate};

const MAX_WEEKS: usize = 52;

/// How far applications got. Archived ones count too.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Funnel {
    /// How many jobs are tracked.
    pub total: usize,
    /// How many were applied for.
    pub applied: usize,
    /// How many of those got an answer, a rejection included.
    pub replied: usize,
    /// From 0 to 1. Null before the first application.
    pub reply_rate: Option<f64>,
    /// Over the applications for which both days are known.
    pub median_days_to_reply: Option<f64>,
    /// From applied to accepted.
    pub stages: Vec<StageCount>,
    /// The tracker's own statuses.
    pub statuses: Vec<StatusCount>,
    /// Best bucket first.
    pub by_bucket: Vec<BucketReplies>,
    /// From the week of the first application to this one; the last 52 at most.
    pub weeks: Vec<WeekCount>,
    /// Applications that are in no week, because the day of applying is not known.
    pub undated: usize,
}

/// One step of the funnel.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StageCount {
    /// The step.
    pub stage: Stage,
    /// How many got this far or further, whatever happened next.
    pub reached: usize,
    /// Their share of those applied for, from 0 to 1.
    pub rate: Option<f64>,
}

/// How much one status is used.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StatusCount {
    /// As the tracker has it.
    pub status: String,
    /// What it is taken to mean; null if that is not known.
    pub stage: Option<Stage>,
    /// How many have it now.
    pub now: usize,
    /// How many have it or have had it.
    pub ever: usize,
}

/// How the applications of one bucket fared.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BucketReplies {
    /// Of the latest verdict; null for those never judged.
    pub bucket: Option<Bucket>,
    /// How many were applied for.
    pub applied: usize,
    /// How many got an answer, a rejection included.
    pub replied: usize,
    /// From 0 to 1.
    pub reply_rate: Option<f64>,
    /// How many got to a screen or further.
    pub advanced: usize,
}

/// The applications of one week.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WeekCount {
    /// Its Monday, as YYYY-MM-DD.
    pub week_of: String,
    /// How many were sent.
    pub applied: usize,
}

impl Funnel {
    /// `known` lists the statuses in the tracker's schema. The counts use its spelling and order.
    pub(crate) fn new(journeys: &[Journey], known: &[String], today: Date) -> Self {
        let mut applied = Vec::from_iter(journeys);
        applied.retain(|journey| journey.reached() >= Stage::Applied);
        let stages = [
            Stage::Applied,
            Stage::Screen,
            Stage::Interview,
            Stage::Offer,
            Stage::Accepted,
        ]
        .map(|stage| {
            let reached = reaching(&applied, stage);
            StageCount {
                stage,
                reached,
                rate: rate(reached, applied.len()),
            }
        });
        let replied = answered(&applied);
        let days: Vec<_> = applied.iter().filter_map(|it| it.applied_on()).collect();
        let waits = applied.iter().filter_map(|journey| journey.days_to_reply());
        Self {
            total: journeys.len(),
            applied: applied.len(),
            replied,
            reply_rate: rate(replied, applied.len()),
            median_days_to_reply: median(waits.map(f64::from).collect()),
            stages: stages.into(),
            statuses: statuses(journeys, known),
            by_bucket: by_bucket(&applied),
            weeks: weeks(&days, today),
            undated: applied.len() - days.len(),
        }
    }
}

fn reaching(journeys: &[&Journey], stage: Stage) -> usize {
    journeys.iter().filter(|it| it.reached() >= stage).count()
}

fn answered(journeys: &[&Journey]) -> usize {
    journeys.iter().filter(|it| it.has_reply()).count()
}

fn statuses(journeys: &[Journey], known: &[String]) -> Vec<StatusCount> {
    let known: Vec<_> = known.iter().map(|own| (fold(own), own.as_str())).collect();
    let (mut counts, mut positions) = (Vec::<StatusCount>::new(), HashMap::new());
    for journey in journeys {
        let mut had = HashSet::new();
        for step in journey.steps() {
            let position = *positions.entry(step.status).or_insert_with(|| {
                let key = fold(step.status);
                if let Some(position) = counts.iter().position(|count| fold(&count.status) == key) {
                    return position;
                }
                let in_schema = known.iter().find(|(known, _)| *known == key);
                counts.push(StatusCount {
                    status: in_schema.map_or(step.status, |(_, own)| own).to_owned(),
                    stage: step.meaning.map(|meaning| meaning.stage),
                    now: 0,
                    ever: 0,
                });
                counts.len() - 1
            });
            counts[position].ever += usize::from(had.insert(position));
        }
        if let Some(now) = journey.now {
            counts[positions[now.status]].now += 1;
        }
    }
    counts.sort_by_key(|count| {
        let in_schema = known.iter().position(|(_, own)| *own == count.status);
        (in_schema.unwrap_or(usize::MAX), Reverse(count.ever))
    });
    counts
}

fn by_bucket(applied: &[&Journey]) -> Vec<BucketReplies> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &journey in applied {
        groups.entry(journey.bucket).or_default().push(journey);
    }
    let replies = |(bucket, group): (_, Vec<_>)| {
        let (applied, replied) = (group.len(), answered(&group));
        let advanced = reaching(&group, Stage::Screen);
        BucketReplies {
            bucket,
            applied,
            replied,
            reply_rate: rate(replied, applied),
            advanced,
        }
    };
    groups.into_iter().rev().map(replies).collect()
}

fn weeks(days: &[Date], today: Date) -> Vec<WeekCount> {
    let monday = |day: Date| day.saturating_sub(day.weekday().to_monday_zero_offset().days());
    let last = monday(days.iter().copied().fold(today, Date::max));
    let mut by_weeks_ago = Vec::new();
    for &day in days {
        let weeks_ago = days_between(monday(day), last) as usize / 7;
        by_weeks_ago.resize(by_weeks_ago.len().max(weeks_ago + 1).min(MAX_WEEKS), 0);
        if let Some(count) = by_weeks_ago.get_mut(weeks_ago) {
            *count += 1;
        }
    }
    let week = |(weeks_ago, applied): (usize, usize)| WeekCount {
        week_of: last.saturating_sub((weeks_ago as i64).weeks()).to_string(),
        applied,
    };
    let oldest_first = by_weeks_ago.into_iter().enumerate().rev();
    oldest_first.map(week).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::insight::journey::tests::{journey, march};

    fn funnel() -> Funnel {
        let strong = |journey| Journey {
            bucket: Some(Bucket::StrongFit),
            ..journey
        };
        let interviewed = [(2, "Applied"), (6, "Interviewing"), (9, "Rejected")];
        let dropped = [(2, "Not yet applied"), (3, "Withdrawn")];
        let journeys = [
            strong(journey("1", &interviewed, "Rejected")),
            strong(journey("2", &[(8, "Applied")], "applied")),
            journey("3", &[(16, "Applied"), (23, "Rejected")], "Rejected"),
            journey("imported", &[], "Offer"),
            journey("dropped", &dropped, "Withdrawn"),
            journey("unclear", &[], "Someday"),
        ];
        let known = ["Applied", "Interviewing", "Rejected"].map(String::from);
        Funnel::new(&journeys, &known, march(24))
    }

    #[test]
    fn a_rejection_erases_nothing_and_a_later_stage_implies_the_earlier_ones() {
        let funnel = funnel();
        let reached: Vec<_> = funnel.stages.iter().map(|stage| stage.reached).collect();
        assert_eq!(reached, [4, 2, 2, 1, 0]);
        assert_eq!((funnel.total, funnel.reply_rate), (6, Some(0.75)));
        assert_eq!(funnel.median_days_to_reply, Some(5.5));
        let counts = funnel.statuses.iter();
        let statuses: Vec<_> = counts.map(|it| (&*it.status, it.now, it.ever)).collect();
        assert_eq!(statuses[0], ("Applied", 1, 3));
        assert_eq!(statuses[1], ("Interviewing", 0, 1));
        assert_eq!(statuses[2], ("Rejected", 2, 2));
        assert!(statuses.contains(&("Someday", 1, 1)));
    }

    #[test]
    fn replies_are_counted_by_bucket() {
        let replies = |of: &BucketReplies| (of.bucket, of.reply_rate, of.advanced);
        let found: Vec<_> = funnel().by_bucket.iter().map(replies).collect();
        let strong = Some(Bucket::StrongFit);
        assert_eq!(found, [(strong, Some(0.5), 1), (None, Some(1.0), 1)]);
    }

    #[test]
    fn weeks_start_on_monday_and_include_idle_ones() {
        let Funnel { weeks, undated, .. } = funnel();
        let applied: Vec<_> = weeks.iter().map(|week| week.applied).collect();
        assert_eq!(applied, [2, 0, 1, 0]);
        assert_eq!((&*weeks[0].week_of, undated), ("2026-03-02", 1));
    }

    #[test]
    fn a_mistyped_year_adds_no_more_than_a_year_of_weeks() {
        let weeks = weeks(&[jiff::civil::date(26, 3, 2), march(2)], march(2));
        assert_eq!(weeks.len(), MAX_WEEKS);
        assert_eq!(weeks.iter().map(|week| week.applied).sum::<usize>(), 1);
    }
}
