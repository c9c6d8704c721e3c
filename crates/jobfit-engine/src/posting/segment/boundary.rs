//! Where items and sentences begin inside one paragraph.

use jobfit_base::text::is_invisible;

use super::{
    glue::{self, Names, Seam},
    marker,
};
use crate::posting::{
    lexicon::{ASKS, LINKING, is_action},
    words::{Phrases, Words, is_blank, phrases},
};

/// The bytes on either side of a place that decide it. The bound keeps the work linear.
const REACH: usize = 48;

static ABBREVIATIONS: Phrases = Phrases::new(
    "mr, mrs, ms, dr, st, sr, jr, vs, no, ph, approx, incl, min, max, dept, ft, mt, ex, eg, ie, \
     est, assoc, exp, yrs, tel, ave, ste, mon, tues, wed, thurs, fri",
);

/// Words that describe the noun after them, so that "Proven Ability" is no two items.
static QUALIFIERS: Phrases = Phrases::new(
    "proven, demonstrated, working, previous, prior, strong, excellent, years, year, basic, \
     advanced, extensive, relevant, related, work, professional, good, solid, deep, general, \
     technical, customer, user, required, preferred, minimum, highly, board, nice",
);

pub(super) struct Cut {
    pub at: usize,
    /// A new list item or heading begins here, not merely a new sentence.
    pub new_item: bool,
}

enum Found {
    Item,
    Sentence,
    /// An item, if the paragraph proves to be a glued list.
    LikelyItem,
}

pub(super) fn find(text: &str, names: &Names<'_>) -> Vec<Cut> {
    let mut found = Vec::new();
    let (mut piece_start, mut in_address) = (0, false);
    for (at, c) in text.char_indices() {
        if c.is_whitespace()
            || matches!(c, 'h' | 'w')
                && (text[at..].starts_with("http") || text[at..].starts_with("www."))
        {
            in_address = !c.is_whitespace();
        }
        if in_address || c.is_lowercase() && c != 'o' && !text[..at].ends_with("s:") || is_blank(c)
        {
            continue;
        }
        let before = &text[text.ceil_char_boundary(at.saturating_sub(REACH).max(piece_start))..at];
        let after = &text[at..text.floor_char_boundary(at + REACH)];
        if let Some(kind) = judge(before.trim_end_matches(is_invisible), c, after, names) {
            if !matches!(kind, Found::LikelyItem) {
                piece_start = at;
            }
            found.push((at, kind));
        }
    }
    let is_glued = found.iter().any(|(_, kind)| matches!(kind, Found::Item));
    let kept = found
        .into_iter()
        .filter(|(_, kind)| is_glued || !matches!(kind, Found::LikelyItem));
    kept.map(|(at, kind)| Cut {
        at,
        new_item: !matches!(kind, Found::Sentence),
    })
    .collect()
}

fn judge(before: &str, c: char, after: &str, names: &Names<'_>) -> Option<Found> {
    let solid = before.trim_end_matches(is_blank);
    let last = solid
        .chars()
        .last()
        .filter(|_| solid.contains(char::is_alphanumeric))?;
    let spaced = solid.len() < before.len();
    let next = &after[c.len_utf8()..];
    if marker::is_bullet(c) {
        return Some(Found::Item);
    }
    if c.is_lowercase() && !spaced && solid.ends_with("s:") {
        return Some(Found::Item);
    }
    if matches!(c, '-' | '–' | '*' | '~' | 'o') {
        let opens = next
            .trim_start_matches(is_blank)
            .starts_with(|c: char| c.is_uppercase() || c.is_numeric());
        let gap = next.starts_with(is_blank);
        return match last {
            _ if !opens || c == 'o' && !gap => None,
            '.' | '!' | ':' if !ends_in_abbreviation(solid) && (gap || c != '~') => {
                Some(Found::Item)
            }
            '*' => None,
            _ if gap && (c == '*' || c == '~') => Some(Found::Item),
            _ if !gap && c == '-' && last == 's' && Words::new(next).opens_with(&ASKS) => {
                Some(Found::Item)
            }
            _ if gap && !spaced && c == '-' && !last.is_numeric() => Some(Found::LikelyItem),
            _ => None,
        };
    }
    if !(c.is_uppercase() || c.is_numeric() || matches!(c, '$' | '£' | '€' | '#')) {
        return None;
    }
    let stopped = solid.trim_end_matches([')', '"', '”', '*']);
    if stopped.ends_with(['.', '!', '?']) {
        return ends_sentence(stopped, spaced, after).then_some(if spaced {
            Found::Sentence
        } else {
            Found::Item
        });
    }
    if spaced {
        return opens_after_space(solid, after).then_some(Found::Item);
    }
    let word = &solid[solid.trim_end_matches(char::is_alphanumeric).len()..];
    let is_capitalised = c.is_uppercase() && next.starts_with(char::is_lowercase);
    match last {
        ':' | ';' => (c.is_uppercase() || !solid[..solid.len() - 1].ends_with(char::is_numeric))
            .then_some(Found::Item),
        ')' | ']' => (solid.len() > "(12)".len() + 2).then_some(Found::Item),
        '%' | '+' | '#' | '”' => {
            (is_capitalised && !after.starts_with("Year")).then_some(Found::Item)
        }
        _ if c.is_uppercase() => glue::seam(word, after, names).map(|seam| match seam {
            Seam::Sure => Found::Item,
            Seam::Likely => Found::LikelyItem,
        }),
        _ if last.is_lowercase() && word.len() > 3 => {
            let plain = word.chars().all(char::is_lowercase) && word.len() > 4;
            (plain || !c.is_numeric() || opens_with_count(after)).then_some(Found::Item)
        }
        _ if last.is_uppercase() && word.len() > 2 && c.is_numeric() => {
            counts_years(after).then_some(Found::Item)
        }
        _ => None,
    }
}

