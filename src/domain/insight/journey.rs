//! One application's way through the stages, from as much of its history as is known.

use jiff::civil::Date;
use jobfit_engine::fit::Bucket;

use super::{Stage, stage::Meaning};

#[derive(Clone, Debug, Default)]
pub(crate) struct Journey<'a> {
    pub job_id: &'a str,
    pub company: &'a str,
    pub role: &'a str,
    pub bucket: Option<Bucket>,
    pub score: Option<f64>,
    pub archived: bool,
    /// None for a row that was made in Notion.
    pub added_on: Option<Date>,
    pub last_contact_on: Option<Date>,
    /// The recorded changes of status, oldest first.
    pub history: Vec<(Date, Step<'a>)>,
    /// The row's status, which the history lacks if it was set by hand or imported.
    pub now: Option<Step<'a>>,
}

/// A status that an application has or had.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step<'a> {
    pub status: &'a str,
    pub meaning: Option<Meaning>,
}

impl Step<'_> {
    fn stage(&self) -> Option<Stage> {
        self.meaning.map(|meaning| meaning.stage)
    }
}

impl<'a> Journey<'a> {
    /// Where it stands. A status of unknown meaning leaves it where it was.
    pub fn stage(&self) -> Stage {
        let Some(now) = self.now else {
            return Stage::Saved;
        };
        // A backdated application comes before the "Not yet applied" of the day when it was
        // entered.
        let earlier = || {
            self.history
                .iter()
                .rev()
                .filter_map(|(_, step)| step.stage())
                .find(|&at| at != Stage::Saved)
        };
        now.stage().or_else(earlier).unwrap_or(Stage::Saved)
    }

    /// The furthest step forward. Going back to "not applied" takes back a mistake, so then there
    /// is none.
    pub fn reached(&self) -> Stage {
        let steps = self.steps().filter(|_| self.stage() != Stage::Saved);
        steps
            .filter_map(|step| Some(step.meaning?.reached))
            .max()
            .unwrap_or(Stage::Saved)
    }

    /// Whether the employer answered, if only to say no.
    pub fn has_reply(&self) -> bool {
        self.reached() > Stage::Applied
            || self
                .steps()
                .any(|step| step.stage() == Some(Stage::Rejected))
    }

    pub fn applied_on(&self) -> Option<Date> {
        self.first_day(|stage| stage == Stage::Applied)
    }

    /// None for a reply on the day of applying, which is where an import puts one whose day it was
    /// not told.
    pub fn days_to_reply(&self) -> Option<i32> {
        let replied_on =
            self.first_day(|stage| (Stage::Screen..=Stage::Rejected).contains(&stage))?;
        Some(days_between(self.applied_on()?, replied_on)).filter(|&days| days > 0)
    }

    /// The last day on which the person applied, was moved on or was in touch; failing that, when
    /// the row was added.
    pub fn quiet_since(&self) -> Option<Date> {
        let moved = self
            .history
            .iter()
            .rfind(|(_, step)| step.stage() != Some(Stage::Saved));
        moved
            .map(|(on, _)| *on)
            .max(self.last_contact_on)
            .or(self.added_on)
    }

    /// Whether the day on which it got to its stage is on record, or a contact to count from
    /// instead.
    pub fn is_dated(&self) -> bool {
        self.last_contact_on.is_some() || self.first_day(|stage| stage == self.stage()).is_some()
    }

    /// Every status that it has or had; the present one may come twice.
    pub fn steps(&self) -> impl Iterator<Item = &Step<'a>> {
        self.history.iter().map(|(_, step)| step).chain(&self.now)
    }

    fn first_day(&self, wanted: impl Fn(Stage) -> bool) -> Option<Date> {
        self.history
            .iter()
            .find(|(_, step)| step.stage().is_some_and(&wanted))
            .map(|(on, _)| *on)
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
        let step = |status| Step {
            status,
            meaning: StatusReader::new(&Default::default()).read(status),
        };
        let history = history
            .iter()
            .map(|&(day, status)| (march(day), step(status)))
            .collect();
        Journey {
            job_id,
            history,
            now: Some(step(now)),
            ..Journey::default()
        }
    }

    #[test]
    fn a_backdated_application_counts_from_its_own_day() {
        let backdated = journey("1", &[(2, "Applied"), (20, "Not yet applied")], "Applied");
        assert_eq!(
            (backdated.reached(), backdated.quiet_since()),
            (Stage::Applied, Some(march(2)))
        );
    }

    #[test]
    fn an_unknown_status_keeps_the_stage_and_restarts_the_clock() {
        let held = journey("1", &[(2, "Interviewing"), (9, "On hold")], "On hold");
        assert_eq!(
            (held.stage(), held.quiet_since()),
            (Stage::Interview, Some(march(9)))
        );
    }

    #[test]
    fn a_status_that_was_taken_back_proves_nothing() {
        let undone = journey(
            "1",
            &[(2, "Offer"), (2, "Not yet applied")],
            "Not yet applied",
        );
        assert_eq!(undone.reached(), Stage::Saved);
    }
}
