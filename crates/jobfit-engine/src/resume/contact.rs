//! Contact details and personal data, none of which is evidence.

use super::{period, prose::is_prose, slices::tidy};
use crate::language::{Tokens, word_list};

const DOMAIN_ENDINGS: [&str; 7] = [".com", ".org", ".net", ".io", ".dev", ".me", ".edu"];
const MIN_PHONE_DIGITS: usize = 7;
/// The longest label of a contact detail: "Mobile number".
const MAX_LABEL_WORDS: usize = 2;
/// The longest label of personal data: "Number of dependent children".
const MAX_PERSONAL_LABEL_WORDS: usize = 4;
/// A longer cell is a sentence, whatever it contains.
const MAX_CONTACT_WORDS: usize = 10;

/// The parts of a row between tabs, bars and bullets.
pub(super) fn cells(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\t', '|', '•', '·', '●', '▪', '◆', '♦', '⋄'])
        .map(tidy)
        .filter(|cell| !cell.is_empty())
}

/// Whether `text` is an email address, phone number, link, street address or the label of one.
pub(super) fn is_contact(text: &str) -> bool {
    let labelled = |label: &str| {
        let (labels, length) = (word_list!("contact.label"), Tokens::new(label).len());
        labels.occurs_in(label)
            && (length <= MAX_LABEL_WORDS && text.contains(':') || labels.covers(label))
    };
    let has_placeholder = || {
        let mut bracketed = text.split('[').skip(1);
        bracketed.any(|rest| word_list!("contact.placeholder").occurs_in(rest))
    };
    text.split_whitespace().nth(MAX_CONTACT_WORDS).is_none()
        && (has_contact_detail(text)
            || is_street(text)
            || has_placeholder()
            || labelled(text.split(':').next().unwrap_or(text)))
}

pub(super) fn is_street(text: &str) -> bool {
    let street = text.split(',').next().unwrap_or(text);
    text.starts_with(|c: char| c.is_ascii_digit())
        && word_list!("contact.street").occurs_in(street)
        && !is_prose(street)
}

/// Whether `text` holds an email address or a phone number, or is a bare link.
pub(super) fn has_contact_detail(text: &str) -> bool {
    let is_email = |word: &str| {
        word.split_once('@')
            .is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
    };
    let is_link = |word: &str| {
        word.contains("://")
            || word.starts_with("www.")
            || DOMAIN_ENDINGS
                .iter()
                .any(|end| word.ends_with(end) || word.contains(&format!("{end}/")))
    };
    let is_phone = |run: &str| {
        run.chars().filter(char::is_ascii_digit).count() >= MIN_PHONE_DIGITS
            && period::find(run).is_empty()
    };
    let words = || text.split_whitespace();
    let mut runs = text.split(|c: char| !c.is_ascii_digit() && !" +-.()".contains(c));
    words().any(is_email)
        || words().nth(2).is_none()
            && words().any(|word| is_link(word) && !word.starts_with(char::is_uppercase))
        || runs.any(is_phone)
}

/// Whether `text` gives a birth date, marital status or the like.
pub(super) fn is_personal(text: &str) -> bool {
    let label = text.split([':', '\t']).next().unwrap_or(text);
    let words = Tokens::new(label);
    let is_labelled = label.len() < text.len()
        && words.len() <= MAX_PERSONAL_LABEL_WORDS
        && words.has(word_list!("contact.personal_label"))
        && !words.has("tongue");
    is_labelled
        || words.opens_with(word_list!("contact.personal_opening"))
            && words.len() <= MAX_CONTACT_WORDS
}

pub(super) fn is_about_eligibility(text: &str) -> bool {
    word_list!("contact.eligibility").occurs_in(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contact_details_are_told_from_content() {
        for text in [
            "ada@example.com",
            "+44 20 5550 0199",
            "linkedin.com/in/ada",
            "12 Mill Lane",
            "Phone: on request",
        ] {
            assert!(is_contact(text), "{text}");
        }
        for text in [
            "2015 - 2019",
            "ASP.NET",
            "Socket.io",
            "Mobile Developer",
            "Cut costs by 1,200,000 a year",
        ] {
            assert!(!is_contact(text), "{text}");
        }
    }
}
