//! Any bytes as the body of a web page.

#![no_main]

use jobfit_fuzz::document;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

fn check(bytes: &[u8]) {
    document(&[b"<html>".as_slice(), bytes].concat());
}
