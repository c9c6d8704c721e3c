//! What needs the person today.

use std::cmp::Reverse;

use jiff::{ToSpan, civil::Date};
use jobfit_engine::fit::Bucket;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Journey, Stage, journey::days_between};

/// After this much silence on top of the usual wait, an answer to an application is unlikely.
const GIVE_UP_AFTER_DAYS: i64 = 38;

/// What needs the person today, most pressing first.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Due {
    /// How many days of silence make a follow-up due.
    pub follow_up_days: u16,
    /// How long each list is before any cut.
    pub totals: DueTotals,
    /// Offers that await an answer.
    pub offers: Vec<DueItem>,
    /// Silent for too long: the furthest along first, then the longest wait. Logging a contact restarts the count.
    pub follow_ups: Vec<DueItem>,
    /// Good and Strong Fits that have not been applied for, best first.
    pub to_apply: Vec<DueItem>,
    /// Unanswered for so long that they may as well be closed.
    pub gone_quiet: Vec<DueItem>,
    /// The day on which the next follow-up falls due.
    pub next_follow_up_on: Option<String>,
}

/// How many applications there are of each kind.
#[derive(Clone, Copy, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DueTotals {
    /// Offers to answer.
    pub offers: usize,
    /// Follow-ups to make.
    pub follow_ups: usize,
    /// Good jobs to apply for.
    pub to_apply: usize,
    /// Applications that have gone quiet.
    pub gone_quiet: usize,
    /// Open applications for which it is too early to follow up.
    pub waiting: usize,
}

/// One application that needs something.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DueItem {
    /// The id that the other tracker tools take.
    pub job_id: String,
    /// The employer.
    pub company: String,
    /// The job title.
    pub role: String,
    /// As the tracker has it.
    pub status: Option<String>,
    /// The bucket of its latest verdict.
    pub fit_rating: Option<Bucket>,
    /// The day of applying, of the last change of status or of the last contact; else the day it was added.
    pub since: Option<String>,
    /// The days since then. Null if no day is known at all.
    pub days: Option<i32>,
    /// The status was set by hand or imported without a day, so `since` is the nearest day on record.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub estimated: bool,
}

impl Due {
    pub(crate) fn new(journeys: &[Journey], today: Date, follow_up_days: u16) -> Self {
        let (mut offers, mut follow_ups, mut to_apply, mut gone_quiet) =
            (vec![], vec![], vec![], vec![]);
        let mut waiting_since = Vec::new();
        let wait = i64::from(follow_up_days);
        for journey in journeys.iter().filter(|journey| !journey.archived) {
            let since = journey.quiet_since();
            let silence = since.map(|since| i64::from(days_between(since, today)));
            match (journey.stage(), silence) {
                (Stage::Offer, _) => offers.push(journey),
                (Stage::Saved, _) if is_worth_applying(journey) => to_apply.push(journey),
                (Stage::Applied, Some(days))
                    if days >= wait + GIVE_UP_AFTER_DAYS && journey.is_dated() =>
                {
                    gone_quiet.push(journey);
                }
                (Stage::Applied | Stage::Screen | Stage::Interview, _) => match silence {
                    Some(days) if days < wait => waiting_since.extend(since),
                    _ => follow_ups.push(journey),
                },
                _ => {}
            }
        }
        offers.sort_by_cached_key(|journey| journey.quiet_since());
        follow_ups.sort_by_cached_key(|journey| {
            let since = journey.quiet_since();
            (Reverse(journey.stage()), since.is_none(), since)
        });
        let score = |journey: &Journey| journey.score.unwrap_or(0.0);
        to_apply.sort_by(|a, b| b.bucket.cmp(&a.bucket).then(score(b).total_cmp(&score(a))));
        gone_quiet.sort_by_cached_key(|journey| journey.quiet_since());

        let item = |journey| DueItem::new(journey, today);
        let items = |journeys: Vec<_>| journeys.into_iter().map(item).collect();
        let earliest = waiting_since.iter().min();
        Self {
            follow_up_days,
            totals: DueTotals {
                offers: offers.len(),
                follow_ups: follow_ups.len(),
                to_apply: to_apply.len(),
                gone_quiet: gone_quiet.len(),
                waiting: waiting_since.len(),
            },
            offers: items(offers),
            follow_ups: items(follow_ups),
            to_apply: items(to_apply),
            gone_quiet: items(gone_quiet),
            next_follow_up_on: earliest.map(|since| since.saturating_add(wait.days()).to_string()),
        }
    }

