//! Tells a credential that the writer holds from one that a sentence only mentions.

use std::ops::Range;

use crate::language::{Tokens, is_acronym, word_list};

/// Whether the credential at the bytes `span` stands for a colleague who holds it: "assisted the
/// registered nurse".
pub(super) fn names_a_colleague(words: &Tokens, span: Range<usize>) -> bool {
    let (at, last) = (
        words.index_at(span.start),
        &words[words.index_at(span.end - 1)],
    );
    let is_plural = last.text.strip_suffix('s').is_some_and(is_acronym)
        || last.is(word_list!("claims.colleagues")) && !last.is_capitalised();
    // A comma may continue a list of colleagues: "worked with doctors, CPA and staff".
    let is_joined =
        !words[at].follows_pause() || words[at].gap == ", " && words.key_before(at).ends_with('s');
    is_plural
        || is_joined
            && words.clause_at(at).start < at
            && words.is_preceded_by(at, word_list!("claims.before_colleague"))
}

/// Whether `span` is a bracketed abbreviation of the words before it: "cost per acquisition (CPA)".
/// Those words say what is meant, and are read on their own.
pub(super) fn abbreviates(text: &str, span: Range<usize>) -> bool {
    let Some(before) = text[..span.start].strip_suffix('(') else {
        return false;
    };
    let mut initials = before
        .split_whitespace()
        .rev()
        .filter_map(|word| word.chars().next());
    text[span].chars().rev().all(|letter| {
        initials
            .next()
            .is_some_and(|initial| initial.eq_ignore_ascii_case(&letter))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spelled_out_abbreviation_means_what_was_spelled_out() {
        let is_spelled_out = |text: &str| {
            text.find("CPA")
                .is_some_and(|at| abbreviates(text, at..at + 3))
        };
        assert!(
            is_spelled_out("Cut the cost per action (CPA)")
                && !is_spelled_out("Signed audits as an accountant (CPA)")
        );
    }

    #[test]
    fn a_colleagues_credential_is_not_ones_own() {
        let of_colleague = |text: &str| {
            text.find("CPA")
                .map(|at| names_a_colleague(&Tokens::new(text), at..at + 3))
        };
        for text in [
            "Assisted the CPA at year end",
            "Worked closely with a CPA",
            "Filed returns under the direction of a CPA",
        ] {
            assert_eq!(of_colleague(text), Some(true), "{text}");
        }
        for text in [
            "Earned the CPA in 2020",
            "Accountant with CPA",
            "Signed returns as a CPA",
        ] {
            assert_eq!(of_colleague(text), Some(false), "{text}");
        }
    }
}
