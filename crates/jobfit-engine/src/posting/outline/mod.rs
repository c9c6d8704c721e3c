//! Gives each passage of a posting its role: requirement, duty or neither.
//!
//! Three things are weighed: the passage's own words, the heading above it, and its neighbours,
//! since items of one list are nearly always of one kind. The best reading of the whole is found at
//! once, so a list under an unknown heading, or under none, is carried by its clearest items.

mod cue;
mod heading;

use std::ops::Range;

use heading::Topic;

use super::{
    Need,
    segment::{self, Layout, Segment},
    words::{Words, phrases},
};

/// What a heading adds to its role, for its own list, for prose, and for what comes after its list.
const UNDER_HEADING: i32 = 9;
const NEAR_HEADING: i32 = 5;
const FAR_UNDER_HEADING: i32 = 1;
/// What it costs to change role between items of a list, between sentences, and between paragraphs.
const CHANGE_IN_LIST: i32 = 4;
const CHANGE_IN_PROSE: i32 = 2;
const CHANGE_BETWEEN_BLOCKS: i32 = 1;
/// Prose that shows no sign of anything is neither requirement nor duty.
const PLAIN_PROSE: i32 = 2;
const LONGEST_HEADING: usize = 9;
const LONGEST_LEAD_IN: usize = 30;
const LONGEST_LABEL: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Heading,
    Requirement,
    Duty,
    Other,
}

/// The roles that a passage can take, in the order that wins a tie.
const ROLES: [Role; 3] = [Role::Other, Role::Duty, Role::Requirement];

#[derive(Clone, Copy, Debug, Default)]
struct Scores {
    requirement: i32,
    duty: i32,
    other: i32,
}

impl Scores {
    fn of(&mut self, role: Role) -> &mut i32 {
        match role {
            Role::Requirement => &mut self.requirement,
            Role::Duty => &mut self.duty,
            Role::Heading | Role::Other => &mut self.other,
        }
    }
}

/// A segment with its place in the posting understood.
#[derive(Clone, Debug)]
pub(super) struct Passage<'a> {
    pub segment: Segment,
    pub words: Words<'a>,
    pub role: Role,
    /// How many of the words are a label, as in "Location: Leeds".
    pub label: usize,
    /// The index of the heading that it stands under.
    pub heading: Option<usize>,
    /// The need that its heading or label gives it.
    pub need: Need,
    /// A heading announced it as a requirement.
    pub is_announced: bool,
}

impl<'a> Passage<'a> {
    pub(super) fn text(&self) -> &'a str {
        self.words.source()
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

pub(super) fn read(text: &str) -> Vec<Passage<'_>> {
    let mut passages: Vec<_> = segment::split(text)
        .into_iter()
        .flat_map(|segment| passages_of(text, segment))
        .collect();
    for index in 0..passages.len() {
        if is_heading(&passages[index], passages.get(index + 1)) {
            passages[index].role = Role::Heading;
        }
    }
    let steps = weigh(&mut passages);
    for (step, role) in steps.iter().zip(best_roles(&steps)) {
        passages[step.index].role = role;
    }
    passages
}

/// One passage, or two if a section's heading runs into its first item: "Requirements: two years
/// of…".
fn passages_of(text: &str, segment: Segment) -> Vec<Passage<'_>> {
    let passage = |range: Range<usize>| {
        let words = Words::new(&text[range.clone()]);
        let label = (1..words.len().min(LONGEST_LABEL + 1))
            .find(|&index| words.gap(index).contains(':'))
            .filter(|&index| words.gap(index) != ":" && !words.gap(index).contains('/'));
        let segment = Segment {
            range,
            ..segment.clone()
        };
        Passage {
            segment,
            words,
            role: Role::Other,
            label: label.unwrap_or(0),
            heading: None,
            need: Need::Required,
            is_announced: false,
        }
    };
    let whole = passage(segment.range.clone());
    let label = Words::new(whole.words.slice(0..whole.label));
    let opens_section = !segment.is_bulleted()
        && heading::is_worded_as_heading(&label)
        && label.has(phrases!(
            "requirements, qualifications, responsibilities, duties, benefits, what, who, about, \
             haves, preferred, required, desired, skills"
        ))
        && !cue::is_field(&label);
    if !opens_section {
        return vec![whole];
    }
    let value = segment.range.end - whole.value().len();
    let colon = segment.range.start + whole.text().find(':').map_or(0, |colon| colon + 1);
    vec![
        passage(segment.range.start..colon),
        passage(value..segment.range.end),
    ]
}

