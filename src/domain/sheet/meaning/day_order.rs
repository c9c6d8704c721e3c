//! Reads a column of dates, whose cells together show whether the day or the month comes first.

use jiff::civil::Date;
use jobfit_base::{
    error::{Error, Result},
    labels::labelled_enum,
    text::{regex, shorten},
};

use super::{dates::WrittenDate, is_blank};
use crate::domain::sheet::{Epoch, Row};

labelled_enum! {
    /// The order of the parts of a date that is written in numbers.
    #[non_exhaustive]
    pub enum DateOrder {
        /// 03/04/25 is 3 April 2025.
        DayFirst = "dmy",
        /// 03/04/25 is 4 March 2025.
        MonthFirst = "mdy",
        /// 25/04/03 is 3 April 2025.
        YearFirst = "ymd",
    }
}

const ORDERS: [DateOrder; 3] = [
    DateOrder::DayFirst,
    DateOrder::MonthFirst,
    DateOrder::YearFirst,
];
/// Few write a two-digit year first, so that order is considered only if it gives a date within
/// this many years.
const RECENT_YEARS: i16 = 3;
const YES: [&str; 11] = [
    "yes", "y", "true", "x", "1", "done", "✓", "✔", "✅", "☑", "ja",
];
const NO: [&str; 10] = [
    "no", "n", "false", "0", "not yet", "tbd", "✗", "❌", "☐", "nein",
];

/// What a cell in a column of dates says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DateCell {
    Day(Date),
    /// Written without a year, and taken as the last such day.
    Recent(Date),
    /// A tick: it happened, on some day.
    Yes,
    No,
    Blank,
    Unreadable,
}

impl DateCell {
    pub fn day(self) -> Option<Date> {
        match self {
            Self::Day(day) | Self::Recent(day) => Some(day),
            _ => None,
        }
    }

    fn without_date(text: &str) -> Self {
        let text = text.trim_end_matches('\u{fe0f}');
        let is_among = |all: &[&str]| all.iter().any(|one| one.eq_ignore_ascii_case(text));
        match () {
            () if is_blank(text) => Self::Blank,
            () if is_among(&YES) => Self::Yes,
            () if is_among(&NO) => Self::No,
            () => Self::Unreadable,
        }
    }
}

/// What is needed to read dates, besides their text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Calendar {
    pub today: Date,
    /// The order given by `--date-order`, for the columns that do not show their own order.
    pub order: Option<DateOrder>,
}

impl Calendar {
    /// One answer for each of `rows`. It is an error if a cell could be either of two days.
    pub fn read(
        self,
        heading: &str,
        rows: &[Row],
        column: usize,
        epoch: Epoch,
    ) -> Result<Vec<DateCell>> {
        let written = |row: &Row| WrittenDate::of(&row.cell(column).text, epoch);
        let spellings: Vec<_> = rows.iter().map(written).collect();
        let readings: Vec<_> = spellings.iter().map(|it| self.readings(*it)).collect();
        let suits_all = |order: &DateOrder| {
            readings
                .iter()
                .all(|days| days.is_empty() || days.iter().any(|(suited, _)| suited == order))
        };
        let mut orders: Vec<_> = ORDERS.into_iter().filter(suits_all).collect();
        let is_mixed = orders.is_empty();
        if let Some(told) = self.order.or_else(|| order_in(heading))
            && (is_mixed || orders.contains(&told))
        {
            orders = vec![told];
        }

        let mut cells = Vec::new();
        for ((row, spelling), mut days) in rows.iter().zip(spellings).zip(readings) {
            if days.iter().any(|(order, _)| orders.contains(order)) {
                days.retain(|(order, _)| orders.contains(order));
            }
            days.dedup_by_key(|(_, day)| *day);
            let text = &row.cell(column).text;
            cells.push(match days[..] {
                [] => DateCell::without_date(text),
                [(_, day)] if spelling.is_some_and(WrittenDate::has_year) => DateCell::Day(day),
                [(_, day)] => DateCell::Recent(day),
                _ => return Err(ambiguous(heading, row.number, text, &days, is_mixed)),
            });
        }
        Ok(cells)
    }

