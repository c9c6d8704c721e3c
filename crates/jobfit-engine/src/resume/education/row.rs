//! Reads the degree, the field of study and the school that one row names.

use std::ops::Range;

use crate::{
    degree::{self, DegreeLevel},
    language::{Tokens, word_list},
    resume::{
        period, place,
        prose::is_prose,
        slices::{offset, tidy, up_to},
        titles::is_school,
    },
};

const SEPARATORS: [char; 10] = [',', ';', '\t', '|', '•', '·', '–', '—', '(', ')'];
/// A longer row is a description, not the line that names a degree.
pub(super) const MAX_ROW_LENGTH: usize = 250;
/// A degree named later than this in a sentence is not what the row is about.
const MAX_WORDS_BEFORE_DEGREE: usize = 4;

/// Whether a row is about a degree. A school's name does not count, nor a sentence that mentions
/// one in passing.
pub fn names_a_degree(text: &str) -> bool {
    highest_degree(text).is_some()
}

pub fn names_a_qualification(text: &str) -> bool {
    names_a_degree(text)
        || word_list!("studies.qualification").occurs_in(text)
            && !is_note(text)
            && !is_prose(parts(text).next().unwrap_or(text))
            && !Tokens::new(text).has_at(1, ["awarded", "conferred"])
}

pub(super) fn is_note(text: &str) -> bool {
    let words = Tokens::new(text);
    // "Coursework toward a degree" opens an entry.
    words.opens_with(word_list!("studies.note"))
        && !words.has_in(0..3, ["toward", "towards", "degree"])
}

pub(super) fn highest_degree(text: &str) -> Option<(DegreeLevel, Range<usize>)> {
    let text = &text[..text.floor_char_boundary(MAX_ROW_LENGTH)];
    let is_subject = |(level, range): &(DegreeLevel, Range<usize>)| {
        let before = text[..range.start].rsplit(SEPARATORS).next().unwrap_or("");
        let is_school_name = *level == DegreeLevel::HighSchool
            && is_school(&text[range.clone()])
            && !word_list!("studies.school_diploma").occurs_in(text)
            && !parts(text).any(|part| part == &text[range.clone()]);
        !is_school_name
            && (before.split_whitespace().count() <= MAX_WORDS_BEFORE_DEGREE || !is_prose(before))
    };
    let found = degree::find(text).into_iter().filter(is_subject);
    found
        .rev()
        .max_by_key(|(level, _)| *level)
        .filter(|_| !is_note(text))
}

pub(super) fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(SEPARATORS)
        .flat_map(|part| part.split(" - "))
        .flat_map(|part| part.split(": "))
        .flat_map(|part| part.split(" from "))
        .map(tidy)
        .filter(|part| !part.is_empty())
}

/// `text` without a date at either end.
pub(super) fn undated(text: &str) -> &str {
    let Some(period) = period::find(text).into_iter().next() else {
        return text;
    };
    let before = tidy(&text[..period.span.start]);
    let before = tidy(before.strip_suffix("Expected").unwrap_or(before));
    if before.is_empty() {
        tidy(&text[period.span.end..])
    } else {
        before
    }
}

pub(super) fn institution(text: &str) -> Option<&str> {
    let is_label = |part: &str| !part.contains([' ', '[']) && text.contains(':');
    let is_school = |part: &&str| is_school(part) && !is_prose(part) && !is_label(part);
    parts(text).map(undated).filter(is_school).find_map(|part| {
        if !names_a_qualification(part) {
            return Some(place::strip(part).rest);
        }
        let brackets = part.find('[').zip(part.find(']'));
        let placeholder = brackets.and_then(|(open, close)| part.get(open..=close));
        let after_at = part.split_once(" at ").map(|(_, school)| school);
        after_at.or(placeholder)
    })
}

/// The field of study named with the degree at `range`. When the school has been found already, any
/// other name beside the degree is taken for the field.
pub(super) fn field(text: &str, range: &Range<usize>, school_is_named: bool) -> Option<String> {
    let is_field = |part: &&str| {
        let is_remark = word_list!("studies.not_a_field").occurs_in(part);
        part.contains(|c: char| c.is_lowercase() || c == ' ')
            && !is_school(part)
            && !place::is_place(part)
            && !is_remark
            && !names_a_degree(part)
    };
    let after = text[range.end..].trim_start_matches('.');
    let mut following = parts(after).map(undated).map(|part| up_to(part, " at "));
    let own = following
        .next()
        .filter(|part| !after[..offset(after, part)].contains(SEPARATORS));
    let in_field = own
        .and_then(|part| part.split_once(" in ").or_else(|| part.split_once(" IN ")))
        .map(|(_, field)| field);
    let named = own.and_then(|part| {
        let word = part
            .split_whitespace()
            .find(|word| !word_list!("studies.degree_name").contains(word))?;
        Some(&part[offset(part, word)..])
    });
    let beside = || {
        let cell = place::strip(up_to(after.trim_start_matches('\t'), "\t")).rest;
        let others = parts(cell).skip(usize::from(own.is_some()));
        let mut others = others.map(undated).filter(is_field);
        others.find(|part| {
            !part.contains('[') && (part.split(' ').any(degree::begins_field) || school_is_named)
        })
    };
    let before = || {
        parts(&text[..range.start])
            .last()
            .filter(|part| is_field(part) && degree::begins_field(part))
    };
    let named = named.filter(|name| *name != "Technology" || beside().is_none());
    let found = in_field
        .or(named)
        .map(|part| tidy(up_to(up_to(part, " with "), "[")))
        .filter(|part| !part.is_empty() && !is_school(part))
        .or_else(beside)
        .or_else(before)?;
    let found = found.strip_prefix("in ").unwrap_or(found);
    Some(found.trim_end_matches('.').to_owned())
}
