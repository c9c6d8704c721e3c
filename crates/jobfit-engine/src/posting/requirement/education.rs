//! The degree that a requirement asks for.

use super::years;
use crate::{
    degree::{self, DegreeLevel},
    language::{Tokens, word_list},
    posting::DegreeAsk,
};

/// A list of fields is never longer than this.
const MOST_FIELD_WORDS: usize = 40;
/// In so few words, "high school" needs nothing more to be a requirement.
const SHORT: usize = 5;
const LONGEST_FIELD: usize = 5;

pub(super) fn read(words: &Tokens<'_>) -> Option<DegreeAsk> {
    let mut named = degree::find(words.source());
    // A school can also be where someone teaches, or where they once went.
    let of_education = words.len() <= SHORT || words.has(word_list!("degree_asked.education_word"));
    named.retain(|(level, _)| *level != DegreeLevel::HighSchool || of_education);
    let level = named.iter().map(|(level, _)| *level).min()?;
    let first = words.index_at(named.first()?.1.start);
    let (fields, related_field) = fields(words, first);
    let study = word_list!("degree_asked.equivalent_study");
    let mut equivalents = words.find(word_list!("degree_asked.equivalent"));
    let equivalent =
        equivalents.any(|hit| hit.start > first && !words.has_after(hit.end, 2, study));
    let or_experience = words.find("or").any(|hit| {
        hit.start > first
            && (words.has_after(hit.end, 4, word_list!("degree_asked.experience"))
                || words.has_after(hit.end, 8, word_list!("degree_asked.practice")))
            && !words.has_before(hit.start, 8, "years")
            && !words.has_after(hit.end, 4, word_list!("degree_asked.not_instead"))
    });
    let stands_in = words.has(word_list!("degree_asked.substitution"));
    let or_equivalent =
        equivalent || or_experience || stands_in || years::stand_in_for_degree(words);
    Some(DegreeAsk {
        level,
        fields,
        related_field,
        or_equivalent,
    })
}

/// The fields named after the degree at word `degree`, and whether a related one will do.
fn fields(words: &Tokens<'_>, degree: usize) -> (Vec<String>, bool) {
    const REACH: usize = 9;
    let related = word_list!("degree_asked.related_field");
    let opener = (degree + 1..degree + REACH)
        .take_while(|&index| !matches!(words.key(index), "experience" | "years"))
        .find(|&index| words.key(index) == "in" && !words.has_at(index, "in good standing"));
    let Some(start) = opener.map(|index| index + 1) else {
        let before = degree.checked_sub(1);
        return match before.filter(|&index| degree::begins_field(words.key(index))) {
            Some(index) if words.has_at(index, related) => (Vec::new(), true),
            Some(index) => (vec![words.slice(index..degree).to_owned()], false),
            None => (Vec::new(), false),
        };
    };
    let limit = words.len().min(start + MOST_FIELD_WORDS);
    let ends = |&index: &usize| {
        words.gap(index).contains([';', '.']) && !words.is_preceded_by(index, ["eg", "ie"])
            || words.has_at(index, word_list!("degree_asked.ends_fields"))
                && !words.gap(index).is_empty()
            || words.key(index).starts_with(char::is_numeric)
    };
    let end = (start..limit).find(ends).unwrap_or(limit);
    let is_filler = |index| words.has_at(index, word_list!("degree_asked.around_field"));
    let (mut fields, mut from) = (Vec::new(), start);
    for index in start..=end {
        if index == end
            || words.gap(index).contains([',', '/', '(', ')', ':'])
            || matches!(words.key(index), "or" | "such")
        {
            let first = (from..index).find(|&word| !is_filler(word));
            let last = (from..index).rfind(|&word| !is_filler(word));
            if let Some(range) = first.zip(last).map(|(first, last)| first..last + 1)
                && range.len() <= LONGEST_FIELD
                && !words.has_in(range.clone(), related)
            {
                fields.push(words.slice(range).to_owned());
            }
            from = index;
        }
    }
    let are_examples = words.has_in(start..end, word_list!("degree_asked.example"));
    let takes_related = words.has_in(start..end + 3, related);
    (fields, takes_related || are_examples)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ask(text: &str) -> DegreeAsk {
        read(&Tokens::new(text)).expect("a degree is named")
    }

    #[test]
    fn the_lowest_level_and_every_field_are_kept() {
        let text =
            "Master's or Bachelor's degree in Soil Science, Botany, or a closely related field";
        let ask = ask(text);
        assert_eq!(ask.level, DegreeLevel::Bachelor);
        assert!(ask.related_field && !ask.or_equivalent);
        assert_eq!(ask.fields, ["Soil Science", "Botany"]);
    }

    #[test]
    fn experience_may_stand_in_only_where_it_says_so() {
        for text in [
            "BS in Physics or equivalent",
            "A physics degree, or skills that you picked up on the job",
            "Bachelor's degree or 4 years in the trade",
            "A degree in law, or relevant work experience",
        ] {
            assert!(ask(text).or_equivalent, "{text}");
        }
        for text in [
            "BS in Physics or an equivalent field",
            "Bachelor's degree and 3 years of sales or retail experience",
        ] {
            assert!(!ask(text).or_equivalent, "{text}");
        }
    }
}
