//! The server inside another program.

#[allow(dead_code, reason = "its `main` is for people to run")]
#[path = "../../../examples/publish_in_axum.rs"]
mod example;

use std::{net::SocketAddr, time::Duration};

use jobfit::{
    Settings,
    publish::{Config, Profile, Server},
};
use serde_json::json;
use tokio::runtime::Runtime;

use crate::support::{Sandbox, assert_contains, web::Site};

fn settings(sandbox: &Sandbox) -> Settings {
    let home = sandbox.home().to_string_lossy().into_owned();
    Settings::load_with([
        ("JOBFIT_HOME", home.as_str()),
        ("CLAUDE_PROJECT_DIR", &home),
        ("JOBFIT_PUBLISH_SECRET", ""),
        ("MAILGUN_API_KEY", ""),
    ])
    .unwrap()
}

fn host(router: axum::Router) -> (Runtime, Site) {
    let runtime = Runtime::new().unwrap();
    let listener = runtime
        .block_on(tokio::net::TcpListener::bind("127.0.0.1:0"))
        .unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let service = router.into_make_service_with_connect_info::<SocketAddr>();
    runtime.spawn(axum::serve(listener, service).into_future());
    (runtime, Site { address })
}

#[test]
fn a_host_program_adds_its_own_tool_resource_and_prompt() {
    let sandbox = Sandbox::new();
    let (_runtime, site) = host(example::site(&settings(&sandbox)).unwrap());
    let rpc = |method, params| site.post("/me/mcp", &[], method, params).json();
    let can_start = || {
        rpc(
            "tools/call",
            json!({"name": "can_start_in", "arguments": {"weeks": 6}}),
        )
    };
    assert_contains(can_start(), "access_required");
    let params = json!({"name": "leave_message", "arguments": {"name": "Ren", "message": "Hello"}});
    rpc("tools/call", params);
    let expected = json!({"available": true});
    assert_eq!(can_start()["result"]["structuredContent"], expected);
    let params = json!({"uri": "candidate-info://time-zone"});
    assert_contains(rpc("resources/read", params), "Los_Angeles");
    let params = json!({"name": "plan_call", "arguments": {"topic": "ledgers"}});
    assert_contains(rpc("prompts/get", params), "about ledgers");
    let params = json!({"name": "plan_call"});
    assert_contains(&rpc("prompts/get", params)["error"], "needs `topic`");
    assert_eq!(
        site.get("/me/.well-known/mcp.json").json()["endpoint"],
        format!("http://{}/me/mcp", site.address)
    );
    assert_eq!(site.get("/").body, "The rest of the site");
}

#[test]
fn the_gate_closes_again() {
    let sandbox = Sandbox::new();
    let mut config = Config::new(
        Profile::parse("profile: {name: Ida}\nskills: [Choux]").unwrap(),
        &settings(&sandbox),
    );
    config.limits.gate_open_for = Duration::ZERO;
    let (_runtime, site) = host(Server::new(config).unwrap().router());
    assert_eq!(site.introduce(&[])["success"], true);
    assert!(!site.is_open_to(&[]));
}
