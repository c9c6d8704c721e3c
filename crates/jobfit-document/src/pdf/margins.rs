//! Drops page numbers and running headers and footers, and stacks the pages into one long page.

use std::collections::HashMap;

use jobfit_base::text::regex;

use super::runs::{TextRun, rows};

/// The share of a page's height, at its top and at its bottom, where headers, footers and page
/// numbers stand.
const MARGIN_SHARE: f32 = 0.13;
/// How many rows at each end of a page may be a header or a footer.
const MARGIN_ROWS: usize = 2;
/// The distance, in ems, put between the last baseline of a page and the first of the next.
const PAGE_JOIN: f32 = 1.3;

/// Takes each page's height and runs.
pub(super) fn stack_pages(pages: Vec<(f32, Vec<TextRun>)>) -> Vec<TextRun> {
    let mut first_seen: HashMap<String, (usize, f32)> = HashMap::new();
    let mut pages = Vec::from_iter(pages.into_iter().map(|(height, runs)| (height, rows(runs))));
    let mut repeated_footers = Vec::new();
    for (page, (height, rows)) in pages.iter_mut().enumerate() {
        let count = rows.len();
        for (index, row) in rows.iter_mut().enumerate() {
            let y = row[0].baseline;
            let is_top = index < MARGIN_ROWS && y < *height * MARGIN_SHARE;
            let is_bottom = index + MARGIN_ROWS >= count && y > *height * (1.0 - MARGIN_SHARE);
            if !is_top && !is_bottom {
                continue;
            }
            let is_outermost = index == 0 || index + 1 == count;
            let key = row.iter().map(|run| run.text.as_str()).collect::<String>();
            let (first_page, first_y) = *first_seen.entry(key.clone()).or_insert((page, y));
            let is_repeat = first_page < page
                && (first_y - y).abs() < 2.0
                && !row.iter().any(|run| run.bullet || run.title);
            let is_numbered =
                is_outermost && row.iter().any(|run| is_page_number(&run.text, page + 1));
            if is_repeat && is_bottom && !key.contains('@') {
                tracing::debug!(text = ?key, "a footer repeats, so its first copy is left out too");
                repeated_footers.push((first_page, first_y));
            }
            // The first page's header is where the name is, so only its number goes.
            if is_repeat
                || (is_numbered && (is_bottom || page > 0) && !row.iter().any(|run| run.bullet))
            {
                tracing::debug!(text = ?key, page = page + 1, "a running header or footer is left out");
                row.clear();
            } else if is_numbered {
                tracing::debug!(page = page + 1, "a page number is left out");
                row.retain(|run| !is_page_number(&run.text, page + 1));
            }
        }
    }
    let mut stacked = Vec::new();
    let mut bottom = 0.0;
    for (page, (_, mut rows)) in pages.into_iter().enumerate() {
        rows.retain(|row| !row.is_empty() && !repeated_footers.contains(&(page, row[0].baseline)));
        let Some(first) = rows.first().map(|row| &row[0]) else {
            continue;
        };
        let shift = bottom + PAGE_JOIN * first.size - first.baseline;
        for mut run in rows.into_iter().flatten() {
            run.baseline += shift;
            bottom = run.baseline.max(bottom);
            stacked.push(run);
        }
    }
    stacked
}

/// Whether `text` gives `number` as the page's, alone or after a name.
fn is_page_number(text: &str, number: usize) -> bool {
    let pattern = regex!(
        r"^(?:.{0,60}(?i-u:\bpage|\bseite) |.{0,60} [-–—|·•] |- )?([0-9]{1,3})(?: ?(?:/|of|von|de|sur) ?[0-9]{1,3}| -| \| ?P ?a ?g ?e)?$"
    );
    let found = pattern.captures(text);
    found.is_some_and(|found| found[1].parse() == Ok(number))
}
