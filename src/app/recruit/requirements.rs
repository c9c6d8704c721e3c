//! A job's requirements, in a form that a recruiter can edit and rank against.

use std::path::Path;

use jobfit_base::{
    error::{Error, Result},
    text::{self, collapse_spaces},
    yaml,
};
use jobfit_engine::posting::{Need, Posting, Requirement, RequirementKind, Seniority};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::system::disk;

const MAX_REQUIREMENTS: usize = 200;
const FILE_HEADER: &str = "# Edit this, then run: jobfit rank --job THIS_FILE --resumes DIR --output DIR
# `need` is required or preferred. An item whose `kind` is trait or condition is left for the interview.
# Put quotes around a text that holds a colon.
";

/// All that a ranking reads of a job.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct JobRequirements {
    /// The job's title, which says what line of work it is.
    pub title: Option<String>,
    /// Its level, if the title does not give it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) level: Option<Seniority>,
    /// What is asked of a candidate.
    pub requirements: Vec<JobRequirement>,
    /// What the person will do.
    #[serde(default)]
    pub duties: Vec<String>,
    /// What could not be read. Ignored in a ranking.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// One thing that is asked of a candidate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct JobRequirement {
    /// Worded as in a posting.
    pub text: String,
    /// Default: required.
    #[serde(default = "required")]
    pub need: Need,
    /// Only needed where the text would be taken for another kind. A trait or condition is not judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) kind: Option<RequirementKind>,
}

fn required() -> Need {
    Need::Required
}

impl JobRequirement {
    /// A requirement to add to a list.
    pub fn new(text: impl Into<String>, need: Need) -> Self {
        Self {
            text: text.into(),
            need,
            kind: None,
        }
    }

    pub(super) fn as_written(requirement: &Requirement) -> Self {
        Self::new(&requirement.text, requirement.need)
    }

    /// Leaves out an aside such as "preferably rye", which would count as a demand when the file is
    /// read back.
    fn editable(requirement: &Requirement) -> Self {
        let (core, need, kind) = (&requirement.core, requirement.need, requirement.kind);
        let is_implied = kind.is_hard() && Requirement::listed(core, need).kind == kind;
        Self {
            text: one_line(core),
            need,
            kind: (!is_implied).then_some(kind),
        }
    }
}

impl JobRequirements {
    pub(crate) fn of(posting: &Posting) -> Self {
        let by_title = posting.title.as_deref().and_then(Seniority::of_title);
        let requirements = posting.requirements.iter().map(JobRequirement::editable);
        Self {
            title: posting.title.as_deref().map(one_line),
            level: posting.seniority.filter(|&level| Some(level) != by_title),
            requirements: requirements.collect(),
            duties: posting.duties.iter().map(|duty| one_line(duty)).collect(),
            warnings: posting.warnings.clone(),
        }
    }

    pub(super) fn into_posting(self) -> Result<Posting> {
        let plain = |text: &String| Some(collapse_spaces(text)).filter(|text| !text.is_empty());
        let requirement = |item: &JobRequirement| {
            let listed = Requirement::listed(&plain(&item.text)?, item.need);
            let kind = item.kind.unwrap_or(listed.kind);
            Some(Requirement { kind, ..listed })
        };
        let requirements: Vec<_> = self.requirements.iter().filter_map(requirement).collect();
        let duties: Vec<_> = self.duties.iter().filter_map(plain).collect();
        if requirements.len() > MAX_REQUIREMENTS || requirements.is_empty() && duties.is_empty() {
            let listed = text::count(requirements.len(), "requirement");
            return Err(Error::invalid(
                format!("{listed} are listed"),
                format!("List 1 to {MAX_REQUIREMENTS} under `requirements`, each with a `text`."),
            ));
        }
        let title = self.title.as_ref().and_then(plain);
        Ok(Posting::listed(title, self.level, requirements, duties))
    }

    /// Writes a new file, as JSON if its name says so. An existing file is refused, because it may
    /// hold someone's edits.
    pub(crate) fn save(&self, path: &Path) -> Result<()> {
        let mut plain = self.clone();
        plain.warnings.clear();
        let contents = match disk::extension(path).as_str() {
            "json" => serde_json::to_string_pretty(&plain).map_err(Error::internal)? + "\n",
            "yaml" | "yml" => FILE_HEADER.to_owned() + &yaml::to_string(&plain)?,
            _ => {
                let message = format!("{} would be read back as a posting", path.display());
                let hint = "Give it a name that ends in .yaml or .json.";
                return Err(Error::invalid(message, hint));
            }
        };
        if path.exists() {
            let message = format!("{} exists already", path.display());
            let hint = "Choose another name, or remove it.";
            return Err(Error::invalid(message, hint));
        }
        disk::write_new(&[(path, &contents)]).map_err(|cause| Error::file("write", path, &cause))
    }
}

/// With straight quotes, which are escaped on writing; the reader takes curly ones for YAML's own.
fn one_line(text: &str) -> String {
    collapse_spaces(text).replace(['“', '”'], "\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_file_asks_for_what_the_posting_did() {
        let text = "Senior Baker\n\nResponsibilities\n- Run the ovens: all \
                    three\n\nRequirements\n- 4+ years of “sourdough” baking, preferably rye\n- \
                    Able to lift 25 kg\n\nNice to have\n- Fluent French";
        let posting = Posting::parse(text).unwrap();
        let folder = tempfile::tempdir().unwrap();
        for name in ["job.yaml", "job.json"] {
            let path = folder.path().join(name);
            JobRequirements::of(&posting).save(&path).unwrap();
            let read: JobRequirements =
                yaml::parse(&disk::read_text(&path).unwrap(), name).unwrap();
            let read = read.into_posting().unwrap();
            let asks = |posting: &Posting| {
                let ask = |item: &Requirement| {
                    (item.core.replace(['“', '”'], "\""), item.need, item.kind)
                };
                let asks: Vec<_> = posting.requirements.iter().map(ask).collect();
                (asks, posting.min_years, posting.seniority)
            };
            assert_eq!(asks(&read), asks(&posting));
            assert_eq!(read.duties, posting.duties);
            let refused = JobRequirements::of(&posting).save(&path).unwrap_err();
            assert!(refused.message().contains("exists"));
        }
    }
}
