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
        out.blank();
        let need = match requirement.need {
            Need::Required => "required   ",
            Need::Preferred => "preferred  ",
        };
        out.labelled(Tone::Faint, need, Tone::Strong, &requirement.text);
        for line in requirement.evidence.iter().take(LINES_PER_REQUIREMENT) {
            chunk(out, line);
        }
    }
    if found.requirements.is_empty() {
        for line in &found.retrieved_chunks {
            chunk(out, line);
        }
    }
    out.warnings(&found.warnings);
}

pub(crate) fn search_results(out: &mut Printout, found: &SearchResults) {
    out.strong(&format!("In `{}`", found.resume_id));
    found.results.iter().for_each(|line| chunk(out, line));
}

fn chunk(out: &mut Printout, chunk: &RetrievedChunk) {
    let similarity = format!("{:>9.2}  ", chunk.similarity);
    out.tagged(Tone::Faint, &similarity, &chunk.text);
    let role = chunk.role.as_ref().map(ToString::to_string);
    let terms = (!chunk.matched_terms.is_empty())
        .then(|| format!("names {}", chunk.matched_terms.join(", ")));
    let notes: Vec<_> = role.into_iter().chain(terms).collect();
    if !notes.is_empty() {
        out.indented(&" ".repeat(11), Tone::Faint, &notes.join(" · "));
    }
}