    fn readings(self, spelling: Option<WrittenDate>) -> Vec<(DateOrder, Date)> {
        let Some(spelling) = spelling else {
            return Vec::new();
        };
        let is_likely = |(order, day): &(DateOrder, Date)| match spelling {
            WrittenDate::ThreeNumbers { short_iso, .. }
                if *order == DateOrder::YearFirst && self.order != Some(*order) =>
            {
                short_iso && (0..=RECENT_YEARS).contains(&(self.today.year() - day.year()))
            }
            _ => true,
        };
        let reading = |order| Some((order, spelling.read(order, self.today)?));
        let days = ORDERS.into_iter().filter_map(reading);
        days.filter(is_likely).collect()
    }
}

/// The order in a heading such as "Applied (DD/MM/YY)".
fn order_in(heading: &str) -> Option<DateOrder> {
    let found = regex!(r"(?i)\b(?:(dd?[./-]mm?)|mm?[./-]dd?)\b").captures(heading)?;
    match found.get(1) {
        Some(_) => Some(DateOrder::DayFirst),
        None => Some(DateOrder::MonthFirst),
    }
}

fn ambiguous(
    heading: &str,
    row: usize,
    text: &str,
    days: &[(DateOrder, Date)],
    is_mixed: bool,
) -> Error {
    let choices: Vec<_> = days
        .iter()
        .map(|(order, day)| format!("--date-order {order} for {}", day.strftime("%-d %B %Y")))
        .collect();
    let why = if is_mixed {
        "has dates in more than one order"
    } else {
        "does not show the order of day and month"
    };
    let (text, choices) = (shorten(text, 40), choices.join(", or "));
    Error::invalid(
        format!("`{text}` in row {row} is an ambiguous date: the column `{heading}` {why}"),
        format!("Pass {choices}. The tool's argument is date_order."),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::sheet::Cell;

    /// The days that `cells` mean, or else the error.
    fn read(heading: &str, cells: &[&str], order: Option<DateOrder>) -> String {
        let row = |(number, text): (_, &&str)| Row {
            number,
            cells: vec![Cell::new(text)],
        };
        let rows: Vec<_> = (2..).zip(cells).map(row).collect();
        let today = Date::new(2026, 1, 15).unwrap();
        let shown = |it: DateCell| it.day().map_or(format!("{it:?}"), |day| day.to_string());
        match (Calendar { today, order }).read(heading, &rows, 0, Epoch::From1900) {
            Ok(cells) => Vec::from_iter(cells.into_iter().map(shown)).join(" "),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn one_telling_date_settles_its_column() {
        let days = read("Date", &["03/04/25", "13/04/25"], None);
        assert_eq!(days, "2025-04-03 2025-04-13");
        let days = read("Date", &["03/04/25", "4/13/25", "N/A"], None);
        assert_eq!(days, "2025-03-04 2025-04-13 Blank");
        let days = read("Date", &["05/05/25", "45/45/25", "✔️"], None);
        assert_eq!(days, "2025-05-05 Unreadable Yes");
        assert_eq!(read("Date (dd/mm)", &["03/04/25"], None), "2025-04-03");
    }

    #[test]
    fn an_open_order_is_an_error_that_the_flag_settles() {
        let error = read("Sent", &["2025-04-20", "03/04/2025"], None);
        for part in ["row 3", "`Sent`", "mdy for 4 March 2025"] {
            assert!(error.contains(part), "{error}");
        }
        let day = read("Sent", &["03/04/2025"], Some(DateOrder::MonthFirst));
        assert_eq!(day, "2025-03-04");
        assert!(read("Sent", &["25-11-03"], None).contains("ymd for 3 November 2025"));
        let day = read("Sent", &["25/11/03"], Some(DateOrder::YearFirst));
        assert_eq!(day, "2025-11-03");
    }

    #[test]
    fn the_flag_does_not_overrule_what_a_column_shows() {
        let days = read("Date", &["3/4/25", "13/4/25"], Some(DateOrder::MonthFirst));
        assert_eq!(days, "2025-04-03 2025-04-13");
    }

    #[test]
    fn a_column_in_both_orders_settles_nothing() {
        let days = read("Date", &["13/4/25", "4/14/25"], None);
        assert_eq!(days, "2025-04-13 2025-04-14");
        let error = read("Date", &["13/4/25", "4/14/25", "3/4/25"], None);
        assert!(error.contains("more than one"), "{error}");
    }
}
