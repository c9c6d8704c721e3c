//! Finds the dates in a line, in the spellings people use.

use std::ops::Range;

use jobfit_base::text::month;

use super::{ResumeDate, slices::offset};
use crate::language::{Tokens, word_list};

/// A four-digit number outside this range is not a year of a career.
const YEARS: Range<i16> = 1950..2060;
/// Two-digit years from here on belong to the last century.
const CENTURY_PIVOT: i16 = 50;

const LAST_DAY: i8 = 31;
const LAST_MONTH: i8 = 12;

/// Parts of a year, with their first and last months.
const SEASONS: [(&str, i8, i8); 9] = [
    ("winter", 1, 3),
    ("spring", 3, 5),
    ("summer", 6, 8),
    ("fall", 9, 11),
    ("autumn", 9, 11),
    ("q1", 1, 3),
    ("q2", 4, 6),
    ("q3", 7, 9),
    ("q4", 10, LAST_MONTH),
];
const RANGE_PLACEHOLDERS: [&[&str]; 2] = [
    &["dates", "from", "-", "to"],
    &["start", "date", "-", "end", "date"],
];

/// A date or a range of dates in a line.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct WrittenPeriod {
    /// `None` where a template's placeholder stands.
    pub start: Option<ResumeDate>,
    pub end: Option<ResumeDate>,
    pub shape: PeriodShape,
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PeriodShape {
    Single,
    /// A date and a dash; the end may stand on the next line.
    Open,
    Range,
}

/// A word, a number or a single mark. Dates depend on their marks: "03.2019", "Jan '21".
struct Symbol {
    /// In lower case, with every dash as `-` and every apostrophe as `'`.
    key: String,
    span: Range<usize>,
}

/// One end of a period.
#[derive(Clone, Copy)]
struct Endpoint {
    year: Option<i16>,
    /// The first and last month, which differ for a season.
    months: Option<(i8, i8)>,
    /// It counts as a date only as part of a range: "3/99", "May".
    needs_range: bool,
    /// The symbol after it.
    next: usize,
}

impl Endpoint {
    fn date(self, month: impl Fn((i8, i8)) -> i8) -> Option<ResumeDate> {
        let year = self.year?;
        Some(match self.months.map(month) {
            Some(month) => ResumeDate::Month { year, month },
            None => ResumeDate::Year(year),
        })
    }

    fn first(self) -> Option<ResumeDate> {
        self.date(|(first, _)| first)
    }

    fn last(self) -> Option<ResumeDate> {
        self.date(|(_, last)| last)
    }
}

/// Every date and range of dates in `text`, in order.
pub(super) fn find(text: &str) -> Vec<WrittenPeriod> {
    let scanner = DateScanner::new(text);
    let (mut found, mut at) = (Vec::new(), 0);
    while at < scanner.symbols.len() {
        match scanner.period(at) {
            Some((period, next)) => {
                found.push(period);
                at = next;
            }
            None => at += 1,
        }
    }
    found
}

/// Whether `text` begins with a date or a range of dates.
pub(crate) fn opens_with_date(text: &str) -> bool {
    DateScanner::new(text).period(0).is_some()
}

/// The date that `text` begins with, read as the end of a range, and where it stops.
pub(super) fn leading_end_date(text: &str) -> Option<(Option<ResumeDate>, usize)> {
    let scanner = DateScanner::new(text);
    let (end, next) = match scanner.present(0) {
        Some(next) => (Some(ResumeDate::Present), next),
        None => scanner
            .point(0)
            .filter(|point| !point.needs_range)
            .map(|point| (point.last(), point.next))?,
    };
    (!scanner.is_until(next)).then(|| (end, scanner.symbols[next - 1].span.end))
}

struct DateScanner {
    symbols: Vec<Symbol>,
}

impl DateScanner {
    fn new(text: &str) -> Self {
        let mut scanner = Self {
            symbols: Vec::new(),
        };
        let mut done = 0;
        for piece in Tokens::new(text).iter().flat_map(|token| token.pieces()) {
            scanner.push_marks(text, done..offset(text, piece));
            done = offset(text, piece);
            // "Jan2020" is two symbols, but "Q1" and "20XX" are one.
            let digits = piece
                .find(|c: char| c.is_ascii_digit())
                .filter(|&at| month(&piece[..at].to_lowercase()).is_some());
            let (name, rest) = piece.split_at(digits.unwrap_or(0));
            for word in [name, rest].into_iter().filter(|word| !word.is_empty()) {
                scanner.symbols.push(Symbol {
                    key: word.to_lowercase(),
                    span: done..done + word.len(),
                });
                done += word.len();
            }
        }
        scanner.push_marks(text, done..text.len());
        scanner
    }

