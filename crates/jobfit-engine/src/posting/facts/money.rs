//! Sums of money in a sentence: "$110-140k", "45.000 € brutto", "PKR 250,000 a month".

use std::ops::Range;

use jobfit_base::text::regex;

use crate::{
    language::{Tokens, is_blank, word_list},
    posting::Period,
};

const CODES: &str = "USD EUR GBP CAD AUD NZD SGD HKD CHF SEK NOK DKK PLN CZK HUF RON BGN INR PKR \
                     BDT LKR JPY CNY KRW TWD PHP IDR MYR THB VND AED SAR QAR ILS TRY ZAR NGN KES \
                     EGP BRL MXN COP ARS CLP UAH";
/// Longer signs first. The bare dollar is left to the job's location.
const SIGNS: [(&str, &str); 25] = [
    ("US$", "USD"),
    ("CA$", "CAD"),
    ("AU$", "AUD"),
    ("NZ$", "NZD"),
    ("HK$", "HKD"),
    ("MX$", "MXN"),
    ("C$", "CAD"),
    ("A$", "AUD"),
    ("S$", "SGD"),
    ("R$", "BRL"),
    ("$", DOLLAR),
    ("£", "GBP"),
    ("€", "EUR"),
    ("₹", "INR"),
    ("¥", "JPY"),
    ("₩", "KRW"),
    ("₱", "PHP"),
    ("₪", "ILS"),
    ("₦", "NGN"),
    ("zł", "PLN"),
    ("Rs.", "INR"),
    ("Rs", "INR"),
    ("RM", "MYR"),
    ("euros", "EUR"),
    ("dollars", DOLLAR),
];
pub(super) const DOLLAR: &str = "$";
/// The bytes after an amount in which its period may stand.
const PERIOD_REACH: usize = 48;

/// One amount, or a range of two.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sum {
    pub range: Range<usize>,
    pub low: f64,
    pub high: Option<f64>,
    pub currency: Option<&'static str>,
    pub period: Option<Period>,
    /// The multiplier that was written: 1000 for "k".
    pub scale: f64,
}

pub(super) fn find(text: &str) -> Vec<Sum> {
    let mut sums: Vec<Sum> = Vec::new();
    let figures = regex!(
        r"[0-9]{1,3}(?:[ \x{a0}\x{202f}\x{2009}][0-9]{3})+(?-u:\b)(?:[.,][0-9]{2}(?-u:\b))?|[0-9]+(?:[.,'’][0-9]+)*"
    );
    for figure in figures.find_iter(text) {
        let Some(next) = amount(text, figure.range()) else {
            continue;
        };
        match sums.last_mut() {
            Some(sum)
                if (sum.high.is_none() || is_midpoint(&text[sum.range.end..]))
                    && links(text.get(sum.range.end..next.range.start).unwrap_or("-")) =>
            {
                // "110-140k": the multiplier is written once.
                let low = if sum.scale == 1.0 && sum.low * next.scale <= next.low {
                    sum.low * next.scale
                } else {
                    sum.low
                };
                // "$60-70,000"
                let low = if low < 1000.0 && next.low >= low * 1000.0 && next.scale == 1.0 {
                    low * 1000.0
                } else {
                    low
                };
                let high = if next.scale == 1.0 && next.low < low {
                    next.low * sum.scale
                } else {
                    next.low
                };
                if high < low {
                    sums.push(next);
                    continue;
                }
                let currency = [sum.currency, next.currency]
                    .into_iter()
                    .flatten()
                    .min_by_key(|&code| code == DOLLAR);
                let (range, scale) = (sum.range.start..next.range.end, sum.scale.max(next.scale));
                *sum = Sum {
                    range,
                    low,
                    high: Some(high),
                    currency,
                    period: next.period.or(sum.period),
                    scale,
                };
            }
            _ => sums.push(next),
        }
    }
    sums
}

/// "$60k (min) – $70k (mid) – $80k (max)"
fn is_midpoint(after: &str) -> bool {
    after.trim_start_matches([' ', '(']).starts_with("mid")
}

/// Whether only a dash or "to", and perhaps a period, stands between two amounts.
fn links(between: &str) -> bool {
    if between.len() > PERIOD_REACH {
        return false;
    }
    let words = Tokens::new(between);
    let known = word_list!("pay.within_range");
    let has_link =
        between.contains(['-', '–', '—', '‑', '−', '~']) || words.has(word_list!("pay.range_link"));
    has_link && words.keys().all(|word| known.contains(word)) && !between.contains(['+', ';'])
}

