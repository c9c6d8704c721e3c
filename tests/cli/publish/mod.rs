//! The public server.

mod gate;
mod library;
mod mail;
mod strangers;
mod tools;

use serde_json::{Value, json};

use crate::support::{
    Sandbox, assert_contains, example,
    web::{Reply, Running, Site},
};

type Headers<'a> = &'a [(&'a str, &'a str)];

fn publish(sandbox: &Sandbox, flags: &[&str]) -> Running {
    Running::start(
        sandbox,
        &[&["publish", &example("profile.yaml")], flags].concat(),
    )
}

/// MCP as `curl` would speak it: no handshake, and no header but the content type.
impl Site {
    fn post(&self, path: &str, headers: Headers, method: &str, params: Value) -> Reply {
        let message = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        self.send(
            "POST",
            path,
            &[&[("Content-Type", "application/json")], headers].concat(),
            message.to_string(),
        )
    }

    fn rpc(&self, method: &str, params: Value) -> Value {
        self.post("/mcp", &[], method, params).json()
    }

    /// The tool's text, as JSON if it is that, or the text of its error.
    fn call_as(&self, headers: Headers, tool: &str, arguments: Value) -> Result<Value, String> {
        let params = json!({"name": tool, "arguments": arguments});
        let reply = self.post("/mcp", headers, "tools/call", params).json();
        let text = reply["result"]["content"][0]["text"]
            .as_str()
            .unwrap_or_else(|| panic!("{reply}"));
        if reply["result"]["isError"] == true {
            Err(text.to_owned())
        } else {
            Ok(serde_json::from_str(text).unwrap_or(text.into()))
        }
    }

    #[track_caller]
    fn call(&self, tool: &str, arguments: Value) -> Value {
        self.call_as(&[], tool, arguments).unwrap()
    }

    fn is_open_to(&self, headers: Headers) -> bool {
        let result = self.call_as(headers, "get_skills", json!({}));
        if let Err(refusal) = &result {
            assert_contains(refusal, "access_required");
        }
        result.is_ok()
    }

    fn introduce(&self, headers: Headers) -> Value {
        self.call_as(
            headers,
            "leave_message",
            json!({"name": "Ren", "message": "Hiring for Fernway."}),
        )
        .unwrap()
    }
}