    /// Adds the marks and tabs in `gap`. Square brackets only wrap a template's placeholders.
    fn push_marks(&mut self, text: &str, gap: Range<usize>) {
        for (at, mark) in text[gap.clone()].char_indices() {
            let span = gap.start + at..gap.start + at + mark.len_utf8();
            let key = match mark {
                '\u{2010}'..='\u{2015}' | '−' | '~' | '→' | '\u{ad}' => '-',
                '’' | '‘' | '`' => '\'',
                '[' | ']' => continue,
                _ if mark.is_whitespace() && mark != '\t' => continue,
                _ => mark,
            };
            match self.symbols.last_mut() {
                Some(last) if key == '-' && last.key == "-" && last.span.end == span.start => {
                    last.span.end = span.end
                }
                _ => self.symbols.push(Symbol {
                    key: key.to_string(),
                    span,
                }),
            }
        }
    }

    /// Whether the symbol at `at` can join the two ends of a range.
    fn is_until(&self, at: usize) -> bool {
        self.key(at) == "-" || word_list!("dates.until").contains(self.key(at))
    }

    fn key(&self, at: usize) -> &str {
        self.symbols.get(at).map_or("", |symbol| &symbol.key)
    }

    /// Whether no space stands before the symbol at `at`.
    fn touches(&self, at: usize) -> bool {
        let pair = self
            .symbols
            .get(at.wrapping_sub(1))
            .zip(self.symbols.get(at));
        pair.is_some_and(|(before, symbol)| symbol.span.start == before.span.end)
    }

    /// The position after the symbol at `at` if it is one of `keys`, and else `at`.
    fn skip(&self, at: usize, keys: &[&str]) -> usize {
        at + usize::from(keys.contains(&self.key(at)))
    }

    fn small_number(&self, at: usize, largest: i8) -> Option<i8> {
        let key = self.key(at);
        let mut suffixes = ["st", "nd", "rd", "th"].iter();
        let digits = suffixes.find_map(|it| key.strip_suffix(it)).unwrap_or(key);
        let number = digits.parse().ok()?;
        (digits.len() <= 2 && (1..=largest).contains(&number)).then_some(number)
    }

    /// A four-digit year, or `Some(None)` for a template's placeholder.
    fn full_year(&self, at: usize) -> Option<Option<i16>> {
        let key = self.key(at);
        let is_year = |year: &i16| key.len() == 4 && YEARS.contains(year);
        let year = key.parse().ok().filter(is_year);
        (year.is_some() || word_list!("dates.year_placeholder").contains(key)).then_some(year)
    }

    fn short_year(&self, at: usize) -> Option<i16> {
        let key = self.key(at);
        let year: i16 = key.parse().ok().filter(|_| key.len() == 2)?;
        Some(year + if year < CENTURY_PIVOT { 2000 } else { 1900 })
    }

    fn present(&self, at: usize) -> Option<usize> {
        let word = self.skip(at, &["the", "till", "to"]);
        let key = self.key(word);
        (word_list!("dates.present").contains(key)
            || key == "date" && self.is_until(word.wrapping_sub(1)))
        .then(|| self.skip(word + 1, &["day"]))
    }

    fn point(&self, at: usize) -> Option<Endpoint> {
        self.named_month(at)
            .or_else(|| self.year_first(at))
            .or_else(|| self.numeric(at))
            .or_else(|| {
                let year = self.short_year(at + 1).filter(|_| self.key(at) == "'")?;
                Some(Endpoint {
                    year: Some(year),
                    months: None,
                    needs_range: true,
                    next: at + 2,
                })
            })
    }

    /// "Sept. '19", "3 March 2019", "March 3, 2019", "Summer 2020", "Mar-2023".
    fn named_month(&self, at: usize) -> Option<Endpoint> {
        let name = if self.small_number(at, LAST_DAY).is_some() {
            self.skip(at + 1, &[".", "-", "of"])
        } else {
            at
        };
        let key = self.key(name);
        let season = SEASONS.iter().find(|(name, ..)| *name == key);
        let season = season.map(|&(_, first, last)| (first, last));
        let months = month(key).map(|month| (month, month)).or(season);
        if months.is_none() && !matches!(key, "month" | "mm") {
            return None;
        }
        let after_name = self.skip(name + 1, &["."]);
        let glued = self.key(after_name) == "-" && self.touches(after_name + 1);
        let year = if glued {
            after_name + 1
        } else {
            self.skip(after_name, &[",", "/", "of", "de"])
        };
        let after_day = self.skip(year + 1, &[","]);
        let day = self.small_number(year, LAST_DAY);
        let digits = self.skip(year, &["'"]);
        let (year, needs_range, next) = if let Some(full) = self.full_year(year) {
            (full, false, year + 1)
        } else if self.key(year) == "year" {
            (None, false, year + 1)
        } else if let Some(full) = day.and(self.full_year(after_day)) {
            (full, false, after_day + 1)
        } else if let Some(short) = self.short_year(digits) {
            (Some(short), self.key(year) != "'", digits + 1)
        } else {
            (None, true, after_name)
        };
        Some(Endpoint {
            year,
            months,
            needs_range,
            next,
        })
    }

