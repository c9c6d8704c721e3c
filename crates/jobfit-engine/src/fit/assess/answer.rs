//! The answer to one requirement.

use super::rules::Ground;
use crate::{
    fit::{Status, candidate::ResumeLine},
    resume::SectionKind,
    skills::SkillId,
};

/// The share of its strength that a skill keeps when no role shows it in use.
const LISTED_ONLY: f32 = 0.85;

#[derive(Clone)]
pub struct Answer<'a> {
    pub status: Status,
    /// The chance of each status, in the order of [`Status`].
    pub chances: [f32; 4],
    pub reason: String,
    /// Best first. Never empty when the status is met.
    pub evidence: Vec<&'a ResumeLine>,
    /// What is lacking, if it is something that can cost a demotion.
    pub gap: Option<Gap>,
    /// The rule that had the last word; none if the reader did.
    pub ground: Option<Ground>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Gap {
    /// Skills, licences or languages that the vocabulary knows.
    Skills(Vec<SkillId>),
    /// Something that it does not know.
    Other,
    Degree,
    Years,
}

impl<'a> Answer<'a> {
    /// An answer that is certain, until [`Self::on`] or the reader says how sure it is.
    pub fn new(status: Status, reason: impl Into<String>, evidence: Vec<&'a ResumeLine>) -> Self {
        // Nothing is met without a quote.
        let status = match status {
            Status::Met if evidence.is_empty() => Status::Partial,
            status => status,
        };
        let mut chances = [0.0; 4];
        chances[status as usize] = 1.0;
        Self {
            status,
            chances,
            reason: reason.into(),
            evidence,
            gap: None,
            ground: None,
        }
    }

    pub(super) fn met(reason: impl Into<String>, evidence: Vec<&'a ResumeLine>) -> Self {
        Self::new(Status::Met, reason, evidence)
    }

    pub(super) fn partial(reason: impl Into<String>, evidence: Vec<&'a ResumeLine>) -> Self {
        Self::new(Status::Partial, reason, evidence)
    }

    pub(super) fn missing(reason: impl Into<String>, gap: Option<Gap>) -> Self {
        Self {
            gap,
            ..Self::new(Status::Missing, reason, Vec::new())
        }
    }

    pub(super) fn not_showable() -> Self {
        Self::new(Status::Unknown, "A resume cannot show this.", Vec::new())
    }

    /// The answer with the chances that were measured for such answers on this ground.
    pub(super) fn on(self, ground: Ground) -> Self {
        let chances = ground.chances(self.status);
        Self {
            ground: Some(ground),
            ..self.with_chances(chances)
        }
    }

    pub(super) fn with_chances(self, chances: [f32; 4]) -> Self {
        Self { chances, ..self }
    }

    pub fn chance(&self, status: Status) -> f32 {
        self.chances[status as usize]
    }

    /// The chance that the status is right.
    pub fn confidence(&self) -> f32 {
        self.chance(self.status)
    }

    /// From 0 to 1: how much of the requirement is likely to be shown.
    pub fn strength(&self) -> f32 {
        let showable = 1.0 - self.chance(Status::Unknown);
        let shown = self.chance(Status::Met) + self.chance(Status::Partial) / 2.0;
        let is_listed = |line: &&ResumeLine| line.chunk.section == SectionKind::Skills;
        let only_listed = self.status == Status::Met && self.evidence.iter().all(is_listed);
        shown / showable.max(f32::EPSILON) * if only_listed { LISTED_ONLY } else { 1.0 }
    }
}
