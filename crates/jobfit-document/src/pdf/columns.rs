//! Finds gutters, and reads what they divide one side after the other.
//!
//! A gutter is a vertical strip that several rows in succession leave empty. It may separate two
//! columns, which are read in turn, or only a title from its dates, which belong on one line. What
//! stands on each side tells which.

use std::ops::Range;

use super::{
    rails,
    runs::{Row, TextRun, rows},
};

/// How often columns are split within columns, or one band of them after another.
const MAX_SPLITS: usize = 12;
const MIN_GUTTER_POINTS: f32 = 4.0;
/// Left edges closer than this many points are tried as one gutter.
const EDGE_POINTS: f32 = 2.0;
const MAX_EDGES: usize = 400;
/// Type this much larger than the body's is the person's name.
const NAME_RATIO: f32 = 1.6;
/// A title and up to this many rows under it, at the foot of the left column, may open a section of
/// full width.
const MAX_OPENING_ROWS: usize = 6;

/// An empty vertical strip at `x`, and the rows that it runs through.
pub(super) struct Gutter {
    pub x: f32,
    pub rows: Range<usize>,
}

impl Gutter {
    fn new(x: f32, rows: Range<usize>) -> Self {
        Self { x, rows }
    }

    pub fn sides<'a>(&self, rows: &'a [Row]) -> (Vec<&'a TextRun>, Vec<&'a TextRun>) {
        let runs = rows[self.rows.clone()].iter().flatten();
        runs.partition(|run| run.left < self.x)
    }
}

/// Blocks of rows, each to be read from the top.
pub(super) fn in_reading_order(runs: Vec<TextRun>, body: f32) -> Vec<Vec<Row>> {
    let mut blocks = Vec::new();
    split(rows(runs), body, 0, &mut blocks);
    blocks
}

fn split(mut region: Vec<Row>, body: f32, depth: usize, blocks: &mut Vec<Vec<Row>>) {
    let gutters = gutters(&region);
    let columns = gutters.iter().filter(|gutter| {
        let (left, right) = gutter.sides(&region);
        depth < MAX_SPLITS && are_columns(&left, &right, body)
    });
    let Some(best) = columns.rev().max_by_key(|gutter| weight(gutter, &region)) else {
        if !region.is_empty() {
            blocks.push(rails::attach(region, gutters));
        }
        return;
    };
    let kept = trim(best, &region, body);
    let below = region.split_off(kept.end);
    let band = region.split_off(kept.start).into_iter().flatten();
    let (left, right): (Vec<_>, Vec<_>) = band.partition(|run| run.left < best.x);
    let has_name = blocks.is_empty()
        && largest(&right) > 1.25 * largest(left.iter().chain(region.iter().flatten()));
    let mut parts = [region, rows(left), rows(right), below];
    if has_name {
        parts.swap(1, 2);
    }
    for part in parts {
        split(part, body, depth + 1, blocks);
    }
}

fn largest<'a>(runs: impl IntoIterator<Item = &'a TextRun>) -> f32 {
    runs.into_iter().map(|run| run.size).fold(0.0, f32::max)
}

/// How much text a gutter divides. The gutter with the highest weight is used first.
pub(super) fn weight(gutter: &Gutter, rows: &[Row]) -> usize {
    let (left, right) = gutter.sides(rows);
    gutter.rows.len() + left.len().min(right.len())
}

fn gutters(rows: &[Row]) -> Vec<Gutter> {
    let runs = rows.iter().flatten();
    let mut edges: Vec<f32> = runs.map(|run| run.left - EDGE_POINTS / 2.0).collect();
    edges.sort_by(f32::total_cmp);
    edges.dedup_by(|next, kept| *next - *kept < EDGE_POINTS);
    let mut found = Vec::new();
    for x in edges.into_iter().skip(1).take(MAX_EDGES) {
        let crosses = |run: &TextRun| run.left < x && run.right > x - MIN_GUTTER_POINTS;
        let mut start = 0;
        for open in rows.split(|row| row.iter().any(crosses)) {
            let whole = Gutter::new(x, start..start + open.len());
            start += open.len() + 1;
            found.extend(by_section(whole, rows).into_iter().filter(|gutter| {
                let (left, right) = gutter.sides(rows);
                !left.is_empty() && right.iter().any(|run| run.left < x + 2.0 * EDGE_POINTS)
            }));
        }
    }
    found
}

