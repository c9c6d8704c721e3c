//! Spoken languages.

use super::{
    Answer, Question,
    named::{NamedSkills, SkillNeed},
    quotes,
};
use crate::{language::word_list, resume::ChunkKind, skills::SkillKind};

/// The answer, and how many languages are asked for. None if no known one is.
pub(super) fn answer<'a>(question: &Question<'a>) -> Option<(Answer<'a>, usize)> {
    let mut named = NamedSkills::of_kind(question, SkillKind::Language)?;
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
    let is_unlisted = |need: &&mut SkillNeed| !need.is_shown() && is_english;
    for need in named.needs.iter_mut().filter(is_unlisted) {
        let takes_english = english.is_some_and(|english| need.options.contains(&english));
        need.lines.extend(sentence.filter(|_| takes_english));
    }

    let wants_fluency = question.wording.has(word_list!("assess.fluency"));
    let has_low_level = |need: &SkillNeed| {
        let mut options = need.skills(question);
        options.any(|language| is_beginner(&need.lines[0].chunk.text, &language.name))
    };
    let mut evidence = named.evidence();
    // The sentence that stands in for English is the weakest quote.
    evidence.sort_by_key(|line| sentence.is_some_and(|own| std::ptr::eq(own, *line)));
    let lacks_one = named.lacking().next().is_some();
    let answer = match quotes::what_they_show(question, &named, &evidence) {
        Some(shown)
            if lacks_one
                && named
                    .shown()
                    .any(|need| need.options.iter().all(|&it| Some(it) != english)) =>
        {
            named.partly(question, &shown, evidence)
        }
        _ if lacks_one => named.missing(question),
        Some(shown) if wants_fluency && named.needs.iter().any(has_low_level) => {
            Answer::partial(format!("{shown}, but at a low level."), evidence)
        }
        Some(shown) => Answer::met(format!("{shown}."), evidence),
        None => Answer::met("The resume is written in English.", evidence),
    };
    Some((answer, named.needs.len()))
}

/// Whether the item of `line` that names `language` also names a low level.
fn is_beginner(line: &str, language: &str) -> bool {
    let low = word_list!("assess.low_fluency");
    line.split([',', ';', '|', '·'])
        .any(|item| item.contains(language) && low.occurs_in(item))
}
