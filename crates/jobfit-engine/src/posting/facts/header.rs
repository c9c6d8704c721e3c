//! Title, company and location: the first lines of a posting, or its labelled fields.

use super::is_field;
use crate::posting::{
    lexicon::{ASKS, JOB_NOUNS},
    outline::{Passage, Role, is_section_heading},
    words::{Phrases, Words, is_blank, phrases},
};

const LONGEST_TITLE: usize = 20;
const LONGEST_NAME: usize = 9;
/// Title, company, location and a line of other details.
const MOST_LINES: usize = 4;

static PLACES: Phrases = Phrases::new(
    "remote, hybrid, onsite, on site, anywhere, worldwide, global, office, hq, headquarters, \
     metropolitan, metro, metroplex, bay area, area, united states, usa, us, u s, united kingdom, \
     uk, canada, australia, new zealand, ireland, germany, france, spain, portugal, italy, \
     netherlands, belgium, poland, sweden, norway, denmark, finland, switzerland, austria, india, \
     singapore, japan, korea, china, philippines, indonesia, malaysia, brazil, mexico, argentina, \
     israel, europe, emea, apac, latam, americas, north america, new york, nyc, san francisco, \
     los angeles, chicago, boston, seattle, austin, denver, atlanta, dallas, houston, miami, \
     washington, london, manchester, dublin, paris, berlin, munich, amsterdam, madrid, barcelona, \
     lisbon, stockholm, zurich, toronto, vancouver, montreal, sydney, melbourne, bangalore, \
     bengaluru, tokyo, seoul, dubai, tel aviv",
);
static NOT_A_PLACE: Phrases = Phrases::new(
    "remote, remotely, hybrid, onsite, on, site, in, person, office, hq, headquarters, fully, \
     100, only, first, friendly, based, work, from, home, full, part, time, position, role, \
     anywhere, one, location, flexible, the, or, and",
);
static COMPANY_FORMS: Phrases = Phrases::new(
    "inc, llc, llp, ltd, plc, pllc, gmbh, corp, corporation, company, group, associates, \
     partners, services, solutions, university, college, school, hospital, bank, foundation, \
     agency, institute, department, council, p c, p a",
);

/// What the top of a posting says.
#[derive(Debug, Default)]
pub(in crate::posting) struct Header<'a> {
    pub title: Option<&'a str>,
    pub company: Option<&'a str>,
    /// The place, and the words it stands in.
    pub location: Option<(&'a str, &'a str)>,
    /// How many passages the opening lines hold.
    pub length: usize,
}

pub(in crate::posting) fn read<'a>(text: &'a str, passages: &[Passage<'a>]) -> Header<'a> {
    let mut header = Header::default();
    let mut lines = Vec::new();
    for paragraph in passages
        .chunk_by(|a, b| a.segment.paragraph == b.segment.paragraph)
        .take(MOST_LINES)
    {
        let (first, last) = (&paragraph[0], &paragraph[paragraph.len() - 1]);
        let line = &text[first.segment.range.start..last.segment.range.end];
        let words = Words::new(line);
        let is_title = lines.is_empty();
        let is_prose = words.opens_with(phrases!(
            "we, we're, you, our, this, are you, must, sign in, join"
        )) || line.ends_with(':')
            || words.len() > 6 && line.ends_with(['.', '!', '?']);
        let asks = last.role == Role::Requirement
            && (words.opens_with(&ASKS) || words.has(phrases!("years, required")))
            && !(is_title && words.has(&JOB_NOUNS) && !words.has(phrases!("years, experience as")));
        if words.len()
            > if is_title {
                LONGEST_TITLE
            } else {
                LONGEST_NAME + 3
            }
            || first.segment.is_bulleted()
            || is_prose
            || asks
            || is_section_heading(&words)
        {
            break;
        }
        let gap_above = lines.len() > 1
            && text[..first.segment.range.start]
                .lines()
                .rev()
                .nth(usize::from(
                    !text[..first.segment.range.start].ends_with('\n'),
                ))
                .is_some_and(|above| above.trim_matches(is_blank).is_empty());
        if gap_above && !is_place(&words) {
            break;
        }
        header.length += paragraph.len();
        lines.push((
            line,
            first.label > 0
                && (!is_title
                    || first.words.has_in(
                        0..first.label,
                        phrases!("title, position, role, location, company"),
                    )),
        ));
    }
    let field = |names| {
        let index = (0..passages.len()).find(|&index| {
            passages[index].role != Role::Heading && is_field(passages, index, names)
        })?;
        let passage = &passages[index];
        (passage.words.len() <= passage.label + LONGEST_TITLE)
            .then(|| (passage.value(), passage.text()))
    };
    let exact_field = |names| {
        let is_named = |passage: &&Passage<'_>| {
            passage.label > 0 && passage.words.phrase_at(0, names) == Some(passage.label)
        };
        passages
            .iter()
            .find(is_named)
            .filter(|passage| passage.words.len() <= LONGEST_TITLE)
            .map(Passage::value)
    };
    header.title = lines
        .first()
        .filter(|(_, labelled)| !labelled)
        .map(|(line, _)| *line)
        .or_else(|| exact_field(phrases!("title, job title, position, position title, role")));
    let details: Vec<&str> = lines
        .iter()
        .skip(1)
        .filter(|(_, labelled)| !labelled)
        .flat_map(|(line, _)| line.split(['·', '•', '\t']))
        .map(|part| part.trim_matches(is_blank))
        .filter(|part| {
            !part.is_empty()
                && !Words::new(part).has(phrases!("full time, part time, ago, applicants, posted"))
                && !part.contains(['$', '£', '€'])
        })
        .collect();
    // Under a company's name comes the place, however little known.
    let place = details
        .iter()
        .rposition(|part| is_place(&Words::new(part)))
        .or(
            (details.len() == 2 && lines.len() == 3 && !details[1].ends_with(['.', '!']))
                .then_some(1),
        );
    header.company = exact_field(phrases!(
        "company, company name, employer, organization, organisation"
    ))
    .or_else(|| {
        details
            .first()
            .copied()
            .filter(|name| place != Some(0) && Words::new(name).len() <= LONGEST_NAME)
    });
    header.location = place
        .map(|index| (details[index], details[index]))
        .or_else(|| field(phrases!("location, locations, based in")));
    header
}

