//! How every view tells of a row that jobfit is unsure of, and of one that costs a bucket.

use jobfit_engine::fit::Assessment;

pub(super) const IN_DOUBT: &str = "in doubt";

pub(super) fn how_sure(confidence: f64) -> String {
    format!("In doubt: {:.0}% sure.", confidence * 100.0)
}

/// The sentences that follow a row's reason, each after a space. Most rows have none.
pub(super) fn remarks(row: &Assessment) -> String {
    let cost = row.gate.then(|| "This costs one bucket.".to_owned());
    let doubt = row.is_doubtful().then(|| how_sure(row.confidence));
    cost.into_iter()
        .chain(doubt)
        .map(|it| format!(" {it}"))
        .collect()
}

/// What follows a row's status or sign where there is no room for a sentence.
pub(super) fn mark(row: &Assessment) -> &'static str {
    if row.is_doubtful() { "?" } else { "" }
}