fn counts_years(text: &str) -> bool {
    Words::new(text).has_in(1..4, phrases!("year, years, yrs"))
}

fn opens_with_count(text: &str) -> bool {
    counts_years(text) || text.starts_with("401") || marker::after_number(text).is_some()
}

/// The word before the final stop of `text`.
fn stopped_word(text: &str) -> &str {
    let text = text.strip_suffix('.').unwrap_or("");
    &text[text.trim_end_matches(char::is_alphanumeric).len()..]
}

fn ends_in_abbreviation(text: &str) -> bool {
    let word = stopped_word(text);
    (word.len() == 1 && word.starts_with(char::is_alphabetic)) || ABBREVIATIONS.lists(word)
}

fn ends_sentence(before: &str, spaced: bool, after: &str) -> bool {
    let word = stopped_word(before);
    let next = after
        .split(|c: char| !c.is_alphanumeric())
        .next()
        .unwrap_or("");
    let is_list_number = before
        .trim_start_matches(|c: char| !c.is_alphanumeric())
        .len()
        <= "12.".len();
    if is_list_number || !spaced && before.ends_with(" .") {
        return false;
    }
    if ends_in_abbreviation(before) {
        let is_example =
            ["e.g.", "i.e."].iter().any(|short| before.ends_with(short)) || word == "ex";
        return !is_example
            && (ASKS.lists(next) && next != "Degree"
                || phrases!("we, you, the, this, our").lists(next));
    }
    if !spaced && after.starts_with(char::is_numeric) {
        return !word.ends_with(char::is_numeric) && !before.ends_with("$.");
    }
    spaced || !phrases!("net, js, io, ai, com, org").lists(next)
}

/// Whether a new item opens here although only a space marks the place.
fn opens_after_space(before: &str, after: &str) -> bool {
    let previous = before.rsplit(is_blank).next().unwrap_or("");
    if !previous.ends_with(|c: char| c.is_alphanumeric() || c == ')') || LINKING.lists(previous) {
        return false;
    }
    let mut following = after.split(is_blank).filter(|word| !word.is_empty());
    let (first, second) = (
        following.next().unwrap_or(""),
        following.next().unwrap_or(""),
    );
    let after_heading = phrases!(
        "qualifications, requirements, responsibilities, duties, summary, description, overview, \
         functions"
    )
    .lists(previous)
        && previous.starts_with(char::is_uppercase);
    let is_capitalised =
        first.starts_with(char::is_uppercase) && first.chars().skip(1).all(|c| !c.is_uppercase());
    let in_prose = second.starts_with(char::is_lowercase);
    let is_heading =
        after_heading || matches!(previous, "Skills" | "SKILLS" | "EXPERIENCE" | "EDUCATION");
    if is_heading
        && (is_capitalised && ASKS.lists(first) && first != "Experience"
            || counts_years(after) && first.starts_with(char::is_numeric))
    {
        return true;
    }
    if after_heading {
        return is_capitalised
            && in_prose
            && !first.ends_with(',')
            && (!LINKING.lists(second) || ASKS.lists(first) || is_action(first))
            || first == "The";
    }
    if QUALIFIERS.lists(previous)
        && (previous.starts_with(char::is_uppercase) || previous.starts_with("year"))
        || before.split_whitespace().nth(2).is_none()
    {
        return false;
    }
    let after_prose = previous.starts_with(char::is_lowercase) || previous.ends_with(')');
    if first.starts_with(char::is_numeric) {
        return first.ends_with('+')
            && second.starts_with("year")
            && before.len() > REACH / 2
            && !QUALIFIERS.lists(previous)
            && !phrases!(
                "need*, require*, bring*, ideally, preferably, plus, typically, least, \
                 approximately"
            )
            .lists(previous)
            && !before.contains(char::is_numeric);
    }
    let asks = ASKS.lists(first)
        && !phrases!("degree, certifi*, licens*, master*, background").lists(first);
    let opens = is_capitalised
        && (asks && in_prose
            || after_prose && (in_prose && is_action(first) || asks && first != "Experience"));
    opens || after_prose && opens_label(after)
}

/// "Work Location: …"
fn opens_label(text: &str) -> bool {
    text.split_once(':').is_some_and(|(label, _)| {
        let mut words = label.split_whitespace();
        label.split_whitespace().count() <= 3
            && words.all(|word| {
                word.starts_with(char::is_uppercase) && word.chars().all(char::is_alphabetic)
            })
            && Words::new(label).has(phrases!(
                "requirements, qualifications, responsibilities, duties, benefits, skills, \
                 education, experience, location, salary, pay, compensation, type, title, \
                 schedule, duration, preferred, required"
            ))
    })
}
