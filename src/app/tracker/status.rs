//! `update_status`, and which status a history comes to when its events are entered out of order.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{arguments::given, text_or_number};
use crate::{
    App, Result,
    insight::{Stage, StatusReader},
    text::fold,
    tracking::{Change, Event, EventKind, HistoryEntry, Mode, Schema, Update, Values, schema::STATUS},
};

/// The arguments of [`App::update_status`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct UpdateStatus {
    /// From find_or_create_application or list_applications.
    #[serde(deserialize_with = "text_or_number")]
    pub job_id: String,
    /// By default one of: Not yet applied, Applied, Recruiter screen, Interviewing, Offer, Accepted,
    /// Rejected, Withdrawn, Ghosted.
    pub status: String,
    /// The day it happened, as YYYY-MM-DD. Default: today.
    pub on: Option<String>,
    /// Check everything and write nothing.
    pub dry_run: Option<bool>,
}

/// A row's new status.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StatusUpdated {
    /// The row.
    pub job_id: String,
    /// In the schema's spelling.
    pub status: String,
    /// What the row has now. It differs from `status` when something later is on record.
    pub current_status: String,
    /// The day it happened.
    pub on: String,
    /// Whether writing was switched off.
    pub dry_run: bool,
    /// What was skipped.
    pub warnings: Vec<String>,
}

impl App {
    /// Keeps a change of status as a dated event. The row takes it, unless a later status is on record.
    pub async fn update_status(&self, request: UpdateStatus) -> Result<StatusUpdated> {
        let (schema, dry_run) = (self.tracking_schema()?, request.dry_run.unwrap_or(false));
        let (status, on) = (schema.status(&request.status)?.to_owned(), self.past_day(request.on.as_deref())?);
        let mode = Mode::from_dry_run(dry_run);
        let _only_writer = self.lock_tracker(mode).await?;
        let row = self.tracker.get(&schema, &request.job_id).await?;
        let entries = self.records.entries(&row.job_id).await?;
        let (history, day) = (Statuses::new(&schema, &entries), on.to_string());
        let (mut warnings, mut change) = (schema.warnings.clone(), Change::default());

        let is_backdated = on < self.settings.today();
        let later = row.get(STATUS).filter(|&now| is_backdated && !history.gives_way(now, &status, &day));
        let is_new_to_row = later.is_none() && row.get(STATUS).is_none_or(|now| !is_same(now, &status));
        if let Some(now) = later.filter(|now| !is_same(now, &status)) {
            warnings.push(format!("{status} is kept in the history only: {now} came later"));
        }
        match history.around(&status, &day) {
            _ if is_new_to_row => {}
            (Some(before), _) if is_same(before.status, &status) => {
                let names_another_day = given(request.on.as_deref()).is_some() && before.on != day;
                warnings.extend(
                    names_another_day
                        .then(|| format!("it has been {status} since {}, so no event is added", before.on)),
                );
            }
            (_, after) if is_backdated => {
                if let Some(after) = after.filter(|after| is_same(after.status, &status)) {
                    warnings.push(format!("{status} was on record for {}, and is moved to {day}", after.on));
                    change.wrong_event = Some(after.event_id);
                }
                change.events.push(Event::new(EventKind::Status, Some(status.clone()), on));
            }
            _ => {}
        }

        if mode == Mode::Write && !change.events.is_empty() {
            self.records.apply(vec![(row.job_id.clone(), change)]).await?;
        }
        if later.is_none() {
            warnings.extend(self.tracker.update(&schema, &row.job_id, &setting(&status, on), mode).await?.warnings);
        }
        let current_status = later.unwrap_or(&status).to_owned();
        Ok(StatusUpdated { job_id: request.job_id, status, current_status, on: day, dry_run, warnings })
    }
}

fn setting(status: &str, on: Date) -> Update {
    Update { values: Values::from([(STATUS.to_owned(), status.to_owned())]), defaults: Values::new(), on }
}

pub(super) fn is_same(status: &str, other: &str) -> bool {
    fold(status) == fold(other)
}

#[derive(Clone, Copy)]
struct StatusEvent<'a> {
    event_id: i64,
    on: &'a str,
    status: &'a str,
}

