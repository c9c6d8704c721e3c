//! Where sentences end.

use std::ops::Range;

use super::{is_blank, word_list};

/// Text without punctuation is cut after about this many bytes, so that words that are far apart
/// are not read together.
const LONGEST_SENTENCE: usize = 700;
const CLOSING_MARKS: [char; 4] = [')', '"', '”', '*'];

/// The byte ranges of the sentences of `text`, without the space around them. A bullet or a line
/// break ends a sentence too, unless the next line goes on in lower case.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let (mut spans, mut start) = (Vec::new(), 0);
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        let ends = match c {
            'a'..='z' => false,
            _ if at == start && is_blank(c) => true,
            '\n' => !text[end..]
                .trim_start_matches([' ', '\t'])
                .starts_with(|c: char| c.is_lowercase() || "$£€".contains(c)),
            '.' | '!' | '?' | ')' | '"' | '”' => ends_sentence(&text[start..end], &text[end..]),
            _ => c == '•' || c.is_whitespace() && at - start > LONGEST_SENTENCE,
        };
        if ends {
            spans.push(start..end);
            start = end;
        }
    }
    spans.push(start..text.len());
    spans.retain_mut(|span| {
        span.end = span.start + text[span.clone()].trim_end_matches(is_blank).len();
        span.start < span.end
    });
    spans
}

/// Whether one sentence ends with `before` and another begins with `after`.
///
/// Cut the text right after the stop and any closing bracket or quote, so that `after` keeps its
/// leading space. A stop with no space after it counts too, because pasting often loses line
/// breaks: `ends_sentence("We bake.", "Join us")`.
pub fn ends_sentence(before: &str, after: &str) -> bool {
    let rest = after.trim_start_matches(is_blank);
    let is_spaced = rest.len() < after.len();
    if !is_spaced
        && !rest.starts_with(|c: char| c.is_uppercase() || c.is_numeric() || "$£€#".contains(c))
    {
        return false;
    }
    let before = before.trim_end_matches(CLOSING_MARKS);
    if !may_end_sentence(before) || !is_spaced && before.ends_with(" .") {
        return false;
    }
    let word = word_before_stop(before);
    let next = first_word(rest);
    // A name may go on after "Inc. ", but not where the space is missing.
    let ends_company_name = !is_spaced && word_list!("grammar.company_form").contains(word);
    if ends_in_abbreviation(before) && !ends_company_name {
        return next.starts_with(char::is_uppercase)
            && word_list!("grammar.sentence_opener").contains(next);
    }
    if rest.starts_with(char::is_lowercase) {
        return word != "etc" && !before.ends_with("..");
    }
    if !is_spaced && rest.starts_with(char::is_numeric) {
        return !word.ends_with(char::is_numeric) && !before.ends_with("$.");
    }
    is_spaced || !word_list!("grammar.after_dot_in_name").contains(next)
}

/// Whether `text` ends in a stop after which a sentence could begin, unlike "12." or "e.g.".
pub fn may_end_sentence(text: &str) -> bool {
    let from_first_word = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    text.ends_with(['.', '!', '?'])
        && from_first_word.len() > "12.".len()
        && !(text.ends_with("e.g.") || text.ends_with("i.e.") || word_before_stop(text) == "ex")
}

/// Whether `text` ends in a stop that belongs to an initial or an abbreviation.
pub fn ends_in_abbreviation(text: &str) -> bool {
    let word = word_before_stop(text);
    word.len() == 1 && word.starts_with(char::is_alphabetic)
        || word_list!("grammar.abbreviation").contains(word)
}

/// The letters and digits that open `text`.
pub fn first_word(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(char::is_alphanumeric).len()]
}

fn word_before_stop(text: &str) -> &str {
    let text = text.strip_suffix('.').unwrap_or("");
    &text[text.trim_end_matches(char::is_alphanumeric).len()..]
}

#[cfg(test)]
mod tests {
    use super::sentences;

    #[test]
    fn only_the_stops_that_end_a_sentence_cut_it() {
        for want in [
            "Bake e.g. The Loaf. |it is hot!|Join us",
            "Dr. J. Oduya of Larkfield Inc. Bakery pays $19.50 in the U.S. |We pay more.",
            "Use Node.JS, .NET, rye etc. and more (daily.) |Then call Crumb Inc.|Phone first",
            "1. A line that\n  wraps\n|A new line\n\n|and a paragraph",
        ] {
            let text = want.replace('|', "");
            let found = sentences(&text).into_iter().map(|span| &text[span]);
            let want: Vec<_> = want.split('|').map(str::trim).collect();
            assert_eq!(found.collect::<Vec<_>>(), want);
        }
    }
}
