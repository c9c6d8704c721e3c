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
        if let Some(sum) = sums.last_mut()
            && let Some(range) = as_range(text, sum, &next)
        {
            *sum = range;
        } else {
            sums.push(next);
        }
    }
    sums
}

/// The range from `sum` to `next`, if `text` writes them as one.
fn as_range(text: &str, sum: &Sum, next: &Sum) -> Option<Sum> {
    let is_open = sum.high.is_none() || is_midpoint(&text[sum.range.end..]);
    if !is_open || !links(text.get(sum.range.end..next.range.start).unwrap_or("-")) {
        return None;
    }
    let (mut low, mut high) = (sum.low, next.low);
    // "110-140k": the multiplier is written once.
    if sum.scale == 1.0 && low * next.scale <= high {
        low *= next.scale;
    }
    // "$60-70,000"
    if next.scale == 1.0 && low < 1000.0 && high >= low * 1000.0 {
        low *= 1000.0;
    }
    if next.scale == 1.0 && high < low {
        high *= sum.scale;
    }
    let currencies = sum.currency.into_iter().chain(next.currency);
    (high >= low).then(|| Sum {
        range: sum.range.start..next.range.end,
        low,
        high: Some(high),
        currency: currencies.min_by_key(|&code| code == DOLLAR),
        period: next.period.or(sum.period),
        scale: sum.scale.max(next.scale),
    })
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
    let after_unit = spaced.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let unit = &spaced[..spaced.len() - after_unit.len()];
    let scale = match unit.to_ascii_lowercase().as_str() {
        "k" | "thousand" => 1e3,
        "lpa" | "lakh" | "lakhs" => 1e5,
        "m" | "mm" | "mn" | "mil" | "million" => 1e6,
        "b" | "bn" | "billion" | "t" | "trillion" => 1e9,
        _ => 1.0,
    };
    let rest = if scale == 1.0 { after } else { after_unit };
    let after_plus = rest.strip_prefix('+');
    let after_plus = after_plus.filter(|rest| !rest.trim_start().starts_with('$'));
    let (code, rest) = currency_after(after_plus.unwrap_or(rest), sign.is_some());
    let currency = code.filter(|&code| code != DOLLAR).or(sign).or(code);
    let in_lakhs = unit.eq_ignore_ascii_case("lpa");
    Some(Sum {
        range: lead..text.len() - rest.len(),
        low: (value(&text[figure])? * scale * 100.0).round() / 100.0,
        high: None,
        currency: currency.or(in_lakhs.then_some("INR")),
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
    let value: f64 = format!("{digits}.{cents}").parse().ok()?;
    value.is_finite().then_some(value)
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
    let codes = CODES.split_whitespace().map(|code| (code, code));
    for (sign, code) in codes.chain(signs) {
        if let Some(rest) = inner.strip_prefix(sign)
            && !rest.starts_with(char::is_alphanumeric)
        {
            return (Some(code), rest);
        }
    }
    (None, text)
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
    use crate::posting::provenance::salary_line;

    fn spelled(sum: &Sum) -> String {
        let high = sum.high.map_or(String::new(), |high| format!(" - {high}"));
        let amount = format!("{}{high}", sum.low);
        salary_line(&amount, sum.currency, sum.period.map(Period::label))
    }

    #[test]
    fn amounts_are_read_however_they_are_written() {
        for (text, want) in [
            ("$72.5-90K", "72500 - 90000 $"),
            ("$19.25/hr to $21/hr", "19.25 - 21 $ per hour"),
            ("48.000 - 56.000 € per year", "48000 - 56000 EUR per year"),
            ("CHF 95'000", "95000 CHF"),
            ("12 000 PLN monthly", "12000 PLN per month"),
            ("$80,000 – $95,000 CAD", "80000 - 95000 CAD"),
            ("£31,000 p.a.", "31000 GBP per year"),
            ("8-12 LPA", "800000 - 1200000 INR per year"),
        ] {
            let sums: Vec<_> = find(text).iter().map(spelled).collect();
            assert_eq!(sums, [format!("Salary: {want}")], "{text}");
        }
    }
}
