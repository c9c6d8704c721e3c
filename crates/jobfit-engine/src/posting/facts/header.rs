//! Title, company and location: the first lines of a posting, or its labelled fields.

use super::is_field;
use crate::{
    language::{Tokens, WordList, is_blank, word_list},
    posting::outline::{PassageRole, PostingPassage, is_worded_as_heading},
};

/// In words.
const LONGEST_TITLE: usize = 20;
const LONGEST_NAME: usize = 9;
const LONGEST_DETAILS: usize = 12;
/// Title, company, location and a line of other details.
const MOST_LINES: usize = 4;

/// What the top of a posting says.
#[derive(Debug, Default)]
pub(in crate::posting) struct PostingHeader<'a> {
    pub title: Option<&'a str>,
    pub company: Option<&'a str>,
    /// The place, and the words it stands in.
    pub location: Option<(&'a str, &'a str)>,
    /// How many passages the opening lines hold.
    pub length: usize,
}

/// One of the opening lines.
struct HeaderLine<'a> {
    text: &'a str,
    /// It is a field such as "Location: Leeds".
    is_labelled: bool,
    passages: usize,
}

pub(in crate::posting) fn read<'a>(
    text: &'a str,
    passages: &[PostingPassage<'a>],
) -> PostingHeader<'a> {
    let lines = opening_lines(text, passages);
    let details: Vec<&str> = lines
        .iter()
        .skip(1)
        .filter(|line| !line.is_labelled)
        .flat_map(|line| line.text.split(['·', '•', '\t']))
        .map(|part| part.trim_matches(is_blank))
        .filter(|part| !part.is_empty() && !part.contains(['$', '£', '€']))
        .filter(|part| !Tokens::new(part).has(word_list!("header.other_detail")))
        .collect();
    // Under a company's name comes the place, however little known.
    let is_under_company =
        details.len() == 2 && lines.len() == 3 && !details[1].ends_with(['.', '!']);
    let place = details
        .iter()
        .rposition(|part| is_place(&Tokens::new(part)))
        .or(is_under_company.then_some(1));
    let title = lines.first().filter(|line| !line.is_labelled);
    let company = details
        .first()
        .filter(|name| place != Some(0) && Tokens::new(name).word_count() <= LONGEST_NAME);
    PostingHeader {
        title: title
            .map(|line| line.text)
            .or_else(|| value_of(passages, word_list!("header.title_label"))),
        company: value_of(passages, word_list!("header.company_label")).or(company.copied()),
        location: place
            .map(|index| (details[index], details[index]))
            .or_else(|| location_field(passages)),
        length: lines.iter().map(|line| line.passages).sum(),
    }
}

fn opening_lines<'a>(text: &'a str, passages: &[PostingPassage<'a>]) -> Vec<HeaderLine<'a>> {
    let mut lines = Vec::new();
    let paragraphs = passages.chunk_by(|a, b| a.segment.paragraph == b.segment.paragraph);
    for paragraph in paragraphs.take(MOST_LINES) {
        let (first, last) = (&paragraph[0], &paragraph[paragraph.len() - 1]);
        let line = &text[first.segment.range.start..last.segment.range.end];
        let (words, is_title) = (Tokens::new(line), lines.is_empty());
        let longest = if is_title {
            LONGEST_TITLE
        } else {
            LONGEST_DETAILS
        };
        let asks = last.role == PassageRole::Requirement
            && (words.opens_with(word_list!("posting.requirement_opener"))
                || words.has(["years", "required"]))
            && !(is_title
                && words.has(word_list!("posting.job_noun"))
                && !words.has(["years", "experience as"]));
        let is_set_apart =
            lines.len() > 1 && ends_in_blank_line(&text[..first.segment.range.start]);
        if words.word_count() > longest
            || first.segment.is_bulleted()
            || is_prose(&words)
            || asks
            || is_worded_as_heading(&words)
            || is_set_apart && !is_place(&words)
        {
            break;
        }
        // A title may hold a colon of its own: "Baker: Night Shift".
        let labels = word_list!("header.header_label");
        let is_labelled =
            first.label > 0 && (!is_title || first.words.has_in(0..first.label, labels));
        lines.push(HeaderLine {
            text: line,
            is_labelled,
            passages: paragraph.len(),
        });
    }
    lines
}

fn is_prose(line: &Tokens<'_>) -> bool {
    line.opens_with(word_list!("header.prose_opener"))
        || line.source().ends_with(':')
        || line.word_count() > 6 && line.source().ends_with(['.', '!', '?'])
}

/// Whether the last complete line of `text` is blank.
fn ends_in_blank_line(text: &str) -> bool {
    let last = text.lines().rev().nth(usize::from(!text.ends_with('\n')));
    last.is_some_and(|line| line.trim_matches(is_blank).is_empty())
}

/// The value of the first field whose whole label is one of `labels`.
fn value_of<'a>(passages: &[PostingPassage<'a>], labels: &WordList) -> Option<&'a str> {
    let field = passages
        .iter()
        .find(|passage| passage.words.match_end(0, labels) == Some(passage.label))?;
    (field.words.len() <= LONGEST_TITLE).then(|| field.value())
}

