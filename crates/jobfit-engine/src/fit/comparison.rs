//! One posting against one resume. The engine runs no large model, so it lists the rows that need
//! the reader, and its caller brings the readings.

use std::collections::BTreeMap;

use super::{
    Candidate, Job, ReaderInput, Reading, Standing, Verdict,
    assess::{Answer, CheckableRow, Gap, Row},
};
use crate::{
    posting::Need,
    skills::{SkillId, SkillKind, Vocabulary},
};

/// A posting and a resume, with an answer to each requirement.
pub struct Comparison<'a> {
    pub(super) job: &'a Job,
    pub(super) candidate: &'a Candidate,
    pub(super) standing: &'a Standing,
    pub(super) vocabulary: &'a Vocabulary,
    pub(super) answers: Vec<Answer<'a>>,
}

/// A comparison that waits for the reader.
pub struct Unread<'a> {
    comparison: Comparison<'a>,
    rows: Vec<Row<'a>>,
}

impl<'a> Comparison<'a> {
    pub fn prepare(
        job: &'a Job,
        candidate: &'a Candidate,
        standing: &'a Standing,
        vocabulary: &'a Vocabulary,
    ) -> Unread<'a> {
        let row = |at| Row::new(CheckableRow::new(at, job, candidate, standing, vocabulary));
        Unread {
            rows: (0..job.asks.len()).map(row).collect(),
            comparison: Self {
                job,
                candidate,
                standing,
                vocabulary,
                answers: Vec::new(),
            },
        }
    }

    /// The known skills whose absence leaves a gap in a row of `verdict`, which came from this
    /// comparison. A skill is required if any such row is.
    pub fn lacking(&self, verdict: &Verdict) -> BTreeMap<SkillId, Need> {
        let is_specific =
            |&&skill: &&SkillId| self.vocabulary.skill(skill).kind != SkillKind::Category;
        let mut lacking = BTreeMap::new();
        for (row, answer) in verdict.requirements.iter().zip(&self.answers) {
            let Some(Gap::Skills(skills)) =
                answer.gap.as_ref().filter(|_| row.status == answer.status)
            else {
                continue;
            };
            // "A cloud platform such as AWS" is best reported as AWS.
            let has_specific = skills.iter().any(|skill| is_specific(&skill));
            for &skill in skills.iter().filter(|it| !has_specific || is_specific(it)) {
                let need = lacking.entry(skill).or_insert(row.need);
                *need = row.need.min(*need);
            }
        }
        lacking
    }
}

impl<'a> Unread<'a> {
    /// One for each row that the rules leave open.
    pub fn inputs(&self) -> Vec<ReaderInput> {
        let input = |row: &Row| match row {
            Row::Open(open) => Some(open.input()),
            Row::Settled(_) => None,
        };
        self.rows.iter().filter_map(input).collect()
    }

    /// `readings` has one for each of [`Self::inputs`].
    pub fn finish(self, readings: &[Reading]) -> Comparison<'a> {
        let mut readings = readings.iter();
        let answer = |row| match row {
            Row::Settled(answer) => answer,
            Row::Open(open) => open.answer(readings.next().expect("each open row has a reading")),
        };
        Comparison {
            answers: self.rows.into_iter().map(answer).collect(),
            ..self.comparison
        }
    }
}
