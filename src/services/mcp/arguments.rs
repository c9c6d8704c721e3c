//! Reads the arguments of a tool call, as real clients and models send them.

use jobfit_base::{
    error::{Error, Result},
    text::fence,
};
use rmcp::model::JsonObject;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

#[derive(serde::Deserialize, JsonSchema)]
pub(crate) struct NoArguments {}

/// The arguments as `In`, in plain text: fences that a model copied from a result are taken off.
/// `schema` must be that of `In`. The error names the argument that does not fit.
pub(crate) fn parse_arguments<In: DeserializeOwned>(
    tool: &str,
    mut arguments: JsonObject,
    schema: &JsonObject,
) -> Result<In> {
    // Some models send null for an argument that they mean to leave out.
    arguments.retain(|name, value| {
        !value.is_null() || schema["properties"][name].get("default").is_none()
    });
    for (name, value) in &mut arguments {
        // Some clients send an object, list, number or flag as a string of JSON.
        let expected = schema["properties"][name]["type"].as_str();
        if expected.is_some_and(|kind| kind != "string")
            && let Some(text) = value.as_str()
        {
            *value = serde_json::from_str(text).unwrap_or_else(|_| value.clone());
        }
        *value = fence::restore(name, value)?;
    }
    serde_path_to_error::deserialize(Value::Object(arguments)).map_err(|cause| {
        let parameters = schema["properties"].as_object().into_iter().flatten();
        let names: Vec<_> = parameters.map(|(name, _)| name.as_str()).collect();
        Error::invalid(
            format!("the arguments do not fit {tool}: {cause}"),
            format!("It takes: {}.", names.join(", ")),
        )
    })
}
