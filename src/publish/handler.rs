//! Answers MCP requests. The two transports differ only in that HTTP has the gate.

use std::{collections::BTreeMap, sync::Arc};

use axum::http::request::Parts;
use jobfit_base::text::{fence::escape_tags, shorten};
use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock,
        GetPromptRequestParams, GetPromptResponse, GetPromptResult, Implementation,
        ListPromptsResult, ListResourcesResult, ListToolsResult, PaginatedRequestParams,
        PromptMessage, ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult,
        ResourceContents, Role, ServerCapabilities, ServerConfig,
    },
    service::RequestContext,
};
use serde_json::{Value, json};

use super::{Site, gate::Visitor, quota::ClientAddress};

const ACCESS_REQUIRED: &str = "access_required";

type Context = RequestContext<RoleServer>;
type Page = Option<PaginatedRequestParams>;
type McpResult<T> = Result<T, ErrorData>;

#[derive(Clone)]
pub(super) struct Handler {
    pub site: Arc<Site>,
    /// Otherwise it serves stdio, where nothing is gated.
    pub over_http: bool,
}

impl Handler {
    fn visitor(&self, context: &Context) -> McpResult<Visitor> {
        if !self.over_http {
            return Ok(Visitor::Trusted(ClientAddress::UNKNOWN));
        }
        let request = context.extensions.get::<Parts>();
        let visitor = request.and_then(|request| request.extensions.get::<Visitor>().cloned());
        visitor.ok_or_else(|| ErrorData::internal_error("the request has no visitor", None))
    }

    fn refusal(&self, visitor: &Visitor) -> Value {
        let hint = self.site.gate.hint(Some(visitor));
        json!({ "error": ACCESS_REQUIRED, "hint": hint, "free_tools": self.site.tool_names(false) })
    }
}

fn unknown(kind: &str, name: &str) -> String {
    format!("there is no {kind} `{}`", escape_tags(&shorten(name, 100)))
}

fn reply(value: Value) -> CallToolResult {
    let text = value
        .as_str()
        .map_or_else(|| format!("{value:#}"), str::to_owned);
    let mut reply = CallToolResult::success(vec![ContentBlock::text(text)]);
    // Older clients refuse structured content that is not an object.
    reply.structured_content = Some(value).filter(Value::is_object);
    reply
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        let name = &self.site.content.profile.name;
        let mut instructions = format!("The public profile of {name}. Start with get_profile.");
        let gated = self.site.tool_names(true);
        if self.over_http && !gated.is_empty() {
            let hint = self.site.gate.hint(None);
            instructions += &format!(" These are gated: {}. {hint}", gated.join(", "));
        }
        let offers = ServerCapabilities::builder().enable_prompts();
        let server = Implementation::new("jobfit-profile", env!("CARGO_PKG_VERSION"));
        ServerConfig::new(offers.enable_resources().enable_tools().build())
            .with_server_info(server)
            .with_instructions(instructions)
    }

    async fn list_tools(&self, _: Page, _: Context) -> McpResult<ListToolsResult> {
        let tools = self.site.tools.iter().map(|tool| tool.definition.clone());
        Ok(ListToolsResult::with_all_items(tools.collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: Context,
    ) -> McpResult<CallToolResponse> {
        let tool = self
            .site
            .tool(&request.name)
            .ok_or_else(|| ErrorData::invalid_params(unknown("tool", &request.name), None))?;
        let visitor = self.visitor(&context)?;
        let failure = if tool.gated && !self.site.gate.admits(&visitor) {
            let mut refusal = self.refusal(&visitor);
            refusal["gated_tool"] = tool.name().into();
            format!("{refusal:#}")
        } else {
            match (tool.run)(visitor, request.arguments.unwrap_or_default()).await {
                Ok(value) => return Ok(reply(value).into()),
                Err(error) => self.site.log.public_message(&error),
            }
        };
        Ok(CallToolResult::error(vec![ContentBlock::text(failure)]).into())
    }

    async fn list_resources(&self, _: Page, _: Context) -> McpResult<ListResourcesResult> {
        let resources = self.site.resources.iter();
        let resources = resources.map(|resource| resource.definition.clone());
        Ok(ListResourcesResult::with_all_items(resources.collect()))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        context: Context,
    ) -> McpResult<ReadResourceResponse> {
        let (uri, resources) = (request.uri, &self.site.resources);
        let Some(resource) = resources.iter().find(|own| own.definition.uri == uri) else {
            let (message, data) = (
                unknown("resource", &uri),
                json!({ "uri": escape_tags(&uri) }),
            );
            return Err(ErrorData::resource_not_found(message, Some(data)));
        };
        let visitor = self.visitor(&context)?;
        if resource.gated && !self.site.gate.admits(&visitor) {
            let message = format!("{ACCESS_REQUIRED}: {}", self.site.gate.hint(Some(&visitor)));
            let refusal = self.refusal(&visitor);
            return Err(ErrorData::invalid_request(message, Some(refusal)));
        }
        let text = (resource.text)().map_err(|error| {
            ErrorData::internal_error(self.site.log.public_message(&error), None)
        })?;
        let contents = ResourceContents::text(text, uri).with_mime_type("text/plain");
        Ok(ReadResourceResult::new(vec![contents]).into())
    }

    async fn list_prompts(&self, _: Page, _: Context) -> McpResult<ListPromptsResult> {
        let prompts = self.site.prompts.iter();
        let prompts = prompts.map(|prompt| prompt.definition.clone());
        Ok(ListPromptsResult::with_all_items(prompts.collect()))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: Context,
    ) -> McpResult<GetPromptResponse> {
        let mut prompts = self.site.prompts.iter();
        let prompt = prompts
            .find(|prompt| prompt.definition.name == request.name)
            .ok_or_else(|| ErrorData::invalid_params(unknown("prompt", &request.name), None))?;
        let given = request.arguments.into_iter().flatten();
        let given: BTreeMap<_, _> = given
            .filter_map(|(name, value)| Some((name, value.as_str()?.to_owned())))
            .collect();
        let mut needed = prompt.definition.arguments.iter().flatten();
        if let Some(missing) = needed.find(|argument| !given.contains_key(&argument.name)) {
            let message = format!("the prompt needs `{}`", missing.name);
            return Err(ErrorData::invalid_params(message, None));
        }
        let message = PromptMessage::new_text(Role::User, (prompt.render)(&given));
        Ok(GetPromptResult::new(vec![message]).into())
    }
}
