//! A caller may dispute a row, but only with the resume's own words.

use jobfit_base::text::{fence, fold};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Status,
    assess::{Answer, Gap},
    candidate::{Candidate, ResumeLine},
    job::Job,
};

/// A quote with fewer letters must hold a content word, since "and the" is in any resume.
const MIN_QUOTE_LETTERS: usize = 8;

/// The caller's own answer to one requirement.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Correction {
    /// The requirement's text, or enough of it to tell it from the others.
    pub requirement: String,
    /// The status that it should have.
    pub status: Status,
    /// Words that stand in one line of the resume and bear this out.
    pub quote: String,
}

impl Correction {
    /// A correction of the row whose text holds `requirement`.
    pub fn new(requirement: impl Into<String>, status: Status, quote: impl Into<String>) -> Self {
        Self {
            requirement: requirement.into(),
            status,
            quote: quote.into(),
        }
    }

    /// The position of the row and its new answer, or why the correction is refused.
    pub(super) fn check<'a>(
        &self,
        job: &Job,
        candidate: &'a Candidate,
    ) -> Result<(usize, Answer<'a>), String> {
        let requirement = fence::quote(&self.requirement);
        let refuse = |why: &str| format!("the correction of {requirement} is refused: {why}");
        let position = row(job, &fold(&self.requirement)).map_err(refuse)?;
        let line = quoted_line(candidate, &fold(&self.quote))
            .ok_or_else(|| refuse("its quote does not stand in one line of the resume"))?;
        let is_gap = self.status == Status::Missing && job.asks[position].is_some();
        let gap = is_gap.then_some(Gap::Other);
        let reason = "Corrected by the caller.";
        let answer = Answer::new(self.status, reason, vec![line]);
        Ok((position, Answer { gap, ..answer }))
    }
}

fn row(job: &Job, wanted: &str) -> Result<usize, &'static str> {
    let requirements = job.posting.requirements.iter();
    let texts: Vec<_> = requirements.map(|row| fold(&row.text)).collect();
    let holding: Vec<_> = (0..texts.len())
        .filter(|&position| texts[position].contains(wanted))
        .collect();
    match (texts.iter().position(|text| text == wanted), &holding[..]) {
        (Some(position), _) | (None, &[position]) => Ok(position),
        (None, []) => Err("no requirement has this text"),
        (None, _) => Err("several requirements have this text; give more of it"),
    }
}

fn quoted_line<'a>(candidate: &'a Candidate, quote: &str) -> Option<&'a ResumeLine> {
    let quote = quote.trim_matches(|c: char| !(c.is_alphanumeric() || matches!(c, '+' | '#')));
    let is_long = quote.chars().filter(|c| c.is_alphanumeric()).count() >= MIN_QUOTE_LETTERS;
    candidate.lines.iter().find(|line| {
        let text = fold(&line.chunk.text);
        let whole_words = |(at, _): (usize, &str)| {
            !text[..at].ends_with(char::is_alphanumeric)
                && !text[at + quote.len()..].starts_with(char::is_alphanumeric)
        };
        (is_long || !super::content_words::content_words(quote).is_empty())
            && text.match_indices(quote).any(whole_words)
    })
}
