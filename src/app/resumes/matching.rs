//! Retrieval without judgement: the resume's nearest lines for a query, or for each requirement of
//! a posting.

use std::collections::HashSet;

use jobfit_base::{
    error::{Error, Result},
    text::fence::{self, Untrusted},
};
use jobfit_engine::{
    fit::TermIndex,
    posting::{Need, Posting},
    resume::{RoleSummary, SectionKind},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{OpenResume, Resumes};
#[cfg(doc)]
use crate::app::App;
use crate::{app::inputs::text_or_null, store::vectors::nearest};

/// The MCP resource that says how a verdict is reached.
pub(crate) const RUBRIC_URI: &str = "job-fit://rubric";
/// How many of the nearest vectors compete with the exact-term matches.
const VECTOR_CANDIDATES: usize = 50;
const EVIDENCE_PER_REQUIREMENT: usize = 3;
const MAX_DUTIES: usize = 100;
const CHUNKS_PER_POSTING: usize = 8;
const DEFAULT_SEARCH_RESULTS: usize = 5;
const SCORE_NOTE: &str = "retrieval_score is the best cosine between a requirement and a line of \
                          the resume. It is no judgement of fit.";

/// The arguments of [`App::match_job`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MatchJob {
    /// The whole posting, as text, Markdown or HTML.
    #[serde(default, deserialize_with = "text_or_null")]
    pub job_description: String,
    /// The posting's address. It is fetched if there is no job_description, and otherwise only handed back.
    pub source_url: Option<String>,
    /// Default: the resume ingested last.
    pub resume_id: Option<String>,
}

/// A posting's requirements, each with the nearest lines of a resume.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct JobMatch {
    /// How to treat the fenced text in this result.
    pub notice: &'static str,
    /// The posting, fenced.
    pub job_description: String,
    /// As it was given.
    pub source_url: Option<String>,
    /// The resume that was searched.
    pub resume_id: String,
    /// The best cosine between a requirement and a line of the resume. No judgement of fit.
    pub retrieval_score: f32,
    /// What the score does and does not mean.
    pub retrieval_score_note: &'static str,
    /// The lines nearest to any requirement, nearest first.
    pub retrieved_chunks: Vec<RetrievedChunk>,
    /// In the posting's order.
    pub requirements: Vec<RequirementEvidence>,
    /// The resource that says how to judge fit from this evidence.
    pub rubric: &'static str,
    /// What could not be read, or was left out.
    pub warnings: Vec<String>,
}

impl JobMatch {
    /// The form that the public API and `--json` promise. The use case itself gives plain text.
    pub(crate) fn fenced(mut self) -> Self {
        self.job_description = Untrusted::posting(self.job_description).with_notice();
        for requirement in &mut self.requirements {
            requirement.text = Untrusted::posting(&requirement.text).to_string();
        }
        self
    }
}

/// One requirement and what was retrieved for it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RequirementEvidence {
    /// The posting's own bullet or sentence, fenced.
    pub text: String,
    /// Whether it is required or preferred.
    pub need: Need,
    /// Best first. A line may be near without meeting the requirement.
    pub evidence: Vec<RetrievedChunk>,
}

/// A bullet or short paragraph of a resume.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RetrievedChunk {
    /// The same for as long as the text is.
    pub chunk_id: String,
    /// The resume's own words.
    pub text: String,
    /// The cosine to the query.
    pub similarity: f32,
    /// The resume's words that name what the query names.
    pub matched_terms: Vec<String>,
    /// The part of the resume that it stands in.
    pub section: SectionKind,
    /// The job that it describes.
    pub role: Option<RoleSummary>,
}

/// The arguments of [`App::search_resume`].
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SearchResume {
    /// A skill, phrase or question.
    pub query: String,
    /// Default: the resume ingested last.
    pub resume_id: Option<String>,
    /// How many lines to return; 5 by default, 50 at most.
    #[serde(alias = "top_k")]
    pub limit: Option<usize>,
}

/// The lines of one resume that answer a query best.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SearchResults {
    /// The resume that was searched.
    pub resume_id: String,
    /// Best first, by meaning and exact terms together.
    pub results: Vec<RetrievedChunk>,
}

impl Resumes {
    pub async fn match_job(&self, request: MatchJob) -> Result<JobMatch> {
        let resume = self.stored(request.resume_id.as_deref()).await?;
        let text = Some(request.job_description);
        let posting = self.inputs.posting_from(text, request.source_url).await?;
        self.match_posting(&resume, posting).await
    }