/// Cuts a gutter at each section title on its left. Where only the left side has titles, each title
/// heads both sides, so every section is judged on its own.
fn by_section(gutter: Gutter, rows: &[Row]) -> Vec<Gutter> {
    let (x, Range { start, end }) = (gutter.x, gutter.rows.clone());
    let mut cuts = vec![start];
    for index in (start + 1..end).filter(|&index| rows[index][0].title && rows[index][0].left < x) {
        let (title, above) = (&rows[index][0], &rows[index - 1][0]);
        // A title in larger type sits a little lower than the line beside it.
        let is_level = above.left >= x && title.baseline - above.baseline < 0.8 * title.size;
        cuts.push(index - usize::from(is_level));
    }
    cuts.push(end);
    let between = |cut: &[usize]| Gutter::new(x, cut[0]..cut[1]);
    let mut sections: Vec<Gutter> = cuts.windows(2).map(between).collect();
    let has_right_title = |section: &Gutter| section.sides(rows).1.iter().any(|run| run.title);
    let (Some(first), Some(last)) = (
        sections.iter().position(has_right_title),
        sections.iter().rposition(has_right_title),
    ) else {
        return sections;
    };
    // Two columns that open with titles side by side may be one band among sections of full width.
    let (left, right) = sections[first].sides(rows);
    let tops = left.first().zip(right.first());
    let is_band = tops.is_some_and(|(a, b)| a.title && b.title && is_beside(a, b));
    if !is_band {
        return vec![gutter];
    }
    let has_rail = |section: &Gutter| {
        let (mut left, right) = section.sides(rows);
        left.retain(|run| !run.title);
        rails::rail_side(&left, &right).is_some()
    };
    let is_wide = |section: &Gutter| {
        let (left, right) = section.sides(rows);
        let items = left.get(1).zip(right.first());
        let is_paired = items.is_some_and(|(a, b)| is_beside(a, b) && a.bullet == b.bullet);
        // A title that heads both sides has empty space beside it and above it.
        let near_title = &rows[section.rows.start.saturating_sub(1)..section.rows.end];
        let is_clear = left.first().is_some_and(|title| {
            let is_near = |run: &TextRun| {
                run.left >= x
                    && (-1.5..0.8).contains(&((run.baseline - title.baseline) / title.size))
            };
            !near_title.iter().flatten().any(is_near)
        });
        is_clear && (is_paired || has_rail(section))
    };
    let wide_above = sections[..first].iter().rposition(is_wide);
    let wide_below = sections[last + 1..].iter().position(is_wide);
    let from = wide_above.map_or(0, |wide| wide + 1);
    let to = wide_below.map_or(sections.len(), |wide| last + 1 + wide);
    let band = Gutter::new(x, sections[from].rows.start..sections[to - 1].rows.end);
    sections.splice(from..to, [band]);
    sections
}

fn is_beside(left: &TextRun, right: &TextRun) -> bool {
    (left.baseline - right.baseline).abs() < 0.3 * left.size
}

fn share(runs: &[&TextRun], test: impl Fn(&TextRun) -> bool) -> f32 {
    runs.iter().filter(|run| test(run)).count() as f32 / runs.len().max(1) as f32
}

