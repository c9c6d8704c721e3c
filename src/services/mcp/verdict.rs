//! A verdict as a tool's result, on either server.

use jobfit_base::text::fence;
use jobfit_engine::fit::{Status, Verdict};

use super::result::{ForModel, each, halve, noting, trim};

impl ForModel for Verdict {
    fn fenced(mut self) -> Self {
        let rows = self.requirements.iter_mut().map(|row| &mut row.text);
        rows.chain(&mut self.title)
            .chain(&mut self.company)
            .for_each(|text| *text = fence::wrap(text));
        let lists = [
            &mut self.gate_failures,
            &mut self.blockers,
            &mut self.red_flags,
            &mut self.warnings,
        ];
        let reasons = [
            &mut self.deciding_reason,
            &mut self.rationale,
            &mut self.domain_match.rationale,
            &mut self.scope_match.rationale,
            &mut self.preference_severity.rationale,
            &mut self.comp_floor_check.rationale,
        ];
        lists
            .into_iter()
            .flatten()
            .chain(reasons)
            .for_each(|text| *text = fence::wrap_quotes(text));
        self
    }

    fn shrink(&mut self) -> bool {
        const LEFT_OUT: &str =
            "some requirements are left out to fit the size limit; all count in the verdict";
        let rows = &mut self.requirements;
        if each(rows.iter_mut(), |row| trim(&mut row.evidence, 1)) {
            return true;
        }
        let mut drop_last = |status| {
            rows.iter()
                .rposition(|row| row.status == status && !row.gate)
                .map(|last| rows.remove(last))
                .is_some()
        };
        let dropped = [
            Status::Unknown,
            Status::Met,
            Status::Partial,
            Status::Missing,
        ]
        .into_iter()
        .any(&mut drop_last);
        noting(dropped || trim(rows, 0), &mut self.warnings, LEFT_OUT)
            || noting(
                trim(&mut self.gate_failures, 3),
                &mut self.warnings,
                "only the first gate failures are shown",
            )
            || self.source_url.as_mut().is_some_and(|url| halve(url, 2000))
            || trim(&mut self.other_resumes, 1)
    }
}
