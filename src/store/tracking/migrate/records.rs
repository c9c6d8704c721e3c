//! The local side of a migration: it copies records, and remembers which rows are one application.

use std::collections::BTreeMap;

use jobfit_base::error::Result;

use crate::store::{
    db::{from_json, to_json},
    tracking::{
        Event, EventKind, RecordChange, Records, SavedVerdict, Values, WriteMode,
        record::StoredRecord,
    },
};

/// By source id and target id: the row's values as they were last copied, in either direction.
pub(super) type LastCopied = BTreeMap<(String, String), Values>;

/// The records of two trackers, which share one local database.
#[derive(Clone)]
pub(super) struct RecordCopier {
    pub source: Records,
    pub target: Records,
    pub mode: WriteMode,
}

impl RecordCopier {
    /// It may also hold ids that belong to other trackers, and so match no row.
    pub async fn last_copied(&self) -> Result<LastCopied> {
        let copier = self.clone();
        let read = self.target.database.read(move |db| {
            let mut query = db.prepare("SELECT sqlite_id, notion_id, copied FROM migrated_rows")?;
            let mut last = LastCopied::new();
            for row in query.query_map([], |row| row.try_into())? {
                let (first, second, copied): (String, String, String) = row?;
                let (ids, [before_first, before_second]) = ([first, second], copier.id_prefixes());
                if let Some(first) = ids[0].strip_prefix(&before_first)
                    && let Some(second) = ids[1].strip_prefix(&before_second)
                {
                    let [source, target] = copier.swap_for_columns([first, second]);
                    last.insert((source.into(), target.into()), from_json(&copied)?);
                }
            }
            Ok(last)
        });
        read.await
    }

    /// Gives the second of `ids`, in the target, what it lacks of the first's record and history,
    /// and remembers the pair with its `copied` values. Says whether it lacked anything.
    pub async fn copy(&self, ids: [&str; 2], copied: Values, with_statuses: bool) -> Result<bool> {
        let (copier, [source_id, target_id]) = (self.clone(), ids.map(str::to_owned));
        let ([first, second], prefixes) = (self.swap_for_columns(ids), self.id_prefixes());
        let [first, second] = [prefixes[0].clone() + first, prefixes[1].clone() + second];
        let work = move |db: &rusqlite::Connection| {
            let source = StoredRecord::new(db, copier.source.tracker, &source_id);
            let target = StoredRecord::new(db, copier.target.tracker, &target_id);
            let change = missing_from(&target, &source)?;
            let wanted = |event: &Event| with_statuses || event.kind != EventKind::Status;
            let lacked_events = target.copy_events(&source, wanted, copier.mode)?;
            if copier.mode == WriteMode::Write {
                db.execute(
                    "REPLACE INTO migrated_rows (sqlite_id, notion_id, copied) VALUES (?1, ?2, ?3)",
                    [first, second, to_json(&copied)?],
                )?;
                change.iter().try_for_each(|change| target.apply(change))?;
            }
            Ok(lacked_events || change.is_some())
        };
        match self.mode {
            WriteMode::Write => self.target.database.write(work).await,
            WriteMode::DryRun => self.target.database.read(work).await,
        }
    }

    /// Turns (source, target) into the order of the id columns of `migrated_rows`, and back. The
    /// order follows the trackers' names, so that both directions use one row.
    fn swap_for_columns<T>(&self, mut pair: [T; 2]) -> [T; 2] {
        if self.source.tracker < self.target.tracker {
            pair.reverse();
        }
        pair
    }

    /// The id columns are named after the first two back ends. An id of any other tracker than its
    /// column's is stored as `tracker:id`.
    fn id_prefixes(&self) -> [String; 2] {
        let [first, second] = self.swap_for_columns([self.source.tracker, self.target.tracker]);
        let prefix = |(name, own)| {
            if name == own {
                String::new()
            } else {
                format!("{name}:")
            }
        };
        [(first, "sqlite"), (second, "notion")].map(prefix)
    }
}

/// What `source` has and `target` lacks. Where both have a verdict or were archived, the later one
/// counts. That is told from their histories, so call this before copying any event.
fn missing_from(target: &StoredRecord, source: &StoredRecord) -> Result<Option<RecordChange>> {
    let (mut theirs, own) = (source.summary()?, target.summary()?);
    let is_newer = |kinds: &[EventKind]| -> Result<bool> {
        Ok(source.last_entered(kinds)? > target.last_entered(kinds)?)
    };
    let judged_later = is_newer(&[EventKind::Verdict])?;
    theirs.extra.retain(|name, _| !own.extra.contains_key(name));
    let mut change = RecordChange::with_extra(theirs.extra);

    if (own.rating.is_none() || judged_later)
        && let Some((rating, json)) = theirs.rating.zip(source.verdict()?)
        && target.verdict()?.as_ref() != Some(&json)
    {
        change.verdict = Some(SavedVerdict { rating, json });
    }
    if !own.has_posting || judged_later {
        let held = target.posting()?;
        change.posting = source.posting()?.filter(|new| held.as_ref() != Some(new));
    }
    if !own.has_posting {
        change.earlier_postings = source.earlier_postings()?;
    }
    let archiving = [EventKind::Archived, EventKind::Restored];
    // An import can archive a row without an event.
    let decides =
        is_newer(&archiving)? || theirs.archived && target.last_entered(&archiving)?.is_none();
    change.archived = (decides && theirs.archived != own.archived).then_some(theirs.archived);

    let brings_any = change.verdict.is_some()
        || change.posting.is_some()
        || change.archived.is_some()
        || !change.extra.is_empty();
    Ok(brings_any.then_some(change))
}
