//! The word lists in `data/words/`, which are compiled in and parsed on first use.

use std::{
    collections::HashMap,
    sync::{LazyLock, OnceLock},
};

use super::matcher::{Element, WordList};

macro_rules! files {
    ($($topic:literal,)+) => {
        &[$(($topic, include_str!(concat!("../../data/words/", $topic, ".txt")))),+]
    };
}

/// Each topic with the text of its file. A new file is added here.
const FILES: &[(&str, &str)] = files![
    "ai_instructions",
    "assess",
    "atlas",
    "bait_and_switch",
    "claims",
    "clearance",
    "contact",
    "dates",
    "degree_asked",
    "degrees",
    "employment",
    "evasive_pay",
    "fees",
    "grammar",
    "header",
    "headings",
    "identity",
    "list_items",
    "need",
    "negation",
    "pay",
    "posting",
    "prose",
    "red_flags",
    "requirement_kinds",
    "requirements",
    "resume_lists",
    "resume_places",
    "resume_roles",
    "resume_sections",
    "seniority",
    "skill_context",
    "skill_lists",
    "sponsorship",
    "studies",
    "titles",
    "unpaid_trial",
    "web_pages",
    "workplace",
    "years_asked",
];

/// The `&'static WordList` called `"topic.name"`, which is `name` in `data/words/topic.txt`. A test
/// checks each name that is given to this macro.
macro_rules! word_list {
    ($name:literal) => {{
        static LIST: std::sync::LazyLock<&$crate::language::WordList> =
            std::sync::LazyLock::new(|| $crate::language::named_list($name));
        *LIST
    }};
}
pub(crate) use word_list;

struct Definition {
    notation: &'static str,
    list: OnceLock<WordList>,
}

/// By topic and name.
static DEFINITIONS: LazyLock<HashMap<(&str, &str), Definition>> = LazyLock::new(|| {
    let mut definitions = HashMap::new();
    for &(topic, file) in FILES {
        // Each list is a line "= name" and the lines up to the next such line.
        for section in file.split("\n= ").skip(1) {
            let (name, notation) = section.split_once('\n').unwrap_or((section, ""));
            let list = OnceLock::new();
            let earlier = definitions.insert((topic, name.trim()), Definition { notation, list });
            assert!(earlier.is_none(), "{topic}.{name} is defined twice");
        }
    }
    definitions
});

/// For `word_list!` alone, which looks each name up once.
pub(crate) fn named_list(name: &'static str) -> &'static WordList {
    resolve("", name)
}

/// A name without a topic means a list of `own_topic`.
fn resolve(own_topic: &'static str, name: &'static str) -> &'static WordList {
    let (topic, name) = name.split_once('.').unwrap_or((own_topic, name));
    let Some(Definition { notation, list }) = DEFINITIONS.get(&(topic, name)) else {
        panic!("data/words/{topic}.txt has no list called {name}");
    };
    list.get_or_init(|| parse(topic, notation))
}

pub(super) fn parse(topic: &'static str, notation: &'static str) -> WordList {
    parse_until("", topic, &mut symbols(notation))
}

/// The words and marks of `notation`, without its comments.
fn symbols(notation: &'static str) -> impl Iterator<Item = &'static str> {
    const MARKS: [char; 6] = [',', '|', '(', ')', '[', ']'];
    notation
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(str::split_ascii_whitespace)
        .flat_map(|run| run.split_inclusive(MARKS))
        .flat_map(|run| <[_; 2]>::from(run.split_at(run.trim_end_matches(MARKS).len())))
        .filter(|symbol| !symbol.is_empty())
}

/// Reads phrases up to the bracket `closer`, or to the end if that is empty.
fn parse_until(
    closer: &str,
    topic: &'static str,
    symbols: &mut dyn Iterator<Item = &'static str>,
) -> WordList {
    let (mut phrases, mut phrase) = (Vec::new(), Vec::new());
    loop {
        let symbol = symbols.next().unwrap_or("");
        // Lists last as long as the program, so their groups may too.
        let mut group = |closer| &*Box::leak(Box::new(parse_until(closer, topic, symbols)));
        match symbol {
            "," | "|" | ")" | "]" | "" => {
                assert!(!phrase.is_empty(), "a phrase of {topic}.txt is empty");
                phrases.push(std::mem::take(&mut phrase));
                if symbol == closer {
                    return WordList::new(phrases);
                }
                let is_separator = matches!(symbol, "," | "|");
                assert!(is_separator, "a bracket of {topic}.txt is unmatched");
            }
            "(" => phrase.push(Element::OneOf(group(")"))),
            "[" => phrase.push(Element::Optional(group("]"))),
            _ => phrase.push(element(topic, symbol)),
        }
    }
}

fn element(topic: &'static str, symbol: &'static str) -> Element {
    if let Some(name) = symbol.strip_prefix('{') {
        Element::OneOf(resolve(topic, name.trim_end_matches('}')))
    } else if let Some(most) = symbol.strip_prefix('~') {
        Element::Gap(most.parse().expect("a number follows ~"))
    } else if let Some((beginning, ending)) = symbol.split_once('*') {
        Element::Wildcard(beginning, ending)
    } else {
        Element::Word(symbol)
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::BTreeSet, fs, path::Path};

    use jobfit_base::text::regex;

    use super::*;
    use crate::language::Tokens;

    fn source_under(folder: &Path) -> String {
        let read = |path: &Path| match path.is_dir() {
            true => source_under(path),
            false => fs::read_to_string(path).unwrap(),
        };
        let entries = fs::read_dir(folder).unwrap();
        entries.map(|entry| read(&entry.unwrap().path())).collect()
    }

    #[test]
    fn every_list_that_is_named_exists_and_none_is_unused() {
        let source = source_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        let code = regex!("(?m)^ *//.*").replace_all(&source, "");
        let mut named: BTreeSet<_> = regex!(r#"word_list!\(\s*"([^"]+)""#)
            .captures_iter(&code)
            .map(|call| call[1].to_owned())
            .collect();
        let mut defined = BTreeSet::new();
        for ((topic, name), definition) in DEFINITIONS.iter() {
            defined.insert(format!("{topic}.{name}"));
            let names = symbols(definition.notation)
                .filter_map(|symbol| symbol.strip_prefix('{')?.strip_suffix('}'));
            named.extend(names.map(|name| match name.contains('.') {
                true => name.to_owned(),
                false => format!("{topic}.{name}"),
            }));
        }
        assert_eq!(&named - &defined, BTreeSet::new(), "these are missing");
        assert_eq!(&defined - &named, BTreeSet::new(), "these are unused");
    }

    #[test]
    fn every_list_parses_and_spells_its_words_as_keys() {
        for (&(topic, name), definition) in DEFINITIONS.iter() {
            resolve(topic, name);
            let words = symbols(definition.notation)
                .filter(|symbol| !regex!(r"^[,|()\[\]{~<*]").is_match(symbol));
            for word in words.map(|word| word.replace('*', "x")) {
                let is_key = Tokens::new(&word).keys().eq([word.as_str()]);
                assert!(is_key, "{topic}.{name}: no token has the key {word}");
            }
        }
    }
}
