//! Tells when a posting is not in English, the only language that the rules read.

use jobfit_base::error::{Error, Result};
use whatlang::Lang;

use super::outline::PostingPassage;
use crate::language::word_list;

/// Fewer words than this do not show their language.
const FEWEST_WORDS: usize = 8;
/// English prose has about three in ten of its words in the list `posting.english`, and a terse
/// list one in ten.
const LEAST_ENGLISH_SHARE: f64 = 0.06;

/// Fails if the text is in another language. Gives a warning if only a large part of it is.
pub(super) fn check(passages: &[PostingPassage<'_>]) -> Result<Option<String>> {
    // Chinese and Japanese have no spaces, and about two characters to a word.
    let count = |passage: &PostingPassage<'_>| {
        passage.words.len().max(
            passage
                .text()
                .chars()
                .filter(|&c| c > '\u{2e80}' && c.is_alphabetic())
                .count()
                / 2,
        )
    };
    let total: usize = passages.iter().map(count).sum();
    let foreign: Vec<_> = passages
        .iter()
        .filter(|passage| !passage.words.has(word_list!("posting.english")))
        .collect();
    let english: usize = passages
        .iter()
        .map(|passage| passage.words.find(word_list!("posting.english")).count())
        .sum();
    let is_unread = (english as f64) < total as f64 * LEAST_ENGLISH_SHARE;
    // Lists of tools and names are in no language, so only text with lower-case words counts.
    let is_prose = |passage: &&&PostingPassage<'_>| {
        let plain = passage
            .text()
            .split_whitespace()
            .filter(|word| word.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase()))
            .count();
        2 * plain >= passage.text().split_whitespace().count()
            && (is_unread || count(passage) >= FEWEST_WORDS)
    };
    let prose: Vec<_> = foreign.iter().filter(is_prose).collect();
    let length: usize = prose.iter().map(|passage| count(passage)).sum();
    if length < FEWEST_WORDS || 4 * length < total {
        return Ok(None);
    }
    let sample = prose
        .iter()
        .map(|passage| passage.text())
        .collect::<Vec<_>>()
        .join(" ");
    let is_evident =
        |info: &whatlang::Info| info.is_reliable() || english == 0 && !sample.is_ascii();
    let Some(info) =
        whatlang::detect(&sample).filter(|info| info.lang() != Lang::Eng && is_evident(info))
    else {
        return Ok(None);
    };
    let name = info.lang().eng_name();
    if is_unread {
        let message = format!("the posting seems to be in {name}, and only English can be read");
        return Err(Error::unreadable(
            message,
            "Translate it into English and pass the translation.",
        ));
    }
    Ok(Some(format!(
        "Part of the posting seems to be in {name}; only the English part was read."
    )))
}
