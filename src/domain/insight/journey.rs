//! One application's way through the stages, from as much of its history as is known.

use jiff::civil::Date;
use jobfit_engine::fit::Bucket;

use super::{Stage, stage::StatusMeaning};

/// An application and its statuses over time: the input of the funnel and of what is due.
#[derive(Clone, Debug, Default)]
pub(crate) struct Journey<'a> {
    pub job_id: &'a str,
    pub company: &'a str,
    pub role: &'a str,
    pub bucket: Option<Bucket>,
    pub score: Option<f64>,
    pub archived: bool,
    /// `None` for a row that was added by hand in Notion.
    pub added_on: Option<Date>,
    pub last_contact_on: Option<Date>,
    /// The recorded changes of status, oldest first.
    pub history: Vec<(Date, StatusStep<'a>)>,
    /// The row's status, which the history lacks if it was set by hand or imported.
    pub now: Option<StatusStep<'a>>,
}

/// A status that an application has or had.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StatusStep<'a> {
    pub status: &'a str,
    pub meaning: Option<StatusMeaning>,
}

impl StatusStep<'_> {
    fn stage(&self) -> Option<Stage> {
        self.meaning.map(|meaning| meaning.stage)
    }
}

impl<'a> Journey<'a> {
    /// The current stage. If the current status has no known meaning, it is the last stage that had
    /// one.
    pub fn stage(&self) -> Stage {
        let Some(now) = self.now else {
            return Stage::Saved;
        };
        // `Saved` is skipped because it can be the latest entry: a backdated application sorts
        // before the "Not yet applied" of the day on which the row was added.
        let stages = self.history.iter().filter_map(|(_, step)| step.stage());
        let earlier = || stages.rev().find(|&at| at != Stage::Saved);
        now.stage().or_else(earlier).unwrap_or(Stage::Saved)
    }

    /// The furthest stage that it ever got to. If it is back at `Saved`, the earlier statuses are
    /// taken to have been mistakes and do not count.
    pub fn reached(&self) -> Stage {
        let steps = self.steps().filter(|_| self.stage() != Stage::Saved);
        let reached = steps.filter_map(|step| Some(step.meaning?.reached));
        reached.max().unwrap_or(Stage::Saved)
    }

    /// Whether the employer answered, if only to say no.
    pub fn has_reply(&self) -> bool {
        let is_rejection = |step: &StatusStep| step.stage() == Some(Stage::Rejected);
        self.reached() > Stage::Applied || self.steps().any(is_rejection)
    }

    pub fn applied_on(&self) -> Option<Date> {
        self.first_day(|stage| stage == Stage::Applied)
    }

    /// The days from applying to the first reply. A reply on the same day gives `None`, because an
    /// import puts a reply without a date on that day.
    pub fn days_to_reply(&self) -> Option<i32> {
        let replied_on =
            self.first_day(|stage| (Stage::Screen..=Stage::Rejected).contains(&stage))?;
        Some(days_between(self.applied_on()?, replied_on)).filter(|&days| days > 0)
    }

    /// The day from which silence is counted: the latest change of status or contact, or else the
    /// day on which the row was added.
    pub fn quiet_since(&self) -> Option<Date> {
        let moved_on = self.days(|stage| stage != Some(Stage::Saved)).last();
        moved_on.max(self.last_contact_on).or(self.added_on)
    }

    /// Whether [`Self::quiet_since`] rests on a recorded day: that of a contact, or of getting to
    /// the current stage.
    pub fn is_dated(&self) -> bool {
        self.last_contact_on.is_some() || self.first_day(|stage| stage == self.stage()).is_some()
    }

    /// Every status that it has or had; the present one may come twice.
    pub fn steps(&self) -> impl Iterator<Item = &StatusStep<'a>> {
        self.history.iter().map(|(_, step)| step).chain(&self.now)
    }

    fn first_day(&self, wanted: impl Fn(Stage) -> bool) -> Option<Date> {
        self.days(|stage| stage.is_some_and(&wanted)).next()
    }

    /// The days on which it got a status of a `wanted` stage, oldest first.
    fn days(&self, wanted: impl Fn(Option<Stage>) -> bool) -> impl Iterator<Item = Date> {
        let history = self.history.iter();
        history.filter_map(move |(on, step)| wanted(step.stage()).then_some(*on))
    }
}

pub(super) fn days_between(earlier: Date, later: Date) -> i32 {
    (later.duration_since(earlier).as_hours() / 24) as i32
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::domain::insight::StatusReader;

    /// A day of March 2026, whose 2nd is a Monday.
    pub fn march(day: i8) -> Date {
        jiff::civil::date(2026, 3, day)
    }

    /// An application that is at `now` and was given each status of `history` on its day of March.
    pub fn journey(
        job_id: &'static str,
        history: &[(i8, &'static str)],
        now: &'static str,
    ) -> Journey<'static> {
        let step = |status| StatusStep {
            status,
            meaning: StatusReader::new(&Default::default()).read(status),
        };
        let dated = |&(day, status)| (march(day), step(status));
        Journey {
            job_id,
            history: history.iter().map(dated).collect(),
            now: Some(step(now)),
            ..Journey::default()
        }
    }

    #[test]
    fn a_backdated_application_counts_from_its_own_day() {
        let backdated = journey("1", &[(2, "Applied"), (20, "Not yet applied")], "Applied");
        assert_eq!(backdated.reached(), Stage::Applied);
        assert_eq!(backdated.quiet_since(), Some(march(2)));
    }

    #[test]
    fn an_unknown_status_keeps_the_stage_and_restarts_the_clock() {
        let held = journey("1", &[(2, "Interviewing"), (9, "On hold")], "On hold");
        assert_eq!(held.stage(), Stage::Interview);
        assert_eq!(held.quiet_since(), Some(march(9)));
    }

    #[test]
    fn a_status_that_was_taken_back_proves_nothing() {
        let history = [(2, "Offer"), (2, "Not yet applied")];
        let undone = journey("1", &history, "Not yet applied");
        assert_eq!(undone.reached(), Stage::Saved);
    }
}
