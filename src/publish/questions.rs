//! The tools that answer a question about the person's history.

use std::{sync::Arc, time::Duration};

use jobfit_base::{
    error::{Error, Result},
    text::fence::{self, Trust},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::{Config, Tool, tools::profile_tool};
use crate::{
    publish::profile::{ProfileContent, ProfileMatcher, WorkHistory},
    services::mcp::result::ForModel,
};

const DEFAULT_RESULTS: usize = 5;
const MAX_RESULTS: usize = 25;
const LONGEST_QUEUE: Duration = Duration::from_secs(20);
/// The parts of a verdict that concern an employer.
const FIT_KEYS: [&str; 12] = [
    "notice",
    "title",
    "bucket",
    "score",
    "deciding_reason",
    "requirements",
    "doubtful",
    "gate_failures",
    "domain_match",
    "scope_match",
    "demotion_count",
    "judge",
];

#[derive(Deserialize, JsonSchema)]
struct WordQuery {
    /// Each word must stand in a bullet, or in its role or company. Case is ignored.
    query: String,
}

#[derive(Deserialize, JsonSchema)]
struct SemanticQuery {
    query: String,
    /// How many bullets to return: 5 by default, 25 at most.
    #[serde(rename = "topK", alias = "top_k")]
    limit: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
struct CompanyQuery {
    company: String,
}

#[derive(Deserialize, JsonSchema)]
struct RoleToAssess {
    job_title: String,
    /// The whole posting, with its requirements.
    job_description: String,
    /// More requirements, with commas between them.
    key_requirements: Option<String>,
}

pub(super) fn tools(content: &Arc<ProfileContent>, config: &Config) -> Vec<Tool> {
    let history = Arc::new(WorkHistory::of(content));
    let matcher = ProfileMatcher::new(content.clone(), history.clone(), config.model.clone());
    let inference = InferenceQueue {
        matcher: Arc::new(matcher),
        slots: Arc::new(Semaphore::new(config.limits.concurrent_inference)),
    };
    let mut tools = Vec::new();
    if !history.bullets.is_empty() {
        let description =
            "Find the bullets that hold these exact words, each with its role, company and dates.";
        tools.push(profile_tool("query_resume_history", description, &history, |history, words: WordQuery| {
            let found = history.with_words(&words.query)?;
            Ok(json!({ "total": found.len(), "results": found[..found.len().min(MAX_RESULTS)] }))
        }));
        let description = "Find the bullets nearest in meaning to a question, each with its role, \
                           dates and cosine score.";
        let inference = inference.clone();
        let search = move |meaning: SemanticQuery| {
            inference.clone().run(move |matcher| async move {
                let limit = meaning.limit.unwrap_or(DEFAULT_RESULTS);
                let results = matcher.search(&meaning.query, limit.clamp(1, MAX_RESULTS));
                fence::render(&json!({ "results": results.await? }), |_| Trust::Own)
            })
        };
        tools.push(Tool::new("semantic_search_history", description, search));
    }
    if !content.experience.is_empty() {
        tools.push(profile_tool(
            "get_company_deep_dive",
            "Every role held at one company, in full.",
            &history,
            |history, at: CompanyQuery| {
                let roles = history.at_company(&at.company)?;
                Ok(json!({ "company": roles[0].company, "roles": roles }))
            },
        ));
    }
    if content.has_resume() {
        let description = "Check a job against the resume: each requirement is met, partial, \
                           missing or unknown, with exact quotes. Missing means that the resume \
                           does not show it, so ask the person.";
        let clock = config.clock;
        let assess = move |role: RoleToAssess| {
            inference.clone().run(move |matcher| async move {
                let verdict = matcher.assess(role.job_title.clone(), role.posting(), clock.today());
                let mut verdict = verdict.await?.render()?;
                let fields = FIT_KEYS.map(|key| (key, verdict[key].take()));
                Ok(Value::from_iter(fields))
            })
        };
        tools.push(Tool::new("assess_role_fit", description, assess));
    }
    tools.into_iter().map(Tool::gated).collect()
}

impl RoleToAssess {
    fn posting(&self) -> String {
        let items = self.key_requirements.as_deref().unwrap_or("").split(',');
        let items = items.map(str::trim).filter(|item| !item.is_empty());
        let more: String = items.map(|item| format!("\n- {item}")).collect();
        match more.is_empty() {
            true => self.job_description.clone(),
            false => format!("{}\n\nRequirements{more}", self.job_description),
        }
    }
}

/// Limits how many calls run the model at once.
#[derive(Clone)]
struct InferenceQueue {
    matcher: Arc<ProfileMatcher>,
    slots: Arc<Semaphore>,
}

impl InferenceQueue {
    /// Waits for a free slot and runs `work`, or fails as busy. The slot is held until the work is
    /// done even if the caller has gone, so that hanging up does not get round the limit.
    async fn run<Work>(self, work: impl FnOnce(Arc<ProfileMatcher>) -> Work) -> Result<Value>
    where
        Work: Future<Output = Result<Value>> + Send + 'static,
    {
        let Ok(Ok(slot)) = tokio::time::timeout(LONGEST_QUEUE, self.slots.acquire_owned()).await
        else {
            let hint = "Try again in a minute, or use query_resume_history.";
            return Err(Error::invalid("the server is busy", hint));
        };
        let work = work(self.matcher);
        tokio::spawn(async move { (work.await, slot).0 })
            .await
            .map_err(Error::internal)?
    }
}
