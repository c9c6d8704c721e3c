//! The tools and resources that hand out parts of the profile. What the profile lacks is not
//! offered.

use std::{future::ready, sync::Arc};

use jobfit_base::{
    error::Result,
    text::{
        fence::{self, Trust},
        fold,
    },
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Resource, Tool};
use crate::{publish::profile::Content, services::mcp::arguments::NoArguments};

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

/// A value that is both a tool, `get_NAME`, and a resource.
#[derive(Clone, Copy)]
enum Fact {
    ResumeText,
    WebsiteText,
    Link(&'static str),
}

const FACTS: [(&str, &str, Fact); 6] = [
    ("resume_text", "The whole resume, as text", Fact::ResumeText),
    (
        "resume_url",
        "Where the resume can be downloaded",
        Fact::Link("resume"),
    ),
    ("linkedin_url", "The LinkedIn page", Fact::Link("linkedin")),
    ("github_url", "The GitHub page", Fact::Link("github")),
    ("website_url", "The personal website", Fact::Link("website")),
    (
        "website_text",
        "The text of the personal website",
        Fact::WebsiteText,
    ),
];

impl Fact {
    /// None if the profile lacks it.
    fn reader(
        self,
        content: &Arc<Content>,
    ) -> Option<impl Fn() -> Result<String> + Send + Sync + use<>> {
        let stated = match self {
            Self::ResumeText => content.has_resume().then(|| content.resume_text.clone())?,
            Self::WebsiteText => Some(content.website_text.clone()?),
            Self::Link(name) => Some(content.link(name)?.to_owned()),
        };
        let (content, text) = (content.clone(), std::sync::OnceLock::new());
        Some(move || {
            text.get_or_init(|| {
                stated
                    .clone()
                    .map_or_else(|| content.resume().map(|resume| resume.text), Ok)
                    .map(|text| fence::escape_tags(&text))
            })
            .clone()
        })
    }
}

/// Each is gated if its tool is.
pub(super) fn resources(content: &Arc<Content>, tools: &[Tool]) -> Vec<Resource> {
    let resource = |(name, description, fact): (&str, &str, Fact)| {
        let uri = format!("candidate-info://{}", name.replace('_', "-"));
        let gated = tools
            .iter()
            .any(|tool| tool.gated && tool.name().strip_prefix("get_") == Some(name));
        Some(Resource {
            gated,
            ..Resource::made_by(&uri, description, fact.reader(content)?)
        })
    };
    FACTS.into_iter().filter_map(resource).collect()
}

pub(super) fn reading<
    T: Send + Sync + 'static,
    In: serde::de::DeserializeOwned + JsonSchema + 'static,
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

fn is_any<'a>(wanted: &Option<String>, own: impl IntoIterator<Item = &'a String>) -> bool {
    let wanted = wanted.as_deref().map(fold).unwrap_or_default();
    wanted.is_empty() || own.into_iter().any(|own| fold(own) == wanted)
}

pub(super) fn about(content: &Arc<Content>) -> Vec<Tool> {
    let profile = reading(
        "get_profile",
        "Who this is: name, tagline, bio, location, links and contact.",
        content,
        |content, _: NoArguments| Ok(json!(content.profile)),
    );
    let projects = reading(
        "get_projects",
        "The person's projects, with tags and links.",
        content,
        |content, only: Projects| {
            let projects = content
                .projects
                .iter()
                .filter(|project| is_any(&only.tag, &project.tags));
            Ok(projects
                .filter(|project| project.featured || only.featured_only != Some(true))
                .map(|project| json!(project))
                .collect())
        },
    );
    let writing = reading(
        "get_writing",
        "What the person has written or presented.",
        content,
        |content, only: Writing| {
            let pieces = content
                .writing
                .iter()
                .filter(|piece| is_any(&only.platform, &piece.platform));
            Ok(pieces
                .take(only.limit.unwrap_or(usize::MAX))
                .map(|piece| json!(piece))
                .collect())
        },
    );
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
    let skills = reading(
        "get_skills",
        "The person's skills, by category.",
        content,
        |content, only: Skills| {
            let mut skills = content.skills.clone();
            if skills
                .keys()
                .any(|category| is_any(&only.category, [category]))
            {
                skills.retain(|category, _| is_any(&only.category, [category]));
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
    let facts = FACTS.into_iter().filter_map(|(name, description, fact)| {
        let read = fact.reader(content)?;
        let tool = Tool::new(
            &format!("get_{name}"),
            &format!("{description}."),
            move |_: NoArguments| ready(read()),
        );
        Some(if matches!(fact, Fact::ResumeText) {
            tool.gated()
        } else {
            tool
        })
    });
    let present = optional
        .into_iter()
        .filter_map(|(tool, is_empty)| (!is_empty).then_some(tool));
    [profile].into_iter().chain(present).chain(facts).collect()
}
