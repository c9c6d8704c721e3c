//! Tells a credential that the writer holds from one that a sentence only mentions.

use std::ops::Range;

use crate::language::{Tokens, is_acronym, word_list};

/// Whether the credential at the bytes `span` stands for a colleague who holds it: "assisted the
/// registered nurse".
pub(super) fn names_a_colleague(words: &Tokens, span: Range<usize>) -> bool {
    let at = words.index_at(span.start);
    let last = &words[words.index_at(span.end - 1)];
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
    let words = before.split_whitespace().rev();
    let mut initials = words.filter_map(|word| word.chars().next().map(|c| c.to_ascii_lowercase()));
    let mut letters = text[span].chars().rev();
    letters.all(|letter| initials.next() == Some(letter.to_ascii_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cpa_in(text: &str) -> Range<usize> {
        let at = text.find("CPA").unwrap();
        at..at + 3
    }

    #[test]
    fn a_spelled_out_abbreviation_means_what_was_spelled_out() {
        let is_spelled_out = |text: &str| abbreviates(text, cpa_in(text));
        assert!(is_spelled_out("Cut the cost per action (CPA)"));
        assert!(!is_spelled_out("Signed audits as an accountant (CPA)"));
    }

    #[test]
    fn a_colleagues_credential_is_not_ones_own() {
        let of_colleague = |text: &str| names_a_colleague(&Tokens::new(text), cpa_in(text));
        assert!(of_colleague("Assisted the CPA at year end"));
        assert!(of_colleague("Worked closely with a CPA"));
        assert!(of_colleague("Filed returns under the direction of a CPA"));
        assert!(!of_colleague("Earned the CPA in 2020"));
        assert!(!of_colleague("Accountant with CPA"));
        assert!(!of_colleague("Signed returns as a CPA"));
    }
}
