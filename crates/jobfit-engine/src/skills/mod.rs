//! What skills are called, what each one shows, and which jobs are the same line of work.

mod bystanders;
mod context;
mod find;
mod format;
mod groups;
mod occupations;

#[cfg(test)]
mod tests;
mod vocabulary;

use std::ops::Range;

pub use groups::{GroupMode, SkillGroup};
pub use occupations::Occupation;
pub use vocabulary::Vocabulary;

/// Names a skill of one [`Vocabulary`]. Built-in skills keep their ids in an extended vocabulary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SkillId(usize);

/// One entry of the vocabulary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skill {
    pub name: String,
    pub kind: SkillKind,
    /// Asked for in passing, like office software or typing: its absence never sinks a match.
    pub incidental: bool,
}

/// What sort of thing a skill is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SkillKind {
    /// A named product, programming language or standard.
    Tool,
    /// A kind of tool: relational databases, CRM.
    Category,
    /// Something that people do: accounts payable, wound care.
    Practice,
    Industry,
    /// A licence or certification.
    Credential,
    /// A spoken language.
    Language,
}

/// A place where a text names a skill.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub skill: SkillId,
    /// Byte offsets into the text that was searched.
    pub span: Range<usize>,
}
