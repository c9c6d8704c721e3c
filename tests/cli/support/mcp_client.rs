//! Speaks MCP to `jobfit serve` line by line, so that tests see exactly what is on the wire.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Stdio},
};

use serde_json::{Value, json};

use super::Sandbox;

pub struct Client {
    server: Child,
    replies: BufReader<ChildStdout>,
    /// What the 2026-07-28 protocol sends with each request in place of a handshake.
    meta: Value,
    last_id: u64,
    pub notifications: Vec<Value>,
}

impl Client {
    fn start(sandbox: &Sandbox, args: &[&str], meta: Value) -> Self {
        let mut server = sandbox
            .command(args)
            .stderr(Stdio::inherit())
            .spawn()
            .unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        Self {
            server,
            replies,
            meta,
            last_id: 0,
            notifications: Vec::new(),
        }
    }

    pub fn with_handshake(sandbox: &Sandbox, flags: &[&str]) -> Self {
        Self::of(sandbox, &[&["serve"], flags].concat())
    }

    /// For any command that speaks MCP on stdio.
    pub fn of(sandbox: &Sandbox, args: &[&str]) -> Self {
        let mut client = Self::start(sandbox, args, json!({}));
        let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
        let reply = client.request("initialize", hello);
        assert_eq!(reply["result"]["protocolVersion"], "2025-06-18");
        client.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        client
    }

    pub fn stateless(sandbox: &Sandbox) -> Self {
        let meta = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}});
        Self::start(sandbox, &["serve"], meta)
    }

    fn send(&mut self, message: Value) {
        writeln!(self.server.stdin.as_ref().unwrap(), "{message}").unwrap();
    }

    /// The whole reply. Anything on stdout that is not JSON-RPC fails the test.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.begin(method, params);
        self.wait_for(|message| message["id"] == id)
    }

    /// Sends a request without waiting. Its id is also its progress token.
    pub fn begin(&mut self, method: &str, mut params: Value) -> u64 {
        self.last_id += 1;
        params["_meta"] = self.meta.clone();
        params["_meta"]["progressToken"] = self.last_id.into();
        self.send(
            json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}),
        );
        self.last_id
    }

    pub fn cancel(&mut self, id: u64) {
        self.send(json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}}));
    }

    /// The next message that is `wanted`. Those before it go to `notifications`.
    pub fn wait_for(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let mut line = String::new();
            self.replies.read_line(&mut line).unwrap();
            let message: Value =
                serde_json::from_str(&line).unwrap_or_else(|_| panic!("not protocol: {line:?}"));
            assert_eq!(message["jsonrpc"], "2.0");
            if wanted(&message) {
                return message;
            }
            self.notifications.push(message);
        }
    }

    /// Ends the server with no chance to tidy up.
    #[cfg(unix)]
    pub fn kill(self) {
        let mut client = std::mem::ManuallyDrop::new(self);
        client.server.kill().unwrap();
        client.server.wait().unwrap();
    }

    pub fn tools(&mut self) -> Value {
        self.request("tools/list", json!({}))["result"]["tools"].take()
    }

    pub fn result(&mut self, tool: &str, arguments: Value) -> Value {
        self.request("tools/call", json!({"name": tool, "arguments": arguments}))["result"].take()
    }

    /// The structured result of a call that must succeed.
    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let mut result = self.result(tool, arguments);
        assert_eq!(result["isError"], false, "{result}");
        assert_eq!(
            serde_json::from_str::<Value>(result["content"][0]["text"].as_str().unwrap()).unwrap(),
            result["structuredContent"]
        );
        result["structuredContent"].take()
    }

    /// Finds or adds an application, and gives its id.
    pub fn add(&mut self, company: &str, role: &str) -> Value {
        let names = json!({"company": company, "role": role});
        self.call("find_or_create_application", names)["job_id"].take()
    }

    /// The text of a call that must be a tool error.
    pub fn error(&mut self, tool: &str, arguments: Value) -> String {
        let result = self.result(tool, arguments);
        assert_eq!(result["isError"], true, "{result}");
        result["content"][0]["text"].as_str().unwrap().to_owned()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        let status = self.server.wait().unwrap();
        assert!(
            status.success() || std::thread::panicking(),
            "the server ended with {status}"
        );
    }
}
