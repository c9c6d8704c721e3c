//! Seeded random inputs: no reader panics, and every line that comes out is well formed.

use fastrand::Rng;

use super::{
    Document,
    fixtures::{column, docx, odt, pdf, text},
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

fn assert_well_formed(document: &Document, seed: u64) {
    for line in &document.lines {
        let text = &line.text;
        assert!(!text.is_empty() && text.trim() == text && !text.contains(['\n', '\r', '\0']), "seed {seed}: {text:?}");
    }
}

fn mutate(sample: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..rng.usize(1..5) {
        let at = rng.usize(..bytes.len());
        let end = bytes.len().min(at + rng.usize(1..20));
        match rng.u8(..8) {
            0 => bytes.truncate(at + 1),
            1 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            2 => drop(bytes.drain(at + 1..end)),
            3 => bytes[at] = rng.u8(..),
            _ => bytes[at] = rng.u8(b' '..=b'9'),
        }
    }
    bytes
}

#[test]
fn damaged_files_give_lines_or_an_error_with_a_way_out() {
    let word = "<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val='2'/></w:tcPr><w:p><w:r><w:t>Zoë</w:t></w:r></w:p></w:tc></w:tr></w:tbl>";
    let open =
        "<t:list><t:list-item><t:p>Zoë<t:s t:c='2'/><t:frame><t:p>2019</t:p></t:frame></t:p></t:list-item></t:list>";
    let drawing = format!("q 1 0 0 1 5 5 cm 0 0 99 99 re f Q {}", column(40, 100, &WORDS));
    let samples = [
        pdf(&[&drawing]),
        docx(word, &[]),
        br"{\rtf1{\colortbl;\red9;}\trowd\cellx9\intbl\cf1 Zo\'eb \u321?\cell\row\pard{\listtext a}b\par}".to_vec(),
        "<html><style>p>b{color:#fffé;font:1px/2 a}</style><table><td colspan=2>Zoë<td><li>a<br>b</table>".into(),
        "# Zoë\n\n- **a** co-\n  op <span hidden>é</span>\n\n|a|b|\n|---|---|\n".into(),
        r#"{"basics":{"name":"Zoë"},"work":[{"name":"a","startDate":"2019-01","highlights":["• b"]}]}"#.into(),
        "Zoë\n===\n• é co-\n  op\n1. b   2019".into(),
    ];
    for seed in 0..ROUNDS {
        let rng = &mut Rng::with_seed(seed);
        let mut inside = |sample: &str| String::from_utf8_lossy(&mutate(sample.as_bytes(), rng)).into_owned();
        // Damage to an archive or a cross-reference table would stop most of these before their readers.
        let repacked = [docx(&inside(word), &[]), odt("", &inside(open)), pdf(&[&inside(&drawing)])];
        for bytes in repacked.into_iter().chain(samples.iter().map(|sample| mutate(sample, rng))) {
            match read(&bytes) {
                Ok(document) => assert_well_formed(&document, seed),
                Err(error) => assert!(error.hint().is_some(), "seed {seed}: {error}"),
            }
        }
    }
}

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
            page +=
                &text(20 + 145 * column + rng.u32(..2) * 9, 130 + 16 * row + rng.u32(..2) * 3, rng.u32(9..12), &words);
        }
        let document = read(&pdf(&[&page])).unwrap();
        assert_well_formed(&document, seed);
        let text = document.text();
        for tag in tags {
            assert_eq!(text.matches(&tag).count(), 1, "seed {seed}: {tag} in {text}");
        }
    }
}
