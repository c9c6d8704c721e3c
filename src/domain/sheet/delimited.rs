//! CSV and its relatives, with any separator.

use std::borrow::Cow;

use jobfit_base::{
    error::{Error, Result},
    text::regex,
};
use regex::{Captures, Regex};

use super::{Cell, CellBudget, MAX_COLUMNS, Table, formula, meaning::header_strength, tidy};

/// The likelier ones last, because of equals the last wins.
const SEPARATORS: &[u8] = b"~^:|\t;,";
/// How much of a file is searched for its header.
const SAMPLE_BYTES: usize = 64 << 10;

/// The separator that the file names or that gives the best header, and the strength of that
/// header.
pub(super) fn separator(text: &str) -> (u8, usize) {
    let (declared, text) = split_declaration(text);
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let strength =
        |separator| records(sample, separator).map_or(0, |table| header_strength(&table.rows));
    declared
        .unwrap_or(SEPARATORS)
        .iter()
        .map(|&separator| (separator, strength(separator)))
        .max_by_key(|(_, strength)| *strength)
        .unwrap_or((b',', 0))
}

/// The separator in Excel's `sep=;` line if there is one, and the text without that line.
fn split_declaration(text: &str) -> (Option<&[u8]>, &str) {
    let Some(line) = regex!(r#"^"?(?i:sep)=([[:ascii:]--[\n"]])"?[,;\t ]*\n"#).captures(text)
    else {
        return (None, text);
    };
    let separator = line.get(1).map(|found| found.as_str().as_bytes());
    (separator, &text[line[0].len()..])
}

pub(super) fn read(text: &str, separator: u8) -> Result<Table> {
    let (_, text) = split_declaration(text);
    records(&standard_quotes(text, separator)?, separator)
}

fn records(text: &str, separator: u8) -> Result<Table> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut table, mut budget, mut number) = (Table::default(), CellBudget::default(), 0);
    for record in reader.records() {
        let record = record.map_err(Error::internal)?;
        // The reader skips empty lines, but a spreadsheet counts them as rows.
        let start = record.position().map_or(0, |at| at.byte() as usize);
        let rest = text.bytes().skip(start);
        number += 1 + rest.take_while(|&byte| byte == b'\n').count();
        // Excel may pad a row with empty cells, up to the last column of its grid.
        let mut fields = record.iter().map(str::trim);
        let mut cells: Vec<_> = fields.by_ref().take(MAX_COLUMNS).map(cell).collect();
        cells.extend(fields.find(|field| !field.is_empty()).map(cell));
        // Text that was copied from a chat comes with its code fence.
        if !matches!(&cells[..], [only] if regex!(r"^```\w*$").is_match(&only.text)) {
            budget.add(&mut table, number, cells)?;
        }
    }
    Ok(table)
}

fn cell(field: &str) -> Cell {
    let text = formula::unescape(field);
    Cell::new(text).linking(formula::hyperlink(text).filter(|_| text.starts_with('=')))
}

/// Mends the quotes that people type by hand, which the `csv` crate would misread in silence: it
/// splits `a, "b, c"` into three cells, and lets a stray quote swallow the rows below it.
fn standard_quotes(text: &str, separator: u8) -> Result<Cow<'_, str>> {
    let sep = format!(r"\x{separator:02x}");
    let pattern = format!(r#"(?m)(^|{sep})[[ \t\xa0]--{sep}]*("(?:[^"]|"")*)("?)([^{sep}\n]*)"#);
    let mut unclosed = None;
    let quoted_cell = Regex::new(&pattern).map_err(Error::internal)?;
    let mended = quoted_cell.replace_all(text, |cell: &Captures<'_>| {
        let (_, [before, opened, close, after]) = cell.extract();
        if close.is_empty() {
            unclosed = cell.get(2).map(|opened| opened.start());
        }
        // The reader takes quotes literally in a cell that starts with a space, which is
        // trimmed later. That keeps those of `"Head" Baker`.
        let has_tail = !after.trim().is_empty();
        let lead = if has_tail { "\u{a0}" } else { "" };
        [before, lead, opened, close, after].concat()
    });
    match unclosed.map(|at| text[..=at].lines().count()) {
        None => Ok(mended),
        Some(line) => Err(Error::unreadable(
            format!("line {line} opens a quote that is never closed"),
            "Close the quote, or save the file again if it was cut off.",
        )),
    }
}

/// Comma-separated text in which no cell is a formula.
pub(crate) fn write_csv(rows: impl IntoIterator<Item = Vec<String>>) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        let cells = row
            .iter()
            .map(|cell| formula::escape(&tidy(cell)).into_owned());
        writer.write_record(cells).map_err(Error::internal)?;
    }
    String::from_utf8(writer.into_inner().map_err(Error::internal)?).map_err(Error::internal)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Vec<String> {
        read(text, separator(text).0).unwrap().sketch()
    }

    #[test]
    fn the_header_shows_the_separator_whatever_the_cells_hold() {
        for separator in [",", ";", "\t", "|", " ; "] {
            let text = format!(
                "My search, so far; part 1\n\nCompany{separator}Role\n\"a,b;c\"{separator}Baker"
            );
            let expected = ["3: Company|Role", "4: a,b;c|Baker"];
            assert_eq!(rows(&text)[1..], expected, "{separator}");
        }
        assert_eq!(rows("sep=#\nCompany#Role\n"), ["1: Company|Role"]);
    }

    #[test]
    fn quotes_are_read_as_programs_write_them_and_as_people_type_them() {
        let text = "Company,Role\nA, \"x, \"\"y\"\"\nz\"\n\n,,\nB,\"Head\" \
                    Baker\nC,\"open\nD,\"shut\"\nE,6\" pans,\"\"";
        let expected = [
            "2: A|x, \"y\"\nz",
            "5: B|\"Head\" Baker",
            "6: C|\"open",
            "7: D|shut",
            "8: E|6\" pans",
        ];
        assert_eq!(rows(text)[1..], expected);
    }

    #[test]
    fn a_file_that_is_cut_off_inside_a_quote_is_refused() {
        let error = read("Company,Role\nA,\"Bak\nB,Cook", b',').unwrap_err();
        assert!(error.message().starts_with("line 2 opens a quote"));
    }
}
