//! Ingested and stored resumes.

use jobfit_base::text::count;

use super::{Printout, Tone};
use crate::app::{DeletedResume, Ingested, Reindexed, StoredResumes};

pub(crate) fn ingested(out: &mut Printout, source: &str, ingested: &Ingested) {
    let summary = format!(
        "{source} as `{}`: {}, {} ({} embedded)",
        ingested.resume_id,
        count(ingested.roles.len(), "role"),
        count(ingested.chunks, "chunk"),
        ingested.embedded
    );
    match ingested.replaced {
        true => out.tagged(Tone::Good, "Replaced ", &summary),
        false => out.tagged(Tone::Good, "Stored ", &summary),
    }
    for role in &ingested.roles {
        out.bullet(&role.to_string());
    }
    out.warnings(&ingested.warnings);
}

pub(crate) fn stored(out: &mut Printout, stored: &StoredResumes) {
    if stored.resumes.is_empty() {
        return out.plain("No resume is stored. Add one with `jobfit ingest YOUR_RESUME.pdf`.");
    }
    let rows = stored.resumes.iter().map(|resume| {
        let mark = if resume.default { " (default)" } else { "" };
        [
            (Tone::Strong, format!("{}{mark}", resume.resume_id)),
            (Tone::Plain, resume.chunks.to_string()),
            (Tone::Plain, resume.ingested_at.clone()),
            (Tone::Plain, resume.source.clone()),
        ]
    });
    out.table(["ID", "CHUNKS", "INGESTED", "FROM"], rows);
}

pub(crate) fn reindexed(out: &mut Printout, result: &Reindexed) {
    let Reindexed { model, store, .. } = result;
    let resumes = count(result.reindexed, "resume");
    out.plain(&format!("Reindexed {resumes} with {model} in {store}."));
    out.warnings(&result.failures);
}

pub(crate) fn deleted(out: &mut Printout, deleted: &DeletedResume) {
    out.plain(&format!("Deleted `{}`.", deleted.deleted));
}
