//! Academic degrees, as resumes and postings name them.

use std::ops::Range;

use DegreeLevel::{Associate, Bachelor, Doctorate, HighSchool, Master};
use serde::{Deserialize, Serialize};

use crate::language::{Tokens, word_list};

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

/// "LLM" is a degree only if law is named within this many words.
const LAW_REACH: usize = 6;

/// One word, with the parts of a dotted abbreviation joined: "Ph. D".
struct DegreeWord<'a> {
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
        .any(|word| word_list!("degrees.at_a_school").contains(&word.key));
    let (mut found, mut unspecified) = (Vec::new(), None);
    let mut at = 0;
    while at < words.len() {
        let hit =
            spelled_out(&words, at).or_else(|| Some((abbreviated(&words, at, at_a_school)?, 1)));
        if let Some((level, length)) = hit {
            let end = words[at + length - 1].range.end;
            found.push((level, words[at].range.start..end));
        } else if is_unspecified_degree(&words, at) {
            unspecified.get_or_insert(words[at].range.clone());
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
    Tokens::new(word).opens_with(word_list!("degrees.field"))
        && word.starts_with(char::is_alphabetic)
}

/// The level of an abbreviation that means nothing else.
fn plain_level(key: &str) -> Option<DegreeLevel> {
    [
        (HighSchool, word_list!("degrees.high_school")),
        (Associate, word_list!("degrees.associate")),
        (Bachelor, word_list!("degrees.bachelor")),
        (Master, word_list!("degrees.master")),
        (Doctorate, word_list!("degrees.doctorate")),
    ]
    .into_iter()
    .find_map(|(level, list)| list.contains(key).then_some(level))
}

/// The level of an abbreviation that may also be a state, a product, a job title or a word.
fn ambiguous_level(key: &str) -> Option<DegreeLevel> {
    [
        (Associate, word_list!("degrees.associate_or_other")),
        (Bachelor, word_list!("degrees.bachelor_or_other")),
        (Master, word_list!("degrees.master_or_other")),
        (Doctorate, word_list!("degrees.doctorate_or_other")),
    ]
    .into_iter()
    .find_map(|(level, list)| list.contains(key).then_some(level))
}

fn words(text: &str) -> Vec<DegreeWord<'_>> {
    let mut words: Vec<DegreeWord<'_>> = Vec::new();
    for token in Tokens::new(text).iter().filter(|token| token.text != "&") {
        let mut end = token.span.start;
        for raw in unglue(token.text).into_iter().filter(|raw| !raw.is_empty()) {
            let start = end;
            end += raw.len();
            let key = raw
                .to_lowercase()
                .replace(|c: char| !c.is_alphanumeric(), "");
            let gap = &text[words.last().map_or(0, |last| last.range.end)..start];
            if let Some(last) = words.last_mut()
                && is_one_abbreviation(&last.key, gap, &key)
            {
                (last.raw, last.range.end) = (&text[last.range.start..end], end);
                last.key += &key;
            } else {
                words.push(DegreeWord {
                    raw,
                    key,
                    range: start..end,
                    before: gap.trim_matches(' '),
                });
            }
        }
    }
    words
}

/// Whether two words with `gap` between them spell one degree: "M.Ed", "Ph. D", "B. Com".
fn is_one_abbreviation(first: &str, gap: &str, second: &str) -> bool {
    if gap.trim_matches(' ') != "." {
        return false;
    }
    let joined = [first, second].concat();
    if gap == "." {
        return plain_level(&joined).or(ambiguous_level(&joined)).is_some();
    }
    matches!(first, "b" | "m" | "ph")
        && (plain_level(&joined).is_some() || matches!(&*joined, "bs" | "ba" | "ms" | "ma"))
}

/// Splits a degree from the word that pasting glued to its front: "RequirementsBachelor's".
fn unglue(run: &str) -> [&str; 2] {
    let at = ["Bachelor", "Master", "Associate", "High", "College"]
        .iter()
        .find_map(|word| run.rfind(word));
    run.split_at(at.unwrap_or(0)).into()
}

