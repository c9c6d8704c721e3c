//! Cuts a posting into passages, and gives each its role: heading, requirement, duty or none.

mod cue;
mod heading;
mod layout;
mod roles;

use std::ops::Range;

pub(super) use heading::is_worded_as_heading;

use super::{
    Need,
    segment::{self, Segment},
};
use crate::language::{Tokens, word_list};

/// In words.
const LONGEST_LABEL: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PassageRole {
    Heading,
    Requirement,
    Duty,
    Other,
}

/// A heading, sentence or list item, with its role in the posting.
#[derive(Clone, Debug)]
pub(super) struct PostingPassage<'a> {
    pub segment: Segment,
    pub words: Tokens<'a>,
    pub role: PassageRole,
    /// How many of the words are a label, as in "Location: Leeds".
    pub label: usize,
    /// The index of the heading that it stands under.
    pub heading: Option<usize>,
    /// The need that its heading or label gives it.
    pub need: Need,
    /// A heading announced it as a requirement.
    pub is_announced: bool,
}

impl<'a> PostingPassage<'a> {
    pub(super) fn text(&self) -> &'a str {
        self.words.source()
    }

    /// Tells a user who asks for details why the passage gave no requirement.
    pub(super) fn log_set_aside(&self, reason: &str) {
        tracing::debug!(line = self.text(), "set aside: {reason}");
    }

    /// The text after the label.
    pub(super) fn value(&self) -> &'a str {
        match self.text().split_once(':') {
            Some((_, value)) if self.label > 0 => {
                value.trim_start_matches(|c: char| c == '*' || c.is_whitespace())
            }
            _ => self.text(),
        }
    }
}

pub(super) fn read(text: &str) -> Vec<PostingPassage<'_>> {
    let mut passages = Vec::new();
    for segment in segment::split(text) {
        passages.extend(passages_of(text, segment));
    }
    for index in 0..passages.len() {
        if layout::is_heading(&passages[index], passages.get(index + 1)) {
            passages[index].role = PassageRole::Heading;
        }
    }
    roles::assign(&mut passages);
    passages
}

/// One passage, or two if a section's heading runs into its first item: "Requirements: two years
/// of…".
fn passages_of(text: &str, segment: Segment) -> Vec<PostingPassage<'_>> {
    let passage = |range: Range<usize>| {
        let words = Tokens::new(&text[range.clone()]);
        let label = (1..words.len().min(LONGEST_LABEL + 1))
            .find(|&index| words.gap(index).contains(':'))
            .filter(|&index| words.gap(index) != ":" && !words.gap(index).contains('/'));
        let segment = Segment {
            range,
            ..segment.clone()
        };
        PostingPassage {
            segment,
            words,
            role: PassageRole::Other,
            label: label.unwrap_or(0),
            heading: None,
            need: Need::Required,
            is_announced: false,
        }
    };
    let whole = passage(segment.range.clone());
    let label = Tokens::new(whole.words.slice(0..whole.label));
    let opens_section = !segment.is_bulleted()
        && heading::is_worded_as_heading(&label)
        && label.has(word_list!("headings.section_label"))
        && !cue::is_field(&label);
    if !opens_section {
        return vec![whole];
    }
    let Range { start, end } = segment.range;
    let colon = start + whole.text().find(':').map_or(0, |colon| colon + 1);
    let value = end - whole.value().len();
    vec![passage(start..colon), passage(value..end)]
}