fn is_place(words: &Words<'_>) -> bool {
    let has_region = (1..words.len()).any(|index| {
        let word = words.slice(index..index + 1);
        words.gap(index).contains(',') && word.starts_with(char::is_uppercase)
    });
    // "Join us!" names no country.
    let is_slogan = words.source().ends_with(['!', '?']);
    (words.has(&PLACES) || has_region)
        && !is_slogan
        && !words.has(&COMPANY_FORMS)
        && !words.has(&JOB_NOUNS)
}

/// The places in a location line, without words such as "Hybrid".
pub(super) fn places(location: &str) -> Vec<String> {
    let mut places: Vec<String> = Vec::new();
    let parts = location
        .split([';', '|', '/', '(', ')', '·', '•', '—', '–'])
        .flat_map(|part| part.split(" or "))
        .flat_map(|part| part.split(" - "));
    for part in parts.take(LONGEST_TITLE) {
        let words = Words::new(part);
        let names = |index: &usize| {
            let is_state = words.gap(*index).contains(',')
                && words
                    .slice(*index..index + 1)
                    .chars()
                    .all(char::is_uppercase);
            is_state || !NOT_A_PLACE.lists(words.get(*index))
        };
        let (Some(first), Some(last)) =
            ((0..words.len()).find(names), (0..words.len()).rfind(names))
        else {
            continue;
        };
        let place = words.slice(first..last + 1);
        if place.starts_with(char::is_uppercase)
            && !words.has(phrases!("days, day, week"))
            && !places.iter().any(|known| known == place)
        {
            places.push(place.to_owned());
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use crate::posting::Posting;

    fn top(lines: &str) -> [Option<String>; 3] {
        let posting = Posting::parse(&format!("{lines}\n\nRequirements\n- Two years of baking\n"))
            .expect("a posting");
        [posting.title, posting.company, posting.location]
    }

    #[test]
    fn the_opening_lines_and_labelled_fields_give_the_same() {
        let want = ["Baker", "Crumb & Sons, Inc.", "Dayton, OH"].map(|text| Some(text.to_owned()));
        assert_eq!(top("Baker\nCrumb & Sons, Inc.\nDayton, OH"), want);
        assert_eq!(
            top("# Baker\n\nCrumb & Sons, Inc. · Dayton, OH · 2 days ago"),
            want
        );
        assert_eq!(
            top("Job title: Baker\nCompany: Crumb & Sons, Inc.\nLocation: Dayton, OH"),
            want
        );
    }

    #[test]
    fn a_place_is_not_taken_for_the_company() {
        assert_eq!(
            top("Baker\nDayton, OH"),
            [Some("Baker".into()), None, Some("Dayton, OH".into())]
        );
        assert_eq!(top("Baker\nCome and bake with us!")[2], None);
    }

    #[test]
    fn places_are_listed_without_the_arrangement() {
        assert_eq!(
            super::places("Hybrid in Salem, OR (3 days a week) / Leeds or Remote - Canada"),
            ["Salem, OR", "Leeds", "Canada"]
        );
    }
}
