//! Warnings about the parts of a resume that could not be read.

use jobfit_base::text::shorten;

use super::{Resume, ResumeDate, Role, SectionKind};

/// How many characters of a title or a passage a warning quotes.
const MAX_NAME_LENGTH: usize = 60;
/// Language detection is guesswork on fewer bytes than this.
const MIN_SAMPLE_LENGTH: usize = 200;
/// More text than this only slows the detection down.
const MAX_SAMPLE_LENGTH: usize = 4000;
/// A text is English if at least one word in this many is "and", "the" or the like.
const WORDS_PER_ENGLISH_WORD: usize = 40;

pub(super) fn about(resume: &Resume) -> Vec<String> {
    let mut warnings = Vec::new();
    if let Some(language) = foreign_language(&resume.text) {
        warnings.push(format!(
            "The resume seems to be in {language}. Only English is read well, so matches will be \
             missed."
        ));
    }
    if let Some(first) = resume.hidden_text.first() {
        warnings.push(format!(
            "Hidden text was found and is not used as evidence: {} passage(s), beginning \"{}\".",
            resume.hidden_text.len(),
            shorten(first, MAX_NAME_LENGTH)
        ));
    }
    let is_job = |role: &&Role| role.section == SectionKind::Experience;
    let mut jobs = resume.roles.iter().filter(is_job).peekable();
    if jobs.peek().is_none() {
        warnings.push(
            "No roles were found, so years of experience cannot be counted. Give each job a line \
             with its title, employer and dates."
                .to_owned(),
        );
    }
    warnings.extend(jobs.filter_map(about_dates));
    warnings
}

fn about_dates(role: &Role) -> Option<String> {
    let problem = match (role.start, role.end) {
        (Some(start), Some(end)) if is_reversed(start, end) => "ends before it starts",
        (Some(_), Some(_)) => return None,
        (None, None) => "has no dates that could be read",
        (None, Some(_)) => "has no start date that could be read",
        (Some(_), None) => "has no end date that could be read",
    };
    let name = role.title.as_deref().or(role.employer.as_deref());
    let name = shorten(name.unwrap_or_default(), MAX_NAME_LENGTH);
    Some(format!(
        "The role \"{name}\" {problem}, so it adds no years. Write its dates as \"Mar 2019 - Jun \
         2021\"."
    ))
}

fn is_reversed(start: ResumeDate, end: ResumeDate) -> bool {
    let month = |date| match date {
        ResumeDate::Month { year, month } => Some((year, month)),
        _ => None,
    };
    match (month(start), month(end)) {
        (Some(start), Some(end)) => start > end,
        _ => end.year().is_some() && start.year() > end.year(),
    }
}

pub(super) fn foreign_language(text: &str) -> Option<&'static str> {
    let sample = &text[..text.floor_char_boundary(MAX_SAMPLE_LENGTH)];
    // Lists of names and products mislead the detector, so plain English words overrule it.
    let english = sample
        .split_whitespace()
        .filter(|word| matches!(*word, "and" | "the" | "of" | "with" | "for" | "to"))
        .count();
    if sample.len() < MIN_SAMPLE_LENGTH
        || english * WORDS_PER_ENGLISH_WORD >= sample.split_whitespace().count()
    {
        return None;
    }
    let detected = whatlang::detect(sample).filter(whatlang::Info::is_reliable)?;
    (detected.lang() != whatlang::Lang::Eng).then(|| detected.lang().eng_name())
}
