//! Answers each requirement from the resume.
//!
//! The rules go first (`rules`), and settle a row that is only names or arithmetic. For any other
//! row, the retriever picks the lines that bear on it (`retrieve`), the reader is given those and
//! what the rules found (`input`), and its reading is held to the facts (`reading`).

mod answer;
mod degree;
mod input;
mod language;
mod licence;
mod named;
mod quotes;
mod reader_signals;
mod reading;
mod retrieve;
mod rules;
mod years;

pub(super) use self::{
    answer::{Answer, Gap},
    quotes::quoted,
    rules::Ground,
};
pub use self::{
    input::{ReaderInput, Table},
    reading::Reading,
};
use self::{named::NamedSkills, retrieve::Retrieved, rules::Ruling};
use super::{
    candidate::{Candidate, ResumeLine},
    job::{Ask, Job},
    standing::Standing,
};
use crate::{
    language::Tokens,
    posting::Requirement,
    skills::{Skill, SkillId, Vocabulary},
};

/// One requirement, and everything that bears on it.
struct Question<'a> {
    requirement: &'a Requirement,
    /// The tokens of the requirement's `core`.
    wording: Tokens<'a>,
    ask: &'a Ask,
    job: &'a Job,
    candidate: &'a Candidate,
    standing: &'a Standing,
    vocabulary: &'a Vocabulary,
}

impl<'a> Question<'a> {
    fn lines(&self) -> std::slice::Iter<'a, ResumeLine> {
        self.candidate.lines.iter()
    }

    fn skill(&self, id: SkillId) -> &'a Skill {
        self.vocabulary.skill(id)
    }

    /// 0 if it asks for none.
    fn years_asked(&self) -> f32 {
        self.requirement
            .years
            .as_ref()
            .map_or(0.0, |years| years.min)
    }
}

/// A requirement that a resume can show, with what the rules make of it.
pub(super) struct CheckableRow<'a> {
    question: Question<'a>,
    named: NamedSkills<'a>,
    ruling: Option<Ruling<'a>>,
}

/// A row for the reader, with the lines to read.
pub(super) struct OpenRow<'a> {
    row: CheckableRow<'a>,
    /// Every line that could be its quote, the likeliest first.
    ranked: Vec<Retrieved<'a>>,
}

pub(super) enum Row<'a> {
    Settled(Answer<'a>),
    Open(Box<OpenRow<'a>>),
}

impl<'a> CheckableRow<'a> {
    /// The row at `position` among the job's requirements, or none if no resume can show it.
    pub fn new(
        position: usize,
        job: &'a Job,
        candidate: &'a Candidate,
        standing: &'a Standing,
        vocabulary: &'a Vocabulary,
    ) -> Option<Self> {
        let requirement = &job.posting.requirements[position];
        let question = Question {
            requirement,
            wording: Tokens::new(&requirement.core),
            ask: job.asks[position].as_ref()?,
            job,
            candidate,
            standing,
            vocabulary,
        };
        let named = NamedSkills::new(&question);
        Some(Self {
            ruling: rules::apply(&question, &named),
            question,
            named,
        })
    }

    pub fn core(&self) -> &str {
        &self.question.requirement.core
    }

    pub fn open(self) -> OpenRow<'a> {
        OpenRow {
            ranked: retrieve::rank(&self),
            row: self,
        }
    }
}

impl<'a> Row<'a> {
    pub fn new(checkable: Option<CheckableRow<'a>>) -> Self {
        let Some(mut row) = checkable else {
            return Self::Settled(Answer::not_showable().on(Ground::NotShowable));
        };
        if let Some(ruling) = row.ruling.take_if(|ruling| ruling.settles) {
            return Self::Settled(ruling.answer.on(ruling.ground));
        }
        let open = row.open();
        if open.ranked.is_empty() {
            return Self::Settled(quotes::missing(&open.row).on(Ground::Names));
        }
        Self::Open(Box::new(open))
    }
}
