//! Groups the rows of an education section into courses of study.

mod row;

use row::{MAX_ROW_LENGTH, field, highest_degree, institution, is_note, parts, undated};
pub(super) use row::{names_a_degree, names_a_qualification};

use super::{Education, ResumeDate, outline::OutlineRow, period, place};
use crate::{
    degree,
    language::{Tokens, word_list},
    resume::{prose::is_prose, slices::tidy, titles::is_school},
};

/// A school that no word marks as one is looked for in this many rows of its entry.
const SCHOOL_ROWS: usize = 3;
/// A row this short states the entry's status, even if it reads as a sentence.
const MAX_STATUS_WORDS: usize = 8;
/// The rows of one course of study.
#[derive(Default)]
struct StudyRows<'a> {
    rows: Vec<&'a str>,
    qualification: Option<&'a str>,
    /// The row that names the school, and the name.
    school: Option<(&'a str, &'a str)>,
    end: Option<ResumeDate>,
    opens_with_dates: bool,
}

/// The entries of an education section.
pub(super) fn read(rows: &[OutlineRow<'_>]) -> Vec<Education> {
    let gaps_part_entries = rows.iter().skip(1).any(|row| !row.gap_before);
    let (mut entries, mut entry) = (Vec::new(), StudyRows::default());
    for row in rows {
        let mut degrees = row.text.split(';').filter(|part| names_a_degree(part));
        let several = row.text.contains(';') && degrees.nth(1).is_some();
        for text in row.text.split(|c| several && c == ';').map(str::trim) {
            let is_note = is_note(text) || text.len() > MAX_ROW_LENGTH;
            let qualification = names_a_qualification(text).then_some(text);
            // A note such as a GPA may be followed on its row by the school and the dates.
            let facts = if is_note {
                text.split_once(['\t', '|', '•', '·'])
                    .map_or("", |(_, rest)| rest)
            } else {
                text
            };
            let school = institution(facts).map(|school| (text, school));
            let dates = period::find(facts).pop();
            let opens_with_dates = dates.as_ref().is_some_and(|dates| dates.span.start == 0);
            let is_taken = qualification.is_some() && entry.qualification.is_some()
                || school.is_some() && entry.school.is_some()
                || opens_with_dates && entry.opens_with_dates;
            let is_apart = gaps_part_entries
                && row.gap_before
                && entry.rows.len() > 1
                && (qualification.is_some() || school.is_some());
            if is_taken || is_apart {
                entries.push(std::mem::take(&mut entry));
            }
            entry.opens_with_dates |= entry.rows.is_empty() && opens_with_dates;
            entry.qualification = entry.qualification.or(qualification);
            entry.school = entry.school.or(school);
            entry.end = entry.end.or(dates.and_then(|dates| dates.end));
            entry.rows.push(text);
        }
    }
    entries.push(entry);
    entries.iter().filter_map(StudyRows::finish).collect()
}

/// The degree in a row that stands outside any education section.
pub(super) fn read_outside_section(text: &str) -> Option<Education> {
    let (_, range) = highest_degree(text)?;
    let leads = text[..range.start]
        .split_whitespace()
        .all(|word| !word.contains(char::is_alphabetic))
        || institution(text).is_some() && !is_prose(text);
    let row = OutlineRow {
        text,
        bullet: false,
        heading: false,
        bold: false,
        gap_before: false,
    };
    let first = read(&[row]).into_iter().next();
    first.filter(|_| leads && text.len() <= MAX_ROW_LENGTH)
}

impl StudyRows<'_> {
    fn finish(&self) -> Option<Education> {
        let text = self.qualification.or(self.school.map(|(row, _)| row))?;
        let named = highest_degree(text);
        let school = self.school.map(|(_, school)| school);
        let at_high_school = || degree::find(school?).first().map(|(level, _)| *level);
        let labelled = || {
            let mut labelled = self.rows.iter().filter_map(|row| row.split_once(':'));
            labelled
                .find(|(label, _)| {
                    word_list!("studies.field_label").occurs_in(label)
                        && !Tokens::new(label).has("gpa")
                })
                .map(|(_, field)| tidy(field).to_owned())
        };
        let range = named.as_ref().map(|(_, range)| range.clone());
        let range = range.or_else(|| text.find(" in ").map(|at| at..at));
        let field = range
            .and_then(|range| field(text, &range, self.school.is_some()))
            .or_else(labelled)
            .or_else(|| self.field_on_own_row());
        let institution = school.or_else(|| self.unmarked_school(text));
        Some(Education {
            text: text.to_owned(),
            degree: named.map(|(level, _)| level).or_else(at_high_school),
            field,
            institution: institution.map(str::to_owned),
            end: self.end,
            in_progress: self.end == Some(ResumeDate::Present) || self.is_unfinished(text),
        })
    }

    fn field_on_own_row(&self) -> Option<String> {
        let rows = self.rows.iter();
        let others =
            rows.filter(|row| Some(**row) != self.qualification && !is_note(row) && !is_prose(row));
        let mut first_parts = others.filter_map(|row| parts(row).next()).map(undated);
        first_parts
            .find(|part| degree::begins_field(part) && !is_school(part) && !place::is_place(part))
            .map(str::to_owned)
    }

    /// A school whose name has no word such as "University": "MIT".
    fn unmarked_school<'a>(&'a self, text: &'a str) -> Option<&'a str> {
        let rows = self.rows.iter().take(SCHOOL_ROWS);
        let rows = rows.filter(|row| !is_note(row) && (**row == text || !is_prose(row)));
        let cells = rows
            .flat_map(|row| row.split(['\t', '|']))
            .map(|cell| place::strip(undated(cell)).rest);
        cells.flat_map(parts).find(|part| {
            part.starts_with(char::is_uppercase)
                && !names_a_qualification(part)
                && !part.split(' ').any(degree::begins_field)
                && !word_list!("studies.not_a_school").occurs_in(part)
        })
    }

    fn is_unfinished(&self, text: &str) -> bool {
        let says_so = |row: &str| word_list!("studies.unfinished").occurs_in(row);
        let is_status =
            |row: &&&str| row.split_whitespace().nth(MAX_STATUS_WORDS).is_none() || !is_prose(row);
        let studying =
            Tokens::new(text).has_in(0..2, word_list!("studies.studying")) && names_a_degree(text);
        studying || says_so(text) || self.rows.iter().filter(is_status).any(|row| says_so(row))
    }
}
