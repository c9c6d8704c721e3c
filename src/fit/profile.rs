//! What the person wants from a job: `candidate_profile.yaml`.
//!
//! An absent key switches its check off, so a key or value that cannot be read is an error, never a default.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{self, SeqAccess, Visitor},
};

use crate::{
    Result,
    config::yaml,
    posting::Workplace,
    text::{fold, regex},
};

const DEFAULT_CURRENCY: &str = "USD";
/// A lower figure is an hourly rate, or thousands without their `k`.
const LOWEST_YEARLY_PAY: f64 = 1000.0;
const CURRENCY_SIGNS: [(&str, &str); 4] = [("€", "EUR"), ("£", "GBP"), ("₹", "INR"), ("¥", "JPY")];
const CURRENCY_CODES: &str = "AED ARS AUD BDT BGN BRL CAD CHF CLP CNY COP CRC CZK DKK DOP EGP ETB EUR GBP GEL GHS HKD \
    HUF IDR ILS INR ISK JMD JOD JPY KES KRW KWD KZT LKR MAD MXN MYR NGN NOK NPR NZD OMR PEN PHP PKR PLN QAR RON RSD RUB \
    RWF SAR SEK SGD THB TND TRY TWD TZS UAH UGX USD UYU VND XAF XOF ZAR BHD AMD AZN BAM BOB BWP BYN DZD GTQ IQD MDL MKD \
    MUR PYG TTD UZS ZMW";

/// The person's preferences. The default checks nothing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Profile {
    /// The least yearly pay.
    pub target_floor: Option<f64>,
    /// An ISO 4217 code.
    pub currency: String,
    pub unlisted_pay: UnlistedPay,
    /// The acceptable arrangements, most wanted first.
    pub workplace: Vec<Workplace>,
    /// Where the person can go to an office, as written.
    pub locations: Vec<String>,
    pub needs_sponsorship: Option<bool>,
    pub has_clearance: Option<bool>,
    pub title_mapping_note: Option<String>,
}

/// What pay that is unlisted or not comparable costs a posting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum UnlistedPay {
    #[default]
    Note,
    Demote,
}

impl Default for Profile {
    fn default() -> Self {
        Written::default().into()
    }
}

impl Profile {
    /// Reads YAML or JSON that came from the file called `file_name`.
    pub fn parse(text: &str, file_name: &str) -> Result<Self> {
        let written: Written = yaml::parse(text, file_name)?;
        let of_floor = written.target_floor.as_ref().and_then(|floor| floor.0.currency);
        match (of_floor, &written.currency) {
            (Some(of_floor), Some(One(Currency(named)))) if of_floor != *named => {
                let line = text.lines().position(|line| line.split('#').next().is_some_and(|l| l.contains("currency")));
                Err(crate::Error::config(
                    format!(
                        "{file_name}, line {}: currency is {named}, but target_floor is in {of_floor}",
                        line.unwrap_or(0) + 1
                    ),
                    "Make the two agree, or write target_floor as a bare number.",
                ))
            }
            _ => Ok(written.into()),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "keys with values, such as `target_floor: 120000`")]
struct Written {
    target_floor: Option<One<Floor>>,
    currency: Option<One<Currency>>,
    unlisted_pay: Option<One<UnlistedPay>>,
    workplace: Option<Many<Vec<Workplace>>>,
    locations: Option<Many<PlaceName>>,
    needs_sponsorship: Option<One<bool>>,
    has_clearance: Option<One<bool>>,
    title_mapping_note: Option<String>,
}

impl From<Written> for Profile {
    fn from(written: Written) -> Self {
        let floor = written.target_floor.map(|One(floor)| floor);
        let currency = written.currency.map(|One(Currency(code))| code).or(floor.and_then(|floor| floor.currency));
        Self {
            target_floor: floor.map(|floor| floor.amount).filter(|&amount| amount > 0.0),
            currency: currency.unwrap_or(DEFAULT_CURRENCY).to_owned(),
            unlisted_pay: written.unlisted_pay.map(|One(choice)| choice).unwrap_or_default(),
            workplace: written.workplace.map(|Many(lists)| lists.concat()).unwrap_or_default(),
            locations: written.locations.into_iter().flat_map(|Many(names)| names).map(|name| name.0).collect(),
            needs_sponsorship: written.needs_sponsorship.map(|One(flag)| flag),
            has_clearance: written.has_clearance.map(|One(flag)| flag),
            title_mapping_note: written.title_mapping_note.filter(|note| !note.trim().is_empty()),
        }
    }
}

/// A value that is read from the text of one YAML scalar, whichever type YAML took it for.
trait Scalar: Sized {
    const EXPECTED: &'static str;

