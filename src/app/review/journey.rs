//! Makes a [`Journey`], which the reviews work on, of a tracked application.

use jiff::civil::Date;
use jobfit_engine::fit::Bucket;

use crate::{
    domain::insight::{Journey, StatusReader, StatusStep},
    store::tracking::{
        EventKind, Schema, Tracked,
        schema::{COMPANY, Derived, ROLE, STATUS},
    },
};

pub(in crate::app) fn journey<'a>(
    tracked: &'a Tracked,
    schema: &Schema,
    statuses: &mut StatusReader<'a>,
) -> Journey<'a> {
    let (row, record, events) = (&tracked.row, &tracked.record, &tracked.events);
    let mut step = |status: &'a str| StatusStep {
        status,
        meaning: statuses.read(status),
    };
    let mut journey = Journey {
        job_id: &row.job_id,
        company: row.get(COMPANY).unwrap_or_default(),
        role: row.get(ROLE).unwrap_or_default(),
        bucket: bucket_of(tracked, schema),
        score: record.rating.as_ref().and_then(|rating| rating.score),
        archived: record.archived,
        now: row.get(STATUS).map(&mut step),
        ..Journey::default()
    };
    for event in events {
        let on = || event.on.parse::<Date>().ok();
        match event.kind {
            EventKind::Created => journey.added_on = on(),
            EventKind::Contact => journey.last_contact_on = on(),
            EventKind::Status => journey
                .history
                .extend(on().zip(event.value.as_deref().map(&mut step))),
            _ => {}
        }
    }
    journey
}

/// The bucket of the saved verdict, or else the one that the row was given by hand or by an import.
pub(super) fn bucket_of(Tracked { row, record, .. }: &Tracked, schema: &Schema) -> Option<Bucket> {
    if let Some(rating) = &record.rating {
        return Some(rating.bucket);
    }
    let field = schema.derived_field(Derived::FitRatingFromBucket)?;
    Bucket::from_label(row.get(&field.key)?).ok()
}
