//! Every chunk of a resume is a slice of its text.

#![no_main]

use jobfit_engine::resume::{Resume, neutral::Neutral};
use jobfit_fuzz::{accepted, assert_quoted, document};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

fn check(bytes: &[u8]) {
    let Some(document) = document(bytes) else {
        return;
    };
    let neutral = accepted(Neutral::of(&document)).map(|neutral| neutral.resume);
    for resume in accepted(Resume::parse(&document))
        .into_iter()
        .chain(neutral)
    {
        for chunk in resume.chunks() {
            assert_quoted(&chunk.text, &resume.text);
        }
    }
}