    /// "2019", "2019-03", "2019/03/15", "2019 March".
    fn year_first(&self, at: usize) -> Option<Endpoint> {
        let year = self.full_year(at)?;
        let part = |at: usize, largest| {
            self.small_number(at + 1, largest).filter(|_| {
                matches!(self.key(at), "-" | "/" | ".") && self.touches(at) && self.touches(at + 1)
            })
        };
        // In "2018-06/2019" the 06 begins the next date.
        let numbered = part(at + 1, LAST_MONTH).filter(|_| {
            !(matches!(self.key(at + 3), "/" | ".") && self.full_year(at + 4).is_some())
        });
        let named = month(self.key(at + 1)).filter(|_| {
            self.named_month(at + 1)
                .is_some_and(|point| point.needs_range)
        });
        let has_day = self.key(at + 3) == self.key(at + 1) && part(at + 3, LAST_DAY).is_some();
        let next = match (numbered, named) {
            (Some(_), _) if has_day => at + 5,
            (Some(_), _) => at + 3,
            (None, Some(_)) => at + 2,
            (None, None) => at + 1,
        };
        Some(Endpoint {
            year,
            months: numbered.or(named).map(|month| (month, month)),
            needs_range: false,
            next,
        })
    }

    /// Reads "3/99", "03.2019" or "15/03/2019". The first of three numbers is the month, unless it
    /// is over 12, dots are used, or it is 1, since jobs often start on the first.
    fn numeric(&self, at: usize) -> Option<Endpoint> {
        let (first, mark) = (self.small_number(at, LAST_DAY)?, self.key(at + 1));
        if !matches!(mark, "/" | "." | "-") || mark != "/" && !self.touches(at + 2) {
            return None;
        }
        let second = self
            .small_number(at + 2, LAST_DAY)
            .filter(|_| self.key(at + 3) == mark && self.touches(at + 4));
        let is_day_first = first > LAST_MONTH || first == 1 || mark == ".";
        let (month, year) = match second {
            Some(second) if second <= LAST_MONTH && is_day_first => (second, at + 4),
            Some(_) => (first, at + 4),
            None => (first, at + 2),
        };
        let full = self.full_year(year);
        let may_be_short =
            mark == "/" || second.is_some() || self.key(at).len() == 2 && mark == ".";
        let short = self.short_year(year).filter(|_| may_be_short);
        let needs_range = full.is_none() && second.is_none();
        let value = full.or(short.map(Some))?;
        (month <= LAST_MONTH).then_some(Endpoint {
            year: value,
            months: Some((month, month)),
            needs_range,
            next: year + 1,
        })
    }

    /// The symbol after a template's "Dates From – To" or "Start Date – End Date".
    fn placeholder_range(&self, at: usize) -> Option<usize> {
        let matches =
            |phrase: &&[&str]| (at..).zip(*phrase).all(|(at, word)| self.key(at) == *word);
        Some(at + RANGE_PLACEHOLDERS.into_iter().find(matches)?.len())
    }

