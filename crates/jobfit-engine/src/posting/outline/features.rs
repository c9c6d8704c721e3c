//! What the line classifier is told about a passage. A change here calls for training it again.

use serde::Serialize;

use super::{PostingPassage, is_worded_as_heading};
use crate::{
    degree,
    language::{Token, word_list},
    posting::{
        lexicon::{is_action, opens_requirement},
        requirement::{need, years},
        segment::Segment,
    },
    skills::Vocabulary,
};

/// The rest of a longer passage says nothing more about its role.
const MAX_WORDS: usize = 60;
/// A passage this short may be a heading, whose every word tells.
const SHORT: usize = 8;
/// The title, the company and the place stand in about this many paragraphs.
const OPENING_PARAGRAPHS: usize = 4;

/// Each feature is the checksum of its description, so the weights hold no text of any posting.
#[derive(Serialize)]
pub struct LineFeatures {
    /// The words, and each pair of neighbouring words.
    pub words: Vec<u32>,
    /// How the passage begins, ends and is set, and what the rules find in it.
    pub marks: Vec<u32>,
}

impl LineFeatures {
    pub(super) fn of(passage: &PostingPassage<'_>, previous: Option<&Segment>) -> Self {
        let stem = |token: &Token<'_>| match token.key.starts_with(char::is_numeric) {
            true => "0".to_owned(),
            false => token.stem().into_owned(),
        };
        let stems: Vec<_> = passage.words.iter().take(MAX_WORDS).map(stem).collect();
        let pairs = stems.windows(2).map(|pair| pair.join(" "));
        let words = stems.iter().cloned().chain(pairs);
        let marks = [
            wording(passage, &stems),
            setting(passage, previous),
            findings(passage),
        ];
        let checksum = |feature: String| crc32fast::hash(feature.as_bytes());
        Self {
            words: words.map(checksum).collect(),
            marks: marks.into_iter().flatten().map(checksum).collect(),
        }
    }
}

fn wording(passage: &PostingPassage<'_>, stems: &[String]) -> Vec<String> {
    let words = &passage.words;
    // "Manage", "manages" and "management" share a stem, and only one of them opens a requirement.
    let first = words.key(0);
    let ending = &first[first.floor_char_boundary(first.len().saturating_sub(3))..];
    let mut marks = vec![
        format!("first:{first}"),
        format!("ending:{ending}"),
        format!("opening:{first} {}", words.key(1)),
        format!("last:{}", words.key_before(words.len())),
    ];
    let label = stems.iter().take(passage.label);
    marks.extend(label.map(|stem| format!("label:{stem}")));
    if passage.label > 0 {
        marks.push(format!("first:{}", words.key(passage.label)));
    } else if stems.len() <= SHORT {
        marks.extend(stems.iter().map(|stem| format!("short:{stem}")));
    }
    marks
}

fn setting(passage: &PostingPassage<'_>, previous: Option<&Segment>) -> Vec<String> {
    let (segment, text) = (&passage.segment, passage.text());
    let mut long_words = text.split_whitespace().filter(|word| word.len() > 3);
    let case = match () {
        () if !text.contains(char::is_lowercase) => "upper",
        () if text.starts_with(char::is_lowercase) => "lower",
        () if long_words.all(|word| !word.starts_with(char::is_lowercase)) => "title",
        () => "sentence",
    };
    let closing = text.chars().last().filter(|last| !last.is_alphanumeric());
    let step = previous.map(|before| {
        let indent = segment.indent.cmp(&before.indent);
        (before.paragraph == segment.paragraph, indent)
    });
    vec![
        format!("layout:{:?} {}", segment.layout, segment.continues),
        format!("emphasised:{}", segment.emphasised),
        format!("case:{case}"),
        format!("closing:{closing:?}"),
        format!("step:{step:?}"),
        format!("length:{}", (passage.words.len().pow(2) + 1).ilog2()),
        format!("paragraph:{}", segment.paragraph.min(OPENING_PARAGRAPHS)),
    ]
}

/// These carry the classifier over words that it has never seen.
fn findings(passage: &PostingPassage<'_>) -> Vec<String> {
    let (words, text) = (&passage.words, passage.text());
    let stated = need::read(words);
    let found = [
        ("years", years::is_asked(words)),
        ("degree", !degree::find(text).is_empty()),
        (
            "licence",
            words.has(word_list!("requirement_kinds.licence")),
        ),
        (
            "language",
            words.has(word_list!("requirement_kinds.language")),
        ),
        ("action", is_action(words.key(passage.label))),
        ("opener", opens_requirement(words)),
        ("job", words.has(word_list!("posting.job_noun"))),
        ("label", passage.label > 0),
        ("aside", stated.aside.is_some()),
        ("money", text.contains(['$', '£', '€', '₹'])),
        ("heading", is_worded_as_heading(words)),
        ("wish", words.has(word_list!("headings.preferred"))),
    ];
    let found = found.into_iter().filter(|(_, holds)| *holds);
    let mut marks: Vec<_> = found.map(|(name, _)| format!("found:{name}")).collect();
    marks.push(format!("need:{:?}", stated.need));
    let vocabulary = Vocabulary::builtin();
    let mentions = vocabulary.find_in(words).into_iter();
    marks.extend(mentions.map(|it| format!("skill:{:?}", vocabulary.skill(it.skill).kind)));
    marks.sort();
    marks.dedup();
    marks
}
