//! Rails: narrow columns of dates, places or section titles, which belong to the entries beside
//! them.

use std::cmp::Reverse;

use super::{
    columns::{Gutter, weight},
    runs::{Row, TextRun},
};
use crate::cues::{continues_date, has_date_range};

/// Lines of a rail further apart than this many ems belong to different entries.
const GROUP_GAP: f32 = 2.1;
const MAX_RAIL_WORDS: usize = 9;
/// A line of more words is body text, which dates must not be joined to.
const MAX_HEADER_WORDS: usize = 13;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RailSide {
    Left,
    Right,
}

fn is_close(upper: &TextRun, lower: &TextRun) -> bool {
    lower.baseline - upper.baseline < GROUP_GAP * lower.size
}

fn is_date_rail(rail: &[&TextRun], main: &[&TextRun]) -> bool {
    let groups = || rail.chunk_by(|upper, lower| is_close(upper, lower));
    let is_range = |run: &&&TextRun| run.dated && has_date_range(&run.text);
    let dated_groups = groups().filter(|group| group.iter().any(|run| run.dated));
    let is_short = |run: &&TextRun| run.text.split(' ').count() <= MAX_RAIL_WORDS;
    let dated = rail.iter().filter(|run| run.dated).count();
    let is_level = |run: &&TextRun| {
        let at = main.partition_point(|other| other.baseline < run.baseline - 1.5 * run.size);
        main.get(at)
            .is_some_and(|other| other.baseline < run.baseline + 1.5 * run.size)
    };
    (main.len() > 1 || rail.len() == 1)
        && rail.iter().any(is_level)
        && dated * 5 >= rail.len()
        && dated_groups.count() * 2 >= groups().count()
        && rail.iter().all(|r| !r.bullet && !r.title && is_short(r))
        && main.iter().filter(is_range).count() * 2 < dated
}

/// Which side, if either, is a rail of dates for the other.
pub(super) fn rail_side(left: &[&TextRun], right: &[&TextRun]) -> Option<RailSide> {
    if is_date_rail(right, left) {
        Some(RailSide::Right)
    } else {
        is_date_rail(left, right).then_some(RailSide::Left)
    }
}

/// Moves the text of each rail into the runs that it stands beside, so that their wrapped lines can
/// be rejoined.
pub(super) fn attach(mut rows: Vec<Row>, mut gutters: Vec<Gutter>) -> Vec<Row> {
    gutters.sort_by_cached_key(|gutter| Reverse(weight(gutter, &rows)));
    for gutter in &gutters {
        lift_title(gutter, &mut rows);
    }
    for gutter in &gutters {
        let (mut left, right) = gutter.sides(&rows);
        left.retain(|run| !run.title);
        if let Some(side) =
            rail_side(&left, &right).filter(|_| !left.is_empty() && !right.is_empty())
        {
            attach_dates(gutter, side, &mut rows);
        }
    }
    rows.retain(|row| !row.is_empty());
    rows
}

/// Puts a section title that stands beside its section above it.
fn lift_title(gutter: &Gutter, rows: &mut [Row]) {
    let (left, right) = gutter.sides(rows);
    let (Some(top), Some(first)) = (left.first(), right.first()) else {
        return;
    };
    let is_like_top = |run: &&TextRun| run.face == top.face && is_close(top, run);
    let is_one_title = left.iter().any(|run| run.title) && left.iter().all(is_like_top);
    if !is_one_title || (first.baseline - top.baseline).abs() > top.size {
        return;
    }
    let mut title = (*top).clone();
    title.text = Vec::from_iter(left.iter().map(|run| run.text.as_str())).join(" ");
    title.title = true;
    let rows = &mut rows[gutter.rows.clone()];
    rows.iter_mut()
        .for_each(|row| row.retain(|run| run.left >= gutter.x));
    if let Some(first) = rows.iter_mut().flatten().next() {
        first.above.push(title);
    }
}

fn attach_dates(gutter: &Gutter, side: RailSide, rows: &mut [Row]) {
    let rows = &mut rows[gutter.rows.clone()];
    let in_rail = |run: &TextRun| !run.title && (run.left < gutter.x) == (side == RailSide::Left);
    let is_main = |run: &TextRun| !in_rail(run) && !run.title;
    let baseline = |row: usize| Some((row, rows[row].iter().find(|run| is_main(run))?.baseline));
    let main: Vec<(usize, f32)> = (0..rows.len()).filter_map(baseline).collect();
    if main.is_empty() {
        return;
    }
    let mut rail: Vec<TextRun> = Vec::new();
    let taken = rows
        .iter_mut()
        .map(|row| row.extract_if(.., |r| in_rail(r)));
    for run in taken.flatten() {
        match rail.last_mut() {
            Some(last)
                if run.baseline - last.baseline < 2.0 * GROUP_GAP * run.size
                    && continues_date(&last.text, &run.text) =>
            {
                last.text = format!("{} {}", last.text, run.text);
            }
            _ => rail.push(run),
        }
    }
    // The baseline of the rail's previous line, and the row that it went to.
    let mut previous: Option<(f32, usize)> = None;
    for mut run in rail {
        let at = main.partition_point(|&(_, baseline)| baseline < run.baseline - 0.75 * run.size);
        let (level, baseline) = main[at.min(main.len() - 1)];
        let is_beside_header = baseline - run.baseline < 0.75 * run.size
            && rows[level].iter().any(|run| is_main(run) && is_header(run));
        let row = match previous {
            Some((above, row))
                if !is_beside_header && run.baseline - above < 2.0 * GROUP_GAP * run.size =>
            {
                row
            }
            _ => level,
        };
        previous = Some((run.baseline, row));
        let host = match side {
            RailSide::Left => rows[row].iter_mut().find(|run| is_main(run)),
            RailSide::Right => rows[row].iter_mut().rfind(|run| is_main(run)),
        };
        let Some(host) = host else { continue };
        host.above.append(&mut run.above);
        let mut texts = std::mem::take(&mut run.before);
        texts.push(run.text.clone());
        texts.append(&mut run.after);
        let is_adrift = row == level && baseline - run.baseline > GROUP_GAP * run.size;
        match side {
            // A date at the right of a one-line bullet, as in a list of awards, belongs to that
            // bullet.
            RailSide::Right if !is_adrift => host.after.extend(texts),
            RailSide::Left if !is_adrift && is_header(host) => host.before.extend(texts),
            _ => host.above.push(TextRun {
                text: texts.join("\t"),
                ..run
            }),
        }
    }
}

fn is_header(run: &TextRun) -> bool {
    let words = run.text.split(' ');
    let is_lowercase = |word: &&str| word.len() > 3 && word.starts_with(char::is_lowercase);
    let is_prose = words.clone().filter(is_lowercase).count() > 3;
    !run.bullet
        && !run.text.starts_with(char::is_lowercase)
        && (run.face.bold || (words.count() <= MAX_HEADER_WORDS && !is_prose))
}
