//! A posting, prepared for comparison with resumes.

use std::ops::Range;

use jobfit_base::{
    error::{Error, Result},
    text::regex,
};

use super::{
    phrases::{Phrase, Phrases, Unembedded},
    words::{Word, content_words},
};
use crate::{
    posting::{Posting, Requirement},
    skills::{Occupation, SkillGroup, SkillId, Vocabulary},
};

/// The first duties say what the job is; more only cost time.
const MAX_DUTIES: usize = 8;
const MAX_DUTY_WORDS: usize = 10;
/// With no requirement, this many duties are needed to say what the job is.
const FEWEST_DUTIES: usize = 3;
const MAX_PARTS: usize = 5;

pub struct Job {
    pub posting: Posting,
    /// One for each requirement; none for those that a resume cannot show.
    pub(super) asks: Vec<Option<Ask>>,
    pub(super) title: Option<Phrase>,
    pub(super) occupations: Vec<Occupation>,
    pub(super) duties: Vec<Phrase>,
    /// Every skill that the title, duties and requirements name.
    pub(super) skills: Vec<SkillId>,
    pub(super) phrases: Phrases,
}

/// What one requirement asks for. Spans point into its `core`.
pub(super) struct Ask {
    /// Without the words that only ask: "5+ years of experience with".
    pub subject: Phrase,
    pub words: Vec<Word>,
    pub groups: Vec<SkillGroup>,
    /// The items of a subject that is a list.
    pub parts: Vec<Part>,
    /// The lines of work that the subject names.
    pub occupations: Vec<Occupation>,
    /// The fields of study that it names.
    pub fields: Vec<Phrase>,
}

pub(super) struct Part {
    pub span: Range<usize>,
    pub phrase: Phrase,
}

impl Job {
    /// An error if so little was read that a verdict would be a guess.
    pub fn prepare(posting: Posting, vocabulary: &Vocabulary) -> Result<Unembedded<Self>> {
        if posting.requirements.is_empty() && posting.duties.len() < FEWEST_DUTIES {
            return Err(Error::unreadable(
                "too little was read to judge: the posting names no requirement, and few duties \
                 or none",
                "Give the whole posting. `jobfit inspect posting` shows what was read.",
            ));
        }
        let mut phrases = Phrases::default();
        let asks = posting
            .requirements
            .iter()
            .map(|requirement| {
                can_be_shown(requirement).then(|| Ask::new(requirement, vocabulary, &mut phrases))
            })
            .collect();
        let title = posting.title.as_deref().map(|title| phrases.add(title));
        let occupations = posting
            .title
            .as_deref()
            .map(Occupation::of_title)
            .unwrap_or_default();
        let duties = posting
            .duties
            .iter()
            .take(MAX_DUTIES)
            .map(|duty| phrases.add(&gist(duty)))
            .collect();
        let hard = posting
            .requirements
            .iter()
            .filter(|requirement| requirement.kind.is_hard())
            .map(|requirement| &requirement.core);
        let mut skills: Vec<_> = posting
            .title
            .iter()
            .chain(&posting.duties)
            .chain(hard)
            .flat_map(|text| vocabulary.find(text))
            .map(|found| found.skill)
            .collect();
        skills.sort();
        skills.dedup();
        Ok(Unembedded::new(phrases, move |phrases| Self {
            posting,
            asks,
            title,
            occupations,
            duties,
            skills,
            phrases,
        }))
    }
}

impl Ask {
    fn new(requirement: &Requirement, vocabulary: &Vocabulary, phrases: &mut Phrases) -> Self {
        let core = requirement.core.as_str();
        let words = content_words(core);
        let span = covering(&words, 0..core.len()).unwrap_or(0..core.len());
        let fields = requirement
            .degree
            .iter()
            .flat_map(|degree| &degree.fields)
            .map(|field| phrases.add(field))
            .collect();
        let parts = if requirement.degree.is_some() {
            Vec::new()
        } else {
            parts(core, &words)
        };
        Self {
            subject: phrases.add(&core[span.clone()]),
            occupations: Occupation::of_title(&core[span]),
            groups: vocabulary.groups(core),
            parts: parts
                .into_iter()
                .map(|span| Part {
                    phrase: phrases.add(&core[span.clone()]),
                    span,
                })
                .collect(),
            words,
            fields,
        }
    }
}

/// The first words of substance. They place a job as well as the whole duty does, and cost the
/// model far less.
fn gist(duty: &str) -> String {
    let words: Vec<_> = content_words(duty)
        .into_iter()
        .take(MAX_DUTY_WORDS)
        .map(|word| &duty[word.span])
        .collect();
    if words.is_empty() {
        duty.to_owned()
    } else {
        words.join(" ")
    }
}

fn can_be_shown(requirement: &Requirement) -> bool {
    let waived = regex!(
        r"(?i-u)\bno ([a-z-]+ ){0,5}(experience|qualifications?|degree)( is| are)? (necessary|needed|required)"
    );
    requirement.kind.is_hard() && !waived.is_match(&requirement.core)
}

/// From the first to the last of the `words` that lie `within`.
fn covering(words: &[Word], within: Range<usize>) -> Option<Range<usize>> {
    let mut inside = words
        .iter()
        .filter(|word| within.contains(&word.span.start));
    let first = inside.next()?;
    Some(first.span.start..inside.next_back().unwrap_or(first).span.end)
}

fn parts(core: &str, words: &[Word]) -> Vec<Range<usize>> {
    let separators =
        regex!(r"(?i-u)[,;:()]|\b(and/or|or|and|including|such as|but also|as well as|in addition to|together with)\b")
            .find_iter(core)
            .map(|found| found.range());
    let mut start = 0;
    let between = separators
        .chain(std::iter::once(core.len()..core.len()))
        .map(|separator| std::mem::replace(&mut start, separator.end)..separator.start);
    let parts: Vec<_> = between
        .filter_map(|span| covering(words, span))
        .take(MAX_PARTS)
        .collect();
    if parts.len() > 1 { parts } else { Vec::new() }
}
