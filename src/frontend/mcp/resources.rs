//! What a client can read without calling a tool.

use clap::ValueEnum;
use jobfit_base::text::fence::{self, Trust, escape_tags};
use rmcp::{
    ErrorData,
    model::{ReadResourceResult, Resource, ResourceContents},
};
use serde_json::Value;

use super::{PrivateServer, Toolset, tool::ToolEntry};
use crate::{app::RUBRIC_URI, frontend::joined, services::mcp::result::ForModel};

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
            let about = "This server's root, tools, back ends and limits";
            resources.push(json(CONFIG, "server", about));
            let about = "The documents in the root's resumes folder, or else in the root";
            resources.push(json(RESUMES, "resumes", about));
        }
        resources
    }

    pub(super) async fn resource(&self, uri: &str) -> Result<ReadResourceResult, ErrorData> {
        let offered = self.resources();
        let Some(resource) = offered.iter().find(|resource| resource.uri == uri) else {
            let known = joined(offered.iter().map(|resource| &resource.uri), ", ");
            let message = format!("the resources are: {known}");
            return Err(ErrorData::resource_not_found(message, None));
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
        let contents = ResourceContents::text(text, uri).with_mime_type(mime_type);
        Ok(ReadResourceResult::new(vec![contents]))
    }

    fn configuration(&self) -> Value {
        let toolsets = self.toolsets.iter().filter_map(Toolset::to_possible_value);
        let mut configuration = self.app.files().shareable_settings();
        configuration["version"] = env!("CARGO_PKG_VERSION").into();
        configuration["read_only"] = self.read_only.into();
        configuration["toolsets"] = toolsets.map(|set| set.get_name().to_owned()).collect();
        configuration["tools"] = self.tools.iter().map(ToolEntry::name).collect();
        configuration
    }
}
