//! Reads the fields of a board's JSON. A field that is absent, null or of another type reads as
//! empty.

use jobfit_base::text::{collapse_spaces, regex, shorten};
use jobfit_engine::posting::{AdvertSection, Pay, Period, Workplace};
use serde_json::Value;

const MAX_LINE_CHARS: usize = 200;

pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn count(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}

/// A name or a title, on one line.
pub(super) fn line(value: &Value) -> Option<String> {
    Some(shorten(&collapse_spaces(value.as_str()?), MAX_LINE_CHARS)).filter(|line| !line.is_empty())
}

/// `text`, if it is safe as one segment of a URL's path: it has no `/`, `?` or leading dot.
pub(super) fn segment(text: &str) -> Option<String> {
    regex!(r"^[A-Za-z0-9_][A-Za-z0-9._~%+-]{0,199}$")
        .is_match(text)
        .then(|| text.to_owned())
}

pub(super) fn id(value: &Value) -> Option<String> {
    let number = value.as_u64().map(|number| number.to_string());
    number.or_else(|| segment(value.as_str()?))
}

/// The employer, for a service that gives only the board's name: "fern-way" is "Fern Way".
pub(super) fn company_from(board: &str) -> Option<String> {
    let capitalised = |word: &str| word.get(..1).map(|first| first.to_uppercase() + &word[1..]);
    let words = regex!("%20|[-_+]").split(board).filter_map(capitalised);
    Some(Vec::from_iter(words).join(" ")).filter(|name| !name.is_empty())
}

/// The texts that are present, in order and without duplicates.
pub(super) fn distinct(texts: impl IntoIterator<Item = Option<String>>) -> Vec<String> {
    let mut kept = Vec::new();
    for text in texts.into_iter().flatten() {
        if !kept.contains(&text) {
            kept.push(text);
        }
    }
    kept
}

/// The fields of `value` with these names, as "city, region, country".
pub(super) fn place(value: &Value, names: [&str; 3]) -> Option<String> {
    Some(distinct(names.map(|name| line(&value[name]))).join(", "))
        .filter(|place| !place.is_empty())
}

pub(super) fn section(heading: Option<&str>, html: &Value) -> Option<AdvertSection> {
    let html = html.as_str().filter(|html| !html.trim().is_empty())?;
    Some(AdvertSection {
        heading: heading.map(str::to_owned),
        html: html.to_owned(),
    })
}

/// Reads "on-site", "OnSite", "Fully Remote" and the like.
pub(super) fn workplace(value: &Value) -> Option<Workplace> {
    let mut letters = value.as_str()?.to_lowercase();
    letters.retain(char::is_alphabetic);
    match letters.as_str() {
        "remote" | "fullyremote" => Some(Workplace::Remote),
        "hybrid" | "partiallyremote" => Some(Workplace::Hybrid),
        "onsite" | "fullyonsite" | "inoffice" | "inperson" => Some(Workplace::Onsite),
        _ => None,
    }
}

/// Reads "per-year-salary", "1 HOUR", "MONTHLY" and the like. A fortnight or half a month gives
/// `None`.
fn period(value: &Value) -> Option<Period> {
    let text = value.as_str()?.to_lowercase();
    match &regex!(r"^(?:per-|1 )?([a-z]+)(?:-salary|-wage)?$").captures(&text)?[1] {
        "year" | "yearly" | "annually" => Some(Period::Year),
        "month" | "monthly" => Some(Period::Month),
        "week" | "weekly" => Some(Period::Week),
        "day" | "daily" => Some(Period::Day),
        "hour" | "hourly" => Some(Period::Hour),
        _ => None,
    }
}

/// The pay in the fields of `range` with these names. `None` without an amount.
pub(super) fn pay(range: &Value, [min, max, currency, interval]: [&str; 4]) -> Option<Pay> {
    let amount = |value: &Value| {
        let sum = value.as_f64().or_else(|| value.as_str()?.parse().ok());
        sum.filter(|sum| *sum > 0.0)
    };
    let pay = Pay {
        min: amount(&range[min]),
        max: amount(&range[max]),
        currency: line(&range[currency])
            .filter(|code| code.len() == 3)
            .map(|code| code.to_uppercase()),
        period: period(&range[interval]),
    };
    pay.min.or(pay.max).map(|_| pay)
}
