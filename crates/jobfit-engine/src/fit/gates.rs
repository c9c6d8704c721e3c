//! Layer 1: the required, checkable items that are missing.

use super::{
    Level, Status,
    assess::{Answer, Gap},
    job::Job,
};
use crate::{posting::Need, skills::Vocabulary};

/// Two requirements with this cosine or more ask for the same thing.
const SAME_SUBJECT: f32 = 0.8;
/// In the training data, a pair whose predicted grade is below this has one real gap, and one more
/// for each [`GRADES_PER_GAP`] further down.
const FIRST_GAP_BELOW: f32 = 2.25;
const GRADES_PER_GAP: f32 = 0.6;
/// This many gates give the lowest bucket, so more change nothing.
const DECISIVE: usize = 3;

pub(super) struct Gates<'a> {
    pub job: &'a Job,
    pub vocabulary: &'a Vocabulary,
}

impl Gates<'_> {
    /// The positions of the requirements that gate. Of two that state one gap, only the first does.
    pub fn find(&self, answers: &[Answer]) -> Vec<usize> {
        let mut gates = Vec::new();
        for position in self.gaps(answers) {
            if !answers[position].loose && self.is_new(position, &gates, answers) {
                gates.push(position);
            }
        }
        gates
    }

    /// Decides which loosely worded requirements gate. Such a requirement often only seems to be
    /// missing, so the `grade` predicted from the whole resume sets how many gaps are believed, and
    /// the least shown are taken first.
    pub fn confirm_loose_gaps(&self, answers: &mut [Answer], grade: f32, domain: Level) {
        let expected =
            (((FIRST_GAP_BELOW - grade) / GRADES_PER_GAP).ceil().max(0.0) as usize).min(DECISIVE);
        let expected = expected.saturating_sub(usize::from(domain == Level::Low));
        let mut gates = self.find(answers);
        let mut loose: Vec<_> = self.gaps(answers).collect();
        loose.retain(|&position| answers[position].loose);
        loose.sort_by(|&a, &b| answers[a].strength.total_cmp(&answers[b].strength));
        for position in loose {
            if gates.len() < expected && self.is_new(position, &gates, answers) {
                answers[position].loose = false;
                gates.push(position);
            }
        }
    }

    fn gaps(&self, answers: &[Answer]) -> impl Iterator<Item = usize> {
        let requirements = self.job.posting.requirements.iter();
        let rows = requirements.zip(answers).enumerate();
        rows.filter(|(_, (requirement, answer))| {
            requirement.need == Need::Required
                && answer.status == Status::Missing
                && answer.gap.is_some()
        })
        .map(|(position, _)| position)
    }

    fn is_new(&self, position: usize, gates: &[usize], answers: &[Answer]) -> bool {
        let subject = |position: usize| {
            let ask = self.job.asks[position].as_ref()?;
            Some(self.job.embedded.vector(ask.subject))
        };
        let overlap = |x, y| self.vocabulary.shows(x, y) || self.vocabulary.shows(y, x);
        let is_same_gap = |&earlier: &usize| match (&answers[earlier].gap, &answers[position].gap) {
            (Some(Gap::Skills(first)), Some(Gap::Skills(second))) => {
                first.iter().any(|&x| second.iter().any(|&y| overlap(x, y)))
            }
            (Some(Gap::Degree), Some(Gap::Degree)) | (Some(Gap::Years), Some(Gap::Years)) => true,
            _ => subject(earlier)
                .zip(subject(position))
                .is_some_and(|(a, b)| a.cosine(b) >= SAME_SUBJECT),
        };
        !gates.iter().any(is_same_gap)
    }
}
