//! Turns the reader's chances into an answer. Names, degrees and dates have the last word: they can
//! take a `met` away.

use serde::Deserialize;

use super::{Answer, Gap, OpenRow, degree, licence, quotes, rules::Ground, years};
use crate::{
    degree::DegreeLevel,
    fit::{Status, candidate::ResumeLine},
    resume::SectionKind,
};

/// Of the three statuses that a resume can show, `met` must be likelier than the other two together.
const MET_FROM: f32 = 0.5;
/// `missing` claims nothing for the person, so an even share is enough. `partial` is not for rows
/// that are merely unsure: their confidence says that.
const MISSING_FROM: f32 = 1.0 / 3.0;
/// A row is `unknown` from this chance that no resume can show it. A row that this resume seems to
/// show needs the next, since its quote is worth seeing either way.
const UNKNOWN_FROM: f32 = 0.5;
const UNKNOWN_THOUGH_MET_FROM: f32 = 0.7;
/// A role counts towards the years from this chance that it shows the whole thing asked.
const ROLE_FROM: f32 = 0.4;
/// Years are called missing only if they are well short with every role of this chance counted.
const POSSIBLE_ROLE_FROM: f32 = 0.1;
/// A second line is quoted from this chance that it supports the row too.
const SUPPORT_FROM: f32 = 0.6;

/// What the reader makes of one [`super::ReaderInput`].
#[derive(Clone, Debug, Deserialize)]
pub struct Reading {
    /// The chance of each status, in the order of [`Status`].
    pub statuses: [f32; 4],
    /// For each line, the chance that it supports the requirement if anything does.
    pub lines: Vec<f32>,
    /// For each role, the chance that it shows the whole thing asked. The first stands for no role.
    pub roles: Vec<f32>,
}

impl Reading {
    fn status(&self) -> Status {
        let [met, _, missing, unknown] = self.statuses;
        match 1.0 - unknown {
            showable if met >= MET_FROM * showable && unknown < UNKNOWN_THOUGH_MET_FROM => {
                Status::Met
            }
            _ if unknown >= UNKNOWN_FROM => Status::Unknown,
            showable if missing >= met.max(MISSING_FROM * showable) => Status::Missing,
            _ => Status::Partial,
        }
    }
}

