//! CSV and its relatives, with any separator.
//!
//! The `csv` crate writes but does not read here: it splits a quoted cell that has a space before
//! it, lets an unclosed quote swallow the rest of the file, and does not count empty rows.

use jobfit_base::{
    error::{Error, Result},
    text::regex,
};

use super::{Cell, CellBudget, MAX_COLUMNS, Table, formula, meaning::header_strength, tidy};

/// The likelier ones last, because of equals the last wins.
const SEPARATORS: [char; 7] = ['~', '^', ':', '|', '\t', ';', ','];
/// How much of a file is searched for its header.
const SAMPLE_BYTES: usize = 64 << 10;

/// The separator that the file names or that gives the best header, and the strength of that
/// header.
pub(super) fn separator(text: &str) -> (char, usize) {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let tried = |separator| {
        let mut table = Table::default();
        // The sample may end inside a quote; the rows before that are enough.
        let _ = read_into(&mut table, sample, separator);
        (separator, header_strength(&table.rows))
    };
    match declared(text) {
        Some((separator, _)) => tried(separator),
        None => SEPARATORS
            .into_iter()
            .map(tried)
            .max_by_key(|(_, strength)| *strength)
            .unwrap_or((',', 0)),
    }
}

/// The separator in Excel's `sep=;` line, and what follows that line.
fn declared(text: &str) -> Option<(char, &str)> {
    let line = regex!(r#"(?i)^"?sep=([^\n"])"?[,;\t ]*\n"#).captures(text)?;
    Some((line[1].chars().next()?, &text[line[0].len()..]))
}

pub(super) fn read(text: &str, separator: char) -> Result<Table> {
    let mut table = Table::default();
    read_into(&mut table, text, separator).map(|()| table)
}

fn read_into(table: &mut Table, text: &str, separator: char) -> Result<()> {
    let (mut rest, mut budget) = (
        declared(text).map_or(text, |(_, rest)| rest),
        CellBudget::default(),
    );
    let (mut number, mut cells) = (1, Vec::new());
    loop {
        let (text, after) = next_cell(rest, separator).ok_or_else(|| {
            Error::unreadable(
                format!("row {number} opens a quote that is never closed"),
                "Close the quote, or save the file again if it was cut off.",
            )
        })?;
        if cells.len() < MAX_COLUMNS {
            let text = formula::unescape(text.trim());
            let link = text
                .starts_with('=')
                .then(|| formula::hyperlink(text))
                .flatten();
            cells.push(Cell {
                link,
                ..Cell::new(text)
            });
        } else if !text.trim().is_empty() {
            budget.cell(cells.len(), 0)?;
        }
        if let Some(more) = after.strip_prefix(separator) {
            rest = more;
            continue;
        }
        // Text that was copied from a chat comes with its code fence.
        if matches!(&cells[..], [only] if regex!(r"^```\w*$").is_match(&only.text)) {
            cells.clear();
        }
        budget.add(table, number, std::mem::take(&mut cells))?;
        let Some(more) = after.strip_prefix('\n') else {
            return Ok(());
        };
        (rest, number) = (more, number + 1);
    }
}

/// The cell that `text` starts with, and the text from its separator or line end on. `None` if its
/// quote never closes.
fn next_cell(text: &str, separator: char) -> Option<(String, &str)> {
    let is_padding = |c: char| matches!(c, ' ' | '\t' | '\u{a0}') && c != separator;
    if let Some(inside) = text.trim_start_matches(is_padding).strip_prefix('"') {
        let mut end = inside.find('"')?;
        while inside[end + 1..].starts_with('"') {
            end += 2 + inside[end + 2..].find('"')?;
        }
        let after = inside[end + 1..].trim_start_matches(is_padding);
        // Otherwise the quotes are part of a cell that was typed by hand, such as `"Head" Baker`.
        if after.is_empty() || after.starts_with([separator, '\n']) {
            return Some((inside[..end].replace("\"\"", "\""), after));
        }
    }
    let (cell, after) = text.split_at(text.find([separator, '\n']).unwrap_or(text.len()));
    Some((cell.to_owned(), after))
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
            let text = "My search, so far; part 1\n\nCompany,Role\n\"a,b;c\",Baker"
                .replace("y,R", &format!("y{separator}R"));
            let text = text.replace("\",B", &format!("\"{separator}B"));
            assert_eq!(
                rows(&text)[1..],
                ["3: Company|Role", "4: a,b;c|Baker"],
                "{separator}"
            );
        }
        assert_eq!(rows("sep=#\nCompany#Role\n"), ["1: Company|Role"]);
    }

    #[test]
    fn quotes_are_read_as_programs_write_them_and_as_people_type_them() {
        let text = "Company,Role\nA, \"x, \"\"y\"\"\nz\"\n\n,,\nB,\"Head\" \
                    Baker\nC,\"open\nD,\"shut\"\nE,6\" pans,\"\"";
        assert_eq!(
            rows(text)[1..],
            [
                "2: A|x, \"y\"\nz",
                "5: B|\"Head\" Baker",
                "6: C|\"open",
                "7: D|shut",
                "8: E|6\" pans"
            ]
        );
    }

    #[test]
    fn a_file_that_is_cut_off_inside_a_quote_is_refused() {
        assert!(
            read("Company,Role\nA,\"Bak\nB,Cook", ',')
                .unwrap_err()
                .message()
                .starts_with("row 2 opens a quote")
        );
    }
}
