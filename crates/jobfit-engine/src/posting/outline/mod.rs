//! Cuts a posting into passages, and gives each its role: heading, requirement, duty or none.

mod classifier;
mod features;

use std::ops::Range;

pub use self::features::LineFeatures;
use super::{
    Need, RequirementKind,
    requirement::need,
    segment::{self, Segment},
};
use crate::language::{Tokens, word_list};

/// In words.
const LONGEST_LABEL: usize = 6;
const LONGEST_FIELD_NAME: usize = 4;
/// The chance from which a requirement is preferred, and the same under a heading that wishes.
const PREFERRED_FROM: f32 = 0.5;
const PREFERRED_UNDER_WISH_FROM: f32 = 0.1;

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
    /// The need and the kind that it has if it is a requirement, before the rules read its words.
    pub need: Need,
    pub kind: RequirementKind,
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
    let mut passages = passages(text);
    let chances = classifier::classify(&features(&passages));
    // A bulleted heading is a lead-in within a section, and does not end it.
    let (mut heading, mut section_demands) = (None, false);
    for (index, chances) in chances.into_iter().enumerate() {
        let above = heading.map(|at: usize| &passages[at].words);
        let need = need_of(&passages[index].words, above, chances.preferred());
        let passage = &mut passages[index];
        let is_bulleted = passage.segment.is_bulleted();
        let is_item =
            is_bulleted && !passage.text().ends_with(':') && !is_worded_as_heading(&passage.words);
        passage.role = chances.role(section_demands && is_item);
        (passage.need, passage.kind) = (need, chances.kind());
        if !is_bulleted && passage.role != PassageRole::Requirement {
            section_demands = passage.role == PassageRole::Heading
                && passage.words.has(word_list!("headings.demanding"));
        }
        passage.heading = heading.filter(|_| passage.role != PassageRole::Heading);
        match passage.role {
            PassageRole::Heading => heading = Some(index),
            PassageRole::Duty => passage.log_set_aside("it reads as a duty"),
            PassageRole::Other => {
                passage.log_set_aside("it reads as neither a requirement nor a duty")
            }
            PassageRole::Requirement => {}
        }
    }
    passages
}

/// `chance` is the classifier's that the passage is preferred. It lets one wish colour the passages
/// around it, so a plain heading, or a wish that covers only a part, counts for more.
fn need_of(words: &Tokens<'_>, heading: Option<&Tokens<'_>>, chance: f32) -> Need {
    let wishes = |words: &Tokens<'_>| words.has(word_list!("headings.preferred"));
    let demands = |heading: &Tokens<'_>| heading.has(word_list!("headings.demanding"));
    let least_chance = match heading {
        Some(heading) if wishes(heading) && !demands(heading) => PREFERRED_UNDER_WISH_FROM,
        Some(heading) if wishes(heading) => PREFERRED_FROM,
        _ if need::read(words).aside.is_some() => return Need::Required,
        _ if wishes(words) => PREFERRED_FROM,
        Some(heading) if !demands(heading) && !heading.has(["qualification", "qualifications"]) => {
            PREFERRED_FROM
        }
        _ => return Need::Required,
    };
    if chance >= least_chance {
        Need::Preferred
    } else {
        Need::Required
    }
}

/// Whether a requirement that stands by itself is a skill, a trait or a condition.
pub(super) fn kind_of(requirement: &str) -> RequirementKind {
    let text = format!(
        "Requirements
- {requirement}"
    );
    let item = passages(&text).into_iter().take(2).collect::<Vec<_>>();
    let chances = classifier::classify(&features(&item));
    chances
        .get(1)
        .map_or(RequirementKind::Skill, |item| item.kind())
}

/// Each passage of `text` with the classifier's input for it, to train the classifier with.
pub fn line_features(text: &str) -> Vec<(Range<usize>, LineFeatures)> {
    let passages = passages(text);
    let ranges = passages.iter().map(|passage| passage.segment.range.clone());
    ranges.zip(features(&passages)).collect()
}

/// Whether these words read as a heading even with nothing in their layout to show it.
pub(super) fn is_worded_as_heading(words: &Tokens<'_>) -> bool {
    let plain_words = word_list!("headings.plain_word");
    let plain = words.keys().all(|word| plain_words.contains(word));
    plain && !words.is(word_list!("headings.not_alone"))
        || words.opens_with(word_list!("headings.opener"))
        || words.is(word_list!("headings.whole_heading"))
}

fn passages(text: &str) -> Vec<PostingPassage<'_>> {
    let segments = segment::split(text).into_iter();
    segments
        .flat_map(|segment| passages_of(text, segment))
        .collect()
}

fn features(passages: &[PostingPassage<'_>]) -> Vec<LineFeatures> {
    let segments = passages.iter().map(|passage| Some(&passage.segment));
    let with_previous = passages.iter().zip(std::iter::once(None).chain(segments));
    with_previous
        .map(|(passage, previous)| LineFeatures::of(passage, previous))
        .collect()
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
            kind: RequirementKind::Skill,
        }
    };
    let whole = passage(segment.range.clone());
    let label = Tokens::new(whole.words.slice(0..whole.label));
    let names_a_field = label.len() <= LONGEST_FIELD_NAME
        && label.is_preceded_by(label.len(), word_list!("headings.job_field"));
    let opens_section = !segment.is_bulleted()
        && is_worded_as_heading(&label)
        && label.has(word_list!("headings.section_label"))
        && !names_a_field;
    if !opens_section {
        return vec![whole];
    }
    let Range { start, end } = segment.range;
    let colon = start + whole.text().find(':').map_or(0, |colon| colon + 1);
    let value = end - whole.value().len();
    vec![passage(start..colon), passage(value..end)]
}
