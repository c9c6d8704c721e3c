//! What holds for any input.

use jobfit_base::testing::repeatable;
use proptest::{collection::vec, prelude::*, sample::select};

use super::document;
use crate::resume::{Resume, years_worked};

const PIECES: &str = "\n¦\n¦\n¦\n\n¦\n- ¦\n# ¦\n** ¦\t¦ ¦ ¦ ¦, ¦: ¦ - ¦–¦|¦(¦)¦[¦]¦.¦/¦;¦'¦@¦ at ¦ in \
     ¦Experience¦EDUCATION¦Skills¦Certifications¦Contact¦Summary¦Languages¦Welder¦Senior \
     Manager¦Larkfield Ltd¦Oakmere University¦[SCHOOL]¦Tulsa¦OK¦USA¦Remote¦B.¦Sc¦MS¦Master of \
     Arts¦High School¦diploma¦2019¦20XX¦03¦21¦Jan¦Present¦since¦Role¦Ada Okafor¦kept the books \
     for a while¦İ¦é¦日本¦\u{a0}¦ß¦🙂";

const OUTLINE: [&str; 9] = [
    "Ada Okafor",
    "Summary",
    "Experience",
    "Welder, Larkfield",
    "2015 - 2020",
    "Education",
    "GED",
    "Skills",
    "Projects",
];
/// The last opening makes sure that the pieces also follow a role.
const OPENINGS: [&str; 4] = [
    "",
    "Experience\n",
    "Education\n",
    "Experience\nWelder, Larkfield, 2015 - 2020\n",
];

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn any_text_is_read_without_a_panic_and_quoted_exactly(
        opening in select(&OPENINGS),
        pieces in vec(select(PIECES.split('¦').collect::<Vec<_>>()), 10..80),
    ) {
        let parsed = Resume::parse(&document(&format!("{opening}{}", pieces.concat())));
        prop_assume!(parsed.is_ok());
        let resume = parsed.unwrap();
        let chunks = resume.chunks();
        let bullets = resume.roles.iter().flat_map(|role| &role.bullets);
        let degrees = resume.education.iter().map(|entry| &entry.text);
        for quote in chunks.iter().map(|chunk| &chunk.text).chain(bullets).chain(degrees) {
            prop_assert!(!quote.trim().is_empty() && resume.text.contains(quote), "{quote:?}");
        }
        for role in chunks.iter().filter_map(|chunk| chunk.role) {
            prop_assert!(role < resume.roles.len());
        }
        prop_assert!(years_worked(&resume.roles, jiff::civil::date(2025, 1, 1)) >= 0.0);
    }

    #[test]
    fn a_statement_is_in_a_chunk_wherever_it_stands(
        mut lines in Just(OUTLINE.to_vec()).prop_shuffle(),
        at in 0..=OUTLINE.len(),
    ) {
        let statement = "Rebuilt the boiler room in a single weekend.";
        lines.insert(at, statement);
        let chunks = Resume::parse(&document(&lines.join("\n"))).unwrap().chunks();
        prop_assert!(chunks.iter().any(|chunk| chunk.text == statement));
    }
}
