//! The name, contact details and personal data, none of which is evidence.

use super::{
    SectionKind, heading,
    outline::Row,
    period, place,
    words::{self, TitleLikeness, has},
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
const DOCUMENT_TITLES: &str = "resume résumé cv curriculum vitae page updated";
const DOMAIN_ENDINGS: [&str; 7] = [".com", ".org", ".net", ".io", ".dev", ".me", ".edu"];
const MIN_PHONE_DIGITS: usize = 7;
const MAX_NAME_WORDS: usize = 4;
const MAX_CONTACT_WORDS: usize = 10;

/// The cells of a row in a resume's header.
pub(super) fn cells(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\t', '|', '•', '·', '●', '▪', '◆', '♦', '⋄'])
        .map(words::tidy)
        .filter(|cell| !cell.is_empty())
}

/// An email address, phone number, link, street address or the label of one.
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
        && (is_reachable(text)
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

/// Holds an email address or a phone number, or is a bare link.
pub(super) fn is_reachable(text: &str) -> bool {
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

/// A birth date, marital status or the like.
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

/// "Curriculum Vitae", "Page 2".
pub(super) fn is_document_title(text: &str) -> bool {
    text.split_whitespace().nth(MAX_NAME_WORDS + 1).is_none()
        && words::mentions(text, DOCUMENT_TITLES)
}

/// The person's name that `text` begins with, and what follows it: "Ada Okafor, RN".
pub(super) fn name(text: &str) -> Option<(&str, &str)> {
    let labelled = text
        .split_once(':')
        .filter(|(label, _)| has("name full_name", &words::keys(label).join("_")));
    let text = labelled.map_or(text, |(_, rest)| rest).trim_start();
    let end = text
        .find([',', '\t', '|', '•', '·', '–', '—', '('])
        .or_else(|| text.find(" - "))
        .unwrap_or(text.len());
    let name = words::tidy(&text[..end]);
    let is_word = |word: &str| {
        (!word.starts_with(char::is_lowercase) || has(words::CONNECTORS, word) && word != "and")
            && word
                .chars()
                .all(|c| c.is_alphabetic() || ".'’-".contains(c))
    };
    let is_name = (2..=MAX_NAME_WORDS).contains(&name.split_whitespace().count())
        && name.split_whitespace().all(is_word)
        && !is_document_title(name)
        && heading::read(name).is_none()
        && !place::is_place(text)
        && !is_title(name);
    (is_name || name.eq_ignore_ascii_case("[name]")).then(|| (name, words::tidy(&text[end..])))
}

/// A title rather than a name, though surnames such as Baker are also trades.
fn is_title(text: &str) -> bool {
    let surname = words::keys(text).last().is_some_and(|key| {
        has(
            "baker butcher cook dean mason porter head judge farmer steward",
            key,
        )
    });
    !surname && words::title_likeness(text) == TitleLikeness::Strong || words::is_function(text)
}

/// The row of the name, when a sidebar's sections come before it, as in LinkedIn's export.
pub(super) fn name_after_sidebar(rows: &[Row<'_>]) -> Option<usize> {
    let opens = |row: &Row<'_>| {
        heading::read(row.text)
            .filter(|heading| heading.certain)
            .map(|heading| heading.kind)
    };
    let is_name = |row: &Row<'_>| {
        !row.bullet && name(row.text).is_some() && !words::is_organisation(row.text)
    };
    let first_heading = rows.iter().position(|row| opens(row).is_some())?;
    let header_end = first_heading
        + if opens(&rows[first_heading]) == Some(SectionKind::Header) {
            2
        } else {
            0
        };
    if rows
        .iter()
        .take(header_end)
        .any(|row| name(row.text).is_some() || row.heading && opens(row).is_none())
    {
        return None;
    }
    let main = rows.iter().position(|row| {
        matches!(
            opens(row),
            Some(SectionKind::Summary | SectionKind::Experience)
        )
    })?;
    let before_main = main.saturating_sub(5)..main;
    let has_title = |at: usize| {
        words::title_likeness(rows[at + 1].text) == TitleLikeness::Strong
            || rows[at + 1].text.contains(" at ")
    };
    let marked = (0..rows.len() - 1).find(|&at| {
        rows[at].heading
            && is_name(&rows[at])
            && (before_main.contains(&at) || has_title(at) && at < main)
    });
    marked.or_else(|| {
        before_main
            .rev()
            .find(|&at| is_name(&rows[at]) && has_title(at))
    })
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

    #[test]
    fn a_name_is_parted_from_its_letters() {
        assert_eq!(
            name("Ada de Souza, RN, BSN"),
            Some(("Ada de Souza", "RN, BSN"))
        );
        assert_eq!(name("Tom Baker"), Some(("Tom Baker", "")));
        assert_eq!(name("Office Manager"), None);
        assert_eq!(name("Curriculum Vitae"), None);
    }
}
