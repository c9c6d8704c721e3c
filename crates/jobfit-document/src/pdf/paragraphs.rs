//! The rows of one column as paragraphs, with wrapped lines rejoined. Distances are in ems.

use std::mem::take;

use super::runs::{Row, TextRun};
use crate::{
    Line,
    flow::Paragraph,
    wrap::{LineJoiner, WrapEvidence, continues, reads_on},
};

/// Lines further apart than this are never one paragraph.
const MAX_LEADING: f32 = 2.1;
/// The leading (the distance between baselines) assumed for a column in which no paragraph plainly
/// wraps.
const USUAL_LEADING: f32 = 1.35;
/// Lines this much further apart than the column's leading have a gap between them.
const GAP: f32 = 0.3;
/// Edges closer than this are aligned.
const ALIGNED: f32 = 0.45;
/// A line of capitalised words must be this wide to be taken as wrapped.
const LONG_TITLE: f32 = 25.0;
const SIDEBAR_WIDTH: f32 = 18.0;
/// How many rows on either side show where a line's right margin is.
const MARGIN_ROWS: usize = 25;

pub(super) fn of_block(rows: &[Row], joiner: &LineJoiner) -> Vec<Paragraph> {
    let leading = leading(rows);
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    // The run that began the open paragraph, and the text from a rail that will end it.
    let mut opener: Option<&TextRun> = None;
    let mut suffix: &[String] = &[];
    for (index, row) in rows.iter().enumerate() {
        let upper = rows[..index].last().and_then(|row| row.last());
        if let (Some(upper), Some(opener), [lower], Some(open)) =
            (upper, opener, &row[..], paragraphs.last_mut())
            && let margin = margin(rows, index - 1, upper)
            && (is_continuation(opener, upper, lower, margin, leading)
                || is_wrapped_item(upper, lower, &rows[index + 1..], margin))
        {
            joiner.append(&mut open.line.text, &lower.text);
            open.line.bold &= lower.bold;
            continue;
        }
        close(&mut paragraphs, suffix);
        let first = &row[0];
        let mut gap_before =
            upper.is_none_or(|upper| distance(upper, first) > leading + GAP || first.title);
        for run in row.iter().flat_map(|run| &run.above) {
            let is_apart = take(&mut gap_before) || run.title;
            paragraphs.push(paragraph(run, run.text.clone(), is_apart));
        }
        // Bullets side by side are separate items.
        for cells in row.chunk_by(|_, next| !next.bullet) {
            let mut texts: Vec<&str> = Vec::new();
            for run in cells {
                let is_last = row.last().is_some_and(|last| std::ptr::eq(last, run));
                texts.extend(run.before.iter().map(String::as_str));
                texts.push(&run.text);
                texts.extend(run.after.iter().filter(|_| !is_last).map(String::as_str));
            }
            let text = texts.join("\t");
            paragraphs.push(paragraph(&cells[0], text, take(&mut gap_before)));
        }
        opener = row.last();
        suffix = opener.map_or(&[], |run| &run.after);
    }
    close(&mut paragraphs, suffix);
    paragraphs
}

fn paragraph(run: &TextRun, text: String, gap_before: bool) -> Paragraph {
    let heading = run.title && !text.contains('\t');
    Paragraph {
        line: Line {
            text,
            bullet: run.bullet,
            heading,
            bold: run.bold,
            gap_before,
        },
        points: run.size,
    }
}

fn close(paragraphs: &mut [Paragraph], suffix: &[String]) {
    if let Some(open) = paragraphs.last_mut() {
        let cells = suffix.iter().flat_map(|cell| ["\t", cell]);
        open.line.text.extend(cells);
    }
}

fn distance(upper: &TextRun, lower: &TextRun) -> f32 {
    (lower.baseline - upper.baseline) / lower.size
}

/// The distance between the lines of a paragraph, taken from those that plainly wrap.
fn leading(rows: &[Row]) -> f32 {
    let mut distances = Vec::new();
    for pair in rows.windows(2) {
        if let (Some(upper), Some(lower)) = (pair[0].last(), pair[1].first())
            && !lower.bullet
            && upper.page == lower.page
            && reads_on(&upper.text, &lower.text)
        {
            distances.push(distance(upper, lower));
        }
    }
    distances.retain(|distance| (0.8..MAX_LEADING).contains(distance));
    distances.sort_by(f32::total_cmp);
    *distances.get(distances.len() / 2).unwrap_or(&USUAL_LEADING)
}

