//! Separates a place from the employer or school that it is written beside.

use super::{
    slices::{offset, tidy},
    titles::{ends_in_legal_form, is_organisation, is_title},
};
use crate::language::{Pattern, Token, Tokens, is_acronym, word_list};

/// A shorter number is a year or a house number.
const MIN_POSTAL_CODE_BYTES: usize = 5;
const MAX_TOWN_WORDS: usize = 3;
/// No address has more parts than this.
const MAX_PARTS: usize = 5;

/// A text without the place it ended in.
#[derive(Debug, PartialEq)]
pub(super) struct Placeless<'a> {
    pub rest: &'a str,
    /// A name that was taken for a town only because a region follows it. In "Larkfield, USA" it is
    /// really the employer.
    pub doubtful_town: Option<&'a str>,
    pub had_place: bool,
}

/// Whether all of `text` is a place.
pub(super) fn is_place(text: &str) -> bool {
    let stripped = strip(text);
    stripped.had_place && stripped.rest.is_empty()
}

/// Takes a trailing "Town, Region", "Remote" or the like off `text`.
pub(super) fn strip(text: &str) -> Placeless<'_> {
    let mut result = Placeless {
        rest: tidy(text),
        doubtful_town: None,
        had_place: false,
    };
    let mut expects_town = false;
    for _ in 0..MAX_PARTS {
        let (before, part) = last_part(result.rest);
        if part.is_empty() {
            break;
        } else if is_region(part) && !(expects_town && is_town(part)) {
            expects_town = result.rest[before.len()..].trim_start().starts_with(',');
        } else if is_town(part) || is_town_and_code(part) {
            expects_town = false;
        } else if let Some(name) = before_known_town(part, expects_town) {
            let rest = &result.rest[..offset(result.rest, name) + name.len()];
            result.rest = tidy(rest.strip_suffix(" in").unwrap_or(rest));
            result.had_place = true;
            break;
        } else if expects_town && could_be_town(part) {
            (result.doubtful_town, expects_town) = (Some(part), false);
        } else {
            break;
        }
        (result.rest, result.had_place) = (tidy(before), true);
    }
    result
}

fn last_part(text: &str) -> (&str, &str) {
    let bracket = text
        .rfind('(')
        .filter(|_| text.ends_with(')') || !text.contains(')'));
    let comma = text.rfind(',').filter(|&at| !text[at..].contains(')'));
    let dash = [" - ", "–", "—", " / "]
        .iter()
        .filter_map(|dash| text.rfind(dash))
        .max();
    let at = bracket.max(comma).max(dash).unwrap_or(0);
    (&text[..at], tidy(&text[at..]))
}

fn without_postal_code(text: &str) -> Vec<Token<'_>> {
    let mut words = Tokens::new(text).to_vec();
    words.retain(|word| !word.key.contains(char::is_numeric) && !word.is(["zip", "zipcode"]));
    words
}

fn is_region_code(word: &str) -> bool {
    is_acronym(word) && word_list!("resume_places.region_code").contains(word)
}

fn is_region(text: &str) -> bool {
    let words = without_postal_code(text);
    if words.is_empty() {
        return text.len() >= MIN_POSTAL_CODE_BYTES;
    }
    word_list!("resume_places.region").match_at(&words, 0) == Some(words.len())
        || words.iter().all(|word| is_region_code(word.text))
}

fn is_town(text: &str) -> bool {
    let words = without_postal_code(text);
    word_list!("resume_places.town_or_area").match_at(&words, 0) == Some(words.len())
        || matches!(&words[..], [_, .., last] if last.is(["area", "metroplex"])) && !is_title(text)
}

/// "Tulsa OK", "Remote USA".
fn is_town_and_code(text: &str) -> bool {
    text.rsplit_once(' ')
        .is_some_and(|(town, code)| is_region_code(code) && is_town(town))
}

fn could_be_town(text: &str) -> bool {
    text.split_whitespace().count() <= MAX_TOWN_WORDS
        && !is_organisation(text)
        && !text.ends_with(')')
        && !is_title(text)
}

/// The name in "Larkfield Ltd Boston", where only a space stands before the town.
fn before_known_town(text: &str, region_follows: bool) -> Option<&str> {
    let spaces = text.rmatch_indices(' ').take(MAX_TOWN_WORDS);
    let cut = spaces.map(|(at, _)| at).filter(|&at| {
        let (name, town) = text.split_at(at);
        let words = Tokens::new(name);
        let placeholder = town.starts_with(" [") && (is_town(town) || is_region(town));
        let certain = is_town(town)
            && !word_list!("titles.connector").contains(words.key_before(words.len()))
            && (name.contains([' ', '[']) && town != " City");
        placeholder || region_follows && (certain || ends_in_legal_form(&words))
    });
    cut.min().map(|at| &text[..at])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trailing_place_is_taken_off() {
        for (text, rest) in [
            ("Larkfield, Inc., Tulsa, OK 74101", "Larkfield, Inc."),
            ("Larkfield - Ghent, Belgium", "Larkfield"),
            ("Larkfield (Remote)", "Larkfield"),
            ("Larkfield Ltd Tulsa, OK", "Larkfield Ltd"),
            ("Larkfield, New York, NY", "Larkfield"),
            ("Harrogate, England, United Kingdom", ""),
            ("Greater Tulsa Area", ""),
            ("Salt Lake City, Utah", ""),
            ("Oakmere University, Canada", "Oakmere University"),
            ("Bank of London", "Bank of London"),
        ] {
            assert_eq!(strip(text).rest, rest, "{text}");
        }
    }

    #[test]
    fn an_unknown_town_may_be_an_employer() {
        assert_eq!(
            strip("Welder, Larkfield, USA").doubtful_town,
            Some("Larkfield")
        );
    }
}
