//! JSON schemas in the plain form that every MCP client handles: no `$ref`, no lists of types, no
//! odd formats.

use std::sync::Arc;

use rmcp::model::JsonObject;
use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::{Value, json};

/// The schema of a tool's arguments. An optional one is left out rather than null.
pub(crate) fn input<T: JsonSchema>() -> Arc<JsonObject> {
    let settings = SchemaSettings::draft2020_12().for_deserialize();
    generate::<T>(settings.with_transform(RecursiveTransform(drop_null)))
}

/// The schema of a tool's result.
pub(crate) fn output<T: JsonSchema>() -> Arc<JsonObject> {
    let settings = SchemaSettings::draft2020_12().for_serialize();
    generate::<T>(settings.with_transform(RecursiveTransform(split_types)))
}

/// `output`, widened to fit an error too: clients check `structuredContent` even when a call
/// failed.
pub(crate) fn with_status(output: Arc<JsonObject>) -> Arc<JsonObject> {
    let mut output = Arc::unwrap_or_clone(output);
    output["properties"]["status"] = json!({ "type": "string", "enum": ["success", "error"] });
    output["properties"]["error"] =
        json!({ "type": "string", "description": "Begins with a code such as FILE_NOT_FOUND." });
    output.insert("required".to_owned(), json!(["status"]));
    Arc::new(output)
}

fn generate<T: JsonSchema>(mut settings: SchemaSettings) -> Arc<JsonObject> {
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    let settings = settings.with_transform(RecursiveTransform(simplify));
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    // These describe the Rust type; the tool has its own.
    schema.remove("title");
    schema.remove("description");
    let mut object = std::mem::take(schema.ensure_object());
    object.entry("properties").or_insert(json!({}));
    Arc::new(object)
}

/// Drops `format`, and turns a `oneOf` of constants into an `enum`.
fn simplify(schema: &mut Schema) {
    schema.remove("format");
    let values = |choice: &Value| match choice.get("const") {
        Some(one) => Some(vec![one.clone()]),
        None => choice["enum"].as_array().cloned(),
    };
    if let Some(Value::Array(choices)) = schema.get("oneOf")
        && let Some(constants) = choices.iter().map(values).collect::<Option<Vec<_>>>()
    {
        schema.remove("oneOf");
        schema.insert("type".to_owned(), "string".into());
        schema.insert("enum".to_owned(), constants.concat().into());
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}

fn drop_null(schema: &mut Schema) {
    if let Some(Value::Array(types)) = schema.get("type")
        && let Some(kind) = types.iter().find(|kind| *kind != "null").cloned()
    {
        schema.insert("type".to_owned(), kind);
    }
    if let Some(Value::Array(values)) = schema.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
}

fn split_types(schema: &mut Schema) {
    if let Some(Value::Array(types)) = schema.get("type") {
        let choices: Vec<_> = types.iter().map(|kind| json!({ "type": kind })).collect();
        schema.remove("type");
        schema.insert("anyOf".to_owned(), choices.into());
    }
}
