//! Refuses text that is no posting.

use jobfit_base::error::{Error, Result};

use super::{
    Posting, RequirementKind,
    outline::{PassageRole, PostingPassage},
};
use crate::language::word_list;

/// A posting with this many requirements and duties is one, whatever else stands on its page.
pub(super) const SUBSTANCE: usize = 5;
const FEWEST_LISTED_JOBS: usize = 4;
const FEWEST_FORM_FIELDS: usize = 3;

pub(super) const NO_POSTING: &str = "no posting found";
const PASTE_IT: &str = "Open the job's own page, copy its description and pass that instead.";

pub(super) fn no_posting(reason: &str) -> Error {
    Error::unreadable(format!("{NO_POSTING}: {reason}"), PASTE_IT)
}

pub(super) fn only_a_form() -> Error {
    no_posting("this looks like an application form")
}

/// Fails for a login wall, an application form, a list of jobs, or text that says nothing of a job.
pub(super) fn check(posting: &Posting, passages: &[PostingPassage<'_>]) -> Result<()> {
    let in_sentences =
        |text: &&String| text.split_whitespace().nth(4).is_some() && !text.contains('?');
    let items = || posting.requirements.iter();
    let asks = items().filter(|item| item.kind != RequirementKind::Condition);
    let asks = asks.map(|item| &item.text);
    let substance = asks.chain(&posting.duties).filter(in_sentences).count();
    let has_section = passages.iter().any(|passage| {
        let heading = passage.heading.map(|heading| &passages[heading].words);
        passage.role == PassageRole::Requirement
            && heading.is_some_and(|heading| heading.has(["requirements", "qualifications"]))
    });
    let short = |most| passages.iter().filter(move |line| line.words.len() <= most);
    let titles = short(10).filter(|passage| is_title(passage)).count();
    if titles >= FEWEST_LISTED_JOBS && titles > substance && !has_section {
        return Err(no_posting("this looks like a list of jobs"));
    }
    if substance >= SUBSTANCE || has_section {
        return Ok(());
    }
    let form_fields =
        short(5).filter(|line| line.words.opens_with(word_list!("web_pages.form_field")));
    if form_fields.count() >= FEWEST_FORM_FIELDS + substance {
        return Err(only_a_form());
    }
    let says = |list| passages.iter().any(|passage| passage.words.has(list));
    let is_stray = |text: &str| {
        passages.iter().any(|passage| {
            passage.text() == text
                && (passage.words.has(word_list!("web_pages.login_wall"))
                    || passage.words.has(word_list!("web_pages.job_gone")))
        })
    };
    let has_ask = items().any(|item| item.kind.is_hard() && !is_stray(&item.text));
    let describes_job = posting.pay.is_some()
        || posting.workplace.is_some()
        || posting.sponsorship.is_some()
        || posting.clearance.is_some()
        || says(word_list!("web_pages.job_offer"));
    let reason = if says(word_list!("web_pages.cookie_notice")) && !describes_job && substance < 3 {
        "the page only asks about cookies"
    } else if has_ask {
        return Ok(());
    } else if says(word_list!("web_pages.login_wall")) && substance < 2 {
        "the page asks you to sign in or to pass a check"
    } else if says(word_list!("web_pages.job_gone")) && substance < 2 {
        "the page says that the job is gone"
    } else if posting.requirements.is_empty() && posting.duties.is_empty() && !describes_job {
        "the text names no requirement and no duty"
    } else {
        return Ok(());
    };
    Err(no_posting(reason))
}

fn is_title(passage: &PostingPassage<'_>) -> bool {
    let words = &passage.words;
    let mut nouns = words.find(word_list!("posting.job_noun"));
    passage.label == 0
        && nouns.any(|hit| hit.start > 0 && words[hit.start].is_capitalised())
        && !passage.text().ends_with('.')
}
