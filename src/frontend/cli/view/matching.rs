//! Retrieved lines of a resume.

use jobfit_engine::posting::Need;

use super::{Printout, Tone};
use crate::app::{JobMatch, RetrievedChunk, SearchResults};

const LINES_PER_REQUIREMENT: usize = 2;

pub(crate) fn job_match(out: &mut Printout, source: &str, found: &JobMatch) {
    out.strong(&format!("{source} against `{}`", found.resume_id));
    out.faint(&format!(
        "Retrieval score {:.2}: the best cosine, and no judgement of fit.",
        found.retrieval_score
    ));
    for requirement in &found.requirements {
        let need = if requirement.need == Need::Required {
            "required"
        } else {
            "preferred"
        };
        out.blank();
        out.labelled(
            Tone::Faint,
            &format!("{need:<10} "),
            Tone::Strong,
            &requirement.text,
        );
        requirement
            .evidence
            .iter()
            .take(LINES_PER_REQUIREMENT)
            .for_each(|line| chunk(out, line));
    }
    if found.requirements.is_empty() {
        found
            .retrieved_chunks
            .iter()
            .for_each(|line| chunk(out, line));
    }
    out.warnings(&found.warnings);
}

pub(crate) fn search_results(out: &mut Printout, found: &SearchResults) {
    out.strong(&format!("In `{}`", found.resume_id));
    found.results.iter().for_each(|line| chunk(out, line));
}

fn chunk(out: &mut Printout, chunk: &RetrievedChunk) {
    out.labelled(
        Tone::Faint,
        &format!("{:>9.2}  ", chunk.similarity),
        Tone::Plain,
        &chunk.text,
    );
    let role = chunk.role.as_ref().map(ToString::to_string);
    let terms = (!chunk.matched_terms.is_empty())
        .then(|| format!("names {}", chunk.matched_terms.join(", ")));
    let notes: Vec<_> = role.into_iter().chain(terms).collect();
    if !notes.is_empty() {
        out.indented(&" ".repeat(11), Tone::Faint, &notes.join(" · "));
    }
}
