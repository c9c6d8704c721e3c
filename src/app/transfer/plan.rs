//! What an import does with each row. A dry run reports this plan, and a real one applies it first.

use std::collections::{BTreeMap, HashMap};

use jobfit_base::{
    error::{Error, Result},
    text::{fold, shorten},
};

use super::{
    entry::PortableEntry,
    import::FileRow,
    known::{self, Identity},
    report::{ImportReport, ImportedRow, RowOutcome, Warnings},
};
use crate::{
    domain::sheet::meaning::Statuses,
    store::tracking::{EventKind, Record, Tracked},
};

const MAX_NAME_CHARS: usize = 500;

#[derive(Default)]
pub(super) struct ImportPlan {
    /// What the report says of each row. The added ones are in the order of their `Add` steps.
    pub rows: Vec<ImportedRow>,
    pub steps: Vec<ImportStep>,
}

pub(super) enum ImportStep {
    Add(PortableEntry),
    /// Gives a row its history and record, where an import was cut off right after Notion had made
    /// it.
    Finish(String, PortableEntry),
}

/// An application in the tracker.
struct TrackedEntry {
    job_id: String,
    entry: PortableEntry,
    /// Whether nothing but its row is stored.
    is_bare: bool,
}

impl TrackedEntry {
    fn of(tracked: Tracked) -> Self {
        let mut kinds = tracked.events.iter().map(|event| event.kind);
        Self {
            job_id: tracked.row.job_id.clone(),
            is_bare: tracked.record == Record::default()
                && kinds.all(|kind| kind == EventKind::Created),
            entry: PortableEntry::of(tracked),
        }
    }
}

impl ImportPlan {
    /// `tracked` is newest first.
    pub fn new(
        found: Vec<FileRow>,
        tracked: Vec<Tracked>,
        statuses: &mut Statuses,
        warnings: &mut Warnings,
    ) -> Self {
        let mut plan = Self::default();
        let found = plan.without_faulty(found, statuses, warnings);
        let (found, identities) = plan.without_repeats(found, statuses, warnings);
        let held: Vec<_> = tracked.into_iter().rev().map(TrackedEntry::of).collect();
        let identity = |held: &TrackedEntry| Identity::of(&held.entry, statuses);
        let held_identities: Vec<_> = held.iter().map(identity).collect();
        let likenesses = held_identities.iter().map(Identity::likeness);
        let mut earlier: HashMap<_, _> = likenesses.zip(held.iter().map(describe)).collect();

        let pairs = known::pair(&identities, &held_identities);
        for ((found, identity), pair) in found.into_iter().zip(&identities).zip(pairs) {
            let Some(held) = pair.map(|at| &held[at]) else {
                let place = found.place.to_string();
                let alike = earlier.entry(identity.likeness()).or_insert(place.clone());
                if *alike != place {
                    let text =
                        format!("added, though its company and role resemble those of {alike}");
                    warnings.about(&found.place, text);
                }
                plan.rows.push(row(&found, RowOutcome::Added, statuses));
                plan.steps.push(ImportStep::Add(found.entry));
                continue;
            };
            plan.rows.push(ImportedRow {
                job_id: Some(held.job_id.clone()),
                reason: Some("already tracked".to_owned()),
                ..row(&found, RowOutcome::Duplicate, statuses)
            });
            let [theirs, ours] =
                [&found.entry, &held.entry].map(|entry| entry.status.as_deref().map(fold));
            if theirs.is_some() && theirs != ours {
                let text = "already tracked with another status, which is left as it is";
                warnings.about(&found.place, text);
            } else if held.is_bare && held.entry.added_on() == found.entry.added_on() {
                plan.steps
                    .push(ImportStep::Finish(held.job_id.clone(), found.entry));
            }
        }
        plan
    }

