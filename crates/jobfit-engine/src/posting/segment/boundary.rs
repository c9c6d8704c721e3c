//! Where items and sentences begin inside one paragraph.
//!
//! Pasting often strips the line breaks from a list. Such a paragraph is called *glued*.

use jobfit_base::text::is_invisible;

use super::{
    glue::{self, Names},
    marker,
};
use crate::{
    language::{
        Tokens, ends_in_abbreviation, ends_sentence, first_word, is_blank, may_end_sentence,
        word_list,
    },
    posting::lexicon::{is_action, opens_requirement},
};

/// How many bytes on either side of a character are read to judge it, which keeps the work linear.
const REACH: usize = 48;
/// One dash inside a line may be punctuation. This many, between pieces of about this many bytes or
/// more, are bullets.
const RUN_ON_DASHES: usize = 2;
const SHORTEST_RUN_ON_ITEM: usize = 20;

/// An offset at which a paragraph is cut.
pub(super) struct Cut {
    pub at: usize,
    /// A new list item or heading begins here, not merely a new sentence.
    pub new_item: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Boundary {
    Item,
    Sentence,
    /// An item, if the paragraph proves to be a glued list.
    LikelyItem,
    /// A dash between spaces. It is an item if it runs on a list whose bullet is a dash.
    SpacedDash,
}

pub(super) fn find(text: &str, names: &Names<'_>) -> Vec<Cut> {
    let mut found = Vec::new();
    let (mut piece_start, mut in_address) = (0, false);
    for (at, c) in text.char_indices() {
        let opens_address = || text[at..].starts_with("http") || text[at..].starts_with("www.");
        if c.is_whitespace() || matches!(c, 'h' | 'w') && opens_address() {
            in_address = !c.is_whitespace();
        }
        if in_address || c.is_lowercase() && c != 'o' && !text[..at].ends_with("s:") || is_blank(c)
        {
            continue;
        }
        let before = &text[text.ceil_char_boundary(at.saturating_sub(REACH).max(piece_start))..at];
        let after = &text[at..text.floor_char_boundary(at + REACH)];
        if let Some(kind) = boundary_at(before.trim_end_matches(is_invisible), c, after, names) {
            if matches!(kind, Boundary::Item | Boundary::Sentence) {
                piece_start = at;
            }
            found.push((at, kind));
        }
    }
    let dashes = |wanted| {
        let is_dash = |&&(at, kind): &&(usize, _)| kind == wanted && text[at..].starts_with('-');
        found.iter().filter(is_dash).count()
    };
    let is_glued = found.iter().any(|&(_, kind)| kind == Boundary::Item)
        || dashes(Boundary::LikelyItem) >= RUN_ON_DASHES;
    let spaced = dashes(Boundary::SpacedDash);
    let runs_on = (text.trim_start().starts_with('-') || dashes(Boundary::Item) > 0)
        && (RUN_ON_DASHES..text.len() / SHORTEST_RUN_ON_ITEM).contains(&spaced);
    found.retain(|&(_, kind)| match kind {
        Boundary::LikelyItem => is_glued,
        Boundary::SpacedDash => runs_on,
        Boundary::Item | Boundary::Sentence => true,
    });
    let cut = |(at, kind)| Cut {
        at,
        new_item: kind != Boundary::Sentence,
    };
    found.into_iter().map(cut).collect()
}

/// What begins at the character `c`, which opens `after`.
fn boundary_at(before: &str, c: char, after: &str, names: &Names<'_>) -> Option<Boundary> {
    let trimmed = before.trim_end_matches(is_blank);
    let last = trimmed.chars().last();
    let last = last.filter(|_| trimmed.contains(char::is_alphanumeric))?;
    let spaced = trimmed.len() < before.len();
    let next = &after[c.len_utf8()..];
    if marker::is_bullet(c) || c.is_lowercase() && !spaced && trimmed.ends_with("s:") {
        return Some(Boundary::Item);
    }
    if matches!(c, '-' | '–' | '*' | '~' | 'o') {
        let gap = next.starts_with(is_blank);
        return match last {
            _ if !marker::opens_item(next) || c == 'o' && !gap => None,
            '.' | '!' | ':' if !ends_in_abbreviation(trimmed) && (gap || c != '~') => {
                Some(Boundary::Item)
            }
            '*' if c == '-' && gap && trimmed.trim_end_matches('*').ends_with(':') => {
                Some(Boundary::Item)
            }
            '*' => None,
            _ if gap && (c == '*' || c == '~') => Some(Boundary::Item),
            _ if !gap && c == '-' && last == 's' && opens_requirement(&Tokens::new(next)) => {
                Some(Boundary::Item)
            }
            _ if gap && !spaced && c == '-' && !last.is_numeric() => Some(Boundary::LikelyItem),
            _ if gap && c == '-' && !last.is_numeric() => Some(Boundary::SpacedDash),
            _ => None,
        };
    }
    if !(c.is_uppercase() || c.is_numeric() || matches!(c, '$' | '£' | '€' | '#')) {
        return None;
    }
    let stopped = trimmed.trim_end_matches([')', '"', '”', '*']);
    if stopped.ends_with(['.', '!', '?']) {
        let kind = if spaced {
            Boundary::Sentence
        } else {
            Boundary::Item
        };
        let rest = [&before[trimmed.len()..], after].concat();
        return opens_sentence(stopped, &rest).then_some(kind);
    }
    if spaced {
        return opens_after_space(trimmed, after).then_some(Boundary::Item);
    }
    let word = &trimmed[trimmed.trim_end_matches(char::is_alphanumeric).len()..];
    let is_capitalised = c.is_uppercase() && next.starts_with(char::is_lowercase);
    match last {
        ':' | ';' => (c.is_uppercase()
            || !trimmed[..trimmed.len() - 1].ends_with(char::is_numeric))
        .then_some(Boundary::Item),
        ')' | ']' => (trimmed.len() > "(12)".len() + 2).then_some(Boundary::Item),
        '%' | '+' | '#' | '”' => {
            (is_capitalised && !after.starts_with("Year")).then_some(Boundary::Item)
        }
        _ if c.is_uppercase() => glue::seam(word, after, names),
        _ if last.is_lowercase() && word.len() > 3 => {
            let plain = word.chars().all(char::is_lowercase) && word.len() > 4;
            (plain || !c.is_numeric() || opens_with_count(after)).then_some(Boundary::Item)
        }
        _ if last.is_uppercase() && word.len() > 2 && c.is_numeric() => {
            counts_years(after).then_some(Boundary::Item)
        }
        _ => None,
    }
}

fn counts_years(text: &str) -> bool {
    Tokens::new(text).has_in(1..4, ["year", "years", "yrs"])
}

fn opens_with_count(text: &str) -> bool {
    counts_years(text) || text.starts_with("401") || marker::after_number(text).is_some()
}

/// After an abbreviation, a word such as "Ability" opens a sentence too: "… in the U.S. Ability
/// to".
fn opens_sentence(before: &str, after: &str) -> bool {
    let next = first_word(after.trim_start_matches(is_blank));
    let asks = || next != "Degree" && word_list!("posting.requirement_opener").contains(next);
    ends_sentence(before, after)
        || may_end_sentence(before) && ends_in_abbreviation(before) && asks()
}

/// Whether a new item opens here although only a space marks the place.
fn opens_after_space(before: &str, after: &str) -> bool {
    let previous = before.rsplit(is_blank).next().unwrap_or("");
    if !previous.ends_with(|c: char| c.is_alphanumeric() || c == ')')
        || word_list!("posting.linking_word").contains(previous)
    {
        return false;
    }
    let mut following = after.split(is_blank).filter(|word| !word.is_empty());
    let first = following.next().unwrap_or("");
    let second = following.next().unwrap_or("");
    let is_opener = || word_list!("posting.requirement_opener").contains(first);
    let after_heading = word_list!("list_items.heading_end").contains(previous)
        && previous.starts_with(char::is_uppercase);
    let is_capitalised =
        first.starts_with(char::is_uppercase) && first.chars().skip(1).all(|c| !c.is_uppercase());
    let in_prose = second.starts_with(char::is_lowercase);
    let is_heading =
        after_heading || matches!(previous, "Skills" | "SKILLS" | "EXPERIENCE" | "EDUCATION");
    if is_heading
        && (is_capitalised && is_opener() && first != "Experience"
            || counts_years(after) && first.starts_with(char::is_numeric))
    {
        return true;
    }
    if after_heading {
        return is_capitalised
            && in_prose
            && !first.ends_with(',')
            && (!word_list!("posting.linking_word").contains(second)
                || is_opener()
                || is_action(first))
            || first == "The";
    }
    if word_list!("list_items.qualifier").contains(previous)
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
            && !word_list!("list_items.qualifier").contains(previous)
            && !word_list!("list_items.before_years").contains(previous)
            && !before.contains(char::is_numeric);
    }
    let asks = is_opener() && !word_list!("list_items.capitalised_in_prose").contains(first);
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
            && Tokens::new(label).has(word_list!("list_items.label"))
    })
}
