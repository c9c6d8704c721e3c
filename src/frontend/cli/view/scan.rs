//! The results of `jobfit scan`.

use jobfit_base::text::count;

use super::{Printout, Tone, joined, plain, verdict::bucket_tone};
use crate::app::{Scan, ScannedBoard, ScannedOpening, TrackedOpening};

/// As wide as the score and the bucket together.
const GUTTER: &str = "                   ";

/// Openings are printed as lines, because a table would shorten their URLs.
pub(crate) fn scan(out: &mut Printout, scan: &Scan) {
    let (new, known): (Vec<_>, Vec<_>) = scan.openings.iter().partition(|opening| opening.new);
    for (heading, openings) in [("New", new), ("Still open", known)] {
        section(out, heading, &openings, |out, opening| ranked(out, opening));
    }
    section(out, "Closed", &scan.closed, |out, closed| {
        out.tagged(Tone::Bad, "  ✗ ", title(&closed.title));
        application(out, "    ", &closed.tracked);
        out.indented("    ", Tone::Faint, &closed.url);
    });
    section(out, "Not judged", &scan.unreadable, |out, skipped| {
        out.tagged(Tone::Doubtful, "  ? ", &skipped.error);
        out.indented("    ", Tone::Faint, &skipped.source);
    });
    if boards(out, scan) {
        out.blank();
        let judged = count(scan.total, "opening");
        let (new, closed) = (scan.new_count, scan.closed_count);
        let counts = format!("{judged} judged, {new} new, {closed} closed.");
        let next = if scan.dry_run {
            "Dry run: nothing was saved."
        } else {
            "`jobfit evaluate URL` shows one in full."
        };
        out.plain(&format!("{counts} {next}"));
    }
    out.warnings(&scan.warnings);
}

pub(crate) fn saved(out: &mut Printout, scan: &Scan) {
    boards(out, scan);
}

pub(crate) fn forgotten(out: &mut Printout, scan: &Scan) {
    let verb = if scan.dry_run {
        "Would forget"
    } else {
        "Forgot"
    };
    for board in scan.boards.iter().filter(|board| board.error.is_none()) {
        out.plain(&format!("{verb} {}", board.url));
    }
}

fn section<T>(out: &mut Printout, heading: &str, items: &[T], draw: impl Fn(&mut Printout, &T)) {
    if !items.is_empty() {
        out.strong(heading);
        items.iter().for_each(|item| draw(out, item));
        out.blank();
    }
}

fn ranked(out: &mut Printout, opening: &ScannedOpening) {
    let names = [
        Some(title(&opening.title)),
        opening.company.as_deref(),
        opening.location.as_deref(),
    ];
    let label = format!("  {:>3.0} {:<13}", opening.score.floor(), opening.bucket);
    let names = joined(names.into_iter().flatten(), " · ");
    out.labelled(bucket_tone(opening.bucket), &label, Tone::Strong, &names);
    out.indented(GUTTER, Tone::Plain, &opening.deciding_reason);
    application(out, GUTTER, &opening.tracked);
    out.indented(GUTTER, Tone::Faint, &opening.url);
}

fn title(title: &Option<String>) -> &str {
    title.as_deref().unwrap_or("Untitled opening")
}

fn application(out: &mut Printout, gutter: &str, tracked: &Option<TrackedOpening>) {
    if let Some(TrackedOpening { job_id, status }) = tracked {
        let text = match status {
            Some(status) => format!("Your application {job_id}: {status}"),
            None => format!("Your application {job_id}"),
        };
        out.indented(gutter, Tone::Doubtful, &text);
    }
}

/// Prints a table of the boards that were read, and returns whether there were any.
fn boards(out: &mut Printout, scan: &Scan) -> bool {
    let row = |board: &ScannedBoard| {
        let titles = board.titles.join(", ");
        Some([
            plain(&board.url),
            plain(board.open?),
            plain(board.scanned_on.as_ref()?),
            plain(if titles.is_empty() { "all" } else { &titles }),
        ])
    };
    let rows: Vec<_> = scan.boards.iter().filter_map(row).collect();
    let has_rows = !rows.is_empty();
    if has_rows {
        out.table(["BOARD", "OPEN", "SCANNED", "TITLES"], rows);
    } else if scan.boards.is_empty() {
        out.plain("No board is saved. `jobfit scan BOARD_URL` scans one and saves it.");
    }
    has_rows
}
