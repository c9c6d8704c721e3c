//! The settings that the engine's property tests share.

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` on every run, so that a failure needs no file to be repeated.
pub(crate) fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..Config::default()
    }
}
