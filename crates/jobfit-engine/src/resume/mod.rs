//! A resume as a typed document: sections, roles, education and the chunks that can be quoted.

mod assemble;
mod chunk;
mod contact;
mod date;
mod education;
mod header;
mod heading;
mod lists;
pub mod neutral;
mod outline;
mod period;
mod person_name;
mod place;
mod prose;
mod record;
mod recovery;
mod roles;
mod slices;
mod summary;
#[cfg(test)]
mod tests;
mod titles;
mod warnings;

pub use chunk::{Chunk, ChunkKind};
pub use date::{ResumeDate, years_worked};
use jobfit_base::error::{Error, Result};
use jobfit_document::Document;
pub(crate) use period::opens_with_date;
pub(crate) use prose::opens_statement;
pub use record::ResumeRecord;
use serde::{Deserialize, Serialize};
pub use summary::RoleSummary;

use crate::degree::DegreeLevel;

/// A document with fewer letters than this cannot be a resume.
const MIN_LETTERS: usize = 20;
/// Without any structure, a resume needs more words than this to be judged.
const MIN_WORDS: usize = 5;
/// A list of publications that fills a hundred pages has fewer.
const MAX_CHUNKS: usize = 5_000;

/// What was read from a resume.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Resume {
    /// The visible text in reading order. Every quote is a slice of it.
    pub text: String,
    pub name: Option<String>,
    /// The title line under the name.
    pub headline: Option<String>,
    pub sections: Vec<Section>,
    pub roles: Vec<Role>,
    pub education: Vec<Education>,
    /// Certificates and licences.
    pub certifications: Vec<String>,
    pub skills: Vec<String>,
    pub languages: Vec<String>,
    /// Passages that a reader would not see. They are never evidence.
    pub hidden_text: Vec<String>,
    pub warnings: Vec<String>,
}

/// What a section is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named after its usual heading")]
pub enum SectionKind {
    /// The name and contact details.
    Header,
    Summary,
    Experience,
    Education,
    Skills,
    Certifications,
    Projects,
    Languages,
    Volunteering,
    Publications,
    Awards,
    Interests,
    References,
    Personal,
    Other,
}

/// A run of lines about one subject.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub kind: SectionKind,
    /// As written, if there is one.
    pub heading: Option<String>,
    /// The lines that can serve as evidence.
    pub passages: Vec<Passage>,
}

/// A line of a section, before long ones are cut into chunks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    pub text: String,
    pub kind: ChunkKind,
    /// An index into [`Resume::roles`].
    pub role: Option<usize>,
}

/// One title held at one employer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Role {
    pub employer: Option<String>,
    pub title: Option<String>,
    pub start: Option<ResumeDate>,
    pub end: Option<ResumeDate>,
    /// Bullets and paragraphs.
    pub bullets: Vec<String>,
    /// Experience, volunteering or projects.
    pub section: SectionKind,
}

/// One course of study.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Education {
    /// The line that names the degree, a slice of [`Resume::text`].
    pub text: String,
    pub degree: Option<DegreeLevel>,
    pub field: Option<String>,
    pub institution: Option<String>,
    pub end: Option<ResumeDate>,
    /// Expected, under way or left unfinished: the degree is not held. An `end` still to come is
    /// not judged here.
    pub in_progress: bool,
}

impl Resume {
    /// The chunks, or an error if there is none to search or too many to embed.
    pub fn some_chunks(&self) -> Result<Vec<Chunk>> {
        match self.chunks() {
            chunks if chunks.is_empty() => Err(Error::unreadable(
                "the resume holds nothing but a name and contact details",
                "Check what was read with `jobfit inspect resume`.",
            )),
            chunks if chunks.len() > MAX_CHUNKS => Err(jobfit_document::too_much(format_args!(
                "{MAX_CHUNKS} passages"
            ))),
            chunks => Ok(chunks),
        }
    }

    /// Reads the structure of `document`. What cannot be made out becomes a warning; only too
    /// little or too much text is an error.
    pub fn parse(document: &Document) -> Result<Self> {
        let text = document.text();
        jobfit_document::check_text(&text)?;
        let mut letters = text.chars().filter(|c| c.is_alphabetic());
        if letters.nth(MIN_LETTERS).is_none() {
            return Err(Error::unreadable(
                "the resume holds next to no text",
                "Check that this is the right file. If it is a scan or a picture, export it again \
                 with real text.",
            ));
        }
        let mut resume = Self {
            text,
            hidden_text: document.hidden_text.clone(),
            ..Self::default()
        };
        resume.read_blocks(&outline::blocks(&document.lines));
        resume.warnings = [document.warnings.clone(), warnings::about(&resume)].concat();
        Ok(resume)
    }

    /// Whether every requirement would be missing only because so little was read.
    pub fn says_too_little(&self) -> bool {
        let texts = self.passages().map(|passage| &passage.text);
        let mut words = texts.flat_map(|text| text.split_whitespace());
        self.roles.is_empty()
            && self.education.is_empty()
            && self.skills.is_empty()
            && self.certifications.is_empty()
            && words.nth(MIN_WORDS).is_none()
    }

    fn passages(&self) -> impl Iterator<Item = &Passage> {
        self.sections.iter().flat_map(|section| &section.passages)
    }
}

impl Passage {
    fn new(text: &str, kind: ChunkKind, role: Option<usize>) -> Self {
        Self {
            text: text.to_owned(),
            kind,
            role,
        }
    }
}
