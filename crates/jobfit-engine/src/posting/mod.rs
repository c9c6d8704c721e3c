//! Job postings: what they ask of a candidate and what they say about the job.
//!
//! Text is cut into passages (`segment`), each passage gets a role (`outline`), and the
//! requirements and the facts are read from those. A saved page is first reduced to text (`page`).

mod facts;
mod foreign;
mod lexicon;
mod model;
mod outline;
mod page;
mod provenance;
mod requirement;
mod screen;
mod segment;
#[cfg(test)]
mod tests;

use jobfit_base::{
    error::Result,
    text::{as_typed, uncoloured},
};
use jobfit_document::{MAX_BYTES, too_much};
pub use model::{
    DegreeAsk, EmploymentType, LicenceAsk, Need, Pay, Period, Posting, Requirement,
    RequirementKind, Seniority, Sponsorship, Workplace, Years,
};
use outline::PassageRole;
pub use outline::{LineFeatures, line_features};
pub use page::{Advert, AdvertSection};
pub use provenance::{Provenance, SourceFields};

/// Each one is embedded and answered, and the longest real postings have under a hundred.
const MAX_REQUIREMENTS: usize = 1_000;

impl Posting {
    /// Reads pasted text, Markdown or a saved HTML page; the content decides which.
    ///
    /// # Errors
    ///
    /// If the text holds no posting, as with a login wall, a form or a list of jobs, is not in
    /// English, or is beyond a limit.
    pub fn parse(text: &str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(too_much(format_args!("{} MB of text", MAX_BYTES >> 20)));
        }
        if page::is_html(text) {
            page::read(text)
        } else {
            Self::from_text(text)
        }
    }

    fn from_text(text: &str) -> Result<Self> {
        jobfit_document::check_text(text)?;
        let text = &as_typed(&uncoloured(text));
        let mut passages = outline::read(text);
        if passages.is_empty() {
            return Err(screen::no_posting("there is no text"));
        }
        let mut posting = Self {
            text: text.to_owned(),
            ..Self::default()
        };
        posting.warnings.extend(foreign::check(&passages)?);
        let header = facts::header::read(text, &passages);
        for passage in &mut passages[..header.length] {
            passage.log_set_aside("it is part of the header");
            passage.role = PassageRole::Other;
        }
        posting.requirements = requirement::collect(text, &passages);
        if posting.requirements.len() > MAX_REQUIREMENTS {
            return Err(too_much(format_args!("{MAX_REQUIREMENTS} requirements")));
        }
        let duties = passages
            .iter()
            .filter(|passage| passage.role == PassageRole::Duty);
        posting.duties = duties.map(|passage| passage.text().to_owned()).collect();
        facts::fill(&mut posting, &passages, &header);
        screen::check(&posting, &passages)?;
        if posting.requirements.is_empty() {
            let warning = "The posting states no requirements.";
            posting.warnings.push(warning.into());
        }
        Ok(posting)
    }
}
