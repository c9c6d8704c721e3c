//! The fixed days a week in the office.

use std::ops::Range;

use crate::{
    language::{Tokens, WordList, word_list},
    posting::lexicon::number,
};

pub(super) const WORKING_WEEK: u8 = 5;
/// A place that is this many words from the days says nothing about them.
const REACH: usize = 12;
/// A place within this many words after the days shows by itself that they are days at work.
const CLOSE_BY: usize = 3;

pub(super) fn read(words: &Tokens<'_>) -> Option<u8> {
    let names_a_place = words.has(word_list!("workplace.premises"))
        || words.has(word_list!("workplace.remote"))
        || words.has(word_list!("workplace.home_otherwise"));
    if !names_a_place || words.has(word_list!("workplace.not_attendance")) {
        return None;
    }
    (0..words.len())
        .find_map(|at| counted_days(words, at))
        .or_else(|| named_days(words))
}

/// "Three days a week in the office", "2 days from home", where the count stands at `at`.
fn counted_days(words: &Tokens<'_>, at: usize) -> Option<u8> {
    let (count, end) = count_at(words, at)?;
    if !(1.0..=f32::from(WORKING_WEEK)).contains(&count) || !is_weekly(words, at..end) {
        return None;
    }
    let in_office = distance(words, at..end, word_list!("workplace.premises"));
    let at_home = distance(words, at..end, word_list!("workplace.at_home"));
    match (in_office, at_home) {
        (Some(office), home) if home.is_none_or(|home| office <= home) => Some(count as u8),
        (_, Some(_)) => Some(WORKING_WEEK - count as u8).filter(|&days| days > 0),
        _ => None,
    }
}

/// The value of "twice", "3x" or "2 or 3 days" at `at`, and where those words end.
fn count_at(words: &Tokens<'_>, at: usize) -> Option<(f32, usize)> {
    match words.key(at) {
        "once" => Some((1.0, at + 1)),
        "twice" => Some((2.0, at + 1)),
        word if word.ends_with('x') => Some((number(word.trim_end_matches('x'))?, at + 1)),
        word => {
            let count = number(word)?;
            let unit = (at + 1..at + 5)
                .find(|&index| !words.has_at(index, word_list!("workplace.before_unit")))?;
            matches!(words.key(unit), "day" | "days" | "times" | "x").then_some((count, unit + 1))
        }
    }
}

fn is_weekly(words: &Tokens<'_>, days: Range<usize>) -> bool {
    let is_beside = |place| words.has_in(days.start..days.end + CLOSE_BY, place);
    !words.has_at(days.end, word_list!("workplace.not_per_week"))
        && (words.has_at(days.end, word_list!("workplace.per_week"))
            || is_beside(word_list!("workplace.premises"))
            || is_beside(word_list!("workplace.remote"))
            || words.has("hybrid"))
}

/// How far the nearest `place` is from the days. What follows them is more often their subject
/// than what precedes them, so a place before them counts as further off.
fn distance(words: &Tokens<'_>, days: Range<usize>, place: &WordList) -> Option<usize> {
    let after = (1..REACH).find(|&reach| words.has_in(days.start..days.end + reach, place));
    let before = (1..REACH).find(|&reach| words.has_before(days.start, reach, place));
    let before = before.map(|reach| reach + CLOSE_BY);
    after.into_iter().chain(before).min()
}

/// "In the office Tuesday to Thursday", "on site Mondays and Fridays".
fn named_days(words: &Tokens<'_>) -> Option<u8> {
    let first = words.position(word_list!("workplace.weekday"))?;
    let nearby = first.saturating_sub(REACH)..first + REACH;
    let are_days_at_work = words.has_in(nearby, word_list!("workplace.attendance"))
        && words.has(word_list!("workplace.premises"))
        || words.has(word_list!("workplace.home_otherwise"));
    if !are_days_at_work || words.has(word_list!("workplace.timetable")) {
        return None;
    }
    let mut count = count_weekdays(words)?;
    if words.is_preceded_by(first, word_list!("workplace.remote_on")) {
        count = WORKING_WEEK - count;
    }
    (count > 0).then_some(count)
}

/// How many days the first run of weekdays covers: three for "Monday, Wednesday to Thursday".
fn count_weekdays(words: &Tokens<'_>) -> Option<u8> {
    const NAMES: [&str; 5] = ["mo", "tu", "we", "th", "fr"];
    let day = |at| NAMES.iter().position(|day| words.key(at).starts_with(day));
    let mut days = [false; WORKING_WEEK as usize];
    let mut previous: Option<usize> = None;
    for Range { start: at, .. } in words.find(word_list!("workplace.weekday")) {
        if previous.is_some_and(|previous| at > previous + 2) {
            break;
        }
        let is_range = matches!(words.key_before(at), "to" | "through" | "thru")
            || words.gap(at).contains(['-', '–']);
        let last = day(at)?;
        let first = previous.filter(|_| is_range).and_then(day).unwrap_or(last);
        days[first.min(last)..=last].fill(true);
        previous = Some(at);
    }
    Some(days.iter().filter(|&&day| day).count() as u8)
}
