//! Carries a record from a row to its twin in the other tracker.

use jobfit_base::error::Result;

use super::{
    Record, RecordChange, SavedPosting, SavedVerdict, earlier_postings, saved_posting,
    saved_verdict, select,
};
use crate::store::tracking::{EventKind, history::EventLog};

/// What `source` has and `twin` lacks. Where both have a verdict or were archived, the later one
/// counts. Call it before the twin absorbs the source's history, which is what tells.
pub(in crate::store::tracking) fn missing_from(
    twin: &EventLog,
    source: &EventLog,
) -> Result<Option<RecordChange>> {
    let (mut theirs, own) = (record(source)?, record(twin)?);
    let is_newer = |kinds: &[EventKind]| -> Result<bool> {
        Ok(source.last_entered(kinds)? > twin.last_entered(kinds)?)
    };
    let (db, judged_later) = (source.db, is_newer(&[EventKind::Verdict])?);
    let mut change = RecordChange::default();

    if let Some(rating) = theirs
        .rating
        .filter(|_| own.rating.is_none() || judged_later)
    {
        let (json, held) = (
            saved_verdict(db, source.tracker, source.job_id)?,
            saved_verdict(db, twin.tracker, twin.job_id)?,
        );
        change.verdict = json
            .filter(|json| held.as_ref() != Some(json))
            .map(|json| SavedVerdict { rating, json });
    }
    if !own.has_posting || judged_later {
        let posting = saved_posting(db, source.tracker, source.job_id)?;
        let held = saved_posting(db, twin.tracker, twin.job_id)?;
        change.posting = posting
            .filter(|posting| held.as_ref() != Some(posting))
            .map(|(text, reading)| SavedPosting::from_parts(text, reading));
    }
    if !own.has_posting {
        change.earlier_postings = earlier_postings(db, source.tracker, source.job_id)?;
    }
    let archiving = [EventKind::Archived, EventKind::Restored];
    // An import can archive a row without an event.
    let decides =
        is_newer(&archiving)? || theirs.archived && twin.last_entered(&archiving)?.is_none();
    change.archived = (decides && theirs.archived != own.archived).then_some(theirs.archived);
    theirs.extra.retain(|name, _| !own.extra.contains_key(name));
    change.extra = theirs.extra;

    let brings_any = change.verdict.is_some()
        || change.posting.is_some()
        || change.archived.is_some()
        || !change.extra.is_empty();
    Ok(brings_any.then_some(change))
}

fn record(
    &EventLog {
        db,
        tracker,
        job_id,
    }: &EventLog,
) -> Result<Record> {
    Ok(select(db, tracker, Some(job_id))?
        .remove(job_id)
        .unwrap_or_default())
}
