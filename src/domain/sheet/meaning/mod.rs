//! What people's headings, statuses and dates mean.

mod columns;
mod dates;
mod day_order;
mod sections;
mod statuses;

use jobfit_base::text::fold;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

pub use self::day_order::DateOrder;
pub(super) use self::sections::header_strength;
pub(crate) use self::{
    columns::{ColumnMeaning, heading_key, names_a_date},
    day_order::{Calendar, DateCell},
    sections::{TableSection, sections},
    statuses::{ImportedStatus, Statuses},
};

/// The words of `text`, without case, accents, punctuation and emoji.
fn words(text: &str) -> Vec<String> {
    let mut bare = fold(text);
    if !bare.is_ascii() {
        bare = bare
            .nfd()
            .filter(|&c| !is_combining_mark(c))
            .map(|c| if c == 'ı' { 'i' } else { c })
            .collect();
    }
    jobfit_base::text::words(&bare).map(str::to_owned).collect()
}

/// Whether `text` is one of the ways in which people and programs write "nothing here".
pub(crate) fn is_blank(text: &str) -> bool {
    ["", "-", "--", "–", "—", "?", "n/a", "#n/a", "null", "none"]
        .iter()
        .any(|blank| blank.eq_ignore_ascii_case(text))
}
