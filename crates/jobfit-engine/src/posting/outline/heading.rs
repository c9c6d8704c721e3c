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
    let named = |role, need| Some(Topic { role, need });
    let longest = |list| words.find(list).map(|hit| hit.len()).max().unwrap_or(0);
    let asks = longest(word_list!("headings.requirements"));
    let duties = longest(word_list!("headings.duties"));
    let other = longest(word_list!("headings.other"));
    let prefers = words.has(word_list!("headings.preferred"))
        || words.is(word_list!("headings.preferred_alone"))
        || words.key(0) == "bonus" && words.has("if");
    let requires = words.has(word_list!("headings.required"))
        && !words.has(word_list!("headings.not_required"));
    let required = requires.then_some(Need::Required);
    let refuses = words.has(word_list!("headings.deterrent"));
    let is_about = words.key(0) == "about" && asks < 2 && duties == 0;
    let on_applying = words.has(word_list!("headings.application_or_pay"));
    if refuses || is_about || on_applying && !words.has("qualifications") {
        return named(PassageRole::Other, None);
    }
    if prefers && (other == 0 || asks > 0 || longest(word_list!("headings.preferred")) > 1) {
        return named(PassageRole::Requirement, required.or(Some(Need::Preferred)));
    }
    let says_it_outright = words.has(word_list!("headings.requirements_outright"));
    if says_it_outright && words.has(word_list!("headings.duties_outright")) {
        return None;
    }
    if says_it_outright || asks > 0 && asks >= duties.max(other) || requires && duties == 0 {
        return named(PassageRole::Requirement, required);
    }
    match (duties, other) {
        (0, 0) => None,
        _ if duties >= other && words.key(0) != "why" => named(PassageRole::Duty, None),
        _ => named(PassageRole::Other, None),
    }
}

/// Whether these words read as a heading even with nothing in their layout to show it.
pub(in crate::posting) fn is_worded_as_heading(words: &Tokens<'_>) -> bool {
    let plain_words = word_list!("headings.plain_word");
    let plain = words.keys().all(|word| plain_words.contains(word));
    plain && !words.is(word_list!("headings.not_alone"))
        || words.opens_with(word_list!("headings.opener"))
        || words.is(word_list!("headings.whole_heading"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_name_their_topic() {
        use Need::{Preferred, Required};
        use PassageRole::{Duty, Other, Requirement};
        for (heading, role, need) in [
            ("What you'll bring along", Requirement, None),
            ("What you'll be doing", Duty, None),
            ("What you'll get", Other, None),
            ("It would be great if you had", Requirement, Some(Preferred)),
            ("Required and preferred skills", Requirement, Some(Required)),
            ("Salary and bonus", Other, None),
            ("About Fernway Education", Other, None),
            ("This job is not for you if", Other, None),
        ] {
            let found = topic(&Tokens::new(heading));
            assert_eq!(found, Some(Topic { role, need }), "{heading}");
        }
    }
}
