//! The days that one cell may mean.

use std::ops::Range;

use jiff::{Timestamp, ToSpan, civil::Date, tz::TimeZone};
use jobfit_base::text::{self, fold, regex};

use super::DateOrder;
use crate::domain::sheet::Epoch;

/// Numbers that a spreadsheet gives to the days of about 1980 to 2090; others are more likely
/// counts.
const SERIALS: Range<i64> = 28_000..70_000;
const YEARS: Range<i16> = 1970..2100;
/// Words that may stand in a date without changing it.
const FILLERS: &str = "st nd rd th er of de del on at the um le monday tuesday wednesday thursday \
                       friday saturday sunday mon tue tues wed thu thur thurs fri sat sun mo di \
                       mi do fr sa so";

/// A date as it is written, before its column has said in which order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WrittenDate {
    Certain(Date),
    /// "5 Mar", as the day and the month.
    DayOfMonth(i16, i16),
    /// "3/4".
    TwoNumbers(i16, i16),
    /// "03/04/2025" or "3.4.25". `short_iso` is set for "25-03-04", whose year may come first.
    ThreeNumbers {
        numbers: [i16; 3],
        short_iso: bool,
    },
}

impl WrittenDate {
    /// A time and its zone are left out: the day is the one that is written.
    pub fn of(text: &str, epoch: Epoch) -> Option<Self> {
        if regex!(r"^[0-9]{5,}([.,][0-9]+)?$").is_match(text) {
            return number(text, epoch).map(Self::Certain);
        }
        // Notion writes a span as "start → end".
        let start = text.split('→').next()?;
        let time = regex!(
            r"(?ix) t? [0-9]{1,2} : [0-9]{2} (: [0-9]{2} ([.,][0-9]+)? )? \s* ([ap] \.? m \b \.?)?
              \s* ((z | utc | uhr | [a-z]{1,3}t) \b)? \s* ([+-] [0-9]{1,2} (:? [0-9]{2})?)? \s* (\(.*\) | \[.*\])?"
        );
        let day = fold(&time.replace(start, " ")).replace(|c: char| !c.is_alphanumeric(), " ");
        let (mut numbers, mut month) = (Vec::new(), None);
        for found in regex!(r"[0-9]+|[^0-9 年月日년월일]+").find_iter(&day) {
            let part = found.as_str();
            match (part.parse::<i16>(), month) {
                (Ok(number), _) => numbers.push(number),
                _ if FILLERS.split(' ').any(|filler| filler == part) => {}
                (_, None) => month = Some(text::month(part)?.into()),
                _ => return None,
            }
        }
        let is_year = |number| YEARS.contains(&number);
        let certain = |year, month, day| date(year, month, day).map(Self::Certain);
        match (month, &numbers[..]) {
            (None, &[year, month, day]) if is_year(year) => certain(year, month, day),
            (None, &[first, second, third]) => Some(Self::ThreeNumbers {
                numbers: [first, second, third],
                short_iso: third < 100 && start.contains('-'),
            }),
            // Without a slash or a closing point, "4.5" is a number and "1-2" a range.
            (None, &[first, second]) if start.contains('/') || start.ends_with('.') => {
                Some(Self::TwoNumbers(first, second))
            }
            (Some(month), &[year, day]) if is_year(year) => certain(year, month, day),
            (Some(month), &[day, year]) => certain(year, month, day),
            (Some(month), &[day]) => Some(Self::DayOfMonth(day, month)),
            _ => None,
        }
    }

    /// The day that this is in `order`. Without a year it is the last such day up to `today`.
    pub fn read(self, order: DateOrder, today: Date) -> Option<Date> {
        let latest = |month, day| {
            (0..=4)
                .filter_map(|back| date(today.year() - back, month, day))
                .find(|day| *day <= today)
        };
        match (self, order) {
            (Self::Certain(day), _) => Some(day),
            (Self::DayOfMonth(day, month), _)
            | (Self::TwoNumbers(day, month), DateOrder::DayFirst)
            | (Self::TwoNumbers(month, day), DateOrder::MonthFirst) => latest(month, day),
            (Self::TwoNumbers(..), DateOrder::YearFirst) => None,
            (Self::ThreeNumbers { numbers, .. }, _) => match (order, numbers) {
                (DateOrder::DayFirst, [day, month, year])
                | (DateOrder::MonthFirst, [month, day, year])
                | (DateOrder::YearFirst, [year, month, day]) => date(year, month, day),
            },
        }
    }

    pub fn has_year(self) -> bool {
        matches!(self, Self::Certain(_) | Self::ThreeNumbers { .. })
    }
}

fn date(year: i16, month: i16, day: i16) -> Option<Date> {
    let year = match year {
        0..100 => YEARS.start + (year - YEARS.start).rem_euclid(100),
        _ => year,
    };
    let date = Date::new(year, month.try_into().ok()?, day.try_into().ok()?);
    date.ok().filter(|_| YEARS.contains(&year))
}

/// A spreadsheet's serial number, `20250304`, or Unix time in seconds or milliseconds.
fn number(text: &str, epoch: Epoch) -> Option<Date> {
    let whole = text.split(['.', ',']).next()?;
    let value: i64 = whole.parse().ok()?;
    let in_utc = |second| {
        let moment = Timestamp::from_second(second).ok()?;
        Some(TimeZone::UTC.to_datetime(moment).date())
    };
    match whole.len() {
        5 if SERIALS.contains(&value) => {
            // Excel counts a 29 February 1900 that never was, so its day 0 is the 30th.
            let start = match epoch {
                Epoch::From1900 => Date::new(1899, 12, 30),
                Epoch::From1904 => Date::new(1904, 1, 1),
            };
            start.ok()?.checked_add(value.days()).ok()
        }
        8 => date(
            whole[..4].parse().ok()?,
            whole[4..6].parse().ok()?,
            whole[6..].parse().ok()?,
        ),
        10 => in_utc(value),
        13 => in_utc(value / 1000),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<String> {
        let today = Date::new(2026, 1, 15).unwrap();
        WrittenDate::of(text, Epoch::From1900)?
            .read(DateOrder::DayFirst, today)
            .map(|day| day.to_string())
    }

    #[test]
    fn every_spelling_gives_the_day_that_is_written() {
        for text in [
            "2025-03-04",
            "2025/3/4",
            "2025-03-04T23:30:00.000-08:00",
            "2025-03-04 00:10:00Z",
            "4/3/25, 9:42\u{202f}PM",
            "04.03.2025 14:00 Uhr",
            "March 4, 2025 3:05 PM (GMT+1)",
            "@March 4, 2025 → March 9, 2025",
            "Tue Mar 04 2025 10:00:00 GMT+0100 (Central European Time)",
            "Tue Mar 4 10:00:00 PST 2025",
            "Tuesday, 4th of March 2025",
            "4-Mar-25",
            "04MAR2025",
            "4. März 2025",
            "4 de marzo de 2025",
            "2025年3月4日",
            "２０２５/０３/０４",
            "20250304",
            "45720",
            "45720,75",
            "1741089600",
            "Mar 4",
            "4/3",
        ] {
            assert_eq!(read(text).as_deref(), Some("2025-03-04"), "{text}");
        }
    }

    #[test]
    fn other_text_is_no_date() {
        let texts = "soon|March 2025|2025|31/02/2025|before 4/3/25|4.5|12|120000|1/2/3/4|10:30";
        for text in texts.split('|') {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