    /// The period that begins at `at`, and the symbol after it.
    fn period(&self, at: usize) -> Option<(WrittenPeriod, usize)> {
        // Digits that touch a currency sign or another number belong to an amount, a phone number
        // or the name of a standard.
        let previous = self.key(at.wrapping_sub(1));
        let after_number = self
            .key(at.wrapping_sub(2))
            .starts_with(|c: char| c.is_ascii_digit())
            && self.touches(at - 1);
        if self.touches(at)
            && (matches!(previous, "$" | "€" | "£" | "#")
                || after_number && matches!(previous, "-" | "." | ":" | "/"))
        {
            return None;
        }
        let done = |start, end, shape, next: usize| {
            let span = self.symbols[at].span.start..self.symbols[next - 1].span.end;
            let period = WrittenPeriod {
                start,
                end,
                shape,
                span,
            };
            Some((period, next))
        };
        let range = |start, end, next| done(start, end, PeriodShape::Range, next);
        if let Some(next) = self.placeholder_range(at) {
            return range(None, None, next);
        }
        let since = word_list!("dates.since").contains(self.key(at));
        let from = self.skip(at + usize::from(since), &["from", "von"]);
        let mut start = self.point(from)?;
        let dash = self.skip(start.next, &["\t"]);
        let joined = self.is_until(dash);
        let has_mark = joined || matches!(self.key(dash), "|" | "/");
        let other = self.skip(dash + usize::from(has_mark), &["\t"]);
        let is_date = |point: &Endpoint| point.year.is_some() || !point.needs_range;
        let present = Some(ResumeDate::Present);
        if let Some(next) = self.present(other).filter(|_| is_date(&start)) {
            return range(start.first(), present, next);
        }
        if let Some(end) = self.point(other).filter(is_date)
            && (joined || start.months.is_some() && end.months.is_some())
        {
            // "Nov – Feb 2020" began the year before.
            let back = i16::from(end.months.is_some() && start.months > end.months);
            let borrowed = end.year.filter(|_| start.needs_range);
            start.year = start.year.or(borrowed.map(|year| year - back));
            return range(start.first(), end.last(), end.next);
        }
        if start.needs_range {
            return None;
        }
        // The end may be a two-digit year: "2019–21". "2008-09" is read that way too, since it
        // means two years more often than a month.
        let short_end = if start.next == from + 3 && self.full_year(from).is_some() {
            from + 2
        } else {
            other
        };
        let later = self
            .short_year(short_end)
            .filter(|&end| start.year.is_some_and(|year| year < end));
        if let Some(end) = later.filter(|_| matches!(self.key(short_end - 1), "-" | "/")) {
            let first = if short_end == other {
                start.first()
            } else {
                start.year.map(ResumeDate::Year)
            };
            return range(first, Some(ResumeDate::Year(end)), short_end + 1);
        }
        if since {
            range(start.first(), present, start.next)
        } else if self.key(start.next) == "-"
            && matches!(self.key(start.next + 1), "" | "\t" | ")" | "|")
        {
            done(start.first(), present, PeriodShape::Open, start.next + 1)
        } else {
            done(start.first(), start.last(), PeriodShape::Single, start.next)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::find;

    fn read(text: &str) -> String {
        let show =
            |date: Option<super::ResumeDate>| date.map_or("?".to_owned(), |date| date.to_string());
        find(text)
            .iter()
            .map(|period| format!("{} {}", show(period.start), show(period.end)))
            .collect()
    }

    #[test]
    fn usual_spellings_are_read() {
        for (text, dates) in [
            ("3/99 to 4/02", "1999-03 2002-04"),
            ("03.2019-11.2020", "2019-03 2020-11"),
            ("2019-03 – 2020-11", "2019-03 2020-11"),
            ("2019-03", "2019-03 2019-03"),
            ("2018-06/2019", "2018 2019-06"),
            ("Sept. '19 — Jan ’21", "2019-09 2021-01"),
            ("Jun 19 - Aug 21", "2019-06 2021-08"),
            ("Mar-2021 - Dec-2022", "2021-03 2022-12"),
            ("Summer 2020", "2020-06 2020-08"),
            ("2019–21", "2019 2021"),
            ("2008-09", "2008 2009"),
            ("since 2020", "2020 present"),
            ("Jan – Mar 2020", "2020-01 2020-03"),
            ("Nov to Feb 2020", "2019-11 2020-02"),
            ("May, 2017 to date", "2017-05 present"),
            ("Jul 2016 | Now", "2016-07 present"),
            ("2021 –", "2021 present"),
            ("March 3rd, 2019 - 14 June 2020", "2019-03 2020-06"),
            ("25/03/2019 - 04/30/2020", "2019-03 2020-04"),
            ("01/09/2018 - 09/01/2019", "2018-09 2019-09"),
            ("2019-03-15 -- 2020-01-31", "2019-03 2020-01"),
            ("März 2018 bis heute", "2018-03 present"),
            ("enero de 2015 - août 2016", "2015-01 2016-08"),
            ("June 20XX – Current", "? present"),
            ("Month Year - Month Year", "? ?"),
        ] {
            assert_eq!(read(text), dates, "{text}");
        }
    }

    #[test]
    fn other_numbers_are_not_dates() {
        for text in [
            "555-010-2019",
            "$2000 a month",
            "GPA 3.85/4.00",
            "24/7 cover",
            "ISO 9001:2015",
            "May help 10-12",
        ] {
            assert_eq!(read(text), "", "{text}");
        }
    }
}