    fn read(text: &str) -> Option<Self>;
}

#[derive(Clone, Copy)]
struct Floor {
    amount: f64,
    currency: Option<&'static str>,
}

impl Scalar for Floor {
    const EXPECTED: &'static str = "a year's pay, such as 120000 or 120k";

    fn read(text: &str) -> Option<Self> {
        let text = fold(text);
        let parts = regex!(
            r"^([^0-9-]*?) ?([0-9]+(?:[,._' ][0-9]{2,3})*?)(?:[.,]([0-9]{1,2}))? ?(?:([km])(?-u:\b))?\+?( ?[^0-9/]*?)(?: ?(?:/|per |a ) ?(?:year|yr|annum)| yearly| annually)?$"
        )
        .captures(&text)?;
        let whole: String = parts[2].chars().filter(char::is_ascii_digit).collect();
        let number: f64 = format!("{whole}.{}", parts.get(3).map_or("0", |cents| cents.as_str())).parse().ok()?;
        let scale = match parts.get(4).map(|suffix| suffix.as_str()) {
            Some("k") => 1e3,
            Some("m") => 1e6,
            _ => 1.0,
        };
        // Many currencies are dollars, so the sign alone leaves the choice to `currency`.
        let unit = format!("{}{}", &parts[1], &parts[5]).replace(['$', ' '], "");
        let currency = if unit.is_empty() { None } else { Some(Currency::read(&unit)?.0) };
        let amount = (number * scale).round();
        (amount.is_finite() && (amount == 0.0 || amount >= LOWEST_YEARLY_PAY)).then_some(Self { amount, currency })
    }
}

struct Currency(&'static str);

impl Scalar for Currency {
    const EXPECTED: &'static str = "a currency code, such as USD, EUR or GBP";

    fn read(text: &str) -> Option<Self> {
        let name = text.trim().to_uppercase();
        let other_names = [("$", DEFAULT_CURRENCY), ("US$", "USD"), ("EURO", "EUR"), ("EUROS", "EUR")];
        let named = CURRENCY_SIGNS.into_iter().chain(other_names).find(|(sign, _)| *sign == name).map(|(_, code)| code);
        named.or_else(|| CURRENCY_CODES.split_whitespace().find(|code| *code == name)).map(Self)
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
        let names = text.split([',', '/', ';', '>']).map(|name| name.replace(|c: char| !c.is_alphanumeric(), ""));
        let arrangement = |name: String| match name.as_str() {
            "remote" | "fullyremote" | "remoteonly" | "wfh" | "workfromhome" => Some(Workplace::Remote),
            "hybrid" => Some(Workplace::Hybrid),
            "onsite" | "office" | "inoffice" | "intheoffice" | "inperson" | "officebased" => Some(Workplace::Onsite),
            _ => None,
        };
        names.filter(|name| !name.is_empty()).map(arrangement).collect()
    }
}

struct PlaceName(String);

impl Scalar for PlaceName {
    const EXPECTED: &'static str = "the name of a town, state or country";

    fn read(text: &str) -> Option<Self> {
        text.contains(char::is_alphabetic).then(|| Self(text.trim().to_owned()))
    }
}

/// One scalar. It is checked while the parser stands on it, so that an error carries its line.
struct One<T>(T);

/// A list of scalars, or one scalar in place of the list.
struct Many<T>(Vec<T>);

struct Reader<T> {
    takes_list: bool,
    item: PhantomData<T>,
}

impl<'de, T: Scalar> Visitor<'de> for Reader<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
        let value =
            T::read(text).ok_or_else(|| E::custom(format!("`{text}` cannot be used; write {}", T::EXPECTED)))?;
        Ok(vec![value])
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Vec<T>, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Vec<T>, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Vec<T>, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Vec<T>, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        if !self.takes_list {
            return Err(de::Error::invalid_type(de::Unexpected::Seq, &self));
        }
        let mut items = Vec::new();
        while let Some(item) = list.next_element::<Option<One<T>>>()? {
            items.extend(item.map(|One(item)| item));
        }
        Ok(items)
    }
}