impl<'a> OpenRow<'a> {
    pub fn answer(&self, reading: &Reading) -> Answer<'a> {
        let status = reading.status();
        if status != Status::Unknown
            && let Some(short) = self.far_too_few_years(reading)
        {
            return short.on(Ground::Years);
        }
        let answer = match status {
            // A resume can show a licence that the vocabulary knows, however it is asked for.
            Status::Unknown => match &self.row.ruling {
                Some(ruling) if ruling.ground == Ground::Credential => Answer {
                    gap: None,
                    ..ruling.answer.clone()
                },
                _ => Answer::not_showable(),
            },
            Status::Met => self.met(reading),
            Status::Partial | Status::Missing => self.not_met(status, reading),
        };
        let answer = licence::unless_obtainable(&self.row.question, answer);
        if answer.status == status {
            answer.with_chances(reading.statuses)
        } else {
            answer.on(Ground::Overruled)
        }
    }

    fn far_too_few_years(&self, reading: &Reading) -> Option<Answer<'a>> {
        let question = &self.row.question;
        let has_other_way =
            || question.requirement.degree.is_some() || question.wording.has("equivalent");
        if question.years_asked() == 0.0
            || has_other_way()
            || self.roles(reading, ROLE_FROM).is_empty()
        {
            return None;
        }
        let roles = self.roles(reading, POSSIBLE_ROLE_FROM);
        let counted = years::count(question, self.evidence(reading), &roles);
        (counted.status == Status::Missing).then_some(counted)
    }

    fn met(&self, reading: &Reading) -> Answer<'a> {
        let (question, named) = (&self.row.question, &self.row.named);
        let (evidence, degree) = (self.evidence(reading), question.requirement.degree.as_ref());
        let ruled = self.ruled_by_a_fact();
        if let Some(ruled) = ruled.filter(|it| it.gap.is_some() && self.is_plainly_lacking()) {
            return ruled.clone();
        }
        if degree.is_none() && named.lacking_from_list(question).next().is_some() {
            let shown = quotes::what_they_show(question, named, &evidence);
            // The reader thinks that the work implies the product, so its absence is no sure gap.
            let shown = shown.as_deref().unwrap_or("Shows such work");
            return Answer {
                gap: None,
                ..named.partly(question, shown, evidence)
            };
        }
        let quotes_the_same = |it: &&Answer| {
            it.evidence
                .iter()
                .any(|&line| std::ptr::eq(line, evidence[0]))
        };
        let reason = if degree.is_some() {
            let agrees = ruled.filter(|it| it.status == Status::Met && quotes_the_same(it));
            agrees
                .map_or("Shown in other words.", |it| &it.reason)
                .to_owned()
        } else {
            quotes::why_met(question, named, &evidence)
        };
        let met = Answer::met(reason, evidence);
        if degree.is_some_and(|ask| ask.or_equivalent) {
            return met;
        }
        match years::hold_to_dates(question, met, &self.roles(reading, ROLE_FROM)) {
            // Where the reader and the dates disagree so far, one of them has misread a role.
            short if short.status == Status::Missing => {
                Answer::partial(short.reason, short.evidence)
            }
            counted => counted,
        }
    }

    fn not_met(&self, status: Status, reading: &Reading) -> Answer<'a> {
        let (question, named) = (&self.row.question, &self.row.named);
        if let Some(ruled) = self.ruled_by_a_fact().filter(|it| it.status == status) {
            return ruled.clone();
        }
        let (evidence, roles) = (self.evidence(reading), self.roles(reading, ROLE_FROM));
        if years::fall_short(question, &roles) {
            let counted = years::count(question, evidence.clone(), &roles);
            if counted.status != Status::Met {
                let gap = (status == Status::Missing).then_some(Gap::Years);
                return Answer {
                    gap,
                    ..Answer::new(status, counted.reason, counted.evidence)
                };
            }
        }
        if status == Status::Missing {
            return match &question.requirement.degree {
                Some(_) if question.requirement.years.is_some() => Answer::missing(
                    "The resume does not show this education and experience.",
                    Some(Gap::Years),
                ),
                Some(ask) => {
                    let gap = (ask.level > DegreeLevel::HighSchool && !ask.or_equivalent)
                        .then_some(Gap::Degree);
                    Answer::missing("The resume shows no such education.", gap)
                }
                None => quotes::missing(&self.row),
            };
        }
        match quotes::what_they_show(question, named, &evidence) {
            _ if question.requirement.degree.is_some() => Answer::partial(
                "The resume comes near this education without clearly showing all that is asked.",
                evidence,
            ),
            Some(shown) if named.lacking().next().is_some() => {
                named.partly(question, &shown, evidence)
            }
            Some(shown) => Answer::partial(format!("{shown}, but not clearly the rest."), evidence),
            None => Answer::partial(
                "The resume comes near this without clearly showing it.",
                evidence,
            ),
        }
    }

    /// The rules' answer, if it is about a degree, a credential or a language.
    fn ruled_by_a_fact(&self) -> Option<&Answer<'a>> {
        let ruling = self.row.ruling.as_ref()?;
        (ruling.ground != Ground::Names).then_some(&ruling.answer)
    }

    /// Whether the resume lacks the very degree or credential, rather than one in a near field or
    /// one of several ways to qualify.
    fn is_plainly_lacking(&self) -> bool {
        let question = &self.row.question;
        match &question.requirement.degree {
            Some(ask) => degree::answer(question, ask).1,
            None => self.row.named.lacking_from_list(question).next().is_some(),
        }
    }

    /// The reader's best line, then a line for each product that it leaves out, then its runner-up.
    /// A runner-up that shows the same skills in use goes before a list of them.
    fn evidence(&self, reading: &Reading) -> Vec<&'a ResumeLine> {
        let lines = self.lines_read().into_iter().map(|it| it.line);
        let mut read: Vec<_> = lines.zip(&reading.lines).collect();
        read.sort_by(|a, b| b.1.total_cmp(a.1));
        let supports = read.get(1).filter(|(_, chance)| **chance >= SUPPORT_FROM);
        let (mut best, mut runner_up) = (read[0].0, supports.map(|(line, _)| *line));
        let shown_by = |line| {
            self.row
                .named
                .shown()
                .filter(move |need| need.is_shown_by(line))
        };
        if let Some(other) = &mut runner_up
            && best.chunk.section == SectionKind::Skills
            && other.shows_use()
            && shown_by(best).count() > 0
            && shown_by(best).all(|need| need.is_shown_by(other))
        {
            std::mem::swap(&mut best, other);
        }
        let left_out = self
            .row
            .named
            .shown()
            .filter(|need| need.exact && !need.is_shown_by(best));
        let others = left_out.map(|need| need.lines[0]).chain(runner_up);
        std::iter::once(best).chain(others).collect()
    }

    /// The jobs that have this chance of showing the whole thing asked. Where the resume ties a
    /// product to some roles, the others do not show it.
    fn roles(&self, reading: &Reading, least_chance: f32) -> Vec<usize> {
        let question = &self.row.question;
        let jobs = || question.candidate.jobs();
        let products = self
            .row
            .named
            .needs
            .iter()
            .filter(|need| need.is_product(question));
        let tied: Vec<_> = products
            .filter(|need| jobs().any(|role| need.is_used_in(role)))
            .collect();
        let shows = |&role: &usize| {
            reading.roles[role + 1] >= least_chance && tied.iter().all(|need| need.is_used_in(role))
        };
        jobs().filter(shows).collect()
    }
}
