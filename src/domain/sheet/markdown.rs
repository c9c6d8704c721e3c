//! Tables in Markdown.
//!
//! Rows are split here, because a Markdown parser ends a table at a blank line and drops cells
//! beyond the header's.

use jobfit_base::{error::Result, text::regex};
use pulldown_cmark::{Event, Parser, Tag};

use super::{Cell, CellBudget, MAX_COLUMNS, Table};

pub(super) fn read(text: &str) -> Result<Vec<Table>> {
    let (mut tables, mut budget) = (Vec::<Table>::new(), CellBudget::default());
    let (mut heading, mut follows_row) = (None, false);
    let mut lines = text
        .lines()
        .map(|line| line.trim_start_matches(['>', ' ', '\t']).trim())
        .zip(1..)
        .peekable();
    while let Some((line, number)) = lines.next() {
        let is_header = line.contains('|') && lines.next_if(|(next, _)| is_rule(next)).is_some();
        // A row may look like a header, when a rule is drawn below it.
        if is_header && !follows_row {
            tables.push(Table {
                name: heading.take(),
                ..Table::default()
            });
        }
        follows_row = is_header || line.starts_with('|') || (follows_row && line.contains('|'));
        match tables.last_mut() {
            Some(table) if follows_row && !is_rule(line) => {
                budget.add(table, number, cells(line))?
            }
            _ if line.starts_with('#') => heading = Some(cell(line.trim_matches('#')).text),
            _ => {}
        }
    }
    Ok(tables)
}

/// The `|---|:--:|` below a header.
fn is_rule(line: &str) -> bool {
    let is_drawn = |c: char| c.is_whitespace() || "|-—:+".contains(c);
    line.contains('|') && line.contains(['-', '—']) && line.chars().all(is_drawn)
}

fn cells(line: &str) -> Vec<Cell> {
    let mut previous = ' ';
    let is_border = |c| std::mem::replace(&mut previous, c) != '\\' && c == '|';
    let line = line.strip_prefix('|').unwrap_or(line);
    line.splitn(MAX_COLUMNS + 1, is_border).map(cell).collect()
}

/// What a reader sees of `source`, and its first link.
fn cell(source: &str) -> Cell {
    if !source.contains(['*', '_', '`', '[', '<', '&', '\\']) {
        return Cell::new(source);
    }
    let (mut text, mut link) = (String::new(), None);
    // After a bar, `#` or `1.` starts no block.
    for event in Parser::new(&format!("| {}", source.replace("\\|", "|"))) {
        match event {
            Event::InlineHtml(tag) if regex!(r"(?i)^<br\s*/?>$").is_match(&tag) => text.push('\n'),
            Event::Text(part) | Event::Code(part) | Event::InlineHtml(part) => text += &part,
            Event::Start(Tag::Link { dest_url, .. }) => match link {
                None => link = Some(dest_url.into_string()),
                Some(_) => text += &format!("({dest_url}) "),
            },
            _ => {}
        }
    }
    Cell::new(text.strip_prefix('|').unwrap_or(&text)).linking(link)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_table_has_its_heading_and_goes_on_after_a_blank_line() {
        let text = "# Search\nprose | with a bar\n\n## Applied\n| Company | Role |\n|:--|--:|\n| \
                    A | x |\n\n| B | y | z\n\n## Offers\nCompany | Role\n--- | ---\nC | w";
        let tables = read(text).unwrap();
        let rows = tables[0].sketch();
        assert_eq!(rows, ["5: Company|Role", "7: A|x", "9: B|y|z"]);
        assert_eq!(tables[1].name.as_deref(), Some("Offers"));
        assert_eq!(tables[1].rows.len(), 2);
    }

    #[test]
    fn a_cell_is_what_a_reader_sees() {
        let found = cells(
            r"| **R&amp;D** | [Baker](https://example.com/1) | a \| b<br>c | 1. C# <dev> snake_case_name |",
        );
        let texts: Vec<_> = found.iter().map(|cell| cell.text.as_str()).collect();
        let as_typed = "1. C# <dev> snake_case_name";
        assert_eq!(texts, ["R&D", "Baker", "a | b\nc", as_typed, ""]);
        assert_eq!(found[1].link.as_deref(), Some("https://example.com/1"));
    }
}
