//! The outcome of an import.

use jobfit_base::text::count;

use super::{Printout, TableCell, Tone, or_dash, plain};
use crate::app::{ImportReport, ImportedRow, RowOutcome, Transferred};

const MAX_ROWS: usize = 20;

pub(crate) fn imported(out: &mut Printout, transferred: &Transferred) {
    let Some(ImportReport {
        added,
        duplicates,
        skipped,
        columns,
        rows,
    }) = &transferred.import
    else {
        return;
    };
    let verb = if transferred.dry_run {
        "Dry run: would add"
    } else {
        "Added"
    };
    let (added, duplicates) = (
        count(*added, "application"),
        count(*duplicates, "duplicate"),
    );
    out.strong(&format!("{verb} {added}; {duplicates}, {skipped} skipped."));
    if transferred.dry_run && !columns.is_empty() {
        out.blank();
        let columns = columns
            .iter()
            .map(|(heading, purpose)| [heading, purpose].map(plain));
        out.table(["COLUMN", "READ AS"], columns);
    }
    if !rows.is_empty() {
        out.blank();
        out.table(
            ["PLACE", "COMPANY", "ROLE", "STATUS", "APPLIED", "OUTCOME"],
            rows.iter().take(MAX_ROWS).map(cells),
        );
    }
    if rows.len() > MAX_ROWS {
        out.faint(&format!(
            "and {} more; --json lists them all",
            rows.len() - MAX_ROWS
        ));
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
    let [place, company, role, status, applied_on] = [
        Some(&row.place),
        Some(&row.company),
        Some(&row.role),
        row.status.as_ref(),
        row.applied_on.as_ref(),
    ]
    .map(|cell| or_dash(cell.filter(|text| !text.is_empty())));
    [place, company, role, status, applied_on, outcome]
}
