//! What is done with each column of a foreign table.

use jobfit_base::error::Result;

use crate::{
    app::transfer::import::ImportReader,
    domain::{
        insight::Stage,
        sheet::meaning::{ColumnMeaning, DateCell, TableSection, heading_key, names_a_date},
    },
    store::tracking::{
        Schema,
        schema::{COMPANY, Derived, LINK, ROLE, STATUS},
    },
};

pub(super) struct ForeignColumn {
    pub heading: String,
    pub meaning: Option<ColumnMeaning>,
    pub purpose: ColumnUse,
    /// The key of the schema's field that it fills.
    pub field: Option<String>,
    /// One for each row; empty unless it holds dates.
    pub days: Vec<DateCell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ColumnUse {
    /// Becomes part of the application. A cell that cannot be read is kept as an extra column.
    Read,
    /// Stays an extra column, whatever is learnt from it.
    Kept,
}

/// As many columns as the longest row has cells.
pub(super) fn columns_of(
    section: &TableSection,
    reader: &mut ImportReader,
) -> Result<Vec<ForeignColumn>> {
    let mut columns = Vec::<ForeignColumn>::new();
    let calendar = &reader.calendar;
    for (index, heading) in section.headings().into_iter().enumerate() {
        let known = section.columns.iter().find(|(_, column)| **column == index);
        let meaning = known.map(|(meaning, _)| *meaning);
        let is_free = |key: &String| columns.iter().all(|it| it.field.as_ref() != Some(key));
        let field = field_for(&heading, meaning, reader.schema).filter(is_free);
        let days = || calendar.read(&heading, &section.rows, index, section.epoch);
        let days = match meaning {
            Some(meaning) if meaning.is_a_day() => days()?,
            // Nothing depends on these dates, so they need not stop the import.
            None if names_a_date(&heading) => days().unwrap_or_else(|error| {
                let warning = format!("{}, so it is kept as written", error.message());
                reader.warnings.about_file(warning);
                Vec::new()
            }),
            _ => Vec::new(),
        };
        let (purpose, label) = purpose(meaning);
        if section.rows.iter().any(|row| !row.cell(index).is_empty()) {
            let key = field.as_deref().filter(|_| meaning.is_none());
            let label = key.unwrap_or(label).to_owned();
            reader.columns.insert(heading.clone(), label);
        }
        columns.push(ForeignColumn {
            heading,
            meaning,
            purpose,
            field,
            days,
        });
    }
    Ok(columns)
}

/// The field that has this heading as one of its names. The person's notes also go where lists show
/// notes.
fn field_for(heading: &str, meaning: Option<ColumnMeaning>, schema: &Schema) -> Option<String> {
    use ColumnMeaning::{Company, Link, Notes, Role, Status};
    let key = heading_key(heading);
    if key.is_empty() || matches!(meaning, Some(Company | Role | Status | Link)) {
        return None;
    }
    let fields = schema.fields.iter();
    let mut others = fields.filter(|field| ![COMPANY, ROLE, STATUS, LINK].contains(&&*field.key));
    let named = others.clone().find(|field| {
        let names = [&field.key, &field.column, &field.notion.property];
        names.into_iter().any(|name| heading_key(name) == key)
    });
    let for_notes =
        || others.find(|field| meaning == Some(Notes) && field.derived == Some(Derived::KeyNotes));
    named.or_else(for_notes).map(|field| field.key.clone())
}

/// What is done with a column, and what the report calls that.
fn purpose(meaning: Option<ColumnMeaning>) -> (ColumnUse, &'static str) {
    match meaning {
        Some(ColumnMeaning::Company) => (ColumnUse::Read, COMPANY),
        Some(ColumnMeaning::Role) => (ColumnUse::Read, ROLE),
        Some(ColumnMeaning::Link) => (ColumnUse::Read, LINK),
        Some(ColumnMeaning::Status) => (ColumnUse::Read, STATUS),
        Some(ColumnMeaning::Notes) => (ColumnUse::Read, "notes"),
        Some(ColumnMeaning::Posting) => (ColumnUse::Read, "posting"),
        Some(ColumnMeaning::Date) => (ColumnUse::Read, "day of applying or adding"),
        Some(ColumnMeaning::AddedOn) => (ColumnUse::Read, "day of adding"),
        Some(ColumnMeaning::Reached(Stage::Applied)) => (ColumnUse::Read, "day of applying"),
        Some(ColumnMeaning::StatusOn) => (ColumnUse::Read, "day of the status"),
        Some(ColumnMeaning::ContactOn) => (ColumnUse::Read, "day of the last contact"),
        Some(ColumnMeaning::Archived | ColumnMeaning::ArchivedOn) => (ColumnUse::Read, "archived"),
        Some(ColumnMeaning::Reached(_) | ColumnMeaning::Trail) => {
            (ColumnUse::Kept, "history, and kept")
        }
        Some(ColumnMeaning::Name) | None => (ColumnUse::Kept, "kept"),
    }
}