    pub(crate) async fn match_posting(
        &self,
        resume: &OpenResume,
        posting: Posting,
    ) -> Result<JobMatch> {
        let requirements = posting.requirements.iter();
        let mut queries: Vec<_> = requirements.map(|item| item.text.as_str()).collect();
        let mut warnings = posting.warnings.clone();
        if queries.is_empty() {
            let others = posting.title.iter().chain(&posting.duties);
            queries = others.take(MAX_DUTIES).map(String::as_str).collect();
            let warning = "with no requirements to go by, the title and duties were searched for";
            warnings.push(warning.to_owned());
        }
        let found = self.retrieve(resume, &queries).await?;

        let mut retrieved_chunks = found.concat();
        retrieved_chunks.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
        let mut seen = HashSet::new();
        retrieved_chunks.retain(|chunk| seen.insert(chunk.chunk_id.clone()));
        retrieved_chunks.truncate(CHUNKS_PER_POSTING);
        let mut requirements = Vec::new();
        for (requirement, mut evidence) in posting.requirements.into_iter().zip(found) {
            evidence.truncate(EVIDENCE_PER_REQUIREMENT);
            requirements.push(RequirementEvidence {
                text: requirement.text,
                need: requirement.need,
                evidence,
            });
        }
        Ok(JobMatch {
            notice: fence::NOTICE,
            job_description: posting.text,
            source_url: posting.source_url,
            resume_id: resume.indexed.id.clone(),
            retrieval_score: retrieved_chunks.first().map_or(0.0, |best| best.similarity),
            retrieval_score_note: SCORE_NOTE,
            retrieved_chunks,
            requirements,
            rubric: RUBRIC_URI,
            warnings,
        })
    }

    pub async fn search_resume(&self, request: SearchResume) -> Result<SearchResults> {
        let resume = self.stored(request.resume_id.as_deref()).await?;
        self.search(&resume, &request.query, request.limit).await
    }

    pub(crate) async fn search(
        &self,
        resume: &OpenResume,
        query: &str,
        limit: Option<usize>,
    ) -> Result<SearchResults> {
        if query.trim().is_empty() {
            let hint = "Name a skill or a phrase to look for.";
            return Err(Error::invalid("the query is empty", hint));
        }
        let mut results = self.retrieve(resume, &[query]).await?.concat();
        let limit = limit.unwrap_or(DEFAULT_SEARCH_RESULTS);
        results.truncate(limit.clamp(1, VECTOR_CANDIDATES));
        let resume_id = resume.indexed.id.clone();
        Ok(SearchResults { resume_id, results })
    }

    /// For each query: the chunks that are near it or share its terms, best first.
    async fn retrieve(
        &self,
        resume: &OpenResume,
        queries: &[&str],
    ) -> Result<Vec<Vec<RetrievedChunk>>> {
        let (indexed, vocabulary) = (&resume.indexed, self.inputs.vocabulary()?);
        let vectors = self.embedder.embed(queries, &self.progress).await?;
        let hits = if resume.is_in_store {
            let search = self.store.search(&indexed.id, &vectors, VECTOR_CANDIDATES);
            search.await?
        } else {
            nearest(&indexed.chunks, &vectors, VECTOR_CANDIDATES)
        };
        let texts = indexed.chunks.iter().map(|chunk| chunk.chunk.text.as_str());
        let terms = TermIndex::new(texts, &vocabulary);
        let role = |position: Option<usize>| indexed.record.resume.roles.get(position?);
        let mut found = Vec::new();
        for ((query, vector), hits) in queries.iter().zip(&vectors).zip(hits) {
            let mut ranked = Vec::new();
            for (chunk, shared) in indexed.chunks.iter().zip(terms.search(query)) {
                let similarity = match hits.iter().find(|hit| hit.chunk_id == chunk.id) {
                    Some(hit) => hit.similarity,
                    None if shared.terms.is_empty() => continue,
                    None => chunk.vector.cosine(vector),
                };
                let retrieved = RetrievedChunk {
                    chunk_id: chunk.id.clone(),
                    text: chunk.chunk.text.clone(),
                    similarity,
                    matched_terms: shared.terms,
                    section: chunk.chunk.section,
                    role: role(chunk.chunk.role).map(RoleSummary::of),
                };
                ranked.push((similarity + shared.bonus, retrieved));
            }
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            found.push(ranked.into_iter().map(|(_, chunk)| chunk).collect());
        }
        Ok(found)
    }
}
