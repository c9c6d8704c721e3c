//! Ingested and stored resumes.

use jobfit_base::text::count;

use super::{Page, Tone};
use crate::app::{DeletedResume, Ingested, Reindexed, StoredResumes};

pub(in crate::frontend::cli) fn ingested(page: &mut Page, source: &str, ingested: &Ingested) {
    let Ingested {
        resume_id,
        roles,
        chunks,
        embedded,
        ..
    } = ingested;
    let summary = format!(
        "{source} as `{resume_id}`: {}, {} ({embedded} embedded)",
        count(roles.len(), "role"),
        count(*chunks, "chunk")
    );
    page.labelled(
        Tone::Good,
        if ingested.replaced {
            "Replaced "
        } else {
            "Stored "
        },
        Tone::Plain,
        &summary,
    );
    for role in roles {
        page.labelled(Tone::Faint, "  - ", Tone::Plain, &role.to_string());
    }
    page.warnings(&ingested.warnings);
}

pub(in crate::frontend::cli) fn stored(page: &mut Page, stored: &StoredResumes) {
    if stored.resumes.is_empty() {
        return page.line(
            Tone::Plain,
            "No resume is stored. Add one with `jobfit ingest YOUR_RESUME.pdf`.",
        );
    }
    let rows = stored.resumes.iter().map(|resume| {
        [
            (
                Tone::Strong,
                format!(
                    "{}{}",
                    resume.resume_id,
                    if resume.default { " (default)" } else { "" }
                ),
            ),
            (Tone::Plain, resume.chunks.to_string()),
            (Tone::Plain, resume.ingested_at.clone()),
            (Tone::Plain, resume.source.clone()),
        ]
    });
    page.table(["ID", "CHUNKS", "INGESTED", "FROM"], rows);
}

pub(in crate::frontend::cli) fn reindexed(
    page: &mut Page,
    Reindexed {
        reindexed,
        model,
        store,
        failures,
    }: &Reindexed,
) {
    page.line(
        Tone::Plain,
        &format!(
            "Reindexed {} with {model} in {store}.",
            count(*reindexed, "resume")
        ),
    );
    page.warnings(failures);
}

pub(in crate::frontend::cli) fn deleted(page: &mut Page, deleted: &DeletedResume) {
    page.line(Tone::Plain, &format!("Deleted `{}`.", deleted.deleted));
}
