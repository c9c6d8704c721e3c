//! Base pay, picked from among the other sums in a posting: funding, bonuses, budgets and
//! allowances.

use super::{
    Stated,
    money::{self, DOLLAR, Sum},
};
use crate::posting::{
    Pay, Period,
    outline::Passage,
    words::{Phrases, Words, phrases},
};

/// How many words before a sum can say what it is.
const REACH: usize = 24;
/// A sum that scores less is not pay.
const LEAST_SCORE: i32 = 3;
/// In dollars, pounds or euros, a sum with no period is hourly below the first and yearly from the
/// second.
const HOURLY_BELOW: f64 = 300.0;
const YEARLY_FROM: f64 = 15_000.0;

static PAY: Phrases = Phrases::new(
    "salary, salaries, salaried, pay, pays, paying, compensation, comp, compensated, wage, wages, \
     rate, rates, base, remuneration, hiring range, range, earn, earning, earnings, income, ote, \
     hourly, ctc, starting at, starts at",
);
/// Pay, but with commission or stock counted in.
static TOTAL: Phrases = Phrases::new(
    "ote, on target, total, potential, including commission, first year, top performers, average",
);
static NOT_PAY: Phrases = Phrases::new(
    "bonus, bonuses, stipend, allowance, reimburs*, budget, budgets, raised, funding, revenue, \
     arr, acv, valuation, valued, sales of, in sales, deal, deals, quota, quotas, portfolio, \
     assets, match, matched, matching, relocation, tuition, referral, sign on, signing, \
     differential*, insurance, coverage, deductible, hsa, fsa, credit, credits, commission, \
     commissions, equity, stock, options, rsus, fee, fees, cost, costs, price*, discount, donat*, \
     saved, savings, grant*, projects, contracts, loan, loans, per diem, mile, mileage, wellness, \
     gym, learning, development, commuter, benefit, phone, internet, equipment, incentive*, \
     premium, extra, additional, tips, worth, investment, spend, contribut*, cap, capped, client, \
     takes, takings, turnover, turns over, generat*, spends",
);

pub(super) fn read<'a>(
    passages: &[Passage<'a>],
    location: Option<&str>,
) -> Option<Stated<'a, Pay>> {
    let mut best: Option<(i32, Stated<'a, Pay>)> = None;
    for (index, passage) in passages.iter().enumerate() {
        if !passage.text().contains(|c: char| c.is_ascii_digit()) {
            continue;
        }
        let heading = passage.heading.map(|heading| &passages[heading].words);
        let above = index
            .checked_sub(1)
            .map(|above| &passages[above].words)
            .filter(|above| above.len() <= 8 || above.source().ends_with(':'));
        let mut from = 0;
        for sum in money::find(passage.text()) {
            let place = Place::of(&passage.words, &sum, from, above, heading);
            if sum.currency.is_some() {
                from = place.end;
            }
            let Some((score, mut pay)) = place.judge(&sum, location) else {
                continue;
            };
            if score >= LEAST_SCORE && best.as_ref().is_none_or(|(most, _)| score > *most) {
                if sum.high.is_none() && passage.words.has(phrases!("minimum, min")) {
                    pay.max = maximum_after(&sum, &passages[index..]).or(pay.max);
                }
                best = Some((score, Stated::new(pay, passage)));
            }
        }
    }
    best.map(|(_, pay)| pay)
}

