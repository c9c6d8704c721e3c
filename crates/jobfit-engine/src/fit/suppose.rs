//! A resume as if it showed one skill more.

use crate::{
    embedding::Vector,
    fit::{Candidate, candidate::ResumeLine},
    resume::{Chunk, ChunkKind, SectionKind},
    skills::{Skill, SkillId, SkillKind, Vocabulary},
};

/// A line that a resume does not have, and that would show one skill.
pub struct Supposition {
    skill: SkillId,
    chunk: Chunk,
}

impl Supposition {
    pub fn text(&self) -> &str {
        &self.chunk.text
    }
}

impl Candidate {
    /// The line that would show `skill`: a credential or language held, or else its use in the
    /// latest job.
    pub fn supposition(&self, skill: SkillId, vocabulary: &Vocabulary) -> Supposition {
        let Skill { name, kind, .. } = vocabulary.skill(skill);
        let jobs = self.positions.iter().filter(|held| held.role.is_some());
        let latest = jobs
            .rev()
            .max_by(|a, b| a.recency.total_cmp(&b.recency))
            .and_then(|position| position.role);
        let (text, section) = match kind {
            SkillKind::Credential => (name.clone(), SectionKind::Certifications),
            SkillKind::Language => (format!("{name} (fluent)"), SectionKind::Languages),
            _ => (format!("Worked with {name}."), SectionKind::Experience),
        };
        let (kind, role) = match section {
            SectionKind::Certifications => (ChunkKind::Credential, None),
            SectionKind::Languages => (ChunkKind::List, None),
            _ => (ChunkKind::Statement, latest),
        };
        let chunk = Chunk {
            text,
            section,
            role,
            kind,
        };
        Supposition { skill, chunk }
    }

    /// Adds the line, whose text has this `vector`, until [`Self::retract`] is called.
    pub fn suppose(&mut self, Supposition { skill, chunk }: Supposition, vector: Vector) {
        let line = ResumeLine::with_skills(chunk, vector, vec![skill]);
        self.lines.push(line);
    }

    /// Takes back the last [`Self::suppose`].
    pub fn retract(&mut self) {
        self.lines.pop();
    }
}
