//! The results of `jobfit scan`.

use jobfit_base::text::count;

use super::{Page, Tone, verdict::bucket_tone};
use crate::app::{Scan, ScannedBoard, ScannedOpening, TrackedOpening};

/// As wide as the score and the bucket together.
const GUTTER: &str = "                   ";

/// Not a table, because an address that is cut short cannot be opened.
pub(in crate::frontend::cli) fn scan(page: &mut Page, scan: &Scan) {
    let (new, known): (Vec<_>, Vec<_>) = scan.openings.iter().partition(|opening| opening.new);
    for (heading, openings) in [("New", new), ("Still open", known)] {
        section(page, heading, &openings, |page, opening| {
            ranked(page, opening)
        });
    }
    section(page, "Closed", &scan.closed, |page, closed| {
        page.labelled(Tone::Bad, "  ✗ ", Tone::Plain, title(&closed.title));
        application(page, "    ", &closed.tracked);
        page.labelled(Tone::Plain, "    ", Tone::Faint, &closed.url);
    });
    section(page, "Not judged", &scan.unreadable, |page, skipped| {
        page.labelled(Tone::Doubtful, "  ? ", Tone::Plain, &skipped.error);
        page.labelled(Tone::Plain, "    ", Tone::Faint, &skipped.source);
    });
    if boards(page, scan) {
        page.blank();
        let counts = format!(
            "{} judged, {} new, {} closed.",
            count(scan.total, "opening"),
            scan.new_count,
            scan.closed_count
        );
        let next = if scan.dry_run {
            "Dry run: nothing was saved."
        } else {
            "`jobfit evaluate URL` shows one in full."
        };
        page.line(Tone::Plain, &format!("{counts} {next}"));
    }
    page.warnings(&scan.warnings);
}

pub(in crate::frontend::cli) fn saved(page: &mut Page, scan: &Scan) {
    boards(page, scan);
}

pub(in crate::frontend::cli) fn forgotten(page: &mut Page, scan: &Scan) {
    for board in scan.boards.iter().filter(|board| board.error.is_none()) {
        page.line(
            Tone::Plain,
            &format!(
                "{} {}",
                if scan.dry_run {
                    "Would forget"
                } else {
                    "Forgot"
                },
                board.url
            ),
        );
    }
}

fn section<T>(page: &mut Page, heading: &str, items: &[T], draw: impl Fn(&mut Page, &T)) {
    if !items.is_empty() {
        page.line(Tone::Strong, heading);
        items.iter().for_each(|item| draw(page, item));
        page.blank();
    }
}

fn ranked(page: &mut Page, opening: &ScannedOpening) {
    let names = [
        Some(title(&opening.title)),
        opening.company.as_deref(),
        opening.location.as_deref(),
    ];
    let label = format!("  {:>3.0} {:<13}", opening.score.floor(), opening.bucket);
    let names: Vec<_> = names.into_iter().flatten().collect();
    page.labelled(
        bucket_tone(opening.bucket),
        &label,
        Tone::Strong,
        &names.join(" · "),
    );
    page.labelled(Tone::Plain, GUTTER, Tone::Plain, &opening.deciding_reason);
    application(page, GUTTER, &opening.tracked);
    page.labelled(Tone::Plain, GUTTER, Tone::Faint, &opening.url);
}

fn title(title: &Option<String>) -> &str {
    title.as_deref().unwrap_or("Untitled opening")
}

fn application(page: &mut Page, gutter: &str, tracked: &Option<TrackedOpening>) {
    if let Some(TrackedOpening { job_id, status }) = tracked {
        let status = status
            .as_ref()
            .map(|status| format!(": {status}"))
            .unwrap_or_default();
        page.labelled(
            Tone::Plain,
            gutter,
            Tone::Doubtful,
            &format!("Your application {job_id}{status}"),
        );
    }
}

/// A table of the boards that were read. False if there is none.
fn boards(page: &mut Page, scan: &Scan) -> bool {
    let row = |board: &ScannedBoard| {
        Some([
            (Tone::Plain, board.url.clone()),
            (Tone::Plain, board.open?.to_string()),
            (Tone::Plain, board.scanned_on.clone()?),
            (
                Tone::Plain,
                if board.titles.is_empty() {
                    "all".to_owned()
                } else {
                    board.titles.join(", ")
                },
            ),
        ])
    };
    let rows: Vec<_> = scan.boards.iter().filter_map(row).collect();
    let has_rows = !rows.is_empty();
    if has_rows {
        page.table(["BOARD", "OPEN", "SCANNED", "TITLES"], rows);
    } else if scan.boards.is_empty() {
        page.line(
            Tone::Plain,
            "No board is saved. `jobfit scan BOARD_URL` scans one and saves it.",
        );
    }
    has_rows
}
