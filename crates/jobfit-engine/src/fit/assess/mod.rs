//! Answers each requirement from the resume. Each kind of requirement has a file of its own.

mod both;
mod degree;
mod language;
mod licence;
mod named;
mod signals;
mod skill;
mod suppose;
mod years;

pub use self::signals::SkillSignals;
use super::{
    Status,
    candidate::{Candidate, ResumeLine},
    job::{Ask, Job},
    standing::Standing,
};
use crate::{
    embedding::Vector,
    language::Tokens,
    posting::{Requirement, RequirementKind},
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
    fn subject(&self) -> &'a Vector {
        self.job.embedded.vector(self.ask.subject)
    }

    fn lines(&self) -> std::slice::Iter<'a, ResumeLine> {
        self.candidate.lines.iter()
    }

    fn skill(&self, id: SkillId) -> &'a Skill {
        self.vocabulary.skill(id)
    }
}

pub(super) struct Answer<'a> {
    pub status: Status,
    /// From 0 to 1: how much of the requirement is shown, and how well.
    pub strength: f32,
    pub reason: String,
    /// Best first. Never empty when the status is met.
    pub evidence: Vec<&'a ResumeLine>,
    /// What is lacking, if it is something that can be checked.
    pub gap: Option<Gap>,
    /// The requirement is worded so loosely that the resume may show it in words that were not
    /// recognised.
    pub loose: bool,
    pub signals: Option<SkillSignals>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Gap {
    /// Skills, licences or languages that the vocabulary knows.
    Skills(Vec<SkillId>),
    /// Something named that it does not know.
    Other,
    Degree,
    Years,
}

impl<'a> Answer<'a> {
    pub fn new(
        status: Status,
        strength: f32,
        reason: impl Into<String>,
        evidence: Vec<&'a ResumeLine>,
    ) -> Self {
        Self {
            status,
            strength,
            reason: reason.into(),
            evidence,
            gap: None,
            loose: false,
            signals: None,
        }
    }

    fn met(reason: impl Into<String>, evidence: Vec<&'a ResumeLine>) -> Self {
        Self::new(Status::Met, 1.0, reason, evidence)
    }

    fn partial(reason: impl Into<String>, evidence: Vec<&'a ResumeLine>) -> Self {
        Self::new(Status::Partial, 0.5, reason, evidence)
    }

    fn loose_if(self, loose: bool) -> Self {
        Self { loose, ..self }
    }

    fn missing(reason: impl Into<String>, gap: Option<Gap>) -> Self {
        Self {
            gap,
            ..Self::new(Status::Missing, 0.0, reason, Vec::new())
        }
    }
}

/// One answer for each of the posting's requirements.
pub(super) fn answers<'a>(
    job: &'a Job,
    candidate: &'a Candidate,
    standing: &'a Standing,
    vocabulary: &'a Vocabulary,
) -> Vec<Answer<'a>> {
    let answer = |(requirement, ask): (&'a Requirement, &'a Option<Ask>)| {
        let Some(ask) = ask else {
            let reason = "A resume cannot show this.";
            return Answer::new(Status::Unknown, 0.0, reason, Vec::new());
        };
        let question = Question {
            requirement,
            wording: Tokens::new(&requirement.core),
            ask,
            job,
            candidate,
            standing,
            vocabulary,
        };
        let answer = answer(&question);
        match answer.status {
            Status::Met if answer.evidence.is_empty() => Answer {
                status: Status::Partial,
                ..answer
            },
            Status::Met => both::check(&question, answer),
            _ => answer,
        }
    };
    let requirements = job.posting.requirements.iter();
    requirements.zip(&job.asks).map(answer).collect()
}

fn answer<'a>(question: &Question<'a>) -> Answer<'a> {
    let requirement = question.requirement;
    match (requirement.kind, &requirement.degree, &requirement.years) {
        (_, Some(ask), _) => degree::answer(question, ask),
        (RequirementKind::Licence, ..) => licence::answer(question),
        (RequirementKind::Language, ..) => language::answer(question),
        (_, _, Some(years)) => years::answer(question, years.min),
        _ if question.ask.words.is_empty() => years::answer(question, 0.0),
        _ => skill::answer(question),
    }
}

/// "A", "A and B", "A, B and C", with `last` for "and".
fn join(names: &[&str], last: &str) -> String {
    match names {
        [rest @ .., final_name] if !rest.is_empty() => {
            format!("{} {last} {final_name}", rest.join(", "))
        }
        _ => names.concat(),
    }
}
