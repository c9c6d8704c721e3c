//! Checks on what callers give the tracker.

use jiff::civil::Date;
use jobfit_base::{
    error::{Error, Result},
    text::{collapse_spaces, fold, given},
};
use serde::{Deserialize, Deserializer};

use super::Tracker;

pub(super) const MAX_NAME_CHARS: usize = 500;
pub(super) const MAX_URL_CHARS: usize = 2000;

impl Tracker {
    /// The day on which something happened: today, unless an earlier one is given.
    pub(in crate::app) fn past_day(&self, day: Option<&str>) -> Result<Date> {
        let today = self.today();
        match parse_day(day)? {
            Some(day) if day > today => Err(Error::invalid(
                format!("{day} is in the future"),
                format!("Give {today} or an earlier day."),
            )),
            day => Ok(day.unwrap_or(today)),
        }
    }
}

pub(super) fn parse_day(day: Option<&str>) -> Result<Option<Date>> {
    let parse = |day: &str| {
        let parsed = day.parse::<Date>().ok().filter(|day| day.year() >= 0);
        parsed.ok_or_else(|| {
            Error::invalid(format!("`{day}` is not a date"), "Write it as YYYY-MM-DD.")
        })
    };
    given(day).map(parse).transpose()
}

pub(in crate::app) fn field(key: &str, value: &str, max_chars: usize) -> Result<(String, String)> {
    if fold(value).is_empty() || value.chars().count() > max_chars {
        return Err(Error::invalid(
            format!("the {key} is empty or too long"),
            format!("Give 1 to {max_chars} characters."),
        ));
    }
    Ok((key.to_owned(), collapse_spaces(value)))
}

/// Ids are text, but models send the ones that look like numbers as numbers.
pub(in crate::app) fn text_or_number<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<String, D::Error> {
    match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::String(text) => Ok(text.trim().to_owned()),
        serde_json::Value::Number(number) => Ok(number.to_string()),
        _ => Err(serde::de::Error::custom("job_id must be text")),
    }
}
