//! Feeds damaged samples to every parser that jobfit has of its own.
//!
//! The seeds are fixed, so the usual short run always does the same. `just fuzz` goes on for
//! longer.

mod samples;
mod targets;

use fastrand::Rng;

use self::targets::Target;

const DEFAULT_ROUNDS: u64 = 150;
/// Characters whose case, width or normal form has another length, and numbers at the edges of
/// their types.
const AWKWARD: &str = "İ¦ß¦ǅ¦ﬃ¦e\u{301}¦\u{a0}¦\u{ad}¦\u{200b}¦\u{2028}¦–¦•¦’¦…¦½¦٣¦日本¦🙂¦\r\n¦\n\n¦\t¦0¦-1¦256¦65536¦\
    4294967296¦99999999999999999999¦1e999¦9999¦(¦)¦\"¦{¦}¦<¦>¦*¦|¦,¦:¦/¦ - ";

fn mutate(samples: &[Vec<u8>], random: &mut Rng) -> Vec<u8> {
    let mut bytes = samples[random.usize(..samples.len())].clone();
    for _ in 0..1 << random.u8(..4) {
        let at = random.usize(..=bytes.len());
        let end = bytes.len().min(at + random.usize(..20));
        let other = &samples[random.usize(..samples.len())];
        let from = random.usize(..other.len());
        let borrowed = other[from..other.len().min(from + random.usize(1..60))].to_vec();
        let awkward = random
            .choice(AWKWARD.split('¦').collect::<Vec<_>>())
            .unwrap()
            .as_bytes()
            .to_vec();
        let (range, new) = match random.u8(..16) {
            0 => (at..bytes.len(), Vec::new()),
            1 => (at..end.min(at + 1), vec![random.u8(..)]),
            2 | 3 => (at..end.min(at + 1), vec![random.u8(b' '..=b'9')]),
            4 | 5 => (at..at, bytes[at..end].repeat(random.usize(1..9))),
            6 | 7 => (at..end, Vec::new()),
            8..=10 => (at..end, borrowed),
            _ => (at..at, awkward),
        };
        bytes.splice(range, new);
    }
    bytes
}

fn fuzz(target: Target, samples: &[Vec<u8>]) {
    let rounds = std::env::var("JOBFIT_FUZZ_ROUNDS")
        .map_or(DEFAULT_ROUNDS, |rounds| rounds.parse().unwrap());
    assert!(
        samples.iter().all(|sample| target(sample)),
        "a sample is refused before any damage"
    );
    for seed in 0..rounds {
        let input = mutate(samples, &mut Rng::with_seed(seed));
        let outcome = std::panic::catch_unwind(|| target(&input));
        assert!(
            outcome.is_ok(),
            "seed {seed}: b\"{}\"",
            input.escape_ascii()
        );
    }
}

macro_rules! fuzz_tests {
    ($($name:ident),+) => {
        $(
            #[test]
            fn $name() {
                fuzz(targets::$name, &samples::$name());
            }
        )+
    };
}

fuzz_tests!(
    resume,
    word_body,
    open_document_body,
    pdf_page,
    posting,
    table,
    sheet_xml
);
fuzz_tests!(
    dotenv,
    preferences,
    tracking_schema,
    skills,
    public_profile,
    link
);