fn amount(text: &str, figure: Range<usize>) -> Option<Sum> {
    let (before, after) = (&text[..figure.start], &text[figure.end..]);
    let (sign, lead) = currency_before(before);
    if sign.is_none() && before.ends_with(char::is_alphabetic)
        || after.trim_start_matches(' ').starts_with('%')
    {
        return None;
    }
    let spaced = after.trim_start_matches(is_blank);
    let unit = &spaced[..spaced.len()
        - spaced
            .trim_start_matches(|c: char| c.is_ascii_alphabetic())
            .len()];
    let scale = match unit.to_ascii_lowercase().as_str() {
        "k" | "thousand" => 1e3,
        "lpa" | "lakh" | "lakhs" => 1e5,
        "m" | "mm" | "mn" | "mil" | "million" => 1e6,
        "b" | "bn" | "billion" | "t" | "trillion" => 1e9,
        _ => 1.0,
    };
    let rest = if scale == 1.0 {
        after
    } else {
        &spaced[unit.len()..]
    };
    let (code, rest) = currency_after(
        rest.strip_prefix('+')
            .filter(|rest| !rest.trim_start().starts_with('$'))
            .unwrap_or(rest),
        sign.is_some(),
    );
    let in_lakhs = unit.eq_ignore_ascii_case("lpa");
    Some(Sum {
        range: lead..text.len() - rest.len(),
        low: (value(&text[figure])? * scale * 100.0).round() / 100.0,
        high: None,
        currency: code
            .filter(|&code| code != DOLLAR)
            .or(sign)
            .or(code)
            .or(in_lakhs.then_some("INR")),
        period: period_after(rest).or(in_lakhs.then_some(Period::Year)),
        scale,
    })
}

/// "1,234.50", "1.234,50", "1 234" and "12,00,000" all have their usual meaning.
fn value(figure: &str) -> Option<f64> {
    let (whole, cents) = match figure.rsplit_once(['.', ',']) {
        Some((whole, cents)) if cents.len() != 3 => (whole, cents),
        _ => (figure, "0"),
    };
    let digits: String = whole.chars().filter(char::is_ascii_digit).collect();
    format!("{digits}.{cents}")
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite())
}

/// The currency that ends `text`, and where it starts.
fn currency_before(text: &str) -> (Option<&'static str>, usize) {
    let ending = |text: &str, sign: &str| {
        let rest = text.trim_end_matches(is_blank).strip_suffix(sign)?;
        (!sign.starts_with(char::is_alphabetic) || !rest.ends_with(char::is_alphabetic))
            .then_some(rest.len())
    };
    let signed = SIGNS
        .iter()
        .find_map(|(sign, code)| Some((*code, ending(text, sign)?)));
    let rest = signed.map_or(text, |(_, start)| &text[..start]);
    let coded = CODES
        .split_whitespace()
        .find_map(|code| Some((code, ending(rest, code)?)));
    coded
        .or(signed)
        .map_or((None, text.len()), |(code, start)| (Some(code), start))
}

/// The currency that opens `text`, and what follows it.
fn currency_after(text: &str, has_sign: bool) -> (Option<&'static str>, &str) {
    let inner = text.trim_start_matches(|c| is_blank(c) || c == '(');
    let signs = SIGNS.iter().copied().filter(|_| !has_sign);
    let mut known = CODES
        .split_whitespace()
        .map(|code| (code, code))
        .chain(signs);
    let found = known.find_map(|(sign, code)| {
        let rest = inner
            .strip_prefix(sign)
            .filter(|rest| !rest.starts_with(char::is_alphanumeric))?;
        Some((Some(code), rest))
    });
    found.unwrap_or((None, text))
}

fn period_after(text: &str) -> Option<Period> {
    let words = Tokens::new(&text[..text.floor_char_boundary(PERIOD_REACH)]);
    let filler = word_list!("pay.before_period");
    let at = (0..words.len()).find(|&index| {
        !filler.contains(words.key(index))
            || words.key(index) == "a" && words.key_before(index) == "p"
    })?;
    if words.source()[..words.offset(at)].contains(['+', ';', ',']) {
        return None;
    }
    match words.key(at) {
        "a" | "pa" => Some(Period::Year),
        "h" | "ph" => Some(Period::Hour),
        word => period_named(word),
    }
}

pub(super) fn period_named(word: &str) -> Option<Period> {
    Some(match word {
        "hour" | "hourly" | "hr" | "hrly" => Period::Hour,
        "day" | "daily" => Period::Day,
        "week" | "weekly" | "wk" => Period::Week,
        "month" | "monthly" | "mo" | "mth" | "pcm" => Period::Month,
        "year" | "yearly" | "yr" | "annum" | "annual" | "annually" | "annualized"
        | "annualised" => Period::Year,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_read_however_they_are_written() {
        for (text, low, high, currency, period) in [
            ("$72.5-90K", 72_500.0, Some(90_000.0), DOLLAR, None),
            (
                "$19.25/hr to $21/hr",
                19.25,
                Some(21.0),
                DOLLAR,
                Some(Period::Hour),
            ),
            (
                "48.000 - 56.000 € per year",
                48_000.0,
                Some(56_000.0),
                "EUR",
                Some(Period::Year),
            ),
            ("CHF 95'000", 95_000.0, None, "CHF", None),
            (
                "12 000 PLN monthly",
                12_000.0,
                None,
                "PLN",
                Some(Period::Month),
            ),
            (
                "$80,000 – $95,000 CAD",
                80_000.0,
                Some(95_000.0),
                "CAD",
                None,
            ),
            ("£31,000 p.a.", 31_000.0, None, "GBP", Some(Period::Year)),
            (
                "8-12 LPA",
                800_000.0,
                Some(1_200_000.0),
                "INR",
                Some(Period::Year),
            ),
        ] {
            let sums: Vec<_> = find(text)
                .into_iter()
                .map(|sum| (sum.low, sum.high, sum.currency, sum.period))
                .collect();
            assert_eq!(sums, [(low, high, Some(currency), period)], "{text}");
        }
    }
}