fn location_field<'a>(passages: &[PostingPassage<'a>]) -> Option<(&'a str, &'a str)> {
    let (_, field) = passages.iter().enumerate().find(|(index, passage)| {
        passage.role != PassageRole::Heading
            && is_field(passages, *index, word_list!("header.location_label"))
    })?;
    (field.words.len() <= field.label + LONGEST_TITLE).then(|| (field.value(), field.text()))
}

fn is_place(words: &Tokens<'_>) -> bool {
    let has_region = words
        .iter()
        .skip(1)
        .any(|word| word.gap.contains(',') && word.is_capitalised());
    // "P.A." is a kind of firm, but has the key of the state "PA".
    let is_company = words.has(word_list!("header.company_word")) || words.source().contains("P.A");
    // "Join us!" names no country.
    let is_slogan = words.source().ends_with(['!', '?']);
    (words.has(word_list!("header.place")) || has_region)
        && !is_slogan
        && !is_company
        && !words.has(word_list!("posting.job_noun"))
}

/// The places in a location line, without words such as "Hybrid".
pub(super) fn places(location: &str) -> Vec<String> {
    let mut places: Vec<String> = Vec::new();
    let parts = location
        .split([';', '|', '/', '(', ')', '·', '•', '—', '–'])
        .flat_map(|part| part.split(" or "))
        .flat_map(|part| part.split(" - "));
    for part in parts.take(LONGEST_TITLE) {
        let words = Tokens::new(part);
        let mut names = (0..words.len()).filter(|&index| {
            let word = &words[index];
            let is_state = word.gap.contains(',') && word.text.chars().all(char::is_uppercase);
            is_state || !words.has_at(index, word_list!("header.not_a_place"))
        });
        let Some(first) = names.next() else { continue };
        let place = words.slice(first..names.next_back().unwrap_or(first) + 1);
        if place.starts_with(char::is_uppercase)
            && !words.has(word_list!("header.schedule"))
            && !places.iter().any(|known| known == place)
        {
            places.push(place.to_owned());
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use crate::posting::Posting;

    fn top(lines: &str) -> [Option<String>; 3] {
        let text = format!("{lines}\n\nRequirements\n- Two years of baking\n");
        let posting = Posting::parse(&text).expect("a posting");
        [posting.title, posting.company, posting.location]
    }

    #[test]
    fn the_opening_lines_and_labelled_fields_give_the_same() {
        let want = ["Baker", "Crumb & Sons, Inc.", "Dayton, OH"].map(|text| Some(text.to_owned()));
        for lines in [
            "Baker\nCrumb & Sons, Inc.\nDayton, OH",
            "# Baker\n\nCrumb & Sons, Inc. · Dayton, OH · 2 days ago",
            "Job title: Baker\nCompany: Crumb & Sons, Inc.\nLocation: Dayton, OH",
        ] {
            assert_eq!(top(lines), want);
        }
    }

    #[test]
    fn a_place_is_not_taken_for_the_company() {
        let want = [Some("Baker".into()), None, Some("Dayton, OH".into())];
        assert_eq!(top("Baker\nDayton, OH"), want);
        assert_eq!(top("Baker\nCome and bake with us!")[2], None);
    }

    #[test]
    fn places_are_listed_without_the_arrangement() {
        let line = "Hybrid in Salem, OR (3 days a week) / Leeds or Remote - Canada";
        assert_eq!(super::places(line), ["Salem, OR", "Leeds", "Canada"]);
    }
}
