//! Makes a result fit for a model: the posting's words fenced, and the whole under the token limit.

use serde::Serialize;
use serde_json::Value;

use crate::{
    Error, Result,
    app::{DeletedResume, Ingested, JobMatch, SearchResults, StoredResumes, Triage},
    fit::{Status, Verdict},
    text::{fence, shorten},
};

/// A result is sent twice, as structure and as text; at this size even both stay under 10,000 tokens.
const MAX_BYTES: usize = 16_000;

pub(crate) trait ForModel: Serialize + Clone {
    /// Fences whatever came from a posting and is not fenced yet.
    fn fenced(self) -> Self {
        self
    }

    /// Gives up the least useful part that is left, and says so. False when nothing more can go.
    fn shrink(&mut self) -> bool {
        false
    }

    fn into_value(mut self) -> Result<Value> {
        loop {
            // Through text, so that an f32 keeps its short spelling.
            let json = serde_json::to_string(&self.clone().fenced()).map_err(Error::internal)?;
            if json.len() <= MAX_BYTES || !self.shrink() {
                return serde_json::from_str(&json).map_err(Error::internal);
            }
        }
    }
}

/// Drops the last part of a list that has more than `least` items.
pub(super) fn trim<T>(list: &mut Vec<T>, least: usize) -> bool {
    let longer = list.len() > least;
    list.truncate((list.len() - list.len().div_ceil(8)).max(least));
    longer
}

/// Halves a text that has more than `least` characters.
pub(super) fn halve(text: &mut String, least: usize) -> bool {
    let length = text.chars().count();
    *text = shorten(text, (length / 2).max(least));
    length > least
}

/// Whether `step` changed any of `items`; it runs on all of them.
pub(super) fn each<'a, T: 'a>(
    items: impl IntoIterator<Item = &'a mut T>,
    mut step: impl FnMut(&mut T) -> bool,
) -> bool {
    items.into_iter().fold(false, |changed, item| step(item) | changed)
}

/// Adds `warning` once if `changed`, and hands that back.
pub(super) fn noting(changed: bool, warnings: &mut Vec<String>, warning: &str) -> bool {
    if changed && !warnings.iter().any(|noted| noted == warning) {
        warnings.push(warning.to_owned());
    }
    changed
}

impl ForModel for DeletedResume {}

impl ForModel for Ingested {
    fn shrink(&mut self) -> bool {
        noting(trim(&mut self.roles, 0), &mut self.warnings, "not every role is shown here; all are stored")
    }
}

impl ForModel for StoredResumes {
    fn shrink(&mut self) -> bool {
        trim(&mut self.resumes, 1)
    }
}

impl ForModel for SearchResults {
    fn shrink(&mut self) -> bool {
        trim(&mut self.results, 1)
    }
}

impl ForModel for JobMatch {
    fn shrink(&mut self) -> bool {
        let mut posting = fence::unwrap_with_notice(&self.job_description);
        let mut cut_posting = |job: &mut Self, least| {
            let cut = halve(&mut posting, least);
            job.job_description = fence::wrap_with_notice(&posting);
            noting(cut, &mut job.warnings, "job_description is shortened in this result; the whole posting was read")
        };
        each(&mut self.requirements, |requirement| trim(&mut requirement.evidence, 1))
            || trim(&mut self.retrieved_chunks, 5)
            || cut_posting(self, 600)
            || self.source_url.as_mut().is_some_and(|url| halve(url, 2000))
            || noting(
                self.requirements
                    .iter_mut()
                    .rfind(|requirement| !requirement.evidence.is_empty())
                    .is_some_and(|last| trim(&mut last.evidence, 0)),
                &mut self.warnings,
                "the last requirements are shown without evidence, to fit the size limit; ask search_resume about them",
            )
            || noting(
                trim(&mut self.requirements, 0),
                &mut self.warnings,
                "the last requirements are left out, to fit the size limit; `jobfit match --json` gives them all",
            )
    }
}

impl ForModel for Verdict {
    fn fenced(mut self) -> Self {
        let rows = self.requirements.iter_mut().map(|row| &mut row.text);
        rows.chain(&mut self.title).chain(&mut self.company).for_each(|text| *text = fence::wrap(text));
        let lists = [&mut self.gate_failures, &mut self.blockers, &mut self.red_flags, &mut self.warnings];
        let reasons = [
            &mut self.deciding_reason,
            &mut self.rationale,
            &mut self.domain_match.rationale,
            &mut self.scope_match.rationale,
            &mut self.preference_severity.rationale,
            &mut self.comp_floor_check.rationale,
        ];
        lists.into_iter().flatten().chain(reasons).for_each(|text| *text = fence::wrap_quotes(text));
        self
    }

    fn shrink(&mut self) -> bool {
        const LEFT_OUT: &str = "some requirements are left out to fit the size limit; all count in the verdict";
        let rows = &mut self.requirements;
        if each(rows.iter_mut(), |row| trim(&mut row.evidence, 1)) {
            return true;
        }
        let mut drop_last = |status| {
            rows.iter().rposition(|row| row.status == status && !row.gate).map(|last| rows.remove(last)).is_some()
        };
        let dropped = [Status::Unknown, Status::Met, Status::Partial, Status::Missing].into_iter().any(&mut drop_last);
        noting(dropped || trim(rows, 0), &mut self.warnings, LEFT_OUT)
            || noting(trim(&mut self.gate_failures, 3), &mut self.warnings, "only the first gate failures are shown")
            || self.source_url.as_mut().is_some_and(|url| halve(url, 2000))
            || trim(&mut self.other_resumes, 1)
    }
}

impl ForModel for Triage {
    fn fenced(mut self) -> Self {
        for job in self.ranked.iter_mut().chain(&mut self.blocked) {
            job.title.iter_mut().chain(&mut job.company).for_each(|text| *text = fence::wrap(text));
            job.deciding_reason = fence::wrap_quotes(&job.deciding_reason);
        }
        self
    }

    fn shrink(&mut self) -> bool {
        let cut = trim(&mut self.unreadable, 5) || trim(&mut self.blocked, 5) || trim(&mut self.ranked, 1);
        noting(
            cut,
            &mut self.warnings,
            "the lists are cut to fit the size limit, and the counts are whole; `offset` goes further down each list",
        )
    }
}
