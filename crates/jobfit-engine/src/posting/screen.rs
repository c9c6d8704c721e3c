//! Refuses text that is no posting, or that is in a language the reader does not know.

use jobfit_base::error::{Error, Result};
use whatlang::Lang;

use super::{
    Posting, RequirementKind,
    lexicon::JOB_NOUNS,
    outline::{Passage, Role},
    words::{Phrases, phrases},
};

/// Fewer words than this do not show their language, unless by their script.
const FEWEST_WORDS: usize = 8;
/// English prose has about three in ten of its words in [`ENGLISH`], and a terse list one in ten.
const LEAST_ENGLISH_SHARE: f64 = 0.06;
/// A posting with this many requirements and duties is one, whatever else stands on its page.
pub(super) const SUBSTANCE: usize = 5;
const FEWEST_LISTED_JOBS: usize = 4;
const FEWEST_FORM_FIELDS: usize = 3;

/// Common English words that are not also words of its neighbours.
static ENGLISH: Phrases = Phrases::new(
    "the, and, with, you, your, our, we, to, or, are, this, that, from, be, must, years, \
     experience, ability, skills, required, requirements, knowledge, work, responsibilities, \
     preferred, strong",
);
static WALL: Phrases = Phrases::new(
    "sign in, log in, login, signin, create an account, join now, enable javascript, javascript \
     is, enable cookies, captcha, verify you are, not a robot, access denied, just a moment, \
     checking your browser, forgot password",
);
static CONSENT: Phrases = Phrases::new(
    "accept all, reject all, accept cookies, use cookies, uses cookies, store cookies, cookie \
     settings, cookie preferences",
);
static GONE: Phrases = Phrases::new(
    "no longer available, no longer accepting, no longer open, has expired, has been filled, has \
     closed, not found, 404",
);
static FORM_FIELDS: Phrases = Phrases::new(
    "first name, last name, full name, email, email address, phone, phone number, mobile number, \
     resume, cv, cover letter, attach, upload, submit application, submit, linkedin profile, \
     linkedin url, how did you hear, zip, postal code, address, select, choose file",
);

pub(super) const NO_POSTING: &str = "no posting found";
const PASTE_IT: &str = "Open the job's own page, copy its description and pass that instead.";

pub(super) fn no_posting(reason: &str) -> Error {
    Error::unreadable(format!("{NO_POSTING}: {reason}"), PASTE_IT)
}

pub(super) fn only_a_form() -> Error {
    no_posting("this looks like an application form")
}

/// Fails if the text is in another language. Gives a warning if only a large part of it is.
pub(super) fn language(passages: &[Passage<'_>]) -> Result<Option<String>> {
    let count = |passage: &Passage<'_>| {
        passage.words.len().max(
            passage
                .text()
                .chars()
                .filter(|&c| c > '\u{2e80}' && c.is_alphabetic())
                .count()
                / 2,
        )
    };
    let total: usize = passages.iter().map(count).sum();
    let foreign: Vec<_> = passages
        .iter()
        .filter(|passage| !passage.words.has(&ENGLISH))
        .collect();
    let english: usize = passages
        .iter()
        .map(|passage| passage.words.find(&ENGLISH).len())
        .sum();
    let is_unread = (english as f64) < total as f64 * LEAST_ENGLISH_SHARE;
    // Lists of tools and names are in no language, so only text with lower-case words counts.
    let is_prose = |passage: &&&Passage<'_>| {
        let plain = passage
            .text()
            .split_whitespace()
            .filter(|word| word.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase()))
            .count();
        2 * plain >= passage.text().split_whitespace().count()
            && (is_unread || count(passage) >= FEWEST_WORDS)
    };
    let prose: Vec<_> = foreign.iter().filter(is_prose).collect();
    let length: usize = prose.iter().map(|passage| count(passage)).sum();
    if length < FEWEST_WORDS || 4 * length < total {
        return Ok(None);
    }
    let sample = prose
        .iter()
        .map(|passage| passage.text())
        .collect::<Vec<_>>()
        .join(" ");
    let is_evident =
        |info: &whatlang::Info| info.is_reliable() || english == 0 && !sample.is_ascii();
    let Some(info) =
        whatlang::detect(&sample).filter(|info| info.lang() != Lang::Eng && is_evident(info))
    else {
        return Ok(None);
    };
    let name = info.lang().eng_name();
    if is_unread {
        let message = format!("the posting seems to be in {name}, and only English can be read");
        return Err(Error::unreadable(
            message,
            "Translate it into English and pass the translation.",
        ));
    }
    Ok(Some(format!(
        "Part of the posting seems to be in {name}; only the English part was read."
    )))
}