impl<'de, T: Scalar> Deserialize<'de> for One<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // As text, because YAML reads the European 60.000 as the number sixty.
        let mut values = deserializer.deserialize_str(Reader { takes_list: false, item: PhantomData })?;
        values.pop().map(Self).ok_or_else(|| de::Error::custom(format!("expected {}", T::EXPECTED)))
    }
}

impl<'de, T: Scalar> Deserialize<'de> for Many<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Reader { takes_list: true, item: PhantomData }).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::posting::Workplace::{Hybrid, Onsite, Remote};

    fn read(text: &str) -> Profile {
        Profile::parse(text, "p.yaml").unwrap_or_else(|error| panic!("{text}: {error}"))
    }

    #[test]
    fn a_floor_is_read_however_it_is_written() {
        for floor in
            ["150000", "150k", "150 K", "\"$150,000\"", "$150k+", "150_000", "150.000", "150 000", "150000.00", "0.15m"]
        {
            assert_eq!(read(&format!("target_floor: {floor}")).target_floor, Some(150_000.0), "{floor}");
        }
        for (text, floor, currency) in [
            ("target_floor: £62.5k a year", 62_500.0, "GBP"),
            ("target_floor: 90,000 CAD", 90_000.0, "CAD"),
            ("target_floor: 900000 MXN", 900_000.0, "MXN"),
            ("target_floor: ₹12,00,000", 1_200_000.0, "INR"),
            ("target_floor: $90k/yr\ncurrency: aud", 90_000.0, "AUD"),
        ] {
            let profile = read(text);
            assert_eq!((profile.target_floor, profile.currency.as_str()), (Some(floor), currency), "{text}");
        }
    }

    #[test]
    fn lists_may_be_single_values_and_json_is_read_too() {
        assert_eq!(read("workplace: Remote").workplace, [Remote]);
        assert_eq!(read("workplace: hybrid, in office").workplace, [Hybrid, Onsite]);
        assert_eq!(read("locations: Denver, CO").locations, ["Denver, CO"]);
        let profile = read(r#"{"workplace":["On-site","remote"],"has_clearance":"No","needs_sponsorship":true}"#);
        assert_eq!(profile.workplace, [Onsite, Remote]);
        assert_eq!((profile.has_clearance, profile.needs_sponsorship), (Some(false), Some(true)));
    }

    #[test]
    fn blank_values_and_the_example_check_nothing() {
        assert_eq!(read("target_floor:\nworkplace: []\nlocations:\nhas_clearance: null"), Profile::default());
        assert_eq!(read(include_str!("../../candidate_profile.example.yaml")), Profile::default());
    }

    #[test]
    fn a_mistake_names_its_line_and_the_fix() {
        for (line, fix) in [
            ("target_flor: 90000", "target_floor"),
            ("target_floor: 45", "a year's pay"),
            ("target_floor: -90000", "a year's pay"),
            ("target_floor: 6000 a month", "a year's pay"),
            ("target_floor: 90k-120k", "a year's pay"),
            ("target_floor: [90000]", "a year's pay"),
            ("currency: UDS", "USD"),
            ("currency: USD\ntarget_floor: €50,000", "agree"),
            ("workplace: [remote, hybird]", "remote, hybrid or onsite"),
            ("unlisted_pay: ignore", "note or demote"),
            ("has_clearance: maybe", "true or false"),
            ("locations: [80202]", "town"),
        ] {
            let text = format!("# mine\nneeds_sponsorship: no\n{line}\n");
            let error = Profile::parse(&text, "p.yaml").unwrap_err().to_string();
            assert!(error.starts_with("p.yaml, line 3:") && error.contains(fix), "{line}: {error}");
        }
    }
}
