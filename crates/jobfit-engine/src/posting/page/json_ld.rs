//! The schema.org `JobPosting` data of a page.

use jobfit_base::text::collapse_spaces;
use jobfit_document::{Line, html};
use scraper::Html;
use serde_json::Value;

use super::{Extract, elements, repair};

/// Fields that some sites keep apart from the description, and the heading that each is given.
const SECTIONS: [(&str, &str); 6] = [
    ("responsibilities", "Responsibilities"),
    ("qualifications", "Qualifications"),
    ("skills", "Skills"),
    ("experienceRequirements", "Experience"),
    ("educationRequirements", "Education"),
    ("jobBenefits", "Benefits"),
];

pub(super) fn jobs(page: &Html) -> Vec<Extract> {
    let scripts = elements(page, "script").filter(|script| {
        script
            .attr("type")
            .is_some_and(|kind| kind.to_ascii_lowercase().contains("ld+json"))
    });
    let blocks: Vec<Value> = scripts
        .filter_map(|script| repair::parse(&script.text().collect::<String>()))
        .collect();
    let mut found = Vec::new();
    blocks.iter().for_each(|block| collect(block, &mut found));
    found.into_iter().map(extract).collect()
}

/// The parser's own limit on nesting bounds the recursion.
fn collect<'a>(value: &'a Value, found: &mut Vec<&'a Value>) {
    let is_job = many(field(value, "@type")).any(|kind| {
        kind.as_str()
            .is_some_and(|kind| kind.ends_with("JobPosting"))
    });
    match value {
        _ if is_job => found.push(value),
        Value::Array(items) => items.iter().for_each(|item| collect(item, found)),
        Value::Object(fields) => fields.values().for_each(|item| collect(item, found)),
        _ => {}
    }
}

/// A field by its name in any case; null if there is none.
fn field<'a>(value: &'a Value, name: &str) -> &'a Value {
    let found = value.as_object().and_then(|fields| {
        fields
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(name))
    });
    found.map_or(&Value::Null, |(_, value)| value)
}

/// Any field may hold one value or several.
fn many(value: &Value) -> impl Iterator<Item = &Value> {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
}

/// A string, a number, or the name of a thing, with entities decoded.
fn name(value: &Value) -> Option<String> {
    let text = match value {
        Value::String(text) => html::parse(text).ok()?.root_element().text().collect(),
        Value::Number(number) => number.to_string(),
        Value::Object(_) => return name(field(value, "name")),
        _ => return None,
    };
    Some(collapse_spaces(&text)).filter(|text| !text.is_empty() && text != "UNAVAILABLE")
}

fn extract(job: &Value) -> Extract {
    let places =
        many(field(job, "jobLocation")).chain(many(field(job, "applicantLocationRequirements")));
    let mut extract = Extract {
        title: name(field(job, "title")).or_else(|| name(job)),
        company: name(field(job, "hiringOrganization")),
        locations: places.filter_map(place).collect(),
        ..Extract::default()
    };
    let is_remote = name(field(job, "jobLocationType"))
        .is_some_and(|kind| kind.eq_ignore_ascii_case("telecommute"));
    let kinds: Vec<_> = many(field(job, "employmentType"))
        .filter_map(name)
        .collect();
    let facts = [
        is_remote.then(|| "Workplace: Remote".to_owned()),
        (!kinds.is_empty()).then(|| {
            format!(
                "Employment type: {}",
                kinds.join(", ").replace('_', " ").to_lowercase()
            )
        }),
        salary(job),
    ];
    extract
        .lines
        .extend(facts.into_iter().flatten().map(|text| Line {
            text,
            ..Line::default()
        }));
    extract.add(texts(field(job, "description")), None);
    for (key, heading) in SECTIONS {
        extract.add(texts(field(job, key)), Some(heading));
    }
    extract
}

fn texts(value: &Value) -> impl Iterator<Item = &str> {
    many(value).filter_map(Value::as_str)
}

fn place(value: &Value) -> Option<String> {
    let address = field(value, "address");
    let parts: Vec<_> = ["addressLocality", "addressRegion", "addressCountry"]
        .iter()
        .filter_map(|part| name(field(address, part)))
        .collect();
    if parts.is_empty() {
        name(address).or_else(|| name(value))
    } else {
        Some(parts.join(", "))
    }
}

/// The salary as a line of the posting, so that it is read and quoted like any other.
fn salary(job: &Value) -> Option<String> {
    let base = field(job, "baseSalary");
    let value = field(base, "value");
    let part = |key| name(field(value, key)).or_else(|| name(field(base, key)));
    let figure = |text: Option<String>| {
        text?
            .replace(',', "")
            .parse::<f64>()
            .ok()
            .filter(|&figure| figure > 0.0)
            .map(|figure| (figure * 100.0).round() / 100.0)
    };
    let amount = match (figure(part("minValue")), figure(part("maxValue"))) {
        (Some(min), Some(max)) => format!("{min} - {max}"),
        (min, max) => min
            .or(max)
            .or_else(|| figure(part("value").or_else(|| name(base))))?
            .to_string(),
    };
    let currency = part("currency")
        .or_else(|| name(field(job, "salaryCurrency")))
        .unwrap_or_default();
    let period = part("unitText")
        .map(|unit| format!("per {}", unit.to_lowercase()))
        .unwrap_or_default();
    Some(collapse_spaces(&format!(
        "Salary: {amount} {currency} {period}"
    )))
}
