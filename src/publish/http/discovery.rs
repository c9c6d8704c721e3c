//! The pages that let people and agents discover the server. They are open to all, so they must
//! hold nothing that only a gated tool returns.

use std::sync::Arc;

use askama::Template;
use axum::{
    Extension, Json,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{Html, IntoResponse, Response},
};
use jobfit_base::error::{Error, Result};
use serde::Serialize;
use serde_json::{Value, json};
use url::Url;

use super::{
    network::{CheckedRequest, base_url},
    rpc::HANDSHAKE_VERSION,
};
use crate::{
    publish::{
        Site,
        profile::{self, ProfileContent},
    },
    system::web,
};

#[derive(Template)]
#[template(path = "profile.html")]
struct ProfileHtml<'a> {
    content: &'a ProfileContent,
    base: &'a Url,
    free: Vec<&'a str>,
    gated: Vec<&'a str>,
    hint: String,
    json_ld: String,
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<link rel="alternate" type="application/json" title="MCP server" href="{{ base }}.well-known/mcp.json">
<link rel="alternate" type="application/ld+json" href="{{ base }}profile.jsonld">
<p>AI agents can query my profile over MCP at <a href="{{ base }}">{{ base }}mcp</a>.</p>"#
)]
struct PortfolioSnippet<'a> {
    base: &'a Url,
}

/// Text for the owner to paste into another site, so that agents find this server from there.
#[derive(Serialize)]
pub(crate) struct Snippets {
    pub robots_txt: String,
    pub html: String,
}

pub(crate) fn snippets(public_url: &str) -> Result<Snippets> {
    let base = base_url(public_url)?;
    Ok(Snippets {
        robots_txt: robots_lines(&base),
        html: PortfolioSnippet { base: &base }
            .render()
            .map_err(Error::internal)?,
    })
}

fn robots_lines(base: &Url) -> String {
    format!(
        "# Agents: query this profile over MCP instead of scraping it.\n# Endpoint: {base}mcp\n# \
         Details: {base}.well-known/mcp.json"
    )
}

/// The parts of the profile that a free tool hands out.
fn ungated(site: &Site) -> ProfileContent {
    let is_free = |name: &str| site.tool(name).is_none_or(|tool| !tool.gated);
    let (all, mut free) = (&site.content, ProfileContent::default());
    free.profile.name.clone_from(&all.profile.name);
    if is_free("get_profile") {
        free.profile.clone_from(&all.profile);
        let links = &mut free.profile.links;
        links.retain(|name, _| is_free(&format!("get_{}_url", name.to_lowercase())));
    }
    if is_free("get_experience") {
        free.experience.clone_from(&all.experience);
    }
    if is_free("get_skills") {
        free.skills.clone_from(&all.skills);
    }
    if is_free("get_resume_text") {
        free.education.clone_from(&all.education);
    }
    free
}

pub(super) async fn page(
    State(site): State<Arc<Site>>,
    Extension(checked): Extension<CheckedRequest>,
    headers: HeaderMap,
) -> Response {
    // MCP clients open an event stream with GET, and take a 405 to mean that there is none.
    if web::header(&headers, "accept").is_some_and(|accept| accept.contains("text/event-stream")) {
        return (StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, "POST")]).into_response();
    }
    let content = ungated(&site);
    let page = ProfileHtml {
        // With no `<` in it, no text can end the script element.
        json_ld: profile::person(&content)
            .to_string()
            .replace('<', "\\u003c"),
        content: &content,
        base: &checked.base,
        free: site.tool_names(false),
        gated: site.tool_names(true),
        hint: site.gate.hint(None),
    };
    page.render()
        .map(Html)
        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
        .into_response()
}

pub(super) async fn card(
    State(site): State<Arc<Site>>,
    Extension(CheckedRequest { base, .. }): Extension<CheckedRequest>,
) -> Json<Value> {
    Json(json!({
        "name": site.content.profile.name,
        "endpoint": format!("{base}mcp"),
        "protocol": "mcp",
        "protocolVersion": HANDSHAKE_VERSION,
        "transport": "streamable-http",
        "tools": site.tools.iter().map(|tool| tool.name()).collect::<Vec<_>>(),
        "access": { "free": site.tool_names(false), "gated": site.tool_names(true), "toll": site.gate.hint(None) },
        "agent_tokens": { "supported": !site.gate.needs_secret(), "header": "Agent-Token" },
        "json_ld": format!("{base}profile.jsonld"),
    }))
}

pub(super) async fn json_ld(State(site): State<Arc<Site>>) -> impl IntoResponse {
    let person = profile::person(&ungated(&site)).to_string();
    ([(header::CONTENT_TYPE, "application/ld+json")], person)
}

pub(super) async fn robots(Extension(checked): Extension<CheckedRequest>) -> String {
    format!("{}\nUser-agent: *\nAllow: /\n", robots_lines(&checked.base))
}
