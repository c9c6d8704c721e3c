//! What sort of thing a requirement asks for.

use crate::{
    language::{Tokens, word_list},
    posting::{LicenceAsk, RequirementKind},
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

/// The kind of a requirement that names no degree or licence.
pub(super) fn of(words: &Tokens<'_>, label: usize, counts_years: bool) -> RequirementKind {
    let first = |list| Some(words.find(list).find(|hit| hit.start >= label)?.start);
    let traits = word_list!("requirement_kinds.trait");
    let shown = first(word_list!("requirement_kinds.shown"));
    let soft = first(traits);
    let condition = first(word_list!("requirement_kinds.condition"));
    let precedes = |this: Option<usize>, other: Option<usize>| {
        this.is_some_and(|this| other.is_none_or(|other| this <= other))
    };
    if counts_years {
        return RequirementKind::Skill;
    }
    if words.has(word_list!("requirement_kinds.age")) {
        return RequirementKind::Condition;
    }
    if words.has(word_list!("requirement_kinds.language"))
        && !words.has(word_list!("requirement_kinds.not_language"))
    {
        return RequirementKind::Language;
    }
    let is_willing = words.has(word_list!("requirement_kinds.willingness"));
    let is_history = words.is_preceded_by(words.len(), "experience");
    if !is_history
        && precedes(condition, shown)
        && (precedes(condition, soft) || is_willing && words.find(traits).count() < 2)
    {
        return RequirementKind::Condition;
    }
    // "Proficient in communication" is a trait all the same.
    let shows_a_trait = shown.zip(soft).is_some_and(|(shown, soft)| {
        (shown..=shown + 2).contains(&soft)
            && words.has_after(soft, 2, word_list!("requirement_kinds.trait_even_if_shown"))
    });
    if precedes(shown, soft) && !shows_a_trait
        || names_a_tool(words)
        || words.has(word_list!("requirement_kinds.skill_like_trait"))
    {
        return RequirementKind::Skill;
    }
    let is_portrait = words.has_at(label, word_list!("requirement_kinds.portrait_opener"));
    let experience_follows = shown.is_some()
        && words.has(["experience", "track record"])
        && words.find(traits).count() < 2;
    if (soft.is_some() || is_portrait || words.has_in(0..label, traits)) && !experience_follows {
        return RequirementKind::Trait;
    }
    RequirementKind::Skill
}

fn names_a_tool(words: &Tokens<'_>) -> bool {
    let vocabulary = Vocabulary::builtin();
    vocabulary
        .find(words.source())
        .iter()
        .any(|mention| vocabulary.skill(mention.skill).kind == SkillKind::Tool)
}
