//! One column of the live database, and its values as text in both directions.

use jiff::{Timestamp, civil::Date};
use jobfit_base::text::{collapse_spaces, fold, shorten};
use serde_json::{Value, json};

use super::rich_text::{MAX_ITEMS, RichText, plain_text};

const MAX_URL_UNITS: usize = 2000;
const MAX_OPTION_UNITS: usize = 100;
const MAX_QUOTED_CHARS: usize = 60;
/// Notion refuses a comma in an option's name. This one looks alike, and `fold` makes them equal.
pub(super) const SMALL_COMMA: &str = "\u{fe50}";

/// The property types that jobfit writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PropertyType {
    Title,
    RichText,
    Select,
    Status,
    Url,
    Date,
    Number,
}

impl PropertyType {
    pub const NAMES: [(&str, Self); 7] = [
        ("title", Self::Title),
        ("rich_text", Self::RichText),
        ("select", Self::Select),
        ("status", Self::Status),
        ("url", Self::Url),
        ("date", Self::Date),
        ("number", Self::Number),
    ];

    pub fn named(name: &str) -> Option<Self> {
        let (_, kind) = Self::NAMES.into_iter().find(|(known, _)| *known == name)?;
        Some(kind)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Property {
    pub name: String,
    /// Notion's name for its type, which may be one that jobfit has never heard of.
    pub type_name: String,
    options: Vec<String>,
}

impl Property {
    pub fn new(name: &str, config: &Value) -> Self {
        let type_name = config["type"].as_str().unwrap_or_default();
        let options = config[type_name]["options"].as_array();
        let names = options.into_iter().flatten().map(|option| &option["name"]);
        let options = names.filter_map(Value::as_str).map(str::to_owned).collect();
        Self {
            name: name.to_owned(),
            type_name: type_name.to_owned(),
            options,
        }
    }

    /// `None` if jobfit cannot write it.
    pub fn kind(&self) -> Option<PropertyType> {
        PropertyType::named(&self.type_name)
    }

    pub fn is_text(&self) -> bool {
        let kind = self.kind();
        matches!(kind, Some(PropertyType::Title | PropertyType::RichText))
    }

    /// The database's own spelling of the option `name`.
    pub fn option(&self, name: &str) -> Option<&String> {
        let exact = self.options.iter().find(|option| *option == name);
        exact.or_else(|| self.options.iter().find(|it| fold(it) == fold(name)))
    }

    /// A property value that holds `content`.
    pub fn holding(&self, content: impl Into<Value>) -> Value {
        json!({ self.type_name.as_str(): content.into() })
    }

    /// The property value for `text`, or the reason why Notion would refuse the whole write for it.
    pub fn encode(&self, text: &str) -> Result<Value, String> {
        let unfit = |what| format!("`{}` is not {what}", shorten(text, MAX_QUOTED_CHARS));
        let units = text.encode_utf16().count();
        let kind = self
            .kind()
            .ok_or_else(|| format!("jobfit cannot write a {} property", self.type_name))?;
        let content = match kind {
            PropertyType::Title | PropertyType::RichText => match RichText::plain(text).items() {
                items if items.len() > MAX_ITEMS => return Err(unfit("short enough for Notion")),
                items => items.into(),
            },
            _ if text.is_empty() => Value::Null,
            PropertyType::Select | PropertyType::Status => match self.option(text) {
                Some(name) => json!({ "name": name }),
                None if kind == PropertyType::Status => {
                    let options = self.options.join(", ");
                    let what = format!("one of its options ({options}); add it in Notion");
                    return Err(unfit(&what));
                }
                None if units > MAX_OPTION_UNITS => {
                    return Err(unfit("short enough for an option"));
                }
                None => json!({ "name": collapse_spaces(text).replace(',', SMALL_COMMA) }),
            },
            PropertyType::Url if units > MAX_URL_UNITS => {
                return Err(unfit("short enough for a URL"));
            }
            PropertyType::Url => text.into(),
            PropertyType::Date => date(text).ok_or_else(|| unfit("a date"))?,
            PropertyType::Number => {
                Value::Number(text.trim().parse().map_err(|_| unfit("a number"))?)
            }
        };
        Ok(self.holding(content))
    }
}

/// An ISO day or instant, or two of them around a slash.
fn date(text: &str) -> Option<Value> {
    let iso = |text: &str| match text.trim().parse::<Timestamp>() {
        Ok(instant) => Some(instant.to_string()),
        Err(_) => Some(text.trim().parse::<Date>().ok()?.to_string()),
    };
    Some(match text.split_once('/') {
        Some((start, end)) => json!({ "start": iso(start)?, "end": iso(end)? }),
        None => json!({ "start": iso(text)? }),
    })
}

/// A page's property value as text; `None` if it is empty or has no plain reading.
pub(super) fn decode(value: &Value) -> Option<String> {
    let type_name = value["type"].as_str()?;
    let content = &value[type_name];
    let option = |option: &Value| Some(option["name"].as_str()?.replace(SMALL_COMMA, ","));
    let text = match (type_name, content) {
        ("title" | "rich_text", _) => plain_text(content),
        ("select" | "status", _) => option(content)?,
        ("multi_select", _) => {
            let names: Vec<_> = content.as_array()?.iter().filter_map(option).collect();
            names.join(", ")
        }
        ("date", _) => {
            let ends = ["start", "end"].map(|end| content[end].as_str());
            ends.into_iter().flatten().collect::<Vec<_>>().join("/")
        }
        ("formula" | "rollup", _) => decode(content)?,
        (_, Value::String(text)) => text.clone(),
        (_, Value::Number(_) | Value::Bool(_)) => content.to_string(),
        _ => return None,
    };
    (!text.trim().is_empty()).then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn property(type_name: &str) -> Property {
        let config =
            json!({ "type": type_name, type_name: { "options": [{ "name": "APPLIED" }] } });
        Property::new("P", &config)
    }

    #[test]
    fn each_type_is_written_in_its_own_shape() {
        let title = json!([{"type": "text", "text": {"content": "Oak"}}]);
        let period = json!({"start": "2026-01-15", "end": "2026-01-20"});
        for (type_name, text, content) in [
            ("title", "Oak", title),
            ("select", "Oak, Ltd", json!({"name": "Oak\u{fe50} Ltd"})),
            ("status", "Applied", json!({"name": "APPLIED"})),
            ("url", "https://example.com", json!("https://example.com")),
            ("date", "2026-01-15/2026-01-20", period),
            ("number", " 72.5", json!(72.5)),
        ] {
            let encoded = property(type_name).encode(text).unwrap();
            assert_eq!(encoded, json!({ type_name: content }));
        }
    }

    #[test]
    fn what_notion_would_refuse_is_never_sent() {
        let long = "🙂".repeat(1001);
        for (type_name, text, reason) in [
            ("status", "Offer", "options (APPLIED)"),
            ("select", &long, "short enough"),
            ("url", &long, "short enough"),
            ("date", "soon", "not a date"),
            ("number", "NaN", "not a number"),
            ("formula", "1", "cannot write a formula"),
        ] {
            let error = property(type_name).encode(text).unwrap_err();
            assert!(error.contains(reason), "{error}");
        }
    }

    #[test]
    fn any_type_is_read_or_passed_over() {
        let options = json!([{"name": "a"}, {"name": "b"}]);
        let day = json!({"start": "2026-01-15", "end": null});
        for (type_name, content, text) in [
            ("multi_select", options, Some("a, b")),
            ("formula", json!({"type": "number", "number": 2}), Some("2")),
            ("date", day, Some("2026-01-15")),
            ("checkbox", json!(true), Some("true")),
            ("rich_text", json!([]), None),
            ("select", json!(null), None),
            ("place", json!({"lat": 1}), None),
        ] {
            let value = json!({ "type": type_name, type_name: content });
            assert_eq!(decode(&value).as_deref(), text);
        }
    }
}
