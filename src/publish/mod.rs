//! A public MCP server that lets other people's agents query one profile.
//!
//! ```no_run
//! use jobfit::publish::{Config, Profile, Resource, Server};
//!
//! # async fn example() -> jobfit::Result<()> {
//! let mut config = Config::new(Profile::load("profile.yaml").await?, &jobfit::Settings::load()?);
//! config.resources.push(Resource::new("candidate-info://notice", "Notice period", "Four weeks"));
//! let app: axum::Router = axum::Router::new().nest("/me", Server::new(config)?.router());
//! # Ok(())
//! # }
//! ```
//!
//! `examples/publish_in_axum.rs` is a whole program, and `docs/publish.md` the manual.

mod agent_token;
mod config;
mod contact;
mod gate;
mod handler;
mod http;
mod offer;
pub(crate) mod profile;
mod questions;
mod quota;
mod tools;

use std::sync::Arc;

use jobfit_base::error::{Error, Result};

pub(crate) use self::http::{Snippets, snippets};
pub use self::{
    config::{Config, Gated, Limits},
    offer::{Prompt, Resource, Tool},
};
use self::{gate::Gate, handler::Handler, quota::Quota};
use crate::{publish::profile::ProfileContent, services::mcp};
pub use crate::{
    publish::profile::{PrivateDetail, Profile},
    services::mail::Mailgun,
};

/// A profile, ready to be served. Clones share the gate and the limits.
#[derive(Clone)]
pub struct Server(Arc<Site>);

/// All that the transports share: the published profile, what is offered of it, and the limits.
struct Site {
    content: Arc<ProfileContent>,
    tools: Vec<Tool>,
    resources: Vec<Resource>,
    prompts: Vec<Prompt>,
    gate: Arc<Gate>,
    requests: Quota,
    network: http::Network,
    log: config::OwnerLog,
}

impl Server {
    /// Checks `config`. No model is loaded and no file opened until a call needs it.
    pub fn new(mut config: Config) -> Result<Self> {
        let content = Arc::new(config.profile.clone().published(&config.shown)?);
        let gate = Arc::new(Gate::new(&config));
        let mut tools = tools::profile_tools(&content);
        tools.extend(questions::tools(&content, &config));
        tools.extend(contact::tools(&content, &gate, &config)?);
        tools.append(&mut config.tools);
        if let Some(repeated) = repeated(tools.iter().map(Tool::name)) {
            let message = format!("there are two tools called `{repeated}`");
            return Err(Error::config(message, "Give yours another name."));
        }
        config.gated.apply(&mut tools)?;
        let mut resources = tools::resources(&content, &tools);
        resources.append(&mut config.resources);
        // Free ones come first, so that a client that tries the first is not refused.
        resources.sort_by_key(|resource| resource.gated);
        if let Some(repeated) = repeated(resources.iter().map(|one| one.definition.uri.as_str())) {
            let message = format!("there are two resources at {repeated}");
            return Err(Error::config(message, "Give yours another URI."));
        }
        Ok(Self(Arc::new(Site {
            requests: Quota::per_minute(config.limits.requests_per_minute),
            network: http::Network::new(&config)?,
            prompts: config.prompts,
            log: config.log,
            content,
            tools,
            resources,
            gate,
        })))
    }

    /// Stateless Streamable HTTP at `/mcp` and `/`, with the page and the discovery documents.
    ///
    /// Serve it with `into_make_service_with_connect_info::<SocketAddr>()`. Without that it cannot
    /// tell clients apart, and answers every request with an error that says so.
    pub fn router(&self) -> axum::Router {
        http::router(self.0.clone())
    }

    /// Serves standard input and output until the client closes them. Nothing is gated there:
    /// whoever started the process can read the profile anyway.
    pub async fn serve_stdio(&self) -> Result<()> {
        mcp::serve_stdio(Handler {
            site: self.0.clone(),
            over_http: false,
        })
        .await
    }
}

impl Site {
    fn tool(&self, name: &str) -> Option<&Tool> {
        self.tools.iter().find(|tool| tool.name() == name)
    }

    fn tool_names(&self, gated: bool) -> Vec<&str> {
        let tools = self.tools.iter().filter(|tool| tool.gated == gated);
        tools.map(Tool::name).collect()
    }
}

/// The first name that occurs twice.
fn repeated<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut seen = std::collections::HashSet::new();
    names.find(|name| !seen.insert(*name))
}
