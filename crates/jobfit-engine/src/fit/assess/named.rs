//! The skills that a requirement names, against those that the resume shows.

use super::{Gap, Question, join};
use crate::{
    fit::candidate::ResumeLine,
    skills::{GroupMode, Skill, SkillGroup, SkillId, SkillKind},
};

/// A reason lists at most this many missing skills.
const MAX_NAMES: usize = 5;

/// One thing that must be shown: a skill, or any of several.
pub(super) struct SkillNeed<'a> {
    pub options: Vec<SkillId>,
    /// A product, language or licence: either the resume names it or it does not.
    /// A practice can also be shown in other words.
    pub exact: bool,
    /// The option that is shown, and the lines that show it. Lines that show it in use come first,
    /// then the more recent.
    pub shown: Option<(SkillId, Vec<&'a ResumeLine>)>,
    /// The resume shows another tool of the same kind.
    pub has_alternative: bool,
}

pub(super) struct NamedSkills<'a> {
    pub needs: Vec<SkillNeed<'a>>,
}

impl<'a> NamedSkills<'a> {
    pub fn new(question: &Question<'a>) -> Self {
        let mut needs: Vec<SkillNeed> = Vec::new();
        for group in &question.ask.groups {
            for options in options(group) {
                if needs.iter().all(|need| need.options != options) {
                    needs.push(SkillNeed::new(question, options, group.examples));
                }
            }
        }
        Self { needs }
    }

    pub fn of_kind(question: &Question<'a>, kind: SkillKind) -> Self {
        let mut named = Self::new(question);
        named
            .needs
            .retain(|need| need.skills(question).any(|skill| skill.kind == kind));
        named
    }

    pub fn shown(&self) -> impl Iterator<Item = &SkillNeed<'a>> {
        self.needs.iter().filter(|need| need.shown.is_some())
    }

    /// Whether `skill` is an option of a need that is shown.
    pub fn shows(&self, skill: SkillId) -> bool {
        self.shown().any(|need| need.options.contains(&skill))
    }

    pub fn lacking(&self) -> impl Iterator<Item = &SkillNeed<'a>> {
        self.needs.iter().filter(|need| need.shown.is_none())
    }

    /// The best line for each need that is shown, exact ones first.
    pub fn evidence(&self) -> Vec<&'a ResumeLine> {
        let mut needs: Vec<_> = self.shown().collect();
        needs.sort_by_key(|need| !need.exact);
        needs
            .into_iter()
            .filter_map(|need| need.shown.as_ref()?.1.first().copied())
            .collect()
    }

    pub fn shown_names(&self, question: &Question) -> String {
        let shown = self.needs.iter().filter_map(|need| need.shown.as_ref());
        let names = shown.map(|(skill, _)| question.skill(*skill).name.as_str());
        join(&names.collect::<Vec<_>>(), "and")
    }

    pub fn lacking_names(&self, question: &Question) -> String {
        let skills = self.lacking().flat_map(|need| need.skills(question));
        let mut names: Vec<_> = skills.map(|skill| skill.name.as_str()).collect();
        names.dedup();
        names.truncate(MAX_NAMES);
        join(&names, "or")
    }

    /// What is lacking, apart from what is only asked in passing.
    pub fn gap(&self, question: &Question) -> Option<Gap> {
        let essential = self.lacking().filter(|need| !need.is_incidental(question));
        let skills: Vec<_> = essential.flat_map(|need| need.options.clone()).collect();
        (!skills.is_empty()).then_some(Gap::Skills(skills))
    }
}

/// What a group asks for: one list of options if any will do, or else a list of one for each skill.
fn options(group: &SkillGroup) -> Vec<Vec<SkillId>> {
    let skills = group.every_mention().map(|mention| mention.skill);
    if group.mode == GroupMode::AnyOf || group.examples {
        vec![skills.collect()]
    } else {
        skills.map(|skill| vec![skill]).collect()
    }
}

impl<'a> SkillNeed<'a> {
    pub fn skills<'q>(&self, question: &Question<'q>) -> impl Iterator<Item = &'q Skill> {
        self.options.iter().map(|&skill| question.skill(skill))
    }

    pub fn is_incidental(&self, question: &Question) -> bool {
        self.skills(question).any(|skill| skill.incidental)
    }

    /// Whether only a product, language or licence by that very name will do.
    pub fn is_product(&self, question: &Question) -> bool {
        let is_product = |skill: &Skill| skill.kind != SkillKind::Category && !skill.incidental;
        self.exact && self.skills(question).all(is_product)
    }

    pub fn new(question: &Question<'a>, options: Vec<SkillId>, examples: bool) -> Self {
        let (vocabulary, subject) = (question.vocabulary, question.subject());
        let lines_with = |test: &dyn Fn(SkillId) -> bool| {
            let mut lines: Vec<_> = question.lines().collect();
            lines.retain(|line| line.skills.iter().any(|&have| test(have)));
            let worth = |line: &ResumeLine| {
                line.vector.cosine(subject) + question.candidate.recency_of(line)
            };
            lines.sort_by(|a, b| {
                let by_use = b.shows_use().cmp(&a.shows_use());
                by_use.then(worth(b).total_cmp(&worth(a)))
            });
            lines
        };
        let shown_by = |&wanted: &SkillId| {
            let lines = lines_with(&|have| {
                vocabulary.shows(have, wanted)
                    || (examples && vocabulary.alternatives(have, wanted))
            });
            (!lines.is_empty()).then_some((wanted, lines))
        };
        let mut shown: Vec<_> = options.iter().filter_map(shown_by).collect();
        shown.sort_by_key(|(_, lines)| !lines[0].shows_use());
        let mut kinds = options.iter().map(|&skill| vocabulary.skill(skill).kind);
        let is_alternative = |have| options.iter().any(|&id| vocabulary.alternatives(have, id));
        Self {
            exact: !kinds.any(|kind| matches!(kind, SkillKind::Practice | SkillKind::Industry)),
            has_alternative: question.candidate.skills().any(is_alternative),
            shown: shown.into_iter().next(),
            options,
        }
    }
}
