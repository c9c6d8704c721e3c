//! Tells a sentence from a name or a title.

use super::slices::tidy;
use crate::language::word_list;

/// No name or title has more words than this.
const MAX_NAME_WORDS: usize = 16;
/// Shorter words in -ed are not past tenses: "red", "Ted".
const MIN_PAST_TENSE_BYTES: usize = 4;
/// A stop after a word this short marks an abbreviation: "Jr.", "Co.".
const MAX_ABBREVIATION_BYTES: usize = 2;

/// Whether `word` opens a statement when it stands first: "Planned", "Led", "I".
pub(crate) fn opens_statement(word: &str) -> bool {
    word_list!("prose.opener").contains(word)
        || word.len() >= MIN_PAST_TENSE_BYTES
            && word.to_lowercase().ends_with("ed")
            && !word.contains('-')
            && !word_list!("prose.adjective").contains(word)
}

/// Whether `text` reads as a sentence. The fewer of its words are in lower case, the more other
/// signs it takes.
pub(super) fn is_prose(text: &str) -> bool {
    // A remark in brackets says nothing of what it follows.
    let outside = text.split(['(', ')']).step_by(2);
    let words: Vec<&str> = outside
        .flat_map(str::split_whitespace)
        .filter(|word| word.contains(char::is_alphanumeric))
        .take(MAX_NAME_WORDS + 1)
        .collect();
    let (Some(first), Some(last)) = (words.first(), words.last()) else {
        return false;
    };
    let is_lower_case =
        |word: &&&str| word.starts_with(char::is_lowercase) && !word.contains(char::is_uppercase);
    let lower_case = || words.iter().filter(is_lower_case);
    let opens_with_verb = opens_statement(first);
    let has_function_word =
        lower_case().any(|word| word_list!("prose.function_word").contains(word));
    let before_stop = last
        .strip_suffix('.')
        .filter(|word| !word_list!("titles.legal_form").contains(word));
    let has_full_stop = before_stop.is_some_and(|word| word.len() > MAX_ABBREVIATION_BYTES);
    let is_title = |word: &&str| word_list!("titles.noun").contains(tidy(word));
    let has_title = || words.iter().any(is_title);
    let plain = lower_case().filter(|word| !word_list!("titles.connector").contains(word));
    match plain.count() {
        _ if words.len() > MAX_NAME_WORDS => true,
        0 => {
            opens_with_verb
                && (has_function_word
                    || before_stop.is_some_and(|word| !word.eq_ignore_ascii_case("co"))
                    || matches!(words.get(1), Some(&("on" | "in" | "at" | "as"))))
        }
        1 => opens_with_verb || has_full_stop && !has_title(),
        2..=4 => opens_with_verb || has_full_stop || has_function_word || !has_title(),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_are_told_from_names() {
        for sentence in [
            "Trained cashiers",
            "Worked on S3.",
            "Report to the regional manager",
            "Weekly stock counts and ordering",
        ] {
            assert!(is_prose(sentence), "{sentence}");
        }
        for name in [
            "Assistant office manager",
            "Registered nurse",
            "Larkfield Inc.",
            "Oakmere (a maker of small pumps)",
        ] {
            assert!(!is_prose(name), "{name}");
        }
    }
}
