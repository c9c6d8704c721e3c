//! Applications from the tables of people and other trackers.

mod layout;
mod past;

use jobfit_base::{
    error::Result,
    text::{collapse_spaces, regex},
};
use unicode_normalization::UnicodeNormalization;

use self::layout::{ColumnLayout, ColumnUse};
use super::{
    entry::PortableEntry,
    import::{FileRow, ImportReader},
    report::RowLocation,
};
use crate::domain::sheet::{
    Cell, Row,
    meaning::{ColumnMeaning, DateCell, TableSection, is_blank},
    unique,
};

/// Stands in for the role where a table has no column for one.
const UNKNOWN_ROLE: &str = "Unknown role";
/// The extra column that keeps a status as written, where the tracker has another name for it.
const WORDING: &str = "Imported status";
/// A shorter description is a remark rather than the posting.
const MIN_POSTING_CHARS: usize = 300;

pub(super) fn read(
    section: &TableSection,
    table: Option<&str>,
    reader: &mut ImportReader,
) -> Result<()> {
    let layout = ColumnLayout::of(section, reader)?;
    if !section.columns.contains_key(&ColumnMeaning::Role) {
        reader.warnings.about_file(format!(
            "no column is headed Role or Job Title, so each role is `{UNKNOWN_ROLE}`"
        ));
    }
    for (at, row) in section.rows.iter().enumerate() {
        let place = RowLocation {
            table: table.map(str::to_owned),
            row: row.number,
        };
        if row.cells.len() > section.header.cells.len() {
            reader.warnings.about(
                &place,
                "there are more cells than headings; the rest are kept as `Column N`",
            );
        }
        let entry = Cells {
            section,
            layout: &layout,
            row,
            at,
            place: &place,
        }
        .entry(reader);
        reader.found.push(FileRow {
            place,
            entry,
            is_from_export: false,
        });
    }
    Ok(())
}

/// One row, by the meaning of its cells.
struct Cells<'a> {
    section: &'a TableSection,
    layout: &'a ColumnLayout,
    row: &'a Row,
    /// Its position among the section's rows.
    at: usize,
    place: &'a RowLocation,
}

impl Cells<'_> {
    fn cell(&self, meaning: ColumnMeaning) -> Option<&Cell> {
        self.section
            .columns
            .get(&meaning)
            .map(|&column| self.row.cell(column))
    }

    fn text(&self, meaning: ColumnMeaning) -> Option<String> {
        self.cell(meaning)
            .filter(|cell| !is_blank(&cell.text))
            .map(|cell| composed(&cell.text))
    }

    fn when(&self, meaning: ColumnMeaning) -> DateCell {
        self.section
            .columns
            .get(&meaning)
            .map_or(DateCell::Blank, |&column| self.when_in(column))
    }

    fn when_in(&self, column: usize) -> DateCell {
        self.layout.columns[column]
            .days
            .get(self.at)
            .copied()
            .unwrap_or(DateCell::Blank)
    }

    fn entry(&self, reader: &mut ImportReader) -> PortableEntry {
        let unknown_role = || {
            self.cell(ColumnMeaning::Role)
                .is_none()
                .then(|| UNKNOWN_ROLE.to_owned())
        };
        let status = self
            .text(ColumnMeaning::Status)
            .map(|status| reader.statuses.read(&status));
        let status = status.or_else(|| reader.statuses.named_by(self.section.name.as_deref()?));
        let mut entry = PortableEntry {
            company: name(&self.text(ColumnMeaning::Company).unwrap_or_default()),
            role: name(
                &self
                    .text(ColumnMeaning::Role)
                    .or_else(unknown_role)
                    .unwrap_or_default(),
            ),
            jd_link: self
                .cell(ColumnMeaning::Link)
                .and_then(address)
                .or_else(|| web_link(self.cell(ColumnMeaning::Role)?)),
            posting_text: self
                .text(ColumnMeaning::Posting)
                .filter(|text| text.chars().count() >= MIN_POSTING_CHARS),
            ..PortableEntry::default()
        };
        let dated =
            past::ImpliedHistory::of(self, status.as_ref(), reader).write_into(&mut entry, reader);

        for (index, column) in self
            .layout
            .columns
            .iter()
            .enumerate()
            .take(self.row.cells.len())
        {
            let (cell, when) = (self.row.cell(index), self.when_in(index));
            let is_used = match column.meaning {
                Some(ColumnMeaning::Company | ColumnMeaning::Role) => {
                    web_link(cell).is_none_or(|link| entry.jd_link == Some(link))
                }
                Some(ColumnMeaning::Link) => address(cell).is_some(),
                Some(ColumnMeaning::Posting) => entry.posting_text.is_some(),
                Some(meaning) if column.purpose == ColumnUse::Read && meaning.is_a_day() => {
                    dated.contains(&meaning)
                }
                _ => column.purpose == ColumnUse::Read,
            };
            let stands_for_nothing = column.purpose == ColumnUse::Read
                || column.field.is_some()
                || !column.days.is_empty();
            if cell.is_empty()
                || (stands_for_nothing && is_blank(&cell.text) && cell.link.is_none())
            {
                continue;
            }
            // A time of day would be lost in an ISO date.
            let value = match when {
                DateCell::Day(day) if !cell.text.contains(':') => day.to_string(),
                _ => with_link(cell),
            };
            if let Some(key) = &column.field {
                entry.fields.insert(key.clone(), value);
            } else if !is_used {
                entry.extra.insert(column.heading.clone(), value);
            }
        }
        if let Some(status) = status {
            if !status.is_listed {
                let text = format!(
                    "`{}` is not one of the tracker's statuses, and is kept as written",
                    status.name
                );
                reader.warnings.about(self.place, text);
            }
            let heading = unique(WORDING, |heading| entry.extra.contains_key(heading));
            entry
                .extra
                .extend(status.wording.map(|wording| (heading, wording)));
        }
        entry
    }
}

/// Joins accents to their letters, since files from macOS may store them apart.
fn composed(text: &str) -> String {
    if text.is_ascii() {
        text.to_owned()
    } else {
        text.nfc().collect()
    }
}

/// A company or role without the address that Notion's export adds after a related page's title.
fn name(text: &str) -> String {
    collapse_spaces(
        &regex!(r"\s\(https://(www\.|app\.)?notion\.(so|com)/\S*\)").replace_all(text, ""),
    )
}

fn web_link(cell: &Cell) -> Option<String> {
    cell.link
        .clone()
        .filter(|link| regex!("(?i)^https?://").is_match(link))
}

/// The web address that a cell leads to or shows.
fn address(cell: &Cell) -> Option<String> {
    let shown = regex!(
        r"(?i)^(https?://\S+|([a-z0-9-]+\.)+[a-z]{2,}/\S*|www\.\S+)$|^\[.*\]\((https?://\S+)\)$|^<(https?://\S+)>$"
    );
    web_link(cell).or_else(|| {
        let found = shown.captures(&cell.text)?;
        [1, 3, 4]
            .into_iter()
            .find_map(|group| found.get(group))
            .map(|address| address.as_str().to_owned())
    })
}

/// The text of a cell, and where it leads if the text does not say.
fn with_link(cell: &Cell) -> String {
    let text = composed(&cell.text);
    match cell
        .link
        .as_deref()
        .filter(|link| !text.contains(link.trim_start_matches("mailto:")))
    {
        Some(link) if text.is_empty() => link.to_owned(),
        Some(link) => format!("{text} ({link})"),
        None => text,
    }
}
