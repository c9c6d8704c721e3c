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
        Self {
            schema,
            events: events.collect(),
        }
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
                let applied_before = self
                    .events
                    .iter()
                    .any(|event| event.on <= day && self.stage(event.status) == from);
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
        (
            news.clone().rfind(|event| event.on <= day),
            news.find(|event| event.on > day),
        )
    }

    fn stage(&self, status: &str) -> Option<Stage> {
        StatusReader::new(&self.schema.stages)
            .read(status)
            .map(|meaning| meaning.stage)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::tracking::Event;

    /// Where a row ends up that is given each status with its day of March, in this order.
    fn outcome(entered: &[(i8, &str)]) -> String {
        let entries = entered
            .iter()
            .zip(1..)
            .map(|(&(day, status), event_id)| HistoryEntry {
                event_id,
                event: Event::new(
                    EventKind::Status,
                    Some(status.to_owned()),
                    jiff::civil::date(2026, 3, day),
                ),
            });
        StatusHistory::new(&Schema::built_in(), &entries.collect::<Vec<_>>())
            .outcome()
            .unwrap()
            .to_owned()
    }

    #[test]
    fn the_later_day_counts_and_on_one_day_the_later_entry() {
        assert_eq!(
            outcome(&[(9, "Rejected"), (2, "Applied"), (5, "Interviewing")]),
            "Rejected"
        );
        assert_eq!(
            outcome(&[(9, "Interviewing"), (5, "Ghosted")]),
            "Interviewing"
        );
        assert_eq!(
            outcome(&[
                (1, "Applied"),
                (5, "Rejected"),
                (20, "Applied"),
                (3, "Interviewing")
            ]),
            "Applied"
        );
        assert_eq!(
            outcome(&[(9, "Offer"), (9, "Not yet applied")]),
            "Not yet applied"
        );
    }

    #[test]
    fn catching_up_is_not_held_back_by_the_day_of_entry() {
        assert_eq!(
            outcome(&[(20, "Not yet applied"), (2, "Applied")]),
            "Applied"
        );
        assert_eq!(
            outcome(&[(20, "Applied"), (9, "Interviewing")]),
            "Interviewing"
        );
    }
}