    pub(crate) fn lists(&mut self) -> [&mut Vec<DueItem>; 4] {
        [
            &mut self.offers,
            &mut self.follow_ups,
            &mut self.to_apply,
            &mut self.gone_quiet,
        ]
    }
}

/// Whether to suggest applying. An unknown status may mean that the person has applied already, so
/// it rules the job out.
fn is_worth_applying(journey: &Journey) -> bool {
    journey.bucket >= Some(Bucket::GoodFit) && journey.now.is_none_or(|now| now.meaning.is_some())
}

impl DueItem {
    fn new(journey: &Journey, today: Date) -> Self {
        let since = journey.quiet_since();
        Self {
            job_id: journey.job_id.to_owned(),
            company: journey.company.to_owned(),
            role: journey.role.to_owned(),
            status: journey.now.map(|now| now.status.to_owned()),
            fit_rating: journey.bucket,
            since: since.map(|since| since.to_string()),
            days: since.map(|since| days_between(since, today)),
            estimated: journey.stage() != Stage::Saved && !journey.is_dated(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::insight::journey::tests::{journey, march};

    fn ids(items: &[DueItem]) -> Vec<&str> {
        items.iter().map(|item| item.job_id.as_str()).collect()
    }

    #[test]
    fn the_wait_runs_from_applying_or_the_last_contact() {
        let applied = |job_id, day| journey(job_id, &[(day, "Applied")], "Applied");
        let in_touch = |job_id, day, contact| Journey {
            last_contact_on: Some(march(contact)),
            ..applied(job_id, day)
        };
        let interviewed = [(2, "Applied"), (12, "Interviewing")];
        let journeys = [
            applied("on the day", 13),
            applied("a day early", 14),
            in_touch("in touch", 2, 18),
            in_touch("in touch before", 3, 1),
            journey("interviewed", &interviewed, "Interviewing"),
            journey("over", &[(2, "Applied"), (3, "Rejected")], "Rejected"),
            Journey {
                archived: true,
                ..applied("put away", 2)
            },
        ];
        let due = Due::new(&journeys, march(20), 7);
        let expected = ["interviewed", "in touch before", "on the day"];
        assert_eq!(ids(&due.follow_ups), expected);
        assert_eq!(due.totals.waiting, 2);
        assert_eq!(due.next_follow_up_on.as_deref(), Some("2026-03-21"));
    }

    #[test]
    fn a_status_without_a_day_is_due_and_says_so() {
        let mut journeys = [journey("1", &[], "Applied"), journey("2", &[], "Sent")];
        journeys[1].added_on = Some(march(2));
        let items = Due::new(&journeys, march(20), 7).follow_ups;
        let found: Vec<_> = items.iter().map(|it| (it.days, it.estimated)).collect();
        assert_eq!(found, [(Some(18), true), (None, true)]);
    }

    #[test]
    fn offers_good_jobs_and_long_silences_have_lists_of_their_own() {
        let rated = |job_id, status, bucket| Journey {
            bucket: Some(bucket),
            ..journey(job_id, &[], status)
        };
        let journeys = [
            journey("offer", &[(31, "Offer")], "Offer"),
            journey("silent", &[(1, "Applied")], "Applied"),
            rated("good", "Not yet applied", Bucket::GoodFit),
            rated("strong", "Not yet applied", Bucket::StrongFit),
            rated("possible", "Not yet applied", Bucket::PossibleFit),
            rated("unclear", "Beworben", Bucket::StrongFit),
        ];
        let mut due = Due::new(&journeys, march(1) + 45.days(), 7);
        let lists = due.lists().map(|list| ids(list).join(" "));
        assert_eq!(lists, ["offer", "", "strong good", "silent"]);
    }
}
