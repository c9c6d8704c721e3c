//! Skills, languages and certificates.

use super::{ChunkKind, contact, period, prose::is_prose, slices::tidy};
use crate::language::{Tokens, word_list};

const MAX_LABEL_WORDS: usize = 5;
const MAX_ITEM_WORDS: usize = 12;
/// A certificate is often listed with its issuer and dates, so it gets twice the words of an item.
const MAX_CERTIFICATE_WORDS: usize = 2 * MAX_ITEM_WORDS;
/// A row that averages more words per item than this is a sentence with commas in it.
const WORDS_PER_ITEM: usize = 5;

/// Whether a row can be evidence: it is not "N/A", a bare label, a contact detail or personal data.
pub(super) fn is_content(text: &str) -> bool {
    let words = Tokens::new(text);
    let reason = if word_list!("resume_lists.nothing").covers(text) {
        "it says nothing"
    } else if text.ends_with(':') && word_list!("resume_lists.bare_label").covers(text) {
        "it is only a label"
    } else if words.len() <= MAX_ITEM_WORDS
        && words.key_before(words.len()) == "request"
        && words.has(["references", "available"])
    {
        "it only offers references"
    } else if !is_prose(text)
        && contact::has_contact_detail(text)
        && contact::cells(text).all(contact::is_contact)
        && !names_a_certificate(text)
    {
        "it is a contact detail"
    } else if contact::is_personal(text) {
        "it is personal data"
    } else {
        return true;
    };
    tracing::debug!(line = ?text, "a resume line is not evidence: {reason}");
    false
}

/// The label that `text` opens with, if any, and the rest.
fn without_label(text: &str) -> (&str, &str) {
    let by_tab = || {
        text.split_once('\t').filter(|(label, rest)| {
            !label.contains(',') && rest.contains(',') && !rest.contains('\t')
        })
    };
    let is_label = |(label, _): &(&str, &str)| {
        label.split_whitespace().nth(MAX_LABEL_WORDS).is_none() && !label.contains('(')
    };
    text.split_once(':')
        .or_else(by_tab)
        .filter(is_label)
        .unwrap_or(("", text))
}

/// The items of a list. Brackets are never cut.
pub(super) fn items(text: &str) -> Vec<&str> {
    let mut depth = 0_usize;
    let separates = |c: char| {
        match c {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && ",;|•·●▪\t".contains(c)
    };
    let (_, list) = without_label(text);
    list.split(separates)
        .flat_map(|item| item.split(" / "))
        .map(tidy)
        .map(|item| item.strip_prefix("and ").unwrap_or(item))
        .map(|item| item.trim_end_matches('.'))
        .filter(|item| item.contains(char::is_alphabetic))
        .collect()
}

/// Whether a row of a skills section is a list rather than a sentence.
pub(super) fn is_list(text: &str) -> bool {
    let words = text.split_whitespace().count();
    words <= MAX_ITEM_WORDS || words <= WORDS_PER_ITEM * items(text).len()
}

/// "Tools: Jira, Figma" under a role is a list; anything else there is a statement.
pub(super) fn kind_in_role(text: &str) -> ChunkKind {
    if word_list!("resume_lists.skills_label").occurs_in(without_label(text).0) && is_list(text) {
        ChunkKind::List
    } else {
        ChunkKind::Statement
    }
}

/// The spoken languages in a row, each with the level written beside it.
pub(super) fn languages(text: &str) -> Vec<&str> {
    let (label, _) = without_label(text);
    if word_list!("resume_lists.language").occurs_in(label) && text.matches(':').count() == 1 {
        return vec![tidy(text)];
    }
    let listed = if word_list!("resume_lists.language").occurs_in(label) {
        text.split([',', ';', '|', '\t']).map(tidy).collect()
    } else {
        items(text)
    };
    let is_language = |item: &&str| {
        let words = Tokens::new(item);
        words
            .find(word_list!("resume_lists.language"))
            .any(|name| words.key(name.start) != "sign" || words.has("language"))
    };
    listed.into_iter().filter(is_language).collect()
}

pub(super) fn is_about_programming(text: &str) -> bool {
    word_list!("resume_lists.programming_language").occurs_in(text) && languages(text).is_empty()
}

/// Whether a short text names a certificate or a licence.
pub(super) fn names_a_certificate(text: &str) -> bool {
    text.split_whitespace().nth(MAX_CERTIFICATE_WORDS).is_none()
        && word_list!("resume_lists.certificate").occurs_in(text)
}

/// The certificates in a row of a certifications section. A row that only dates or numbers one has
/// none.
pub(super) fn certificates(text: &str) -> Vec<&str> {
    let (label, _) = without_label(text);
    if word_list!("resume_lists.certificates_label").occurs_in(label) {
        return items(text);
    }
    let undated = period::find(text).first().map_or(text, |period| {
        let (before, after) = (&text[..period.span.start], &text[period.span.end..]);
        if before.contains(char::is_alphabetic) {
            before
        } else {
            after
        }
    });
    let is_detail = word_list!("resume_lists.certificate_date").covers(undated)
        || text.starts_with("Credential ID")
        || Tokens::new(label).is(["issuer", "issued by"]);
    let items = text.split(';').map(tidy);
    items.filter(|it| !is_detail && !it.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_loses_its_label_and_keeps_its_brackets() {
        assert_eq!(
            items("Tools: Excel (pivots, macros), CI/CD | .NET, and C++."),
            ["Excel (pivots, macros)", "CI/CD", ".NET", "C++"]
        );
    }

    #[test]
    fn languages_keep_their_levels() {
        assert_eq!(
            languages("Languages: Welsh (native), basic French"),
            ["Welsh (native)", "basic French"]
        );
        assert_eq!(languages("German: B2"), ["German: B2"]);
        assert!(is_about_programming("Python, Go"));
    }

    #[test]
    fn a_date_is_not_a_certificate() {
        assert_eq!(
            certificates("Forklift licence, 2021; First aid"),
            ["Forklift licence, 2021", "First aid"]
        );
        assert!(certificates("Issued May 2021").is_empty());
    }
}
