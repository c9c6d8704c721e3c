//! Tells when a posting is not in English, the only language that the rules read.

use jobfit_base::error::{Error, Result};
use whatlang::{Info, Lang};

use super::outline::PostingPassage;
use crate::language::word_list;

/// Fewer words than this do not show their language.
const FEWEST_WORDS: usize = 8;
/// English prose has about three in ten of its words in the list `posting.english`, and a terse
/// list one in ten.
const LEAST_ENGLISH_SHARE: f64 = 0.06;

/// Fails if the text is in another language. Gives a warning if only a large part of it is.
pub(super) fn check(passages: &[PostingPassage<'_>]) -> Result<Option<String>> {
    let total: usize = passages.iter().map(word_count).sum();
    let english: usize = passages.iter().map(english_words).sum();
    let is_unread = (english as f64) < total as f64 * LEAST_ENGLISH_SHARE;
    let (mut prose, mut length) = (Vec::new(), 0);
    for passage in passages {
        let count = word_count(passage);
        let is_long_enough = is_unread || count >= FEWEST_WORDS;
        if is_long_enough && english_words(passage) == 0 && is_prose(passage.text()) {
            prose.push(passage.text());
            length += count;
        }
    }
    if length < FEWEST_WORDS || 4 * length < total {
        return Ok(None);
    }
    let sample = prose.join(" ");
    let is_evident = |info: &Info| info.is_reliable() || english == 0 && !sample.is_ascii();
    let name = match whatlang::detect(&sample) {
        Some(info) if info.lang() != Lang::Eng && is_evident(&info) => info.lang().eng_name(),
        _ => return Ok(None),
    };
    if is_unread {
        let message = format!("the posting seems to be in {name}, and only English can be read");
        let hint = "Translate it into English and pass the translation.";
        return Err(Error::unreadable(message, hint));
    }
    Ok(Some(format!(
        "Part of the posting seems to be in {name}; only the English part was read."
    )))
}

/// Chinese and Japanese have no spaces, and about two characters to a word.
fn word_count(passage: &PostingPassage<'_>) -> usize {
    let is_unspaced = |c: char| c > '\u{2e80}' && c.is_alphabetic();
    let unspaced = passage.text().matches(is_unspaced).count();
    passage.words.len().max(unspaced / 2)
}

fn english_words(passage: &PostingPassage<'_>) -> usize {
    passage.words.find(word_list!("posting.english")).count()
}

/// Lists of tools and names are in no language, so only text with lower-case words counts.
fn is_prose(text: &str) -> bool {
    let is_plain = |word: &&str| word.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase());
    2 * text.split_whitespace().filter(is_plain).count() >= text.split_whitespace().count()
}
