//! A posting, prepared for comparison with resumes.

use std::ops::Range;

use jobfit_base::error::{Error, Result};

use super::{
    content_words::{ContentWord, content_words},
    embedded::{EmbeddedTexts, TextId, Unembedded},
};
use crate::{
    embedding::Vector,
    language::{Tokens, word_list},
    posting::{Posting, Requirement},
    skills::{Mention, Occupation, SkillGroup, SkillId, Vocabulary},
};

/// The first duties say what the job is; more only cost time.
const MAX_DUTIES: usize = 8;
const MAX_DUTY_WORDS: usize = 10;
/// With no requirement, this many duties are needed to say what the job is.
const FEWEST_DUTIES: usize = 3;
/// Each part of a subject costs an embedding, so a long list is cut off here.
const MAX_PARTS: usize = 5;

pub struct Job {
    pub posting: Posting,
    /// One for each requirement; none for those that a resume cannot show.
    pub(super) asks: Vec<Option<Ask>>,
    pub(super) title: Option<TextId>,
    pub(super) occupations: Vec<Occupation>,
    pub(super) duties: Vec<TextId>,
    /// Every skill that the title, duties and requirements name.
    pub(super) skills: Vec<SkillId>,
    pub(super) embedded: EmbeddedTexts,
}

/// What one requirement asks for. Spans point into its `core`.
pub(super) struct Ask {
    /// The requirement without lead-in words such as "5+ years of experience with".
    pub subject: TextId,
    pub words: Vec<ContentWord>,
    pub groups: Vec<SkillGroup>,
    /// The items of a subject that is a list.
    pub parts: Vec<SubjectPart>,
    /// The lines of work that the subject names.
    pub occupations: Vec<Occupation>,
    /// The fields of study that it names.
    pub fields: Vec<TextId>,
}

pub(super) struct SubjectPart {
    pub span: Range<usize>,
    pub text_id: TextId,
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
        let mut embedded = EmbeddedTexts::default();
        let (mut asks, mut texts) = (Vec::new(), posting.duties.iter().collect::<Vec<_>>());
        for requirement in &posting.requirements {
            let is_checkable = can_be_shown(requirement);
            asks.push(is_checkable.then(|| Ask::new(requirement, vocabulary, &mut embedded)));
            texts.extend(requirement.kind.is_hard().then_some(&requirement.core));
        }
        texts.extend(&posting.title);
        let title = posting.title.as_deref();
        let occupations = title.map(Occupation::of_title).unwrap_or_default();
        let title = title.map(|title| embedded.add(title));
        let duties = posting.duties.iter().take(MAX_DUTIES);
        let duties = duties.map(|duty| embedded.add(&gist(duty))).collect();
        let mentions = texts.into_iter().flat_map(|text| vocabulary.find(text));
        let mut skills: Vec<_> = mentions.map(|mention| mention.skill).collect();
        skills.sort();
        skills.dedup();
        Ok(Unembedded::new(embedded, move |embedded| Self {
            posting,
            asks,
            title,
            occupations,
            duties,
            skills,
            embedded,
        }))
    }

    /// The vectors of the title, the duties and the subjects asked for.
    pub(super) fn vectors(&self) -> impl Iterator<Item = &Vector> {
        let subjects = self.asks.iter().flatten().map(|ask| &ask.subject);
        let texts = self.title.iter().chain(&self.duties).chain(subjects);
        texts.map(|&text_id| self.embedded.vector(text_id))
    }
}

impl Ask {
    fn new(
        requirement: &Requirement,
        vocabulary: &Vocabulary,
        embedded: &mut EmbeddedTexts,
    ) -> Self {
        let core = requirement.core.as_str();
        let words = content_words(core);
        let span = covering(&words, 0..core.len()).unwrap_or(0..core.len());
        let fields = requirement.degree.iter().flat_map(|degree| &degree.fields);
        let fields = fields.map(|field| embedded.add(field)).collect();
        let parts = match requirement.degree {
            Some(_) => Vec::new(),
            None => parts(core, &words),
        };
        Self {
            subject: embedded.add(&core[span.clone()]),
            occupations: Occupation::of_title(&core[span]),
            groups: vocabulary.groups(core),
            parts: parts
                .into_iter()
                .map(|span| SubjectPart {
                    text_id: embedded.add(&core[span.clone()]),
                    span,
                })
                .collect(),
            words,
            fields,
        }
    }

    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.groups.iter().flat_map(SkillGroup::every_mention)
    }

    pub fn words_in(&self, part: &SubjectPart) -> impl Iterator<Item = &ContentWord> {
        self.words
            .iter()
            .filter(|word| part.span.contains(&word.span.start))
    }
}

/// The first content words of a duty. They describe the job as well as the whole duty does, and are
/// much cheaper to embed.
fn gist(duty: &str) -> String {
    let words = content_words(duty).into_iter().take(MAX_DUTY_WORDS);
    let words: Vec<_> = words.map(|word| &duty[word.span]).collect();
    if words.is_empty() {
        duty.to_owned()
    } else {
        words.join(" ")
    }
}

fn can_be_shown(requirement: &Requirement) -> bool {
    let words = Tokens::new(&requirement.core);
    // "No previous experience necessary" asks for nothing.
    let is_waived = words.find(word_list!("assess.prerequisite")).any(|hit| {
        words.is_negated(hit.start)
            && words.has_in(words.clause_at(hit.start).start..hit.start, "no")
    });
    requirement.kind.is_hard() && !is_waived
}

/// From the first to the last of the `words` that lie `within`.
fn covering(words: &[ContentWord], within: Range<usize>) -> Option<Range<usize>> {
    let mut inside = words
        .iter()
        .filter(|word| within.contains(&word.span.start));
    let first = inside.next()?;
    Some(first.span.start..inside.next_back().unwrap_or(first).span.end)
}

/// The items of a subject that is a list; none if it is not one.
fn parts(core: &str, words: &[ContentWord]) -> Vec<Range<usize>> {
    let tokens = Tokens::new(core);
    // "R&D" is one thing.
    let joints = tokens
        .find(word_list!("assess.joint"))
        .filter(|joint| tokens[joint.start].text != "&")
        .map(|joint| tokens.offset(joint.start)..tokens[joint.end - 1].span.end);
    let marks = core
        .match_indices([',', ';', ':', '(', ')'])
        .map(|(at, _)| at..at + 1);
    let mut separators: Vec<_> = joints.chain(marks).collect();
    separators.sort_by_key(|separator| separator.start);
    let mut start = 0;
    let between = separators
        .into_iter()
        .chain(std::iter::once(core.len()..core.len()))
        .map(|separator| std::mem::replace(&mut start, separator.end)..separator.start);
    let parts: Vec<_> = between
        .filter_map(|span| covering(words, span))
        .take(MAX_PARTS)
        .collect();
    if parts.len() > 1 { parts } else { Vec::new() }
}
