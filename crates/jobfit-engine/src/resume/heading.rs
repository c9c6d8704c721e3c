//! Which section a heading opens.

use super::{
    SectionKind::{self, *},
    titles::is_title,
};
use crate::language::{Pattern, Token, Tokens, WordList, word_list};

const MAX_WORDS: usize = 6;
const MAX_LENGTH: usize = 90;
/// Fewer single letters in a row are initials, not a word with its letters spaced out.
const MIN_SPACED_LETTERS: usize = 4;

/// A text that could be a heading.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Heading {
    pub kind: SectionKind,
    /// Every word is one that headings use, so it is a heading however it is formatted.
    pub certain: bool,
}

impl Heading {
    fn certain(kind: SectionKind) -> Self {
        Self {
            kind,
            certain: true,
        }
    }
}

fn section_words() -> [(SectionKind, &'static WordList); 14] {
    [
        (Header, word_list!("resume_sections.header")),
        (Summary, word_list!("resume_sections.summary")),
        (Experience, word_list!("resume_sections.experience")),
        (Education, word_list!("resume_sections.education")),
        (Skills, word_list!("resume_sections.skills")),
        (Certifications, word_list!("resume_sections.certifications")),
        (Projects, word_list!("resume_sections.projects")),
        (Languages, word_list!("resume_sections.languages")),
        (Volunteering, word_list!("resume_sections.volunteering")),
        (Publications, word_list!("resume_sections.publications")),
        (Awards, word_list!("resume_sections.awards")),
        (Interests, word_list!("resume_sections.interests")),
        (References, word_list!("resume_sections.references")),
        (Other, word_list!("resume_sections.other")),
    ]
}

fn whole_headings() -> [(SectionKind, &'static WordList); 9] {
    [
        (Header, word_list!("resume_sections.header_title")),
        (Summary, word_list!("resume_sections.summary_title")),
        (Experience, word_list!("resume_sections.experience_title")),
        (Education, word_list!("resume_sections.education_title")),
        (Skills, word_list!("resume_sections.skills_title")),
        (
            Certifications,
            word_list!("resume_sections.certifications_title"),
        ),
        (
            Volunteering,
            word_list!("resume_sections.volunteering_title"),
        ),
        (Personal, word_list!("resume_sections.personal_title")),
        (Other, word_list!("resume_sections.other_title")),
    ]
}

pub(super) fn read(text: &str) -> Option<Heading> {
    if text.len() > MAX_LENGTH {
        return None;
    }
    let tokens = Tokens::new(text);
    if tokens.len() >= MIN_SPACED_LETTERS
        && tokens.iter().all(|token| token.text.chars().count() == 1)
    {
        return letter_spaced(&tokens.keys().collect::<String>());
    }
    let is_numbered = tokens.key(0).len() <= "12".len() && tokens.key(0).parse::<u8>().is_ok();
    let words = &tokens[usize::from(is_numbered)..];
    if words.len() > MAX_WORDS || words.iter().any(|word| word.key.contains(char::is_numeric)) {
        return None;
    }
    let mut whole = whole_headings().into_iter();
    if let Some((kind, _)) = whole.find(|(_, list)| list.match_at(words, 0) == Some(words.len())) {
        return Some(Heading::certain(kind));
    }
    let kind = words.iter().find_map(section_named)?;
    let certain = words
        .iter()
        .all(|word| word.is(word_list!("resume_sections.filler")) || section_named(word).is_some());
    // "Project Management" is a skill and "Social Work" a trade.
    let is_key = |word: &Token| {
        section_named(word).is_some() && !word.is(["project", "social", "community"])
    };
    let names_a_section = words
        .last()
        .is_some_and(|last| is_key(last) || last.is(word_list!("resume_sections.closing")))
        || (kind == Volunteering || tokens.has(["and", "of", "or"])) && words.iter().any(is_key)
        || kind == Experience;
    (names_a_section && (certain || !is_title(text))).then_some(Heading {
        kind: choose_kind(kind, words),
        certain,
    })
}

fn section_named(word: &Token) -> Option<SectionKind> {
    section_words()
        .into_iter()
        .find_map(|(kind, list)| word.is(list).then_some(kind))
}

/// Chooses between the kinds that a heading with several key words names.
fn choose_kind(first: SectionKind, words: &[Token]) -> SectionKind {
    let names = |kind| words.iter().any(|word| section_named(word) == Some(kind));
    match first {
        Certifications | Awards if names(Education) => Education,
        // "Language Skills" are spoken, and "Languages and Tools" are not.
        Languages if names(Skills) && words.len() > 2 => Skills,
        Summary | Interests if names(Skills) => Skills,
        Awards if names(Certifications) => Certifications,
        _ => first,
    }
}

/// Reads a heading with a space after each letter: "W O R K E X P E R I E N C E".
fn letter_spaced(letters: &str) -> Option<Heading> {
    let phrase = whole_headings().into_iter().find(|(_, list)| {
        list.plain_phrases()
            .any(|words| words.concat().replace('\'', "") == letters)
    });
    let word = || {
        section_words().into_iter().find(|(_, list)| {
            list.plain_phrases()
                .flatten()
                .any(|word| letters.starts_with(word) || letters.ends_with(word))
        })
    };
    phrase.or_else(word).map(|(kind, _)| Heading::certain(kind))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_are_read_in_any_wording() {
        for (text, kind) in [
            ("IV. PROFESSIONAL EXPERIENCE", Experience),
            ("3. Work history:", Experience),
            ("W O R K E X P E R I E N C E", Experience),
            ("Volunteer Experience", Volunteering),
            ("Training & Education", Education),
            ("Licenses and Certifications", Certifications),
            ("Languages and Tools", Skills),
            ("Language Skills", Languages),
            ("Personal Details", Personal),
            ("Personal Profile", Summary),
        ] {
            assert_eq!(read(text), Some(Heading::certain(kind)), "{text}");
        }
    }

    #[test]
    fn titles_and_skills_are_not_headings() {
        for text in [
            "Customer Experience Manager",
            "Project Management",
            "Social Media",
            "Training Coordinator",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