/// Fails for a login wall, an application form, a list of jobs, or text that says nothing of a job.
pub(super) fn check(posting: &Posting, passages: &[Passage<'_>]) -> Result<()> {
    let in_sentences =
        |text: &&String| text.split_whitespace().nth(4).is_some() && !text.contains('?');
    let asks = posting
        .requirements
        .iter()
        .filter(|item| item.kind != RequirementKind::Condition)
        .map(|item| &item.text);
    let substance = asks.chain(&posting.duties).filter(in_sentences).count();
    let has_section = passages.iter().any(|passage| {
        passage.role == Role::Requirement
            && passage.heading.is_some_and(|heading| {
                passages[heading]
                    .words
                    .has(phrases!("requirements, qualifications"))
            })
    });
    let short = |most: usize| {
        passages
            .iter()
            .filter(move |passage| passage.words.len() <= most)
    };
    let titles = short(10).filter(|passage| is_title(passage)).count();
    if titles >= FEWEST_LISTED_JOBS && titles > substance && !has_section {
        return Err(no_posting("this looks like a list of jobs"));
    }
    if substance >= SUBSTANCE || has_section {
        return Ok(());
    }
    if short(5)
        .filter(|passage| passage.words.opens_with(&FORM_FIELDS))
        .count()
        >= FEWEST_FORM_FIELDS + substance
    {
        return Err(only_a_form());
    }
    let says = |phrases| passages.iter().any(|passage| passage.words.has(phrases));
    let is_stray = |text: &str| {
        passages.iter().any(|passage| {
            passage.text() == text && (passage.words.has(&WALL) || passage.words.has(&GONE))
        })
    };
    let has_ask = posting
        .requirements
        .iter()
        .any(|item| item.kind.is_hard() && !is_stray(&item.text));
    let describes_job = posting.pay.is_some()
        || posting.workplace.is_some()
        || posting.sponsorship.is_some()
        || posting.clearance.is_some()
        || says(phrases!(
            "hiring, seeking, looking for, vacancy, position, this role, the role, candidate*, \
             applicants, join our, job description"
        ));
    match () {
        () if says(&CONSENT) && !describes_job && substance < 3 => {
            Err(no_posting("the page only asks about cookies"))
        }
        () if has_ask => Ok(()),
        () if says(&WALL) && substance < 2 => Err(no_posting(
            "the page asks you to sign in or to pass a check",
        )),
        () if says(&GONE) && substance < 2 => Err(no_posting("the page says that the job is gone")),
        () if posting.requirements.is_empty() && posting.duties.is_empty() && !describes_job => {
            Err(no_posting("the text names no requirement and no duty"))
        }
        () => Ok(()),
    }
}

fn is_title(passage: &Passage<'_>) -> bool {
    let words = &passage.words;
    let capitalised = |index: usize| {
        words
            .slice(index..index + 1)
            .starts_with(char::is_uppercase)
    };
    passage.label == 0
        && words
            .find(&JOB_NOUNS)
            .iter()
            .any(|hit| hit.start > 0 && capitalised(hit.start))
        && !passage.text().ends_with('.')
}
