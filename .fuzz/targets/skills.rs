//! Any bytes as `skills.txt`.

#![no_main]

use jobfit_engine::skills::Vocabulary;
use jobfit_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

fn check(bytes: &[u8]) {
    accepted(Vocabulary::extended(&String::from_utf8_lossy(bytes)));
}
