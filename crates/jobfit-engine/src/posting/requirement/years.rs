//! Years of experience, and what they are years of.

use std::ops::Range;

use crate::{
    degree,
    language::{Tokens, word_list},
    posting::{Years, lexicon::number},
};

/// More than this is a company's age, not a career.
const MOST_YEARS: f32 = 25.0;
const MONTHS_A_YEAR: f32 = 12.0;

/// One span of experience in a sentence.
#[derive(Debug)]
struct TimeSpan {
    words: Range<usize>,
    min: f32,
    max: Option<f32>,
}

fn time_spans(words: &Tokens<'_>) -> Vec<TimeSpan> {
    let units = words.find(word_list!("years_asked.unit"));
    units.filter_map(|at| time_span(words, at.start)).collect()
}

fn time_span(words: &Tokens<'_>, unit: usize) -> Option<TimeSpan> {
    let padding = word_list!("years_asked.before_unit");
    let count = (unit.saturating_sub(4)..unit).rfind(|&index| !words.has_at(index, padding))?;
    let is_one_year = words.has_before(count, 2, word_list!("years_asked.before_a_year"));
    let value = |index: usize| match words.key(index) {
        "a" if index == count && is_one_year => Some(1.0),
        "couple" => Some(2.0),
        word => number(word),
    };
    let (mut start, mut min, mut max) = (count, value(count)?, None);
    // "two (2)", "3-5", "three (3) to five (5)".
    while start > count.saturating_sub(4) {
        let linked = matches!(words.key(start - 1), "to" | "or")
            || words.key(start - 1) == "and" && words.has_before(start, 3, "between");
        let Some(earlier) = start.checked_sub(1 + usize::from(linked)) else {
            break;
        };
        let is_range = linked || !words.gap(start).contains([',', '.', ':']);
        match value(earlier) {
            Some(same) if same == min => {}
            Some(lower) if lower < min && max.is_none() && is_range => {
                (min, max) = (lower, Some(min))
            }
            _ => break,
        }
        start = earlier;
    }
    let scale = match words.key(unit) {
        "month" | "months" => 1.0 / MONTHS_A_YEAR,
        "decade" => 10.0,
        _ => 1.0,
    };
    let is_floor = words.is_preceded_by(start, word_list!("years_asked.lower_bound"));
    let of_a_colleague = words.has_before(start, 7, word_list!("years_asked.colleague"))
        && words.is_preceded_by(start, word_list!("years_asked.colleague_has"));
    let is_other_span =
        words.is_preceded_by(start, word_list!("years_asked.not_experience_before")) && !is_floor
            || of_a_colleague
            || words.has_after(unit + 1, 2, "or older")
            || words.has_at(unit + 1, word_list!("years_asked.not_experience_after"))
                && !words.has_after(unit + 1, 3, "experience")
            || words.gap(start).contains(['$', '£', '€'])
            || scale < 1.0 && !words.has_after(unit + 1, 6, "experience");
    (!is_other_span && min * scale <= MOST_YEARS).then(|| TimeSpan {
        words: start..unit + 1,
        min: min * scale,
        max: max.map(|max| max * scale),
    })
}

/// Whether the words ask a person for years of experience, rather than boast of a company's.
pub(in crate::posting) fn is_asked(words: &Tokens<'_>) -> bool {
    time_spans(words).iter().any(|TimeSpan { words: at, .. }| {
        let of_person = words.has_before(at.start, 14, word_list!("years_asked.candidate"));
        let boasts = words.has_before(at.start, 10, word_list!("years_asked.company_before"))
            || words.has_after(at.end, 10, word_list!("years_asked.company_after"));
        let of_experience = words.has(word_list!("years_asked.experience_word"))
            || words.has_after(at.end, 1, word_list!("years_asked.before_subject"));
        of_experience && (of_person || !boasts)
            || at.start == 0
                && words.key(at.end - 1) != "year"
                && !words.has(word_list!("years_asked.time_off"))
    })
}

/// Whether years stand in for a degree, as in "a degree or four years in the trade".
pub(super) fn stand_in_for_degree(words: &Tokens<'_>) -> bool {
    let spans = time_spans(words);
    spans.iter().any(|span| replaces_degree(words, span))
}

/// Whether "or" introduces the word at `index`, as in "or at least two".
fn follows_or(words: &Tokens<'_>, index: usize) -> bool {
    let padding = word_list!("years_asked.after_or");
    let lead = (index.saturating_sub(6)..index).rfind(|&at| !padding.contains(words.key(at)));
    lead.is_some_and(|at| matches!(words.key(at), "or" | "alternatively"))
}

