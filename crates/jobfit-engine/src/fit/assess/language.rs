//! Spoken languages.

use super::{
    Answer, Question,
    named::{NamedSkills, SkillNeed},
    skill,
};
use crate::{language::word_list, resume::ChunkKind, skills::SkillKind};

pub(super) fn answer<'a>(question: &Question<'a>) -> Answer<'a> {
    let mut named = NamedSkills::of_kind(question, SkillKind::Language);
    if named.needs.is_empty() {
        return skill::answer(question);
    }
    // Few people list the language that their resume is written in.
    let english = question.vocabulary.named("English");
    let sentence = question
        .lines()
        .find(|line| line.chunk.kind == ChunkKind::Statement);
    let is_english = whatlang::detect(&question.candidate.resume.text)
        .is_none_or(|found| found.lang() == whatlang::Lang::Eng || !found.is_reliable());
    if question.wording.has(word_list!("assess.bilingual")) {
        // "Spanish/English" is both, and English is the one that everybody here has.
        for need in named.needs.iter_mut().filter(|need| need.options.len() > 1) {
            let mut others = need.options.clone();
            others.retain(|&skill| Some(skill) != english);
            *need = SkillNeed::new(question, others, false);
        }
    }
    let mut implied = false;
    let is_unlisted = |need: &&mut SkillNeed| need.shown.is_none() && is_english;
    for need in named.needs.iter_mut().filter(is_unlisted) {
        need.shown = english
            .filter(|english| need.options.contains(english))
            .zip(sentence.map(|line| vec![line]));
        implied |= need.shown.is_some();
    }

    let (shown, lacking) = (named.shown_names(question), named.lacking_names(question));
    let wants_fluency = question.wording.has(word_list!("assess.fluency"));
    let has_low_level = |need: &SkillNeed| {
        need.shown.as_ref().is_some_and(|(skill, lines)| {
            is_beginner(&lines[0].chunk.text, &question.skill(*skill).name)
        })
    };
    if !lacking.is_empty() {
        let reason = format!("The resume does not show {lacking}.");
        Answer::missing(reason, named.gap(question))
    } else if wants_fluency && named.needs.iter().any(has_low_level) {
        let reason = format!("Lists {shown}, but at a low level.");
        Answer::partial(reason, named.evidence())
    } else if implied && named.needs.len() == 1 {
        Answer::met("The resume is written in English.", named.evidence())
    } else {
        Answer::met(format!("Lists {shown}."), named.evidence())
    }
}

/// Whether the item of `line` that names `language` also names a low level.
fn is_beginner(line: &str, language: &str) -> bool {
    let low = word_list!("assess.low_fluency");
    line.split([',', ';', '|', '·'])
        .any(|item| item.contains(language) && low.occurs_in(item))
}
