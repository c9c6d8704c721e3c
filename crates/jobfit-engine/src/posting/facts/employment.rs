//! Full time, part time, contract and the like.

use super::{Stated, header::Header, is_field};
use crate::posting::{
    EmploymentType::{self, Contract, FullTime, Internship, PartTime, Temporary, Volunteer},
    outline::Passage,
    words::{Phrases, Words, phrases},
};

/// A line of tags such as "Leeds · Full-time" is no longer than this.
const LONGEST_TAG: usize = 4;

/// The more particular kinds come first: a full-time internship is an internship.
fn kinds() -> [(EmploymentType, &'static Phrases); 6] {
    [
        (
            Internship,
            phrases!("intern, internship, apprenticeship, co op"),
        ),
        (Volunteer, phrases!("volunteer")),
        (
            Contract,
            phrases!("contract, contractor, freelance, freelancer, 1099, c2c"),
        ),
        (
            Temporary,
            phrases!("temporary, temp, seasonal, fixed term, locum"),
        ),
        (PartTime, phrases!("part time, parttime, per diem, prn")),
        (FullTime, phrases!("full time, fulltime")),
    ]
}

pub(super) fn read<'a>(
    passages: &[Passage<'a>],
    header: &Header<'a>,
) -> Option<Stated<'a, EmploymentType>> {
    let first = |words: &Words<'_>, counts: &dyn Fn(EmploymentType, usize, usize) -> bool| {
        let named = |(kind, phrases): &(_, &Phrases)| {
            words
                .find(phrases)
                .iter()
                .any(|hit| counts(*kind, hit.start, hit.end))
        };
        kinds().into_iter().find(named).map(|(kind, _)| kind)
    };
    // A Contract Manager and a Volunteer Coordinator are on the staff.
    let in_title = header.title.and_then(|quote| {
        let words = Words::new(quote);
        let counts = |kind, _, end| {
            !matches!(kind, Contract | Volunteer)
                || end == words.len()
                || !words.gap(end).trim().is_empty()
                || words.has(phrases!("freelance"))
        };
        Some(Stated {
            value: first(&words, &counts)?,
            quote,
        })
    });
    let in_field = || {
        passages.iter().enumerate().find_map(|(index, passage)| {
            let words = &passage.words;
            let is_value = is_field(
                passages,
                index,
                phrases!(
                    "type, types, status, employment, hours, schedule, commitment, duration, term"
                ),
            );
            let is_tag = |kind, start, end| {
                words.len() <= LONGEST_TAG
                    && (matches!(kind, FullTime | PartTime) || end - start == words.len())
                    && !words.has(phrases!("employees, benefits, roles"))
            };
            let value = first(words, &|kind, start, end| {
                is_value && start >= passage.label || is_tag(kind, start, end)
            })?;
            Some(Stated::new(value, passage))
        })
    };
    let in_prose = || {
        passages.iter().find_map(|passage| {
            let words = &passage.words;
            let counts = |kind, start, end| {
                let reach = if matches!(kind, FullTime | PartTime) {
                    4
                } else {
                    1
                };
                words.has_after(
                    end,
                    reach,
                    phrases!("role, position, job, opportunity, basis, assignment"),
                ) && !words.has_before(start, 4, phrases!("to, into, not, for"))
                    || words.has_before(
                        start,
                        5,
                        phrases!(
                            "this is a, position is, role is, job is, seeking a, hiring a, \
                             looking for a"
                        ),
                    ) && reach > 1
                    || kind == Contract
                        && words.has_just_before(start, phrases!("month, months, year, week"))
            };
            Some(Stated::new(first(words, &counts)?, passage))
        })
    };
    in_title.or_else(in_field).or_else(in_prose)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::posting::{Posting, tests::posting_with};

    #[test]
    fn fields_and_sentences_name_the_kind() {
        for (text, kind) in [
            ("Job type: Part-time", Some(PartTime)),
            ("This is a full-time, daytime role.", Some(FullTime)),
            ("We can give you a six month contract.", Some(Contract)),
            ("You will review each contract with care.", None),
            ("Full-time employees get a bicycle.", None),
        ] {
            assert_eq!(posting_with(text).employment_type, kind, "{text}");
        }
    }

    #[test]
    fn a_title_can_name_it_or_merely_seem_to() {
        let of = |title| {
            Posting::parse(&format!("{title}\n\nMust have two years of experience."))
                .map(|p| p.employment_type)
                .ok()
        };
        assert_eq!(of("Editor (Contract)"), Some(Some(Contract)));
        assert_eq!(of("Contract Manager"), Some(None));
    }
}
