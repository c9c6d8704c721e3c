//! What was read from a resume or a posting.

use jobfit_base::text::shorten;
use jobfit_engine::{
    posting::{Need, Posting, Requirement},
    resume::{Resume, RoleSummary},
};

use super::{Printout, Tone};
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
        let end = study.end.map(|end| end.to_string());
        let level = study.degree.map(|degree| degree.label().to_owned());
        let unfinished = study.in_progress.then(|| "not completed".to_owned());
        let parts = [
            level,
            study.field.clone(),
            study.institution.clone(),
            end,
            unfinished,
        ];
        let known: Vec<_> = parts.into_iter().flatten().collect();
        if study.degree.is_some() {
            known.join(", ")
        } else {
            study.text.clone()
        }
    });
    list(out, "Education", education.collect());
    list(
        out,
        "Certifications and licences",
        resume.certifications.clone(),
    );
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
    for (name, value, quote) in facts(posting) {
        let Some(value) = value else { continue };
        out.field(name, &value);
        if let Some(quote) = quote.filter(|quote| **quote != value) {
            out.indented(
                &" ".repeat(16),
                Tone::Faint,
                &format!("“{}”", shorten(quote, 160)),
            );
        }
    }
    for (heading, need) in [("Required", Need::Required), ("Preferred", Need::Preferred)] {
        let mut rows = posting
            .requirements
            .iter()
            .zip(&inspected.skills)
            .filter(|(row, _)| row.need == need)
            .peekable();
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
    list(out, "Duties", posting.duties.clone());
    footer(out, &posting.hidden_text, &posting.warnings);
}

/// Each fact's name, its value and the sentence that it came from.
fn facts(posting: &Posting) -> [(&'static str, Option<String>, Option<&String>); 12] {
    let quotes = &posting.quotes;
    let clearance = match (posting.clearance, posting.clearance_held) {
        (Some(true), true) => Some("must already be held"),
        (Some(true), false) => Some("must be obtained"),
        (Some(false), _) => Some("not required"),
        (None, _) => None,
    };
    [
        ("title", posting.title.clone(), None),
        ("company", posting.company.clone(), None),
        ("location", posting.location.clone(), None),
        (
            "workplace",
            posting.workplace.map(|value| value.label().to_owned()),
            quotes.workplace.as_ref(),
        ),
        (
            "office days",
            posting.office_days.map(|days| format!("{days} a week")),
            None,
        ),
        (
            "employment",
            posting
                .employment_type
                .map(|value| value.label().to_owned()),
            quotes.employment_type.as_ref(),
        ),
        (
            "seniority",
            posting.seniority.map(|value| value.label().to_owned()),
            None,
        ),
        ("pay", posting.pay.as_ref().map(pay), quotes.pay.as_ref()),
        (
            "sponsorship",
            posting.sponsorship.map(|value| value.label().to_owned()),
            quotes.sponsorship.as_ref(),
        ),
        (
            "clearance",
            clearance.map(str::to_owned),
            quotes.clearance.as_ref(),
        ),
        (
            "years",
            posting.min_years.map(|years| format!("at least {years}")),
            None,
        ),
        (
            "degree",
            posting.degree.map(|value| value.label().to_owned()),
            None,
        ),
    ]
}

fn pay(pay: &jobfit_engine::posting::Pay) -> String {
    let amounts = match (pay.min, pay.max) {
        (Some(min), Some(max)) if min < max => format!("{min} to {max}"),
        (Some(min), None) => format!("from {min}"),
        (None, Some(max)) => format!("up to {max}"),
        (_, max) => max.unwrap_or_default().to_string(),
    };
    let period = pay.period.map(|period| format!("per {}", period.label()));
    [Some(amounts), pay.currency.clone(), period]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

fn structure(requirement: &Requirement, skills: &[NamedSkills]) -> Vec<String> {
    if !requirement.kind.is_hard() {
        return vec!["a resume cannot show this".to_owned()];
    }
    let years = requirement
        .years
        .iter()
        .map(|years| format!("{}+ years", years.min));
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
        let names = group.names.join(if group.any_of || group.examples {
            " or "
        } else {
            " and "
        });
        match (&group.of, group.examples) {
            (Some(kind), _) => format!("{kind}, such as {names}"),
            (None, true) => format!("{names}, or similar"),
            (None, false) => names,
        }
    });
    years.chain(degree).chain(licence).chain(skills).collect()
}

fn list(out: &mut Printout, heading: &str, items: Vec<String>) {
    if !items.is_empty() {
        out.heading(heading);
        items.iter().for_each(|item| out.bullet(item));
    }
}

fn footer(out: &mut Printout, hidden_text: &[String], warnings: &[String]) {
    let hidden = hidden_text
        .iter()
        .map(|text| shorten(text, HIDDEN_TEXT_CHARS));
    list(out, "Hidden text, which is ignored", hidden.collect());
    if !warnings.is_empty() {
        out.blank();
        out.warnings(warnings);
    }
}
