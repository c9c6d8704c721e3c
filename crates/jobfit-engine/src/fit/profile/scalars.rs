//! The profile's values, in the many ways that people write them.

use std::{fmt, marker::PhantomData};

use jobfit_base::{
    error::Result,
    text::{fold, regex},
};
use serde::{
    Deserialize, Deserializer,
    de::{self, SeqAccess, Visitor},
};

use super::{DEFAULT_CURRENCY, UnlistedPay};
use crate::posting::Workplace;

/// A lower figure is an hourly rate, or thousands without their `k`.
const LOWEST_YEARLY_PAY: f64 = 1000.0;
const CURRENCY_NAMES: [(&str, &str); 8] = [
    ("€", "EUR"),
    ("£", "GBP"),
    ("₹", "INR"),
    ("¥", "JPY"),
    ("$", DEFAULT_CURRENCY),
    ("US$", "USD"),
    ("EURO", "EUR"),
    ("EUROS", "EUR"),
];
const CURRENCY_CODES: &str = "AED ARS AUD BDT BGN BRL CAD CHF CLP CNY COP CRC CZK DKK DOP EGP ETB \
                              EUR GBP GEL GHS HKD HUF IDR ILS INR ISK JMD JOD JPY KES KRW KWD KZT \
                              LKR MAD MXN MYR NGN NOK NPR NZD OMR PEN PHP PKR PLN QAR RON RSD RUB \
                              RWF SAR SEK SGD THB TND TRY TWD TZS UAH UGX USD UYU VND XAF XOF ZAR \
                              BHD AMD AZN BAM BOB BWP BYN DZD GTQ IQD MDL MKD MUR PYG TTD UZS ZMW";

/// A value that is read from the text of one YAML scalar, whichever type YAML took it for.
trait Scalar: Sized {
    const EXPECTED: &'static str;

    fn read(text: &str) -> Option<Self>;
}

#[derive(Clone, Copy)]
pub(super) struct PayFloor {
    pub amount: f64,
    pub currency: Option<&'static str>,
}

impl Scalar for PayFloor {
    const EXPECTED: &'static str = "a year's pay, such as 120000 or 120k";

    fn read(text: &str) -> Option<Self> {
        let text = fold(text);
        let parts = regex!(
            r"^([^0-9-]*?) ?([0-9]+(?:[,._' ][0-9]{2,3})*?)(?:[.,]([0-9]{1,2}))? ?(?:([km])(?-u:\b))?\+?( ?[^0-9/]*?)(?: ?(?:/|per |a ) ?(?:year|yr|annum)| yearly| annually)?$"
        )
        .captures(&text)?;
        let whole: String = parts[2].chars().filter(char::is_ascii_digit).collect();
        let cents = parts.get(3).map_or("0", |cents| cents.as_str());
        let number: f64 = format!("{whole}.{cents}").parse().ok()?;
        let scale = match parts.get(4).map(|suffix| suffix.as_str()) {
            Some("k") => 1e3,
            Some("m") => 1e6,
            _ => 1.0,
        };
        // Many currencies are dollars, so the sign alone leaves the choice to `currency`.
        let unit = format!("{}{}", &parts[1], &parts[5]).replace(['$', ' '], "");
        let currency = if unit.is_empty() {
            None
        } else {
            Some(Currency::read(&unit)?.0)
        };
        let amount = (number * scale).round();
        (amount.is_finite() && (amount == 0.0 || amount >= LOWEST_YEARLY_PAY))
            .then_some(Self { amount, currency })
    }
}

pub(super) struct Currency(pub &'static str);

impl Scalar for Currency {
    const EXPECTED: &'static str = "a currency code, such as USD, EUR or GBP";

    fn read(text: &str) -> Option<Self> {
        let name = text.trim().to_uppercase();
        let codes = CURRENCY_CODES.split_whitespace().map(|code| (code, code));
        let mut names = CURRENCY_NAMES.into_iter().chain(codes);
        names.find_map(|(known, code)| (known == name).then_some(Self(code)))
    }
}

impl Scalar for UnlistedPay {
    const EXPECTED: &'static str = "note or demote";

    fn read(text: &str) -> Option<Self> {
        match fold(text).as_str() {
            "note" => Some(Self::Note),
            "demote" => Some(Self::Demote),
            _ => None,
        }
    }
}

impl Scalar for bool {
    const EXPECTED: &'static str = "true or false";

    fn read(text: &str) -> Option<Self> {
        match fold(text).as_str() {
            "true" | "yes" | "y" | "on" | "1" => Some(true),
            "false" | "no" | "n" | "off" | "0" => Some(false),
            _ => None,
        }
    }
}

impl Scalar for Vec<Workplace> {
    const EXPECTED: &'static str = "remote, hybrid or onsite";

    fn read(text: &str) -> Option<Self> {
        let text = fold(text).replace(" or ", ",").replace(" and ", ",");
        let names = text
            .split([',', '/', ';', '>'])
            .map(|name| name.replace(|c: char| !c.is_alphanumeric(), ""));
        let arrangement = |name: String| match name.as_str() {
            "remote" | "fullyremote" | "remoteonly" | "wfh" | "workfromhome" => {
                Some(Workplace::Remote)
            }
            "hybrid" => Some(Workplace::Hybrid),
            "onsite" | "office" | "inoffice" | "intheoffice" | "inperson" | "officebased" => {
                Some(Workplace::Onsite)
            }
            _ => None,
        };
        names
            .filter(|name| !name.is_empty())
            .map(arrangement)
            .collect()
    }
}

pub(super) struct PlaceName(pub String);

impl Scalar for PlaceName {
    const EXPECTED: &'static str = "the name of a town, state or country";

    fn read(text: &str) -> Option<Self> {
        text.contains(char::is_alphabetic)
            .then(|| Self(text.trim().to_owned()))
    }
}

/// One scalar. It is checked during parsing, so that an error carries its line.
pub(super) struct One<T>(pub T);

/// A list of scalars, or one scalar in place of the list.
pub(super) struct OneOrMany<T>(pub Vec<T>);

fn read_scalar<T: Scalar, E: de::Error>(text: &str) -> Result<T, E> {
    T::read(text)
        .ok_or_else(|| E::custom(format!("`{text}` cannot be used; write {}", T::EXPECTED)))
}

impl<'de, T: Scalar> Deserialize<'de> for One<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // As text, because YAML reads the European 60.000 as the number sixty.
        read_scalar(&String::deserialize(deserializer)?).map(Self)
    }
}

impl<'de, T: Scalar> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_any(OneOrManyVisitor(PhantomData))
            .map(Self)
    }
}

struct OneOrManyVisitor<T>(PhantomData<T>);

impl<'de, T: Scalar> Visitor<'de> for OneOrManyVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
        Ok(vec![read_scalar(text)?])
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Vec<T>, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element::<Option<One<T>>>()? {
            items.extend(item.map(|One(item)| item));
        }
        Ok(items)
    }
}
