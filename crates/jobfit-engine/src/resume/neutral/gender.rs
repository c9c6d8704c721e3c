//! Pronouns, titles of address, and nouns that tell a gender.

use std::{collections::HashMap, ops::Range, sync::LazyLock};

use super::edit::{Edit, opens_sentence};
use crate::language::{Token, Tokens, word_list};

/// The neutral noun for each gendered one.
static NEUTRAL_NOUNS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let mut nouns = HashMap::new();
    for row in word_list!("identity.gendered_noun").plain_phrases() {
        nouns.extend(row.iter().skip(1).map(|&gendered| (gendered, row[0])));
    }
    nouns
});

pub(super) fn edits(line: &str) -> Vec<Edit> {
    let words = Tokens::new(line);
    let edit = |(at, token)| {
        let next = words.get(at + 1).filter(|next: &&Token| {
            ["", ".", "'", "’"].contains(&next.gap.trim())
                && next.text.starts_with(char::is_alphabetic)
        });
        reword(line, token, next.map(|next| next.span.clone()))
    };
    words.iter().enumerate().filter_map(edit).collect()
}

fn reword(line: &str, token: &Token, next_span: Option<Range<usize>>) -> Option<Edit> {
    let first_piece = token.pieces().next();
    let word = first_piece.filter(|word| token.text.starts_with(word))?;
    let key = word.to_lowercase();
    let bare = token.span.start..token.span.start + word.len();
    // The word with its possessive, if it has one: "women's", "ladies'".
    let span = match line[token.span.end..].chars().next() {
        _ if token.key.ends_with("'s") => token.span.clone(),
        Some(mark @ ('\'' | '’')) if token.span == bare => bare.start..bare.end + mark.len_utf8(),
        _ => bare.clone(),
    };
    let after = &line[span.end..];
    let next_word = next_span.clone().map_or("", |next| &line[next]);
    // Empty at the end of a sentence or clause.
    let next = if after.starts_with(' ') {
        next_word.to_lowercase()
    } else {
        String::new()
    };
    let put = |span, neutral: &str| Some(Edit::replace(span, cased_like(word, neutral)));
    // HE, HIS, HER and SHE are also abbreviations.
    let is_plain = word.chars().skip(1).all(char::is_lowercase);
    let qualifies = !next.is_empty() && !word_list!("identity.not_a_noun").contains(&next);
    let in_a_name = word.starts_with(char::is_uppercase) && !opens_sentence(line, span.start);

    match key.as_str() {
        "she" | "he" if is_plain => match next.as_str() {
            _ if span != bare => put(span, "they're"),
            "is" => put(span.start..next_span?.end, "they are"),
            "was" => put(span.start..next_span?.end, "they were"),
            "has" => put(span.start..next_span?.end, "they have"),
            _ => put(span, "they"),
        },
        // "Her" may mean "their" or "them", so the next word decides. "His" and "him" follow the
        // same rule, so that both genders give the same text.
        "her" | "hers" | "him" | "his" if is_plain => {
            let owns = qualifies || after.trim_start().starts_with(char::is_numeric);
            put(span, if owns { "their" } else { "them" })
        }
        "mr" | "mrs" | "ms" | "mx" | "miss" => {
            let addresses =
                is_plain && word.starts_with('M') && next_word.starts_with(char::is_uppercase);
            let end = span.end + usize::from(after.starts_with('.'));
            (addresses && !word_list!("identity.after_ms").contains(next_word))
                .then(|| Edit::remove(line, span.start..end))
        }
        "maternity" | "paternity" if ["leave", "break"].contains(&next.as_str()) => {
            put(span, "parental")
        }
        "mother" if next == "tongue" => None,
        group if word_list!("identity.gender").contains(group) => match () {
            () if after.starts_with('-') => None,
            () if word_list!("identity.subject_of_work").contains(&next) => None,
            () if qualifies || span != bare || ["female", "male"].contains(&group) => {
                Some(Edit::remove(line, span))
            }
            () if matches!(group, "woman" | "man" | "girl" | "boy") && !in_a_name => {
                put(span, "person")
            }
            () => put(span, "people"),
        },
        _ => match NEUTRAL_NOUNS.get(key.as_str()) {
            Some(neutral) => put(bare, neutral),
            None => {
                let is_compound = |(stem, ending): &(&str, &str)| {
                    stem.is_ascii() && ["an", "en"].contains(ending)
                };
                let (stem, ending) = key.rsplit_once("wom").filter(is_compound)?;
                put(bare, &format!("{stem}m{ending}"))
            }
        },
    }
}

fn cased_like(model: &str, word: &str) -> String {
    match model.chars().take(2).filter(|c| c.is_uppercase()).count() {
        0 => word.to_owned(),
        1 => word[..1].to_uppercase() + &word[1..],
        _ => word.to_uppercase(),
    }
}
