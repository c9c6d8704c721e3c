//! What holds for any input.

use super::document;
use crate::resume::{Resume, years_worked};

const PIECES: &str = "\n¦\n¦\n¦\n\n¦\n- ¦\n# ¦\n** ¦\t¦ ¦ ¦ ¦, ¦: ¦ - ¦–¦|¦(¦)¦[¦]¦.¦/¦;¦'¦@¦ at ¦ in \
     ¦Experience¦EDUCATION¦Skills¦Certifications¦Contact¦Summary¦Languages¦Welder¦Senior \
     Manager¦Larkfield Ltd¦Oakmere University¦[SCHOOL]¦Tulsa¦OK¦USA¦Remote¦B.¦Sc¦MS¦Master of \
     Arts¦High School¦diploma¦2019¦20XX¦03¦21¦Jan¦Present¦since¦Role¦Ada Okafor¦kept the books \
     for a while¦İ¦é¦日本¦\u{a0}¦ß¦🙂";

#[test]
fn any_text_is_read_without_a_panic_and_quoted_exactly() {
    let pieces: Vec<&str> = PIECES.split('¦').collect();
    let mut with_roles = 0;
    for seed in 0..600 {
        let mut random = fastrand::Rng::with_seed(seed);
        let text: String = (0..random.usize(10..150))
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        let opening = ["", "Experience\n", "Education\n"][random.usize(..3)];
        let Ok(resume) = Resume::parse(&document(&format!("{opening}{text}"))) else {
            continue;
        };
        let chunks = resume.chunks();
        let bullets = resume.roles.iter().flat_map(|role| &role.bullets);
        let degrees = resume.education.iter().map(|entry| &entry.text);
        for quote in chunks
            .iter()
            .map(|chunk| &chunk.text)
            .chain(bullets)
            .chain(degrees)
        {
            assert!(
                !quote.trim().is_empty() && resume.text.contains(quote),
                "seed {seed}: {quote:?}"
            );
        }
        assert!(
            chunks
                .iter()
                .all(|chunk| chunk.role.is_none_or(|role| role < resume.roles.len())),
            "seed {seed}"
        );
        assert!(
            years_worked(&resume.roles, jiff::civil::date(2025, 1, 1)) >= 0.0,
            "seed {seed}"
        );
        with_roles += usize::from(!resume.roles.is_empty());
    }
    assert!(with_roles > 20, "only {with_roles} texts had roles");
}

#[test]
fn a_statement_is_in_a_chunk_wherever_it_stands() {
    let lines = [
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
    let statement = "Rebuilt the boiler room in a single weekend.";
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = lines.to_vec();
        random.shuffle(&mut text);
        text.insert(random.usize(..=lines.len()), statement);
        let chunks = Resume::parse(&document(&text.join("\n"))).unwrap().chunks();
        assert!(
            chunks.iter().any(|chunk| chunk.text == statement),
            "{text:?}"
        );
    }
}
