//! Brings the ways in which people write a profile by hand into one form.

use jobfit_base::text::regex;
use serde_json::{Map, Value, json};

use super::ProfileContent;

/// Keys that may stand at the top of a profile, each with its name under `profile.links`.
const LINKS: [(&str, &str); 4] = [
    ("resume_url", "resume"),
    ("linkedin_url", "linkedin"),
    ("github_url", "github"),
    ("website_url", "website"),
];

/// `value` with numbers as text, and without what is null or blank.
pub(super) fn tidy(value: Value) -> Value {
    match value {
        Value::Number(number) => number.to_string().into(),
        Value::String(text) if text.trim().is_empty() => Value::Null,
        Value::String(text) => text.trim().into(),
        Value::Array(items) => items
            .into_iter()
            .map(tidy)
            .filter(|item| !item.is_null())
            .collect(),
        Value::Object(fields) => fields
            .into_iter()
            .map(|(key, value)| (key, tidy(value)))
            .filter(|(_, value)| !value.is_null())
            .collect(),
        other => other,
    }
}

pub(super) fn unknown_keys(profile: &Value) -> impl Iterator<Item = &String> {
    let known = json!(ProfileContent::default());
    let is_known = move |key: &str| {
        known.get(key).is_some() || key == "$schema" || LINKS.iter().any(|link| link.0 == key)
    };
    let keys = profile.as_object().into_iter().flat_map(Map::keys);
    keys.filter(move |key| !is_known(key))
}

/// Moves keys from where people put them to where [`ProfileContent`] has them.
pub(super) fn canonical(mut profile: Value) -> Value {
    let links = LINKS.map(|(key, name)| {
        let url = profile.get(key).or(profile["profile"].get(key));
        (name, url.cloned())
    });
    if let Some(about) = profile["profile"].as_object_mut() {
        for key in ["email", "phone", "address"] {
            let value = about.remove(key);
            set_if_absent(about, "contact", key, value);
        }
        links
            .into_iter()
            .for_each(|(name, url)| set_if_absent(about, "links", name, url));
    }
    if profile["skills"].is_array() {
        profile["skills"] = json!({ "skills": profile["skills"] });
    }
    for list in ["experience", "volunteering", "education", "projects"] {
        if let Some(Value::Array(entries)) = profile.get_mut(list) {
            let entries = entries.iter_mut().filter_map(Value::as_object_mut);
            entries.for_each(canonical_entry);
        }
    }
    profile
}

fn canonical_entry(entry: &mut Map<String, Value>) {
    if let Some(Value::String(period)) = entry.get("dates") {
        let mut ends = regex!(r"\s+(?:-|to)\s+|\s*[–—]\s*").splitn(period, 2);
        let start = ends.next();
        entry["dates"] = json!({ "start": start, "end": ends.next().or(start) });
    }
    for (key, end) in [
        ("start", "start"),
        ("startDate", "start"),
        ("end", "end"),
        ("endDate", "end"),
        ("year", "end"),
    ] {
        let date = entry.remove(key);
        set_if_absent(entry, "dates", end, date);
    }
    let url = entry.remove("url");
    set_if_absent(entry, "links", "website", url);
    for list in ["highlights", "tags"] {
        if let Some(one) = entry.get_mut(list).filter(|one| one.is_string()) {
            *one = json!([one]);
        }
    }
    let dates = entry.get("dates").cloned().unwrap_or_default();
    let is_open = dates["end"]
        .as_str()
        .is_none_or(|end| regex!("(?i-u)^(present|current|now)$").is_match(end));
    entry
        .entry("current")
        .or_insert((dates["start"].is_string() && is_open).into());
}

/// Sets `parent[group][key]`, unless it is set already.
fn set_if_absent(parent: &mut Map<String, Value>, group: &str, key: &str, value: Option<Value>) {
    if let Some(value) = value
        && let Some(group) = parent.entry(group).or_insert(json!({})).as_object_mut()
    {
        group.entry(key).or_insert(value);
    }
}
