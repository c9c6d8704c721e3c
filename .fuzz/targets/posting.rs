//! Every requirement and duty of a posting is a slice of its text.

#![no_main]

use jobfit_engine::{
    fit::{Job, red_flags},
    posting::Posting,
    skills::Vocabulary,
};
use jobfit_fuzz::{accepted, assert_quoted};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

fn check(bytes: &[u8]) {
    let Some(posting) = accepted(Posting::parse(&String::from_utf8_lossy(bytes))) else {
        return;
    };
    let requirements = posting
        .requirements
        .iter()
        .map(|requirement| &requirement.text);
    for quote in requirements.chain(&posting.duties) {
        assert_quoted(quote, &posting.text);
    }
    red_flags::find(&posting);
    accepted(Job::prepare(posting, Vocabulary::builtin()));
}
