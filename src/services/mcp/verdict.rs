//! A verdict as a tool's result, on either server.

use jobfit_engine::fit::{Status, Verdict};

use super::result::{ForModel, halve, shrink_each, trim, warn_if};

impl ForModel for Verdict {
    // A quote of the user's own resume has no fence, since a correction has to match it.
    const OWN: &[&str] = &["judge", "category", "reason", "evidence", "quote"];
    const QUOTING: &[&str] = &["rationale", "gate_failures", "blockers", "red_flags"];

    fn shrink(&mut self) -> bool {
        const LEFT_OUT: &str =
            "some requirements are left out to fit the size limit; all count in the verdict";
        const FIRST_ONLY: &str = "only the first gate failures are shown";
        let (rows, warnings) = (&mut self.requirements, &mut self.warnings);
        if shrink_each(rows.iter_mut(), |row| trim(&mut row.evidence, 1)) {
            return true;
        }
        let least_useful = [
            Status::Unknown,
            Status::Met,
            Status::Partial,
            Status::Missing,
        ];
        let last_with = |status| {
            rows.iter()
                .rposition(|row| row.status == status && !row.gate)
        };
        let spare = least_useful.into_iter().find_map(last_with);
        let dropped = spare.or(rows.len().checked_sub(1));
        if let Some(at) = dropped {
            rows.remove(at);
            // The rows behind it move up, and `doubtful` must still point at them.
            self.doubtful.retain(|&position| position != at);
            let behind = self.doubtful.iter_mut().filter(|position| **position > at);
            behind.for_each(|position| *position -= 1);
        }
        warn_if(dropped.is_some(), warnings, LEFT_OUT)
            || warn_if(trim(&mut self.gate_failures, 3), warnings, FIRST_ONLY)
            || self.source_url.as_mut().is_some_and(|url| halve(url, 2000))
            || trim(&mut self.other_resumes, 1)
    }
}
