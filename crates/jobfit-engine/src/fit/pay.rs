//! Layer 6: the most that a posting pays in a year, against the person's floor.

use jobfit_base::text::{fence, grouped};

use super::{
    PayCheck, Penalty,
    profile::{Profile, UnlistedPay},
};
use crate::posting::{EmploymentType, Pay, Period, Posting};

/// A ceiling this far under the floor, or less, is a small penalty.
const SMALL_SHORTFALL_PERCENT: f64 = 10.0;
/// An amount with no period is taken for a year's pay from here up.
const LOWEST_BARE_SALARY: f64 = 15_000.0;

pub fn check(posting: &Posting, profile: &Profile) -> PayCheck {
    let unchecked = |category, rationale: &str| PayCheck {
        target_floor: profile.target_floor,
        ..PayCheck::new(category, rationale)
    };
    let Some(floor) = profile.target_floor else {
        let why = "The profile sets no pay floor, so pay was not checked.";
        return unchecked(Penalty::None, why);
    };
    match yearly(posting, &profile.currency, floor) {
        Ok(pay) => compare(&pay, floor, &profile.currency),
        Err(why) => {
            let quote = posting.quotes.pay.as_deref();
            let source = quote.map(|quote| format!(": {}", fence::quote(quote)));
            let why = format!("{why}{}.", source.unwrap_or_default());
            match profile.unlisted_pay {
                UnlistedPay::Note => unchecked(Penalty::None, &why),
                UnlistedPay::Demote => unchecked(
                    Penalty::ModerateToLarge,
                    &format!("{why} The profile says to demote for that."),
                ),
            }
        }
    }
}

struct Yearly {
    amount: f64,
    /// False for "from X", where the amount is the least that is paid.
    is_ceiling: bool,
    period: Period,
}

/// The posting's top figure for a year, or why there is none to compare.
fn yearly(posting: &Posting, currency: &str, floor: f64) -> Result<Yearly, String> {
    let pay = posting.pay.as_ref();
    let listed = pay.and_then(|pay| Some((pay, pay.max.or(pay.min)?)));
    let (pay, top) = listed.ok_or("Pay is not listed")?;
    let incomparable = |why: &str| format!("Pay is not comparable, because {why}");
    if let Some(other) = pay.currency.as_deref()
        && !other.eq_ignore_ascii_case(currency)
    {
        // A saved page may hold any text where the code belongs.
        let is_code = other.len() == 3 && other.bytes().all(|letter| letter.is_ascii_uppercase());
        let other = if is_code { other } else { "another currency" };
        let why = format!("it is in {other} and the floor is in {currency}");
        return Err(incomparable(&why));
    }
    let period = period(pay, top)
        .ok_or_else(|| incomparable("the posting does not say what period it is for"))?;
    if has_unknown_hours(posting, period) {
        let why = format!("it is by the {} for part-time work", period.label());
        return Err(incomparable(&why));
    }
    let amount = (top * periods_a_year(period)).round();
    if pay.max.is_none() && amount < floor {
        return Err(incomparable("it starts under the floor and has no ceiling"));
    }
    Ok(Yearly {
        amount,
        is_ceiling: pay.max.is_some(),
        period,
    })
}

impl Posting {
    /// The lowest and highest figure that it lists, for a year; none if they cannot be made yearly.
    pub fn yearly_pay(&self) -> Option<(f64, f64)> {
        let pay = self.pay.as_ref()?;
        let (low, high) = (pay.min.or(pay.max)?, pay.max.or(pay.min)?);
        let times =
            periods_a_year(period(pay, high).filter(|&period| !has_unknown_hours(self, period))?);
        Some((low * times, high * times))
    }
}

fn has_unknown_hours(posting: &Posting, period: Period) -> bool {
    posting.employment_type == Some(EmploymentType::PartTime) && period <= Period::Day
}

fn period(pay: &Pay, top: f64) -> Option<Period> {
    pay.period
        .or((top >= LOWEST_BARE_SALARY).then_some(Period::Year))
}

/// Assumes full-time work: 40 hours in five days a week, for 52 weeks.
fn periods_a_year(period: Period) -> f64 {
    match period {
        Period::Hour => 2080.0,
        Period::Day => 260.0,
        Period::Week => 52.0,
        Period::Month => 12.0,
        Period::Year => 1.0,
    }
}

