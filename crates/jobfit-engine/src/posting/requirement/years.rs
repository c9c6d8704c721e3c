//! Years of experience, and what they are years of.

use std::ops::Range;

use crate::{
    degree,
    posting::{
        Years,
        lexicon::{LINKING, number},
        words::{Phrases, Words, phrases},
    },
};

/// More than this is a company's age, not a career.
const MOST_YEARS: f32 = 25.0;
const MONTHS_A_YEAR: f32 = 12.0;

/// Before a span of time, these make it a deadline, a limit or history.
static NOT_EXPERIENCE_BEFORE: Phrases = Phrases::new(
    "within, past, previous, last, next, first, after, every, age, aged, up to, less than, no \
     more than, fewer than, under, in just, maximum, duration, take, takes, tenure, in",
);
static NOT_EXPERIENCE_AFTER: Phrases = Phrases::new(
    "old, of age, or older, and older, ago, degree, college, university, bachelor*, accredited, \
     program, programme, contract, term, commitment, warranty, in a row, in business, running, of \
     hire, of employment, from, anniversary, plan, roadmap, assignment, internship, fixed, \
     undergraduate, institution, school, of college, vesting",
);

/// One span of experience in a sentence.
#[derive(Debug)]
struct Mention {
    words: Range<usize>,
    min: f32,
    max: Option<f32>,
}

fn mentions(words: &Words<'_>) -> Vec<Mention> {
    let units = words.find(phrases!(
        "year, years, yr, yrs, year's, yoe, months, month, decade"
    ));
    units
        .into_iter()
        .filter_map(|unit| mention(words, unit.start))
        .collect()
}

fn mention(words: &Words<'_>, unit: usize) -> Option<Mention> {
    let padding = phrases!(
        "or, more, plus, full, consecutive, combined, total, additional, cumulative, progressive, \
         of"
    );
    let count = (unit.saturating_sub(4)..unit)
        .rev()
        .find(|&index| !padding.lists(words.get(index)))?;
    let value = |index: usize| match words.get(index) {
        "a" if index == count
            && words.has_before(index, 2, phrases!("least, over, minimum, have")) =>
        {
            Some(1.0)
        }
        "couple" => Some(2.0),
        word => number(word),
    };
    let (mut start, mut min, mut max) = (count, value(count)?, None);
    // "two (2)", "3-5", "three (3) to five (5)".
    while start > count.saturating_sub(4) {
        let linked = matches!(words.get(start - 1), "to" | "or")
            || words.get(start - 1) == "and" && words.has_before(start, 3, phrases!("between"));
        let Some(earlier) = start.checked_sub(1 + usize::from(linked)) else {
            break;
        };
        match value(earlier) {
            Some(same) if same == min => {}
            Some(lower)
                if lower < min
                    && max.is_none()
                    && (linked || !words.gap(start).contains([',', '.', ':'])) =>
            {
                (min, max) = (lower, Some(min));
            }
            _ => break,
        }
        start = earlier;
    }
    let scale = match words.get(unit) {
        "month" | "months" => 1.0 / MONTHS_A_YEAR,
        "decade" => 10.0,
        _ => 1.0,
    };
    let is_floor = words.has_just_before(
        start,
        phrases!("no less than, no fewer than, not less than, not fewer than"),
    );
    let of_a_colleague = words.has_before(
        start,
        7,
        phrases!("report to, reports to, reporting to, mentored by, led by, learn from, alongside"),
    ) && words.has_just_before(start, phrases!("with, with over, who has"));
    let is_other_span = words.has_just_before(start, &NOT_EXPERIENCE_BEFORE) && !is_floor
        || of_a_colleague
        || words.has_after(unit + 1, 2, phrases!("or older"))
        || words.phrase_at(unit + 1, &NOT_EXPERIENCE_AFTER).is_some()
            && !words.has_after(unit + 1, 3, phrases!("experience"))
        || words.gap(start).contains(['$', '£', '€'])
        || scale < 1.0 && !words.has_after(unit + 1, 6, phrases!("experience"));
    (!is_other_span && min * scale <= MOST_YEARS).then(|| Mention {
        words: start..unit + 1,
        min: min * scale,
        max: max.map(|max| max * scale),
    })
}

/// Whether the words ask a person for years of experience, rather than boast of a company's.
pub(in crate::posting) fn is_asked(words: &Words<'_>) -> bool {
    mentions(words).iter().any(|Mention { words: at, .. }| {
        let of_person = words.has_before(
            at.start,
            14,
            phrases!(
                "you, you'll, you've, candidate*, applicant*, someone, must, minimum, least, \
                 requir*, need*, seeking, looking"
            ),
        );
        let boasts = words.has_before(
            at.start,
            10,
            phrases!(
                "we, we've, our, company, firm, founder*, team, has, been, for over, with over, \
                 nearly, spent"
            ),
        ) || words.has_after(at.end, 10, phrases!("we, we've, has, is a leading"));
        let of_experience = words.has(phrases!("experience, exp, pqe, required, preferred"))
            || words.has_after(
                at.end,
                1,
                phrases!("in, as, of, with, working, building, leading, managing"),
            );
        of_experience && (of_person || !boasts)
            || at.start == 0
                && words.get(at.end - 1) != "year"
                && !words.has(phrases!("leave, paid, off"))
    })
}