/// A form's "Maximum: …", later in the passage of `minimum` or in the next.
fn maximum_after(minimum: &Sum, passages: &[Passage<'_>]) -> Option<f64> {
    passages.iter().take(2).find_map(|passage| {
        let is_labelled = |sum: &Sum| {
            passage.words.has_before(
                passage.words.index_at(sum.range.start),
                4,
                phrases!("maximum, max"),
            )
        };
        money::find(passage.text())
            .into_iter()
            .find(|sum| sum.low > minimum.low && is_labelled(sum))
            .map(|sum| sum.low)
    })
}

/// The words around a sum.
struct Place<'w, 'a> {
    words: &'w Words<'a>,
    /// The first word that may describe it.
    from: usize,
    start: usize,
    end: usize,
    /// A short line just above, such as a field's name.
    above: Option<&'w Words<'a>>,
    heading: Option<&'w Words<'a>>,
}

impl<'w, 'a> Place<'w, 'a> {
    fn of(
        words: &'w Words<'a>,
        sum: &Sum,
        from: usize,
        above: Option<&'w Words<'a>>,
        heading: Option<&'w Words<'a>>,
    ) -> Self {
        let (start, end) = (
            words.index_at(sum.range.start),
            words.index_at(sum.range.end),
        );
        Self {
            words,
            from: from.max(start.saturating_sub(REACH)).min(start),
            start,
            end,
            above,
            heading,
        }
    }

    /// How many words back the nearest of `phrases` stands.
    fn distance_back(&self, phrases: &Phrases) -> Option<usize> {
        let has = |reach| self.words.has_before(self.start, reach, phrases);
        has(self.start - self.from).then(|| (1..=REACH).find(|&reach| has(reach)))?
    }

    /// Whether the words right after the sum, before any "plus" or comma, hold one of `phrases`.
    fn is_followed_by(&self, phrases: &Phrases) -> bool {
        const REACH: usize = 5;
        let breaks = |&index: &usize| {
            let gap = self.words.gap(index);
            gap.contains([',', ';', '(', '|', '&', '$', '—'])
                || gap.contains('+') && gap.starts_with(' ')
                || self.words.get(index.wrapping_sub(1)).ends_with('+') && index > self.end
                || phrases!("plus, and, with, depending, based, doe, commensurate, or")
                    .lists(self.words.get(index))
        };
        let end = (self.end..self.end + REACH)
            .find(breaks)
            .unwrap_or(self.end + REACH);
        self.words.has_in(self.end..end, phrases)
    }

    fn judge(&self, sum: &Sum, location: Option<&str>) -> Option<(i32, Pay)> {
        let (named, other) = (self.distance_back(&PAY), self.distance_back(&NOT_PAY));
        let named_after =
            self.is_followed_by(phrases!("salary, base, ote, compensation, pay, wage"));
        let is_other = other
            .is_some_and(|other| named.map_or(other <= 12, |named| other < named && other <= 4));
        let is_range = sum.high.is_some();
        let other_follows =
            self.is_followed_by(&NOT_PAY) && !(is_range && named.is_some_and(|named| named <= 4));
        if !named_after && (is_other || other_follows) {
            return None;
        }
        let names_pay = |words: Option<&Words<'_>>| {
            words
                .is_some_and(|words| words.has(&PAY) && !words.has(phrases!("bonus, equity range")))
        };
        let opens = self.start <= 6;
        let named_above = opens && names_pay(self.above);
        let is_named = named.is_some() || named_after || named_above;
        let currency = match sum.currency {
            Some(DOLLAR) => Some(self.dollar(location)),
            // With no sign, only a figure right beside the word is pay.
            None if named.is_some_and(|named| named <= 3)
                || named_after
                || self.start == 0 && named_above =>
            {
                self.unsigned(sum, location)?
            }
            None => return None,
            code => code,
        };
        let period = sum
            .period
            .or_else(|| self.period_in_words(sum))
            .or_else(|| implied_period(sum, currency));
        if !is_plausible(sum, currency, period) {
            return None;
        }
        let is_total = self.distance_back(&TOTAL).is_some_and(|total| total <= 8)
            && self.distance_back(phrases!("base")).is_none()
            || self.is_followed_by(phrases!("ote, total, on target"));
        let is_substantial = sum.low >= least_living(period);
        let score = [
            (is_named, 4),
            (!is_named && names_pay(self.heading) && is_substantial, 2),
            (is_range, 2),
            (sum.period.is_some() && is_substantial, 2),
            (
                !is_named
                    && is_substantial
                    && (sum.period.is_some() || is_range && (opens || sum.low >= YEARLY_FROM)),
                1,
            ),
            (is_total, -2),
            (sum.currency.is_none(), -1),
        ];
        let up_to = self
            .words
            .has_just_before(self.start, phrases!("up to, upto, maximum of, max"));
        let from = self.words.has_just_before(
            self.start,
            phrases!("from, starting at, starts at, at least, minimum of"),
        );
        let pay = Pay {
            min: Some(sum.low).filter(|_| is_range || !up_to),
            max: sum.high.or(Some(sum.low).filter(|_| !from)),
            currency: currency.map(str::to_owned),
            period,
        };
        Some((
            score
                .iter()
                .filter(|(holds, _)| *holds)
                .map(|(_, points)| points)
                .sum(),
            pay,
        ))
    }

    /// The currency of a figure with no sign, if it looks like pay at all.
    fn unsigned(&self, sum: &Sum, location: Option<&str>) -> Option<Option<&'static str>> {
        let is_money = sum.period == Some(Period::Hour)
            && !self.words.has_after(self.end, 3, phrases!("week, shift*"))
            || sum.low >= YEARLY_FROM && sum.scale < 1e6;
        let in_states = location.is_some_and(|place| {
            Words::new(place).has(phrases!(
                "united states, usa, us, new york, nyc, san francisco, los angeles, seattle, \
                 boston, chicago"
            )) || place.rsplit_once(", ").is_some_and(|(_, state)| {
                state.len() == 2
                    && state != "UK"
                    && state.bytes().all(|byte| byte.is_ascii_uppercase())
            })
        });
        (is_money && !self.words.get(self.start).starts_with("401"))
            .then(|| in_states.then(|| self.dollar(location)))
    }

    /// Which dollar a bare "$" is.
    fn dollar(&self, location: Option<&str>) -> &'static str {
        let countries = [
            ("USD", phrases!("usd, us, u s, usa, united states")),
            (
                "CAD",
                phrases!(
                    "cad, canada, toronto, montreal, ontario canada, british columbia, alberta, \
                     quebec, ottawa, calgary"
                ),
            ),
            (
                "AUD",
                phrases!("aud, australia, sydney, brisbane, nsw, vic, qld, superannuation"),
            ),
            ("NZD", phrases!("nzd, new zealand, auckland")),
            ("SGD", phrases!("sgd, singapore")),
        ];
        let place = Words::new(location.unwrap_or(""));
        let nearby = countries
            .iter()
            .find(|(_, names)| self.words.has_in(self.from..self.end + 4, names));
        nearby
            .or_else(|| countries.iter().find(|(_, names)| place.has(names)))
            .map_or("USD", |(code, _)| code)
    }

    /// "The hourly rate is…", unless the size of the sum belies it.
    fn period_in_words(&self, sum: &Sum) -> Option<Period> {
        let named = |word: &str| {
            money::period_named(word).filter(|_| word.ends_with("ly") || word.starts_with("annu"))
        };
        let own = (self.from..self.start).rev().find_map(|index| {
            let word = self.words.get(index);
            named(word).or_else(|| {
                money::period_named(word).filter(|_| {
                    self.words.get(index.wrapping_sub(1)) == "per"
                        || self.words.get(index + 1) == "rate"
                })
            })
        });
        own.or_else(|| self.above?.iter().find_map(named))
            .filter(|&period| is_plausible(sum, sum.currency, Some(period)))
    }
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
    currency.is_none_or(|code| {
        [
            DOLLAR, "USD", "EUR", "GBP", "CAD", "AUD", "NZD", "CHF", "SGD",
        ]
        .contains(&code)
    })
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::posting::tests::posting_with;

    fn pay(text: &str) -> Option<(Option<f64>, Option<f64>, Option<Period>)> {
        posting_with(text)
            .pay
            .map(|pay| (pay.min, pay.max, pay.period))
    }

    #[test]
    fn base_pay_is_chosen_over_the_sums_around_it() {
        let want = Some((Some(61_000.0), Some(74_000.0), Some(Period::Year)));
        for text in [
            "A $20,000 signing bonus and a salary of $61,000 to $74,000.",
            "OTE: $100-130k\nBase: $61-74k",
            "Min salary: $61,000\nMax salary: $74,000",
            "Compensation\n\n$61,000 - $74,000 + equity",
            "We pay between $61k and $74k, with a $900 yearly book allowance.",
        ] {
            assert_eq!(pay(text), want, "{text}");
        }
    }

    #[test]
    fn open_ends_and_unwritten_periods() {
        assert_eq!(
            pay("Pay: up to $24"),
            Some((None, Some(24.0), Some(Period::Hour)))
        );
        assert_eq!(
            pay("The monthly salary starts at €3,100."),
            Some((Some(3100.0), None, Some(Period::Month)))
        );
        assert_eq!(
            pay("A short contract at £380 per day."),
            Some((Some(380.0), Some(380.0), Some(Period::Day)))
        );
        assert_eq!(
            pay("Salary: $3,100"),
            Some((Some(3100.0), Some(3100.0), None))
        );
    }

    #[test]
    fn other_sums_are_not_pay() {
        for text in [
            "We closed a $12M round.",
            "You will own a budget of $200,000 - $400,000 a year.",
            "Tuition help of $5,250 per year.",
            "Competitive salary and a 401k.",
            "Night shifts earn an extra $6 an hour.",
            "Deals run from $50k-$90k.",
            "The shop turns over £19,000 a week.",
        ] {
            assert_eq!(pay(text), None, "{text}");
        }
    }

    #[test]
    fn a_bare_dollar_is_the_local_one() {
        let posting = posting_with("Location: Halifax, Canada\nSalary: $70,000");
        assert_eq!(
            posting.pay.and_then(|pay| pay.currency).as_deref(),
            Some("CAD")
        );
    }
}
