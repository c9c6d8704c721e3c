//! The skills that a requirement names, against those that the resume shows.

use super::{Answer, Gap, Question, quotes::join};
use crate::{
    fit::candidate::ResumeLine,
    language::word_list,
    skills::{GroupMode, Skill, SkillGroup, SkillId, SkillKind},
};

/// A reason lists at most this many missing skills.
const MAX_NAMES: usize = 5;

/// How a skill on the resume stands for one that is asked for, from the firmest ground down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Link {
    Same,
    /// As PostgreSQL shows SQL.
    Implied,
    /// Another tool of the kind that the posting gives examples of.
    Alike,
}

#[derive(Clone, Copy)]
pub(super) struct Showing {
    pub link: Link,
    pub have: SkillId,
    pub wanted: SkillId,
}

/// One thing that must be shown: a skill, or any of several.
pub(super) struct SkillNeed<'a> {
    pub options: Vec<SkillId>,
    /// The options only illustrate what is wanted.
    examples: bool,
    /// A product, language or licence: either the resume names it or it does not.
    /// A practice can also be shown in other words.
    pub exact: bool,
    /// The lines that show it, the best quote first.
    pub lines: Vec<&'a ResumeLine>,
    /// The resume shows another tool of the same kind.
    pub has_alternative: bool,
}

pub(super) struct NamedSkills<'a> {
    pub needs: Vec<SkillNeed<'a>>,
}

impl<'a> NamedSkills<'a> {
    pub fn new(question: &Question<'a>) -> Self {
        Self::among(question, |_| true)
    }

    /// None if the requirement names no skill of this kind.
    pub fn of_kind(question: &Question<'a>, kind: SkillKind) -> Option<Self> {
        let named = Self::among(question, |skill| skill.kind == kind);
        (!named.needs.is_empty()).then_some(named)
    }

    fn among(question: &Question<'a>, counts: impl Fn(&Skill) -> bool) -> Self {
        let mut needs: Vec<SkillNeed> = Vec::new();
        for group in &question.ask.groups {
            for mut options in options(group) {
                options.retain(|&skill| counts(question.skill(skill)));
                if !options.is_empty() && needs.iter().all(|need| need.options != options) {
                    needs.push(SkillNeed::new(question, options, group.examples));
                }
            }
        }
        Self { needs }
    }

    pub fn shown(&self) -> impl Iterator<Item = &SkillNeed<'a>> {
        self.needs.iter().filter(|need| need.is_shown())
    }

    pub fn lacking(&self) -> impl Iterator<Item = &SkillNeed<'a>> {
        self.needs.iter().filter(|need| !need.is_shown())
    }

    /// The need that `skill` is an option of.
    pub fn need_for(&self, skill: SkillId) -> Option<&SkillNeed<'a>> {
        self.needs.iter().find(|need| need.options.contains(&skill))
    }

    /// The best line for each need that is shown, exact ones first.
    pub fn evidence(&self) -> Vec<&'a ResumeLine> {
        let mut needs: Vec<_> = self.shown().collect();
        needs.sort_by_key(|need| !need.exact);
        needs.into_iter().map(|need| need.lines[0]).collect()
    }

    /// Whether `role` names each product that is asked for.
    pub fn all_used_in(&self, question: &Question, role: usize) -> bool {
        let mut products = self.needs.iter().filter(|need| need.is_product(question));
        products.all(|need| need.is_used_in(role))
    }

    pub fn lacking_names(&self, question: &Question) -> String {
        let skills = self.lacking().flat_map(|need| need.skills(question));
        let mut names: Vec<_> = skills.map(|skill| skill.name.as_str()).collect();
        names.dedup();
        names.truncate(MAX_NAMES);
        join(&names, "or")
    }

    /// The answer when none of what is named is shown.
    pub fn missing(&self, question: &Question) -> Answer<'a> {
        let essential = self.lacking().filter(|need| !need.is_incidental(question));
        let reason = format!("The resume does not show {}.", self.lacking_names(question));
        Answer::missing(reason, gap(essential))
    }

    /// The answer when only some of it is. `shown` says which.
    pub fn partly(
        &self,
        question: &Question,
        shown: &str,
        evidence: Vec<&'a ResumeLine>,
    ) -> Answer<'a> {
        let reason = format!("{shown}, but not {}.", self.lacking_names(question));
        Answer {
            gap: gap(self.lacking_from_list(question)),
            ..Answer::partial(reason, evidence)
        }
    }

    /// The products and credentials that are lacking from a list of which all are asked for.
    pub fn lacking_from_list(&self, question: &Question) -> impl Iterator<Item = &SkillNeed<'a>> {
        let is_all_of = !question.wording.has(word_list!("assess.any_of"));
        self.lacking()
            .filter(move |need| is_all_of && !need.examples && need.is_product(question))
    }
}

fn gap<'n>(lacking: impl Iterator<Item = &'n SkillNeed<'n>>) -> Option<Gap> {
    let skills: Vec<_> = lacking.flat_map(|need| need.options.clone()).collect();
    (!skills.is_empty()).then_some(Gap::Skills(skills))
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
    pub fn new(question: &Question<'a>, options: Vec<SkillId>, examples: bool) -> Self {
        let vocabulary = question.vocabulary;
        let mut kinds = options.iter().map(|&skill| vocabulary.skill(skill).kind);
        let is_alternative = |have| options.iter().any(|&id| vocabulary.alternatives(have, id));
        let mut need = Self {
            exact: !kinds.any(|kind| matches!(kind, SkillKind::Practice | SkillKind::Industry)),
            has_alternative: question.candidate.skills().any(is_alternative),
            lines: Vec::new(),
            options,
            examples,
        };
        let with_worth = |line: &'a ResumeLine| {
            let Showing { link, wanted, .. } = need.showing(question, line)?;
            // A credential is proved where it is listed, and anything else where it was used.
            let is_in_place = match question.skill(wanted).kind {
                SkillKind::Credential => !line.shows_use(),
                _ => line.shows_use(),
            };
            let worth =
                line.vector.cosine(&question.ask.vector) + question.candidate.recency_of(line);
            Some(((link, !is_in_place), worth, line))
        };
        let mut lines: Vec<_> = question.lines().filter_map(with_worth).collect();
        lines.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        need.lines = lines.into_iter().map(|(.., line)| line).collect();
        need
    }

    /// The firmest way in which `line` shows one of the options.
    pub fn showing(&self, question: &Question, line: &ResumeLine) -> Option<Showing> {
        let vocabulary = question.vocabulary;
        let showing = |have, wanted| {
            let link = match () {
                () if have == wanted => Link::Same,
                () if vocabulary.shows(have, wanted) => Link::Implied,
                () if self.examples && vocabulary.alternatives(have, wanted) => Link::Alike,
                () => return None,
            };
            Some(Showing { link, have, wanted })
        };
        let by = |&have| {
            self.options
                .iter()
                .filter_map(move |&wanted| showing(have, wanted))
        };
        line.skills.iter().flat_map(by).min_by_key(|it| it.link)
    }

    pub fn is_shown(&self) -> bool {
        !self.lines.is_empty()
    }

    pub fn is_shown_by(&self, line: &ResumeLine) -> bool {
        self.lines.iter().any(|own| std::ptr::eq(*own, line))
    }

    pub fn is_used_in(&self, role: usize) -> bool {
        self.lines.iter().any(|line| line.chunk.role == Some(role))
    }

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
}
