//! One function for each parser. It panics on a fault, and says whether the input was read.

use jiff::civil::{Date, date};
use jobfit_base::{error::Result, text::decode};
use jobfit_document::fixtures;
use jobfit_engine::{
    fit::{self, Job, red_flags},
    posting::Posting,
    resume::{Resume, neutral::Neutral, years_worked},
    skills::Vocabulary,
};

use crate::{
    app::ImportReader,
    config,
    domain::sheet::{fixture::workbook, meaning::Calendar},
    publish,
    services::boards::is_posting_url,
    store::tracking::{Schema, company_key, same_job_key},
};

pub(super) type Target = fn(&[u8]) -> bool;

const TODAY: Date = date(2026, 1, 15);

/// A refusal has to name the way out.
fn accepted<T>(result: Result<T>) -> Option<T> {
    result
        .inspect_err(|error| assert!(error.hint().is_some(), "{error}"))
        .ok()
}

pub(super) fn resume(bytes: &[u8]) -> bool {
    let Some(document) = accepted(jobfit_document::read(bytes)) else {
        return false;
    };
    for text in document.lines.iter().map(|line| &line.text) {
        assert!(
            !text.is_empty() && text.trim() == text && !text.contains(['\n', '\r', '\0']),
            "{text:?}"
        );
    }
    let neutral = accepted(Neutral::of(&document)).map(|neutral| neutral.resume);
    for resume in accepted(Resume::parse(&document))
        .into_iter()
        .chain(neutral)
    {
        for chunk in resume.chunks() {
            assert!(
                !chunk.text.trim().is_empty() && resume.text.contains(&chunk.text),
                "{:?}",
                chunk.text
            );
            assert!(chunk.role.is_none_or(|role| role < resume.roles.len()));
            Vocabulary::builtin().find(&chunk.text);
        }
        assert!(years_worked(&resume.roles, TODAY) >= 0.0);
    }
    true
}

// Damage to an archive or a cross-reference table would stop most inputs before their readers, so
// these pack them anew.

pub(super) fn word_body(bytes: &[u8]) -> bool {
    resume(&fixtures::docx(&String::from_utf8_lossy(bytes), &[]))
}

pub(super) fn open_document_body(bytes: &[u8]) -> bool {
    resume(&fixtures::odt("", &String::from_utf8_lossy(bytes)))
}

pub(super) fn pdf_page(bytes: &[u8]) -> bool {
    resume(&fixtures::pdf(&[&String::from_utf8_lossy(bytes)]))
}

pub(super) fn sheet_xml(bytes: &[u8]) -> bool {
    table(&workbook(
        false,
        &[("Jobs", &String::from_utf8_lossy(bytes))],
    ))
}

pub(super) fn posting(bytes: &[u8]) -> bool {
    let Some(posting) = accepted(Posting::parse(&String::from_utf8_lossy(bytes))) else {
        return false;
    };
    for quote in posting
        .requirements
        .iter()
        .map(|requirement| &requirement.text)
        .chain(&posting.duties)
    {
        assert!(
            !quote.trim().is_empty() && posting.text.contains(quote),
            "{quote:?}"
        );
    }
    red_flags::find(&posting);
    accepted(Job::prepare(posting, Vocabulary::builtin())).is_some()
}

pub(super) fn table(bytes: &[u8]) -> bool {
    accepted(ImportReader::of(
        bytes,
        &Schema::built_in(),
        Calendar {
            today: TODAY,
            order: None,
        },
    ))
    .is_some()
}

pub(super) fn dotenv(bytes: &[u8]) -> bool {
    accepted(config::dotenv::parse(&decode(bytes), ".env".as_ref())).is_some()
}

pub(super) fn preferences(bytes: &[u8]) -> bool {
    accepted(fit::Profile::parse(&decode(bytes), "profile")).is_some()
}

pub(super) fn tracking_schema(bytes: &[u8]) -> bool {
    accepted(Schema::parse(&decode(bytes), "schema")).is_some()
}

pub(super) fn skills(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    accepted(Vocabulary::extended(&text))
        .map(|vocabulary| vocabulary.groups(&text))
        .is_some()
}

pub(super) fn public_profile(bytes: &[u8]) -> bool {
    accepted(publish::Profile::parse(&decode(bytes)).and_then(|profile| profile.published(&[])))
        .is_some()
}

pub(super) fn link(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let _ = (same_job_key(&text), company_key(&text));
    is_posting_url(&text)
}
