//! Tells job titles from the names of employers and schools.

use crate::language::{Tokens, word_list};

/// How much a text looks like a job title.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TitleLikeness {
    None,
    Weak,
    Strong,
}

pub(super) fn title_likeness(text: &str) -> TitleLikeness {
    let nouns = word_list!("titles.noun");
    let is_headed_by_noun = |phrase: &str| {
        let words = Tokens::new(phrase);
        words.find(nouns).any(|noun| {
            noun.end == words.len() || words.has_at(noun.end, word_list!("titles.after_noun"))
        })
    };
    let words = Tokens::new(text);
    if ends_in_legal_form(&words) {
        TitleLikeness::None
    } else if text
        .split(['/', '(', ',', '&', '–', '—', '-', '['])
        .any(is_headed_by_noun)
    {
        TitleLikeness::Strong
    } else if is_organisation(text) {
        TitleLikeness::None
    } else if words.has(nouns) || words.opens_with(word_list!("titles.hint")) || is_department(text)
    {
        TitleLikeness::Weak
    } else {
        TitleLikeness::None
    }
}

/// Whether `text` is surely a job title.
pub(super) fn is_title(text: &str) -> bool {
    title_likeness(text) == TitleLikeness::Strong
}

/// Whether `text` names only a line of work: "Customer Success", "Sales and Marketing".
pub(super) fn is_department(text: &str) -> bool {
    text.contains(char::is_alphanumeric) && word_list!("titles.department").covers(text)
}

pub(super) fn is_organisation(text: &str) -> bool {
    word_list!("titles.organisation").occurs_in(text)
}

pub(super) fn is_school(text: &str) -> bool {
    word_list!("titles.school").occurs_in(text)
}

pub(super) fn ends_in_legal_form(words: &Tokens<'_>) -> bool {
    words
        .last()
        .is_some_and(|last| last.is(word_list!("titles.legal_form")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_are_told_from_employers_that_borrow_their_words() {
        for title in [
            "Bank Teller",
            "Director of Client Services",
            "Welder II",
            "Audiologist",
            "Owner/Operator",
        ] {
            assert_eq!(title_likeness(title), TitleLikeness::Strong, "{title}");
        }
        for employer in ["Principal Freight Group", "Happy Baker Ltd", "Larkfield"] {
            assert_eq!(title_likeness(employer), TitleLikeness::None, "{employer}");
        }
    }
}
