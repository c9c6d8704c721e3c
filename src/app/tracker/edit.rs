//! `edit_application`: notes, contacts, corrections and the archive.

use std::collections::BTreeMap;

use jiff::civil::Date;
use jobfit_base::{
    error::{Error, Result},
    text::{fold, given},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Tracker,
    arguments::{MAX_NAME_CHARS, MAX_URL_CHARS, field},
    record::local_fields,
    status_history::{StatusHistory, is_same},
    text_or_number,
};
#[cfg(doc)]
use crate::app::App;
use crate::store::tracking::{
    Event, EventKind, RecordChange, Schema, Tracked, Values, WriteMode, WrittenFields,
    duplicates::Incoming,
    schema::{COMPANY, LINK, ROLE, STATUS},
};

const MAX_TEXT_CHARS: usize = 100_000;
const MAX_FIELD_NAME_CHARS: usize = 100;

/// The arguments of [`App::edit_application`]. Whatever is left out stays as it is.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct EditApplication {
    /// From track_job or list_applications.
    #[serde(deserialize_with = "text_or_number")]
    pub job_id: String,
    /// A note to add. With `contact`, what was said.
    pub note: Option<String>,
    /// Who the user was in touch with, such as "Ada Lin, recruiter". It restarts the wait for a follow-up.
    pub contact: Option<String>,
    /// The day it happened, as YYYY-MM-DD. Default: today.
    pub on: Option<String>,
    /// The right name of the employer.
    pub company: Option<String>,
    /// The right job title.
    pub role: Option<String>,
    /// The right link.
    pub source_url: Option<String>,
    /// Other fields by name, such as {"salary": "90k"}. An empty text clears one; the link is `jd_link`.
    pub fields: Option<BTreeMap<String, String>>,
    /// True leaves it out of lists and reminders; false restores it.
    pub archived: Option<bool>,
    /// The event_id, from get_application, of a wrong status, note or contact. A status goes back to the one before.
    pub remove_event: Option<i64>,
    /// Check everything and write nothing.
    pub dry_run: Option<bool>,
}

/// What an edit changed, or a dry run would.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EditedApplication {
    /// The row.
    pub job_id: String,
    /// Whether writing was switched off.
    pub dry_run: bool,
    /// The new values by field; an empty one is cleared.
    pub properties: BTreeMap<String, String>,
    /// The events that join the history.
    pub added: Vec<Event>,
    /// The event that leaves it.
    pub removed: Option<Event>,
    /// What was skipped, or deserves a look.
    pub warnings: Vec<String>,
}

impl Tracker {
    pub async fn edit_application(&self, request: EditApplication) -> Result<EditedApplication> {
        let (schema, dry_run) = (self.schema()?, request.dry_run.unwrap_or(false));
        let mode = WriteMode::from_dry_run(dry_run);
        let on = self.past_day(request.on.as_deref())?;
        let (remark, mut values) = (request.remark(on)?, request.values(&schema)?);
        if remark.is_none()
            && values.is_empty()
            && request.archived.is_none()
            && request.remove_event.is_none()
        {
            return Err(Error::invalid(
                "there is nothing to change",
                "Give a note, a contact, a field to correct or an event to remove, or archive it.",
            ));
        }
        self.write(mode, |tracker| async move {
            let tracked = tracker.tracked_one(&schema, &request.job_id).await?;
            let (mut warnings, mut change, mut removed) =
                (schema.warnings.clone(), RecordChange::default(), None);

            values = values
                .into_iter()
                .map(|(key, value)| (imported_spelling(key, &tracked, &schema), value))
                .collect();
            values.retain(|key, value| current_value(&tracked, key).unwrap_or_default() != value);
            if let Some(event_id) = request.remove_event {
                let (event, status) = tracker.without_event(&schema, &tracked, event_id).await?;
                values.extend(status.map(|status| (STATUS.to_owned(), status)));
                (change.wrong_event, removed) = (Some(event_id), Some(event));
            }
            let identifying = [COMPANY, ROLE, LINK];
            if identifying.iter().any(|key| values.contains_key(*key)) {
                warnings.extend(tracker.lookalikes_after(&schema, &tracked, &values).await?);
            }

            let (properties, extra) = tracker
                .correct(&schema, &tracked, values, mode, &mut warnings)
                .await?;
            for (key, value) in properties.iter().filter(|(key, _)| *key != STATUS) {
                let before = current_value(&tracked, key);
                change.events.push(correction(key, before, value, on));
            }
            change.extra = extra;
            match remark {
                Some(remark)
                    if tracked.events.contains(&remark) && removed.as_ref() != Some(&remark) =>
                {
                    let kind = remark.kind;
                    warnings.push(format!("this {kind} is on record for {on} already"));
                }
                remark => change.events.extend(remark),
            }
            let was_archived = tracked.record.archived;
            change.archived = request.archived.filter(|&new| new != was_archived);
            change.events.extend(match change.archived {
                Some(true) => Some(Event::new(EventKind::Archived, None, on)),
                Some(false) => Some(Event::new(EventKind::Restored, None, on)),
                None => None,
            });

            let (job_id, added) = (tracked.row.job_id, change.events.clone());
            if mode == WriteMode::Write {
                tracker.records().apply(&job_id, change).await?;
            }
            Ok(EditedApplication {
                job_id,
                dry_run,
                properties,
                added,
                removed,
                warnings,
            })
        })
        .await
    }

