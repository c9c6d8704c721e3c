//! Academic degrees, as resumes and postings name them.

use std::ops::Range;

use DegreeLevel::{Associate, Bachelor, Doctorate, HighSchool, Master};
use serde::{Deserialize, Serialize};

/// A level of education. A higher level meets a lower one.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum DegreeLevel {
    /// A secondary school diploma or its equivalent.
    HighSchool,
    /// A two-year degree.
    Associate,
    /// A first university degree.
    Bachelor,
    /// A master's degree, MBA included.
    Master,
    /// A research or professional doctorate.
    Doctorate,
}

impl DegreeLevel {
    /// The level as it reads in a sentence.
    pub fn label(self) -> &'static str {
        match self {
            Self::HighSchool => "high school diploma",
            Self::Associate => "associate degree",
            Self::Bachelor => "bachelor's degree",
            Self::Master => "master's degree",
            Self::Doctorate => "doctorate",
        }
    }
}

/// Abbreviations that mean nothing else, without their dots.
const PLAIN: [(DegreeLevel, &str); 5] = [
    (HighSchool, "ged hsd hsed hiset gcse gcses abitur"),
    (Associate, "aas adn hnd"),
    (
        Bachelor,
        "bsc beng btech bsn bscn bba bfa bcom bcomm barch bpharm bsw bsee bsme bsce bscs bsba \
         basc llb bmus bdes licenciatura laurea",
    ),
    (
        Master,
        "msc meng mtech msn mba emba mfa mcom march mpharm msw msee msme mscs masc llm mphil mres \
         mlis macc mdiv",
    ),
    (
        Doctorate,
        "phd dphil edd psyd pharmd dnp dvm dmd mbbs mbchb drph",
    ),
];

/// Abbreviations that are also states, products, job titles or words.
const AMBIGUOUS: [(DegreeLevel, &str); 4] = [
    (Associate, "aa as asn aos"),
    (Bachelor, "bs ba be bca bse bas bed ab"),
    (Master, "ms ma me med mph mpa mha mpp mca mse mps march llm"),
    (Doctorate, "md jd do dds dpt otd dsc scd"),
];

const STATE_CODES: &str = "ma md me ms ab";

/// How the names of fields of study begin.
const FIELD_STEMS: &str = "account actuar administrat aero agri anthropol applied architect art bio business chem civil \
     commerce communicat comput counsel crimin culinary cyber data dent design divinity econom \
     educat electr engineer english environment financ fine general geo graphic health histor \
     hospitality human industrial informat international journalis kinesio law liberal library \
     linguist literature logistic management marketing material math mechanic media medic music \
     neuro nursing nutrition occupational operations organi pharm philosoph physic politic \
     professional psycholog public quantitative related relevant scien social sociolog software \
     speech statistic stem strateg supply teaching techn theolog";

/// Words after which a level names people or a place of work: "high school students".
const NOT_A_DEGREE_NEXT: &str = "student students teacher teachers principal campus athletes \
                                 youth classroom curriculum coach tournament party thesis intern \
                                 interns internship";

/// One word of the text.
struct Word<'a> {
    raw: &'a str,
    /// In lower case, without dots and apostrophes.
    key: String,
    range: Range<usize>,
    /// What stands between the previous word and this one, trimmed of spaces.
    before: &'a str,
}

/// Every degree that `text` names, in order, with the words that name it.
pub fn find(text: &str) -> Vec<(DegreeLevel, Range<usize>)> {
    let words = words(text);
    let at_a_school = words
        .iter()
        .any(|word| has("university college institute gpa", &word.key));
    let (mut found, mut unspecified) = (Vec::new(), None);
    let mut at = 0;
    while at < words.len() {
        let hit =
            spelled_out(&words, at).or_else(|| Some((abbreviated(&words, at, at_a_school)?, 1)));
        match hit {
            Some((level, length)) => found.push((
                level,
                words[at].range.start..words[at + length - 1].range.end,
            )),
            None if is_unspecified_degree(&words, at) => {
                unspecified = unspecified.or(Some(words[at].range.clone()))
            }
            None => {}
        }
        at += hit.map_or(1, |(_, length)| length);
    }
    // "A degree in physics" means a first degree, unless the text says which.
    if found.iter().all(|(level, _)| *level == HighSchool) {
        found.extend(unspecified.map(|range| (Bachelor, range)));
        found.sort_by_key(|(_, range)| range.start);
    }
    found
}

