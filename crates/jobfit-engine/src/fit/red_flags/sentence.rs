//! A sentence as the rules for red flags read it: with its punctuation and its sums as tokens.

use jobfit_base::text::regex;

use crate::language::{Pattern, Tokens, sentences, word_list};

/// A quote starts no more than this many bytes before its finding, so that the finding survives
/// shortening.
const LONGEST_LEAD_IN: usize = 90;
/// No applicant is charged an amount with this many digits.
const SALARY_DIGITS: usize = 5;

/// The rules give each finding as an offset in bytes into [`Self::text`].
pub(super) struct Sentence<'a> {
    words: Tokens<'a>,
    punctuated: Tokens<'a>,
}

/// The sentences of `text`, then each pair in which the second carries on from the first.
pub(super) fn read(text: &str) -> Vec<Sentence<'_>> {
    let spans = sentences(text);
    let alone = spans.iter().map(|span| Sentence::new(&text[span.clone()]));
    let mut all: Vec<_> = alone.collect();
    for (index, pair) in spans.windows(2).enumerate() {
        let same_paragraph = text[pair[0].end..pair[1].start].matches('\n').count() < 2;
        let second = &all[index + 1].words;
        let refers_back = same_paragraph && second.opens_with(word_list!("red_flags.refers_back"));
        if refers_back || all[index].text().ends_with([':', '?']) {
            all.push(Sentence::new(&text[pair[0].start..pair[1].end]));
        }
    }
    all
}

impl<'a> Sentence<'a> {
    fn new(text: &'a str) -> Self {
        let sums = regex!(
            r"(?x-u) (?: (?: (?u:[$£€₹]) | \b(?i:usd|eur|gbp|cad|aud|inr|rs\.?) ) \ ? [0-9](?:[0-9,.]*[0-9])? [kKM]?
                | \b[0-9](?:[0-9,.]*[0-9])? \ ? (?: (?u:[$£€]) | (?i:usd|eur|gbp|cad|aud|inr|dollars|euros|pounds)\b ) )
                ( \+? \ ? (?: / | (?i:per|an?)\  ) \ ? (?: (?i:hour|day|week|year|annum) | (?i:hr|h|wk|yr)\b ) )?"
        );
        let sums = sums
            .find_iter(text)
            .map(|sum| (sum.range(), key_of_sum(sum.as_str())));
        let words = Tokens::new(text);
        Self {
            punctuated: words.punctuated(&sums.collect::<Vec<_>>()),
            words,
        }
    }

    pub fn text(&self) -> &'a str {
        self.words.source()
    }

    pub fn has(&self, pattern: impl Pattern) -> bool {
        self.punctuated.has(pattern)
    }

    /// Where `pattern` first stands.
    pub fn find(&self, pattern: impl Pattern) -> Option<usize> {
        Some(self.punctuated.offset(self.punctuated.position(pattern)?))
    }

    /// Where `pattern` first stands outside the scope of a negation.
    pub fn affirms(&self, pattern: impl Pattern) -> Option<usize> {
        self.punctuated
            .find(pattern)
            .map(|hit| self.punctuated.offset(hit.start))
            .find(|&offset| !self.words.is_negated(self.words.index_at(offset)))
    }

    /// The sentence, without as much of its opening as would push the `finding` out of a short
    /// quote.
    pub fn quote(&self, finding: usize) -> &'a str {
        let mut starts = self.punctuated.iter().map(|token| token.span.start);
        let start = starts.find(|start| start + LONGEST_LEAD_IN >= finding);
        self.text()[start.unwrap_or(0)..].trim_start_matches(['-', '*', ',', ' '])
    }
}

/// A sum is a wage if it is large, or is for a period of time.
fn key_of_sum(sum: &str) -> &'static str {
    let whole = sum.split('.').next().unwrap_or_default();
    let is_wage = whole.matches(char::is_numeric).count() >= SALARY_DIGITS
        || regex!(r"(?i-u)[0-9][km]|/|per| an? ").is_match(sum);
    if is_wage { "<wage>" } else { "<price>" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_that_carries_on_is_also_read_with_the_one_before() {
        let all = read("Bake e.g. rye. It is hot.\n\nThat is all");
        let texts: Vec<_> = all.iter().map(Sentence::text).collect();
        assert_eq!(texts[..3], ["Bake e.g. rye.", "It is hot.", "That is all"]);
        assert_eq!(texts[3..], ["Bake e.g. rye. It is hot."]);
    }
}