    /// Writes the `values` that the tracker has a column for. Gives all the values that take
    /// effect, and then the change that the record's `extra` needs.
    async fn correct(
        &self,
        schema: &Schema,
        tracked: &Tracked,
        values: Values,
        mode: WriteMode,
        warnings: &mut Vec<String>,
    ) -> Result<(Values, Values)> {
        let mut for_row = values.clone();
        for_row.retain(|key, _| schema.field(key).is_some());
        if for_row.is_empty() {
            // Warn only of names that the record lacks, since those may be typing mistakes.
            local_fields(schema, &values, &tracked.record.extra, warnings);
            return Ok((values.clone(), values));
        }
        // If the row already has a value, the write must succeed: a local one would never show.
        let shown = self.store.get(schema, &tracked.row.job_id).await?;
        let attempt = self.store.correct(schema, &shown.job_id, &for_row, mode);
        let mut written = if for_row.keys().any(|key| shown.get(key).is_some()) {
            attempt.await?
        } else {
            attempt.await.or_else(WrittenFields::or_skipped)?
        };
        warnings.append(&mut written.warnings);
        let mut hidden = values;
        hidden.retain(|key, _| shown.get(key).is_none());
        let mut extra = local_fields(schema, &hidden, &written.values, warnings);
        let mut properties = written.values.clone();
        properties.extend(extra.clone());
        extra.extend(written.values.into_keys().map(|key| (key, String::new())));
        Ok((properties, extra))
    }

    /// The event to remove and, if the row's status changes without it, the status to go back to.
    /// That is empty if the row had none before.
    async fn without_event(
        &self,
        schema: &Schema,
        tracked: &Tracked,
        event_id: i64,
    ) -> Result<(Event, Option<String>)> {
        let job_id = &tracked.row.job_id;
        let now = tracked.row.get(STATUS).unwrap_or_default();
        let mut entries = self.records().entries(job_id).await?;
        let Some(position) = entries.iter().position(|entry| entry.event_id == event_id) else {
            return Err(Error::not_found(
                format!("application `{job_id}` has no event {event_id}"),
                "Take the event's id from `jobfit track show` (get_application).",
            ));
        };
        let event = entries.remove(position).event;
        if ![EventKind::Status, EventKind::Note, EventKind::Contact].contains(&event.kind) {
            return Err(Error::invalid(
                format!("event {event_id} ({}) is jobfit's own record", event.kind),
                "Only a status, a note or a contact can be removed.",
            ));
        }
        let set_the_status = event.kind == EventKind::Status
            && event.value.as_deref().is_some_and(|set| is_same(set, now));
        let history = StatusHistory::new(schema, &entries);
        let before = history.outcome().unwrap_or_default();
        let status = (set_the_status && !is_same(before, now)).then(|| before.to_owned());
        Ok((event, status))
    }

