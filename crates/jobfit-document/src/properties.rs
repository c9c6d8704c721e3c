//! Seeded random page layouts.

use fastrand::Rng;

use super::{
    fixtures::{pdf, text},
    read,
};

const ROUNDS: u64 = 150;
const WORDS: [&str; 16] = [
    "Experience",
    "SKILLS",
    "Work",
    "2019 -",
    "Present",
    "2016 - 2018",
    "-",
    "1",
    "baked",
    "bread and",
    "co-",
    "Rye House",
    "Page 1 of 2",
    "A B C D E",
    "rolls,",
    "Tools:",
];

#[test]
fn no_layout_loses_or_repeats_a_word() {
    for seed in 0..ROUNDS {
        let rng = &mut Rng::with_seed(seed);
        let mut page = text(20, 110, 10, "Ida");
        let mut tags = Vec::new();
        for (row, column) in (0..25).flat_map(|row| (0..4).map(move |column| (row, column))) {
            let mut words = WORDS[rng.usize(..WORDS.len())].to_owned();
            if rng.u8(..3) == 0 {
                tags.push(format!("x{row}y{column}z"));
                words = format!("{words} x{row}y{column}z");
            } else if rng.bool() {
                continue;
            }
            page += &text(
                20 + 145 * column + rng.u32(..2) * 9,
                130 + 16 * row + rng.u32(..2) * 3,
                rng.u32(9..12),
                &words,
            );
        }
        let document = read(&pdf(&[&page])).unwrap();

        let text = document.text();
        for tag in tags {
            assert_eq!(
                text.matches(&tag).count(),
                1,
                "seed {seed}: {tag} in {text}"
            );
        }
    }
}
