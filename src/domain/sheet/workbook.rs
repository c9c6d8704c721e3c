//! Excel workbooks (.xlsx). Cells are streamed, since one far-off cell would make a whole range
//! huge.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Read},
};

use calamine::{DataRef, Dimensions, Reader, SheetType, Xlsx, XlsxFormulaMetadata};
use jobfit_base::error::{Error, Result};
use zip::ZipArchive;

use super::{Cell, CellBudget, Epoch, Row, Table, formula, too_large};

const MAX_UNPACKED_BYTES: u64 = 128 << 20;
const MAX_SHEETS: usize = 100;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;
/// By row, counted from 0.
type Grid = BTreeMap<u32, Vec<Cell>>;

fn damaged<T>(_: T) -> Error {
    let hint = "Open it and save it again, as .xlsx or CSV.";
    Error::unreadable("the workbook is cut off or damaged", hint)
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Table>> {
    check_archive(bytes)?;
    std::panic::catch_unwind(|| read_sheets(bytes)).map_err(damaged)?
}

fn check_archive(bytes: &[u8]) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if !archive
        .file_names()
        .flatten()
        .any(|name| name.to_ascii_lowercase().ends_with("workbook.xml"))
    {
        return Err(Error::unreadable(
            "this is a zip archive or an office document, but no .xlsx workbook",
            "Unpack an archive and import the table in it; save another kind of spreadsheet as \
             .xlsx or CSV.",
        ));
    }
    // The sizes that an archive declares may be false, so count what comes out.
    let mut unpacked = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let mut part = part.take(MAX_UNPACKED_BYTES + 1 - unpacked);
        unpacked += io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        if unpacked > MAX_UNPACKED_BYTES {
            let limit = MAX_UNPACKED_BYTES >> 20;
            return Err(too_large(format!("unpacks to more than {limit} MB")));
        }
    }
    Ok(())
}

fn read_sheets(bytes: &[u8]) -> Result<Vec<Table>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let epoch = match workbook.has_1904_epoch() {
        true => Epoch::From1904,
        false => Epoch::From1900,
    };
    let (sheets, mut budget) = (workbook.sheets_metadata().to_vec(), CellBudget::default());
    if sheets.len() > MAX_SHEETS {
        return Err(too_large(format_args!("has more than {MAX_SHEETS} sheets")));
    }
    let mut tables = Vec::new();
    for sheet in sheets {
        if sheet.typ == SheetType::WorkSheet {
            let rows = read_rows(&mut workbook, &sheet.name, &mut budget)?;
            let name = Some(sheet.name);
            tables.push(Table { name, rows, epoch });
        }
    }
    Ok(tables)
}

fn read_rows(workbook: &mut Workbook, sheet: &str, budget: &mut CellBudget) -> Result<Vec<Row>> {
    let mut grid = read_cells(workbook, sheet, budget)?;
    for link in workbook.hyperlinks_by_sheet_name(sheet).map_err(damaged)? {
        let address = match (link.target, link.location) {
            (None, _) => continue,
            // Excel keeps what follows the `#` of an address apart.
            (Some(target), Some(fragment)) => format!("{target}#{fragment}"),
            (Some(target), None) => target,
        };
        let Dimensions { start, end } = link.range;
        for (_, cells) in grid.range_mut(start.0..=end.0.max(start.0)) {
            budget.cell(0, address.len())?;
            if let Some(cell) = cells.get_mut(start.1 as usize) {
                cell.link = Some(address.clone());
            }
        }
    }
    for merged in workbook.merge_cells_by_sheet_name(sheet).map_err(damaged)? {
        fill_down(&mut grid, merged, budget)?;
    }
    let row = |(index, cells)| Row {
        number: index as usize + 1,
        cells,
    };
    Ok(grid.into_iter().map(row).collect())
}

fn read_cells(workbook: &mut Workbook, sheet: &str, budget: &mut CellBudget) -> Result<Grid> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut grid = Grid::new();
    while let Some(found) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        let link = match &found.formula {
            Some(
                XlsxFormulaMetadata::Normal { formula }
                | XlsxFormulaMetadata::Shared { formula, .. },
            ) => formula::hyperlink(formula),
            _ => None,
        };
        let text = text(found.value);
        let cell = Cell::new(formula::unescape(&text)).linking(link);
        // One shared string may be read for every cell, so the white space trimmed from it counts
        // against the limit too.
        if text.len() > cell.text.len() {
            budget.cell(0, text.len() - cell.text.len())?;
        }
        if cell.is_empty() {
            continue;
        }
        let (row, column) = found.pos;
        if !grid.contains_key(&row) {
            budget.row()?;
        }
        put(grid.entry(row).or_default(), column as usize, cell, budget)?;
    }
    Ok(grid)
}

