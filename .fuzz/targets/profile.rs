//! Any bytes as `candidate_profile.yaml`.

#![no_main]

use jobfit_base::text::decode;
use jobfit_engine::fit::Profile;
use jobfit_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

fn check(bytes: &[u8]) {
    if let Some(decoded) = accepted(decode(bytes)) {
        accepted(Profile::parse(&decoded.text(), "profile"));
    }
}
