//! What a request cannot do, and what no reply holds.

use serde_json::json;

use super::{Headers, publish};
use crate::support::{Sandbox, assert_contains, web::Running};

#[test]
fn foreign_hosts_and_origins_are_refused() {
    let sandbox = Sandbox::new();
    let server = publish(
        &sandbox,
        &[
            "--public-url",
            "https://me.example/cv",
            "--allow-origin",
            "https://maya.example",
        ],
    );
    let cases: [(Headers, u16); 7] = [
        (&[("Host", "other.example")], 403),
        (&[("Host", "me.example.other.example")], 403),
        (&[("Origin", "https://other.example")], 403),
        (&[("Origin", "null")], 403),
        (
            &[("Host", "me.example"), ("Origin", "http://localhost:3000")],
            403,
        ),
        (
            &[("Host", "me.example"), ("Origin", "https://me.example")],
            200,
        ),
        (&[("Origin", "https://maya.example")], 200),
    ];
    for (headers, status) in cases {
        let reply = server.post("/mcp", headers, "tools/list", json!({}));
        assert_eq!(reply.status, status, "{headers:?}");
        let reply = server.send("GET", "/", headers, "");
        assert_eq!(reply.status, status, "{headers:?}");
    }
    let preflight = server.send("OPTIONS", "/mcp", &[("Origin", "https://maya.example")], "");
    let expected = "access-control-allow-origin: https://maya.example";
    assert_contains(preflight.headers, expected);
    let reply = server.get("/.well-known/mcp.json");
    assert_eq!(reply.json()["endpoint"], "https://me.example/cv/mcp");
    assert_eq!(server.get("/health").body, "ok");
}

#[test]
fn forwarding_headers_count_only_when_trusted() {
    let sandbox = Sandbox::new();
    for (flags, statuses) in [
        (&[][..], [200, 429, 429]),
        (&["--trust-proxy"], [200, 200, 429]),
    ] {
        let server = publish(&sandbox, &[&["--rate-limit", "1"], flags].concat());
        let replies = ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"].map(|client| {
            server.post(
                "/mcp",
                &[("X-Forwarded-For", client)],
                "tools/list",
                json!({}),
            )
        });
        assert_contains(&replies[2].headers, "retry-after");
        assert_eq!(replies.map(|reply| reply.status), statuses);
    }
}

#[test]
fn bad_requests_get_errors_and_the_server_lives_on() {
    let sandbox = Sandbox::new();
    let server = publish(&sandbox, &["--gate", "none"]);
    let send = |kind, body: &str| server.send("POST", "/mcp", &[("Content-Type", kind)], body);
    let reply = send("application/json", "{");
    assert_eq!(reply.json()["error"]["code"], -32700);
    assert_eq!(send("application/json", "[]").status, 400);
    let reply = send(
        "text/plain",
        r#"{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}"#,
    );
    assert_eq!(reply.status, 415);
    let reply = send("application/json", &" ".repeat((256 << 10) + 1));
    assert_eq!(reply.status, 413);
    let stateless = json!({"_meta": {"io.modelcontextprotocol/protocolVersion": "2026-07-28"}});
    let reply = server.post("/mcp", &[], "initialize", stateless);
    assert_eq!(reply.status, 404);
    let long = json!({"job_title": "Cook", "job_description": "Cook well. ".repeat(5_000)});
    let error = server.call_as(&[], "assess_role_fit", long).unwrap_err();
    assert_contains(error, "too long");
    for private in ["list_applications", "read_file", "search_resume"] {
        let params = json!({"name": private});
        assert_eq!(server.rpc("tools/call", params)["error"]["code"], -32602);
    }
    let reply = server.call("get_profile", json!({}));
    assert_eq!(reply["name"], "Maya Example");
}

#[test]
fn private_details_are_in_no_reply_unless_the_owner_opts_in() {
    let sandbox = Sandbox::new();
    let resume = json!({
        "basics": {
            "name": "Ida </script><b>Brandt", "phone": "+1 555 010 0199", "birthDate": "1988-03-04", "url": "javascript:alert(1)",
            "summary": "Chef. Ring 555.010.0199.", "location": {"address": "Kirkegata 15", "city": "Oslo"},
        },
        "work": [{"name": "Saltbox", "position": "Chef", "highlights": ["Cooked at Kirkegata 15 since 1988-03-04"]}],
        "references": [{"name": "A former colleague"}],
    });
    sandbox.write("me.json", resume.to_string());
    let everything = |flags: &[&str]| {
        let server = Running::start(
            &sandbox,
            &[&["publish", "me.json", "--gate", "none"], flags].concat(),
        );
        let page = server.get("/").body;
        assert!(
            !page.contains("<b>") && !page.contains("javascript:"),
            "{page}"
        );
        let calls = [
            "get_profile",
            "get_experience",
            "get_resume_text",
            "query_resume_history",
        ];
        let replies = calls.map(|tool| server.call(tool, json!({"query": "cooked"})).to_string());
        let all = format!(
            "{page}{}{}",
            replies.concat(),
            server.get("/profile.jsonld").body
        );
        ["0199", "Kirkegata", "1988", "Oslo", "colleague"].map(|detail| all.contains(detail))
    };
    assert_eq!(everything(&[]), [false, false, false, true, false]);
    let expected = [true, false, true, true, false];
    assert_eq!(everything(&["--show", "phone,birth-date"]), expected);
}
