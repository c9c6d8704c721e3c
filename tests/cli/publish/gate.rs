//! Introductions, tokens and the bearer secret.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::json;

use super::publish;
use crate::support::{Sandbox, assert_contains, column};

fn token(expiry: &str) -> String {
    let intent = json!({"mode": "advisory", "intentId": "hire-1", "goal": "Fill a role\nerror: forged", "exp": expiry});
    BASE64_URL_SAFE_NO_PAD.encode(json!({"v": 0, "pkgs": {"at.intent.v1": intent}}).to_string())
}

#[test]
fn a_message_opens_tools_and_resources_for_that_client_and_is_kept() {
    let sandbox = Sandbox::new();
    let server = publish(&sandbox, &[]);
    let read = |name: &str| {
        server.rpc(
            "resources/read",
            json!({"uri": format!("candidate-info://{name}")}),
        )
    };
    assert!(!server.is_open_to(&[]));
    assert_contains(&read("resume-text")["error"]["message"], "access_required");
    assert_eq!(
        read("website-url")["result"]["contents"][0]["text"],
        "https://maya.example"
    );

    let arguments = json!({"name": " ", "message": "Hi"});
    server.call_as(&[], "leave_message", arguments).unwrap_err();
    assert!(!server.is_open_to(&[]));
    assert_eq!(server.introduce(&[])["access_granted"], true);
    assert!(server.is_open_to(&[]) && !server.is_open_to(&[("User-Agent", "another")]));
    assert_contains(
        &read("resume-text")["result"]["contents"][0]["text"],
        "Larkfield",
    );

    drop(server);
    let output = sandbox.json("publish guestbook");
    assert_eq!(column(&output["entries"], "name"), ["Ren"]);
    assert_contains(sandbox.text("publish guestbook"), "Hiring for Fernway.");
}

#[test]
fn only_an_unexpired_token_opens_the_gate_and_its_intent_is_logged_once() {
    let sandbox = Sandbox::new();
    let server = publish(&sandbox, &[]);
    for (token, why) in [
        (token("2020-01-01T00:00:00Z"), "token_expired"),
        ("e30=".to_owned(), "invalid_token"),
    ] {
        let error = server
            .call_as(&[("Agent-Token", &token)], "get_skills", json!({}))
            .unwrap_err();
        assert_contains(error, why);
    }
    let good = token("2999-01-01T00:00:00Z");
    assert!((0..2).all(|_| server.is_open_to(&[("Agent-Token", &good)])) && server.is_open_to(&[]));
    let log = server.stop();
    assert!(
        log.lines().count() == 1 && log.contains("Fill a role"),
        "{log}"
    );
    let output = sandbox.json("publish guestbook");
    assert_eq!(column(&output["entries"], "intent_id"), ["hire-1"]);
}

#[test]
fn with_a_secret_no_introduction_will_do() {
    let sandbox = Sandbox::new().with("JOBFIT_PUBLISH_SECRET", "open-sesame");
    let server = publish(&sandbox, &[]);
    assert_eq!(server.introduce(&[])["access_granted"], false);
    assert!(!server.is_open_to(&[("Agent-Token", &token("2999-01-01T00:00:00Z"))]));
    let reply = server.post(
        "/mcp",
        &[("Authorization", "Bearer open")],
        "tools/list",
        json!({}),
    );
    assert_eq!(reply.status, 401);
    assert!(
        server.is_open_to(&[("Authorization", "Bearer open-sesame")]) && !server.is_open_to(&[])
    );
}

#[test]
fn the_owner_chooses_what_is_gated_and_no_page_gives_it_away() {
    let sandbox = Sandbox::new();
    let pages = |flags: &[&str]| {
        let server = publish(&sandbox, flags);
        ["/", "/profile.jsonld", "/.well-known/mcp.json"]
            .map(|path| server.get(path).body)
            .concat()
    };
    for (flags, shown) in [
        (&[][..], [true, true, false]),
        (&["--gate", "get_github_url"], [true, false, true]),
        (&["--gate", "all"], [false, false, false]),
    ] {
        let pages = pages(flags);
        assert_eq!(
            ["reconcile to the cent", "code.example", "Kafka"].map(|part| pages.contains(part)),
            shown,
            "{flags:?}"
        );
    }
}

#[test]
fn a_client_cannot_fill_the_guestbook_nor_be_shut_out_by_it() {
    let sandbox = Sandbox::new();
    let server = publish(&sandbox, &[]);
    let kept = (0..25)
        .filter(|_| server.introduce(&[])["success"] == true)
        .count();
    assert_eq!(kept, 20);
    assert_eq!(sandbox.json("publish guestbook")["total"], 20);
    assert_eq!(
        server.introduce(&[("User-Agent", "another")])["access_granted"],
        true
    );
}