/// The changes of status in one history.
pub(super) struct Statuses<'a> {
    schema: &'a Schema,
    /// In the order in which they happened.
    events: Vec<StatusEvent<'a>>,
}

impl<'a> Statuses<'a> {
    pub fn new(schema: &'a Schema, entries: &'a [HistoryEntry]) -> Self {
        let events = entries.iter().filter(|entry| entry.event.kind == EventKind::Status).filter_map(|entry| {
            Some(StatusEvent { event_id: entry.event_id, on: &entry.event.on, status: entry.event.value.as_deref()? })
        });
        Self { schema, events: events.collect() }
    }

    /// The status that the row would have if only these events had been entered, in the order in which they were.
    pub fn outcome(&self) -> Option<&'a str> {
        let mut entered = self.events.clone();
        entered.sort_by_key(|event| event.event_id);
        let (mut so_far, mut now) = (Self { schema: self.schema, events: Vec::new() }, None);
        for event in entered {
            if now.is_none_or(|now| so_far.gives_way(now, event.status, event.on)) {
                now = Some(event.status);
            }
            so_far.events.insert(so_far.events.partition_point(|earlier| earlier.on <= event.on), event);
        }
        now
    }

    /// Whether a row that is at `now` takes `status`, which happened on `day`.
    fn gives_way(&self, now: &str, status: &str, day: &str) -> bool {
        let (from, to) = (self.stage(now), self.stage(status));
        match self.events.iter().rfind(|event| is_same(event.status, now)) {
            // "Not yet applied" has the day of judging, and is no news about the application.
            _ if from == Some(Stage::Saved) => true,
            Some(since) if since.on <= day => true,
            // An answer cannot come before the first application, so that one was entered late without its day.
            Some(_) => {
                let applied_before =
                    self.events.iter().any(|event| event.on <= day && self.stage(event.status) == from);
                from == Some(Stage::Applied) && to > from && !applied_before
            }
            // It was imported or set in Notion, so only the usual order of things tells which came first.
            None => from.is_none() || to.is_none() || to >= from,
        }
    }

    /// The neighbours that `status` would have on `day`. "Not yet applied" stands between no others.
    fn around(&self, status: &str, day: &str) -> (Option<StatusEvent<'a>>, Option<StatusEvent<'a>>) {
        let counts =
            |event: &StatusEvent| is_same(event.status, status) || self.stage(event.status) != Some(Stage::Saved);
        let mut news = self.events.iter().copied().filter(counts);
        (news.clone().rfind(|event| event.on <= day), news.find(|event| event.on > day))
    }

    fn stage(&self, status: &str) -> Option<Stage> {
        StatusReader::new(&self.schema.stages).read(status).map(|meaning| meaning.stage)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where a row ends up that is given each status with its day of March, in this order.
    fn outcome(entered: &[(i8, &str)]) -> String {
        let entries = entered.iter().zip(1..).map(|(&(day, status), event_id)| HistoryEntry {
            event_id,
            event: Event::new(EventKind::Status, Some(status.to_owned()), jiff::civil::date(2026, 3, day)),
        });
        Statuses::new(&Schema::built_in(), &entries.collect::<Vec<_>>()).outcome().unwrap().to_owned()
    }

    #[test]
    fn the_later_day_counts_and_on_one_day_the_later_entry() {
        assert_eq!(outcome(&[(9, "Rejected"), (2, "Applied"), (5, "Interviewing")]), "Rejected");
        assert_eq!(outcome(&[(9, "Interviewing"), (5, "Ghosted")]), "Interviewing");
        assert_eq!(outcome(&[(1, "Applied"), (5, "Rejected"), (20, "Applied"), (3, "Interviewing")]), "Applied");
        assert_eq!(outcome(&[(9, "Offer"), (9, "Not yet applied")]), "Not yet applied");
    }

    #[test]
    fn catching_up_is_not_held_back_by_the_day_of_entry() {
        assert_eq!(outcome(&[(20, "Not yet applied"), (2, "Applied")]), "Applied");
        assert_eq!(outcome(&[(20, "Applied"), (9, "Interviewing")]), "Interviewing");
    }
}
