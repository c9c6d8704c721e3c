//! What a heading or a label announces. That is one of three things that [`super::roles`] weighs.

use super::PassageRole;
use crate::{
    language::{Tokens, word_list},
    posting::Need,
};

/// What the text under a heading is likely to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Topic {
    pub role: PassageRole,
    pub need: Option<Need>,
}

/// The topic that `words` name, if they name one.
pub(super) fn topic(words: &Tokens<'_>) -> Option<Topic> {
    let named = |role| Some(Topic { role, need: None });
    let longest = |list| words.find(list).map(|hit| hit.len()).max().unwrap_or(0);
    let (asks, duties, other) = (
        longest(word_list!("headings.requirements")),
        longest(word_list!("headings.duties")),
        longest(word_list!("headings.other")),
    );
    let prefers = words.has(word_list!("headings.preferred"))
        || words.is(word_list!("headings.preferred_alone"))
        || words.key(0) == "bonus" && words.has("if");
    let requires = words.has(word_list!("headings.required"))
        && !words.has(word_list!("headings.not_required"));
    let refuses = words.has(word_list!("headings.deterrent"));
    let is_about = words.key(0) == "about" && asks < 2 && duties == 0;
    let on_applying = words.has(word_list!("headings.application_or_pay"));
    if refuses || is_about || on_applying && !words.has("qualifications") {
        return named(PassageRole::Other);
    }
    if prefers && (other == 0 || asks > 0 || longest(word_list!("headings.preferred")) > 1) {
        let need = if requires {
            Need::Required
        } else {
            Need::Preferred
        };
        return Some(Topic {
            role: PassageRole::Requirement,
            need: Some(need),
        });
    }
    let says_it_outright = words.has(word_list!("headings.requirements_outright"));
    if says_it_outright && words.has(word_list!("headings.duties_outright")) {
        return None;
    }
    if says_it_outright || asks > 0 && asks >= duties.max(other) || requires && duties == 0 {
        return Some(Topic {
            role: PassageRole::Requirement,
            need: requires.then_some(Need::Required),
        });
    }
    match (duties, other) {
        (0, 0) => None,
        _ if duties >= other && words.key(0) != "why" => named(PassageRole::Duty),
        _ => named(PassageRole::Other),
    }
}

/// Whether these words read as a heading even with nothing in their layout to show it.
pub(in crate::posting) fn is_worded_as_heading(words: &Tokens<'_>) -> bool {
    let plain = words
        .keys()
        .all(|word| word_list!("headings.plain_word").contains(word));
    plain && !words.is(word_list!("headings.not_alone"))
        || words.opens_with(word_list!("headings.opener"))
        || words.is(word_list!("headings.whole_heading"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_name_their_topic() {
        for (heading, role, need) in [
            ("What you'll bring along", PassageRole::Requirement, None),
            ("What you'll be doing", PassageRole::Duty, None),
            ("What you'll get", PassageRole::Other, None),
            (
                "It would be great if you had",
                PassageRole::Requirement,
                Some(Need::Preferred),
            ),
            (
                "Required and preferred skills",
                PassageRole::Requirement,
                Some(Need::Required),
            ),
            ("Salary and bonus", PassageRole::Other, None),
            ("About Fernway Education", PassageRole::Other, None),
            ("This job is not for you if", PassageRole::Other, None),
        ] {
            assert_eq!(
                topic(&Tokens::new(heading)),
                Some(Topic { role, need }),
                "{heading}"
            );
        }
    }
}
