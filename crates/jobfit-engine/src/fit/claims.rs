//! What one line of a resume claims.

use std::collections::HashSet;

use super::{
    content_words::ContentWord,
    credentials::{abbreviates, names_a_colleague},
    disclaimers,
};
use crate::{
    language::Tokens,
    resume::ChunkKind,
    skills::{Mention, SkillId, SkillKind, Vocabulary},
};

/// The skills and words of a line that count as evidence.
pub struct Claims {
    pub stems: HashSet<String>,
    pub skills: Vec<SkillId>,
    /// Part of the line is a wish, a denial or about someone else.
    pub is_partial: bool,
}

impl Claims {
    pub fn read(line: &str, kind: ChunkKind, vocabulary: &Vocabulary) -> Self {
        let words = Tokens::new(line);
        let disclaimers = disclaimers::find(&words);
        let disclaimer_at = |at: usize| disclaimers.iter().find(|found| found.words.contains(&at));
        let is_claimed = |Mention { skill, span }: &Mention| {
            let is_in_sentence = kind == ChunkKind::Statement
                && vocabulary.skill(*skill).kind == SkillKind::Credential;
            let reason = match disclaimer_at(words.index_at(span.start)) {
                Some(disclaimer) => disclaimer.reason,
                None if is_in_sentence && names_a_colleague(&words, span.clone()) => {
                    "a colleague holds it"
                }
                None if is_in_sentence && abbreviates(line, span.clone()) => {
                    "it abbreviates the words before it"
                }
                None => return true,
            };
            tracing::debug!(name = ?&line[span.clone()], ?line, "a skill is not counted: {reason}");
            false
        };
        let claimed_words = (0..words.len()).filter(|&at| disclaimer_at(at).is_none());
        Self {
            stems: claimed_words
                .filter_map(|at| Some(ContentWord::of(&words[at])?.stem))
                .collect(),
            skills: vocabulary
                .find_in(&words)
                .into_iter()
                .filter(is_claimed)
                .map(|mention| mention.skill)
                .collect(),
            is_partial: !disclaimers.is_empty(),
        }
    }
}
