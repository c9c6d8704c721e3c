//! The little that layout needs to know of wording: what a section title and a date look like.
//!
//! Position alone cannot tell a sidebar from a narrow column of dates that belong to the entries
//! beside them. These cues only steer the reading order.

use jobfit_base::text::{regex, words};

const SECTION_NOUNS: &str = "experience experiences education skills skill summary profile profiles contact contacts \
     languages certifications certificates licenses licences projects awards honors honours \
     interests hobbies references publications employment history objective expertise \
     competencies qualifications achievements accomplishments strengths volunteering courses \
     training activities affiliations about links details background highlights requirements \
     responsibilities benefits berufserfahrung ausbildung kenntnisse sprachen kontakt profil \
     expérience expériences formation compétences langues experiencia educación formación \
     habilidades idiomas contacto";
const SECTION_MODIFIERS: &str = "work professional technical key core top my me of and areas personal career relevant other \
     additional academic volunteer soft hard info information selected leadership executive \
     clinical teaching research professionnelle professionnelles laboral";
const MAX_TITLE_BYTES: usize = 48;

/// Whether `word` is in the space-separated `list`.
pub(super) fn listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|entry| entry == word)
}

/// Whether `text` is nothing but a usual section title, such as "Work Experience".
pub(super) fn is_section_title(text: &str) -> bool {
    let is_short = text.len() <= MAX_TITLE_BYTES;
    if !is_short || !text.starts_with(char::is_uppercase) || text.ends_with(['.', ',']) {
        return false;
    }
    let lower = text.to_lowercase();
    words(&lower).all(|word| listed(SECTION_NOUNS, word) || listed(SECTION_MODIFIERS, word))
        && words(&lower).any(|word| listed(SECTION_NOUNS, word))
}

/// Whether `text` names a year or the present.
pub(super) fn has_date(text: &str) -> bool {
    regex!(r"(?i-u)\b(?:(?:19|20)(?:\d\d|xx|yy)|[01]?\d/\d\d)\b|'\d\d\b|\b(?:present|current|ongoing) ?(?:$|[()/|])")
        .is_match(text)
}

/// Whether `text` holds a span of time, such as "2019 - Present".
pub(super) fn has_date_range(text: &str) -> bool {
    regex!(
        r"(?:19|20)[0-9X]{2} ?(?:[-–—]|to) ?(?:(?:[A-Za-z.]{3,9} |[0-9]{1,2}[/.])?(?:19|20)[0-9X]{2}|(?i-u:present|current|now|ongoing))"
    )
    .is_match(text)
}

/// Whether `lower` finishes a date that was wrapped after `upper`, as in "June 2020 -" above
/// "Present".
pub(super) fn continues_date(upper: &str, lower: &str) -> bool {
    const DASHES: [char; 3] = ['-', '–', '—'];
    const MAX_DATE_BYTES: usize = 40;
    if upper.len() > MAX_DATE_BYTES {
        return false;
    }
    let is_open = upper.ends_with(DASHES) || upper.ends_with(" to") || lower.starts_with(DASHES);
    let lacks_year =
        upper.contains(DASHES) && !has_date_range(upper) && !upper.ends_with(char::is_numeric);
    has_date(upper) && has_date(lower) && (is_open || (lacks_year && lower.parse::<u16>().is_ok()))
}

#[cfg(test)]
mod tests {
    use super::{continues_date, is_section_title};

    #[test]
    fn a_title_is_made_of_title_words_only() {
        assert!(is_section_title("WORK HISTORY") && is_section_title("Honors-Awards"));
        assert!(!is_section_title("Education Officer") && !is_section_title("experience"));
    }

    #[test]
    fn a_wrapped_range_is_one_date_and_two_ranges_are_not() {
        assert!(continues_date("May 2018 –", "Present"));
        assert!(continues_date("May 2018 – June", "2020"));
        assert!(!continues_date("2018 – 2020", "2015 – 2018"));
    }
}
