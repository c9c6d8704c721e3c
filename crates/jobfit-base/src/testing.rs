//! What the property tests of all crates share.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::{RngSeed, TestRunner},
};

use crate::error::Result;

/// Characters whose case, width or normal form has another length, numbers at the edges of their
/// types, and punctuation that parsers look for. They are separated by `¦`.
const AWKWARD: &str = "İ¦ß¦ǅ¦ﬃ¦e\u{301}¦\u{a0}¦\u{ad}¦\u{200b}¦\u{2028}¦–¦•¦’¦…¦½¦٣¦日本¦🙂¦\r\n¦\n\n¦\t¦0¦-1¦256¦65536¦\
    4294967296¦99999999999999999999¦1e999¦9999¦(¦)¦\"¦{¦}¦<¦>¦*¦|¦,¦:¦/¦ - ";

/// Settings for a quick run that tries the same inputs each time and writes no file.
pub fn repeatable() -> ProptestConfig {
    ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The value of `result`. Panics on an error that does not say how to fix it.
pub fn accepted<T>(result: Result<T>) -> Option<T> {
    result
        .inspect_err(|error| assert!(error.hint().is_some(), "{error}"))
        .ok()
}

/// Checks that `read` accepts each of `samples`, and panics on no damaged copy of one.
pub fn survives_damage<T>(samples: &[impl AsRef<[u8]>], read: impl Fn(&[u8]) -> Option<T>) {
    let samples = Vec::from_iter(samples.iter().map(|sample| sample.as_ref().to_vec()));
    for sample in &samples {
        assert!(read(sample).is_some(), "{}", sample.escape_ascii());
    }
    let outcome = TestRunner::new(repeatable()).run(&damaged(samples), |bytes| {
        read(&bytes);
        Ok(())
    });
    if let Err(proptest::test_runner::TestError::Fail(cause, bytes)) = &outcome {
        panic!("{cause} for b\"{}\"", bytes.escape_ascii());
    }
    outcome.expect("the run is not aborted");
}

/// One of `samples`, with a few short ranges replaced and at times its end cut off.
fn damaged(samples: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let place = (select(samples.clone()), any::<Index>(), 0..60_usize);
    let excerpt = place.prop_map(|(sample, start, length)| {
        let rest = &sample[start.index(sample.len())..];
        rest[..length.min(rest.len())].to_vec()
    });
    let replacement = prop_oneof![
        2 => select(AWKWARD.split('¦').map(Vec::from).collect::<Vec<Vec<u8>>>()),
        1 => vec(any::<u8>(), 0..2),
        1 => excerpt,
    ];
    let removed = prop_oneof![8 => Just(0), 7 => 1..20_usize, 1 => Just(usize::MAX)];
    let edits = vec((any::<Index>(), removed, replacement), 1..6);
    (select(samples), edits).prop_map(|(mut bytes, edits)| {
        for (at, removed, replacement) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at.saturating_add(removed)), replacement);
        }
        bytes
    })
}
