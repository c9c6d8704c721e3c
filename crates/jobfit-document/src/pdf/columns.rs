//! Finds gutters, and reads what they divide one side after the other.
//!
//! A gutter is a vertical strip that a stretch of rows leaves empty. It may part two columns, which
//! are read in turn, or only a title from its dates, which belong on one line. What stands on each
//! side tells which.

use std::ops::Range;

use super::{
    rails,
    runs::{Run, rows},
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

/// Rows that leave `x` empty.
pub(super) struct Stretch {
    pub x: f32,
    pub rows: Range<usize>,
}

impl Stretch {
    pub fn sides<'a>(&self, rows: &'a [Vec<Run>]) -> (Vec<&'a Run>, Vec<&'a Run>) {
        rows[self.rows.clone()]
            .iter()
            .flatten()
            .partition(|run| run.left < self.x)
    }
}

/// Blocks of rows, each to be read from the top.
pub(super) fn in_reading_order(runs: Vec<Run>, body: f32) -> Vec<Vec<Vec<Run>>> {
    let mut blocks = Vec::new();
    split(rows(runs), body, 0, &mut blocks);
    blocks
}

fn split(mut region: Vec<Vec<Run>>, body: f32, depth: usize, blocks: &mut Vec<Vec<Vec<Run>>>) {
    let stretches = stretches(&region);
    let columns = stretches
        .iter()
        .filter(|_| depth < MAX_SPLITS)
        .filter(|stretch| {
            let (left, right) = stretch.sides(&region);
            are_columns(&left, &right, body)
        });
    let Some(best) = columns.rev().max_by_key(|stretch| weight(stretch, &region)) else {
        if !region.is_empty() {
            blocks.push(rails::attach(region, stretches));
        }
        return;
    };
    let kept = trim(best, &region, body);
    let below = region.split_off(kept.end);
    let (left, right): (Vec<Run>, Vec<Run>) = region
        .split_off(kept.start)
        .into_iter()
        .flatten()
        .partition(|run| run.left < best.x);
    let has_name = blocks.is_empty()
        && largest(&right) > 1.25 * largest(left.iter().chain(region.iter().flatten()));
    let (first, second) = if has_name {
        (right, left)
    } else {
        (left, right)
    };
    for part in [region, rows(first), rows(second), below] {
        split(part, body, depth + 1, blocks);
    }
}

fn largest<'a>(runs: impl IntoIterator<Item = &'a Run>) -> f32 {
    runs.into_iter().map(|run| run.size).fold(0.0, f32::max)
}

/// How much of the page a stretch explains.
pub(super) fn weight(stretch: &Stretch, rows: &[Vec<Run>]) -> usize {
    let (left, right) = stretch.sides(rows);
    stretch.rows.len() + left.len().min(right.len())
}

fn stretches(rows: &[Vec<Run>]) -> Vec<Stretch> {
    let mut edges: Vec<f32> = rows
        .iter()
        .flatten()
        .map(|run| run.left - EDGE_POINTS / 2.0)
        .collect();
    edges.sort_by(f32::total_cmp);
    edges.dedup_by(|next, kept| *next - *kept < EDGE_POINTS);
    let mut found = Vec::new();
    for x in edges.into_iter().skip(1).take(MAX_EDGES) {
        let is_crossed = |row: &Vec<Run>| {
            row.iter()
                .any(|run| run.left < x && run.right > x - MIN_GUTTER_POINTS)
        };
        let mut start = 0;
        for open in rows.split(is_crossed) {
            let whole = Stretch {
                x,
                rows: start..start + open.len(),
            };
            start += open.len() + 1;
            found.extend(by_section(whole, rows).into_iter().filter(|stretch| {
                let (left, right) = stretch.sides(rows);
                !left.is_empty() && right.iter().any(|run| run.left < x + 2.0 * EDGE_POINTS)
            }));
        }
    }
    found
}

