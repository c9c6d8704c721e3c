//! Full time, part time, contract and the like.

use std::ops::Range;

use super::{Stated, header::PostingHeader, is_field};
use crate::{
    language::{Tokens, WordList, word_list},
    posting::{
        EmploymentType::{self, Contract, FullTime, Internship, PartTime, Temporary, Volunteer},
        outline::PostingPassage,
    },
};

/// A line of tags such as "Leeds · Full-time" is no longer than this.
const LONGEST_TAG: usize = 4;

/// The more particular kinds come first: a full-time internship is an internship.
fn kinds() -> [(EmploymentType, &'static WordList); 6] {
    [
        (Internship, word_list!("employment.internship")),
        (Volunteer, word_list!("employment.volunteer")),
        (Contract, word_list!("employment.contract")),
        (Temporary, word_list!("employment.temporary")),
        (PartTime, word_list!("employment.part_time")),
        (FullTime, word_list!("employment.full_time")),
    ]
}

pub(super) fn read<'a>(
    passages: &[PostingPassage<'a>],
    header: &PostingHeader<'a>,
) -> Option<Stated<'a, EmploymentType>> {
    let in_fields = || (0..passages.len()).find_map(|index| in_field(passages, index));
    let stated = header.title.and_then(in_title).or_else(in_fields);
    stated.or_else(|| passages.iter().find_map(in_prose))
}

/// The most particular kind that `words` name at a place that `counts`.
fn kind_named(
    words: &Tokens<'_>,
    counts: impl Fn(EmploymentType, Range<usize>) -> bool,
) -> Option<EmploymentType> {
    kinds().into_iter().find_map(|(kind, names)| {
        let is_named = words.find(names).any(|hit| counts(kind, hit));
        is_named.then_some(kind)
    })
}

/// "Editor (Contract)". A Contract Manager and a Volunteer Coordinator are on the staff.
fn in_title(title: &str) -> Option<Stated<'_, EmploymentType>> {
    let words = Tokens::new(title);
    let value = kind_named(&words, |kind, hit| {
        let qualifies_a_noun = hit.end < words.len() && words.gap(hit.end).trim().is_empty();
        !matches!(kind, Contract | Volunteer) || !qualifies_a_noun || words.has("freelance")
    })?;
    Some(Stated {
        value,
        quote: title,
    })
}

/// "Job type: Part-time", or a line of tags.
fn in_field<'a>(
    passages: &[PostingPassage<'a>],
    index: usize,
) -> Option<Stated<'a, EmploymentType>> {
    let passage = &passages[index];
    let words = &passage.words;
    let is_value = is_field(passages, index, word_list!("employment.field_name"));
    let is_tag =
        words.len() <= LONGEST_TAG && !words.has(word_list!("employment.about_other_jobs"));
    let value = kind_named(words, |kind, hit| {
        is_value && hit.start >= passage.label
            || is_tag && (matches!(kind, FullTime | PartTime) || hit.len() == words.len())
    })?;
    Some(Stated::new(value, passage))
}

/// "This is a full-time, daytime role", "a six month contract".
fn in_prose<'a>(passage: &PostingPassage<'a>) -> Option<Stated<'a, EmploymentType>> {
    let words = &passage.words;
    let value = kind_named(words, |kind, hit| {
        // "Contract" and "volunteer" have other meanings, so they must stand right by their noun.
        let is_plain = matches!(kind, FullTime | PartTime);
        let describes_a_job = words.has_at(hit.end, word_list!("employment.job_noun"))
            || is_plain && words.has_at(hit.end, word_list!("employment.job_noun_nearby"));
        let is_stated = describes_a_job
            && !words.is_preceded_by(hit.start, word_list!("employment.later_job"))
            || is_plain && words.is_preceded_by(hit.start, word_list!("employment.introduction"))
            || kind == Contract
                && words.is_preceded_by(hit.start, word_list!("employment.duration"));
        is_stated && !words.is_negated(hit.start)
    })?;
    Some(Stated::new(value, passage))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::posting::Posting;

    #[test]
    fn a_title_can_name_it_or_merely_seem_to() {
        let of = |title| {
            let text = format!("{title}\n\nMust have two years of experience.");
            Posting::parse(&text).unwrap().employment_type
        };
        assert_eq!(of("Editor (Contract)"), Some(Contract));
        assert_eq!(of("Contract Manager"), None);
    }
}
