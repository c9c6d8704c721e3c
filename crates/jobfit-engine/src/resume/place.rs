//! Separates a place from the employer or school that it is written beside.

use super::words::{self, TitleLikeness, has, tidy};

const REGION_CODES: &str = "AL AK AZ AR CA CO CT DE DC FL GA HI ID IL IN IA KS KY LA ME MD MA MI \
                            MN MS MO MT NE NV NH NJ NM NY NC ND OH OK OR PA PR RI SC SD TN TX UT \
                            VT VA WA WV WI WY AB BC MB NB NS ON QC SK NSW VIC QLD ACT US USA UK \
                            UAE EU ST";
/// States, countries and the placeholders of templates, with `_` between words.
const REGIONS: &str = "alabama alaska arizona arkansas california colorado connecticut delaware florida georgia \
     hawaii idaho illinois indiana iowa kansas kentucky louisiana maine maryland massachusetts \
     michigan minnesota mississippi missouri montana nebraska nevada new_hampshire new_jersey \
     new_mexico new_york north_carolina north_dakota ohio oklahoma oregon pennsylvania \
     rhode_island south_carolina south_dakota tennessee texas utah vermont virginia washington \
     west_virginia wisconsin wyoming district_of_columbia d_c ontario quebec alberta \
     british_columbia new_south_wales victoria queensland england scotland wales northern_ireland \
     karnataka maharashtra tamil_nadu telangana united_states united_states_of_america u_s u_s_a \
     united_kingdom canada mexico brazil argentina chile colombia peru ireland france germany \
     deutschland spain portugal italy netherlands the_netherlands belgium switzerland austria \
     sweden norway denmark finland poland czechia czech_republic hungary romania bulgaria serbia \
     croatia greece turkey türkiye ukraine russia estonia lithuania israel egypt morocco nigeria \
     ghana kenya south_africa united_arab_emirates saudi_arabia qatar india pakistan bangladesh \
     sri_lanka nepal china hong_kong taiwan japan korea south_korea s_korea republic_of_korea \
     singapore malaysia indonesia philippines vietnam thailand australia new_zealand state \
     province country zip zipcode zip_code";
const TOWNS: &str = "city town any_city anytown location amsterdam atlanta austin baltimore bangalore barcelona \
     beijing bengaluru berlin birmingham boston bristol brooklyn brussels chennai chicago \
     copenhagen dallas delhi denver detroit dubai dublin edinburgh glasgow hamburg houston \
     hyderabad istanbul lagos leeds lisbon london los_angeles madrid manchester melbourne miami \
     milan minneapolis montreal mountain_view mumbai munich nairobi nashville new_delhi new_york \
     new_york_city nyc oslo palo_alto paris philadelphia phoenix pittsburgh portland prague pune \
     rome san_diego san_francisco san_jose seattle seoul shanghai stockholm sydney são_paulo \
     tel_aviv tokyo toronto vancouver vienna warsaw washington zurich";
const ARRANGEMENTS: &str = "remote hybrid onsite on_site online fully_remote work_from_home";
const MAX_TOWN_WORDS: usize = 3;
/// No address has more parts than this.
const MAX_PARTS: usize = 5;

/// A text without the place it ended in.
#[derive(Debug, PartialEq)]
pub(super) struct Placeless<'a> {
    pub rest: &'a str,
    /// A name that was taken for a town only because a region follows it. In "Larkfield, USA" it is
    /// really the employer.
    pub doubtful_town: Option<&'a str>,
    pub had_place: bool,
}

/// Whether all of `text` is a place.
pub(super) fn is_place(text: &str) -> bool {
    let stripped = strip(text);
    stripped.had_place && stripped.rest.is_empty()
}

/// Takes a trailing "Town, Region", "Remote" or the like off `text`.
pub(super) fn strip(text: &str) -> Placeless<'_> {
    let mut result = Placeless {
        rest: tidy(text),
        doubtful_town: None,
        had_place: false,
    };
    let mut expects_town = false;
    for _ in 0..MAX_PARTS {
        let (before, part) = last_part(result.rest);
        if part.is_empty() {
            break;
        } else if is_region(part) && !(expects_town && is_town(part)) {
            expects_town = result.rest[before.len()..].trim_start().starts_with(',');
        } else if is_town(part) || is_town_and_code(part) {
            expects_town = false;
        } else if let Some(name) = before_known_town(part, expects_town) {
            let rest = &result.rest[..words::offset(result.rest, name) + name.len()];
            result.rest = tidy(rest.strip_suffix(" in").unwrap_or(rest));
            result.had_place = true;
            break;
        } else if expects_town && could_be_town(part) {
            (result.doubtful_town, expects_town) = (Some(part), false);
        } else {
            break;
        }
        (result.rest, result.had_place) = (tidy(before), true);
    }
    result
}

