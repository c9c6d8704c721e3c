//! The built-in tools and resources that read the profile. What the profile lacks is not offered.

use std::{future::ready, sync::Arc, time::Duration};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::{Config, Resource, Tool};
use crate::{
    Error, Result,
    mcp::ForModel,
    profile::{Content, Evidence, History},
    text::fold,
};

const DEFAULT_RESULTS: usize = 5;
const MAX_RESULTS: usize = 25;
const LONGEST_QUEUE: Duration = Duration::from_secs(20);
/// The parts of a verdict that concern an employer.
const FIT_KEYS: [&str; 11] = [
    "notice",
    "title",
    "bucket",
    "score",
    "deciding_reason",
    "requirements",
    "gate_failures",
    "domain_match",
    "scope_match",
    "demotion_count",
    "judge",
];

#[derive(Deserialize, JsonSchema)]
struct Nothing {}

#[derive(Deserialize, JsonSchema)]
struct Projects {
    /// Only those with this tag.
    tag: Option<String>,
    featured_only: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct Writing {
    /// Only what appeared there.
    platform: Option<String>,
    limit: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
struct Experience {
    current_only: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct Skills {
    /// An unknown category gives all of them.
    category: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Words {
    /// Each word must stand in a bullet, or in its role or company. Case is ignored.
    query: String,
}

#[derive(Deserialize, JsonSchema)]
struct Meaning {
    query: String,
    /// How many bullets to return: 5 by default, 25 at most.
    #[serde(rename = "topK", alias = "top_k")]
    limit: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
struct Company {
    company: String,
}

#[derive(Deserialize, JsonSchema)]
struct Role {
    job_title: String,
    /// The whole posting, with its requirements.
    job_description: String,
    /// More requirements, with commas between them.
    key_requirements: Option<String>,
}

/// A value that is both a tool, `get_NAME`, and a resource.
#[derive(Clone, Copy)]
enum Fact {
    ResumeText,
    WebsiteText,
    Link(&'static str),
}

const FACTS: [(&str, &str, Fact); 6] = [
    ("resume_text", "The whole resume, as text", Fact::ResumeText),
    ("resume_url", "Where the resume can be downloaded", Fact::Link("resume")),
    ("linkedin_url", "The LinkedIn page", Fact::Link("linkedin")),
    ("github_url", "The GitHub page", Fact::Link("github")),
    ("website_url", "The personal website", Fact::Link("website")),
    ("website_text", "The text of the personal website", Fact::WebsiteText),
];

impl Fact {
    /// None if the profile lacks it.
    fn reader(self, content: &Arc<Content>) -> Option<impl Fn() -> Result<String> + Send + Sync + use<>> {
        let stated = match self {
            Self::ResumeText => content.has_resume().then(|| content.resume_text.clone())?,
            Self::WebsiteText => Some(content.website_text.clone()?),
            Self::Link(name) => Some(content.link(name)?.to_owned()),
        };
        let (content, text) = (content.clone(), std::sync::OnceLock::new());
        Some(move || text.get_or_init(|| stated.clone().map_or_else(|| Ok(content.resume()?.text), Ok)).clone())
    }
}

/// Each is gated if its tool is.
pub(super) fn resources(content: &Arc<Content>, tools: &[Tool]) -> Vec<Resource> {
    let resource = |(name, description, fact): (&str, &str, Fact)| {
        let uri = format!("candidate-info://{}", name.replace('_', "-"));
        let gated = tools.iter().any(|tool| tool.gated && tool.name().strip_prefix("get_") == Some(name));
        Some(Resource { gated, ..Resource::made_by(&uri, description, fact.reader(content)?) })
    };
    FACTS.into_iter().filter_map(resource).collect()
}

fn reading<T: Send + Sync + 'static, In: serde::de::DeserializeOwned + JsonSchema + 'static>(
    name: &str,
    description: &str,
    from: &Arc<T>,
    read: fn(&T, In) -> Result<Value>,
) -> Tool {
    let from = from.clone();
    Tool::new(name, description, move |arguments| ready(read(&from, arguments)))
}

fn is_any<'a>(wanted: &Option<String>, own: impl IntoIterator<Item = &'a String>) -> bool {
    let wanted = wanted.as_deref().map(fold).unwrap_or_default();
    wanted.is_empty() || own.into_iter().any(|own| fold(own) == wanted)
}

/// The tools that hand out parts of the profile as they are.
pub(super) fn about(content: &Arc<Content>) -> Vec<Tool> {
    let profile = reading(
        "get_profile",
        "Who this is: name, tagline, bio, location, links and contact.",
        content,
        |content, _: Nothing| Ok(json!(content.profile)),
    );
    let projects =
        reading("get_projects", "The person's projects, with tags and links.", content, |content, only: Projects| {
            let projects = content.projects.iter().filter(|project| is_any(&only.tag, &project.tags));
            Ok(projects
                .filter(|project| project.featured || only.featured_only != Some(true))
                .map(|project| json!(project))
                .collect())
        });
    let writing =
        reading("get_writing", "What the person has written or presented.", content, |content, only: Writing| {
            let pieces = content.writing.iter().filter(|piece| is_any(&only.platform, &piece.platform));
            Ok(pieces.take(only.limit.unwrap_or(usize::MAX)).map(|piece| json!(piece)).collect())
        });
    let experience = reading(
        "get_experience",
        "The roles held, with dates and highlights.",
        content,
        |content, only: Experience| {
            Ok(content
                .experience
                .iter()
                .filter(|job| job.current || only.current_only != Some(true))
                .map(|job| json!(job))
                .collect())
        },
    );
    let skills = reading("get_skills", "The person's skills, by category.", content, |content, only: Skills| {
        let mut skills = content.skills.clone();
        if skills.keys().any(|category| is_any(&only.category, [category])) {
            skills.retain(|category, _| is_any(&only.category, [category]));
        }
        Ok(skills.into())
    });
    let optional = [
        (projects, content.projects.is_empty()),
        (writing, content.writing.is_empty()),
        (experience.gated(), content.experience.is_empty()),
        (skills.gated(), content.skills.is_empty()),
    ];
    let facts = FACTS.into_iter().filter_map(|(name, description, fact)| {
        let read = fact.reader(content)?;
        let tool = Tool::new(&format!("get_{name}"), &format!("{description}."), move |_: Nothing| ready(read()));
        Some(if matches!(fact, Fact::ResumeText) { tool.gated() } else { tool })
    });
    let present = optional.into_iter().filter_map(|(tool, is_empty)| (!is_empty).then_some(tool));
    [profile].into_iter().chain(present).chain(facts).collect()
}

/// The tools that answer a question about the person's history.
pub(super) fn history(content: &Arc<Content>, history: Arc<History>, config: &Config) -> Vec<Tool> {
    let inference = Inference {
        evidence: Arc::new(Evidence::new(content.clone(), history.clone(), config.model.clone())),
        turns: Arc::new(Semaphore::new(config.limits.concurrent_inference)),
    };
    let mut tools = Vec::new();
    if !history.bullets.is_empty() {
        let description = "Find the bullets that hold these exact words, each with its role, company and dates.";
        tools.push(reading("query_resume_history", description, &history, |history, words: Words| {
            let found = history.with_words(&words.query)?;
            Ok(json!({ "total": found.len(), "results": found[..found.len().min(MAX_RESULTS)] }))
        }));
        let description =
            "Find the bullets nearest in meaning to a question, each with its role, dates and cosine score.";
        let inference = inference.clone();
        tools.push(Tool::new("semantic_search_history", description, move |meaning: Meaning| {
            inference.clone().run(move |evidence| async move {
                let limit = meaning.limit.unwrap_or(DEFAULT_RESULTS).clamp(1, MAX_RESULTS);
                Ok(json!({ "results": evidence.search(&meaning.query, limit).await? }))
            })
        }));
    }
    if !content.experience.is_empty() {
        tools.push(reading(
            "get_company_deep_dive",
            "Every role held at one company, in full.",
            &history,
            |history, at: Company| {
                let roles = history.at_company(&at.company)?;
                Ok(json!({ "company": roles[0].company, "roles": roles }))
            },
        ));
    }
    if content.has_resume() {
        let description = "Check a job against the resume: each requirement is met, partial, missing or unknown, with \
                           exact quotes. Missing means that the resume does not show it, so ask the person.";
        let clock = config.clock;
        tools.push(Tool::new("assess_role_fit", description, move |role: Role| {
            inference.clone().run(move |evidence| async move {
                let verdict = evidence.assess(role.job_title.clone(), role.posting(), clock.today()).await?;
                let mut verdict = verdict.into_value()?;
                Ok(FIT_KEYS.into_iter().map(|key| (key, verdict[key].take())).collect())
            })
        }));
    }
    tools.into_iter().map(Tool::gated).collect()
}

impl Role {
    fn posting(&self) -> String {
        let more = self.key_requirements.iter().flat_map(|list| list.split(',')).filter(|item| !item.trim().is_empty());
        let more: String = more.map(|item| format!("\n- {}", item.trim())).collect();
        let heading = if more.is_empty() { "" } else { "\n\nRequirements" };
        format!("{}{heading}{more}", self.job_description)
    }
}

#[derive(Clone)]
struct Inference {
    evidence: Arc<Evidence>,
    turns: Arc<Semaphore>,
}

impl Inference {
    /// Waits for a turn, which lasts until the work is done even if the caller has gone.
    async fn run<Work>(self, work: impl FnOnce(Arc<Evidence>) -> Work) -> Result<Value>
    where
        Work: Future<Output = Result<Value>> + Send + 'static,
    {
        let Ok(Ok(turn)) = tokio::time::timeout(LONGEST_QUEUE, self.turns.acquire_owned()).await else {
            return Err(Error::invalid("the server is busy", "Try again in a minute, or use query_resume_history."));
        };
        let work = work(self.evidence);
        tokio::spawn(async move { (work.await, turn).0 }).await.map_err(Error::internal)?
    }
}