    async fn lookalikes_after(
        &self,
        schema: &Schema,
        tracked: &Tracked,
        values: &Values,
    ) -> Result<Vec<String>> {
        let mut others = self.tracked(schema).await?;
        others.retain(|other| other.row.job_id != tracked.row.job_id);
        let mut corrected = tracked.row.values.clone();
        corrected.extend(values.clone());
        let job = Incoming::named(&corrected, self.today());
        self.lookalike_warnings(schema, &job, &others).await
    }
}

impl EditApplication {
    /// The note or the contact.
    fn remark(&self, on: Date) -> Result<Option<Event>> {
        let text = given(self.note.as_deref())
            .map(|note| long_text("note", note))
            .transpose()?;
        Ok(match given(self.contact.as_deref()) {
            Some(person) => {
                let (_, person) = field("contact", person, MAX_NAME_CHARS)?;
                Some(Event {
                    person: Some(person),
                    ..Event::new(EventKind::Contact, text, on)
                })
            }
            None => text.map(|text| Event::new(EventKind::Note, Some(text), on)),
        })
    }

    /// The corrections, by the key of a schema field where a name is one.
    fn values(&self, schema: &Schema) -> Result<Values> {
        let named = [
            (COMPANY, &self.company),
            (ROLE, &self.role),
            (LINK, &self.source_url),
        ];
        let named = named
            .into_iter()
            .filter_map(|(key, value)| Some((key, given(value.as_deref())?)));
        let others = self.fields.iter().flatten();
        let others = others.map(|(name, value)| (name.as_str(), value.trim()));
        let checked = others.chain(named).map(|(name, value)| {
            let (_, name) = field("field's name", name, MAX_FIELD_NAME_CHARS)?;
            let mut fields = schema.fields.iter();
            let is_named = |own: &str| fold(own) == fold(&name);
            let known =
                fields.find(|field| is_named(&field.key) || is_named(&field.notion.property));
            match known.map_or(name.as_str(), |field| &field.key) {
                key @ (COMPANY | ROLE) => field(key, value, MAX_NAME_CHARS),
                LINK if !value.is_empty() => field(LINK, value, MAX_URL_CHARS),
                key if schema.is_manual(key) => Ok((key.to_owned(), long_text(key, value)?)),
                STATUS => Err(Error::invalid(
                    "a status needs its day",
                    "Use `jobfit track status` (update_status).",
                )),
                key => Err(Error::invalid(
                    format!("`{key}` is written by verdicts, and the next one would replace it"),
                    "Add a note instead, or push another verdict.",
                )),
            }
        });
        checked.collect()
    }
}

fn long_text(what: &str, text: &str) -> Result<String> {
    if text.chars().count() > MAX_TEXT_CHARS {
        let hint = format!("Give {MAX_TEXT_CHARS} characters at most.");
        return Err(Error::invalid(format!("the {what} is too long"), hint));
    }
    Ok(text.to_owned())
}

/// `key`, or the heading of the imported column that it names.
fn imported_spelling(key: String, tracked: &Tracked, schema: &Schema) -> String {
    let mut headings = tracked.record.extra.keys();
    match headings.find(|heading| fold(heading) == fold(&key)) {
        Some(heading) if schema.field(&key).is_none() => heading.clone(),
        _ => key,
    }
}

fn current_value<'a>(tracked: &'a Tracked, key: &str) -> Option<&'a str> {
    let local = tracked.record.extra.get(key).map(String::as_str);
    tracked.row.get(key).or(local)
}

fn correction(key: &str, before: Option<&str>, after: &str, on: Date) -> Event {
    let what = match before {
        Some(before) if after.is_empty() => format!("{key} cleared; it was {before}"),
        Some(before) => format!("{key} changed from {before} to {after}"),
        None => format!("{key} set to {after}"),
    };
    Event::new(EventKind::Correction, Some(what), on)
}
