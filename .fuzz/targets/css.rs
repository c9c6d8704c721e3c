//! Any bytes as the style sheet of a small page.

#![no_main]

use jobfit_fuzz::document;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

fn check(bytes: &[u8]) {
    let body = b"</style><div id=a><p class=b>Baker <b>since 2019</b></div>";
    document(&[b"<html><style>".as_slice(), bytes, body.as_slice()].concat());
}
