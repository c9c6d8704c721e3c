//! Tools that store resumes and judge postings.

use crate::{
    app::{DeletedResume, Ingested, JobMatch, SearchResults, StoredResumes, Triage},
    frontend::mcp::tool::{ToolEffect, ToolEntry},
    services::mcp::{
        arguments::NoArguments,
        result::{ForModel, halve, shrink_each, trim, warn_if},
    },
};

pub(super) fn tools() -> Vec<ToolEntry> {
    vec![
        ToolEntry::new(
            "evaluate_fit",
            ToolEffect::Reads,
            "Judge whether a posting, given as text or by its source_url alone, fits the user's \
             stored resume. Gives a bucket (Strong Fit to Not a Fit), a score, and each \
             requirement as met, partial, missing or unknown with exact quotes from the resume. \
             `doubtful` lists the rows to check. If a row is wrong, call again with \
             `corrections`: one is accepted only if its quote stands in the resume. The same input \
             gives the same verdict. The resource job-fit://rubric explains the bucket.",
            |app, request| async move { app.verdicts().evaluate_fit(request).await },
        )
        .reaching_out()
        .linking_rubric(),
        ToolEntry::new(
            "triage_jobs",
            ToolEffect::Reads,
            "Rank many postings, given as text, URLs, files or folders: one line each, with the \
             deciding reason and the stored resume that fits best. Blocked and unreadable \
             postings are counted and listed apart. Use evaluate_fit to see one in full.",
            |app, request| async move { app.triage_jobs(request).await },
        )
        .reaching_out(),
        ToolEntry::new(
            "match_job",
            ToolEffect::Reads,
            "Split a posting into its requirements and retrieve the resume's nearest lines for \
             each, by meaning and by exact term. This is evidence for your own reading: \
             retrieval_score is a cosine and no judgement of fit. The resource job-fit://rubric \
             says how to judge.",
            |app, request| async move { app.resumes().match_job(request).await },
        )
        .reaching_out()
        .linking_rubric(),
        ToolEntry::new(
            "search_resume",
            ToolEffect::Reads,
            "Find the lines of a stored resume that bear on a skill or question, with their role \
             and dates.",
            |app, request| async move { app.search_resume(request).await },
        ),
        ToolEntry::new(
            "ingest_resume",
            ToolEffect::Replaces,
            "Read and store the user's resume, from a file or from text, and make it the default \
             one. The same resume_id replaces the earlier version. The first call downloads a 90 \
             MB model. Tell the user about any warnings: they say what could not be read.",
            |app, request| async move { app.ingest_resume(request).await },
        ),
        ToolEntry::new(
            "list_resumes",
            ToolEffect::Reads,
            "List the stored resumes and say which is the default.",
            |app, _: NoArguments| async move { app.list_resumes().await },
        ),
        ToolEntry::new(
            "delete_resume",
            ToolEffect::Replaces,
            "Remove a stored resume for good. The file that it came from is not touched.",
            |app, request| async move { app.delete_resume(request).await },
        ),
    ]
}

impl ForModel for DeletedResume {
    const OWN: &[&str] = &["deleted"];
}

impl ForModel for Ingested {
    fn shrink(&mut self) -> bool {
        const CUT: &str = "not every role is shown here; all are stored";
        warn_if(trim(&mut self.roles, 0), &mut self.warnings, CUT)
    }
}

impl ForModel for StoredResumes {
    const OWN: &[&str] = &["ingested_at"];

    fn shrink(&mut self) -> bool {
        trim(&mut self.resumes, 1)
    }
}

impl ForModel for SearchResults {
    const OWN: &[&str] = &["text", "matched_terms"];

    fn shrink(&mut self) -> bool {
        trim(&mut self.results, 1)
    }
}

impl ForModel for JobMatch {
    const OWN: &[&str] = &[
        "retrieval_score_note",
        "rubric",
        "matched_terms",
        "evidence.text",
        "retrieved_chunks.text",
    ];

    fn shrink(&mut self) -> bool {
        shrink_each(&mut self.requirements, |requirement| {
            trim(&mut requirement.evidence, 1)
        }) || trim(&mut self.retrieved_chunks, 5)
            || warn_if(
                halve(&mut self.job_description, 600),
                &mut self.warnings,
                "job_description is shortened in this result; the whole posting was read",
            )
            || self.source_url.as_mut().is_some_and(|url| halve(url, 2000))
            || warn_if(
                self.requirements
                    .iter_mut()
                    .rfind(|requirement| !requirement.evidence.is_empty())
                    .is_some_and(|last| trim(&mut last.evidence, 0)),
                &mut self.warnings,
                "the last requirements are shown without evidence, to fit the size limit; ask \
                 search_resume about them",
            )
            || warn_if(
                trim(&mut self.requirements, 0),
                &mut self.warnings,
                "the last requirements are left out, to fit the size limit; `jobfit match --json` \
                 gives them all",
            )
    }
}

impl ForModel for Triage {
    const OWN: &[&str] = &["best_resume"];

    fn shrink(&mut self) -> bool {
        const CUT: &str = "the lists are cut to fit the size limit, and the counts are whole; \
                           `offset` goes further down each list";
        let cut = trim(&mut self.unreadable, 5)
            || trim(&mut self.blocked, 5)
            || trim(&mut self.ranked, 1);
        warn_if(cut, &mut self.warnings, CUT)
    }
}
