//! The reading order of a table, which in a resume is nearly always a layout and not data.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    clean::is_marker,
    cues::{continues_date, has_date},
    flow::Paragraph,
};

const MAX_RAIL_LINES: usize = 4;
const MAX_RAIL_CHARS: usize = 60;
/// A longer first line is body text, which dates must not be joined to.
const MAX_HEADER_CHARS: usize = 110;

pub(super) struct LayoutCell {
    /// The grid columns that the cell covers.
    pub columns: std::ops::Range<usize>,
    pub paragraphs: Vec<Paragraph>,
}

impl LayoutCell {
    /// Adds a cell to the end of `row`.
    pub fn push(row: &mut Vec<Self>, span: usize, paragraphs: Vec<Paragraph>) {
        let start = row.last().map_or(0, |cell| cell.columns.end);
        row.push(Self {
            columns: start..start.saturating_add(span.max(1)),
            paragraphs,
        });
    }

    fn has_title(&self) -> bool {
        self.paragraphs.iter().any(Paragraph::is_title)
    }
}

pub(super) fn linearize(mut rows: Vec<Vec<LayoutCell>>) -> Vec<Paragraph> {
    for row in &mut rows {
        row.retain(|cell| !cell.paragraphs.is_empty());
    }
    // Two columns that each have section titles of their own are read one after the other, not row
    // by row.
    let titled = rows.iter().flatten().filter(|cell| cell.has_title());
    let titled: BTreeSet<usize> = titled.map(|cell| cell.columns.start).collect();
    let Some(&divide) = titled.iter().nth(1) else {
        return rows.into_iter().flat_map(read_row).collect();
    };
    let (titled, mut read) = (Vec::from_iter(titled), Vec::new());
    let mut sides: BTreeMap<usize, Vec<Paragraph>> = BTreeMap::new();
    for row in rows {
        let crosses = row
            .iter()
            .any(|cell| cell.columns.start < divide && cell.columns.end > divide);
        if crosses || (sides.is_empty() && !row.iter().any(LayoutCell::has_title)) {
            read.extend(std::mem::take(&mut sides).into_values().flat_map(set_apart));
            read.extend(read_row(row));
            continue;
        }
        let mut parts: BTreeMap<usize, Vec<LayoutCell>> = BTreeMap::new();
        for cell in row {
            let side = titled.partition_point(|&start| start <= cell.columns.start);
            parts.entry(side.max(1)).or_default().push(cell);
        }
        for (side, cells) in parts {
            sides.entry(side).or_default().extend(read_row(cells));
        }
    }
    let mut sides: Vec<Vec<Paragraph>> = sides.into_values().collect();
    if read.is_empty() {
        lead_with_name(&mut sides);
    }
    read.extend(sides.into_iter().flat_map(set_apart));
    read
}

/// Moves the column that holds clearly the largest type, which is the person's name, to the front.
fn lead_with_name(sides: &mut [Vec<Paragraph>]) {
    const NAME_RATIO: f32 = 1.25;
    let largest = |side: &[Paragraph]| side.iter().map(|p| p.points).fold(0.0, f32::max);
    if let [left, right] = sides
        && largest(right) > largest(left) * NAME_RATIO
    {
        std::mem::swap(left, right);
    }
}

fn set_apart(mut paragraphs: Vec<Paragraph>) -> Vec<Paragraph> {
    if let Some(first) = paragraphs.first_mut() {
        first.line.gap_before = true;
    }
    paragraphs
}

fn is_one_line(cell: &[Paragraph]) -> bool {
    matches!(cell, [only] if !only.line.bullet)
}

