//! Degrees and other courses of study.

use std::ops::Range;

use super::{
    Education, ResumeDate,
    outline::Row,
    period, place,
    words::{self, has, offset, tidy},
};
use crate::degree::{self, DegreeLevel};

const QUALIFICATIONS: &str = "diploma certificate certification degree apprenticeship";
/// The first words of rows that add detail to an entry and never open one.
const NOTES: &str = "activities advisor awards concentration courses coursework dissertation \
                     equivalent gpa honors honours minor modules relevant related supervisor \
                     thesis";
const FIELD_LABELS: &str = "major concentration specialization specialisation field";
const UNFINISHED: [&str; 16] = [
    "expected",
    "anticipated",
    "candidate",
    "in progress",
    "ongoing",
    "pursuing",
    "enrolled",
    "toward",
    "towards",
    "not completed",
    "did not",
    "no degree",
    "incomplete",
    "unfinished",
    "transferred",
    "abd",
];
/// Names of degrees that leave the field open: the field of a "Bachelor of Science in Nursing" is
/// nursing.
const DEGREE_NAMES: &str = "s degree diploma certificate of in science sciences arts applied fine \
                            philosophy hons honours honors with";
const SEPARATORS: [char; 10] = [',', ';', '\t', '|', '•', '·', '–', '—', '(', ')'];
const MAX_ROW_LENGTH: usize = 250;
/// A degree named later than this in a sentence is not what the row is about.
const MAX_WORDS_BEFORE_DEGREE: usize = 4;

/// Whether a row is about a degree. A school's name does not count, nor a sentence that mentions
/// one in passing.
pub(super) fn names_a_degree(text: &str) -> bool {
    highest_degree(text).is_some()
}

pub(super) fn names_a_qualification(text: &str) -> bool {
    names_a_degree(text)
        || words::mentions(text, QUALIFICATIONS)
            && !is_note(text)
            && !words::is_prose(parts(text).next().unwrap_or(text))
            && !words::keys(text)
                .get(1)
                .is_some_and(|key| has("awarded conferred", key))
}

fn is_note(text: &str) -> bool {
    let keys = words::keys(text);
    keys.first().is_some_and(|first| has(NOTES, first))
        && !keys
            .iter()
            .take(3)
            .any(|key| has("toward towards degree", key))
}

fn highest_degree(text: &str) -> Option<(DegreeLevel, Range<usize>)> {
    let text = &text[..text.floor_char_boundary(MAX_ROW_LENGTH)];
    let is_subject = |(level, range): &(DegreeLevel, Range<usize>)| {
        let before = text[..range.start]
            .rsplit(SEPARATORS)
            .next()
            .unwrap_or_default();
        let is_school_name = *level == DegreeLevel::HighSchool
            && words::is_school(&text[range.clone()])
            && !words::mentions(text, "diploma graduate ged degree certificate")
            && !parts(text).any(|part| part == &text[range.clone()]);
        !is_school_name
            && (before.split_whitespace().count() <= MAX_WORDS_BEFORE_DEGREE
                || !words::is_prose(before))
    };
    let found = degree::find(text).into_iter().filter(is_subject);
    found
        .rev()
        .max_by_key(|(level, _)| *level)
        .filter(|_| !is_note(text))
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    let cut = text
        .split(SEPARATORS)
        .flat_map(|part| part.split(" - "))
        .flat_map(|part| part.split(": "));
    cut.flat_map(|part| part.split(" from "))
        .map(tidy)
        .filter(|part| !part.is_empty())
}