fn are_columns(left: &[&TextRun], right: &[&TextRun], body: f32) -> bool {
    let any = |runs: &[&TextRun], test: fn(&TextRun) -> bool| runs.iter().any(|run| test(run));
    let span = |runs: &[&TextRun]| {
        runs.iter().fold((f32::MAX, f32::MIN), |(a, b), run| {
            (run.baseline.min(a), run.baseline.max(b))
        })
    };
    let ((left_top, left_bottom), (right_top, right_bottom)) = (span(left), span(right));
    if left_bottom.min(right_bottom) - left_top.max(right_top) < body / 2.0 {
        return false;
    }
    let has_right_title = any(right, |run| run.title);
    if has_right_title && any(left, |run| run.title) {
        return true;
    }
    let left = &Vec::from_iter(left.iter().copied().filter(|run| !run.title))[..];
    if left.is_empty() || rails::rail_side(left, right).is_some() {
        return false;
    }
    let has_name = largest(left.iter().chain(right).copied()) >= NAME_RATIO * body;
    let edge = right.iter().map(|run| run.left).fold(f32::MAX, f32::min);
    let is_flush = share(right, |run| run.left < edge + 2.5 * body) >= 0.6;
    let both = |test: fn(&TextRun) -> bool| any(left, test) && any(right, test);
    let is_wrapped =
        |run: &TextRun| run.text.starts_with(char::is_lowercase) && run.text.contains(' ');
    let (fewer, more) = if left.len() < right.len() {
        (left, right)
    } else {
        (right, left)
    };
    let is_level = |run: &TextRun| {
        let at = more.partition_point(|other| other.baseline < run.baseline - 0.3 * body);
        more.get(at)
            .is_some_and(|other| (other.baseline - run.baseline).abs() < 0.3 * body)
    };
    let is_independent = fewer.len() >= 3 && (share(fewer, is_level) < 0.6 || has_right_title);
    let is_alike = both(|run| run.bullet) || both(|run| run.dated) || both(is_wrapped);
    has_name || (is_flush && (is_alike || is_independent))
}

/// The rows of a gutter that are truly in columns, without a header above or the start of a wide
/// section below.
fn trim(gutter: &Gutter, rows: &[Row], body: f32) -> Range<usize> {
    let Range { mut start, mut end } = gutter.rows;
    let on_right = |run: &TextRun| run.left >= gutter.x;
    let first_title = |right: bool| {
        let is_title = |run: &TextRun| run.title && on_right(run) == right;
        let mut range = gutter.rows.clone();
        range.find(|&row| rows[row].iter().any(is_title))
    };
    let y = |row: usize| rows[row][0].baseline;
    let has_right = |row: &usize| rows[*row].iter().any(on_right);
    let is_apart = |row: &usize| y(*row) - y(row - 1) > 1.9 * body;
    let (left_title, right_title) = (first_title(false), first_title(true));
    // The short last line of a paragraph above does not cross the gutter either.
    while start > 0
        && start + 1 < end
        && !has_right(&start)
        && !is_apart(&start)
        && !rows[start][0].title
        && !rows[start][0].bullet
        && rows[start][0].face == rows[start - 1][0].face
    {
        start += 1;
    }
    match (left_title, right_title) {
        (Some(left), Some(right)) if (y(left) - y(right)).abs() < 2.0 * body => {
            start = left.min(right)
        }
        (Some(left), Some(right))
            if left < right && !(start..right).any(|row| has_right(&row)) && start > 0 =>
        {
            // Below the end of the right column, a full-width section may have lines so short that
            // they do not cross the gutter.
            let level = (left..=right).rfind(|&row| rows[row][0].title && !on_right(&rows[row][0]));
            let near = level.filter(|&row| y(right) - y(row) < 2.0 * body);
            start = near.unwrap_or(start);
        }
        (_, None) => {
            let last = (start..end).rfind(has_right).unwrap_or(start);
            return start..(last + 1..end).find(is_apart).unwrap_or(end);
        }
        _ => {}
    }
    if end < rows.len() {
        let foot = end.saturating_sub(MAX_OPENING_ROWS).max(start + 1)..end;
        let opens_section = |&row: &usize| {
            rows[row][0].title && !has_right(&row) && (row..end).filter(has_right).count() <= 2
        };
        let opens_page = |&row: &usize| rows[row][0].page > rows[row - 1][0].page;
        let page = foot.clone().rfind(opens_page);
        end = page.or(foot.rev().find(opens_section)).unwrap_or(end);
    }
    start..end
}
