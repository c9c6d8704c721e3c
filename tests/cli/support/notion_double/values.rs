//! Checks a property value as Notion does, and gives it the shape in which Notion returns it.

use serde_json::{Value, json};

use super::{Outcome, invalid, only_keys};

const MAX_UNITS: usize = 2000;
const MAX_ITEMS: usize = 100;

pub fn type_of(column: &Value) -> &str {
    column["type"].as_str().unwrap()
}

/// What a new row holds in `column`.
pub fn initial(column: &Value) -> Value {
    match type_of(column) {
        "title" | "rich_text" | "multi_select" => json!([]),
        "status" => column["status"]["options"][0].clone(),
        "checkbox" => json!(false),
        "formula" => json!({"type": "string", "string": null}),
        _ => Value::Null,
    }
}

/// What `column` holds once `written` is stored. A new select option is added to the column.
pub fn stored(column: &mut Value, written: &Value) -> Outcome {
    let (kind, name) = (type_of(column).to_owned(), column["name"].clone());
    let mistyped = || invalid(format!("{name} is expected to be {kind}."));
    let content = written.get(&kind).ok_or_else(mistyped)?;
    only_keys(written, &[&kind, "type"])?;
    let is_date = |key: &str| {
        content[key].as_str().is_some_and(|text| {
            text.parse::<jiff::civil::Date>().is_ok() || text.parse::<jiff::Timestamp>().is_ok()
        })
    };
    match kind.as_str() {
        "title" | "rich_text" => rich_text(content),
        "select" | "status" | "url" | "date" | "number" if content.is_null() => Ok(Value::Null),
        "select" | "status" => {
            let option = option(content)?;
            let options = column[&kind]["options"].as_array_mut().unwrap();
            if !options.contains(&option) {
                if kind == "status" {
                    return Err(invalid(format!(
                        "Invalid status option. Status option {} does not exist.",
                        option["name"]
                    )));
                }
                options.push(option.clone());
            }
            Ok(option)
        }
        "url" if fits(content).is_ok_and(|url| !url.is_empty()) => Ok(content.clone()),
        "date" if is_date("start") => {
            Ok(json!({"start": content["start"], "end": content["end"], "time_zone": null}))
        }
        "number" if content.is_number() => Ok(content.clone()),
        _ => Err(mistyped()),
    }
}

pub fn option(written: &Value) -> Outcome {
    only_keys(written, &["name", "color"])?;
    match written["name"].as_str() {
        Some(name) if !name.is_empty() && !name.contains(',') => {
            Ok(json!({"id": name, "name": name, "color": "default"}))
        }
        _ => Err(invalid(format!(
            "Invalid select option, commas not allowed: {written}"
        ))),
    }
}

fn fits(text: &Value) -> Outcome<&str> {
    let fitting = text
        .as_str()
        .filter(|text| text.encode_utf16().count() <= MAX_UNITS);
    fitting.ok_or_else(|| {
        invalid(format!(
            "body failed validation: length should be ≤ `{MAX_UNITS}`"
        ))
    })
}

pub fn rich_text(written: &Value) -> Outcome {
    let items = written.as_array().filter(|items| items.len() <= MAX_ITEMS);
    items
        .ok_or_else(|| invalid(format!("rich_text.length should be ≤ `{MAX_ITEMS}`")))?
        .iter()
        .map(item)
        .collect()
}

fn item(written: &Value) -> Outcome {
    only_keys(written, &["type", "text", "mention", "annotations"])?;
    let mut annotations = json!({"bold": false, "italic": false, "strikethrough": false, "underline": false, "code": false, "color": "default"});
    for (name, value) in written["annotations"].as_object().into_iter().flatten() {
        annotations[name] = value.clone();
    }
    if let Some(mention) = written.get("mention") {
        only_keys(&mention["user"], &["id"])?;
        let mention = json!({"type": "user", "user": {"object": "user", "id": mention["user"]["id"], "name": "Ada"}});
        return Ok(
            json!({"type": "mention", "mention": mention, "annotations": annotations, "plain_text": "@Ada", "href": null}),
        );
    }
    only_keys(&written["text"], &["content", "link"])?;
    let (content, link) = (fits(&written["text"]["content"])?, &written["text"]["link"]);
    if !link.is_null() && !fits(&link["url"])?.contains("://") {
        return Err(invalid("Invalid URL for link."));
    }
    let text = json!({"content": content, "link": link});
    Ok(
        json!({"type": "text", "text": text, "annotations": annotations, "plain_text": content, "href": link["url"]}),
    )
}

pub fn plain_text(items: &Value) -> String {
    items
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item["plain_text"].as_str().unwrap())
        .collect()
}