fn put(cells: &mut Vec<Cell>, column: usize, cell: Cell, budget: &mut CellBudget) -> Result<()> {
    let link_bytes = cell.link.as_ref().map_or(0, String::len);
    budget.cell(column, cell.text.len() + link_bytes)?;
    while cells.len() <= column {
        budget.cell(column, 0)?;
        cells.push(Cell::default());
    }
    cells[column] = cell;
    Ok(())
}

/// A cell that is merged across rows, such as one company with three roles, belongs to each of
/// them.
fn fill_down(grid: &mut Grid, merged: Dimensions, budget: &mut CellBudget) -> Result<()> {
    let (Dimensions { start, end }, column) = (merged, merged.start.1 as usize);
    let top = grid.get(&start.0).and_then(|cells| cells.get(column));
    let Some(top) = top.cloned() else {
        return Ok(());
    };
    budget.cell(0, top.text.len())?;
    let mut below = grid.range_mut(start.0..=end.0.max(start.0)).skip(1);
    below.try_for_each(|(_, cells)| put(cells, column, top.clone(), budget))
}

fn text(value: DataRef) -> String {
    match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::SharedString(text) => text.to_owned(),
        DataRef::Int(number) => number.to_string(),
        // Excel shows fifteen digits, which hides the noise of binary fractions.
        DataRef::Float(number) => format!("{number:.14e}")
            .parse()
            .unwrap_or(number)
            .to_string(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::DateTime(moment) if moment.is_duration() => moment.as_f64().to_string(),
        DataRef::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (.., hour, minute, _, _) if moment.as_f64() < 1.0 => format!("{hour:02}:{minute:02}"),
            (year, month, day, 0, 0, ..) => format!("{year:04}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, ..) => {
                format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}")
            }
        },
        DataRef::Error(_) | DataRef::Empty => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::sheet::fixture::{row, workbook, zip};

    fn table(from_1904: bool, sheet: &str) -> Table {
        let bytes = workbook(from_1904, &[("Jobs", sheet)]);
        read(&bytes).unwrap().remove(0)
    }

    #[test]
    fn dates_links_and_merged_cells_are_read_as_they_are_shown() {
        let sheet = r#"<sheetData>
            <row r="2"><c r="A2" t="inlineStr"><is><t>Fernway</t></is></c><c r="B2" s="1"><v>46000</v></c>
              <c r="C2" t="str"><f>HYPERLINK("https://example.com/2","ad")</f><v>ad</v></c></row>
            <row r="3"><c r="B3"><v>0.30000000000000004</v></c><c r="C3" t="e"><v>#REF!</v></c></row>
            </sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells>
            <hyperlinks><hyperlink ref="B3" r:id="link" location="top"/></hyperlinks>"#;
        let jobs = table(false, sheet);
        let rows = jobs.sketch();
        assert_eq!(rows, ["2: Fernway|2025-12-09|ad", "3: Fernway|0.3"]);
        let link = |row: usize, column| jobs.rows[row].cell(column).link.as_deref();
        assert_eq!(link(0, 2), Some("https://example.com/2"));
        assert_eq!(link(1, 1), Some("https://example.com/1#top"));

        let from_a_mac = table(true, sheet);
        assert_eq!(from_a_mac.epoch, Epoch::From1904);
        assert_eq!(from_a_mac.rows[0].cell(1).text, "2029-12-10");
    }

    #[test]
    fn a_far_off_row_costs_nothing() {
        let rows = row(1, &["a"]) + &row(1_048_576, &["z"]);
        let table = table(false, &format!("<sheetData>{rows}</sheetData>"));
        assert_eq!(table.sketch(), ["1: a", "1048576: z"]);
    }

    #[test]
    fn bombs_other_archives_and_damage_are_refused() {
        let error = |bytes: &[u8]| read(bytes).unwrap_err().to_string();
        let bomb = zip(&[("xl/workbook.xml", &" ".repeat(129 << 20))]);
        assert!(error(&bomb).contains("unpacks to more than 128 MB"));
        assert!(error(&zip(&[("jobs.csv", "Company,Role")])).contains("Unpack"));
        assert!(error(&workbook(false, &[])[..100]).contains("damaged"));

        let rows: String = (2..400).map(|number| row(number, &["", "x"])).collect();
        let top = row(1, &[&"a".repeat(1 << 20)]);
        let sheet = format!(
            r#"<sheetData>{top}{rows}</sheetData><mergeCells><mergeCell ref="A1:A999"/></mergeCells>"#
        );
        assert!(error(&workbook(false, &[("Jobs", &sheet)])).contains("256 MB of cells"));
    }
}
