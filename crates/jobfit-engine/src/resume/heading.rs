//! Which section a heading opens.

use super::{
    SectionKind::{self, *},
    words::{self, TitleLikeness, has},
};

/// Words that name a section. The first word of a heading that is here decides.
const KEY_WORDS: [(SectionKind, &str); 14] = [
    (Header, "contact contacts links social kontakt contacto"),
    (
        Summary,
        "summary objective objectives profile about overview statement introduction highlights \
         profil perfil",
    ),
    (
        Experience,
        "experience experiences employment internships positions appointments jobs \
         berufserfahrung expérience expériences experiencia experiência esperienza werkervaring",
    ),
    (
        Education,
        "education educational coursework academics degrees studies ausbildung formation \
         educación formación",
    ),
    (
        Skills,
        "skills skill skillset competencies competences expertise technologies tools \
         proficiencies strengths abilities capabilities stack toolbox specialties kenntnisse \
         compétences habilidades",
    ),
    (
        Certifications,
        "certifications certification certificates licenses licences licensure license licence \
         credentials training trainings courses accreditations admissions clearance clearances",
    ),
    (Projects, "projects project portfolio"),
    (Languages, "languages language sprachen langues idiomas"),
    (
        Volunteering,
        "volunteer volunteering voluntary community extracurricular activities involvement",
    ),
    (
        Publications,
        "publications presentations patents talks papers conferences",
    ),
    (
        Awards,
        "awards honors honours achievements accomplishments recognition scholarships",
    ),
    (Interests, "interests hobbies"),
    (References, "references reference referees"),
    (
        Other,
        "affiliations memberships associations organizations assessments miscellaneous",
    ),
];

/// Headings whose words, taken one by one, would mislead or say nothing.
const PHRASES: [(SectionKind, &str); 9] = [
    (Header, "details get_in_touch profiles contact_me"),
    (
        Summary,
        "about_me who_i_am bio summary_of_experience experience_summary key_qualifications \
         core_qualifications",
    ),
    (
        Experience,
        "work career work_history career_history job_history professional_history \
         professional_background work_background military_service military where_i_ve_worked \
         clinical_rotations career_path early_career earlier_career previous_roles earlier_roles \
         other_roles work_placements",
    ),
    (
        Education,
        "academic_background academic_history academic_qualifications academic_record \
         qualifications",
    ),
    (
        Skills,
        "programming_languages technical_profile technical_summary areas_of_experience software \
         what_i_do",
    ),
    (
        Certifications,
        "professional_development continuing_education professional_qualifications",
    ),
    (Volunteering, "leadership"),
    (
        Personal,
        "personal personal_details personal_information personal_data personal_info declaration",
    ),
    (
        Other,
        "additional_information other_information additional other",
    ),
];

/// Words that may stand beside a key word.
const FILLERS: &str = "a academic additional and areas background bar business career clinical \
                       computer cont continued core d details earlier early executive functional \
                       hard history i ii iii industry info information interpersonal it iv ix key \
                       knowledge laboral leadership management me media military my notable of \
                       open or other personal practical previous prior professional \
                       professionnelle profesional qualifications recent related relevant \
                       research select selected service side soft software source spoken teaching \
                       tech technical top v vi vii viii work working x xi xii";
const MAX_WORDS: usize = 6;
const MAX_LENGTH: usize = 90;

/// A text that could be a heading.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Heading {
    pub kind: SectionKind,
    /// Every word is one that headings use, so it is a heading however it is formatted.
    pub certain: bool,
}

pub(super) fn read(text: &str) -> Option<Heading> {
    if text.len() > MAX_LENGTH {
        return None;
    }
    let mut keys = words::keys(text);
    if keys.len() > MAX_WORDS / 2 && keys.iter().all(|key| key.chars().count() == 1) {
        return letter_spaced(&keys.concat());
    }
    if keys
        .first()
        .is_some_and(|key| key.len() <= 2 && key.parse::<u8>().is_ok())
    {
        keys.remove(0);
    }
    if keys.len() > MAX_WORDS
        || keys
            .iter()
            .any(|key| key.contains(|c: char| c.is_ascii_digit()))
    {
        return None;
    }
    if let Some(kind) = kind_in(&PHRASES, &keys.join("_")) {
        return Some(Heading {
            kind,
            certain: true,
        });
    }
    let kind = keys.iter().find_map(|key| kind_in(&KEY_WORDS, key))?;
    let certain = keys
        .iter()
        .all(|key| has(FILLERS, key) || kind_in(&KEY_WORDS, key).is_some());
    // "Project Management" is a skill and "Social Work" a trade.
    let is_key =
        |key: &String| kind_in(&KEY_WORDS, key).is_some() && !has("project social community", key);
    let names_a_section = keys.last().is_some_and(|key| {
        is_key(key)
            || has(
                "history information info details background summary service continued me \
                 qualifications",
                key,
            )
    }) || keys.iter().any(|key| has("and of or", key))
        && keys.iter().any(is_key)
        || kind == Volunteering && keys.iter().any(is_key)
        || kind == Experience;
    let is_title = !certain && words::title_likeness(text) == TitleLikeness::Strong;
    (names_a_section && !is_title).then_some(Heading {
        kind: choose_kind(kind, &keys),
        certain,
    })
}

fn kind_in(tables: &[(SectionKind, &str)], key: &str) -> Option<SectionKind> {
    tables
        .iter()
        .find(|(_, table)| has(table, key))
        .map(|(kind, _)| *kind)
}

/// Chooses between the kinds that a heading with several key words names.
fn choose_kind(first: SectionKind, keys: &[String]) -> SectionKind {
    let names = |kind| {
        keys.iter()
            .any(|key| kind_in(&KEY_WORDS, key) == Some(kind))
    };
    match first {
        Certifications | Awards if names(Education) => Education,
        Languages if names(Skills) && keys.len() > 2 => Skills,
        Summary | Interests if names(Skills) => Skills,
        Awards if names(Certifications) => Certifications,
        _ => first,
    }
}

/// Reads a heading with a space after each letter: "W O R K E X P E R I E N C E".
fn letter_spaced(letters: &str) -> Option<Heading> {
    let phrase = PHRASES
        .iter()
        .find(|(_, table)| has(&table.replace('_', ""), letters));
    let word = || {
        KEY_WORDS.iter().find(|(_, table)| {
            table
                .split(' ')
                .any(|key| letters.starts_with(key) || letters.ends_with(key))
        })
    };
    phrase.or_else(word).map(|&(kind, _)| Heading {
        kind,
        certain: true,
    })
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
            assert_eq!(
                read(text),
                Some(Heading {
                    kind,
                    certain: true
                }),
                "{text}"
            );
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
