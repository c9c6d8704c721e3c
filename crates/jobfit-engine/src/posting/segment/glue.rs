//! Tells "pruningValid", two items that lost their line break, from "JavaScript", one name.

use std::collections::HashMap;

use super::boundary::Boundary;
use crate::{
    language::word_list,
    posting::lexicon::{is_action, number},
    skills::Vocabulary,
};

/// How often each word with a capital inside it stands in one posting.
pub(super) struct Names<'a>(HashMap<&'a str, usize>);

impl<'a> Names<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let mut counts = HashMap::new();
        for word in text.split(|c: char| !c.is_alphabetic()) {
            if word.chars().skip(1).any(char::is_uppercase) {
                *counts.entry(word).or_default() += 1;
            }
        }
        Self(counts)
    }

    fn is_repeated(&self, word: &str) -> bool {
        self.0.get(word).is_some_and(|&count| count > 1)
    }
}

/// Judges the capital that opens `after`. `before` is the letters and digits that run up to it.
pub(super) fn seam(before: &str, after: &str, names: &Names<'_>) -> Option<Boundary> {
    let left = last_hump(before);
    let right = first_hump(after);
    let run = after.split(|c: char| !c.is_alphabetic()).next();
    let is_repeated = || names.is_repeated(&[before, run.unwrap_or("")].concat());
    let right_is_word = right.chars().nth(1).is_some_and(char::is_lowercase);
    let is_article = right == "A" && after[1..].starts_with(char::is_whitespace);
    let starts = is_article || (right.len() > 1 && starts_item(right));
    let is_skill = |name: &str| Vocabulary::builtin().named(name).is_some();
    let joined = format!("{left}{right}");
    if word_list!("list_items.camel_case_name").contains(&joined) || is_skill(&joined) {
        return None;
    }
    let (letters, last) = (left.chars().count(), left.chars().last()?);
    if last.is_numeric() {
        return (right_is_word && (starts || letters > 1 && right.len() > 2))
            .then_some(Boundary::Item);
    }
    if last.is_uppercase() {
        // "SQLValid", but not "APIs" or "OAuth".
        return match right_is_word {
            true if starts && right.len() > if letters > 1 { 2 } else { 3 } => Some(Boundary::Item),
            true if letters > 1 && right.len() > 3 => Some(Boundary::LikelyItem),
            _ => None,
        };
    }
    let left_is_plain = left.starts_with(char::is_lowercase);
    if left_is_plain && (letters > 3 || starts && (letters > 1 || before.len() > 1)) {
        return Some(Boundary::Item);
    }
    if starts && (letters > 3 || right.len() > 5) && !is_repeated() {
        let is_sure = word_list!("posting.requirement_opener").contains(right)
            || word_list!("list_items.item_opener").contains(right) && right.len() > 2;
        return match is_sure {
            true => Some(Boundary::Item),
            false => Some(Boundary::LikelyItem),
        };
    }
    // The halves of a name are mostly short: BlueLink, HubSpot.
    let whole_words = if left_is_plain {
        letters > 1 && right_is_word
    } else {
        letters > 5 || letters > 3 && right.len() > 2 && is_skill(left)
    };
    let is_name = is_repeated() && letters < 7;
    (word_list!("posting.job_noun").contains(left) || whole_words && !is_name)
        .then_some(Boundary::LikelyItem)
}

fn starts_item(word: &str) -> bool {
    let is_count = word.starts_with(char::is_alphabetic)
        && word != "One"
        && number(&word.to_lowercase()).is_some();
    word_list!("posting.requirement_opener").contains(word)
        || word_list!("list_items.item_opener").contains(word)
        || word_list!("posting.possible_requirement_opener").contains(word)
        || is_action(word)
        || is_count
        || word_list!("posting.linking_word").contains(word)
}

/// "Script" of "JavaScript", "SQL" of "MySQL", "APIs" of "APIs", "k" of "90k".
fn last_hump(word: &str) -> &str {
    let stem = match word.chars().last() {
        Some(last) if last.is_numeric() => word.trim_end_matches(char::is_numeric),
        _ => word
            .trim_end_matches(char::is_lowercase)
            .trim_end_matches(char::is_uppercase),
    };
    &word[stem.len()..]
}

/// "Java" of "JavaScript", "SQL" of "SQL Server".
fn first_hump(text: &str) -> &str {
    let tail = &text[text.ceil_char_boundary(1)..];
    let rest = if tail.starts_with(char::is_lowercase) {
        tail.trim_start_matches(char::is_lowercase)
    } else {
        tail.trim_start_matches(char::is_uppercase)
    };
    &text[..text.len() - rest.len()]
}