/// Whether `word` can begin the name of a field of study.
pub(crate) fn begins_field(word: &str) -> bool {
    let word = word.to_lowercase();
    has("cs ee mis", &word) || FIELD_STEMS.split(' ').any(|stem| word.starts_with(stem))
}

fn has(table: &str, key: &str) -> bool {
    table.split(' ').any(|entry| entry == key)
}

fn level_in(tables: &[(DegreeLevel, &str)], key: &str) -> Option<DegreeLevel> {
    tables
        .iter()
        .find(|(_, table)| has(table, key))
        .map(|(level, _)| *level)
}

fn words(text: &str) -> Vec<Word<'_>> {
    let mut words: Vec<Word<'_>> = Vec::new();
    for run in text
        .split(|c: char| !c.is_alphanumeric() && !".'’".contains(c))
        .flat_map(unglue)
    {
        let raw = run.trim_matches(['.', '\'', '’']);
        if raw.is_empty() {
            continue;
        }
        let start = raw.as_ptr().addr() - text.as_ptr().addr();
        let key: String = raw
            .chars()
            .filter(|c| c.is_alphanumeric())
            .flat_map(char::to_lowercase)
            .collect();
        let before = text[words.last().map_or(0, |last| last.range.end)..start].trim_matches(' ');
        let end = start + raw.len();
        // "Ph. D" and "B. Com" are one word.
        if let Some(last) = words
            .last_mut()
            .filter(|last| before == "." && has("b m ph", &last.key))
        {
            let joined = format!("{}{key}", last.key);
            if level_in(&PLAIN, &joined).is_some() || has("bs ba ms ma", &joined) {
                (last.raw, last.key, last.range.end) = (&text[last.range.start..end], joined, end);
                continue;
            }
        }
        words.push(Word {
            raw,
            key,
            range: start..end,
            before,
        });
    }
    words
}

/// Parts a degree from the word that pasting glued to its front: "RequirementsBachelor's".
fn unglue(run: &str) -> [&str; 2] {
    let at = ["Bachelor", "Master", "Associate", "High", "College"]
        .iter()
        .find_map(|word| run.rfind(word));
    run.split_at(at.unwrap_or(0)).into()
}

