//! Finds the applications in a file: below which header, and in which of its tables.

use std::collections::{HashMap, HashSet};

use jobfit_base::{
    error::{Error, Result},
    text::{collapse_spaces, shorten},
};

use super::{ColumnMeaning, heading_key};
use crate::domain::{
    insight::Stage,
    sheet::{Cell, Epoch, Row, Table, unique},
};

/// How many rows of titles and notes may stand above a header.
const MAX_PREAMBLE_ROWS: usize = 50;
const MAX_HEADING_CHARS: usize = 200;

type Columns = HashMap<ColumnMeaning, usize>;

/// A header and the rows below it.
#[derive(Debug)]
pub(crate) struct TableSection {
    /// The name of the table that it is in.
    pub name: Option<String>,
    pub header: Row,
    /// The column of each meaning that has one. Always holds the company.
    pub columns: Columns,
    pub rows: Vec<Row>,
    pub epoch: Epoch,
}

/// What a section seems to list, from the least to the most likely to be applications.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ListKind {
    Contacts,
    Companies,
    Applications,
}

impl TableSection {
    /// A name for each column that a row reaches, no two alike.
    pub fn headings(&self) -> Vec<String> {
        let widths = self.rows.iter().map(|row| row.cells.len());
        let width = widths.fold(self.header.cells.len(), usize::max);
        let (mut headings, mut taken) = (Vec::new(), HashSet::new());
        for column in 0..width {
            let name = match collapse_spaces(&self.header.cell(column).text).as_str() {
                "" => format!("Column {}", column + 1),
                given => shorten(given, MAX_HEADING_CHARS),
            };
            let name = unique(&name, |name| taken.contains(name));
            taken.insert(name.clone());
            headings.push(name);
        }
        headings
    }

    fn list_kind(&self) -> ListKind {
        let has = |meaning| self.columns.contains_key(&meaning);
        let names_people = self.header.cells.iter().enumerate().any(|(column, cell)| {
            ["name", "contact", "contact name", "first name", "full name"]
                .contains(&heading_key(&cell.text).as_str())
                && self.columns[&ColumnMeaning::Company] != column
        });
        let tracks_progress = has(ColumnMeaning::Status)
            || has(ColumnMeaning::Link)
            || has(ColumnMeaning::Reached(Stage::Applied));
        match () {
            () if names_people && !tracks_progress => ListKind::Contacts,
            () if has(ColumnMeaning::Role) => ListKind::Applications,
            () => ListKind::Companies,
        }
    }
}

/// The sections that list applications, and the names of the tables that do not.
pub(crate) fn sections(tables: Vec<Table>) -> Result<(Vec<TableSection>, Vec<String>)> {
    if tables.iter().all(|table| table.rows.is_empty()) {
        let hint = "Export or save it again.";
        return Err(Error::unreadable("the file is empty", hint));
    }
    let (mut found, mut passed_over) = (Vec::new(), Vec::new());
    for table in tables.into_iter().filter(|table| !table.rows.is_empty()) {
        let unnamed = || format!("the table in row {}", table.rows[0].number);
        found.push((table.name.clone().unwrap_or_else(unnamed), split(table)));
    }
    let list_kind = |sections: &[TableSection]| sections.iter().map(TableSection::list_kind).max();
    let kinds = found.iter().filter_map(|(_, sections)| list_kind(sections));
    let Some(best) = kinds.max() else {
        // Nothing of the file is quoted: a model may have named one that it should not see.
        return Err(Error::unreadable(
            "no row of the file is a header that names a company column",
            "Give the table a header such as `Company,Role,Status,Date Applied,URL`, in any \
             order. CSV, XLSX, Markdown and JSON can be read.",
        ));
    };
    let mut kept = Vec::new();
    for (name, sections) in found {
        if list_kind(&sections) == Some(best) {
            kept.extend(sections)
        } else {
            passed_over.push(name)
        }
    }
    Ok((kept, passed_over))
}

/// How many known columns the best header among `rows` has.
pub(in crate::domain::sheet) fn header_strength(rows: &[Row]) -> usize {
    find_header(rows).map_or(0, |(_, columns)| columns.len())
}

/// The first header, or a fuller one right below it: a row of group names may look like a header
/// too.
fn find_header(rows: &[Row]) -> Option<(usize, Columns)> {
    let header_at = |at: usize| Some((at, columns(rows.get(at)?)?));
    let first = (0..MAX_PREAMBLE_ROWS).find_map(header_at)?;
    let fuller = header_at(first.0 + 1).filter(|(_, next)| next.len() > first.1.len());
    fuller.or(Some(first))
}