fn key<'a>(words: &'a [DegreeWord<'_>], at: usize) -> &'a str {
    words.get(at).map_or("", |word| &word.key)
}

/// A degree written in words from `at`, and how many words name it.
fn spelled_out(words: &[DegreeWord<'_>], at: usize) -> Option<(DegreeLevel, usize)> {
    let previous = key(words, at.wrapping_sub(1));
    let (next, third) = (key(words, at + 1), key(words, at + 2));
    let is_degree = |word: &str| word.starts_with("degree");
    let of_a_field =
        matches!(next, "of" | "in") && (begins_field(third) || is_abbreviated_field(words, at + 2));
    let (level, length) = match key(words, at) {
        "high" | "secondary" if next == "school" && previous != "post" => (HighSchool, 2),
        "secondary" | "general"
            if matches!(next, "education" | "educational" | "equivalency")
                && matches!(third, "diploma" | "development") =>
        {
            (HighSchool, 3)
        }
        "hs" if matches!(next, "diploma" | "degree" | "graduate" | "grad")
            || next == "ged"
            || third == "ged" =>
        {
            (HighSchool, 1)
        }
        "highschool" => (HighSchool, 1),
        "higher" | "senior" if next == "secondary" && third != "school" => (HighSchool, 2),
        "associate" | "associates" => {
            let of_a_kind =
                matches!(next, "of" | "in") && word_list!("degrees.associate_kind").contains(third);
            let possessive = words[at].raw.contains(['\'', '’'])
                && (next.is_empty() || matches!(next, "in" | "or" | "of" | "from"));
            let opens = at == 0 && next == "in" && begins_field(third);
            let named = is_degree(next)
                || is_degree(third) && next == "level"
                || of_a_kind
                || possessive
                || opens;
            (named || is_listed_with_degree(words, at)).then_some((Associate, 1))?
        }
        "bachelor" | "bachelors" | "baccalaureate" if previous != "international" => (Bachelor, 1),
        "master" | "masters" if !word_list!("degrees.other_master").contains(previous) => {
            let plural = key(words, at) == "masters";
            let possessive = words[at].raw.contains(['\'', '’']);
            let ends = words.get(at + 1).is_none_or(|word| !word.before.is_empty());
            // "Grid Masters" and "mosaic masters" are something else.
            let is_unqualified = at == 0
                || !words[at].before.is_empty()
                || word_list!("degrees.before_masters").contains(previous);
            let asked = word_list!("degrees.after_masters").contains(next) || begins_field(next);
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
        "graduate" | "postgraduate" | "advanced" if is_degree(next) => match previous {
            "under" => (Bachelor, 2),
            _ => (Master, 2),
        },
        "college" | "university" | "undergraduate" | "honours" if is_degree(next) => (Bachelor, 2),
        years @ ("2" | "two" | "4" | "four") if matches!(next, "year" | "yr" | "years") => {
            let last = (at + 2..at + 5)
                .find(|&i| !word_list!("degrees.after_length").contains(key(words, i)))?;
            let level = match years {
                "2" | "two" => Associate,
                _ => Bachelor,
            };
            is_degree(key(words, last)).then_some((level, last + 1 - at))?
        }
        _ => return None,
    };
    let about_others = words.get(at + length).is_some_and(|w| {
        w.before.is_empty() && word_list!("degrees.about_others").contains(&w.key)
    });
    (!about_others).then_some((level, length))
}

fn is_abbreviated_field(words: &[DegreeWord<'_>], at: usize) -> bool {
    matches!(words.get(at).map(|word| word.raw), Some("IT" | "HR" | "AI"))
}

/// Whether the word at `at` is one of several degrees: "BS/MS", "Associate or Bachelor's".
fn is_listed_with_degree(words: &[DegreeWord<'_>], at: usize) -> bool {
    let names_degree = |i: usize| {
        words.get(i).is_some_and(|word| {
            word_list!("degrees.spelled_out").contains(&word.key)
                || word.key != "march" && word.key != "llm" && plain_level(&word.key).is_some()
                || has_two_capitals(word.raw)
                    && word_list!("degrees.short").contains(&word.key)
                    && word.key != words[at].key
        })
    };
    let gap_before = |i: usize| words.get(i).map(|word| word.before);
    let joined = |i| matches!(gap_before(i), Some("/" | "./" | "," | ".,"));
    let (back, two_back) = (at.wrapping_sub(1), at.wrapping_sub(2));
    joined(at + 1) && names_degree(at + 1)
        || joined(at) && names_degree(back)
        || matches!(key(words, at + 1), "or" | "and") && names_degree(at + 2)
        || key(words, back) == "or" && names_degree(two_back)
}

/// Written as an abbreviation, with two capitals or more: "MS", "MEd", but not "Ms" or "March".
fn has_two_capitals(raw: &str) -> bool {
    raw.chars().filter(char::is_ascii_uppercase).count() >= 2
}

fn abbreviated(words: &[DegreeWord<'_>], at: usize, at_a_school: bool) -> Option<DegreeLevel> {
    let word = &words[at];
    let short = word.key.as_str();
    let singular = word
        .raw
        .strip_suffix('s')
        .filter(|rest| rest.len() > 2)
        .and(short.strip_suffix('s'));
    let Some(level) = ambiguous_level(short) else {
        return plain_level(short)
            .or_else(|| plain_level(singular.filter(|s| matches!(*s, "phd" | "mba"))?));
    };
    if !has_two_capitals(word.raw) || word.raw == "MARCH" {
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
        && (begins_field(third)
            || is_abbreviated_field(words, at + 2)
            || third == "a" && short != "md");
    // "LLM" is far more often a language model.
    if short == "llm" {
        let is_law = |i| matches!(key(words, i), "law" | "laws" | "taxation" | "degree");
        return (at..at + LAW_REACH).any(is_law).then_some(level);
    }
    let previous = key(words, at.wrapping_sub(1));
    let after_school = matches!(previous, "university" | "college" | "institute");
    let after_town =
        word_list!("degrees.state_code").contains(short) && word.before == "," && !after_school;
    if matches!(next, "degree" | "degrees" | "hons")
        || in_a_field && (!after_town || third != "a")
        || is_listed_with_degree(words, at)
    {
        return Some(level);
    }
    let is_word = word_list!("degrees.also_a_word").contains(short);
    let named = begins_field(next)
        && !(is_word && at > 0)
        && !(short == "ms" && matches!(third, "teams" | "project"));
    let asked = next == "or" && matches!(third, "equivalent" | "higher" | "above")
        || matches!(next, "required" | "preferred" | "from")
            && word_list!("degrees.often_required").contains(short);
    let leads_entry = at == 0 && at_a_school && !matches!(next, "office" | "word" | "excel");
    (!after_town && (named || !is_word && (asked || leads_entry))).then_some(level)
}

/// "Degree in physics" or "an engineering degree", but not "a high degree of care".
fn is_unspecified_degree(words: &[DegreeWord<'_>], at: usize) -> bool {
    let (previous, next) = (key(words, at.wrapping_sub(1)), key(words, at + 1));
    key(words, at) == "degree"
        && next != "of"
        && !word_list!("degrees.not_unspecified").contains(previous)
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
        for (level, text) in [
            (HighSchool, "High school diploma"),
            (HighSchool, "GED"),
            (HighSchool, "HS diploma"),
            (HighSchool, "General Education Diploma"),
            (Associate, "Associate's degree"),
            (Associate, "Associates in Arts"),
            (Associate, "AAS, Welding"),
            (Associate, "ADN"),
            (Associate, "A.S."),
            (Associate, "2-year degree"),
            (Bachelor, "B.S. Physics"),
            (Bachelor, "BSc (Hons)"),
            (Bachelor, "BEng"),
            (Bachelor, "BSN"),
            (Bachelor, "B. Com."),
            (Bachelor, "Bachelors"),
            (Bachelor, "What you needBachelor's degree"),
            (Bachelor, "BA, History"),
            (Bachelor, "BS required"),
            (Bachelor, "a four-year college degree"),
            (Bachelor, "college degree"),
            (Bachelor, "Degree in geology"),
            (Bachelor, "BS\tOakmere University"),
            (Master, "MBA"),
            (Master, "Masters"),
            (Master, "Master of Fine Arts"),
            (Master, "MS in Statistics"),
            (Master, "M.Ed."),
            (Master, "a graduate degree"),
            (Doctorate, "Ph. D."),
            (Doctorate, "PhDs"),
            (Doctorate, "JD from a law school"),
            (Doctorate, "M.D."),
            (Doctorate, "MD, Oakmere University"),
            (Doctorate, "PharmD"),
        ] {
            assert_eq!(levels(text), [level], "{text}");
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