fn is_heading(passage: &Passage<'_>, next: Option<&Passage<'_>>) -> bool {
    let Passage { segment, words, .. } = passage;
    let (text, Some(next)) = (passage.text(), next) else {
        return false;
    };
    let leads_in = text.ends_with([':', '…'])
        || text.ends_with("...")
        || !segment.is_bulleted() && words.get(words.len().wrapping_sub(1)) == "if";
    let asks_itself = || {
        let names_something = words.has(phrases!(
            "experience with, experience in, knowledge of, proficien*, familiar*, fluen*, degree, \
             years, ability to"
        ));
        names_something
            && cue::weigh(words).requirement >= cue::STRONG / 2
            && !heading::is_worded_as_heading(words)
    };
    if leads_in {
        return words.len() <= LONGEST_LEAD_IN && !asks_itself();
    }
    if words.is(phrases!("or, and"))
        || words.len() > LONGEST_HEADING
        || passage.label > 0 && !segment.emphasised
        || segment.continues && next.segment.continues
    {
        return false;
    }
    if segment.is_bulleted() {
        return (next.segment.indent > segment.indent || !next.segment.is_bulleted())
            && heading::is_worded_as_heading(words);
    }
    let is_sentence = text.ends_with(['.', ',', ';']);
    let opens_list = next.segment.is_bulleted() && !is_sentence && !asks_itself();
    let has_topic = heading::topic(words).is_some();
    let shouts = !text.contains(char::is_lowercase)
        && (has_topic || segment.layout == Layout::Line && words.len() > 2)
        && !asks_itself();
    let opens_glued_list = has_topic
        && !is_sentence
        && words.len() <= LONGEST_LABEL
        && words.has(phrases!(
            "requirements, qualifications, responsibilities, duties, competencies, you, you'll, \
             we, we're"
        ))
        && !words.opens_with(&super::lexicon::ASKS)
        && (text
            .split_whitespace()
            .all(|word| word.len() < 4 || !word.starts_with(char::is_lowercase))
            || segment.layout == Layout::Line
                && !text.contains(',')
                && (next.segment.layout == Layout::Glued || words.len() <= 4));
    segment.emphasised && !is_sentence
        || opens_list
        || heads_prose(passage, next)
        || shouts
        || opens_glued_list
        || heading::is_worded_as_heading(words) && (!is_sentence || words.len() < 4)
}

/// Whether a few capitalised words stand on their own line above a paragraph: "The Neighbourhood".
fn heads_prose(passage: &Passage<'_>, next: &Passage<'_>) -> bool {
    let text = passage.text();
    let is_capitalised = text
        .split_whitespace()
        .all(|word| word.len() <= 4 || word.starts_with(char::is_uppercase));
    let is_paragraph = matches!(next.segment.layout, Layout::Prose | Layout::Glued)
        || next.words.len() > 2 * LONGEST_HEADING;
    passage.segment.layout == Layout::Line
        && passage.words.len() <= LONGEST_LABEL
        && is_capitalised
        && is_paragraph
        && !text.ends_with(['.', ',', ';', ')'])
        && !text.contains(char::is_numeric)
        && cue::weigh(&passage.words).requirement == 0
}

/// One passage to be given a role.
struct Step {
    index: usize,
    scores: Scores,
    /// The cost of taking another role than the step before.
    change: i32,
}

/// The heading in force.
#[derive(Default)]
struct Section {
    heading: Option<usize>,
    topic: Option<Topic>,
    /// How its list is set, once two items have shown that.
    list: Option<Layout>,
    /// Its list is over, and what follows may belong to a heading that was not recognised.
    is_over: bool,
}