fn last_part(text: &str) -> (&str, &str) {
    let bracket = text
        .rfind('(')
        .filter(|_| text.ends_with(')') || !text.contains(')'));
    let comma = text.rfind(',').filter(|&at| !text[at..].contains(')'));
    let dash = [" - ", "–", "—", " / "]
        .iter()
        .filter_map(|dash| text.rfind(dash))
        .max();
    let at = bracket.max(comma).max(dash).unwrap_or(0);
    (&text[..at], tidy(&text[at..]))
}

/// The words of `text` as the tables have them, without postal codes.
fn table_key(text: &str) -> String {
    let mut keys = words::keys(text);
    keys.retain(|key| !key.contains(|c: char| c.is_ascii_digit()) && !has("zip zipcode", key));
    keys.join("_")
}

fn is_region(text: &str) -> bool {
    let key = table_key(text);
    let code = |word: &str| has(REGION_CODES, word) && text.contains(word);
    has(REGIONS, &key)
        || key.to_uppercase().split('_').all(code)
        || key.is_empty() && text.len() > 4
        || key == "state_usa"
}

fn is_town(text: &str) -> bool {
    let key = table_key(text);
    let is_area = key.ends_with("_area")
        || key.ends_with("_metroplex")
        || key
            .strip_prefix("greater_")
            .is_some_and(|town| has(TOWNS, town));
    has(TOWNS, &key)
        || has(ARRANGEMENTS, &key)
        || is_area && words::title_likeness(text) != TitleLikeness::Strong
}

/// "Tulsa OK", "Remote USA".
fn is_town_and_code(text: &str) -> bool {
    text.rsplit_once(' ')
        .is_some_and(|(town, code)| has(REGION_CODES, code) && is_town(town))
}

fn could_be_town(text: &str) -> bool {
    text.split_whitespace().count() <= MAX_TOWN_WORDS
        && !words::is_organisation(text)
        && !text.ends_with(')')
        && words::title_likeness(text) != TitleLikeness::Strong
}

/// The name in "Larkfield Ltd Boston", where only a space stands before the town.
fn before_known_town(text: &str, region_follows: bool) -> Option<&str> {
    let spaces = text
        .rmatch_indices(' ')
        .take(MAX_TOWN_WORDS)
        .map(|(at, _)| at);
    let cut = spaces.filter(|&at| {
        let (name, town) = text.split_at(at);
        let last_word = words::keys(name).pop().unwrap_or_default();
        let placeholder = town.starts_with(" [") && (is_town(town) || is_region(town));
        let certain = is_town(town)
            && !has(words::CONNECTORS, &last_word)
            && (name.contains([' ', '[']) && town != " City");
        placeholder || region_follows && (certain || has(words::LEGAL_FORMS, &last_word))
    });
    cut.min().map(|at| &text[..at])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trailing_place_is_taken_off() {
        for (text, rest) in [
            ("Larkfield, Inc., Tulsa, OK 74101", "Larkfield, Inc."),
            ("Larkfield - Ghent, Belgium", "Larkfield"),
            ("Larkfield (Remote)", "Larkfield"),
            ("Larkfield Ltd Tulsa, OK", "Larkfield Ltd"),
            ("Larkfield, New York, NY", "Larkfield"),
            ("Harrogate, England, United Kingdom", ""),
            ("Greater Tulsa Area", ""),
            ("Salt Lake City, Utah", ""),
            ("Oakmere University, Canada", "Oakmere University"),
            ("Bank of London", "Bank of London"),
        ] {
            assert_eq!(strip(text).rest, rest, "{text}");
        }
    }

    #[test]
    fn an_unknown_town_may_be_an_employer() {
        assert_eq!(
            strip("Welder, Larkfield, USA").doubtful_town,
            Some("Larkfield")
        );
    }
}
