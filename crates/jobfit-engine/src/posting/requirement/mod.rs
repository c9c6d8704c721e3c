//! Turns the passages that ask something of a candidate into [`Requirement`]s.

mod edited;
mod education;
mod kind;
pub(super) mod need;
pub(super) mod years;

use std::collections::HashSet;

use super::{
    Need, Requirement, RequirementKind,
    lexicon::opens_requirement,
    outline::{PassageRole, PostingPassage, kind_of},
};
use crate::language::{Tokens, is_blank, word_list};

/// An item longer than this is a requirement of its own, not one choice of several.
const LONGEST_CHOICE: usize = 12;

/// The requirements of a posting, in order and each once.
pub(super) fn collect(text: &str, passages: &[PostingPassage<'_>]) -> Vec<Requirement> {
    let (mut requirements, mut seen) = (Vec::new(), HashSet::new());
    let mut rest = passages;
    while let [passage, following @ ..] = rest {
        rest = following;
        if passage.role != PassageRole::Requirement {
            continue;
        }
        let empty = word_list!("requirements.empty");
        if passage.words.keys().all(|word| empty.contains(word)) {
            passage.log_set_aside("it names nothing to have");
            continue;
        }
        let choices = choices(passage, following).max(alternatives(following));
        let count = match choices {
            0 => elaborations(passage, following),
            _ => choices,
        };
        let (joined, after) = following.split_at(count);
        rest = after;
        let start = passage.segment.range.start;
        let whole = &text[start..joined.last().unwrap_or(passage).segment.range.end];
        let demanded = if choices > 0 { whole } else { passage.text() };
        for requirement in build(whole, demanded, passage) {
            let keys = Vec::from_iter(Tokens::new(&requirement.text).keys()).join(" ");
            if seen.insert(keys) {
                requirements.push(requirement);
            } else {
                passage.log_set_aside("it repeats an earlier requirement");
            }
        }
    }
    requirements
}

/// How many of the `following` passages offer another way to qualify: "Or, six years in the trade".
fn alternatives(following: &[PostingPassage<'_>]) -> usize {
    let mut count = 0;
    while let Some(next) = following.get(count)
        && next.words.opens_with(["or", "alternatively"])
    {
        count += if next.words.len() == 1 { 2 } else { 1 };
    }
    count.min(following.len())
}

/// How many of the `following` items are the choices that "one of the following:" opens.
fn choices(lead: &PostingPassage<'_>, following: &[PostingPassage<'_>]) -> usize {
    if !lead.text().ends_with(':') || !lead.words.has(word_list!("requirements.opens_choices")) {
        return 0;
    }
    let is_choice = |item: &&PostingPassage<'_>| {
        let is_nested = !lead.segment.is_bulleted() || item.segment.indent > lead.segment.indent;
        item.role != PassageRole::Heading
            && is_nested
            && item.words.len() <= LONGEST_CHOICE
            && !opens_requirement(&item.words)
            && item.segment.is_listed()
    };
    following.iter().take_while(is_choice).count()
}

/// How many of the `following` sentences only enlarge on the bullet that `first` opens.
fn elaborations(first: &PostingPassage<'_>, following: &[PostingPassage<'_>]) -> usize {
    let enlarges = |next: &&PostingPassage<'_>| {
        let words = &next.words;
        let refers_back = words.opens_with(word_list!("requirements.refers_back"));
        let asks_anew = opens_requirement(words) || words.has(word_list!("requirements.asks_anew"));
        next.segment.continues
            && next.role != PassageRole::Heading
            && !need::is_marked(words)
            && (refers_back && !years::is_asked(words) || first.segment.is_bulleted() && !asks_anew)
    };
    following.iter().take_while(enlarges).count()
}

/// One requirement, or two if it ends in a wish that stands alone. `demanded` is the start of
/// `whole`.
fn build(whole: &str, demanded: &str, passage: &PostingPassage<'_>) -> Vec<Requirement> {
    let words = Tokens::new(demanded);
    let stated = need::read(&words);
    let need = match stated.need {
        // "Must" under "Nice to have" is loose wording; "(required)" is meant.
        Some(Need::Required) if !words.has(word_list!("requirements.firm_demand")) => passage.need,
        own => own.unwrap_or(passage.need),
    };
    let Some(aside) = stated.aside else {
        return vec![describe(whole, demanded, need, passage.kind)];
    };
    let core =
        demanded[..words.offset(aside)].trim_end_matches(|c| is_blank(c) || ",;(-–—".contains(c));
    if stated.aside_stands_alone && need == Need::Required {
        let wish = &whole[words.offset(aside)..];
        return vec![
            describe(core, core, need, passage.kind),
            describe(wish, wish, Need::Preferred, kind_of(wish)),
        ];
    }
    // What follows a bracketed aside is demanded too.
    let resumes = words.gap(aside).contains('(')
        && demanded[core.len()..]
            .split_once(')')
            .is_some_and(|(_, rest)| rest.contains(char::is_alphanumeric));
    let mut requirement = describe(whole, core, need, passage.kind);
    if resumes {
        requirement.years = requirement.years.or_else(|| years::read(&words));
        demanded.clone_into(&mut requirement.core);
    }
    vec![requirement]
}

/// `read_as` is the kind that the line classifier gives it.
fn describe(text: &str, core: &str, need: Need, read_as: RequirementKind) -> Requirement {
    let words = Tokens::new(core);
    let years = years::read(&words);
    let degree = education::read(&words);
    let licence = kind::licence(&words);
    let kind = match (&degree, &licence) {
        (Some(_), _) => RequirementKind::Degree,
        (None, Some(_)) => RequirementKind::Licence,
        (None, None) if years.is_none() && kind::names_a_language(&words) => {
            RequirementKind::Language
        }
        (None, None) if read_as == RequirementKind::Trait && kind::names_a_product(&words) => {
            RequirementKind::Skill
        }
        (None, None) => read_as,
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
