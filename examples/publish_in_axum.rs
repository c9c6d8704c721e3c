//! Mounts a profile server, with a tool, a resource and a prompt of its own, in a larger axum app.
//!
//! `cargo run --example publish_in_axum -- 127.0.0.1:8080`, then open <http://127.0.0.1:8080/me>.

use std::net::SocketAddr;

use axum::{Router, routing::get};
use jobfit::{
    Settings,
    publish::{Config, Profile, Prompt, Resource, Server, Tool},
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Start {
    /// In how many weeks the job begins.
    weeks: u32,
}

/// The whole site, with the profile at `/me`.
pub fn site(settings: &Settings) -> jobfit::Result<Router> {
    let mut config = Config::new(Profile::parse(include_str!("profile.yaml"))?, settings);
    let can_start =
        |start: Start| async move { Ok(serde_json::json!({ "available": start.weeks >= 4 })) };
    config.tools.push(
        Tool::new(
            "can_start_in",
            "Whether Maya could start by then.",
            can_start,
        )
        .gated(),
    );
    config.resources.push(Resource::new(
        "candidate-info://time-zone",
        "The time zone",
        "America/Los_Angeles",
    ));
    let plan = Prompt::new("plan_call", "Plan a first call.", |given| {
        format!(
            "Use the profile's tools to plan a first call about {}.",
            given["topic"]
        )
    });
    config
        .prompts
        .push(plan.with_argument("topic", "What the call is about"));

    Ok(Router::new()
        .route("/", get("The rest of the site"))
        .nest("/me", Server::new(config)?.router()))
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let address = std::env::args()
        .nth(1)
        .unwrap_or_else(|| "127.0.0.1:8080".to_owned());
    let site = site(&Settings::load()?)?.into_make_service_with_connect_info::<SocketAddr>();
    Ok(axum::serve(tokio::net::TcpListener::bind(address).await?, site).await?)
}
