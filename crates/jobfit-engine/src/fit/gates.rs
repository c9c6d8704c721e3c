//! Layer 1: the required, checkable items that are missing.

use super::{
    Status,
    assess::{Answer, Gap, Ground},
    doubt,
    job::Job,
};
use crate::{posting::Need, skills::Vocabulary};

/// Two requirements with this cosine or more ask for the same thing.
const SAME_SUBJECT: f32 = 0.8;

pub(super) struct Gates<'a> {
    pub job: &'a Job,
    pub vocabulary: &'a Vocabulary,
}

impl Gates<'_> {
    /// The positions of the requirements that gate. Of two that state one gap, only the first does.
    pub fn find(&self, answers: &[Answer]) -> Vec<usize> {
        let mut gates = Vec::new();
        for position in self.gaps(answers) {
            if self.is_new(position, &gates, answers) {
                gates.push(position);
            }
        }
        gates
    }

    fn gaps(&self, answers: &[Answer]) -> impl Iterator<Item = usize> {
        let requirements = self.job.posting.requirements.iter();
        let rows = requirements.zip(answers).enumerate();
        rows.filter(|(_, (requirement, answer))| {
            // An item that a list lacks, and years that are far too few, are facts. The doubt about
            // such a row is only whether to call it partial or missing.
            let is_fact = answer.status == Status::Partial || answer.ground == Some(Ground::Years);
            let is_sure = is_fact || doubt::is_sure(answer.confidence());
            requirement.need == Need::Required && answer.gap.is_some() && is_sure
        })
        .map(|(position, _)| position)
    }

    fn is_new(&self, position: usize, gates: &[usize], answers: &[Answer]) -> bool {
        let subject = |position: usize| Some(&self.job.asks[position].as_ref()?.vector);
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