fn compare(pay: &Yearly, floor: f64, currency: &str) -> PayCheck {
    let shortfall = floor - pay.amount;
    let category = if shortfall <= 0.0 {
        Penalty::None
    } else if shortfall * 100.0 <= floor * SMALL_SHORTFALL_PERCENT {
        Penalty::Small
    } else {
        Penalty::ModerateToLarge
    };
    // Rounded up, so that a shortfall just over the limit never reads as the limit itself.
    let percent = (shortfall * 100.0 / floor).ceil();
    let against = if shortfall <= 0.0 {
        "which meets".to_owned()
    } else {
        format!("{percent}% under")
    };
    let basis = match pay.period {
        Period::Year => String::new(),
        period => format!(" ({} {}s)", grouped(periods_a_year(period)), period.label()),
    };
    let bound = if pay.is_ceiling { "up to" } else { "at least" };
    PayCheck {
        meets_floor: Some(shortfall <= 0.0),
        target_floor: Some(floor),
        posting_ceiling: Some(pay.amount),
        category,
        rationale: format!(
            "Pays {bound} {} {currency} a year{basis}, {against} the floor of {}.",
            grouped(pay.amount),
            grouped(floor)
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paying(min: Option<f64>, max: Option<f64>, currency: &str, period: Period) -> Posting {
        let pay = Pay {
            min,
            max,
            currency: Some(currency.into()),
            period: Some(period),
        };
        Posting {
            pay: Some(pay),
            ..Posting::default()
        }
    }

    fn floor(unlisted_pay: UnlistedPay) -> Profile {
        Profile {
            target_floor: Some(104_000.0),
            unlisted_pay,
            ..Profile::default()
        }
    }

    #[test]
    fn the_annualised_ceiling_sets_the_penalty() {
        for (top, period, ceiling, category) in [
            (50.0, Period::Hour, 104_000.0, Penalty::None),
            (400.0, Period::Day, 104_000.0, Penalty::None),
            (1_999.0, Period::Week, 103_948.0, Penalty::Small),
            (7_800.0, Period::Month, 93_600.0, Penalty::Small),
            (93_599.0, Period::Year, 93_599.0, Penalty::ModerateToLarge),
        ] {
            let posting = paying(Some(1.0), Some(top), "USD", period);
            let result = check(&posting, &floor(UnlistedPay::Note));
            assert_eq!(
                (result.posting_ceiling, result.category),
                (Some(ceiling), category)
            );
            assert_eq!(result.meets_floor, Some(category == Penalty::None));
        }
    }

    #[test]
    fn the_reason_shows_the_sum() {
        let posting = paying(None, Some(45.0), "USD", Period::Hour);
        assert_eq!(
            check(&posting, &floor(UnlistedPay::Note)).rationale,
            "Pays up to 93,600 USD a year (2,080 hours), 10% under the floor of 104,000."
        );
    }

    #[test]
    fn what_cannot_be_compared_demotes_only_on_request() {
        let mut part_time = paying(Some(20.0), Some(20.0), "USD", Period::Hour);
        part_time.employment_type = Some(EmploymentType::PartTime);
        let open_ended = paying(Some(60_000.0), None, "USD", Period::Year);
        for (posting, why) in [
            (Posting::default(), "not listed"),
            (paying(None, Some(200_000.0), "EUR", Period::Year), "in EUR"),
            (open_ended, "no ceiling"),
            (part_time, "part-time"),
        ] {
            let noted = check(&posting, &floor(UnlistedPay::Note));
            assert_eq!((noted.category, noted.meets_floor), (Penalty::None, None));
            assert!(noted.rationale.contains(why), "{}", noted.rationale);
            let demoted = check(&posting, &floor(UnlistedPay::Demote));
            assert_eq!(demoted.category, Penalty::ModerateToLarge);
        }
    }

    #[test]
    fn a_starting_figure_can_meet_the_floor() {
        let posting = paying(Some(110_000.0), None, "USD", Period::Year);
        let result = check(&posting, &floor(UnlistedPay::Demote));
        assert_eq!(result.meets_floor, Some(true));
        assert_eq!(result.category, Penalty::None);
    }

    #[test]
    fn no_floor_no_check() {
        let profile = Profile {
            unlisted_pay: UnlistedPay::Demote,
            ..Profile::default()
        };
        assert_eq!(check(&Posting::default(), &profile).category, Penalty::None);
    }
}