fn weigh(passages: &mut [Passage<'_>]) -> Vec<Step> {
    let (mut steps, mut section) = (Vec::new(), Section::default());
    let mut previous: Option<Segment> = None;
    for (index, passage) in passages.iter_mut().enumerate() {
        if passage.role == Role::Heading {
            section = open_section(passage, index, &section);
            previous = None;
            continue;
        }
        let segment = &passage.segment;
        let in_new_paragraph = previous
            .as_ref()
            .is_some_and(|before| before.paragraph != segment.paragraph);
        section.is_over |= section.list.is_some_and(|list| match segment.layout {
            Layout::Bulleted => false,
            Layout::Prose => in_new_paragraph || list == Layout::Bulleted,
            layout => in_new_paragraph && layout != list && list != Layout::Line,
        });
        if segment.is_listed()
            && previous
                .as_ref()
                .is_some_and(|before| before.layout == segment.layout)
        {
            section.list = Some(segment.layout);
        }
        let mut scores = cue::weigh(&passage.words);
        let mut need = section
            .topic
            .and_then(|topic| topic.need)
            .filter(|_| !section.is_over || segment.is_bulleted());
        if passage.label > 0 {
            let of_value = cue::weigh(&Words::new(passage.value()));
            scores.requirement = scores.requirement.max(of_value.requirement);
            scores.duty = of_value.duty;
            let label = Words::new(passage.words.slice(0..passage.label));
            if cue::is_field(&label) && of_value.requirement < cue::STRONG {
                scores.other += cue::DECISIVE;
            } else if let Some(topic) =
                heading::topic(&label).filter(|_| heading::is_worded_as_heading(&label))
            {
                *scores.of(topic.role) += UNDER_HEADING;
                need = topic.need.or(need);
            }
        }
        if let Some(topic) = section.topic {
            *scores.of(topic.role) += match (segment.layout, topic.role) {
                _ if section.is_over && !segment.is_bulleted() => FAR_UNDER_HEADING,
                _ if section.is_over => NEAR_HEADING,
                (Layout::Prose, Role::Requirement) => NEAR_HEADING + PLAIN_PROSE,
                // An overview or a company's story, told in prose, often holds the only
                // requirements there are.
                (Layout::Prose | Layout::Line, Role::Other) | (Layout::Prose, _) => {
                    NEAR_HEADING - PLAIN_PROSE
                }
                _ => UNDER_HEADING,
            };
        }
        let is_item = segment.is_bulleted() || segment.is_listed() && !section.is_over;
        scores.other += if is_item { 0 } else { PLAIN_PROSE };
        if passage.text().ends_with('?') && !segment.is_bulleted() {
            scores.other += cue::STRONG;
        }
        let change = match &previous {
            None => 0,
            Some(before) if before.is_bulleted() && segment.is_bulleted() => CHANGE_IN_LIST,
            Some(before) if before.layout == Layout::Line && segment.layout == Layout::Line => {
                CHANGE_IN_PROSE
            }
            Some(_) if in_new_paragraph => CHANGE_BETWEEN_BLOCKS,
            Some(before) if segment.is_listed() && before.is_listed() => CHANGE_IN_LIST,
            Some(_) => CHANGE_IN_PROSE,
        };
        steps.push(Step {
            index,
            scores,
            change,
        });
        previous = Some(segment.clone());
        passage.is_announced = !section.is_over
            && section
                .topic
                .is_some_and(|topic| topic.role == Role::Requirement);
        (passage.heading, passage.need) = (section.heading, need.unwrap_or(Need::Required));
    }
    steps
}

fn open_section(heading: &Passage<'_>, index: usize, outer: &Section) -> Section {
    let is_nested =
        outer.heading.is_some_and(|above| above + 1 == index) || heading.segment.is_bulleted();
    let topic = match (heading::topic(&heading.words), outer.topic) {
        (None, outer) if is_nested => outer,
        (Some(inner), Some(outer)) if is_nested && inner.need.is_none() => {
            // "Preferred:" and then "Education:"; "Requirements" and then "In this role you will
            // need:".
            let keeps_outer = inner.role == outer.role
                || outer.role == Role::Requirement && inner.role == Role::Duty;
            Some(if keeps_outer { outer } else { inner })
        }
        (topic, _) => topic,
    };
    Section {
        heading: Some(index),
        topic,
        ..Section::default()
    }
}

/// The roles with the highest total score (Viterbi).
fn best_roles(steps: &[Step]) -> Vec<Role> {
    let best_of = |totals: [i64; 3]| {
        (0..ROLES.len())
            .rev()
            .max_by_key(|&role| totals[role])
            .unwrap_or(0)
    };
    let mut totals = [0_i64; 3];
    let mut came_from = Vec::with_capacity(steps.len());
    for step in steps {
        let (leader, mut scores) = (best_of(totals), step.scores);
        let after_change = totals[leader] - i64::from(step.change);
        came_from.push([0, 1, 2].map(|role| {
            if totals[role] > after_change {
                role
            } else {
                leader
            }
        }));
        totals = [0, 1, 2]
            .map(|role| totals[role].max(after_change) + i64::from(*scores.of(ROLES[role])));
    }
    let mut role = best_of(totals);
    let mut roles = Vec::with_capacity(steps.len());
    for from in came_from.iter().rev() {
        roles.push(ROLES[role]);
        role = from[role];
    }
    roles.reverse();
    roles
}

/// Whether a line that stands alone is the heading of a section, and so no title or name.
pub(super) fn is_section_heading(words: &Words<'_>) -> bool {
    heading::is_worded_as_heading(words)
}
