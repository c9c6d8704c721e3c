//! The kinds of requirement that a word gives away: licences, languages and products.

use crate::{
    language::{Tokens, word_list},
    posting::LicenceAsk,
    skills::{SkillKind, Vocabulary},
};

/// The licence or certification that the words ask for.
pub(super) fn licence(words: &Tokens<'_>) -> Option<LicenceAsk> {
    let first = words.position(word_list!("requirement_kinds.licence"))?;
    // "Experience with software licenses" asks for none.
    let is_subject_matter =
        words.has_before(first, 8, word_list!("requirement_kinds.licence_as_subject"))
            && !words.has_before(first, 4, word_list!("requirement_kinds.licence_held"));
    let obtainable = words.has(word_list!("requirement_kinds.licence_obtainable"));
    (!is_subject_matter).then_some(LicenceAsk { obtainable })
}

pub(super) fn names_a_language(words: &Tokens<'_>) -> bool {
    words.has(word_list!("requirement_kinds.language"))
        && !words.has(word_list!("requirement_kinds.not_language"))
}

/// However softly it is worded, a resume can show the use of a product.
pub(super) fn names_a_product(words: &Tokens<'_>) -> bool {
    let vocabulary = Vocabulary::builtin();
    let mut mentions = vocabulary.find_in(words).into_iter();
    mentions.any(|mention| vocabulary.skill(mention.skill).kind == SkillKind::Tool)
}
