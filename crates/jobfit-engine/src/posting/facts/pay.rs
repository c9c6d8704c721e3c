//! Base pay, picked from among the other sums in a posting: funding, bonuses, budgets and
//! allowances.

use super::{
    Stated,
    money::{self, DOLLAR, Sum},
};
use crate::{
    language::{Pattern, Tokens, word_list},
    posting::{Pay, Period, outline::PostingPassage},
};

/// How many words before a sum can say what it is.
const REACH: usize = 24;
/// A sum that scores less is not pay.
const LEAST_SCORE: i32 = 3;
/// In dollars, pounds or euros, a sum with no period is hourly below the first and yearly from the
/// second.
const HOURLY_BELOW: f64 = 300.0;
const YEARLY_FROM: f64 = 15_000.0;

pub(super) fn read<'a>(
    passages: &[PostingPassage<'a>],
    location: Option<&str>,
) -> Option<Stated<'a, Pay>> {
    let mut best: Option<(i32, Stated<'a, Pay>)> = None;
    for (index, passage) in passages.iter().enumerate() {
        if !passage.text().contains(|c: char| c.is_ascii_digit()) {
            continue;
        }
        let heading = passage.heading.map(|heading| &passages[heading].words);
        let above = passages[..index].last().map(|above| &above.words);
        let above = above.filter(|above| above.len() <= 8 || above.source().ends_with(':'));
        let mut from: usize = 0;
        for sum in money::find(passage.text()) {
            let start = passage.words.index_at(sum.range.start);
            let context = SumInContext {
                words: &passage.words,
                from: from.max(start.saturating_sub(REACH)).min(start),
                start,
                end: passage.words.index_at(sum.range.end),
                above,
                heading,
            };
            if sum.currency.is_some() {
                from = context.end;
            }
            let Some((score, mut pay)) = context.judge(&sum, location) else {
                continue;
            };
            if score >= LEAST_SCORE && best.as_ref().is_none_or(|(most, _)| score > *most) {
                if sum.high.is_none() && passage.words.has(["minimum", "min"]) {
                    pay.max = maximum_after(&sum, &passages[index..]).or(pay.max);
                }
                best = Some((score, Stated::new(pay, passage)));
            }
        }
    }
    best.map(|(_, pay)| pay)
}

/// A form's "Maximum: …", later in the passage of `minimum` or in the next.
fn maximum_after(minimum: &Sum, passages: &[PostingPassage<'_>]) -> Option<f64> {
    passages.iter().take(2).find_map(|passage| {
        let is_labelled = |sum: &Sum| {
            let at = passage.words.index_at(sum.range.start);
            passage.words.has_before(at, 4, ["maximum", "max"])
        };
        let mut sums = money::find(passage.text()).into_iter();
        Some(
            sums.find(|sum| sum.low > minimum.low && is_labelled(sum))?
                .low,
        )
    })
}

/// The words around a sum.
struct SumInContext<'w> {
    words: &'w Tokens<'w>,
    /// The first word that may describe the sum.
    from: usize,
    /// The words of the sum itself are `start..end`.
    start: usize,
    end: usize,
    /// A short line just above, such as a field's name.
    above: Option<&'w Tokens<'w>>,
    heading: Option<&'w Tokens<'w>>,
}

