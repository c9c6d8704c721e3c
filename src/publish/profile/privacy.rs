//! Keeps the phone number, street address and birth date out of a profile, wherever in it they
//! stand.

use jobfit_base::{
    error::{Error, Result},
    labels::labelled_enum,
};
use regex::Regex;
use serde_json::{Value, json};

use super::ProfileContent;

const WITHHELD: &str = "[withheld]";
/// The end of a phone number, which stays the same with or without its country and area codes.
const LOCAL_DIGITS: usize = 7;

const PHONE: &str = r"\B\+[0-9]{1,3}(?:[\ .()-]{0,2}[0-9]){7,12}\b
    | (?:\([0-9]{3}\)\ ?|\b[0-9]{3}[\ .-])[0-9]{3}[\ .-][0-9]{4}\b
    | \(?\b0[1-9][0-9]{0,3}\)?(?:[\ .-]?[0-9]){7,9}\b
    | (?i:\b(?:phone|tel|telephone|mobile|cell|whatsapp|(?:call|text)\ me(?:\ at|\ on)?))[:.\ ]+[(+]?[0-9](?:[\ .()-]{0,2}[0-9]){6,12}";
const STREET: &str = r"\b[0-9]{1,5}[A-Za-z]?,?\ (?:(?:[A-Z][a-z'.]*|[0-9]+(?:st|nd|rd|th))\ ){1,3}
      (?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Drive|Dr|Lane|Ln|Way|Court|Ct|Place|Terrace|Close|Crescent|Gardens)\b
      (?:[.,]*\ (?:Apt|Apartment|Suite|Unit|Flat)\.?\ [0-9A-Za-z]+)?
    | \b[A-Z][a-z]+(?u:strasse|straße|straat|weg|gatan)\ [0-9]{1,4}[a-z]?\b
    | (?im:^(?:home\ |street\ |postal\ )?address:)(?u:[^\n|]+)";
const BIRTH: &str = r"(?i)\b(?:date\ of\ birth|birth\ ?date|birthday|d\.?o\.?b\.?|born)(?:[:\ \t]+(?:on|in|the))*[:\ \t]+
    (?:[0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{1,4}|(?:[0-9]{1,2}(?:st|nd|rd|th)?\ (?:of\ )?)?(?:[a-z]{3,9}\.?,?\ )?(?:[0-9]{1,2}(?:st|nd|rd|th)?,?\ )?(?:19|20)[0-9]{2})";

labelled_enum! {
    /// A detail that stays out of every reply unless the owner opts in.
    #[non_exhaustive]
    pub enum PrivateDetail {
        /// The phone number.
        Phone = "phone",
        /// The street address. The town is not private.
        Address = "address",
        /// The date of birth.
        BirthDate = "birth-date",
    }
}

/// Drops the field of each detail that is not `shown`, and blanks it out in all free text.
pub(super) fn withhold(
    mut content: ProfileContent,
    shown: &[PrivateDetail],
) -> Result<ProfileContent> {
    let about = &mut content.profile;
    let mut own = Vec::new();
    let mut usual = Vec::new();
    if !shown.contains(&PrivateDetail::Phone) {
        let phone = about.contact.phone.take();
        own.extend(phone.as_deref().and_then(in_any_spacing));
        usual.push(PHONE);
    }
    if !shown.contains(&PrivateDetail::Address) {
        let address = about.contact.address.take().unwrap_or_default();
        own.extend(address.split([',', '\n']).filter_map(literal));
        usual.push(STREET);
    }
    if !shown.contains(&PrivateDetail::BirthDate) {
        // A bare year would also match the dates of jobs.
        let date = about.birth_date.take().filter(|date| date.len() > 4);
        own.extend(date.as_deref().and_then(literal));
        usual.push(BIRTH);
    }
    let usual = usual.iter().map(|pattern| format!("(?x-u:{pattern})"));
    let patterns = DetailPatterns {
        usual: any_of(usual.collect())?,
        own: any_of(own)?,
    };
    let mut value = json!(content);
    patterns.scrub(&mut value);
    serde_json::from_value(value).map_err(Error::internal)
}

struct DetailPatterns {
    /// The owner's own details, as the profile states them.
    own: Option<Regex>,
    /// What such details look like, for those that stand only in free text.
    usual: Option<Regex>,
}

impl DetailPatterns {
    fn scrub(&self, value: &mut Value) {
        match value {
            Value::String(text) => {
                // Links are full of numbers that are nobody's phone.
                let is_link = text.starts_with("http") && !text.contains(' ');
                for pattern in self.usual.iter().filter(|_| !is_link).chain(&self.own) {
                    *text = pattern.replace_all(text, WITHHELD).into_owned();
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.scrub(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.scrub(field)),
            _ => {}
        }
    }
}

fn any_of(patterns: Vec<String>) -> Result<Option<Regex>> {
    (!patterns.is_empty())
        .then(|| Regex::new(&patterns.join("|")).map_err(Error::internal))
        .transpose()
}

/// A pattern for `phone` with any separators, and with or without its country and area codes.
fn in_any_spacing(phone: &str) -> Option<String> {
    let digits: Vec<_> = phone.matches(|c: char| c.is_ascii_digit()).collect();
    let local = digits.get(digits.len().checked_sub(LOCAL_DIGITS)?..)?;
    Some(format!(
        "[+(]*(?:[0-9][ .()/-]{{0,2}}){{0,8}}{}",
        local.join("[ .()/-]{0,2}")
    ))
}

/// A pattern for `part` as it is written, if it has a number in it: a town or country is public.
fn literal(part: &str) -> Option<String> {
    let words: Vec<_> = part.split_whitespace().map(regex::escape).collect();
    (part.contains(|c: char| c.is_ascii_digit()) && part.trim().len() > 4)
        .then(|| format!("(?i:{})", words.join(" +")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn published(bio: &str, shown: &[PrivateDetail]) -> String {
        let mut content = ProfileContent::default();
        content.profile.contact.phone = Some("+44 7700 900123".to_owned());
        content.profile.contact.address = Some("Via Roma 14, Turin".to_owned());
        content.profile.bio = Some(bio.to_owned());
        withhold(content, shown).unwrap().profile.bio.unwrap()
    }

    #[test]
    fn details_in_free_text_are_withheld_unless_shown() {
        for (text, detail) in [
            ("447700900123", PrivateDetail::Phone),
            ("(555) 010-0199", PrivateDetail::Phone),
            ("+49 30 5550 1234", PrivateDetail::Phone),
            ("Tel: 5550199", PrivateDetail::Phone),
            ("via roma 14", PrivateDetail::Address),
            ("221 North Mill Lane, Apt 4", PrivateDetail::Address),
            ("Born on 3 March 1988", PrivateDetail::BirthDate),
            ("DOB: 03/04/1988", PrivateDetail::BirthDate),
        ] {
            let bio = format!("Chef, {text}, Turin");
            assert_eq!(published(&bio, &[]), "Chef, [withheld], Turin");
            assert_eq!(published(&bio, &[detail]), bio);
        }
    }

    #[test]
    fn other_numbers_stay() {
        for text in [
            "Fed 1,200,000 guests, 2019-2021, for +35% margin",
            "2021-03-01",
            "https://a.example/555-010-0199",
        ] {
            assert_eq!(published(text, &[]), text);
        }
    }
}
