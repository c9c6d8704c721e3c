//! Which rows a second reader should check.

use super::{Assessment, Status};
use crate::posting::Need;

/// A row is doubtful below this confidence.
const SURE_FROM: f64 = 0.6;

impl Assessment {
    /// Whether the status is too unsure to rely on without a second look.
    pub fn is_doubtful(&self) -> bool {
        self.confidence < SURE_FROM
    }

    /// How much a mistake in this row would mislead.
    fn stake(&self) -> f64 {
        match (self.need, self.status) {
            _ if self.gate => 4.0,
            (Need::Required, Status::Unknown) => 2.0,
            (Need::Required, _) => 3.0,
            (Need::Preferred, _) => 1.0,
        }
    }
}

/// The doubtful rows, with those first that are likeliest to be wrong and to matter.
pub(super) fn positions(rows: &[Assessment]) -> Vec<usize> {
    let risk = |&at: &usize| (1.0 - rows[at].confidence) * rows[at].stake();
    let mut doubtful: Vec<_> = (0..rows.len())
        .filter(|&at| rows[at].is_doubtful())
        .collect();
    doubtful.sort_by(|a, b| risk(b).total_cmp(&risk(a)));
    doubtful
}

pub(super) fn is_sure(confidence: f32) -> bool {
    rounded(confidence) >= SURE_FROM
}

/// Two decimals are all that the calibration can back.
pub(super) fn rounded(confidence: f32) -> f64 {
    (f64::from(confidence) * 100.0).round() / 100.0
}
