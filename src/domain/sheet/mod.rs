//! Tables as spreadsheets and other trackers save them: one file per format, and what their cells
//! mean in [`meaning`].

mod delimited;
#[cfg(test)]
#[path = "../../../tests/cli/transfer/workbook.rs"]
pub(crate) mod fixture;
mod formula;
mod json;
mod markdown;
pub(crate) mod meaning;
mod workbook;

use jobfit_base::{
    error::{Error, Result},
    text::uncoloured,
};

pub(crate) use self::delimited::write_csv;
use self::meaning::header_strength;

const MAX_FILE_BYTES: usize = 64 << 20;
const MAX_ROWS: usize = 200_000;
const MAX_COLUMNS: usize = 1_000;
/// What all the cells of one file may take in memory.
const MAX_CELL_BYTES: usize = 256 << 20;

/// A sheet of a workbook, a table of a Markdown page, or a whole CSV file.
#[derive(Debug, Default)]
pub(crate) struct Table {
    /// The sheet's name, or the heading above the table.
    pub name: Option<String>,
    /// The rows that are not empty, including titles and headers.
    pub rows: Vec<Row>,
    pub epoch: Epoch,
}

/// The year from which a spreadsheet numbers its days.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Epoch {
    #[default]
    From1900,
    From1904,
}

#[derive(Debug)]
pub(crate) struct Row {
    /// As a spreadsheet or an editor shows it, from 1.
    pub number: usize,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Cell {
    /// Always [`tidy`].
    pub text: String,
    /// Where a click on the cell leads.
    pub link: Option<String>,
}

impl Cell {
    pub fn new(text: &str) -> Self {
        Self {
            text: tidy(text),
            link: None,
        }
    }

    fn linking(self, link: Option<String>) -> Self {
        Self { link, ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.link.is_none()
    }
}

impl Row {
    /// Rows may be ragged, so a missing cell is an empty one.
    pub fn cell(&self, column: usize) -> &Cell {
        static EMPTY: Cell = Cell {
            text: String::new(),
            link: None,
        };
        self.cells.get(column).unwrap_or(&EMPTY)
    }
}

/// `text` as a cell holds it: trimmed, with `\n` line ends and no control code that a terminal
/// would obey.
pub(crate) fn tidy(text: &str) -> String {
    let is_code = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    if !text.contains(is_code) {
        return text.trim().to_owned();
    }
    uncoloured(text)
        .replace("\r\n", "\n")
        .replace(['\r', '\u{b}'], "\n")
        .replace(is_code, "")
        .trim()
        .to_owned()
}

/// `name`, or the first of "name (2)", "name (3)" and so on that is not taken.
pub(crate) fn unique(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut candidate, mut number) = (name.to_owned(), 1);
    while is_taken(&candidate) {
        number += 1;
        candidate = format!("{name} ({number})");
    }
    candidate
}

/// The tables of `bytes`, if they are a workbook and not text.
pub(crate) fn read_workbook(bytes: &[u8]) -> Result<Option<Vec<Table>>> {
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Error::unreadable(
            "this is an old .xls workbook, or one that is locked with a password",
            "Save it as .xlsx without a password, or as CSV.",
        ));
    }
    if !bytes.starts_with(b"PK\x03\x04") {
        return Ok(None);
    }
    check_size(bytes)?;
    workbook::read(bytes).map(Some)
}

/// The tables of a text file, whose content names its format.
pub(crate) fn read_text(text: &str) -> Result<Vec<Table>> {
    check_size(text.as_bytes())?;
    if let Some(table) = json::read(text)? {
        return Ok(vec![table]);
    }
    // A note in a CSV file may hold a Markdown table, and prose in Markdown has commas: the better
    // header decides.
    let (separator, strength) = delimited::separator(text);
    let tables = markdown::read(text)?;
    let is_as_good = |table: &Table| header_strength(&table.rows) >= strength;
    if tables.iter().any(is_as_good) {
        return Ok(tables);
    }
    Ok(vec![delimited::read(text, separator)?])
}

fn check_size(bytes: &[u8]) -> Result<()> {
    if bytes.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(too_large(format!("is larger than {limit} MB")));
    }
    Ok(())
}

/// Keeps a small file from unfolding into a huge table.
#[derive(Default)]
struct CellBudget {
    rows: usize,
    bytes: usize,
}

impl CellBudget {
    /// Counts a cell in `column` that holds `bytes`, and fails once a limit is passed.
    fn cell(&mut self, column: usize, bytes: usize) -> Result<()> {
        self.bytes += size_of::<Cell>() + bytes;
        if column >= MAX_COLUMNS {
            return Err(too_large(format!("has more than {MAX_COLUMNS} columns")));
        }
        if self.bytes > MAX_CELL_BYTES {
            let limit = MAX_CELL_BYTES >> 20;
            return Err(too_large(format!("has more than {limit} MB of cells")));
        }
        Ok(())
    }

    fn row(&mut self) -> Result<()> {
        self.rows += 1;
        if self.rows > MAX_ROWS {
            return Err(too_large(format!("has more than {MAX_ROWS} rows")));
        }
        Ok(())
    }

    /// Adds `cells` to `table`, unless all are empty.
    fn add(&mut self, table: &mut Table, number: usize, mut cells: Vec<Cell>) -> Result<()> {
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if !cells.is_empty() {
            self.row()?;
            for (column, cell) in cells.iter().enumerate() {
                self.cell(column, cell.text.len())?;
            }
            cells.shrink_to_fit();
            table.rows.push(Row { number, cells });
        }
        Ok(())
    }
}

/// `excess` completes "the file ...".
fn too_large(excess: impl std::fmt::Display) -> Error {
    Error::unreadable(
        format!("the file {excess}, far beyond any list of applications"),
        "Check that it is the right file, or save only the applications and import those.",
    )
}

#[cfg(test)]
impl Table {
    /// Each row's number and texts, as `2: a|b`.
    fn sketch(&self) -> Vec<String> {
        let sketch = |row: &Row| {
            let texts: Vec<_> = row.cells.iter().map(|cell| &*cell.text).collect();
            format!("{}: {}", row.number, texts.join("|"))
        };
        self.rows.iter().map(sketch).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_markdown_table_inside_a_csv_note_stays_a_note() {
        let text = "Company,Role,Notes\nFernway,Baker,\"pay:\n| a | b |\n|---|---|\n| 1 | 2 |\"";
        let rows = &read_text(text).unwrap()[0].rows;
        assert_eq!((rows.len(), &*rows[1].cell(0).text), (2, "Fernway"));
    }

    #[test]
    fn endless_rows_and_columns_are_refused() {
        let error = |text: String| read_text(&text).unwrap_err().to_string();
        assert!(error("a\n".repeat(MAX_ROWS + 1)).contains("200000 rows"));
        assert!(error("a,".repeat(MAX_COLUMNS + 1)).contains("1000 columns"));
    }
}