/// Whether a degree, then "or", then years: the years stand in for the degree.
pub(super) fn replace_degree(words: &Words<'_>) -> bool {
    mentions(words)
        .iter()
        .any(|mention| replaces_degree(words, mention))
}

/// Whether "or" introduces the word at `index`, as in "or at least two".
fn follows_or(words: &Words<'_>, index: usize) -> bool {
    let padding = phrases!("a, an, at, least, minimum, of, equivalent, have, the");
    let lead = (index.saturating_sub(6)..index)
        .rev()
        .map(|index| words.get(index))
        .find(|word| !padding.lists(word));
    matches!(lead, Some("or" | "alternatively"))
}

fn replaces_degree(words: &Words<'_>, mention: &Mention) -> bool {
    const REACH: usize = 25;
    let at = mention.words.start;
    let is_second_way = follows_or(words, at)
        && !degree::find(words.slice(at.saturating_sub(REACH)..at)).is_empty()
        && !words.has_before(at, REACH, phrases!("years experience, years of"));
    is_second_way
        || words.has_in(
            at.saturating_sub(REACH)..at + REACH,
            phrases!("in lieu, substitut*, in place of"),
        )
}

/// The experience that the words demand: the longest span, or the shortest of several that are
/// alternatives.
pub(super) fn read(words: &Words<'_>) -> Option<Years> {
    let mut all = mentions(words);
    all.retain(|mention| !replaces_degree(words, mention));
    let mut chosen = 0;
    for index in 1..all.len() {
        let between = all[index - 1].words.end..all[index].words.start;
        let is_alternative = follows_or(words, between.end)
            || words.has_in(between.clone(), phrases!("or"))
                && !degree::find(words.slice(between)).is_empty();
        let (this, best) = (all[index].min, all[chosen].min);
        if if is_alternative {
            this < best
        } else {
            this > best
        } {
            chosen = index;
        }
    }
    let mention = all.get(chosen)?;
    let end = all
        .get(chosen + 1)
        .map_or(words.len(), |next| next.words.start);
    Some(Years {
        min: mention.min,
        max: mention.max,
        of: subject(words, &mention.words, end).to_owned(),
    })
}

/// "wound care" of "two years of experience in wound care", and of "Wound care: 2 years".
fn subject<'a>(words: &Words<'a>, mention: &Range<usize>, end: usize) -> &'a str {
    let empty = phrases!(
        "of, in, as, a, an, the, with, at, experience, exp, relevant, related, professional, \
         work, working, prior, previous, proven, demonstrated, hands, on, progressive, \
         progressively, responsible, direct, total, overall, minimum, least, or, more, required, \
         preferred, is, years, you, have, must, need, level, practical, recent, solid, similar, \
         equivalent"
    );
    let trimmed = |range: Range<usize>| {
        let start = range
            .clone()
            .find(|&index| !empty.lists(words.get(index)))?;
        let is_void = |index: &usize| {
            empty.lists(words.get(*index)) && words.get(*index) != "work"
                || LINKING.lists(words.get(*index))
        };
        Some(words.slice(start..range.rev().find(|index| !is_void(index))? + 1))
    };
    let stop = (mention.end..end).find(|&index| {
        words.gap(index).contains([';', '(', '—']) && index > mention.end
            || words
                .phrase_at(
                    index,
                    phrases!(
                        "including, with at least, of which, with a, and a, plus, preferably, \
                         ideally"
                    ),
                )
                .is_some()
                && index > mention.end + 2
    });
    trimmed(mention.end..stop.unwrap_or(end))
        .or_else(|| trimmed(0..mention.start))
        .unwrap_or("")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn years_are_read_with_their_subject() {
        for (text, min, max, of) in [
            (
                "3-5+ years of experience in wound care",
                3.0,
                Some(5.0),
                "wound care",
            ),
            (
                "At least four (4) years' payroll experience",
                4.0,
                None,
                "payroll",
            ),
            (
                "Nine or more years in freight, including 2 years with rail",
                9.0,
                None,
                "freight",
            ),
            (
                "Two (2) to three (3) yrs of relevant experience",
                2.0,
                Some(3.0),
                "",
            ),
            ("Welding: 1 year (Required)", 1.0, None, "Welding"),
            ("18 months of dispatch experience", 1.5, None, "dispatch"),
            (
                "6 years in retail or 2 years as a buyer",
                2.0,
                None,
                "buyer",
            ),
        ] {
            assert_eq!(
                read(&Words::new(text)),
                Some(Years {
                    min,
                    max,
                    of: of.into()
                }),
                "{text}"
            );
        }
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
            assert_eq!(read(&Words::new(text)), None, "{text}");
        }
        assert!(!is_asked(&Words::new(
            "With over 20 years of experience, we lead the valley"
        )));
    }
}
