//! Any bytes as the content of an RTF file.

#![no_main]

use jobfit_fuzz::document;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

fn check(bytes: &[u8]) {
    document(&[br"{\rtf1 ".as_slice(), bytes, b"}".as_slice()].concat());
}
