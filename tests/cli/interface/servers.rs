//! The tools, prompts and resources of `serve` and `publish`.

use serde_json::{Value, json};

use super::assert_snapshot;
use crate::support::{Sandbox, column, example, mcp_client::Client, test_server::TestServer};

fn list(client: &mut Client, kind: &str) -> Value {
    client.request(&format!("{kind}/list"), json!({}))["result"][kind].take()
}

/// Takes a snapshot of each tool, and gives what else the server offers beside the tools' names.
fn snapshot_tools(client: &mut Client, folder: &str) -> Value {
    let tools = client.tools();
    assert!(
        !tools.to_string().contains("$ref"),
        "some clients cannot follow a reference in a schema"
    );
    for tool in tools.as_array().unwrap() {
        assert_snapshot(folder, tool["name"].as_str().unwrap(), &format!("{tool:#}"));
    }
    json!({"tools": column(&tools, "name"), "prompts": list(client, "prompts"), "resources": list(client, "resources")})
}

#[test]
fn every_toolset_keeps_its_tools_and_lists_them_without_the_model() {
    let sandbox = Sandbox::new().with("JOBFIT_MODEL_DIR", "no-model");
    for toolset in ["fit", "tracker", "recruit", "files"] {
        let flags = ["--toolsets", toolset, "--root", "."];
        let mut offer = snapshot_tools(&mut Client::with_handshake(&sandbox, &flags), "tools");
        let read_only =
            Client::with_handshake(&sandbox, &[&flags[..], &["--read-only"]].concat()).tools();
        offer["read_only_tools"] = column(&read_only, "name").into();
        assert_snapshot("toolsets", toolset, &format!("{offer:#}"));
    }
    assert!(!sandbox.path("no-model").exists());
}

#[test]
fn the_public_server_keeps_its_tools() {
    // `contact_candidate` is offered only with a mail account.
    let mailgun = TestServer::start(|request| panic!("listing tools asked for {}", request.path));
    let sandbox = Sandbox::new()
        .with("MAILGUN_BASE_URL", mailgun.url())
        .with("MAILGUN_DOMAIN", "mg.example.com")
        .with("MAILGUN_API_KEY", "key-private");
    let mut client = Client::of(&sandbox, &["publish", &example("profile.yaml"), "--stdio"]);
    let offer = snapshot_tools(&mut client, "public_tools");
    assert_snapshot("toolsets", "public", &format!("{offer:#}"));
}
