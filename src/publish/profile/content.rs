//! Everything that a profile can hold. A key that is not named here cannot reach a reply.

use std::collections::BTreeMap;

use jobfit_base::error::Result;
use jobfit_document::Isolation;
use jobfit_engine::resume::Resume;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::json_resume;

pub(crate) type NamedLinks = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ProfileContent {
    pub profile: Basics,
    pub experience: Vec<WorkEntry>,
    pub projects: Vec<Project>,
    pub writing: Vec<Publication>,
    /// Lists of names by category, in the owner's order.
    pub skills: Map<String, Value>,
    pub education: Vec<EducationEntry>,
    pub certifications: Vec<String>,
    pub languages: Vec<String>,
    pub volunteering: Vec<WorkEntry>,
    pub publications: Vec<Publication>,
    /// Stands in for the resume that is otherwise written from the rest.
    pub resume_text: Option<String>,
    pub website_text: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Basics {
    pub name: String,
    #[serde(alias = "headline")]
    pub tagline: Option<String>,
    #[serde(alias = "summary")]
    pub bio: Option<String>,
    pub location: Option<String>,
    pub links: NamedLinks,
    pub contact: Contact,
    #[serde(
        skip_serializing_if = "Option::is_none",
        alias = "birthDate",
        alias = "date_of_birth"
    )]
    pub birth_date: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Contact {
    pub email: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phone: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<String>,
    pub preferred: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WorkEntry {
    #[serde(alias = "title", alias = "position")]
    pub role: Option<String>,
    #[serde(alias = "employer", alias = "organization")]
    pub company: Option<String>,
    pub location: Option<String>,
    pub dates: WorkDates,
    pub current: bool,
    #[serde(alias = "summary")]
    pub description: Option<String>,
    #[serde(alias = "bullets")]
    pub highlights: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WorkDates {
    pub start: Option<String>,
    pub end: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Project {
    #[serde(alias = "title")]
    pub name: String,
    pub description: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub highlights: Vec<String>,
    #[serde(alias = "keywords")]
    pub tags: Vec<String>,
    pub links: NamedLinks,
    pub featured: bool,
}

/// An article, a talk or a paper.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Publication {
    #[serde(alias = "name")]
    pub title: String,
    pub url: Option<String>,
    #[serde(alias = "releaseDate", alias = "year")]
    pub date: Option<String>,
    #[serde(alias = "publisher", alias = "venue")]
    pub platform: Option<String>,
    #[serde(alias = "summary")]
    pub description: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct EducationEntry {
    #[serde(alias = "studyType")]
    pub degree: Option<String>,
    #[serde(alias = "area")]
    pub field: Option<String>,
    #[serde(alias = "school")]
    pub institution: Option<String>,
    pub dates: WorkDates,
}

impl ProfileContent {
    /// The profile as the engine reads any resume.
    pub fn resume(&self) -> Result<Resume> {
        let written = || json_resume::from_profile(self).to_string();
        let text = self.resume_text.clone().unwrap_or_else(written);
        Resume::parse(&Isolation::Thread.read(text.as_bytes())?)
    }

    /// Whether there is more to a resume than the name and contact details.
    pub fn has_resume(&self) -> bool {
        self.resume_text.is_some()
            || !(self.experience.is_empty() && self.education.is_empty() && self.skills.is_empty())
    }

    /// The link with this name, such as `github`, if it leads to a web page.
    pub fn link(&self, name: &str) -> Option<&str> {
        self.web_links()
            .find(|(key, _)| key.eq_ignore_ascii_case(name))
            .map(|(_, url)| url)
    }

    pub fn web_links(&self) -> impl Iterator<Item = (&str, &str)> {
        let is_web = |url: &str| {
            url::Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"))
        };
        let links = self.profile.links.iter();
        let links = links.filter(move |(_, url)| is_web(url));
        links.map(|(name, url)| (name.as_str(), url.as_str()))
    }
}

/// The names in one category of skills, whether they are listed plainly or each with a level.
pub(crate) fn skill_names(category: &Value) -> Vec<&str> {
    match category {
        Value::String(name) => vec![name],
        Value::Array(items) => items.iter().flat_map(skill_names).collect(),
        Value::Object(fields) if fields.contains_key("name") => skill_names(&fields["name"]),
        Value::Object(fields) => fields.values().flat_map(skill_names).collect(),
        _ => Vec::new(),
    }
}