fn read_row(row: Vec<LayoutCell>) -> Vec<Paragraph> {
    let mut cells: Vec<Vec<Paragraph>> = row.into_iter().map(|cell| cell.paragraphs).collect();
    if let [marker, item, ..] = &mut cells[..]
        && marker.iter().all(|p| p.line.text.chars().all(is_marker))
    {
        item[0].line.bullet = true;
        cells.remove(0);
    }
    if cells.len() < 2 {
        return cells.concat();
    }
    let first = &cells[0][0].line;
    let is_title = is_one_line(&cells[0]) && cells[0][0].is_title();
    let is_label = cells.iter().all(|cell| is_one_line(cell))
        && !first.heading
        && first.text.contains(char::is_lowercase);
    if is_title && !is_label {
        let mut title = set_apart(cells.remove(0));
        title[0].line.heading = true;
        title.extend(read_cells(cells));
        return title;
    }
    read_cells(cells)
}

fn read_cells(mut cells: Vec<Vec<Paragraph>>) -> Vec<Paragraph> {
    if cells.iter().all(|cell| is_one_line(cell)) {
        return join(cells.into_iter().flatten()).into_iter().collect();
    }
    let rail = match &cells[..] {
        [left, right] if is_rail(left) != is_rail(right) => usize::from(is_rail(right)),
        _ => return cells.into_iter().flat_map(set_apart).collect(),
    };
    let dates = join(cells.remove(rail));
    let mut entry = cells.concat();
    let has_header = entry
        .first()
        .is_some_and(|first| !first.line.bullet && first.line.text.len() <= MAX_HEADER_CHARS);
    let mut top = [dates, has_header.then(|| entry.remove(0))];
    top.swap(0, rail);
    let top = join(top.into_iter().flatten());
    set_apart(top.into_iter().chain(entry).collect())
}

/// Whether the cell holds the dates, and perhaps the place or employer, of the entry beside it.
fn is_rail(cell: &[Paragraph]) -> bool {
    let is_short =
        |p: &Paragraph| !p.line.bullet && p.line.text.len() <= MAX_RAIL_CHARS && !p.is_title();
    cell.len() <= MAX_RAIL_LINES
        && cell.iter().all(is_short)
        && cell.iter().any(|entry| has_date(&entry.line.text))
}

/// One row from several cells.
fn join(cells: impl IntoIterator<Item = Paragraph>) -> Option<Paragraph> {
    cells.into_iter().reduce(|mut row, next| {
        let last = row.line.text.rsplit('\t').next().unwrap_or_default();
        let is_one_date = continues_date(last, &next.line.text);
        row.line.text.push(if is_one_date { ' ' } else { '\t' });
        row.line.text.push_str(&next.line.text);
        row
    })
}

#[cfg(test)]
mod tests {
    use crate::read;

    fn table(rows: &[&[&str]]) -> String {
        let row = |cells: &&[&str]| format!("<tr><td>{}</tr>", cells.join("<td>"));
        let rows: String = rows.iter().map(row).collect();
        let page = format!("<html><table>{rows}</table>");
        read(page.as_bytes()).unwrap().text()
    }

    #[test]
    fn a_rail_of_dates_joins_the_first_line_of_its_entry() {
        let text = table(&[
            &["2019 –<br>Present", "Baker<br>Rye & Co<li>Baked"],
            &["Porter", "2017"],
        ]);
        assert_eq!(
            text,
            "2019 – Present\tBaker\nRye & Co\n- Baked\nPorter\t2017"
        );
    }

    #[test]
    fn columns_with_their_own_titles_are_read_one_after_the_other() {
        let text = table(&[
            &["Experience", "Skills"],
            &["Baker", "Sourdough"],
            &["Porter", "Pastry"],
        ]);
        assert_eq!(text, "Experience\nBaker\nPorter\nSkills\nSourdough\nPastry");
    }

    #[test]
    fn a_rail_of_titles_heads_each_row_but_a_label_stays_with_its_value() {
        let text = table(&[&["EDUCATION", "Diploma"], &["Languages", "Danish"]]);
        assert_eq!(text, "EDUCATION\nDiploma\nLanguages\tDanish");
    }
}
