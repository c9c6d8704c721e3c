//! `watch_directory`.

use std::fs;

use serde_json::{Value, json};

use super::serve;
use crate::support::{Sandbox, mcp_client::Client};

/// Returns the request's id once the watch has had its first look.
fn start_watching(client: &mut Client, arguments: Value) -> u64 {
    let params = json!({"name": "watch_directory", "arguments": arguments});
    let id = client.begin("tools/call", params);
    let first =
        client.wait_for(|message| message["params"]["progressToken"] == id || message["id"] == id);
    assert_eq!(first["method"], "notifications/progress", "{first}");
    id
}

#[test]
fn a_watch_reports_what_was_created_modified_and_deleted() {
    let sandbox = Sandbox::new();
    for name in ["changed", "gone", "untouched"] {
        sandbox.write(&format!("root/in/{name}.txt"), "old");
    }
    let mut client = serve(&sandbox, "files");
    let arguments = json!({"path": "in", "duration_seconds": 3, "file_extensions": [".txt"]});
    let id = start_watching(&mut client, arguments);
    for name in ["in/changed.txt", "in/other.md", "elsewhere.txt"] {
        sandbox.write(&format!("root/{name}"), "longer");
    }
    sandbox.write("root/in/below/new.txt", "");
    fs::remove_file(sandbox.path("root/in/gone.txt")).unwrap();

    let reply = client.wait_for(|message| message["id"] == id);
    let events = reply["result"]["structuredContent"]["events"]
        .as_array()
        .unwrap();
    let mut events: Vec<_> = events
        .iter()
        .map(|event| ["event", "path"].map(|key| event[key].as_str().unwrap()))
        .collect();
    events.sort_unstable();
    let expected = [
        ["created", "in/below/new.txt"],
        ["deleted", "in/gone.txt"],
        ["modified", "in/changed.txt"],
    ];
    assert_eq!(events, expected);
}

#[test]
fn a_watch_holds_up_no_other_call_and_a_cancelled_one_is_heard_no_more() {
    let sandbox = Sandbox::new();
    let mut client = serve(&sandbox, "files");
    let id = start_watching(&mut client, json!({"duration_seconds": 2}));
    client.cancel(id);
    client.call("write_file", json!({"path": "new.txt", "content": ""}));
    let is_reply = |message: &Value| message["id"] == id;
    assert!(
        !client
            .notifications
            .drain(..)
            .any(|message| is_reply(&message))
    );

    // Outlasts the first, had that gone on.
    let reply = client.call("watch_directory", json!({"duration_seconds": 2.5}));
    assert_eq!(reply["events"], json!([]));
    assert!(
        !client
            .notifications
            .iter()
            .any(|message| is_reply(message) || message["params"]["progressToken"] == id)
    );
}
