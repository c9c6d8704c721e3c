//! Openers, verbs and numbers, which several steps of reading must know in all their forms.

use crate::language::{Tokens, word_list};

/// Whether the words open as a requirement does: "Ability to…", "Knowledge of…".
pub(super) fn opens_requirement(words: &Tokens<'_>) -> bool {
    words.opens_with(word_list!("posting.requirement_opener"))
}

/// Whether `word` is a verb of the kind that opens a duty: "plan", "plans" or "planning".
pub(super) fn is_action(word: &str) -> bool {
    let word = word.to_lowercase();
    let verbs = word_list!("posting.duty_verb");
    let undoubled = |stem: &str| {
        stem.char_indices()
            .last()
            .is_some_and(|(last, _)| verbs.contains(&stem[..last]))
    };
    verbs.contains(&word)
        || ["s", "es"]
            .iter()
            .filter_map(|ending| word.strip_suffix(ending))
            .any(|stem| verbs.contains(stem))
        || word
            .strip_suffix("ies")
            .is_some_and(|stem| verbs.contains(&format!("{stem}y")))
        || word.strip_suffix("ing").is_some_and(|stem| {
            verbs.contains(stem) || verbs.contains(&format!("{stem}e")) || undoubled(stem)
        })
}

/// The value of a number in digits or of a small one in words.
pub(super) fn number(word: &str) -> Option<f32> {
    const NAMES: &str = "zero one two three four five six seven eight nine ten eleven twelve \
                         thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
    let word = word.trim_end_matches('+');
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        return word.parse().ok().filter(|value: &f32| value.is_finite());
    }
    Some(NAMES.split(' ').position(|name| name == word)? as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbs_are_known_in_their_usual_forms() {
        for word in [
            "Plan", "plans", "planning", "coaches", "verifies", "Managing",
        ] {
            assert!(is_action(word), "{word}");
        }
        for word in ["planet", "ing", "s", "nursing"] {
            assert!(!is_action(word), "{word}");
        }
    }
}