/// The right margin for `run`: the furthest that nearby lines of about its indentation reach.
fn margin(rows: &[Row], index: usize, run: &TextRun) -> f32 {
    let near = rows[index.saturating_sub(MARGIN_ROWS)..]
        .iter()
        .take(2 * MARGIN_ROWS)
        .filter_map(|row| row.last());
    let alike = near.filter(|other| (other.text_left - run.text_left).abs() < 3.0 * run.size);
    alike.map(|other| other.right).fold(run.right, f32::max)
}

fn first_word_width(run: &TextRun) -> f32 {
    let letters = run.text.chars().take_while(|&c| c != ' ').count();
    letters as f32 / run.text.chars().count().max(1) as f32 * (run.right - run.left)
}

fn starts_entry(run: &TextRun) -> bool {
    run.bullet || !(run.before.is_empty() && run.after.is_empty() && run.above.is_empty())
}

/// In a sidebar's list without markers, a wrapped item shows only by its lines being closer than
/// the items are.
fn is_wrapped_item(upper: &TextRun, lower: &TextRun, below: &[Row], margin: f32) -> bool {
    let Some([next]) = below.first().map(Vec::as_slice) else {
        return false;
    };
    let is_item = |run: &TextRun| {
        let is_alike = run.face == lower.face
            && run.size == lower.size
            && (run.left - lower.left).abs() < ALIGNED * run.size;
        is_alike && !(starts_entry(run) || run.dated || run.title || run.text.contains('@'))
    };
    [upper, lower, next].into_iter().all(is_item)
        && margin - upper.left < SIDEBAR_WIDTH * upper.size
        && margin - upper.right < first_word_width(lower)
        && (GAP / 2.0..2.0 * GAP).contains(&(distance(lower, next) - distance(upper, lower)))
}

fn is_continuation(
    opener: &TextRun,
    upper: &TextRun,
    lower: &TextRun,
    margin: f32,
    leading: f32,
) -> bool {
    let em = lower.size;

    let is_alike = (upper.size - em).abs() < 0.06 * em;
    if starts_entry(lower) || !is_alike || distance(upper, lower) > MAX_LEADING {
        return false;
    }
    let aligned = |a: f32, b: f32| (a - b).abs() < ALIGNED * em;
    if upper.title || lower.title {
        return upper.face == lower.face
            && upper.text.ends_with(['&', ','])
            && aligned(upper.left, lower.left);
    }
    let reads_on = reads_on(&upper.text, &lower.text);
    let is_flush = aligned(lower.left, upper.text_left) || aligned(lower.left, opener.left);
    let is_centred = aligned(upper.left + upper.right, lower.left + lower.right)
        || aligned(upper.right, lower.right);
    // Indented under the first line, as after a label.
    let is_indented = lower.left > opener.left && lower.left < upper.right;
    let is_spaced = distance(upper, lower) > leading + if reads_on { 2.0 * GAP } else { GAP / 2.0 }
        && upper.page == lower.page;
    let changes_face =
        upper.last_face.bold != lower.face.bold || upper.last_face.color != lower.face.color;
    let is_placed = is_flush || (reads_on && (is_centred || is_indented));
    if !is_placed || is_spaced || (changes_face && !reads_on) {
        return false;
    }
    let first_word = first_word_width(lower);
    let room = margin - upper.right;
    let hanging = opener.bullet && lower.left > opener.left + ALIGNED * em && is_flush;
    // A line that stops in mid-sentence counts as full even well short of the margin, since its
    // text box may be narrower than the column.
    let slack = if reads_on {
        0.35 * (margin - upper.left)
    } else {
        1.2 * em
    };
    let is_short = upper.right - upper.left < 6.0 * em && !upper.text.contains(' ');
    let full = room < first_word + slack && !is_short;
    let ends_item = opener.bullet && !hanging && !reads_on && upper.text.ends_with('.');
    // A long title wraps like prose, but only other lines can show that it reached the margin.
    let is_long_title = (f32::EPSILON..first_word).contains(&room)
        && upper.right - upper.left > LONG_TITLE * em
        && upper.face == lower.face
        && upper.text.split(' ').count() > 2 * lower.text.split(' ').count()
        && !(upper.dated || lower.dated || opener.bullet || upper.text.contains([':', '|', '@']));
    is_long_title
        || (!ends_item && continues(&upper.text, &lower.text, WrapEvidence { full, hanging }))
}
