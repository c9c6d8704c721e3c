//! Any bytes as a file, whatever format they turn out to have.

#![no_main]

use jobfit_fuzz::document;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

fn check(bytes: &[u8]) {
    document(bytes);
}
