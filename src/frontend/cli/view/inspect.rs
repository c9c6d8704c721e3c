//! What was read from a resume or a posting.

use std::fmt::Display;

use jobfit_base::text::shorten;
use jobfit_engine::{
    posting::{Need, Pay, Posting, Requirement},
    resume::{Resume, RoleSummary},
};

use super::{Printout, Tone, joined};
use crate::app::{InspectedPosting, NamedSkills};

const HIDDEN_TEXT_CHARS: usize = 200;

pub(crate) fn resume(out: &mut Printout, source: &str, resume: &Resume) {
    out.strong(source);
    for (name, value) in [("name", &resume.name), ("headline", &resume.headline)] {
        value.iter().for_each(|value| out.field(name, value));
    }
    out.field("chunks", &resume.chunks().len().to_string());
    for role in &resume.roles {
        out.heading(&RoleSummary::of(role).to_string());
        role.bullets.iter().for_each(|bullet| out.bullet(bullet));
    }
    let education = resume.education.iter().map(|study| {
        let Some(degree) = study.degree else {
            return study.text.clone();
        };
        let end = study.end.map(|end| end.to_string());
        let parts = [
            Some(degree.label()),
            study.field.as_deref(),
            study.institution.as_deref(),
            end.as_deref(),
            study.in_progress.then_some("not completed"),
        ];
        joined(parts.into_iter().flatten(), ", ")
    });
    list(out, "Education", &education.collect::<Vec<_>>());
    list(out, "Certifications and licences", &resume.certifications);
    for (heading, items) in [("Skills", &resume.skills), ("Languages", &resume.languages)] {
        if !items.is_empty() {
            out.heading(heading);
            out.indented("  ", Tone::Plain, &items.join(" · "));
        }
    }
    footer(out, &resume.hidden_text, &resume.warnings);
}

pub(crate) fn posting(out: &mut Printout, source: &str, inspected: &InspectedPosting) {
    let posting = &inspected.posting;
    out.strong(source);
    facts(out, posting);
    for (heading, need) in [("Required", Need::Required), ("Preferred", Need::Preferred)] {
        let rows = posting.requirements.iter().zip(&inspected.skills);
        let mut rows = rows.filter(|(row, _)| row.need == need).peekable();
        if rows.peek().is_some() {
            out.heading(heading);
        }
        for (requirement, skills) in rows {
            out.bullet(&requirement.text);
            let notes = structure(requirement, skills);
            if !notes.is_empty() {
                out.indented("    ", Tone::Faint, &notes.join(" · "));
            }
        }
    }
    list(out, "Duties", &posting.duties);
    footer(out, &posting.hidden_text, &posting.warnings);
}

fn facts(out: &mut Printout, posting: &Posting) {
    let quotes = &posting.quotes;
    let clearance = match (posting.clearance, posting.clearance_held) {
        (Some(true), true) => Some("must already be held"),
        (Some(true), false) => Some("must be obtained"),
        (Some(false), _) => Some("not required"),
        (None, _) => None,
    };
    fact(out, "title", posting.title.as_ref(), &None);
    fact(out, "company", posting.company.as_ref(), &None);
    fact(out, "location", posting.location.as_ref(), &None);
    let workplace = posting.workplace.map(|value| value.label());
    fact(out, "workplace", workplace, &quotes.workplace);
    let office_days = posting.office_days.map(|days| format!("{days} a week"));
    fact(out, "office days", office_days, &None);
    let employment = posting.employment_type.map(|value| value.label());
    fact(out, "employment", employment, &quotes.employment_type);
    let seniority = posting.seniority.map(|value| value.label());
    fact(out, "seniority", seniority, &None);
    fact(out, "pay", posting.pay.as_ref().map(pay), &quotes.pay);
    let sponsorship = posting.sponsorship.map(|value| value.label());
    fact(out, "sponsorship", sponsorship, &quotes.sponsorship);
    fact(out, "clearance", clearance, &quotes.clearance);
    let years = posting.min_years.map(|years| format!("at least {years}"));
    fact(out, "years", years, &None);
    let degree = posting.degree.map(|value| value.label());
    fact(out, "degree", degree, &None);
}

/// Prints a fact if it is known, above the sentence that it came from.
fn fact(out: &mut Printout, name: &str, value: Option<impl Display>, quote: &Option<String>) {
    let Some(value) = value else { return };
    let value = value.to_string();
    out.field(name, &value);
    if let Some(quote) = quote.as_ref().filter(|quote| **quote != value) {
        let quote = format!("“{}”", shorten(quote, 160));
        out.indented(&" ".repeat(16), Tone::Faint, &quote);
    }
}

fn pay(pay: &Pay) -> String {
    let amounts = match (pay.min, pay.max) {
        (Some(min), Some(max)) if min < max => format!("{min} to {max}"),
        (Some(min), None) => format!("from {min}"),
        (None, Some(max)) => format!("up to {max}"),
        (_, max) => max.unwrap_or_default().to_string(),
    };
    let period = pay.period.map(|period| format!("per {}", period.label()));
    let parts = [Some(amounts), pay.currency.clone(), period];
    joined(parts.into_iter().flatten(), " ")
}

fn structure(requirement: &Requirement, skills: &[NamedSkills]) -> Vec<String> {
    if !requirement.kind.is_hard() {
        return vec!["a resume cannot show this".to_owned()];
    }
    let years = requirement.years.iter();
    let years = years.map(|years| format!("{}+ years", years.min));
    let degree = requirement
        .degree
        .iter()
        .map(|ask| match ask.or_equivalent {
            true => format!("{} or equivalent", ask.level.label()),
            false => ask.level.label().to_owned(),
        });
    let licence = requirement.licence.iter().map(|ask| match ask.obtainable {
        true => "licence, may follow hiring".to_owned(),
        false => "licence".to_owned(),
    });
    let skills = skills.iter().map(|group| {
        let is_choice = group.any_of || group.examples;
        let names = group.names.join(if is_choice { " or " } else { " and " });
        match (&group.of, group.examples) {
            (Some(kind), _) => format!("{kind}, such as {names}"),
            (None, true) => format!("{names}, or similar"),
            (None, false) => names,
        }
    });
    years.chain(degree).chain(licence).chain(skills).collect()
}

fn list(out: &mut Printout, heading: &str, items: &[String]) {
    if !items.is_empty() {
        out.heading(heading);
        items.iter().for_each(|item| out.bullet(item));
    }
}

fn footer(out: &mut Printout, hidden_text: &[String], warnings: &[String]) {
    let short = |text: &String| shorten(text, HIDDEN_TEXT_CHARS);
    let hidden: Vec<_> = hidden_text.iter().map(short).collect();
    list(out, "Hidden text, which is ignored", &hidden);
    if !warnings.is_empty() {
        out.blank();
        out.warnings(warnings);
    }
}
