//! Tools that store resumes and judge postings.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::mcp::tool::{Effect, Tool};

#[derive(Deserialize, JsonSchema)]
struct NoArguments {}

pub(super) fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "evaluate_fit",
            Effect::Reads,
            "Judge whether a posting, given as text or by its source_url alone, fits the user's stored resume. \
             Gives a bucket (Strong Fit to Not a Fit), a score, \
             and each requirement as met, partial, missing or unknown with exact quotes from the resume. The same input \
             gives the same verdict. If a row is wrong, call again with `corrections`: one is accepted only if its \
             quote stands in the resume. The resource job-fit://rubric explains the bucket.",
            |app, request| async move { app.evaluate_fit(request).await },
        )
        .reaching_out()
        .linking_rubric(),
        Tool::new(
            "triage_jobs",
            Effect::Reads,
            "Rank many postings, given as text, URLs, files or folders: one line each, with the deciding reason and \
             the stored resume that fits best. Blocked and unreadable postings are counted and listed apart. Use \
             evaluate_fit to see one in full.",
            |app, request| async move { app.triage_jobs(request).await },
        )
        .reaching_out(),
        Tool::new(
            "match_job",
            Effect::Reads,
            "Split a posting into its requirements and retrieve the resume's nearest lines for each, by meaning and by \
             exact term. This is evidence for your own reading: retrieval_score is a cosine and no judgement of fit. \
             The resource job-fit://rubric says how to judge.",
            |app, request| async move { app.match_job(request).await },
        )
        .reaching_out()
        .linking_rubric(),
        Tool::new(
            "search_resume",
            Effect::Reads,
            "Find the lines of a stored resume that bear on a skill or question, with their role and dates.",
            |app, request| async move { app.search_resume(request).await },
        ),
        Tool::new(
            "ingest_resume",
            Effect::Replaces,
            "Read and store the user's resume, from a file or from text, and make it the default one. The same \
             resume_id replaces the earlier version. The first call downloads a 90 MB model. Tell the user about any \
             warnings: they say what could not be read.",
            |app, request| async move { app.ingest_resume(request).await },
        ),
        Tool::new(
            "list_resumes",
            Effect::Reads,
            "List the stored resumes and say which is the default.",
            |app, _: NoArguments| async move { app.list_resumes().await },
        ),
        Tool::new(
            "delete_resume",
            Effect::Replaces,
            "Remove a stored resume for good. The file that it came from is not touched.",
            |app, request| async move { app.delete_resume(request).await },
        ),
    ]
}
