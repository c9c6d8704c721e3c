//! The words of a text that carry its subject, reduced to their stems.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
    sync::LazyLock,
};

use jobfit_base::text::{fold, regex};
use rust_stemmers::{Algorithm, Stemmer};

/// Grammar, and the words with which postings ask for anything at all.
const FILLER: &str = "a about above across additional advanced all also an and any applicable applicant applicants \
     appropriate are area areas as asset at background basic be been being beneficial between \
     bonus both bring broad but by can candidate candidates capable combination comfort \
     comfortable command competency competent comprehensive considered current deep demonstrable \
     demonstrate demonstrated demonstrates demonstrating desirable desired direct directly do e \
     each effective effectively eg either equivalent especially essential etc excellent \
     exceptional experience experienced experiences expert expertise exposure extensive familiar \
     familiarity field fields fluency for from g general good grasp great had hands has have \
     having helpful high highly history how i ideal ideally ie if in including include includes \
     intermediate into is it its knowledge knowledgeable least level like limited ll mandatory \
     mastery may minimum month months more most multiple must necessary need needed nice not of \
     on one or other others our outstanding over overall particularly past plus possess possesses \
     practical prefer preferable preferably preference preferred previous prior professional \
     proficiency proficient progressive progressively proven re recent record related relevant \
     require required requirement requirements requires role roles s several should significant \
     similar skill skilled skills solid some specific specifically strong strongly substantial \
     success successful successfully such than that the their them these they this thorough those \
     through to total track understand understanding up us use used using utilizing variety \
     various ve very we well what when where which while who will with within work worked working \
     would year years you your yrs ability abilities able two three four five six seven eight \
     nine ten twelve fifteen position positions capacity depth setting settings environment \
     environments";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Word {
    pub stem: String,
    pub span: Range<usize>,
}

/// The words of `text` that are neither filler nor numbers, in order.
pub(super) fn content_words(text: &str) -> Vec<Word> {
    static FILLER_SET: LazyLock<HashSet<&str>> =
        LazyLock::new(|| FILLER.split_whitespace().collect());
    let stemmer = Stemmer::create(Algorithm::English);
    regex!(r"[\p{Alphabetic}0-9]+(\+\+|#)?")
        .find_iter(text)
        .filter_map(|found| {
            let word = fold(found.as_str());
            let is_content =
                word.contains(char::is_alphabetic) && !FILLER_SET.contains(word.as_str());
            is_content.then(|| Word {
                stem: stemmer.stem(&word).into_owned(),
                span: found.range(),
            })
        })
        .collect()
}

/// A word with a higher [`rarity`] is in none of the rows of `common_words.txt`.
pub(super) const RARE_WORD: f32 = 0.9;

/// From near 0 for a stem that most postings use, to 1 for one that hardly any does.
pub(super) fn rarity(stem: &str) -> f32 {
    static COMMON: LazyLock<HashMap<&str, f32>> = LazyLock::new(|| {
        let rows = include_str!("../../data/common_words.txt")
            .lines()
            .filter_map(|row| row.split_once(' '));
        rows.flat_map(|(rarity, stems)| {
            stems
                .split(' ')
                .filter_map(move |stem| Some((stem, rarity.parse().ok()?)))
        })
        .collect()
    });
    COMMON.get(stem).copied().unwrap_or(1.0)
}

#[cfg(test)]
mod tests {
    use super::content_words;

    #[test]
    fn only_the_subject_is_left() {
        let stems = |text| {
            content_words(text)
                .into_iter()
                .map(|word| word.stem)
                .collect::<Vec<_>>()
        };
        assert_eq!(
            stems("5+ years of proven experience reconciling ledgers"),
            stems("Reconciled the ledger")
        );
        assert_eq!(stems("C++, C# and C"), ["c++", "c#", "c"]);
    }
}
