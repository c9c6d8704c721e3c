//! What names, degrees and dates alone say of a requirement, and whether that is all of it.

use std::sync::LazyLock;

use jobfit_base::network::{Matrix, Weights};
use serde::Serialize;

use super::{Answer, Question, degree, language, licence, named::NamedSkills, quotes, years};
use crate::{
    fit::{Status, content_words::ContentWord},
    language::{WordList, word_list},
    posting::RequirementKind,
};

/// For each ground and each status that it gives, how often each status was the right one.
/// `training/verdicts.py` counts them.
static TRACK_RECORD: LazyLock<Matrix> = LazyLock::new(|| {
    Weights::new(include_bytes!("../../../data/models/rulings.safetensors")).matrix("chances")
});

/// What an answer rests on, when that is a rule and not the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    /// The line classifier takes it for a trait or a condition.
    NotShowable,
    Degree,
    Credential,
    Language,
    /// The products and practices that the vocabulary knows.
    Names,
    /// The roles that might show it are far too short.
    Years,
    /// The reader gave another status, but a name, a degree or the dates say otherwise.
    Overruled,
}

impl Ground {
    pub(super) fn chances(self, given: Status) -> [f32; 4] {
        let row = TRACK_RECORD.row(self as usize * TRACK_RECORD.columns() + given as usize);
        std::array::from_fn(|status| row[status])
    }
}

pub(super) struct Ruling<'a> {
    pub ground: Ground,
    pub answer: Answer<'a>,
    /// The rule covers the whole requirement, so the reader is not asked.
    pub settles: bool,
}

pub(super) fn apply<'a>(question: &Question<'a>, named: &NamedSkills<'a>) -> Option<Ruling<'a>> {
    let requirement = question.requirement;
    let ruling = |ground, answer, settles| Ruling {
        ground,
        answer,
        settles,
    };
    if let Some(ask) = &requirement.degree {
        let (answer, is_plain) = degree::answer(question, ask);
        let in_a_field = |word: &&ContentWord| {
            let text = &requirement.core[word.span.clone()];
            ask.fields.iter().any(|field| field.contains(text))
        };
        let words = question.ask.words.iter().filter(|word| !in_a_field(word));
        let asks_more = requirement.years.is_some()
            || requirement.licence.is_some()
            || says_more(question, words, word_list!("assess.study"));
        return Some(ruling(Ground::Degree, answer, is_plain && !asks_more));
    }
    let only = |wording| !says_more(question, question.ask.other_words(), wording);
    let asks_only = |count| requirement.years.is_none() && count == named.needs.len();
    match requirement.kind {
        RequirementKind::Licence => {
            let (answer, count) = licence::answer(question)?;
            let settles = asks_only(count) && only(word_list!("assess.holding"));
            Some(ruling(Ground::Credential, answer, settles))
        }
        RequirementKind::Language => {
            let (answer, count) = language::answer(question)?;
            let settles = asks_only(count) && only(word_list!("assess.speaking"));
            Some(ruling(Ground::Language, answer, settles))
        }
        _ if named.needs.is_empty() => None,
        _ => {
            let products = named.needs.iter().all(|need| need.is_product(question));
            let settles = products && only(word_list!("assess.using"));
            Some(ruling(Ground::Names, by_names(question, named), settles))
        }
    }
}

/// Whether any of `words` is more than the usual `wording` of such a requirement.
fn says_more<'w>(
    question: &Question,
    mut words: impl Iterator<Item = &'w ContentWord>,
    wording: &'static WordList,
) -> bool {
    words.any(|word| {
        !question
            .wording
            .has_at(question.wording.index_at(word.span.start), wording)
    })
}

fn by_names<'a>(question: &Question<'a>, named: &NamedSkills<'a>) -> Answer<'a> {
    let evidence = named.evidence();
    if evidence.is_empty() {
        return named.missing(question);
    }
    let shown = quotes::what_they_show(question, named, &evidence).unwrap_or_default();
    if named.lacking().next().is_some() {
        return named.partly(question, &shown, evidence);
    }
    let met = Answer::met(format!("{shown}."), evidence);
    let roles: Vec<_> = question
        .candidate
        .jobs()
        .filter(|&role| named.all_used_in(question, role))
        .collect();
    years::hold_to_dates(question, met, &roles)
}
