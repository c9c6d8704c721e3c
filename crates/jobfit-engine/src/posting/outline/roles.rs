//! Decides whether each passage is a requirement, a duty or neither.
//!
//! Three things are weighed: the passage's own words, the heading above it, and its neighbours,
//! since items of one list are nearly always of one kind. The best reading of the whole is found at
//! once, so a list under an unknown heading, or under none, is carried by its clearest items.

use super::{
    PassageRole, PostingPassage, cue,
    heading::{self, Topic},
};
use crate::{
    language::Tokens,
    posting::{
        Need,
        segment::{ItemLayout, Segment},
    },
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

/// The roles that a passage can take, in the order that wins a tie.
const ROLES: [PassageRole; 3] = [
    PassageRole::Other,
    PassageRole::Duty,
    PassageRole::Requirement,
];

/// How much speaks for each role.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scores {
    pub requirement: i32,
    pub duty: i32,
    pub other: i32,
}

impl Scores {
    fn of(&mut self, role: PassageRole) -> &mut i32 {
        match role {
            PassageRole::Requirement => &mut self.requirement,
            PassageRole::Duty => &mut self.duty,
            PassageRole::Heading | PassageRole::Other => &mut self.other,
        }
    }
}

/// Gives a role, a heading and a need to each passage that is not a heading.
pub(super) fn assign(passages: &mut [PostingPassage<'_>]) {
    let scored = weigh(passages);
    for (item, role) in scored.iter().zip(best_roles(&scored)) {
        let passage = &mut passages[item.index];
        passage.role = role;
        match role {
            PassageRole::Duty => passage.log_set_aside("it reads as a duty"),
            PassageRole::Other => {
                passage.log_set_aside("it reads as neither a requirement nor a duty")
            }
            PassageRole::Heading | PassageRole::Requirement => {}
        }
    }
}

/// One passage to be given a role.
struct ScoredPassage {
    index: usize,
    scores: Scores,
    /// The cost of taking another role than the passage before.
    change: i32,
}

/// The heading in force.
#[derive(Default)]
struct OpenSection {
    heading: Option<usize>,
    topic: Option<Topic>,
    /// How its list is set, once two items have shown that.
    list: Option<ItemLayout>,
    /// Its list is over, and what follows may belong to a heading that was not recognised.
    is_over: bool,
}

fn weigh(passages: &mut [PostingPassage<'_>]) -> Vec<ScoredPassage> {
    let (mut scored, mut section) = (Vec::new(), OpenSection::default());
    let mut previous: Option<&Segment> = None;
    for (index, passage) in passages.iter_mut().enumerate() {
        if passage.role == PassageRole::Heading {
            section = open_section(passage, index, &section);
            previous = None;
            continue;
        }
        let segment = &passage.segment;
        let in_new_paragraph = previous.is_some_and(|before| before.paragraph != segment.paragraph);
        section.is_over |= section.list.is_some_and(|list| match segment.layout {
            ItemLayout::Bulleted => false,
            ItemLayout::Prose => in_new_paragraph || list == ItemLayout::Bulleted,
            layout => in_new_paragraph && layout != list && list != ItemLayout::Line,
        });
        if segment.is_listed() && previous.is_some_and(|before| before.layout == segment.layout) {
            section.list = Some(segment.layout);
        }
        let mut scores = cue::weigh(&passage.words);
        let mut need = section.topic.and_then(|topic| topic.need);
        need = need.filter(|_| !section.is_over || segment.is_bulleted());
        if passage.label > 0 {
            let of_value = cue::weigh(&Tokens::new(passage.value()));
            scores.requirement = scores.requirement.max(of_value.requirement);
            scores.duty = of_value.duty;
            let label = Tokens::new(passage.words.slice(0..passage.label));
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
                (ItemLayout::Prose, PassageRole::Requirement) => NEAR_HEADING + PLAIN_PROSE,
                // An overview or a company's story, told in prose, often holds the only
                // requirements there are.
                (ItemLayout::Prose | ItemLayout::Line, PassageRole::Other)
                | (ItemLayout::Prose, _) => NEAR_HEADING - PLAIN_PROSE,
                _ => UNDER_HEADING,
            };
        }
        let is_item = segment.is_bulleted() || segment.is_listed() && !section.is_over;
        scores.other += if is_item { 0 } else { PLAIN_PROSE };
        if passage.text().ends_with('?') && !segment.is_bulleted() {
            scores.other += cue::STRONG;
        }
        let change = match previous.map(|before| (before.layout, segment.layout)) {
            None => 0,
            Some((ItemLayout::Bulleted, ItemLayout::Bulleted)) => CHANGE_IN_LIST,
            Some((ItemLayout::Line, ItemLayout::Line)) => CHANGE_IN_PROSE,
            Some(_) if in_new_paragraph => CHANGE_BETWEEN_BLOCKS,
            Some((ItemLayout::Prose, _) | (_, ItemLayout::Prose)) => CHANGE_IN_PROSE,
            Some(_) => CHANGE_IN_LIST,
        };
        scored.push(ScoredPassage {
            index,
            scores,
            change,
        });
        previous = Some(segment);
        let announced = section.topic.map(|topic| topic.role);
        passage.is_announced = !section.is_over && announced == Some(PassageRole::Requirement);
        (passage.heading, passage.need) = (section.heading, need.unwrap_or(Need::Required));
    }
    scored
}

fn open_section(heading: &PostingPassage<'_>, index: usize, outer: &OpenSection) -> OpenSection {
    let is_nested =
        outer.heading.is_some_and(|above| above + 1 == index) || heading.segment.is_bulleted();
    let topic = match (heading::topic(&heading.words), outer.topic) {
        (None, outer) if is_nested => outer,
        (Some(inner), Some(outer)) if is_nested && inner.need.is_none() => {
            // "Preferred:" and then "Education:"; "Requirements" and then "In this role you will
            // need:".
            let keeps_outer = inner.role == outer.role
                || outer.role == PassageRole::Requirement && inner.role == PassageRole::Duty;
            Some(if keeps_outer { outer } else { inner })
        }
        (topic, _) => topic,
    };
    OpenSection {
        heading: Some(index),
        topic,
        ..OpenSection::default()
    }
}

/// The roles with the highest total score (Viterbi).
fn best_roles(scored: &[ScoredPassage]) -> Vec<PassageRole> {
    let best_of = |totals: [i64; 3]| {
        let best = (0..ROLES.len()).rev().max_by_key(|&role| totals[role]);
        best.unwrap_or(0)
    };
    let mut totals = [0_i64; 3];
    let mut came_from = Vec::with_capacity(scored.len());
    for item in scored {
        let (leader, mut scores) = (best_of(totals), item.scores);
        let after_change = totals[leader] - i64::from(item.change);
        let stays = |role: usize| totals[role] > after_change;
        came_from.push([0, 1, 2].map(|role| if stays(role) { role } else { leader }));
        totals = [0, 1, 2]
            .map(|role| totals[role].max(after_change) + i64::from(*scores.of(ROLES[role])));
    }
    let mut role = best_of(totals);
    let mut roles = Vec::with_capacity(scored.len());
    for from in came_from.iter().rev() {
        roles.push(ROLES[role]);
        role = from[role];
    }
    roles.reverse();
    roles
}
