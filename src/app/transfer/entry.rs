//! One application, whole and without its id: what a JSON export holds and what every import makes.

use jiff::civil::Date;
use jobfit_engine::fit::Bucket;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    domain::{
        insight::Stage,
        sheet::{meaning::Statuses, unique},
    },
    store::tracking::{
        Event, EventKind, NewApplication, Rating, RecordChange, SavedPosting, SavedVerdict, Schema,
        Tracked, Values,
        schema::{COMPANY, LINK, ROLE, STATUS},
    },
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct PortableEntry {
    pub company: String,
    pub role: String,
    pub status: Option<String>,
    pub jd_link: Option<String>,
    /// The schema's other fields, by key.
    pub fields: Values,
    /// Imported columns that the schema has no field for, by heading.
    pub extra: Values,
    pub archived: bool,
    /// Oldest first.
    pub history: Vec<PortableEvent>,
    pub posting_text: Option<String>,
    /// The posting's parse, for what a page or a board stated besides the text.
    pub posting_reading: Option<Value>,
    /// Texts that the posting had before, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub earlier_postings: Vec<String>,
    pub verdict: Option<PortableVerdict>,
}

/// An [`Event`] whose day has been checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct PortableEvent {
    pub on: Date,
    pub kind: EventKind,
    pub value: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub person: Option<String>,
}

impl PortableEvent {
    pub fn new(on: Date, kind: EventKind, value: Option<&str>) -> Self {
        Self {
            on,
            kind,
            value: value.map(str::to_owned),
            person: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct PortableVerdict {
    pub bucket: Bucket,
    pub score: Option<f64>,
    pub resume_id: Option<String>,
    pub on: Date,
    /// As `evaluate_fit` gave it, or as an assistant wrote it.
    pub details: Value,
}

impl PortableEntry {
    /// Leaves out the posting and the verdict, which the caller loads if it needs them.
    pub fn of(tracked: Tracked) -> Self {
        let portable = |event: Event| {
            Some(PortableEvent {
                on: event.on.parse().ok()?,
                kind: event.kind,
                value: event.value,
                person: event.person,
            })
        };
        Self {
            extra: tracked.record.extra,
            archived: tracked.record.archived,
            history: tracked.events.into_iter().filter_map(portable).collect(),
            ..Self::with(tracked.row.values)
        }
    }

    /// From values by the key of their field.
    pub fn with(mut values: Values) -> Self {
        Self {
            company: values.remove(COMPANY).unwrap_or_default(),
            role: values.remove(ROLE).unwrap_or_default(),
            status: values.remove(STATUS),
            jd_link: values.remove(LINK),
            fields: values,
            ..Self::default()
        }
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        match key {
            COMPANY => Some(&self.company),
            ROLE => Some(&self.role),
            STATUS => self.status.as_deref(),
            LINK => self.jd_link.as_deref(),
            _ => self.fields.get(key).map(String::as_str),
        }
    }

    pub fn added_on(&self) -> Option<Date> {
        let mut events = self.history.iter();
        Some(events.find(|event| event.kind == EventKind::Created)?.on)
    }

    pub fn applied_on(&self, statuses: &mut Statuses) -> Option<Date> {
        self.application(statuses).map(|at| self.history[at].on)
    }

    /// The index in the history of the event in which the person first applied.
    pub fn application(&self, statuses: &mut Statuses) -> Option<usize> {
        self.history.iter().position(|event| {
            let is_applied = |status: &str| statuses.read(status).stage == Some(Stage::Applied);
            event.kind == EventKind::Status && event.value.as_deref().is_some_and(is_applied)
        })
    }

    /// A value that `schema` has no field for becomes an extra column.
    pub fn into_new(mut self, schema: &Schema, today: Date) -> NewApplication {
        let on = self.added_on().unwrap_or(today);
        let named = [
            (COMPANY, Some(self.company)),
            (ROLE, Some(self.role)),
            (STATUS, self.status),
            (LINK, self.jd_link),
        ];
        for (key, value) in named {
            self.fields.extend(value.map(|value| (key.into(), value)));
        }
        let mut values = Values::new();
        for (key, value) in self.fields {
            if schema.field(&key).is_some() {
                values.insert(key, value);
            } else {
                let heading = unique(&key, |name| self.extra.contains_key(name));
                self.extra.insert(heading, value);
            }
        }

        self.history.retain(|it| it.kind != EventKind::Created);
        let events = self.history.into_iter().map(|event| Event {
            person: event.person,
            ..Event::new(event.kind, event.value, event.on)
        });
        let verdict = self.verdict.map(|verdict| SavedVerdict {
            rating: Rating {
                bucket: verdict.bucket,
                score: verdict.score,
                resume_id: verdict.resume_id,
                on: verdict.on.to_string(),
            },
            json: verdict.details,
        });
        let posting = |text| SavedPosting::imported(text, self.posting_reading);
        let record = RecordChange {
            posting: self.posting_text.map(posting),
            earlier_postings: self.earlier_postings,
            verdict,
            archived: self.archived.then_some(true),
            extra: self.extra,
            events: events.collect(),
            wrong_event: None,
        };
        NewApplication { values, on, record }
    }
}