/// Titles on the left alone head both sides, so each of their sections is a stretch of its own.
fn by_section(stretch: Stretch, rows: &[Vec<Run>]) -> Vec<Stretch> {
    let Stretch {
        x,
        rows: Range { start, end },
    } = stretch;
    let mut cuts = vec![start];
    for index in (start + 1..end).filter(|&index| rows[index][0].title && rows[index][0].left < x) {
        let (title, above) = (&rows[index][0], &rows[index - 1][0]);
        // A title in larger type sits a little lower than the line beside it.
        let is_level = above.left >= x && title.baseline - above.baseline < 0.8 * title.size;
        cuts.push(index - usize::from(is_level));
    }
    cuts.push(end);
    let mut sections: Vec<Stretch> = cuts
        .windows(2)
        .map(|cut| Stretch {
            x,
            rows: cut[0]..cut[1],
        })
        .collect();
    let has_right_title = |section: &Stretch| section.sides(rows).1.iter().any(|run| run.title);
    let (Some(first), Some(last)) = (
        sections.iter().position(has_right_title),
        sections.iter().rposition(has_right_title),
    ) else {
        return sections;
    };
    // Two columns that open with titles side by side may be one band among sections of full width.
    let (left, right) = sections[first].sides(rows);
    let is_band = left
        .first()
        .zip(right.first())
        .is_some_and(|(left, right)| left.title && right.title && is_beside(left, right));
    if !is_band {
        return vec![stretch];
    }
    let has_rail = |section: &Stretch| {
        let (mut left, right) = section.sides(rows);
        left.retain(|run| !run.title);
        rails::rail_side(&left, &right).is_some()
    };
    let is_wide = |section: &Stretch| {
        let (left, right) = section.sides(rows);
        let is_paired = left
            .get(1)
            .zip(right.first())
            .is_some_and(|(left, right)| is_beside(left, right) && left.bullet == right.bullet);
        // A title that heads both sides has empty space beside it and above it.
        let near_title = &rows[section.rows.start.saturating_sub(1)..section.rows.end];
        let is_clear = left.first().is_some_and(|title| {
            let is_near = |run: &Run| {
                run.left >= x
                    && (-1.5..0.8).contains(&((run.baseline - title.baseline) / title.size))
            };
            !near_title.iter().flatten().any(is_near)
        });
        is_clear && (is_paired || has_rail(section))
    };
    let from = sections[..first]
        .iter()
        .rposition(is_wide)
        .map_or(0, |wide| wide + 1);
    let to = (last + 1..sections.len())
        .find(|&index| is_wide(&sections[index]))
        .unwrap_or(sections.len());
    let band = Stretch {
        x,
        rows: sections[from].rows.start..sections[to - 1].rows.end,
    };
    sections.splice(from..to, [band]);
    sections
}

fn is_beside(left: &Run, right: &Run) -> bool {
    (left.baseline - right.baseline).abs() < 0.3 * left.size
}

fn share(runs: &[&Run], test: impl Fn(&Run) -> bool) -> f32 {
    runs.iter().filter(|run| test(run)).count() as f32 / runs.len().max(1) as f32
}

fn are_columns(left: &[&Run], right: &[&Run], body: f32) -> bool {
    let count = |runs: &[&Run], test: fn(&Run) -> bool| runs.iter().filter(|run| test(run)).count();
    let span = |runs: &[&Run]| {
        runs.iter().fold((f32::MAX, f32::MIN), |(a, b), run| {
            (run.baseline.min(a), run.baseline.max(b))
        })
    };
    let ((left_top, left_bottom), (right_top, right_bottom)) = (span(left), span(right));
    if left_bottom.min(right_bottom) - left_top.max(right_top) < body / 2.0 {
        return false;
    }
    let (left_titles, right_titles) = (count(left, |run| run.title), count(right, |run| run.title));
    if left_titles > 0 && right_titles > 0 {
        return true;
    }
    let left: &[&Run] = &left
        .iter()
        .copied()
        .filter(|run| !run.title)
        .collect::<Vec<_>>();
    if left.is_empty() || rails::rail_side(left, right).is_some() {
        return false;
    }
    let has_name = largest(left.iter().chain(right).copied()) >= NAME_RATIO * body;
    let edge = right.iter().map(|run| run.left).fold(f32::MAX, f32::min);
    let is_flush = share(right, |run| run.left < edge + 2.5 * body) >= 0.6;
    let both = |test: fn(&Run) -> bool| count(left, test) > 0 && count(right, test) > 0;
    let is_wrapped = |run: &Run| run.text.starts_with(char::is_lowercase) && run.text.contains(' ');
    let (fewer, more) = if left.len() < right.len() {
        (left, right)
    } else {
        (right, left)
    };
    let is_level = |run: &Run| {
        let at = more.partition_point(|other| other.baseline < run.baseline - 0.3 * body);
        more.get(at)
            .is_some_and(|other| (other.baseline - run.baseline).abs() < 0.3 * body)
    };
    let is_independent = fewer.len() >= 3 && (share(fewer, is_level) < 0.6 || right_titles > 0);
    has_name
        || (is_flush
            && (both(|run| run.bullet)
                || both(|run| run.dated)
                || both(is_wrapped)
                || is_independent))
}

/// The rows of a stretch that are truly in columns, without a header above or the start of a wide
/// section below.
fn trim(stretch: &Stretch, rows: &[Vec<Run>], body: f32) -> Range<usize> {
    let Range { mut start, mut end } = stretch.rows;
    let on_right = |run: &Run| run.left >= stretch.x;
    let first_title = |right: bool| {
        stretch.rows.clone().find(|&row| {
            rows[row]
                .iter()
                .any(|run| run.title && on_right(run) == right)
        })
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
            // The left side may have gone on alone, at full width but in short lines.
            let level = (left..=right).rfind(|&row| rows[row][0].title && !on_right(&rows[row][0]));
            start = level
                .filter(|&row| y(right) - y(row) < 2.0 * body)
                .unwrap_or(start);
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
        end = foot
            .clone()
            .rfind(opens_page)
            .or(foot.clone().rfind(opens_section))
            .unwrap_or(end);
    }
    start..end
}
