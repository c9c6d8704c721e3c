//! Skills, languages and certificates.

use super::{
    ChunkKind, contact, period,
    words::{self, has, offset, tidy},
};

const LANGUAGES: &str = "afrikaans albanian amharic arabic armenian asl bengali bosnian bulgarian cantonese catalan \
     chinese creole croatian czech danish dutch english estonian farsi filipino finnish french \
     german greek gujarati hausa hebrew hindi hungarian igbo indonesian irish italian japanese \
     kannada korean latvian lithuanian malay malayalam mandarin marathi nepali norwegian persian \
     polish portuguese punjabi romanian russian serbian sign slovak somali spanish swahili \
     swedish tagalog tamil telugu thai turkish ukrainian urdu vietnamese welsh yoruba zulu \
     deutsch englisch français anglais español inglés";
const PROGRAMMING_LANGUAGES: &str =
    "python java javascript typescript sql c go rust ruby php kotlin swift html";
const CERTIFICATE_WORDS: &str =
    "certificate certification certified chartered licence license licensed licensure";
const LIST_LABELS: &str = "technologies technology tools stack environment skills keywords";
const MAX_LABEL_WORDS: usize = 5;
const MAX_ITEM_WORDS: usize = 12;
/// A row that averages more words per item than this is a sentence with commas in it.
const WORDS_PER_ITEM: usize = 5;

/// Whether a row can be evidence: it is not "N/A", a bare label, a contact detail or personal data.
pub(super) fn is_content(text: &str) -> bool {
    let keys = words::keys(text);
    let is_empty = keys.iter().all(|key| {
        has(
            "n a na none nil not applicable listed provided specified available",
            key,
        )
    });
    let is_label = text.ends_with(':')
        && keys.iter().all(|key| {
            has(
                "key main selected duties responsibilities achievements accomplishments \
                 highlights included projects",
                key,
            )
        });
    let offers_references = keys.len() <= MAX_ITEM_WORDS
        && keys.last().is_some_and(|key| key == "request")
        && words::mentions(text, "references available");
    let is_contact = !words::is_prose(text)
        && contact::has_contact_detail(text)
        && contact::cells(text).all(contact::is_contact)
        && !names_a_certificate(text);
    !(is_empty || is_label || offers_references || is_contact || contact::is_personal(text))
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
    let items = without_label(text)
        .1
        .split(separates)
        .flat_map(|item| item.split(" / "))
        .map(tidy);
    let items = items.map(|item| {
        item.strip_prefix("and ")
            .unwrap_or(item)
            .trim_end_matches('.')
    });
    items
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
    if words::mentions(without_label(text).0, LIST_LABELS) && is_list(text) {
        ChunkKind::List
    } else {
        ChunkKind::Statement
    }
}

/// The spoken languages in a row, each with the level written beside it.
pub(super) fn languages(text: &str) -> Vec<&str> {
    let (label, _) = without_label(text);
    if words::mentions(label, LANGUAGES) && text.matches(':').count() == 1 {
        return vec![tidy(text)];
    }
    let listed = if words::mentions(label, LANGUAGES) {
        text.split([',', ';', '|', '\t']).map(tidy).collect()
    } else {
        items(text)
    };
    let is_language = |item: &&str| {
        let says_language = words::mentions(item, "language");
        words::keys(item)
            .iter()
            .any(|key| has(LANGUAGES, key) && (key != "sign" || says_language))
    };
    listed.into_iter().filter(is_language).collect()
}

pub(super) fn is_about_programming(text: &str) -> bool {
    words::mentions(text, PROGRAMMING_LANGUAGES) && languages(text).is_empty()
}

/// Whether a short text names a certificate or a licence.
pub(super) fn names_a_certificate(text: &str) -> bool {
    text.split_whitespace().nth(2 * MAX_ITEM_WORDS).is_none()
        && words::mentions(text, CERTIFICATE_WORDS)
}

/// The certificates in a row of a certifications section. A row that only dates or numbers one has
/// none.
pub(super) fn certificates(text: &str) -> Vec<&str> {
    let (label, rest) = without_label(text);
    if words::mentions(label, "certifications certificates licenses licences") {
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
    let is_detail = words::keys(undated).iter().all(|key| {
        has(
            "issued expires expiry expiration valid until through date obtained",
            key,
        )
    }) || text.starts_with("Credential ID")
        || has(
            "issuer issued_by",
            &words::keys(&text[..offset(text, rest)]).join("_"),
        );
    if is_detail {
        Vec::new()
    } else {
        text.split(';')
            .map(tidy)
            .filter(|item| !item.is_empty())
            .collect()
    }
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
