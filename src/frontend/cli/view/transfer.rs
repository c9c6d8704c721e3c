//! The outcome of an import.

use jobfit_base::text::count;

use super::{Printout, TableCell, Tone, or_dash, plain};
use crate::app::{ImportedRow, RowOutcome, Transferred};

const MAX_ROWS: usize = 20;

pub(crate) fn imported(out: &mut Printout, transferred: &Transferred) {
    let Some(import) = &transferred.import else {
        return;
    };
    let (columns, rows, skipped) = (&import.columns, &import.rows, import.skipped);
    let verb = if transferred.dry_run {
        "Dry run: would add"
    } else {
        "Added"
    };
    let added = count(import.added, "application");
    let duplicates = count(import.duplicates, "duplicate");
    out.strong(&format!("{verb} {added}; {duplicates}, {skipped} skipped."));
    if transferred.dry_run && !columns.is_empty() {
        out.blank();
        let row = |(heading, purpose)| [plain(heading), plain(purpose)];
        out.table(["COLUMN", "READ AS"], columns.iter().map(row));
    }
    if !rows.is_empty() {
        out.blank();
        let header = ["PLACE", "COMPANY", "ROLE", "STATUS", "APPLIED", "OUTCOME"];
        out.table(header, rows.iter().take(MAX_ROWS).map(cells));
    }
    if rows.len() > MAX_ROWS {
        let more = rows.len() - MAX_ROWS;
        out.faint(&format!("and {more} more; --json lists them all"));
    }
    if !transferred.warnings.is_empty() {
        out.blank();
        out.warnings(&transferred.warnings);
    }
}

fn cells(row: &ImportedRow) -> [TableCell; 6] {
    let outcome = match (row.outcome, &row.job_id, &row.reason) {
        (RowOutcome::Skipped, _, Some(reason)) => (Tone::Doubtful, format!("skipped: {reason}")),
        (_, Some(id), Some(reason)) => (Tone::Faint, format!("{reason} as {id}")),
        (_, None, Some(reason)) => (Tone::Faint, reason.clone()),
        (_, Some(id), None) => (Tone::Good, format!("added as {id}")),
        (_, None, None) => (Tone::Good, "new".to_owned()),
    };
    let cell = |text: &str| or_dash(Some(text).filter(|text| !text.is_empty()));
    let [place, company, role] = [&*row.place, &row.company, &row.role].map(cell);
    let status = cell(row.status.as_deref().unwrap_or_default());
    let applied_on = cell(row.applied_on.as_deref().unwrap_or_default());
    [place, company, role, status, applied_on, outcome]
}
