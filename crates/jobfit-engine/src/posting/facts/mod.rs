//! The facts of a posting, one extractor a file. Each gives its value with the sentence it came
//! from.

mod clearance;
mod employment;
pub(super) mod header;
mod money;
mod office_days;
mod pay;
mod seniority;
mod sponsorship;
mod workplace;

use self::clearance::ClearanceNeed;
use super::{Need, Posting, Seniority, outline::PostingPassage};
use crate::language::{Pattern, Tokens, word_list};

/// A value and the words that state it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stated<'a, T> {
    value: T,
    quote: &'a str,
}

impl<'a, T> Stated<'a, T> {
    fn new(value: T, passage: &PostingPassage<'a>) -> Self {
        let quote = passage.text();
        Self { value, quote }
    }
}

/// The value and its quote, for the two fields of a posting that hold them.
fn parts<T>(stated: Option<Stated<'_, T>>) -> (Option<T>, Option<String>) {
    stated
        .map(|stated| (stated.value, stated.quote.to_owned()))
        .unzip()
}

/// Whether the passage at `index` is the value of a field with one of these names: its own label,
/// or a heading right above it.
fn is_field(passages: &[PostingPassage<'_>], index: usize, names: impl Pattern) -> bool {
    const LONGEST_NAME: usize = 5;
    let passage = &passages[index];
    let heading = passage.heading.filter(|heading| heading + 1 == index);
    let above = heading.map(|heading| &passages[heading].words);
    passage.words.has_in(0..passage.label, names)
        || above.is_some_and(|above| above.len() <= LONGEST_NAME && above.has(names))
}

/// Fills in every fact. The requirements must be in place.
pub(super) fn fill(
    posting: &mut Posting,
    passages: &[PostingPassage<'_>],
    header: &header::PostingHeader<'_>,
) {
    let quotes = &mut posting.quotes;
    posting.title = header.title.map(str::to_owned);
    posting.company = header.company.map(str::to_owned);
    if let Some((location, quote)) = header.location {
        posting.location = Some(location.to_owned());
        posting.locations = header::places(location);
        quotes.location = Some(quote.to_owned());
    }

    let (arrangement, days) = workplace::read(passages, header.length);
    (posting.workplace, quotes.workplace) = parts(arrangement);
    (posting.office_days, quotes.office_days) = parts(days);
    (posting.employment_type, quotes.employment_type) = parts(employment::read(passages, header));
    (posting.seniority, quotes.seniority) = parts(level(passages, header.title));
    (posting.sponsorship, quotes.sponsorship) = parts(sponsorship::read(passages));
    (posting.pay, quotes.pay) = parts(pay::read(passages, posting.location.as_deref()));

    let (demand, quote) = parts(clearance::read(passages));
    posting.clearance = demand.map(|demand| demand >= ClearanceNeed::Obtainable);
    (posting.clearance_held, quotes.clearance) = (demand == Some(ClearanceNeed::Held), quote);

    let items = posting.requirements.iter();
    let required = items.filter(|item| item.need == Need::Required);
    let years = required.clone().filter_map(|item| {
        let (value, quote) = (item.years.as_ref()?.min as u32, &item.text);
        Some(Stated { value, quote })
    });
    (posting.min_years, quotes.min_years) = parts(years.rev().max_by_key(|stated| stated.value));
    let degrees = required.filter_map(|item| {
        let (value, quote) = (item.degree.as_ref()?.level, &item.text);
        Some(Stated { value, quote })
    });
    (posting.degree, quotes.degree) = parts(degrees.min_by_key(|stated| stated.value));
}

fn level<'a>(
    passages: &[PostingPassage<'a>],
    title: Option<&'a str>,
) -> Option<Stated<'a, Seniority>> {
    if let Some((value, quote)) = title.and_then(Seniority::of_title).zip(title) {
        return Some(Stated { value, quote });
    }
    passages.iter().enumerate().find_map(|(index, passage)| {
        let words = &passage.words;
        let mut entry_level = words.find(word_list!("seniority.entry_level_job"));
        let names_level =
            is_field(passages, index, ["seniority", "level"]) && words.len() < passage.label + 5;
        let value = match () {
            () if entry_level.any(|hit| !words.is_negated(hit.start)) => Seniority::Entry,
            () if !names_level => return None,
            () if Tokens::new(passage.value()).has("mid senior") => Seniority::Mid,
            () => Seniority::of_title(passage.value())?,
        };
        Some(Stated::new(value, passage))
    })
}
