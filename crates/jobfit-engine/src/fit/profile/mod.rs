//! What the person wants from a job: `candidate_profile.yaml`.
//!
//! An absent key switches its check off, so a key or value that cannot be read is an error, never a
//! default.

mod scalars;

use jobfit_base::{
    error::{Error, Result},
    yaml,
};
use serde::Deserialize;

use self::scalars::{Currency, One, OneOrMany, PayFloor, PlaceName};
use crate::posting::Workplace;

const DEFAULT_CURRENCY: &str = "USD";

/// The person's preferences. The default checks nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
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
pub enum UnlistedPay {
    #[default]
    Note,
    Demote,
}

impl Default for Profile {
    fn default() -> Self {
        ProfileFile::default().into()
    }
}

impl Profile {
    /// Reads YAML or JSON that came from the file called `file_name`.
    pub fn parse(text: &str, file_name: &str) -> Result<Self> {
        let file: ProfileFile = yaml::parse(text, file_name)?;
        let floor = file.target_floor.as_ref();
        if let Some(of_floor) = floor.and_then(|floor| floor.0.currency)
            && let Some(One(Currency(named))) = file.currency
            && of_floor != named
        {
            let mut lines = text.lines().filter_map(|line| line.split('#').next());
            let index = lines.position(|line| line.contains("currency"));
            let line = index.unwrap_or(0) + 1;
            let cause = format!("currency is {named}, but target_floor is in {of_floor}");
            return Err(Error::config(
                format!("{file_name}, line {line}: {cause}"),
                "Make the two agree, or write target_floor as a bare number.",
            ));
        }
        Ok(file.into())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ProfileFile {
    target_floor: Option<One<PayFloor>>,
    currency: Option<One<Currency>>,
    unlisted_pay: Option<One<UnlistedPay>>,
    workplace: Option<OneOrMany<Vec<Workplace>>>,
    locations: Option<OneOrMany<PlaceName>>,
    needs_sponsorship: Option<One<bool>>,
    has_clearance: Option<One<bool>>,
    title_mapping_note: Option<String>,
}

impl From<ProfileFile> for Profile {
    fn from(file: ProfileFile) -> Self {
        let floor = file.target_floor.map(|One(floor)| floor);
        let named = file.currency.map(|One(Currency(code))| code);
        let currency = named.or(floor.and_then(|floor| floor.currency));
        let amount = floor.map(|floor| floor.amount);
        let unlisted_pay = file.unlisted_pay.map(|One(choice)| choice);
        let workplace = file.workplace.map(|OneOrMany(lists)| lists.concat());
        let places = file.locations.map_or(Vec::new(), |OneOrMany(names)| names);
        Self {
            target_floor: amount.filter(|&amount| amount > 0.0),
            currency: currency.unwrap_or(DEFAULT_CURRENCY).to_owned(),
            unlisted_pay: unlisted_pay.unwrap_or_default(),
            workplace: workplace.unwrap_or_default(),
            locations: places.into_iter().map(|name| name.0).collect(),
            needs_sponsorship: file.needs_sponsorship.map(|One(flag)| flag),
            has_clearance: file.has_clearance.map(|One(flag)| flag),
            title_mapping_note: file
                .title_mapping_note
                .filter(|note| !note.trim().is_empty()),
        }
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
        for floor in [
            "150000",
            "150k",
            "150 K",
            "\"$150,000\"",
            "$150k+",
            "150_000",
            "150.000",
            "150 000",
            "150000.00",
            "0.15m",
        ] {
            let profile = read(&format!("target_floor: {floor}"));
            assert_eq!(profile.target_floor, Some(150_000.0), "{floor}");
        }
        for (text, floor, currency) in [
            ("target_floor: £62.5k a year", 62_500.0, "GBP"),
            ("target_floor: 90,000 CAD", 90_000.0, "CAD"),
            ("target_floor: 900000 MXN", 900_000.0, "MXN"),
            ("target_floor: ₹12,00,000", 1_200_000.0, "INR"),
            ("target_floor: $90k/yr\ncurrency: aud", 90_000.0, "AUD"),
        ] {
            let profile = read(text);
            assert_eq!(profile.target_floor, Some(floor), "{text}");
            assert_eq!(profile.currency, currency, "{text}");
        }
    }

    #[test]
    fn lists_may_be_single_values_and_json_is_read_too() {
        assert_eq!(read("workplace: Remote").workplace, [Remote]);
        assert_eq!(
            read("workplace: hybrid, in office").workplace,
            [Hybrid, Onsite]
        );
        assert_eq!(read("locations: NO").locations, ["NO"]);
        assert_eq!(read("locations: Denver, CO").locations, ["Denver, CO"]);
        let profile = read(
            r#"{"workplace":["On-site","remote"],"has_clearance":"No","needs_sponsorship":true}"#,
        );
        assert_eq!(profile.workplace, [Onsite, Remote]);
        assert_eq!(profile.has_clearance, Some(false));
        assert_eq!(profile.needs_sponsorship, Some(true));
    }

    #[test]
    fn blank_values_check_nothing() {
        assert_eq!(
            read("target_floor:\nworkplace: []\nlocations:\nhas_clearance: null"),
            Profile::default()
        );
    }

    #[test]
    fn a_repeated_key_is_refused_by_name() {
        let error = Profile::parse("currency: EUR\ncurrency: USD", "p.yaml").unwrap_err();
        assert!(error.message().contains("duplicate field `currency`"));
    }

    #[test]
    fn a_mistake_names_its_line_and_the_fix() {
        for (line, fix) in [
            ("target_flor: 90000", "target_floor"),
            ("target_floor: 45", "a year's pay"),
            ("target_floor: -90000", "a year's pay"),
            ("target_floor: 6000 a month", "a year's pay"),
            ("target_floor: 90k-120k", "a year's pay"),
            ("target_floor: [90000]", "a single value"),
            ("workplace: 3", "remote, hybrid or onsite"),
            ("currency: UDS", "USD"),
            ("currency: USD\ntarget_floor: €50,000", "agree"),
            ("workplace: [remote, hybird]", "remote, hybrid or onsite"),
            ("unlisted_pay: ignore", "note or demote"),
            ("has_clearance: maybe", "true or false"),
            ("locations: [80202]", "town"),
        ] {
            let text = format!("# mine\nneeds_sponsorship: no\n{line}\n");
            let error = Profile::parse(&text, "p.yaml").unwrap_err().to_string();
            assert!(
                error.starts_with("p.yaml, line 3:") && error.contains(fix),
                "{line}: {error}"
            );
        }
    }
}
