//! A resume reworded so that it says nothing of who wrote it: no name, contact details, age or
//! gender.
//!
//! The lines are reworded before they are parsed, so two resumes that differ only in these are the
//! same from then on. [`Neutral::own_words`] leads from a quote back to what the person wrote.

mod age;
mod contact_details;
mod edit;
mod gender;
mod name;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use jobfit_base::error::{Error, Result};
use jobfit_document::{Document, Line};

use self::edit::{Edit, Rewording};
pub use self::{age::without_years, name::Name};
use super::{ChunkKind, Resume, SectionKind, contact, heading, lists, warnings};
use crate::{resume::prose::is_prose, skills::Vocabulary};

/// The header ends at the first heading, and no later than this.
const MAX_HEADER_LINES: usize = 12;

pub struct Neutral {
    /// The reworded resume, which is the one that is judged.
    pub resume: Resume,
    pub name: Name,
    /// The first email address, in lower case.
    pub email: Option<String>,
    rewording: Rewording,
}

impl Neutral {
    /// Rewords and parses `document`. Fails if it cannot be read well enough for a fair score.
    pub fn of(document: &Document) -> Result<Self> {
        let as_written = Resume::parse(document)?;
        if let Some(language) = warnings::foreign_language(&as_written.text) {
            let message =
                format!("the resume seems to be in {language}, and only English can be judged");
            return Err(Error::unreadable(
                message,
                "Read it yourself, or ask for one in English.",
            ));
        }
        let name = Name::find(document, &as_written);
        let is_heading = |line: &Line| {
            heading::read(&line.text)
                .is_some_and(|heading| heading.certain && !is_header(heading.kind))
        };
        let top = document.lines.iter().take(MAX_HEADER_LINES);
        let header = top.take_while(|line| !is_heading(line)).count();

        let (mut rewording, mut lines) = (Rewording::default(), Vec::new());
        for (position, line) in document.lines.iter().enumerate() {
            let text = line.text.as_str();
            let edits: [Vec<Edit>; 4] = [
                contact_details::edits(text, position < header),
                name.edits(position, text),
                age::edits(text),
                gender::edits(text),
            ];
            let text = rewording.add_line(text, line.bullet, edits.concat());
            lines.extend(text.map(|text| Line {
                text,
                ..line.clone()
            }));
        }
        let mut resume = Resume::parse(&Document {
            format: document.format,
            lines,
            hidden_text: Vec::new(),
            warnings: Vec::new(),
        })?;
        drop_leftover_contact_lines(&mut resume);
        resume.some_chunks()?;
        Ok(Self {
            resume,
            name,
            email: contact_details::email(&as_written.text),
            rewording,
        })
    }

    /// What the person wrote where the neutral resume says `quote`.
    pub fn own_words<'a>(&'a self, quote: &'a str) -> &'a str {
        self.rewording.original(quote).unwrap_or(quote)
    }
}

/// `text` without contact details or any part of `name`, for a reader who must not learn whose it
/// is.
pub fn conceal(text: &str, name: &Name) -> String {
    name.conceal(&contact_details::conceal(text))
}

fn is_header(kind: SectionKind) -> bool {
    matches!(kind, SectionKind::Header | SectionKind::Personal)
}

/// A short line among the contact details that names no skill is most likely an address or a
/// handle.
fn drop_leftover_contact_lines(resume: &mut Resume) {
    let is_evidence = |text: &str| {
        is_prose(text)
            || contact::is_about_eligibility(text)
            || !Vocabulary::builtin().find(text).is_empty()
    };
    let from_header = |section: &&mut super::Section| {
        section.kind == SectionKind::Summary && section.heading.is_none()
    };
    let mut lists = Vec::new();
    for section in resume.sections.iter_mut().filter(from_header) {
        let leftovers = section
            .passages
            .extract_if(.., |passage| !is_evidence(&passage.text));
        lists.extend(leftovers.filter(|leftover| leftover.kind == ChunkKind::List));
    }
    let items: HashSet<_> = lists
        .iter()
        .flat_map(|list| lists::items(&list.text))
        .collect();
    resume.skills.retain(|item| !items.contains(item.as_str()));
}
