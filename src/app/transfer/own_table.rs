//! The table that jobfit exports, and reads back cell for cell.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jobfit_base::error::Result;

use super::{
    entry::{PortableEntry, PortableEvent},
    history_cell,
    import::{FileRow, ImportReader},
    report::RowLocation,
};
use crate::{
    domain::{
        insight::Stage,
        sheet::{
            self,
            meaning::{DateCell, Statuses, TableSection},
            unique,
        },
    },
    store::tracking::{
        EventKind, Schema, Values,
        schema::{COMPANY, LINK, ROLE, STATUS},
    },
};

/// The columns after the schema's fields. The days repeat what the history says, for sorting and
/// filtering.
const OWN: [&str; 4] = ["added_on", "applied_on", "archived", "history"];

/// [`OWN`], renamed where a field has the same name.
fn own_headings(schema: &Schema) -> [String; 4] {
    OWN.map(|name| unique(name, |name| schema.field(name).is_some()))
}

pub(super) fn write(
    entries: &[PortableEntry],
    schema: &Schema,
    statuses: &mut Statuses,
) -> Result<String> {
    // A link is kept even when the schema has no field for it.
    let has_own_link =
        schema.field(LINK).is_none() && entries.iter().any(|entry| entry.jd_link.is_some());
    let mut keys: Vec<_> = schema.fields.iter().map(|field| &*field.key).collect();
    keys.extend(has_own_link.then_some(LINK));
    let mut header: Vec<_> = keys.iter().map(|&key| key.to_owned()).collect();
    header.extend(own_headings(schema));
    let names = entries.iter().flat_map(|entry| entry.extra.keys());
    let mut extras = BTreeMap::new();
    for name in BTreeSet::from_iter(names) {
        let is_taken =
            |heading: &str| header.iter().any(|own| own == heading) || extras.contains_key(heading);
        extras.insert(unique(&sheet::tidy(name), is_taken), name);
    }
    header.extend(extras.keys().cloned());

    let rows = entries.iter().map(|entry| {
        let fields = keys.iter().map(|key| entry.value(key).unwrap_or_default());
        let mut cells: Vec<_> = fields.map(str::to_owned).collect();
        for day in [entry.added_on(), entry.applied_on(statuses)] {
            cells.push(day.map(|day| day.to_string()).unwrap_or_default());
        }
        cells.push(if entry.archived { "yes" } else { "no" }.to_owned());
        cells.push(history_cell::write(&entry.history));
        for name in extras.values() {
            cells.push(entry.extra.get(*name).cloned().unwrap_or_default());
        }
        cells
    });
    sheet::write_csv([header].into_iter().chain(rows))
}

/// Where the columns of [`OWN`] are, if `section` is an export.
pub(super) fn recognise(section: &TableSection, schema: &Schema) -> Option<[usize; 4]> {
    let column = |name: &str| {
        let mut cells = section.header.cells.iter();
        cells.position(|cell| cell.text.eq_ignore_ascii_case(name))
    };
    column(COMPANY).and(column(ROLE))?;
    let [added, applied, archived, history] = own_headings(schema).map(|name| column(&name));
    Some([added?, applied?, archived?, history?])
}

/// Reads an export, which a person may have edited since.
pub(super) fn read(
    section: &TableSection,
    own: [usize; 4],
    table: Option<&str>,
    reader: &mut ImportReader,
) -> Result<()> {
    let headings = section.headings();
    let calendar = &reader.calendar;
    let days = |at: usize| calendar.read(&headings[at], &section.rows, at, section.epoch);
    let (added, applied, archived) = (days(own[0])?, days(own[1])?, days(own[2])?);
    let keys = reader.schema.fields.iter().map(|field| field.key.as_str());
    let keys = keys.chain([COMPANY, ROLE, STATUS, LINK]);
    let column_of = |key: &str| {
        let exact = headings.iter().position(|heading| heading == key);
        exact.or_else(|| headings.iter().position(|it| it.eq_ignore_ascii_case(key)))
    };
    let fields: HashMap<usize, &str> = keys
        .filter_map(|key| Some((column_of(key)?, key)))
        .collect();

    for (at, row) in section.rows.iter().enumerate() {
        let place = RowLocation::new(table, row.number);
        let history = history_cell::read(&row.cell(own[3]).text);
        let is_unread =
            [&added, &applied, &archived].map(|column| column[at] == DateCell::Unreadable);
        let (mut values, mut extra) = (Values::new(), Values::new());
        let cells = row.cells.iter().enumerate();
        for (column, cell) in cells.filter(|(_, cell)| !cell.text.is_empty()) {
            let heading = headings[column].clone();
            let among_own = own.iter().position(|own| *own == column);
            match (fields.get(&column), among_own) {
                (Some(key), _) => drop(values.insert((*key).to_owned(), cell.text.clone())),
                (None, None) => drop(extra.insert(heading, cell.text.clone())),
                (None, Some(which))
                    if is_unread.get(which).copied().unwrap_or(history.is_none()) =>
                {
                    let warning = format!("`{heading}` cannot be read, and is kept as text");
                    reader.warnings.about(&place, warning);
                    extra.insert(heading, cell.text.clone());
                }
                (None, Some(_)) => {}
            }
        }
        let mut entry = PortableEntry {
            extra,
            archived: archived[at] == DateCell::Yes,
            history: history.unwrap_or_default(),
            ..PortableEntry::with(values)
        };
        set_days(&mut entry, added[at], applied[at], &mut reader.statuses);
        reader.found.push(FileRow {
            place,
            entry,
            is_from_export: true,
        });
    }
    Ok(())
}

/// Where `added_on` or `applied_on` disagrees with the history, the person has edited it, so it
/// wins.
fn set_days(
    entry: &mut PortableEntry,
    added: DateCell,
    applied: DateCell,
    statuses: &mut Statuses,
) {
    let mut events = entry.history.iter();
    let creation = events.position(|event| event.kind == EventKind::Created);
    let application = entry.application(statuses);
    let status = statuses.name_of(Stage::Applied);
    for (when, at, kind, value) in [
        (added, creation, EventKind::Created, None),
        (applied, application, EventKind::Status, Some(status)),
    ] {
        match (when.day(), at) {
            (Some(day), Some(at)) => entry.history[at].on = day,
            (Some(day), None) => entry.history.push(PortableEvent::new(day, kind, value)),
            (None, _) => {}
        }
    }
}