/// The meanings in `row`, if it is a header.
fn columns(row: &Row) -> Option<Columns> {
    let meaning = |(column, cell): (_, &Cell)| Some((ColumnMeaning::of(&cell.text)?, column));
    let mut known: Vec<_> = row.cells.iter().enumerate().filter_map(meaning).collect();
    known.sort_by_key(|((_, rank), _)| *rank);
    let mut columns = Columns::new();
    for ((meaning, _), column) in known {
        columns.entry(meaning).or_insert(column);
    }
    if let Some(name) = columns.remove(&ColumnMeaning::Name) {
        let lacking = [ColumnMeaning::Company, ColumnMeaning::Role]
            .into_iter()
            .find(|meaning| !columns.contains_key(meaning));
        columns.extend(lacking.map(|meaning| (meaning, name)));
    }
    (columns.len() > 1 && columns.contains_key(&ColumnMeaning::Company)).then_some(columns)
}

fn split(Table { name, rows, epoch }: Table) -> Vec<TableSection> {
    let Some((at, first)) = find_header(&rows) else {
        return Vec::new();
    };
    let name = name.map(|name| shorten(&name, MAX_HEADING_CHARS));
    let (mut first, mut sections) = (Some(first), Vec::<TableSection>::new());
    for row in rows.into_iter().skip(at) {
        let as_header = first.take().or_else(|| later_header(&row));
        match (as_header, sections.last_mut()) {
            (Some(columns), Some(last))
                if columns == last.columns && row.cells == last.header.cells => {}
            (Some(columns), _) => sections.push(TableSection {
                name: name.clone(),
                header: row,
                columns,
                rows: Vec::new(),
                epoch,
            }),
            (None, Some(last)) => last.rows.push(row),
            (None, None) => {}
        }
    }
    sections
}

/// A header further down, as where two files were pasted together.
fn later_header(row: &Row) -> Option<Columns> {
    // This quick test rules out nearly every row of data before headings are looked up.
    let is_data = |cell: &Cell| {
        cell.text.contains("://") || cell.text.matches(|c: char| c.is_ascii_digit()).count() > 3
    };
    if row.cells.iter().any(is_data) {
        return None;
    }
    columns(row).filter(|columns| columns.contains_key(&ColumnMeaning::Role) || columns.len() > 3)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::sheet::read_text;

    /// The header's row and the rows below it, for each section.
    fn numbers(text: &str) -> Vec<(usize, Vec<usize>)> {
        let (sections, _) = sections(read_text(text).unwrap()).unwrap();
        let numbers = |section: &TableSection| {
            let rows = section.rows.iter().map(|row| row.number);
            (section.header.number, rows.collect())
        };
        sections.iter().map(numbers).collect()
    }

    #[test]
    fn titles_group_names_and_repeated_headers_are_no_rows() {
        let text = "Search 2025\nCompany,,Status\nEmployer,Title,Stage\nA,x\nEmployer,Title,Stage\nB,y\nRole,Company\nz,C";
        assert_eq!(numbers(text), [(3, vec![4, 6]), (7, vec![8])]);
    }

    #[test]
    fn name_is_whichever_of_company_and_role_is_lacking() {
        let header = |text: &str| {
            let cells = text.split(',').map(Cell::new).collect();
            columns(&Row { number: 1, cells }).unwrap()
        };
        assert_eq!(header("Name,Stage")[&ColumnMeaning::Company], 0);
        assert_eq!(header("Name,Company")[&ColumnMeaning::Role], 0);
        let with_both = header("Title,Company,Name,Job Title");
        assert_eq!(with_both[&ColumnMeaning::Role], 3);
    }

    #[test]
    fn tables_of_contacts_and_totals_are_passed_over() {
        let text = "# People\n|Name|Company|Title|\n|-|-|-|\n|Sam|A|Recruiter|\n\n# \
                    Jobs\n|Company|Role|\n|-|-|\n|A|x|\n\n# \
                    Totals\n|Status|Count|\n|-|-|\n|Applied|1|";
        let (kept, passed_over) = sections(read_text(text).unwrap()).unwrap();
        assert_eq!((kept.len(), kept[0].name.as_deref()), (1, Some("Jobs")));
        assert_eq!(passed_over, ["People", "Totals"]);
    }
}
