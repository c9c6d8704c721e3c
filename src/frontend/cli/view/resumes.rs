//! Ingested and stored resumes.

use jobfit_base::text::count;

use super::{Printout, Tone};
use crate::app::{DeletedResume, Ingested, Reindexed, StoredResumes};

pub(in crate::frontend::cli) fn ingested(out: &mut Printout, source: &str, ingested: &Ingested) {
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
    out.labelled(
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
        out.labelled(Tone::Faint, "  - ", Tone::Plain, &role.to_string());
    }
    out.warnings(&ingested.warnings);
}

pub(in crate::frontend::cli) fn stored(out: &mut Printout, stored: &StoredResumes) {
    if stored.resumes.is_empty() {
        return out.line(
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
    out.table(["ID", "CHUNKS", "INGESTED", "FROM"], rows);
}

pub(in crate::frontend::cli) fn reindexed(
    out: &mut Printout,
    Reindexed {
        reindexed,
        model,
        store,
        failures,
    }: &Reindexed,
) {
    out.line(
        Tone::Plain,
        &format!(
            "Reindexed {} with {model} in {store}.",
            count(*reindexed, "resume")
        ),
    );
    out.warnings(failures);
}

pub(in crate::frontend::cli) fn deleted(out: &mut Printout, deleted: &DeletedResume) {
    out.line(Tone::Plain, &format!("Deleted `{}`.", deleted.deleted));
}
