//! A posting, prepared for comparison with resumes.

use jobfit_base::error::{Error, Result};

use super::{
    content_words::{ContentWord, content_words},
    embedded::{EmbeddedTexts, TextId, Unembedded},
    work_space::WorkVector,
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
    /// The mean of the vectors of the title, the duties and what is asked.
    pub(super) meaning: Vector,
    /// The kind of work that the title names, that `meaning` speaks of, and both together.
    pub(super) title_work: Option<WorkVector>,
    pub(super) content_work: WorkVector,
    pub(super) work: WorkVector,
}

/// What one requirement asks for. Spans point into its `core`.
pub(super) struct Ask {
    pub vector: Vector,
    pub work: WorkVector,
    pub words: Vec<ContentWord>,
    pub groups: Vec<SkillGroup>,
    /// The lines of work that it names.
    pub occupations: Vec<Occupation>,
    /// The fields of study that it names.
    pub fields: Vec<TextId>,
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
            asks.push(is_checkable.then(|| Ask::prepare(requirement, vocabulary, &mut embedded)));
            texts.extend(requirement.kind.is_hard().then_some(&requirement.core));
        }
        texts.extend(&posting.title);
        let title = posting.title.as_deref();
        let occupations = title.map(Occupation::of_title).unwrap_or_default();
        let title = title.map(|title| embedded.add(title));
        let duties = posting.duties.iter().take(MAX_DUTIES);
        let duties: Vec<_> = duties.map(|duty| embedded.add(&gist(duty))).collect();
        let mentions = texts.into_iter().flat_map(|text| vocabulary.find(text));
        let mut skills: Vec<_> = mentions.map(|mention| mention.skill).collect();
        skills.sort();
        skills.dedup();
        Ok(Unembedded::new(embedded, move |embedded| {
            let asks = asks
                .into_iter()
                .map(|ask| ask.map(|finish| finish(&embedded)));
            let asks: Vec<_> = asks.collect();
            let described = title.iter().chain(&duties).map(|&id| embedded.vector(id));
            let asked = asks.iter().flatten().map(|ask| &ask.vector);
            let meaning = Vector::mean(described.chain(asked));
            let title_work = title.map(|title| WorkVector::of(embedded.vector(title)));
            let content_work = WorkVector::of(&meaning);
            Self {
                work: content_work.with(title_work.as_ref()),
                posting,
                asks,
                title,
                occupations,
                duties,
                skills,
                embedded,
                meaning,
                title_work,
                content_work,
            }
        }))
    }
}

impl Ask {
    /// Adds the texts that need vectors to `embedded`, and gives what makes the ask once they have
    /// them.
    fn prepare(
        requirement: &Requirement,
        vocabulary: &Vocabulary,
        embedded: &mut EmbeddedTexts,
    ) -> impl FnOnce(&EmbeddedTexts) -> Self + use<> {
        let core = requirement.core.as_str();
        let (words, groups) = (content_words(core), vocabulary.groups(core));
        let subject = words.first().zip(words.last());
        let subject = subject.map_or("", |(first, last)| &core[first.span.start..last.span.end]);
        let occupations = Occupation::of_title(subject);
        let fields = requirement.degree.iter().flat_map(|degree| &degree.fields);
        let fields = fields.map(|field| embedded.add(field)).collect();
        let text_id = embedded.add(core);
        move |embedded| Self {
            vector: embedded.vector(text_id).clone(),
            work: WorkVector::of(embedded.vector(text_id)),
            words,
            groups,
            occupations,
            fields,
        }
    }

    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.groups.iter().flat_map(SkillGroup::every_mention)
    }

    /// The skill whose name `word` is a part of.
    pub fn mention_at(&self, word: &ContentWord) -> Option<&Mention> {
        self.mentions()
            .find(|mention| mention.span.contains(&word.span.start))
    }

    /// The words that are no part of a known skill's name.
    pub fn other_words(&self) -> impl Iterator<Item = &ContentWord> {
        self.words
            .iter()
            .filter(|word| self.mention_at(word).is_none())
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
