//! Pronouns, titles of address, and nouns that tell a gender.

use std::ops::Range;

use jobfit_base::text::regex;

use super::edit::{Edit, opens_sentence};
use crate::resume::words::has;

/// Each word on the right reads as the one on the left, which is the form that the vocabulary
/// knows.
const NOUNS: [(&str, &str); 26] = [
    ("waiter", "waitress waitperson"),
    ("waiters", "waitresses"),
    ("waiting", "waitressing"),
    ("host", "hostess"),
    ("actor", "actress"),
    ("steward", "stewardess"),
    ("manager", "manageress"),
    ("headteacher", "headmaster headmistress"),
    ("landlord", "landlady"),
    ("bartender", "barman barmaid barwoman"),
    ("tailor", "seamstress seamster"),
    ("masseur", "masseuse"),
    ("housekeeper", "maid chambermaid houseman"),
    ("salesperson", "salesman saleswoman saleslady"),
    ("salespeople", "salesmen saleswomen"),
    ("chairperson", "chairman chairwoman"),
    ("spokesperson", "spokesman spokeswoman"),
    ("businessperson", "businessman businesswoman"),
    ("foreman", "foreperson forelady"),
    ("alum", "alumna alumnus"),
    ("alumni", "alumnae"),
    ("society", "sorority fraternity"),
    ("parent", "mother father mum mom dad"),
    ("spouse", "wife husband"),
    ("homemaker", "housewife househusband"),
    ("themselves", "herself himself themself"),
];
const GROUPS: &str =
    "women womens men mens woman man girls boys girl boy ladies gentlemen female male";
/// After these a word for a group names the work, not the worker: women's health.
const SUBJECTS: &str = "health healthcare wear clothing apparel fashion footwear shoes hospital \
                        clinic shelter refuge studies rights infertility patients hours days pages";
/// Words that cannot follow "their".
const NOT_NOUNS: &str =
    "a an the to in on at for with as and or by from of into about that when who is was are were";
const OFFICE: &str =
    "office excel word access project outlook teams sql powerpoint visio windows dynamics azure in";

pub(super) fn edits(line: &str) -> Vec<Edit> {
    let words: Vec<_> = regex!(r"\p{Alphabetic}+(['’]s(?-u:\b)|['’](?-u:\B))?")
        .find_iter(line)
        .map(|found| found.range())
        .collect();
    let edit = |(position, span): (usize, &Range<usize>)| {
        let next = words
            .get(position + 1)
            .filter(|next| ["", "."].contains(&line[span.end..next.start].trim()));
        reword(line, span.clone(), next.cloned())
    };
    words.iter().enumerate().filter_map(edit).collect()
}

fn reword(line: &str, span: Range<usize>, next_span: Option<Range<usize>>) -> Option<Edit> {
    let word = line[span.clone()].split(['\'', '’']).next()?;
    let (key, bare) = (word.to_lowercase(), span.start..span.start + word.len());
    let after = &line[span.end..];
    let next_word = next_span.clone().map_or("", |next| &line[next]);
    // Empty at the end of a sentence or clause.
    let next = if after.starts_with(' ') {
        next_word.to_lowercase()
    } else {
        String::new()
    };
    let put = |span, neutral: &str| Some(Edit::replace(span, cased_like(word, neutral)));
    // HE, HIS, HER and SHE are also abbreviations.
    let is_plain = word.chars().skip(1).all(char::is_lowercase);
    let qualifies = !next.is_empty() && !has(NOT_NOUNS, &next);
    let in_a_name = word.starts_with(char::is_uppercase) && !opens_sentence(&line[..span.start]);

    match key.as_str() {
        "she" | "he" if is_plain => match next.as_str() {
            _ if span != bare => put(span, "they're"),
            "is" => put(span.start..next_span?.end, "they are"),
            "was" => put(span.start..next_span?.end, "they were"),
            "has" => put(span.start..next_span?.end, "they have"),
            _ => put(span, "they"),
        },
        // "Her" may mean "their" or "them", so the next word decides. "His" and "him" follow the
        // same rule, so that both genders give the same text.
        "her" | "hers" | "him" | "his" if is_plain && !after.starts_with(char::is_numeric) => put(
            span,
            if qualifies || after.trim_start().starts_with(char::is_numeric) {
                "their"
            } else {
                "them"
            },
        ),
        "mr" | "mrs" | "ms" | "mx" | "miss" => {
            let addresses =
                is_plain && word.starts_with('M') && next_word.starts_with(char::is_uppercase);
            (addresses && !has(OFFICE, &next_word.to_lowercase())).then(|| {
                Edit::remove(
                    line,
                    span.start..span.end + usize::from(after.starts_with('.')),
                )
            })
        }
        "maternity" | "paternity" if ["leave", "break"].contains(&next.as_str()) => {
            put(span, "parental")
        }
        "mother" if next == "tongue" => None,
        group if has(GROUPS, group) => match () {
            () if has(SUBJECTS, &next) || after.starts_with('-') => None,
            () if qualifies || span != bare || ["female", "male"].contains(&group) => {
                Some(Edit::remove(line, span))
            }
            () if has("woman man girl boy", group) && !in_a_name => put(span, "person"),
            () => put(span, "people"),
        },
        _ => match NOUNS.iter().find(|(_, gendered)| has(gendered, &key)) {
            Some((neutral, _)) => put(bare, neutral),
            None => {
                let is_compound = |(stem, ending): &(&str, &str)| {
                    stem.is_ascii() && ["an", "en"].contains(ending)
                };
                let (stem, ending) = key.rsplit_once("wom").filter(is_compound)?;
                put(bare, &format!("{stem}m{ending}"))
            }
        },
    }
}

fn cased_like(model: &str, word: &str) -> String {
    match model.chars().take(2).filter(|c| c.is_uppercase()).count() {
        0 => word.to_owned(),
        1 => word[..1].to_uppercase() + &word[1..],
        _ => word.to_uppercase(),
    }
}
