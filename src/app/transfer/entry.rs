//! One application, whole and without its id: what a JSON export holds and what every import makes.

use jiff::civil::Date;
use jobfit_base::error::Result;
use jobfit_engine::{fit::Bucket, posting::Posting};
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
    /// The rest of the [`Posting`], since a page or a board says more than its text does.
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
    /// Without its posting and verdict, which are loaded apart.
    pub fn of(
        Tracked {
            row,
            record,
            events,
        }: Tracked,
    ) -> Self {
        let history = events.into_iter().filter_map(
            |Event {
                 on,
                 kind,
                 value,
                 person,
             }| {
                Some(PortableEvent {
                    on: on.parse().ok()?,
                    kind,
                    value,
                    person,
                })
            },
        );
        Self {
            extra: record.extra,
            archived: record.archived,
            history: history.collect(),
            ..Self::with(row.values)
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
        self.history
            .iter()
            .find(|event| event.kind == EventKind::Created)
            .map(|event| event.on)
    }

    pub fn applied_on(&self, statuses: &mut Statuses) -> Option<Date> {
        self.application(statuses).map(|at| self.history[at].on)
    }

    /// Where in the history the person first applied.
    pub fn application(&self, statuses: &mut Statuses) -> Option<usize> {
        self.history.iter().position(|event| {
            let status = event
                .value
                .as_deref()
                .filter(|_| event.kind == EventKind::Status);
            status.is_some_and(|status| statuses.read(status).stage == Some(Stage::Applied))
        })
    }

    /// A value that `schema` has no field for becomes an extra column.
    pub fn into_new(mut self, schema: &Schema, today: Date) -> Result<NewApplication> {
        let on = self.added_on().unwrap_or(today);
        let named = [
            (COMPANY, Some(self.company)),
            (ROLE, Some(self.role)),
            (STATUS, self.status),
            (LINK, self.jd_link),
        ];
        self.fields.extend(
            named
                .into_iter()
                .filter_map(|(key, value)| Some((key.to_owned(), value?))),
        );
        let (values, homeless): (Values, Values) = self
            .fields
            .into_iter()
            .partition(|(key, _)| schema.field(key).is_some());
        for (key, value) in homeless {
            self.extra
                .insert(unique(&key, |name| self.extra.contains_key(name)), value);
        }

        let events = self
            .history
            .into_iter()
            .filter(|event| event.kind != EventKind::Created);
        let events = events.map(
            |PortableEvent {
                 on,
                 kind,
                 value,
                 person,
             }| Event {
                person,
                ..Event::new(kind, value, on)
            },
        );
        let reader = self
            .posting_reading
            .and_then(|reader| serde_json::from_value::<Posting>(reader).ok());
        let posting = self.posting_text.map(|text| match reader {
            Some(reader) => SavedPosting::new(&Posting { text, ..reader }),
            None => Ok(SavedPosting::from_text(text)),
        });
        let verdict = self.verdict.map(
            |PortableVerdict {
                 bucket,
                 score,
                 resume_id,
                 on,
                 details,
             }| SavedVerdict {
                rating: Rating {
                    bucket,
                    score,
                    resume_id,
                    on: on.to_string(),
                },
                json: details,
            },
        );
        let archived = self.archived.then_some(true);
        let record = RecordChange {
            posting: posting.transpose()?,
            earlier_postings: self.earlier_postings,
            verdict,
            archived,
            extra: self.extra,
            events: events.collect(),
            ..RecordChange::default()
        };
        Ok(NewApplication { values, on, record })
    }
}
