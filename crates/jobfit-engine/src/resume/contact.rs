//! Contact details and personal data, none of which is evidence.

use super::{
    period,
    words::{self, has},
};

const CONTACT_LABELS: &str = "address cell contact e email fax github home linkedin mail mob \
                              mobile phone portfolio skype tel telephone twitter web website city \
                              country location postal primary zipcode name profile url";
const PERSONAL_LABELS: &str = "age birth birthdate birthday born dob gender marital married \
                               nationality passport religion sex citizenship father mother \
                               children";
const STREETS: &str =
    "st street ave avenue rd road blvd boulevard dr drive ln lane way court ct apt suite box place";
/// What a posting may ask about, though it stands among the contact details.
const ELIGIBILITY: &str = "authorised authorized citizen clearance eligible licence license \
                           licensed permit relocate relocation sponsorship visa";
const DOMAIN_ENDINGS: [&str; 7] = [".com", ".org", ".net", ".io", ".dev", ".me", ".edu"];
const MIN_PHONE_DIGITS: usize = 7;
/// A longer cell is a sentence, whatever it contains.
const MAX_CONTACT_WORDS: usize = 10;

/// The parts of a row between tabs, bars and bullets.
pub(super) fn cells(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\t', '|', '•', '·', '●', '▪', '◆', '♦', '⋄'])
        .map(words::tidy)
        .filter(|cell| !cell.is_empty())
}

/// Whether `text` is an email address, phone number, link, street address or the label of one.
pub(super) fn is_contact(text: &str) -> bool {
    let labelled = |label: &str| {
        let keys = words::keys(label);
        keys.iter().any(|key| has(CONTACT_LABELS, key))
            && (keys.len() <= 2 && text.contains(':')
                || keys.iter().all(|key| has(CONTACT_LABELS, key)))
    };

    let has_placeholder = || {
        text.split('[')
            .skip(1)
            .any(|rest| words::mentions(rest, "email phone address linkedin zipcode"))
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
        && words::mentions(street, STREETS)
        && !words::is_prose(street)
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
    text.split_whitespace().any(is_email)
        || text.split_whitespace().nth(2).is_none()
            && text
                .split_whitespace()
                .any(|word| is_link(word) && !word.starts_with(char::is_uppercase))
        || text
            .split(|c: char| !c.is_ascii_digit() && !" +-.()".contains(c))
            .any(is_phone)
}

/// Whether `text` gives a birth date, marital status or the like.
pub(super) fn is_personal(text: &str) -> bool {
    let label = text.split([':', '\t']).next().unwrap_or(text);
    let keys = words::keys(label);
    let is_labelled = !words::mentions(label, "tongue")
        && label.len() < text.len()
        && keys.len() <= 4
        && keys.iter().any(|key| has(PERSONAL_LABELS, key));
    let opening = keys
        .iter()
        .take(3)
        .map(String::as_str)
        .collect::<Vec<_>>()
        .join(" ");
    let openings = [
        "date of birth",
        "place of birth",
        "marital status",
        "born ",
        "dob ",
        "nationality",
        "married",
        "birthdate",
    ];
    is_labelled
        || openings.iter().any(|words| opening.starts_with(words))
            && keys.len() <= MAX_CONTACT_WORDS
}

pub(super) fn is_about_eligibility(text: &str) -> bool {
    words::mentions(text, ELIGIBILITY)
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
