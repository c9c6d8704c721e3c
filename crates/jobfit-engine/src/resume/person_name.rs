//! Finds the name of the person whose resume it is.

use super::{
    SectionKind, heading,
    outline::OutlineRow,
    place,
    slices::tidy,
    titles::{is_department, is_organisation, is_title},
};
use crate::language::{Tokens, word_list};

const MAX_NAME_WORDS: usize = 4;
/// The name may stand among this many rows after a "Contact" heading, the heading included.
const CONTACT_ROWS: usize = 2;
/// After a sidebar, the name stands at most this many rows above the first main section.
const ROWS_ABOVE_MAIN_SECTION: usize = 5;

/// Whether `text` only labels the document: "Curriculum Vitae", "Page 2".
pub(super) fn is_document_title(text: &str) -> bool {
    text.split_whitespace().nth(MAX_NAME_WORDS + 1).is_none()
        && word_list!("contact.document_title").occurs_in(text)
}

/// The person's name that `text` begins with, and what follows it: "Ada Okafor, RN".
pub(super) fn read(text: &str) -> Option<(&str, &str)> {
    let labelled = text
        .split_once(':')
        .filter(|(label, _)| Tokens::new(label).is(["name", "full name"]));
    let text = labelled.map_or(text, |(_, rest)| rest).trim_start();
    let end = text
        .find([',', '\t', '|', '•', '·', '–', '—', '('])
        .or_else(|| text.find(" - "))
        .unwrap_or(text.len());
    let name = tidy(&text[..end]);
    let is_word = |word: &str| {
        let is_particle = word_list!("titles.connector").contains(word) && word != "and";
        let is_letter = |c: char| c.is_alphabetic() || ".'’-".contains(c);
        (!word.starts_with(char::is_lowercase) || is_particle) && word.chars().all(is_letter)
    };
    let is_name = (2..=MAX_NAME_WORDS).contains(&name.split_whitespace().count())
        && name.split_whitespace().all(is_word)
        && !is_document_title(name)
        && heading::read(name).is_none()
        && !place::is_place(text)
        && !names_work(name);
    (is_name || name.eq_ignore_ascii_case("[name]")).then(|| (name, tidy(&text[end..])))
}

/// Whether `text` is a job title rather than a name. Surnames such as Baker are also trades.
fn names_work(text: &str) -> bool {
    let surname = Tokens::new(text)
        .last()
        .is_some_and(|last| last.is(word_list!("contact.trade_surname")));
    !surname && is_title(text) || is_department(text)
}

/// The row of the name, when a sidebar's sections come before it, as in LinkedIn's export.
pub(super) fn row_after_sidebar(rows: &[OutlineRow<'_>]) -> Option<usize> {
    let section_of = |row: &OutlineRow<'_>| {
        let heading = heading::read(row.text)?;
        heading.certain.then_some(heading.kind)
    };
    let is_name = |row: &OutlineRow<'_>| {
        !row.bullet && read(row.text).is_some() && !is_organisation(row.text)
    };
    let first_heading = rows.iter().position(|row| section_of(row).is_some())?;
    let is_contact = section_of(&rows[first_heading]) == Some(SectionKind::Header);
    let header_end = first_heading + if is_contact { CONTACT_ROWS } else { 0 };
    let mut header = rows.iter().take(header_end);
    if header.any(|row| read(row.text).is_some() || row.heading && section_of(row).is_none()) {
        return None;
    }
    let is_main = |kind| matches!(kind, Some(SectionKind::Summary | SectionKind::Experience));
    let main = rows.iter().map(section_of).position(is_main)?;
    let before_main = main.saturating_sub(ROWS_ABOVE_MAIN_SECTION)..main;
    let has_title = |at: usize| is_title(rows[at + 1].text) || rows[at + 1].text.contains(" at ");
    let marked = (0..rows.len() - 1).find(|&at| {
        rows[at].heading
            && is_name(&rows[at])
            && (before_main.contains(&at) || has_title(at) && at < main)
    });
    let mut upwards = before_main.rev();
    marked.or_else(|| upwards.find(|&at| is_name(&rows[at]) && has_title(at)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_parted_from_its_letters() {
        assert_eq!(
            read("Ada de Souza, RN, BSN"),
            Some(("Ada de Souza", "RN, BSN"))
        );
        assert_eq!(read("Tom Baker"), Some(("Tom Baker", "")));
        assert_eq!(read("Office Manager"), None);
        assert_eq!(read("Curriculum Vitae"), None);
    }
}
