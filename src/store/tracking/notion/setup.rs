//! Creates a Notion database with a property for each field of the schema.

use std::collections::HashSet;

use jobfit_base::{
    error::{Error, Result},
    text::fold,
};
use jobfit_engine::fit::Bucket;
use serde_json::{Map, Value, json};

use super::{
    api::{Api, Creation},
    id::Id,
    property::{PropertyType, SMALL_COMMA},
    rich_text::RichText,
};
use crate::{
    config::NotionSettings,
    store::tracking::{
        Schema,
        schema::{COMPANY, Derived, STATUS, SchemaField},
    },
};

const TITLE: &str = "Job applications";
const BUCKETS: [Bucket; 5] = [
    Bucket::StrongFit,
    Bucket::GoodFit,
    Bucket::PossibleFit,
    Bucket::WeakFit,
    Bucket::NotAFit,
];
/// Types that jobfit only reads, and that need no further settings.
const PLAIN_TYPES: [&str; 4] = ["multi_select", "checkbox", "email", "phone_number"];

/// Makes the database inside the page `parent`, an id or a URL, and gives its id.
pub(crate) async fn create_database(
    settings: &NotionSettings,
    schema: &Schema,
    parent: &str,
) -> Result<String> {
    let parent = Id::of_page(parent).ok_or_else(|| {
        let hint = "Open the page in Notion and choose ••• > Copy link.";
        Error::invalid("this is not a Notion page's id or link", hint)
    })?;
    let body = json!({
        "parent": { "type": "page_id", "page_id": parent },
        "title": RichText::plain(TITLE).items(),
        "initial_data_source": { "properties": properties(schema)? },
    });
    match Api::new(settings).create("databases", &body).await {
        Creation::Made(id) => Ok(id.to_string()),
        Creation::Refused(error) => Err(error),
        Creation::Unsure { error, .. } | Creation::Unfinished(error) => {
            Err(error.with_hint(format!(
                "If the page now holds \"{TITLE}\", set NOTION_DATABASE_ID to its link; otherwise \
                 try again."
            )))
        }
    }
}

fn properties(schema: &Schema) -> Result<Map<String, Value>> {
    // A database has exactly one title.
    let is_title = |field: &&SchemaField| field.notion.type_name.as_deref() == Some("title");
    let title = schema.fields.iter().find(is_title);
    let title = title.map_or(COMPANY, |field| &field.key);
    let mut properties = Map::new();
    for field in &schema.fields {
        let unusable = |why: String| {
            let hint = "Correct it in tracking_schema.yaml and try again.";
            Error::config(format!("field `{}`: {why}", field.key), hint)
        };
        let type_name = match field.notion.type_name.as_deref() {
            _ if field.key == title => "title",
            None | Some("title") => "rich_text",
            Some(declared) => declared,
        };
        let config = match PropertyType::named(type_name) {
            Some(PropertyType::Select | PropertyType::Status) => {
                json!({ "options": options(schema, field) })
            }
            None if !PLAIN_TYPES.contains(&type_name) => {
                let known = PropertyType::NAMES.map(|(name, _)| name).join(", ");
                let why = format!("the type `{type_name}` is not one of {known}");
                return Err(unusable(why));
            }
            _ => json!({}),
        };
        let name = &field.notion.property;
        let earlier = properties.insert(name.clone(), json!({ type_name: config }));
        if earlier.is_some() {
            let why = format!("another field also uses the property \"{name}\"");
            return Err(unusable(why));
        }
    }
    Ok(properties)
}

fn options(schema: &Schema, field: &SchemaField) -> Vec<Value> {
    let names = match field.derived {
        Some(Derived::FitRatingFromBucket) => BUCKETS.map(Bucket::label).to_vec(),
        derived if field.key == STATUS || derived == Some(Derived::StatusFixed) => {
            schema.statuses.iter().map(String::as_str).collect()
        }
        _ => Vec::new(),
    };
    let mut seen = HashSet::new();
    let distinct = names.into_iter().filter(|name| seen.insert(fold(name)));
    distinct
        .map(|name| json!({ "name": name.replace(',', SMALL_COMMA) }))
        .collect()
}
