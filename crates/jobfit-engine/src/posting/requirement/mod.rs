//! Turns the passages that ask something of a candidate into [`Requirement`]s.

mod edited;
mod education;
mod kind;
pub(super) mod need;
pub(super) mod years;

use std::collections::HashSet;

use super::{
    Need, Requirement, RequirementKind,
    lexicon::ASKS,
    outline::{Passage, Role},
    words::{Phrases, Words, is_blank, phrases},
};

/// An item longer than this is a requirement of its own, not one choice of several.
const LONGEST_CHOICE: usize = 12;

/// With this many requirements under their own headings, a posting has said what it wants.
const FULL_LIST: usize = 3;

/// A passage of these words alone asks for nothing.
static EMPTY: Phrases = Phrases::new(
    "and, or, the, of, none, n, a, required, preferred, experience, education, skills, etc, \
     other, remote",
);

/// The requirements of a posting, in order and each once.
pub(super) fn collect(text: &str, passages: &[Passage<'_>]) -> Vec<Requirement> {
    let (mut requirements, mut seen) = (Vec::new(), HashSet::new());
    let mut rest = passages;
    let has_list = passages
        .iter()
        .filter(|passage| passage.role == Role::Requirement && passage.is_announced)
        .count()
        >= FULL_LIST;
    while let [passage, following @ ..] = rest {
        rest = following;
        if passage.role != Role::Requirement || passage.words.iter().all(|word| EMPTY.lists(word)) {
            continue;
        }
        let choices = choices(passage, following).max(alternatives(following));
        let asides = if choices > 0 {
            0
        } else {
            elaborations(passage, following)
        };
        let (joined, after) = following.split_at(choices + asides);
        rest = after;
        let start = passage.segment.range.start;
        let whole = &text[start..joined.last().unwrap_or(passage).segment.range.end];
        let demanded = if choices > 0 { whole } else { passage.text() };
        let heading = passage.heading.map(|heading| &passages[heading].words);
        let is_physical = heading.is_some_and(|heading| {
            heading.has(phrases!(
                "physical, work environment, working conditions, commute, relocate"
            )) && !heading.has(phrases!("qualifications, skills"))
        });
        for mut requirement in build(whole, demanded, passage) {
            if is_physical
                && matches!(
                    requirement.kind,
                    RequirementKind::Skill | RequirementKind::Trait
                )
                && requirement.years.is_none()
            {
                requirement.kind = RequirementKind::Condition;
            }
            if has_list && is_passing_remark(passage, &requirement) {
                continue;
            }
            if seen.insert(Words::new(&requirement.text).row().to_owned()) {
                requirements.push(requirement);
            }
        }
    }
    requirements
}

/// Whether this is the introduction's portrait of a candidate, which the list of requirements
/// repeats.
fn is_passing_remark(passage: &Passage<'_>, requirement: &Requirement) -> bool {
    let is_firm = match requirement.kind {
        RequirementKind::Trait => false,
        RequirementKind::Skill => {
            requirement.years.is_some()
                || need::is_marked(&passage.words)
                || passage.words.opens_with(&ASKS)
                || passage.words.opens_with(phrases!("working knowledge"))
                || passage.words.has(phrases!("must have"))
        }
        _ => true,
    };
    let is_item = passage.segment.is_bulleted()
        || passage.segment.is_listed()
            && !passage
                .words
                .has(phrases!("we, we're, our, candidate, candidates, you, role"));
    !(passage.is_announced || is_item || is_firm)
}

/// How many of the `following` passages offer another way to qualify: "Or, six years in the trade".
fn alternatives(following: &[Passage<'_>]) -> usize {
    let mut count = 0;
    while let Some(next) = following
        .get(count)
        .filter(|next| next.words.opens_with(phrases!("or, alternatively")))
    {
        count += if next.words.len() == 1 { 2 } else { 1 };
    }
    count.min(following.len())
}

/// How many of the `following` items are the choices that "one of the following:" opens.
fn choices(lead: &Passage<'_>, following: &[Passage<'_>]) -> usize {
    if !lead.text().ends_with(':')
        || !lead.words.has(phrases!(
            "one of, one or more, any of, either, at least one, such as, some of"
        ))
    {
        return 0;
    }
    let is_choice = |item: &&Passage<'_>| {
        let is_nested = !lead.segment.is_bulleted() || item.segment.indent > lead.segment.indent;
        item.role != Role::Heading
            && is_nested
            && item.words.len() <= LONGEST_CHOICE
            && !item.words.opens_with(&ASKS)
            && item.segment.is_listed()
    };
    following.iter().take_while(is_choice).count()
}

/// How many of the `following` sentences only enlarge on the bullet that `first` opens.
fn elaborations(first: &Passage<'_>, following: &[Passage<'_>]) -> usize {
    let enlarges = |next: &&Passage<'_>| {
        let words = &next.words;
        let refers_back = words.opens_with(phrases!(
            "this, that, these, it, it's, they, we, we're, our, for example, e g, think, or, not"
        ));
        let asks_anew = words.opens_with(&ASKS)
            || words.has(phrases!(
                "experience, degree, years, must, knowledge, proficien*, familiar*"
            ));
        next.segment.continues
            && next.role != Role::Heading
            && !need::is_marked(words)
            && (refers_back && !years::is_asked(words) || first.segment.is_bulleted() && !asks_anew)
    };
    following.iter().take_while(enlarges).count()
}

/// One requirement, or two if it ends in a wish that stands alone. `demanded` is the start of
/// `whole`.
fn build(whole: &str, demanded: &str, passage: &Passage<'_>) -> Vec<Requirement> {
    let words = Words::new(demanded);
    let reading = need::read(&words);
    let need = match reading.need {
        // "Must" under "Nice to have" is loose wording; "(required)" is meant.
        Some(Need::Required) if !words.has(phrases!("required, mandatory, a must, must have")) => {
            passage.need
        }
        stated => stated.unwrap_or(passage.need),
    };
    let Some(aside) = reading.aside else {
        return vec![describe(whole, demanded, need, passage.label)];
    };
    let core =
        demanded[..words.start(aside)].trim_end_matches(|c| is_blank(c) || ",;(-–—".contains(c));
    if reading.aside_stands_alone && need == Need::Required {
        let wish = &whole[words.start(aside)..];
        return vec![
            describe(core, core, need, passage.label),
            describe(wish, wish, Need::Preferred, 0),
        ];
    }
    // What follows a bracketed aside is demanded too.
    let resumes = words.gap(aside).contains('(')
        && demanded[core.len()..]
            .split_once(')')
            .is_some_and(|(_, rest)| rest.contains(char::is_alphanumeric));
    let mut requirement = describe(whole, core, need, passage.label);
    if resumes {
        requirement.years = requirement.years.or_else(|| years::read(&words));
        demanded.clone_into(&mut requirement.core);
    }
    vec![requirement]
}

fn describe(text: &str, core: &str, need: Need, label: usize) -> Requirement {
    let words = Words::new(core);
    let (years, degree, licence) = (
        years::read(&words),
        education::read(&words),
        kind::licence(&words),
    );
    let kind = match (&degree, &licence) {
        (Some(_), _) => RequirementKind::Degree,
        (None, Some(_)) => RequirementKind::Licence,
        (None, None) => kind::of(&words, label, years.is_some()),
    };
    Requirement {
        text: text.to_owned(),
        need,
        kind,
        years,
        degree,
        licence,
        core: core.to_owned(),
    }
}
