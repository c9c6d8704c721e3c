//! The schema.org `JobPosting` data of a page.

use jobfit_base::text::collapse_spaces;
use jobfit_document::html;
use scraper::Html;
use serde_json::Value;

use super::{Extract, elements, plain_line, repair};
use crate::posting::provenance::salary_line;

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
    let mut jobs = Vec::new();
    for script in elements(page, "script") {
        let kind = script.attr("type").unwrap_or("").to_ascii_lowercase();
        if kind.contains("ld+json")
            && let Some(data) = repair::parse(&script.text().collect::<String>())
        {
            collect(&data, &mut jobs);
        }
    }
    jobs
}

/// The parser's own limit on nesting bounds the recursion.
fn collect(value: &Value, found: &mut Vec<Extract>) {
    let is_job = texts(field(value, "@type")).any(|kind| kind.ends_with("JobPosting"));
    match value {
        _ if is_job => found.push(extract(value)),
        Value::Array(items) => items.iter().for_each(|item| collect(item, found)),
        Value::Object(fields) => fields.values().for_each(|item| collect(item, found)),
        _ => {}
    }
}

/// A field by its name in any case; null if there is none.
fn field<'a>(value: &'a Value, name: &str) -> &'a Value {
    let mut fields = value.as_object().into_iter().flatten();
    let found = fields.find(|(key, _)| key.eq_ignore_ascii_case(name));
    found.map_or(&Value::Null, |(_, value)| value)
}

/// Any field may hold one value or several.
fn many(value: &Value) -> impl Iterator<Item = &Value> {
    let several = value.as_array().map(Vec::as_slice);
    several.unwrap_or(std::slice::from_ref(value)).iter()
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
    let places = ["jobLocation", "applicantLocationRequirements"].map(|key| many(field(job, key)));
    let is_remote = name(field(job, "jobLocationType"))
        .is_some_and(|kind| kind.eq_ignore_ascii_case("telecommute"));
    let kinds = many(field(job, "employmentType")).filter_map(name);
    let kinds = kinds.collect::<Vec<_>>().join(", ").replace('_', " ");
    let facts = [
        is_remote.then(|| "Workplace: Remote".to_owned()),
        (!kinds.is_empty()).then(|| format!("Employment type: {}", kinds.to_lowercase())),
        salary(job),
    ];
    let mut extract = Extract {
        title: name(field(job, "title")).or_else(|| name(job)),
        company: name(field(job, "hiringOrganization")),
        locations: places.into_iter().flatten().filter_map(place).collect(),
        lines: facts.into_iter().flatten().map(plain_line).collect(),
        hidden_text: Vec::new(),
    };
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
        let figure: f64 = text?.replace(',', "").parse().ok()?;
        (figure > 0.0).then(|| (figure * 100.0).round() / 100.0)
    };
    let lone = || figure(part("value").or_else(|| name(base)));
    let amount = match (figure(part("minValue")), figure(part("maxValue"))) {
        (Some(min), Some(max)) => format!("{min} - {max}"),
        (min, max) => min.or(max).or_else(lone)?.to_string(),
    };
    let currency = part("currency").or_else(|| name(field(job, "salaryCurrency")));
    let period = part("unitText").map(|unit| unit.to_lowercase());
    Some(salary_line(&amount, currency.as_deref(), period.as_deref()))
}
