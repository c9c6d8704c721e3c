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
        .candidate
        .lines
        .iter()
        .find(|line| line.chunk.kind == ChunkKind::Statement);
    let is_english = whatlang::detect(&question.candidate.resume.text)
        .is_none_or(|found| found.lang() == whatlang::Lang::Eng || !found.is_reliable());
    if question.wording.has(word_list!("assess.bilingual")) {
        // "Spanish/English" is both, and English is the one that everybody here has.
        let other = |need: &&mut SkillNeed| need.options.len() > 1;
        for need in named.needs.iter_mut().filter(other) {
            *need = SkillNeed::new(
                question,
                need.options
                    .iter()
                    .copied()
                    .filter(|&skill| Some(skill) != english)
                    .collect(),
                false,
            );
        }
    }
    let mut implied = false;
    for need in named
        .needs
        .iter_mut()
        .filter(|need| need.shown.is_none() && is_english)
    {
        need.shown = english
            .filter(|english| need.options.contains(english))
            .zip(sentence.map(|line| vec![line]));
        implied |= need.shown.is_some();
    }

    let (shown, lacking) = (named.shown_names(question), named.lacking_names(question));
    let wants_fluency = question.wording.has(word_list!("assess.fluency"));
    match () {
        () if !lacking.is_empty() => Answer::missing(
            format!("The resume does not show {lacking}."),
            named.gap(question),
        ),
        () if wants_fluency
            && named
                .shown()
                .filter_map(|need| need.shown.as_ref())
                .any(|(skill, lines)| {
                    is_beginner(
                        &lines[0].chunk.text,
                        &question.vocabulary.skill(*skill).name,
                    )
                }) =>
        {
            Answer::partial(
                format!("Lists {shown}, but at a low level."),
                named.evidence(),
            )
        }
        () if implied && named.needs.len() == 1 => {
            Answer::met("The resume is written in English.", named.evidence())
        }
        () => Answer::met(format!("Lists {shown}."), named.evidence()),
    }
}

/// Whether the item of `line` that names `language` also names a low level.
fn is_beginner(line: &str, language: &str) -> bool {
    let low = word_list!("assess.low_fluency");
    line.split([',', ';', '|', '·'])
        .any(|item| item.contains(language) && low.occurs_in(item))
}
