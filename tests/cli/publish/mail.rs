//! Mail to the owner, against a double of Mailgun.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::publish;
use crate::support::{
    Sandbox, assert_contains,
    test_server::{Request, Response, TestServer},
};

/// `api:key-private`
const CREDENTIALS: &str = "Basic YXBpOmtleS1wcml2YXRl";

fn fields(request: &Request) -> BTreeMap<String, String> {
    url::form_urlencoded::parse(request.body.as_bytes())
        .into_owned()
        .collect()
}

/// Refuses what Mailgun refuses.
fn mailgun() -> TestServer {
    TestServer::start(|request| match () {
        () if request.headers["authorization"] != CREDENTIALS => Response::new(401, "Forbidden"),
        () if request.path != "/v3/mg.example.com/messages" => {
            Response::new(404, r#"{"message": "Domain not found"}"#)
        }
        () if !["from", "to", "subject", "text"]
            .iter()
            .all(|name| fields(request).contains_key(*name)) =>
        {
            Response::new(400, r#"{"message": "a parameter is missing"}"#)
        }
        () => Response::new(200, r#"{"id": "<1@mg.example.com>", "message": "Queued"}"#),
    })
}

fn with_account(mailgun: &TestServer, key: &str) -> Sandbox {
    Sandbox::new()
        .with("MAILGUN_BASE_URL", mailgun.url())
        .with("MAILGUN_DOMAIN", "mg.example.com")
        .with("MAILGUN_API_KEY", key)
}

fn mail(subject: &str, reply_address: &str) -> Value {
    json!({"subject": subject, "message": "Hello&to=x@example.org\nBcc: x@example.org", "reply_address": reply_address, "to": "x@example.org"})
}

#[test]
fn mail_goes_only_to_the_owner_and_no_input_adds_a_header() {
    let mailgun = mailgun();
    let sandbox = with_account(&mailgun, "key-private");
    let server = publish(&sandbox, &[]);
    for (subject, reply) in [
        ("Hi\r\nBcc: x@example.org", "ren@example.com"),
        ("Hi", "ren@example.com, x@example.org"),
        ("Hi", "ren@example.com\nCc: x@example.org"),
        ("Hi", "Ren <ren@example.com>"),
        ("", "ren@example.com"),
    ] {
        server
            .call_as(&[], "contact_candidate", mail(subject, reply))
            .unwrap_err();
    }
    let reply = server.call("contact_candidate", mail("Hi", "ren@example.com"));
    assert_eq!(reply, "The message is queued for delivery.");
    let [request] = &mailgun.requests()[..] else {
        panic!("one mail was due")
    };
    let sent = fields(request);
    let expected = ["from", "h:Reply-To", "o:tracking", "subject", "text", "to"];
    assert_eq!(sent.keys().collect::<Vec<_>>(), expected);
    assert_eq!(sent["to"], "maya@example.com");
    assert_eq!(sent["h:Reply-To"], "ren@example.com");
}

#[test]
fn the_days_limit_outlasts_a_restart() {
    let mailgun = mailgun();
    let sandbox = with_account(&mailgun, "key-private");
    let sent = [(); 3].map(|()| {
        let server = publish(&sandbox, &["--mails-per-day", "2"]);
        (0..2)
            .filter(|_| {
                server
                    .call_as(&[], "contact_candidate", mail("Hi", "ren@example.com"))
                    .is_ok()
            })
            .count()
    });
    assert_eq!((sent, mailgun.requests().len()), ([1, 1, 0], 2));
}

#[test]
fn a_refusal_is_an_error_whose_cause_only_the_owner_sees() {
    let mailgun = mailgun();
    let sandbox = with_account(&mailgun, "key-wrong");
    let server = publish(&sandbox, &[]);
    let error = server
        .call_as(&[], "contact_candidate", mail("Hi", "ren@example.com"))
        .unwrap_err();
    let log = server.stop();
    assert!(
        !error.contains("MAILGUN") && log.contains("MAILGUN_REGION") && !log.contains("key-wrong"),
        "{error} {log}"
    );
    assert_eq!(mailgun.requests().len(), 1);
}

#[test]
fn the_scheduling_link_is_encoded_and_needs_no_mailgun() {
    let sandbox = Sandbox::new();
    let server = publish(&sandbox, &[]);
    let arguments = json!({"role": "C++ lead\n&bcc=x@example.org"});
    let link = server.call("send_scheduling_email", arguments);
    let link = url::Url::parse(link["mailto"].as_str().unwrap()).unwrap();
    assert_eq!(link.path(), "maya@example.com");
    assert_eq!(
        link.query_pairs().map(|(name, _)| name).collect::<Vec<_>>(),
        ["subject", "body"]
    );
    assert_contains(&link, "subject=A%20call%20about%20C%2B%2B%20lead%20%26bcc");
    let reply = server.rpc("tools/list", json!({}));
    assert!(!reply.to_string().contains("contact_candidate"));
}