    fn without_faulty(
        &mut self,
        mut found: Vec<FileRow>,
        statuses: &mut Statuses,
        warnings: &mut Warnings,
    ) -> Vec<FileRow> {
        found.retain(|found| {
            let Some(fault) = fault(&found.entry) else {
                return true;
            };
            warnings.about(&found.place, format!("skipped: {fault}"));
            self.rows.push(ImportedRow {
                reason: Some(fault.to_owned()),
                ..row(found, RowOutcome::Skipped, statuses)
            });
            false
        });
        found
    }

    /// A row repeats an earlier one if it has the same names and link, or the same in every cell.
    fn without_repeats(
        &mut self,
        found: Vec<FileRow>,
        statuses: &mut Statuses,
        warnings: &mut Warnings,
    ) -> (Vec<FileRow>, Vec<Identity>) {
        let (mut kept, mut identities, mut firsts) =
            (Vec::<FileRow>::new(), Vec::new(), HashMap::new());
        for found in found {
            let identity = Identity::of(&found.entry, statuses);
            let key = (!found.is_from_export).then(|| match identity.posting() {
                Some(posting) => format!("{posting:?}"),
                None => format!("{:?}", found.entry),
            });
            let first = key
                .map(|key| *firsts.entry(key).or_insert(kept.len()))
                .and_then(|at| kept.get(at));
            let Some(first) = first else {
                kept.push(found);
                identities.push(identity);
                continue;
            };
            let place = &first.place;
            let mut with_same_link = first.entry.clone();
            with_same_link.jd_link.clone_from(&found.entry.jd_link);
            if with_same_link != found.entry {
                let text =
                    format!("not added: it has the link of {place}, though other cells differ");
                warnings.about(&found.place, text);
            }
            self.rows.push(ImportedRow {
                reason: Some(format!("the same job as {place}")),
                ..row(&found, RowOutcome::Duplicate, statuses)
            });
        }
        (kept, identities)
    }

    /// Fails if every row is skipped, since then the file or its headings must be the wrong ones.
    pub fn check(&self) -> Result<()> {
        let is_skipped = |row: &ImportedRow| row.outcome == RowOutcome::Skipped;
        if let Some(ImportedRow { place, reason, .. }) = self.rows.first()
            && let Some(reason) = reason
            && self.rows.iter().all(is_skipped)
        {
            return Err(Error::unreadable(
                format!("no row can be imported; in {place}, {reason}"),
                "Give each row a company and a role, under headings with those names.",
            ));
        }
        Ok(())
    }

    pub fn report(mut self, columns: BTreeMap<String, String>) -> ImportReport {
        self.rows.sort_by_key(|row| row.outcome);
        let count = |outcome| self.rows.iter().filter(|it| it.outcome == outcome).count();
        ImportReport {
            added: count(RowOutcome::Added),
            duplicates: count(RowOutcome::Duplicate),
            skipped: count(RowOutcome::Skipped),
            columns,
            rows: self.rows,
        }
    }
}

fn fault(PortableEntry { company, role, .. }: &PortableEntry) -> Option<&'static str> {
    let is_long = |name: &str| name.chars().count() > MAX_NAME_CHARS;
    match (fold(company).is_empty(), fold(role).is_empty()) {
        (true, true) => Some("it has no company and no role"),
        (true, false) => Some("it has no company"),
        (false, true) => Some("it has no role"),
        _ if is_long(company) || is_long(role) => {
            Some("its company or role is too long for a name")
        }
        _ => None,
    }
}

fn describe(TrackedEntry { job_id, entry, .. }: &TrackedEntry) -> String {
    let status = entry.status.as_deref().unwrap_or("no status");
    format!("application {job_id} ({status})")
}

fn row(
    FileRow { place, entry, .. }: &FileRow,
    outcome: RowOutcome,
    statuses: &mut Statuses,
) -> ImportedRow {
    ImportedRow {
        place: place.to_string(),
        outcome,
        job_id: None,
        company: shorten(&entry.company, MAX_NAME_CHARS),
        role: shorten(&entry.role, MAX_NAME_CHARS),
        status: entry.status.clone(),
        applied_on: entry.applied_on(statuses).map(|day| day.to_string()),
        reason: None,
    }
}
