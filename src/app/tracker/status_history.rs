//! Which status a history comes to when its events are entered out of order.

use jobfit_base::text::fold;

use crate::{
    domain::insight::{Stage, StatusReader},
    store::tracking::{EventKind, HistoryEntry, Schema},
};

pub(super) fn is_same(status: &str, other: &str) -> bool {
    fold(status) == fold(other)
}

#[derive(Clone, Copy)]
pub(super) struct StatusEvent<'a> {
    pub event_id: i64,
    pub on: &'a str,
    pub status: &'a str,
}

/// The changes of status in one history.
pub(super) struct StatusHistory<'a> {
    schema: &'a Schema,
    /// In the order in which they happened.
    events: Vec<StatusEvent<'a>>,
}

impl<'a> StatusHistory<'a> {
    pub fn new(schema: &'a Schema, entries: &'a [HistoryEntry]) -> Self {
        let events = entries
            .iter()
            .filter(|entry| entry.event.kind == EventKind::Status)
            .filter_map(|entry| {
                Some(StatusEvent {
                    event_id: entry.event_id,
                    on: &entry.event.on,
                    status: entry.event.value.as_deref()?,
                })
            });
        let events = events.collect();
        Self { schema, events }
    }

    /// Replays the events in the order in which they were entered, and gives the resulting status.
    pub fn outcome(&self) -> Option<&'a str> {
        let mut entered = self.events.clone();
        entered.sort_by_key(|event| event.event_id);
        let mut so_far = Self {
            schema: self.schema,
            events: Vec::new(),
        };
        let mut now = None;
        for event in entered {
            if now.is_none_or(|now| so_far.is_replaced(now, event.status, event.on)) {
                now = Some(event.status);
            }
            let at = so_far.events.partition_point(|other| other.on <= event.on);
            so_far.events.insert(at, event);
        }
        now
    }

    /// Whether `status`, which happened on `day`, replaces the status that the row has `now`.
    pub fn is_replaced(&self, now: &str, status: &str, day: &str) -> bool {
        let (from, to) = (self.stage(now), self.stage(status));
        match self.events.iter().rfind(|event| is_same(event.status, now)) {
            // "Not yet applied" is dated when the job was judged, so anything replaces it.
            _ if from == Some(Stage::Saved) => true,
            Some(since) if since.on <= day => true,
            // An answer cannot come before the first application. If it seems to, "Applied" was
            // entered late, under the day of entry.
            Some(_) => {
                let mut earlier = self.events.iter().filter(|event| event.on <= day);
                let applied_before = earlier.any(|event| self.stage(event.status) == from);
                from == Some(Stage::Applied) && to > from && !applied_before
            }
            // It was imported or set in Notion, so only the usual order of things tells which came
            // first.
            None => from.is_none() || to.is_none() || to >= from,
        }
    }

    /// The last event up to `day` and the first after it. "Not yet applied" is passed over, unless
    /// it is `status` itself.
    pub fn around(
        &self,
        status: &str,
        day: &str,
    ) -> (Option<StatusEvent<'a>>, Option<StatusEvent<'a>>) {
        let counts = |event: &StatusEvent| {
            is_same(event.status, status) || self.stage(event.status) != Some(Stage::Saved)
        };
        let mut news = self.events.iter().copied().filter(counts);
        let before = news.clone().rfind(|event| event.on <= day);
        (before, news.find(|event| event.on > day))
    }

    fn stage(&self, status: &str) -> Option<Stage> {
        let meaning = StatusReader::new(&self.schema.stages).read(status)?;
        Some(meaning.stage)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::tracking::Event;

    /// Checks where a row ends up that is given each status with its day of March, in this order.
    #[track_caller]
    fn ends_as(expected: &str, entered: &[(i8, &str)]) {
        let mut entries = Vec::new();
        for (&(day, status), event_id) in entered.iter().zip(1..) {
            let on = jiff::civil::date(2026, 3, day);
            let event = Event::new(EventKind::Status, Some(status.to_owned()), on);
            entries.push(HistoryEntry { event_id, event });
        }
        let schema = Schema::built_in();
        let outcome = StatusHistory::new(&schema, &entries).outcome();
        assert_eq!(outcome, Some(expected));
    }

    #[test]
    fn the_later_day_counts_and_on_one_day_the_later_entry() {
        let out_of_order = [(9, "Rejected"), (2, "Applied"), (5, "Interviewing")];
        ends_as("Rejected", &out_of_order);
        ends_as("Interviewing", &[(9, "Interviewing"), (5, "Ghosted")]);
        let applied_again = [
            (1, "Applied"),
            (5, "Rejected"),
            (20, "Applied"),
            (3, "Interviewing"),
        ];
        ends_as("Applied", &applied_again);
        ends_as("Not yet applied", &[(9, "Offer"), (9, "Not yet applied")]);
    }

    #[test]
    fn catching_up_is_not_held_back_by_the_day_of_entry() {
        ends_as("Applied", &[(20, "Not yet applied"), (2, "Applied")]);
        ends_as("Interviewing", &[(20, "Applied"), (9, "Interviewing")]);
    }
}
