//! The tools and resources that hand out parts of the profile. What the profile lacks is not
//! offered.

use std::{
    future::ready,
    sync::{Arc, LazyLock},
};

use jobfit_base::{
    error::Result,
    text::{
        fence::{self, Trust},
        fold,
    },
};
use schemars::JsonSchema;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{Resource, Tool};
use crate::{publish::profile::ProfileContent, services::mcp::arguments::NoArguments};

#[derive(Deserialize, JsonSchema)]
struct ProjectFilter {
    /// Only those with this tag.
    tag: Option<String>,
    featured_only: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct WritingFilter {
    /// Only what appeared there.
    platform: Option<String>,
    limit: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
struct ExperienceFilter {
    current_only: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct SkillFilter {
    /// An unknown category gives all of them.
    category: Option<String>,
}

const RESUME_TEXT: &str = "resume_text";

/// The values that are both a tool, `get_NAME`, and a resource. `NAME_url` is the link `NAME`.
const FACTS: [(&str, &str); 6] = [
    (RESUME_TEXT, "The whole resume, as text"),
    ("resume_url", "Where the resume can be downloaded"),
    ("linkedin_url", "The LinkedIn page"),
    ("github_url", "The GitHub page"),
    ("website_url", "The personal website"),
    ("website_text", "The text of the personal website"),
];

/// A function that gives the value of one of [`FACTS`], or `None` if the profile lacks it. A resume
/// that the profile does not state is written from the rest on first use.
fn reader(
    name: &str,
    content: &Arc<ProfileContent>,
) -> Option<impl Fn() -> Result<String> + Send + Sync + use<>> {
    let stated = match name {
        RESUME_TEXT => content.has_resume().then(|| content.resume_text.clone())?,
        "website_text" => Some(content.website_text.clone()?),
        link => Some(content.link(link.strip_suffix("_url")?)?.to_owned()),
    };
    let content = content.clone();
    let text = LazyLock::new(move || match stated {
        Some(text) => Ok(text),
        None => content.resume().map(|resume| resume.text),
    });
    Some(move || (*text).clone().map(|text| fence::escape_tags(&text)))
}

/// The resources of the values in [`FACTS`]. Each is gated if its tool is.
pub(super) fn resources(content: &Arc<ProfileContent>, tools: &[Tool]) -> Vec<Resource> {
    let resource = |(name, description): (&str, &str)| {
        let uri = format!("candidate-info://{}", name.replace('_', "-"));
        let gated = tools
            .iter()
            .any(|tool| tool.gated && tool.name().strip_prefix("get_") == Some(name));
        Some(Resource {
            gated,
            ..Resource::computed(&uri, description, reader(name, content)?)
        })
    };
    FACTS.into_iter().filter_map(resource).collect()
}

/// A tool that answers at once from `from`, with no fence tag left in its result.
pub(super) fn profile_tool<
    T: Send + Sync + 'static,
    In: DeserializeOwned + JsonSchema + 'static,
>(
    name: &str,
    description: &str,
    from: &Arc<T>,
    read: fn(&T, In) -> Result<Value>,
) -> Tool {
    let from = from.clone();
    Tool::new(name, description, move |arguments| {
        ready(read(&from, arguments).and_then(|json| fence::render(&json, |_| Trust::Own)))
    })
}

/// Whether `wanted` is empty or, ignoring case, one of `own`.
fn passes_filter<'a>(wanted: &Option<String>, own: impl IntoIterator<Item = &'a String>) -> bool {
    let wanted = wanted.as_deref().map(fold).unwrap_or_default();
    wanted.is_empty() || own.into_iter().any(|own| fold(own) == wanted)
}

pub(super) fn profile_tools(content: &Arc<ProfileContent>) -> Vec<Tool> {
    let profile = profile_tool(
        "get_profile",
        "Who this is: name, tagline, bio, location, links and contact.",
        content,
        |content, _: NoArguments| Ok(json!(content.profile)),
    );
    let projects = profile_tool(
        "get_projects",
        "The person's projects, with tags and links.",
        content,
        |content, only: ProjectFilter| {
            let mut projects = content.projects.clone();
            projects.retain(|project| passes_filter(&only.tag, &project.tags));
            projects.retain(|project| project.featured || only.featured_only != Some(true));
            Ok(json!(projects))
        },
    );
    let writing = profile_tool(
        "get_writing",
        "What the person has written or presented.",
        content,
        |content, only: WritingFilter| {
            let mut pieces = content.writing.clone();
            pieces.retain(|piece| passes_filter(&only.platform, &piece.platform));
            pieces.truncate(only.limit.unwrap_or(usize::MAX));
            Ok(json!(pieces))
        },
    );
    let experience = profile_tool(
        "get_experience",
        "The roles held, with dates and highlights.",
        content,
        |content, only: ExperienceFilter| {
            let mut jobs = content.experience.clone();
            jobs.retain(|job| job.current || only.current_only != Some(true));
            Ok(json!(jobs))
        },
    );
    let skills = profile_tool(
        "get_skills",
        "The person's skills, by category.",
        content,
        |content, only: SkillFilter| {
            let mut skills = content.skills.clone();
            let is_wanted = |category: &String| passes_filter(&only.category, [category]);
            if skills.keys().any(is_wanted) {
                skills.retain(|category, _| is_wanted(category));
            }
            Ok(skills.into())
        },
    );
    let optional = [
        (projects, content.projects.is_empty()),
        (writing, content.writing.is_empty()),
        (experience.gated(), content.experience.is_empty()),
        (skills.gated(), content.skills.is_empty()),
    ];
    let facts = FACTS.into_iter().filter_map(|(name, description)| {
        let read = reader(name, content)?;
        let run = move |_: NoArguments| ready(read());
        let mut tool = Tool::new(&format!("get_{name}"), &format!("{description}."), run);
        tool.gated = name == RESUME_TEXT;
        Some(tool)
    });
    let present = optional
        .into_iter()
        .filter_map(|(tool, is_empty)| (!is_empty).then_some(tool));
    [profile].into_iter().chain(present).chain(facts).collect()
}