/// `text` without a date at either end.
fn undated(text: &str) -> &str {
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

fn institution(text: &str) -> Option<&str> {
    let is_label = |part: &str| !part.contains([' ', '[']) && text.contains(':');
    let is_school =
        |part: &&str| words::is_school(part) && !words::is_prose(part) && !is_label(part);
    parts(text).map(undated).filter(is_school).find_map(|part| {
        if !names_a_qualification(part) {
            return Some(place::strip(part).rest);
        }
        let placeholder = part
            .find('[')
            .zip(part.find(']'))
            .and_then(|(open, close)| part.get(open..=close));
        part.split_once(" at ")
            .map(|(_, school)| school)
            .or(placeholder)
    })
}

/// The subject named with the degree at `range`. If the school is known, any other name beside the
/// degree is it.
fn field(text: &str, range: &Range<usize>, school_is_named: bool) -> Option<String> {
    let is_field = |part: &&str| {
        let is_remark = words::mentions(
            part,
            "gpa laude expected honors honours hons graduated candidate ongoing progress",
        );
        part.contains(|c: char| c.is_lowercase() || c == ' ')
            && !words::is_school(part)
            && !place::is_place(part)
            && !is_remark
            && !names_a_degree(part)
    };
    let after = text[range.end..].trim_start_matches('.');
    let mut following = parts(after)
        .map(undated)
        .map(|part| part.split(" at ").next().unwrap_or(part));
    let own = following
        .next()
        .filter(|part| !after[..offset(after, part)].contains(SEPARATORS));
    let in_field = own
        .and_then(|part| part.split_once(" in ").or_else(|| part.split_once(" IN ")))
        .map(|(_, field)| field);
    let named = own.and_then(|part| {
        let word = part
            .split_whitespace()
            .find(|word| !has(DEGREE_NAMES, &word.to_lowercase()))?;
        Some(&part[offset(part, word)..])
    });
    let beside = || {
        let cell = after
            .trim_start_matches('\t')
            .split('\t')
            .next()
            .map_or(after, |cell| place::strip(cell).rest);
        let mut others = parts(cell)
            .skip(usize::from(own.is_some()))
            .map(undated)
            .filter(is_field);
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
    let found = in_field.or(named).map(|part| {
        tidy(
            part.split(" with ")
                .next()
                .unwrap_or(part)
                .split('[')
                .next()
                .unwrap_or(part),
        )
    });
    let found = found
        .filter(|part| !part.is_empty() && !words::is_school(part))
        .or_else(beside)
        .or_else(before);
    found.map(|field| {
        field
            .strip_prefix("in ")
            .unwrap_or(field)
            .trim_end_matches('.')
            .to_owned()
    })
}

/// The rows of one course of study.
#[derive(Default)]
struct Entry<'a> {
    rows: Vec<&'a str>,
    qualification: Option<&'a str>,
    school: Option<(&'a str, &'a str)>,
    end: Option<ResumeDate>,
    opens_with_dates: bool,
}

/// The entries of an education section.
pub(super) fn read(rows: &[Row<'_>]) -> Vec<Education> {
    let gaps_part_entries = rows.iter().skip(1).any(|row| !row.gap_before);
    let mut entries = vec![Entry::default()];
    for row in rows {
        let several = row.text.contains(';')
            && row
                .text
                .split(';')
                .filter(|part| names_a_degree(part))
                .nth(1)
                .is_some();
        for text in row.text.split(|c| several && c == ';').map(str::trim) {
            let is_note = is_note(text) || text.len() > MAX_ROW_LENGTH;
            let qualification = names_a_qualification(text).then_some(text);
            // A note may share its row with the entry's facts.
            let facts = if is_note {
                text.split_once(['\t', '|', '•', '·'])
                    .map_or("", |(_, rest)| rest)
            } else {
                text
            };
            let school = institution(facts).map(|school| (text, school));
            let dates = period::find(facts).pop();
            let Some(entry) = entries.last() else {
                continue;
            };
            let is_taken = qualification.is_some() && entry.qualification.is_some()
                || school.is_some() && entry.school.is_some()
                || dates.as_ref().is_some_and(|dates| dates.span.start == 0)
                    && entry.opens_with_dates;
            let is_apart = gaps_part_entries
                && row.gap_before
                && entry.rows.len() > 1
                && (qualification.is_some() || school.is_some());
            if is_taken || is_apart {
                entries.push(Entry::default());
            }
            let Some(entry) = entries.last_mut() else {
                continue;
            };
            entry.opens_with_dates |=
                entry.rows.is_empty() && dates.as_ref().is_some_and(|dates| dates.span.start == 0);
            entry.qualification = entry.qualification.or(qualification);
            entry.school = entry.school.or(school);
            entry.end = entry.end.or(dates.and_then(|dates| dates.end));
            entry.rows.push(text);
        }
    }
    entries.iter().filter_map(Entry::finish).collect()
}

/// The degree in a row that stands outside any education section.
pub(super) fn read_stray(text: &str) -> Option<Education> {
    let (_, range) = highest_degree(text)?;
    let leads = text[..range.start]
        .split_whitespace()
        .all(|word| !word.contains(char::is_alphabetic))
        || institution(text).is_some() && !words::is_prose(text);
    let row = Row {
        text,
        bullet: false,
        heading: false,
        bold: false,
        gap_before: false,
    };
    read(&[row])
        .into_iter()
        .next()
        .filter(|_| leads && text.len() <= MAX_ROW_LENGTH)
}

impl Entry<'_> {
    fn finish(&self) -> Option<Education> {
        let text = self.qualification.or(self.school.map(|(row, _)| row))?;
        let named = highest_degree(text);
        let at_high_school = || {
            self.school
                .and_then(|(_, school)| degree::find(school).first().map(|(level, _)| *level))
        };
        let labelled = || {
            let mut labelled = self.rows.iter().filter_map(|row| row.split_once(':'));
            labelled
                .find(|(label, _)| {
                    words::mentions(label, FIELD_LABELS) && !words::mentions(label, "gpa")
                })
                .map(|(_, field)| tidy(field).to_owned())
        };
        let range = named
            .as_ref()
            .map(|(_, range)| range.clone())
            .or_else(|| text.find(" in ").map(|at| at..at));
        let field = range
            .and_then(|range| field(text, &range, self.school.is_some()))
            .or_else(labelled)
            .or_else(|| self.field_on_own_row());
        Some(Education {
            text: text.to_owned(),
            degree: named.map(|(level, _)| level).or_else(at_high_school),
            field,
            institution: self
                .school
                .map(|(_, school)| school)
                .or_else(|| self.unmarked_school(text))
                .map(str::to_owned),
            end: self.end,
            in_progress: self.end == Some(ResumeDate::Present) || self.is_unfinished(text),
        })
    }

    fn field_on_own_row(&self) -> Option<String> {
        let others = self.rows.iter().filter(|row| {
            Some(**row) != self.qualification && !is_note(row) && !words::is_prose(row)
        });
        let mut first_parts = others.filter_map(|row| parts(row).next()).map(undated);
        first_parts
            .find(|part| {
                degree::begins_field(part) && !words::is_school(part) && !place::is_place(part)
            })
            .map(str::to_owned)
    }

    /// A school whose name does not say that it is one: "MIT".
    fn unmarked_school<'a>(&'a self, text: &'a str) -> Option<&'a str> {
        let rows = self
            .rows
            .iter()
            .take(3)
            .filter(|row| !is_note(row) && (**row == text || !words::is_prose(row)));
        let cells = rows
            .flat_map(|row| row.split(['\t', '|']))
            .map(|cell| place::strip(undated(cell)).rest);
        cells.flat_map(parts).find(|part| {
            part.starts_with(char::is_uppercase)
                && !names_a_qualification(part)
                && !part.split(' ').any(degree::begins_field)
                && !words::mentions(
                    part,
                    "gpa laude expected graduated honors honours hons year",
                )
        })
    }

    fn is_unfinished(&self, text: &str) -> bool {
        let says_so = |row: &str| {
            let spaced = format!(" {} ", words::keys(row).join(" "));
            UNFINISHED
                .iter()
                .any(|phrase| spaced.contains(&format!(" {phrase} ")))
        };
        let is_status = |row: &&&str| {
            row.split_whitespace()
                .nth(2 * MAX_WORDS_BEFORE_DEGREE)
                .is_none()
                || !words::is_prose(row)
        };
        let studying = words::keys(text)
            .iter()
            .take(2)
            .any(|key| has("coursework student studies studying some", key))
            && names_a_degree(text);
        studying || says_so(text) || self.rows.iter().filter(is_status).any(|row| says_so(row))
    }
}