fn key<'a>(words: &'a [Word<'_>], at: usize) -> &'a str {
    words.get(at).map_or("", |word| &word.key)
}

/// A degree written in words from `at`, and how many words name it.
fn spelled_out(words: &[Word<'_>], at: usize) -> Option<(DegreeLevel, usize)> {
    let (previous, next, third) = (
        key(words, at.wrapping_sub(1)),
        key(words, at + 1),
        key(words, at + 2),
    );
    let is_degree = |word: &str| word.starts_with("degree");
    let of_a_field = has("of in", next) && (begins_field(third) || is_acronym(words, at + 2));
    let (level, length) = match key(words, at) {
        "high" | "secondary" if next == "school" && previous != "post" => (HighSchool, 2),
        "secondary" | "general"
            if has("education educational equivalency", next)
                && has("diploma development", third) =>
        {
            (HighSchool, 3)
        }
        "hs" if has("diploma degree graduate grad", next) || next == "ged" || third == "ged" => {
            (HighSchool, 1)
        }
        "highschool" => (HighSchool, 1),
        "higher" | "senior" if next == "secondary" && third != "school" => (HighSchool, 2),
        "associate" | "associates" => {
            let of_a_kind = has("of in", next)
                && has(
                    "art arts science applied nursing general occupational",
                    third,
                );
            let possessive = words[at].raw.contains(['\'', '’'])
                && (next.is_empty() || has("in or of from", next));
            let opens = at == 0 && next == "in" && begins_field(third);
            let named = is_degree(next)
                || is_degree(third) && next == "level"
                || of_a_kind
                || possessive
                || opens;
            (named || is_listed_with_degree(words, at)).then_some((Associate, 1))?
        }
        "bachelor" | "bachelors" | "baccalaureate" if previous != "international" => (Bachelor, 1),
        "master" | "masters" if !has("scrum web post quarter", previous) => {
            let plural = key(words, at) == "masters";
            let possessive = words[at].raw.contains(['\'', '’']);
            let ends = words.get(at + 1).is_none_or(|word| !word.before.is_empty());
            // "Grid Masters" and "mosaic masters" are something else.
            let is_unqualified = at == 0
                || !words[at].before.is_empty()
                || has(
                    "a an or and with has have hold holds preferred required completed",
                    previous,
                );
            let asked = has(
                "in or preferred required level prepared from is desired",
                next,
            ) || begins_field(next);
            let named = is_degree(next)
                || of_a_field
                || possessive
                || plural && is_unqualified && (ends || asked);
            (named || is_listed_with_degree(words, at)).then_some((Master, 1))?
        }
        "doctorate" | "doctorates" | "doctoral" if previous != "post" => (Doctorate, 1),
        "doctor" if next == "of" => (Doctorate, 1),
        "juris" if next.starts_with("doctor") => (Doctorate, 2),
        "medical" | "law" | "terminal" if is_degree(next) => (Doctorate, 2),
        "graduate" | "postgraduate" | "advanced" if is_degree(next) => (
            if previous == "under" {
                Bachelor
            } else {
                Master
            },
            2,
        ),
        "college" | "university" | "undergraduate" | "honours" if is_degree(next) => (Bachelor, 2),
        years @ ("2" | "two" | "4" | "four") if has("year yr years", next) => {
            let last = (at + 2..at + 5).find(|&i| {
                !has(
                    "college university technical undergraduate or",
                    key(words, i),
                )
            })?;
            let level = if has("2 two", years) {
                Associate
            } else {
                Bachelor
            };
            is_degree(key(words, last)).then_some((level, last + 1 - at))?
        }
        _ => return None,
    };
    let about_others = words
        .get(at + length)
        .is_some_and(|w| w.before.is_empty() && has(NOT_A_DEGREE_NEXT, &w.key));
    (!about_others).then_some((level, length))
}

fn is_acronym(words: &[Word<'_>], at: usize) -> bool {
    words
        .get(at)
        .is_some_and(|word| word.raw == "IT" || word.raw == "HR" || word.raw == "AI")
}

/// Whether the word at `at` is one of several degrees: "BS/MS", "Associate or Bachelor's".
fn is_listed_with_degree(words: &[Word<'_>], at: usize) -> bool {
    let names_degree = |i: usize| {
        words.get(i).is_some_and(|word| {
            has("bachelor bachelors masters doctorate", &word.key)
                || word.key != "march" && word.key != "llm" && level_in(&PLAIN, &word.key).is_some()
                || is_capitalised(word.raw)
                    && has("bs ba ms ma md do jd aa as", &word.key)
                    && word.key != words[at].key
        })
    };
    let joined = |i: usize| {
        words
            .get(i)
            .is_some_and(|word| matches!(word.before, "/" | "./" | "," | ".,"))
    };
    let (back, two_back) = (at.wrapping_sub(1), at.wrapping_sub(2));
    joined(at + 1) && names_degree(at + 1)
        || joined(at) && names_degree(back)
        || has("or and", key(words, at + 1)) && names_degree(at + 2)
        || key(words, back) == "or" && names_degree(two_back)
}

/// Written as an abbreviation, with two capitals or more: "MS", "MEd", but not "Ms" or "March".
fn is_capitalised(raw: &str) -> bool {
    raw.chars().filter(char::is_ascii_uppercase).count() >= 2
}

fn abbreviated(words: &[Word<'_>], at: usize, at_a_school: bool) -> Option<DegreeLevel> {
    let word = &words[at];
    let short = word.key.as_str();
    let singular = word
        .raw
        .strip_suffix('s')
        .filter(|rest| rest.len() > 2)
        .and(short.strip_suffix('s'));
    let Some(level) = level_in(&AMBIGUOUS, short) else {
        return level_in(&PLAIN, short)
            .or_else(|| level_in(&PLAIN, singular.filter(|s| has("phd mba", s))?));
    };
    if !is_capitalised(word.raw) || word.raw == "MARCH" {
        return None;
    }
    let (next, third) = (key(words, at + 1), key(words, at + 2));
    let are_initials = short == "be"
        && next != "in"
        && !begins_field(next)
        && words.get(at + 1).is_some_and(|word| word.before == ".");
    if word.raw.contains('.') {
        return (!are_initials).then_some(level);
    }
    let in_a_field = next == "in"
        && (begins_field(third) || is_acronym(words, at + 2) || third == "a" && short != "md");
    // "LLM" is far more often a language model.
    if short == "llm" {
        return words
            .iter()
            .skip(at)
            .take(6)
            .any(|word| has("law laws taxation degree", &word.key))
            .then_some(level);
    }
    let after_school = has(
        "university college institute",
        key(words, at.wrapping_sub(1)),
    );
    let after_town = has(STATE_CODES, short) && word.before == "," && !after_school;
    if has("degree degrees hons", next) || in_a_field && (!after_town || third != "a") {
        return Some(level);
    }
    if is_listed_with_degree(words, at) {
        return Some(level);
    }
    let is_word = has("as be me do med bed", short);
    let named = begins_field(next)
        && !(is_word && at > 0)
        && !(short == "ms" && has("teams project", third));
    let asked = next == "or" && has("equivalent higher above", third)
        || has("required preferred from", next) && has("bs ba ms jd mph mpa mha dpt dds", short);
    let leads_entry = at == 0 && at_a_school && !has("office word excel", next);
    (!after_town && (named || !is_word && (asked || leads_entry))).then_some(level)
}

/// "Degree in physics" or "an engineering degree", but not "a high degree of care".
fn is_unspecified_degree(words: &[Word<'_>], at: usize) -> bool {
    let (previous, next) = (key(words, at.wrapping_sub(1)), key(words, at + 1));
    key(words, at) == "degree"
        && next != "of"
        && !has("no high some without non", previous)
        && (next == "in" || begins_field(previous) && words[at].before.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn levels(text: &str) -> Vec<DegreeLevel> {
        find(text).into_iter().map(|(level, _)| level).collect()
    }

    #[test]
    fn each_level_is_found_in_its_usual_spellings() {
        let spellings: [(DegreeLevel, &[&str]); 5] = [
            (
                HighSchool,
                &[
                    "High school diploma",
                    "GED",
                    "HS diploma",
                    "General Education Diploma",
                ],
            ),
            (
                Associate,
                &[
                    "Associate's degree",
                    "Associates in Arts",
                    "AAS, Welding",
                    "ADN",
                    "A.S.",
                    "2-year degree",
                ],
            ),
            (
                Bachelor,
                &[
                    "B.S. Physics",
                    "BSc (Hons)",
                    "BEng",
                    "BSN",
                    "B. Com.",
                    "Bachelors",
                    "What you needBachelor's degree",
                    "BA, History",
                    "BS required",
                    "a four-year college degree",
                    "college degree",
                    "Degree in geology",
                    "BS\tOakmere University",
                ],
            ),
            (
                Master,
                &[
                    "MBA",
                    "Masters",
                    "Master of Fine Arts",
                    "MS in Statistics",
                    "M.Ed.",
                    "a graduate degree",
                ],
            ),
            (
                Doctorate,
                &[
                    "Ph. D.",
                    "PhDs",
                    "JD from a law school",
                    "M.D.",
                    "MD, Oakmere University",
                    "PharmD",
                ],
            ),
        ];
        for (level, texts) in spellings {
            for text in texts {
                assert_eq!(levels(text), [level], "{text}");
            }
        }
    }

    #[test]
    fn alternatives_are_all_found() {
        assert_eq!(levels("BS/MS or PhD"), [Bachelor, Master, Doctorate]);
        assert_eq!(
            levels("Associate or Bachelor's degree in nursing"),
            [Associate, Bachelor]
        );
        assert_eq!(levels("MD or DO"), [Doctorate, Doctorate]);
        assert_eq!(levels("Bachelor or Master"), [Bachelor, Master]);
    }

    #[test]
    fn look_alikes_are_not_degrees() {
        for text in [
            "MS Office and MS SQL Server",
            "Certified Scrum Master",
            "Coach our Scrum Masters",
            "master data management",
            "Oakmere University, Boston, MA",
            "Based in Baltimore, MD in a hybrid role",
            "Sales Associate",
            "Checks each associate's timesheet",
            "Work with the BA and the testers",
            "Wiring to BS 7671",
            "Taught high school students",
            "post-doctoral fellow",
            "A high degree of care",
            "LLM engineering since MARCH 2023",
            "SUCH AS DATA ENTRY",
            "Speeds of 60 MPH",
            "Made by old masters in Delft",
            "Works for B.E. Lindqvist",
        ] {
            assert_eq!(levels(text), [], "{text}");
        }
    }

    #[test]
    fn the_range_covers_the_naming_words() {
        let text = "Zoë holds a 4-year degree and an M.Sc.";
        let named: Vec<_> = find(text)
            .into_iter()
            .map(|(_, range)| &text[range])
            .collect();
        assert_eq!(named, ["4-year degree", "M.Sc"]);
    }
}
