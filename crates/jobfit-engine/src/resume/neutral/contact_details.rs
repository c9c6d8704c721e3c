//! Email addresses, links, handles and phone numbers.

use std::ops::Range;

use jobfit_base::text::regex;

use super::edit::Edit;

/// A run with this many digits is a phone number, unless it is made of years.
const PHONE_DIGITS: usize = 9;

/// In the header a placeholder stays, because it tells the parser that the cells beside it are an
/// address.
pub(super) fn edits(line: &str, in_header: bool) -> Vec<Edit> {
    let edit = |(span, placeholder)| {
        if in_header {
            Edit::replace(span, placeholder)
        } else {
            Edit::remove(line, span)
        }
    };
    find(line).into_iter().map(edit).collect()
}

pub(super) fn conceal(text: &str) -> String {
    let mut concealed = text.to_owned();
    for (span, placeholder) in find(text).into_iter().rev() {
        concealed.replace_range(span, placeholder);
    }
    concealed
}

pub(super) fn email(text: &str) -> Option<String> {
    emails(text).next().map(|span| text[span].to_lowercase())
}

fn emails(text: &str) -> impl Iterator<Item = Range<usize>> {
    regex!(r"[\p{Alphabetic}0-9._%+'-]+@[\p{Alphabetic}0-9-]+(\.[\p{Alphabetic}0-9-]+)+")
        .find_iter(text)
        .map(|found| found.range())
}

/// In order, and never overlapping.
fn find(text: &str) -> Vec<(Range<usize>, &'static str)> {
    // A bare domain needs a path, or Socket.io and ASP.NET would go too.
    let links = regex!(
        r"(?x) ( (?i-u: https?://|www\. | \b[a-z0-9.-]+\.(com|org|dev|me)/ ) | (?-u:\b)[a-z0-9.-]+\.(io|net|co)/ | (?-u:\B)@[a-z_] )
               [^\s|]* [^\s|.,;:)]
             | (?-u:\b)[a-z0-9-]+\.github\.io"
    );
    let phones = regex!(r"[+(]?[0-9][0-9 ().-]{7,}[0-9]")
        .find_iter(text)
        .filter(|found| is_phone(found.as_str()));
    let links = links.find_iter(text);
    let mut found: Vec<_> = emails(text).map(|span| (span, "[email]")).collect();
    found.extend(links.map(|found| (found.range(), "[web address]")));
    found.extend(phones.map(|found| (found.range(), "[phone]")));
    found.sort_by_key(|(span, _)| span.start);
    found.dedup_by(|next, kept| next.0.start < kept.0.end);
    found
}

fn is_phone(run: &str) -> bool {
    let groups = || {
        run.split(|c: char| !c.is_ascii_digit())
            .filter(|group| !group.is_empty())
    };
    let is_date =
        |group: &str| group.len() <= 2 || group.len() == 4 && ["19", "20"].contains(&&group[..2]);
    let is_dates =
        groups().all(is_date) && groups().any(|group| group.len() == 4) && !run.starts_with('+');
    groups().map(str::len).sum::<usize>() >= PHONE_DIGITS && !is_dates
}
