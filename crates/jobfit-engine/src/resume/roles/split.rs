//! Splits a cell that holds both a job title and an employer.

use super::parsed_row::Certainty;
use crate::{
    language::{Tokens, word_list},
    resume::{
        slices::{offset, tidy},
        titles::{
            TitleLikeness, ends_in_legal_form, is_organisation, is_school, is_title, title_likeness,
        },
    },
};

const SEPARATORS: [&str; 8] = [",", " - ", " -- ", "–", "—", ": ", " / ", " ("];

type TitleAndEmployer<'a> = (&'a str, Option<(&'a str, Certainty)>);

/// The title in `cell` and the employer beside it. A cell that cannot be parted comes back whole.
pub(super) fn title_and_employer(cell: &str) -> TitleAndEmployer<'_> {
    let labelled = cell.strip_prefix("Job Title ");
    let cell = labelled.filter(|rest| is_title(rest)).unwrap_or(cell);
    at_word(cell)
        .or_else(|| at_punctuation(cell))
        .or_else(|| at_space(cell))
        .unwrap_or((cell, None))
}

fn certainty(employer: &str) -> Certainty {
    if is_organisation(employer) {
        Certainty::Marked
    } else {
        Certainty::Attached
    }
}

/// Splits "Welder at Larkfield", but not "University of Texas at Austin".
fn at_word(cell: &str) -> Option<TitleAndEmployer<'_>> {
    let (title, employer) = [" at ", " AT ", " At ", "@"]
        .iter()
        .find_map(|word| cell.split_once(word))?;
    let is_plausible =
        is_title(title) && !(is_school(title) && title.contains(',')) || !is_organisation(title);
    is_plausible.then(|| (tidy(title), Some((tidy(employer), Certainty::Stated))))
}

fn at_punctuation(cell: &str) -> Option<TitleAndEmployer<'_>> {
    let pieces = pieces(cell);
    let span = |from: usize, to: usize| {
        let end = pieces.get(to).map_or(cell.len(), |next| offset(cell, next));
        tidy(&cell[offset(cell, pieces[from])..end])
    };
    let likenesses = pieces.iter().map(|piece| title_likeness(piece));
    let best = likenesses.clone().max()?;
    let first = likenesses
        .clone()
        .position(|it| it == best && best > TitleLikeness::None)?;
    let extends_title = |piece: &&str| {
        title_likeness(piece) > TitleLikeness::None
            || Tokens::new(piece).has(["time", "contract", "temporary"])
    };
    if !pieces[..first].iter().all(extends_title) {
        let name = span(0, first);
        return Some((span(first, pieces.len()), Some((name, certainty(name)))));
    }
    if best == TitleLikeness::Weak && pieces.len() == 1 {
        return None;
    }
    let after = (first + 1..pieces.len()).find(|&at| !extends_title(&pieces[at]))?;
    let marked = (after..pieces.len()).find(|&at| is_organisation(pieces[at]));
    let employer = marked.unwrap_or(after);
    let remark = pieces
        .get(employer + 1)
        .is_some_and(|piece| piece.starts_with('('));
    let name = span(employer, employer + 1 + usize::from(remark));
    // What is in brackets mostly qualifies the title.
    let is_remark = pieces[employer].starts_with('(') && marked.is_none();
    if !is_remark {
        Some((span(0, employer), Some((name, certainty(name)))))
    } else if employer + 1 < pieces.len() {
        let name = span(employer + 1, pieces.len());
        Some((span(0, employer + 1), Some((name, certainty(name)))))
    } else {
        Some((span(0, employer), Some((name, Certainty::Doubtful))))
    }
}

/// The stretches between separators. "Inc." stays with its name, and a bracket is never cut.
fn pieces(cell: &str) -> Vec<&str> {
    let (mut starts, mut depth) = (vec![0], 0);
    for (at, c) in cell.char_indices() {
        let mut separators = SEPARATORS.iter();
        if let Some(separator) = separators.find(|it| depth == 0 && cell[at..].starts_with(**it)) {
            let next = at + separator.trim_end_matches('(').len();
            let word = cell[next..].split_whitespace().next().unwrap_or_default();
            if !word_list!("titles.legal_form").contains(word.trim_end_matches(['.', ',']))
                && starts.last() < Some(&next)
            {
                starts.push(next);
            }
        }
        depth = match c {
            '(' => depth + 1,
            ')' => (depth - 1).max(0),
            _ => depth,
        };
    }
    let ends = starts.iter().skip(1).copied().chain([cell.len()]);
    let piece = |(&start, end): (&usize, usize)| cell[start..end].trim_start();
    starts
        .iter()
        .zip(ends)
        .map(piece)
        .filter(|piece| piece.contains(char::is_alphanumeric))
        .collect()
}

/// Splits "Larkfield Ltd Night Porter" and "Night Porter Larkfield Hotel", which have no
/// punctuation.
fn at_space(cell: &str) -> Option<TitleAndEmployer<'_>> {
    cell.match_indices(' ').find_map(|(at, _)| {
        let (left, right) = (&cell[..at], &cell[at + 1..]);
        let (left_words, right_words) = (Tokens::new(left), Tokens::new(right));
        let (last, next) = (left_words.last()?, right_words.first()?);
        if (ends_in_legal_form(&left_words) || left.ends_with(']')) && is_title(right) {
            return Some((tidy(right), Some((tidy(left), Certainty::Marked))));
        }
        let opens_name = (!next.is(word_list!("titles.connector"))
            && !next.is(word_list!("titles.after_noun"))
            || next.is("the"))
            && right.starts_with(|c: char| c.is_uppercase() || c == '[');
        let is_name = title_likeness(right) == TitleLikeness::None
            && (right_words.len() > 1 || right.starts_with('[') || !is_organisation(right));
        let is_whole_title = left_words.len() > 1
            && last.is(word_list!("titles.noun"))
            && !next.is(word_list!("titles.noun"));
        (opens_name && is_name && is_whole_title)
            .then(|| (tidy(left), Some((tidy(right), certainty(right)))))
    })
}

#[cfg(test)]
mod tests {
    use super::title_and_employer;

    #[test]
    fn the_title_is_found_on_either_side() {
        for (cell, title_and_name) in [
            ("Welder at Larkfield", "Welder | Larkfield"),
            ("Welder @ Larkfield", "Welder | Larkfield"),
            ("Larkfield, Inc. – Welder", "Welder | Larkfield, Inc."),
            (
                "Manager, Field Sales, Larkfield",
                "Manager, Field Sales | Larkfield",
            ),
            (
                "Larkfield, Director, Coastal Routes",
                "Director, Coastal Routes | Larkfield",
            ),
            (
                "Tutor (evenings), Larkfield",
                "Tutor (evenings) | Larkfield",
            ),
            (
                "Nurse, Ward Nine, Oakmere Hospital",
                "Nurse, Ward Nine | Oakmere Hospital",
            ),
            ("Larkfield Ltd Night Porter", "Night Porter | Larkfield Ltd"),
            ("Night Porter Larkfield", "Night Porter | Larkfield"),
            (
                "Night Porter Larkfield Hotel",
                "Night Porter | Larkfield Hotel",
            ),
        ] {
            let (title, employer) = title_and_employer(cell);
            let (name, _) = employer.expect(cell);
            assert_eq!(format!("{title} | {name}"), title_and_name);
        }
    }

    #[test]
    fn a_lone_title_or_name_stays_whole() {
        for cell in [
            "Director of Client Services",
            "Manager, Field Sales",
            "University of Oakmere at Fenwick",
        ] {
            assert_eq!(title_and_employer(cell), (cell, None));
        }
    }
}
