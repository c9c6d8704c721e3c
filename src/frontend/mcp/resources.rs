//! What a client can read without calling a tool.

use jobfit_base::text::fence::{self, Trust, escape_tags};
use rmcp::{
    ErrorData,
    model::{ReadResourceResult, Resource, ResourceContents},
};
use serde_json::Value;

use super::{PrivateServer, Toolset};
use crate::{app::RUBRIC_URI, services::mcp::result::ForModel};

const CONFIG: &str = "config://server";
const RESUMES: &str = "filesystem://resumes";

pub(super) fn rubric() -> Resource {
    Resource::new(RUBRIC_URI, "rubric")
        .with_description("How requirements and findings become a verdict")
        .with_mime_type("text/markdown")
}

impl PrivateServer {
    pub(super) fn resources(&self) -> Vec<Resource> {
        let json = |uri, name, about| {
            Resource::new(uri, name)
                .with_description(about)
                .with_mime_type("application/json")
        };
        let mut resources = vec![rubric()];
        if self.toolsets.contains(&Toolset::Files) {
            resources.push(json(
                CONFIG,
                "server",
                "This server's root, tools, back ends and limits",
            ));
            resources.push(json(
                RESUMES,
                "resumes",
                "The documents in the root's resumes folder, or else in the root",
            ));
        }
        resources
    }

    pub(super) async fn resource(&self, uri: &str) -> Result<ReadResourceResult, ErrorData> {
        let offered = self.resources();
        let Some(resource) = offered.iter().find(|resource| resource.uri == uri) else {
            let known: Vec<_> = offered
                .iter()
                .map(|resource| resource.uri.as_str())
                .collect();
            return Err(ErrorData::resource_not_found(
                format!("the resources are: {}", known.join(", ")),
                None,
            ));
        };
        let text = match uri {
            CONFIG => {
                fence::render(&self.configuration(), |_| Trust::Own).map(|json| json.to_string())
            }
            RESUMES => {
                let listing = self.app.files().resume_files().await;
                listing
                    .and_then(ForModel::render)
                    .map(|json| json.to_string())
            }
            _ => Ok(include_str!("../../../docs/rubric.md").to_owned()),
        };
        let text =
            text.map_err(|error| ErrorData::internal_error(escape_tags(&error.coded()), None))?;
        let mime_type = resource.mime_type.clone().unwrap_or_default();
        Ok(ReadResourceResult::new(vec![
            ResourceContents::text(text, uri).with_mime_type(mime_type),
        ]))
    }

    fn configuration(&self) -> Value {
        let toolsets = self
            .toolsets
            .iter()
            .filter_map(clap::ValueEnum::to_possible_value);
        let mut configuration = self.app.files().shareable_settings();
        configuration["version"] = env!("CARGO_PKG_VERSION").into();
        configuration["read_only"] = self.read_only.into();
        configuration["toolsets"] = toolsets.map(|set| set.get_name().to_owned()).collect();
        configuration["tools"] = self
            .tools
            .iter()
            .map(|tool| tool.definition().name.as_ref())
            .collect();
        configuration
    }
}