impl SumInContext<'_> {
    /// How many words back the nearest phrase of `list` stands.
    fn distance_back(&self, list: impl Pattern) -> Option<usize> {
        let has = |reach| self.words.has_before(self.start, reach, list);
        has(self.start - self.from).then(|| (1..=REACH).find(|&reach| has(reach)))?
    }

    /// Whether the words right after the sum, before any "plus" or comma, hold a phrase of `list`.
    fn is_followed_by(&self, list: impl Pattern) -> bool {
        const REACH: usize = 5;
        let breaks = |&index: &usize| {
            let gap = self.words.gap(index);
            gap.contains([',', ';', '(', '|', '$', '—'])
                || gap.contains('+') && (gap.starts_with(' ') || gap == "+")
                || self.words.key_before(index).ends_with('+') && index > self.end
                || self.words.has_at(index, word_list!("pay.ends_description"))
        };
        let limit = self.end + REACH;
        let end = (self.end..limit).find(breaks).unwrap_or(limit);
        self.words.has_in(self.end..end, list)
    }

    /// The sum as pay, with a score for how surely it is the base pay.
    fn judge(&self, sum: &Sum, location: Option<&str>) -> Option<(i32, Pay)> {
        let named = self.distance_back(word_list!("pay.pay_word"));
        let other = self.distance_back(word_list!("pay.other_money"));
        let named_after = self.is_followed_by(word_list!("pay.pay_word_after"));
        let is_other = other
            .is_some_and(|other| named.map_or(other <= 12, |named| other < named && other <= 4));
        let is_range = sum.high.is_some();
        let other_follows = self.is_followed_by(word_list!("pay.other_money"))
            && !(is_range && named.is_some_and(|named| named <= 4));
        if !named_after && (is_other || other_follows) {
            return None;
        }
        let names_pay = |words: Option<&Tokens<'_>>| {
            words.is_some_and(|words| {
                words.has(word_list!("pay.pay_word")) && !words.has(["bonus", "equity range"])
            })
        };
        let opens = self.start <= 6;
        let named_above = opens && names_pay(self.above);
        let is_named = named.is_some() || named_after || named_above;
        let is_beside_name =
            named.is_some_and(|named| named <= 3) || named_after || self.start == 0 && named_above;
        let currency = match sum.currency {
            Some(DOLLAR) => Some(self.dollar(location)),
            // With no sign, only a figure right beside the word is pay.
            None if is_beside_name && self.looks_like_pay(sum) => {
                let in_states = location.is_some_and(is_in_united_states);
                in_states.then(|| self.dollar(location))
            }
            None => return None,
            code => code,
        };
        let period = sum.period.or_else(|| self.period_in_words(sum));
        let period = period.or_else(|| implied_period(sum, currency));
        if !is_plausible(sum, currency, period) {
            return None;
        }
        let total = self.distance_back(word_list!("pay.total_pay"));
        let is_total = total.is_some_and(|total| total <= 8)
            && self.distance_back("base").is_none()
            || self.is_followed_by(word_list!("pay.total_pay_after"));
        let is_substantial = sum.low >= least_living(period);
        let is_shaped_like_pay =
            sum.period.is_some() || is_range && (opens || sum.low >= YEARLY_FROM);
        let signs = [
            (is_named, 4),
            (!is_named && names_pay(self.heading) && is_substantial, 2),
            (is_range, 2),
            (sum.period.is_some() && is_substantial, 2),
            (!is_named && is_substantial && is_shaped_like_pay, 1),
            (is_total, -2),
            (sum.currency.is_none(), -1),
        ];
        let score = signs.map(|(holds, points)| if holds { points } else { 0 });
        let follows = |list| self.words.is_preceded_by(self.start, list);
        let up_to = follows(word_list!("pay.upper_bound"));
        let from = follows(word_list!("pay.lower_bound"));
        let pay = Pay {
            min: Some(sum.low).filter(|_| is_range || !up_to),
            max: sum.high.or(Some(sum.low).filter(|_| !from)),
            currency: currency.map(str::to_owned),
            period,
        };
        Some((score.iter().sum(), pay))
    }

    /// Whether a figure with no sign looks like pay at all.
    fn looks_like_pay(&self, sum: &Sum) -> bool {
        let hours = word_list!("pay.working_hours");
        let is_rate = sum.period == Some(Period::Hour) && !self.words.has_after(self.end, 3, hours);
        let is_salary = sum.low >= YEARLY_FROM && sum.scale < 1e6;
        (is_rate || is_salary) && !self.words.key(self.start).starts_with("401")
    }

    /// Which dollar a bare "$" is.
    fn dollar(&self, location: Option<&str>) -> &'static str {
        let countries = [
            ("USD", word_list!("pay.us_dollar")),
            ("CAD", word_list!("pay.canadian_dollar")),
            ("AUD", word_list!("pay.australian_dollar")),
            ("NZD", word_list!("pay.new_zealand_dollar")),
            ("SGD", word_list!("pay.singapore_dollar")),
        ];
        let place = Tokens::new(location.unwrap_or(""));
        let nearby = countries
            .iter()
            .find(|&&(_, names)| self.words.has_in(self.from..self.end + 4, names));
        nearby
            .or_else(|| countries.iter().find(|&&(_, names)| place.has(names)))
            .map_or("USD", |(code, _)| code)
    }

    /// "The hourly rate is…", unless the size of the sum belies it.
    fn period_in_words(&self, sum: &Sum) -> Option<Period> {
        let named = |word: &str| {
            money::period_named(word).filter(|_| word.ends_with("ly") || word.starts_with("annu"))
        };
        let own = (self.from..self.start).rev().find_map(|index| {
            let word = self.words.key(index);
            let is_rate =
                self.words.key_before(index) == "per" || self.words.key(index + 1) == "rate";
            named(word).or_else(|| money::period_named(word).filter(|_| is_rate))
        });
        own.or_else(|| self.above?.keys().find_map(named))
            .filter(|&period| is_plausible(sum, sum.currency, Some(period)))
    }
}

fn is_in_united_states(place: &str) -> bool {
    let (_, state) = place.rsplit_once(", ").unwrap_or_default();
    state.len() == 2 && state != "UK" && state.bytes().all(|byte| byte.is_ascii_uppercase())
        || Tokens::new(place).has(word_list!("pay.in_united_states"))
}

/// Below this, a sum that nothing calls pay is more likely an allowance.
fn least_living(period: Option<Period>) -> f64 {
    match period {
        Some(Period::Hour) => 0.0,
        Some(Period::Day) => 100.0,
        Some(Period::Week) => 600.0,
        Some(Period::Month) => 2_200.0,
        Some(Period::Year) | None => YEARLY_FROM,
    }
}

fn is_major(currency: Option<&str>) -> bool {
    const MAJOR: [&str; 8] = ["USD", "EUR", "GBP", "CAD", "AUD", "NZD", "CHF", "SGD"];
    currency.is_none_or(|code| code == DOLLAR || MAJOR.contains(&code))
}

fn implied_period(sum: &Sum, currency: Option<&str>) -> Option<Period> {
    match sum.high.unwrap_or(sum.low) {
        _ if !is_major(currency) => None,
        top if top < HOURLY_BELOW => Some(Period::Hour),
        top if top >= YEARLY_FROM => Some(Period::Year),
        _ => None,
    }
}

/// Whether someone could be paid this much.
fn is_plausible(sum: &Sum, currency: Option<&str>, period: Option<Period>) -> bool {
    let usual = match period {
        _ if !is_major(currency) => 1.0..1e9,
        Some(Period::Hour) => 5.0..2e3,
        Some(Period::Day) => 40.0..1e4,
        Some(Period::Week) => 100.0..3e4,
        Some(Period::Month) | None => 300.0..1e5,
        Some(Period::Year) => 8e3..1.5e6,
    };
    usual.contains(&sum.low) && sum.high.is_none_or(|high| usual.contains(&high))
}
