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
    let (ask, core) = (question.ask, &question.requirement.core);
    let insists = question.wording.has(word_list!("assess.both"));
    if !insists || ask.parts.len() != 2 || question.wording.has(word_list!("assess.not_both")) {
        return met;
    }
    let named = NamedSkills::new(question);
    let is_absent = |part: &&SubjectPart| {
        let vector = question.job.embedded.vector(part.text_id);
        let mut mentions = ask.groups.iter().flat_map(|group| &group.mentions);
        let is_lacking =
            |stem: &str| rarity(stem) > RARE_WORD && !question.candidate.has_stem(stem);
        !mentions
            .any(|mention| part.span.contains(&mention.span.start) && named.shows(mention.skill))
            && ask.words_in(part).any(|word| is_lacking(&word.stem))
            && max(question.lines().map(|line| line.similarity(vector))) < MIN_SIMILARITY
    };
    let Some(part) = ask.parts.iter().find(is_absent) else {
        return met;
    };
    let absent = fence::quote(&core[part.span.clone()]);
    Answer {
        status: Status::Partial,
        strength: met.strength / 2.0,
        reason: format!("Shows one half, but not {absent}."),
        ..met
    }
}
