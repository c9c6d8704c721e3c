//! Applications from the tables of people and other trackers.

mod layout;
mod past;

use jobfit_base::{
    error::Result,
    text::{collapse_spaces, regex},
};
use unicode_normalization::UnicodeNormalization;

use self::{
    layout::{ColumnUse, ForeignColumn},
    past::ImpliedHistory,
};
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
    let columns = layout::columns_of(section, reader)?;
    if !section.columns.contains_key(&ColumnMeaning::Role) {
        reader.warnings.about_file(format!(
            "no column is headed Role or Job Title, so each role is `{UNKNOWN_ROLE}`"
        ));
    }
    for (at, row) in section.rows.iter().enumerate() {
        let place = RowLocation::new(table, row.number);
        if row.cells.len() > section.header.cells.len() {
            let warning = "there are more cells than headings; the rest are kept as `Column N`";
            reader.warnings.about(&place, warning);
        }
        let cells = Cells {
            section,
            columns: &columns,
            row,
            at,
            place: &place,
        };
        let entry = cells.entry(reader);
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
    columns: &'a [ForeignColumn],
    row: &'a Row,
    /// Its position among the section's rows.
    at: usize,
    place: &'a RowLocation,
}

impl Cells<'_> {
    fn cell(&self, meaning: ColumnMeaning) -> Option<&Cell> {
        Some(self.row.cell(*self.section.columns.get(&meaning)?))
    }

    fn text(&self, meaning: ColumnMeaning) -> Option<String> {
        let text = &self.cell(meaning)?.text;
        (!is_blank(text)).then(|| composed(text))
    }

    fn when(&self, meaning: ColumnMeaning) -> DateCell {
        let column = self.section.columns.get(&meaning);
        column.map_or(DateCell::Blank, |&column| self.when_in(column))
    }

    fn when_in(&self, column: usize) -> DateCell {
        let days = &self.columns[column].days;
        days.get(self.at).copied().unwrap_or(DateCell::Blank)
    }

    fn entry(&self, reader: &mut ImportReader) -> PortableEntry {
        let role = match self.cell(ColumnMeaning::Role) {
            Some(_) => self.text(ColumnMeaning::Role).unwrap_or_default(),
            None => UNKNOWN_ROLE.to_owned(),
        };
        let status = self.text(ColumnMeaning::Status);
        let status = status.map(|status| reader.statuses.read(&status));
        let status = status.or_else(|| reader.statuses.named_by(self.section.name.as_deref()?));
        let link = self.cell(ColumnMeaning::Link).and_then(address);
        let posting = self.text(ColumnMeaning::Posting);
        let mut entry = PortableEntry {
            company: name(&self.text(ColumnMeaning::Company).unwrap_or_default()),
            role: name(&role),
            jd_link: link.or_else(|| web_link(self.cell(ColumnMeaning::Role)?)),
            posting_text: posting.filter(|text| text.chars().count() >= MIN_POSTING_CHARS),
            ..PortableEntry::default()
        };
        let history = ImpliedHistory::of(self, status.as_ref(), reader);
        let dated = history.write_into(&mut entry, reader);

        for (index, column) in self.columns.iter().enumerate().take(self.row.cells.len()) {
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
            if let Some(wording) = status.wording {
                let heading = unique(WORDING, |heading| entry.extra.contains_key(heading));
                entry.extra.insert(heading, wording);
            }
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
    let notion_address = regex!(r"\s\(https://(www\.|app\.)?notion\.(so|com)/\S*\)");
    collapse_spaces(&notion_address.replace_all(text, ""))
}

fn web_link(cell: &Cell) -> Option<String> {
    let link = cell.link.clone();
    link.filter(|link| regex!("(?i)^https?://").is_match(link))
}

/// The web address that a cell leads to or shows.
fn address(cell: &Cell) -> Option<String> {
    let shown = regex!(
        r"(?i)^(https?://\S+|([a-z0-9-]+\.)+[a-z]{2,}/\S*|www\.\S+)$|^\[.*\]\((https?://\S+)\)$|^<(https?://\S+)>$"
    );
    web_link(cell).or_else(|| {
        let found = shown.captures(&cell.text)?;
        let address = found.get(1).or(found.get(3)).or(found.get(4))?;
        Some(address.as_str().to_owned())
    })
}

/// The text of a cell, and where it leads if the text does not say.
fn with_link(cell: &Cell) -> String {
    let text = composed(&cell.text);
    let link = cell.link.as_deref();
    match link.filter(|link| !text.contains(link.trim_start_matches("mailto:"))) {
        Some(link) if text.is_empty() => link.to_owned(),
        Some(link) => format!("{text} ({link})"),
        None => text,
    }
}