fn replaces_degree(words: &Tokens<'_>, span: &TimeSpan) -> bool {
    const REACH: usize = 25;
    let at = span.words.start;
    let is_second_way = follows_or(words, at)
        && !degree::find(words.slice(at.saturating_sub(REACH)..at)).is_empty()
        && !words.has_before(at, REACH, ["years experience", "years of"]);
    let nearby = at.saturating_sub(REACH)..at + REACH;
    is_second_way || words.has_in(nearby, word_list!("years_asked.substitution"))
}

/// The experience that the words demand: the longest span, or the shortest of several that are
/// alternatives.
pub(super) fn read(words: &Tokens<'_>) -> Option<Years> {
    let mut all = time_spans(words);
    all.retain(|span| !replaces_degree(words, span));
    let mut chosen = 0;
    for index in 1..all.len() {
        let between = all[index - 1].words.end..all[index].words.start;
        let is_alternative = follows_or(words, between.end)
            || words.has_in(between.clone(), "or")
                && !degree::find(words.slice(between)).is_empty();
        let (this, best) = (all[index].min, all[chosen].min);
        if is_alternative && this < best || !is_alternative && this > best {
            chosen = index;
        }
    }
    let span = all.get(chosen)?;
    let next = all.get(chosen + 1);
    let end = next.map_or(words.len(), |next| next.words.start);
    Some(Years {
        min: span.min,
        max: span.max,
        of: subject(words, &span.words, end).to_owned(),
    })
}

/// "wound care" of "two years of experience in wound care", and of "Wound care: 2 years".
fn subject<'a>(words: &Tokens<'a>, span: &Range<usize>, end: usize) -> &'a str {
    let empty = word_list!("years_asked.around_subject");
    // The "&A" of "FP&A" is no "and a".
    let is_within_name = |index: usize| index > 0 && words.gap(index).is_empty();
    let trimmed = |range: Range<usize>| {
        let start = range.clone().find(|&index| !words.has_at(index, empty))?;
        let is_padding = |index: &usize| {
            let is_listed = words.has_at(*index, empty) && words.key(*index) != "work"
                || words.has_at(*index, word_list!("posting.linking_word"));
            is_listed && !is_within_name(*index)
        };
        Some(words.slice(start..range.rev().find(|index| !is_padding(index))? + 1))
    };
    let stop = (span.end..end).find(|&index| {
        let opens_new_phrase =
            !is_within_name(index) && words.has_at(index, word_list!("years_asked.ends_subject"));
        words.gap(index).contains([';', '(', '—']) && index > span.end
            || opens_new_phrase && index > span.end + 2
    });
    trimmed(span.end..stop.unwrap_or(end))
        .or_else(|| trimmed(0..span.start))
        .unwrap_or("")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn years_are_read_with_their_subject() {
        let check = |text, min, max, of: &str| {
            let of = of.to_owned();
            let years = read(&Tokens::new(text));
            assert_eq!(years, Some(Years { min, max, of }), "{text}");
        };
        let text = "3-5+ years of experience in wound care";
        check(text, 3.0, Some(5.0), "wound care");
        let text = "At least four (4) years' payroll experience";
        check(text, 4.0, None, "payroll");
        let text = "Nine or more years in freight, including 2 years with rail";
        check(text, 9.0, None, "freight");
        let text = "Two (2) to three (3) yrs of relevant experience";
        check(text, 2.0, Some(3.0), "");
        check("4 years in audit or in FP&A", 4.0, None, "audit or in FP&A");
        check("Welding: 1 year (Required)", 1.0, None, "Welding");
        check("18 months of dispatch experience", 1.5, None, "dispatch");
        let text = "6 years in retail or 2 years as a buyer";
        check(text, 2.0, None, "buyer");
    }

    #[test]
    fn other_spans_of_time_are_not_experience() {
        for text in [
            "Must be 21 years of age",
            "A four-year degree",
            "No accidents in the last 3 years",
            "Gain the permit within 2 years",
            "A bachelor's degree or 4 years of service",
        ] {
            assert_eq!(read(&Tokens::new(text)), None, "{text}");
        }
        let boast = "With over 20 years of experience, we lead the valley";
        assert!(!is_asked(&Tokens::new(boast)));
    }
}
