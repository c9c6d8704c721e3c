//! What `jobfit inspect posting` shows: the posting, and the skills that each requirement names.

use jobfit_base::error::Result;
use jobfit_engine::{
    posting::Posting,
    skills::{GroupMode, Mention},
};
use serde::{Serialize, Serializer, ser::Error as _};
use serde_json::json;

use super::Inputs;

pub(crate) struct InspectedPosting {
    pub posting: Posting,
    /// One list for each requirement.
    pub skills: Vec<Vec<NamedSkills>>,
}

#[derive(Serialize)]
pub(crate) struct NamedSkills {
    pub names: Vec<String>,
    /// Whether one of the skills is enough. Otherwise all are asked for.
    pub any_of: bool,
    /// Whether the skills are only examples, so that another of the same kind will do.
    pub examples: bool,
    /// The broader skill that they are examples of.
    pub of: Option<String>,
}

impl Serialize for InspectedPosting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut posting = serde_json::to_value(&self.posting).map_err(S::Error::custom)?;
        for (position, skills) in self.skills.iter().enumerate() {
            posting["requirements"][position]["skills"] = json!(skills);
        }
        posting.serialize(serializer)
    }
}

impl Inputs {
    pub(crate) async fn inspect_posting(&self, source: &str) -> Result<InspectedPosting> {
        let (posting, vocabulary) = (self.read_posting(source).await?, self.vocabulary()?);
        let name = |mention: &Mention| vocabulary.skill(mention.skill).name.clone();
        let skills = posting.requirements.iter().map(|requirement| {
            let groups = vocabulary.groups(&requirement.core).into_iter();
            let named = groups.map(|group| NamedSkills {
                names: group.mentions.iter().map(name).collect(),
                any_of: group.mode == GroupMode::AnyOf,
                examples: group.examples,
                of: group.of.as_ref().map(name),
            });
            named.collect()
        });
        let skills = skills.collect();
        Ok(InspectedPosting { posting, skills })
    }
}
