//! The dates of a resume, and the years they add up to.

use std::{fmt, ops::Range, str::FromStr};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Role;

const MONTHS_IN_YEAR: i32 = 12;
const HALF_YEAR: i32 = 6;

/// A date as precise as the resume gave it. It is written `YYYY-MM`, `YYYY` or `present`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum ResumeDate {
    Month { year: i16, month: i8 },
    Year(i16),
    Present,
}

impl ResumeDate {
    /// The year, unless this is the present.
    pub fn year(self) -> Option<i16> {
        match self {
            Self::Month { year, .. } | Self::Year(year) => Some(year),
            Self::Present => None,
        }
    }
}

impl fmt::Display for ResumeDate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Month { year, month } => write!(f, "{year:04}-{month:02}"),
            Self::Year(year) => write!(f, "{year:04}"),
            Self::Present => f.write_str("present"),
        }
    }
}

impl FromStr for ResumeDate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let date = match text.split_once('-') {
            None if text == "present" => Some(Self::Present),
            None => text.parse().ok().map(Self::Year),
            Some((year, month)) => {
                let month = month.parse().ok().filter(|month| (1..=12).contains(month));
                let both = year.parse().ok().zip(month);
                both.map(|(year, month)| Self::Month { year, month })
            }
        };
        date.ok_or_else(|| format!("`{text}` is not YYYY-MM, YYYY or present"))
    }
}

impl TryFrom<String> for ResumeDate {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<ResumeDate> for String {
    fn from(date: ResumeDate) -> Self {
        date.to_string()
    }
}

/// The years that `roles` cover up to `today`, with overlaps counted once.
///
/// First and last months count in full. A bare year stands for its middle, so 2018–2020 is two
/// years, and a role within one year is half a year. A role that lacks either date counts for
/// nothing.
pub fn years_worked<'a>(roles: impl IntoIterator<Item = &'a Role>, today: Date) -> f32 {
    let span = |role: &Role| months(role.start?, role.end?, today);
    let mut spans: Vec<_> = roles.into_iter().filter_map(span).collect();
    spans.sort_by_key(|span| span.start);
    let (mut total, mut counted_to) = (0, i32::MIN);
    for span in spans {
        total += (span.end - span.start.max(counted_to)).max(0);
        counted_to = counted_to.max(span.end);
    }
    total as f32 / MONTHS_IN_YEAR as f32
}

/// The months from `start` to `end`, numbered from January of year 0.
fn months(start: ResumeDate, end: ResumeDate, today: Date) -> Option<Range<i32>> {
    let number = |year: i16, month: i8| i32::from(year) * MONTHS_IN_YEAR + i32::from(month) - 1;
    let now = number(today.year(), today.month()) + 1;
    let end = now.min(match end {
        ResumeDate::Month { year, month } => number(year, month) + 1,
        ResumeDate::Year(year) if start.year() == Some(year) && start != end => {
            number(year, 12) + 1
        }
        ResumeDate::Year(year) => number(year, 1) + HALF_YEAR,
        ResumeDate::Present => now,
    });
    let start = match start {
        ResumeDate::Month { year, month } => number(year, month),
        ResumeDate::Year(year) if number(year, 1) + HALF_YEAR < end => number(year, 1) + HALF_YEAR,
        ResumeDate::Year(year) => number(year, 1),
        ResumeDate::Present => return None,
    };
    (start < end).then_some(start..end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resume::SectionKind;

    fn years(spans: &[(&str, &str)]) -> f32 {
        let role = |(start, end): &(&str, &str)| Role {
            employer: None,
            title: None,
            start: start.parse().ok(),
            end: end.parse().ok(),
            bullets: Vec::new(),
            section: SectionKind::Experience,
        };
        let roles: Vec<_> = spans.iter().map(role).collect();
        years_worked(&roles, jiff::civil::date(2025, 6, 15))
    }

    #[test]
    fn first_and_last_months_count() {
        assert_eq!(years(&[("2021-01", "2023-12")]), 3.0);
    }

    #[test]
    fn overlaps_count_once_and_gaps_not_at_all() {
        let (long, within) = (("2020-01", "2021-12"), ("2020-06", "2020-09"));
        assert_eq!(years(&[long, ("2015-01", "2015-12"), within]), 3.0);
    }

    #[test]
    fn a_bare_year_stands_for_its_middle() {
        assert_eq!(years(&[("2018", "2020")]), 2.0);
        assert_eq!(years(&[("2018", "2018")]), 0.5);
        assert_eq!(years(&[("2025", "present")]), 0.5);
    }

    #[test]
    fn the_future_and_the_undated_count_for_nothing() {
        assert_eq!(years(&[("2024-07", "2030-01")]), 1.0);
        let spans = [("2026-01", "present"), ("", "present"), ("2020", "2010")];
        assert_eq!(years(&spans), 0.0);
    }

    #[test]
    fn dates_survive_json() {
        let json = r#"["2019-03","2019","present"]"#;
        let dates: Vec<ResumeDate> = serde_json::from_str(json).unwrap();
        assert_eq!(serde_json::to_string(&dates).unwrap(), json);
        assert!(serde_json::from_str::<ResumeDate>(r#""2019-13""#).is_err());
    }
}
