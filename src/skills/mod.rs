//! What skills are called, what each one shows, and which jobs are the same line of work.

mod bystanders;
mod context;
mod find;
mod format;
mod groups;
mod occupations;
mod phrases;
#[cfg(test)]
mod tests;
mod vocabulary;
mod words;

use std::ops::Range;

pub(crate) use groups::{GroupMode, SkillGroup};
pub(crate) use occupations::Occupation;
pub(crate) use vocabulary::Vocabulary;

/// Names a skill of one [`Vocabulary`]. Built-in skills keep their ids in an extended vocabulary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SkillId(usize);

/// One entry of the vocabulary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Skill {
    pub(crate) name: String,
    pub(crate) kind: SkillKind,
    /// Asked for in passing, like office software or typing: its absence never sinks a match.
    pub(crate) incidental: bool,
}

/// What sort of thing a skill is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum SkillKind {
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
pub(crate) struct Mention {
    pub(crate) skill: SkillId,
    /// Byte offsets into the text that was searched.
    pub(crate) span: Range<usize>,
}
