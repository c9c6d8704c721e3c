//! "Both X and Y": one half does not meet it, even where the vocabulary knows only that half.

use jobfit_base::text::fence;

use super::{Answer, Question, named::NamedSkills};
use crate::{
    fit::{
        Status,
        content_words::{RARE_WORD, rarity},
        job::SubjectPart,
        model::max,
    },
    language::word_list,
};

/// A line with this cosine or more shows the part in other words.
const MIN_SIMILARITY: f32 = 0.55;

pub(super) fn check<'a>(question: &Question<'a>, met: Answer<'a>) -> Answer<'a> {
    let Question {
        requirement,
        ask,
        job,
        candidate,
        ..
    } = question;
    let core = &requirement.core;
    let insists = question.wording.has(word_list!("assess.both"));
    if !insists || ask.parts.len() != 2 || question.wording.has(word_list!("assess.not_both")) {
        return met;
    }
    let named = NamedSkills::new(question);
    let is_absent = |part: &&SubjectPart| {
        let mut mentions = ask
            .groups
            .iter()
            .flat_map(|group| &group.mentions)
            .filter(|mention| part.span.contains(&mention.span.start));
        let mut words = ask
            .words
            .iter()
            .filter(|word| part.span.contains(&word.span.start));
        !mentions.any(|mention| {
            named
                .shown()
                .any(|need| need.options.contains(&mention.skill))
        }) && words.any(|word| {
            rarity(&word.stem) > RARE_WORD
                && candidate
                    .lines
                    .iter()
                    .all(|line| !line.stems.contains(&word.stem))
        }) && max(candidate
            .lines
            .iter()
            .map(|line| line.similarity(job.embedded.vector(part.text_id))))
            < MIN_SIMILARITY
    };
    match ask.parts.iter().find(is_absent) {
        Some(part) => Answer {
            status: Status::Partial,
            strength: met.strength / 2.0,
            reason: format!(
                "Shows one half, but not {}.",
                fence::quote(&core[part.span.clone()])
            ),
            ..met
        },
        None => met,
    }
}
