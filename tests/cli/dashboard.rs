//! The dashboard, in a real browser and over plain HTTP.

use serde_json::json;
use url::form_urlencoded::Serializer;

use crate::support::{
    POSTING, RESUME, Sandbox, assert_contains,
    browser::{Browser, ENTER},
    column, example,
    web::{Reply, Running, Site},
};

const MARKUP: &str = "<img src=x onerror=\"document.body.remove()\">";

fn submit(site: &Site, path: &str, headers: &[(&str, &str)], fields: &[(&str, &str)]) -> Reply {
    let headers = [
        &[("Content-Type", "application/x-www-form-urlencoded")],
        headers,
    ]
    .concat();
    site.send(
        "POST",
        path,
        &headers,
        Serializer::new(String::new()).extend_pairs(fields).finish(),
    )
}

#[test]
#[cfg_attr(not(has_browser), ignore = "set CHROMEDRIVER to run it")]
fn a_first_visit_leads_from_a_resume_to_a_tracked_job() {
    let sandbox = Sandbox::new();
    let (server, browser) = (Running::start(&sandbox, &["dashboard"]), Browser::start());
    browser.open(&format!("http://{}/", server.address));
    browser.press("#resume-file", &example("resume.pdf"));
    browser.wait_for(".roles", "Larkfield Payments");
    browser.click("#next");

    browser.press("#posting", "Sign in to see this job.");
    browser.click("#judge");
    browser.wait_for("[role=alert]", "No posting found");
    browser.open(&format!("http://{}/", server.address));
    browser.press(
        "#posting",
        &format!("{POSTING}- Experience with Rust\n\nBenefits\n{MARKUP}"),
    );
    browser.click("#judge");
    browser.wait_for(".verdict", "Possible Fit");
    let expected = ["met", "met", "missing"];
    assert_eq!(browser.texts(".requirement .status"), expected);
    assert!(browser.texts("mark.chosen").is_empty());
    browser.press(".requirement summary", ENTER);
    browser.wait_for(".resume mark.chosen", "Kubernetes");

    browser.click("#track");
    browser.wait_for("#status", "Not yet applied");
    browser.click("#update");
    browser.click("option[value=Applied]");
    browser.press("[name=note]", MARKUP);
    browser.click(".update button");
    browser.wait_for(".history", MARKUP);

    browser.click(".top nav a");
    browser.click("#update-1");
    browser.click(".card option[value=Interviewing]");
    browser.click(".card button");
    browser.wait_for(".board h3", "Interviewing");
    browser.wait_for("#update-1:focus", "Update");
    browser.press("#search", "haskell");
    browser.wait_for("main", "No application matches");
    browser.wait_for("#search:focus", "");
    browser.click("[href='/insight']");
    browser.wait_for("#gaps th", "Rust");

    let listed = sandbox.json("track list");
    assert_eq!(column(&listed["applications"], "status"), ["Interviewing"]);
    assert_eq!(browser.complaints(), [json!(null); 0]);
}

#[test]
fn no_other_page_can_read_or_change_the_tracker() {
    let sandbox = Sandbox::new();
    sandbox.text(&["track", "add", "Fernway", "Backend Engineer"]);
    let error = sandbox.error("dashboard --listen 0.0.0.0:0");
    assert_contains(error, "not a loopback address");
    let server = Running::start(&sandbox, &["dashboard"]);
    for foreign in [
        ("Host", "other.example"),
        ("Host", "localhost.other.example"),
        ("Origin", "https://other.example"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
        ("Sec-Fetch-Site", "cross-site"),
        ("Sec-Fetch-Site", "same-site"),
    ] {
        let reply = server.send("GET", "/", &[foreign], "");
        assert_eq!(reply.status, 403, "{foreign:?}");
        let as_a_form = [foreign, ("Sec-Fetch-Dest", "document")];
        let reply = submit(&server, "/jobs/1", &as_a_form, &[("status", "Applied")]);
        assert_eq!(reply.status, 403, "{foreign:?}");
    }
    assert_eq!(sandbox.json("track show 1")["status"], json!(null));

    let by_a_link = server.send(
        "GET",
        "/",
        &[
            ("Sec-Fetch-Site", "cross-site"),
            ("Sec-Fetch-Dest", "document"),
        ],
        "",
    );
    assert_contains(by_a_link.body, "Fernway");
    let expected = "content-security-policy: default-src 'none'; script-src 'self';";
    assert_contains(by_a_link.headers, expected);
    let saved = submit(
        &server,
        "/jobs/1",
        &[],
        &[("status", "Applied"), ("back", "//other.example")],
    );
    assert_contains(saved.headers, "location: /jobs/1");
}

#[test]
fn strangers_text_stays_text_on_every_page() {
    let sandbox = Sandbox::new();
    let server = Running::start(&sandbox, &["dashboard"]);
    let uploaded = server.send(
        "POST",
        "/resume?name=%3Cimg%20src=x%3E.txt",
        &[],
        format!("{RESUME}\nSKILLS\nGo, {MARKUP}"),
    );
    assert_eq!(uploaded.status, 303, "{uploaded:?}");
    let posting = format!("{POSTING}- Experience with Go {MARKUP}\n");
    let preview = submit(&server, "/add", &[], &[("posting", &posting)]).body;
    submit(
        &server,
        "/track",
        &[],
        &[("posting", &posting), ("company", MARKUP), ("role", MARKUP)],
    );
    submit(
        &server,
        "/jobs/1",
        &[],
        &[("status", "Applied"), ("note", MARKUP), ("contact", MARKUP)],
    );
    sandbox.text("track edit 1 --url javascript:alert(1)");
    let paths = [
        "/",
        "/?view=table&q=%3Cimg+src%3Dx",
        "/jobs/1",
        "/resume",
        "/jobs/%3Cimg%20src=x%3E",
    ];
    for page in paths
        .map(|path| server.get(path).body)
        .into_iter()
        .chain([preview])
    {
        assert!(
            page.contains("&#60;img src=x")
                && !page.contains("<img src=x")
                && !page.contains("=\"javascript:"),
            "{page}"
        );
    }
}

#[test]
fn the_table_sorts_and_searches_and_a_stale_page_puts_no_status_back() {
    let sandbox = Sandbox::new();
    for (company, role) in [
        ("Oakmere", "C++ Developer"),
        ("Fernway", "Baker"),
        ("Larkfield", "C# Developer"),
    ] {
        sandbox.text(&["track", "add", company, role]);
    }
    sandbox.push_verdict("2");
    let server = Running::start(&sandbox, &["dashboard"]);
    let companies = |query: &str| {
        let page = server.get(&format!("/?view=table&{query}")).body;
        let mut found: Vec<_> = ["Fernway", "Larkfield", "Oakmere"]
            .map(|name| (page.find(&format!("<td>{name}")), name))
            .into();
        found.sort();
        found
            .into_iter()
            .filter_map(|(place, name)| place.map(|_| name))
            .collect::<Vec<_>>()
    };
    let expected = ["Oakmere", "Larkfield", "Fernway"];
    assert_eq!(companies("sort=company&reverse=true"), expected);
    assert_eq!(companies("q=c%2B%2B"), ["Oakmere"]);
    assert_contains(server.get("/jobs/2").body, "No Rust");

    sandbox.text("track status 2 Offer");
    let stale = [
        ("status", "Not yet applied"),
        ("shown_status", "Not yet applied"),
        ("note", "Rang them"),
    ];
    assert_eq!(submit(&server, "/jobs/2", &[], &stale).status, 303);
    assert_eq!(sandbox.json("track show 2")["status"], "Offer");
    let reply = submit(&server, "/jobs/2", &[], &[("status", "Maybe")]);
    assert_contains(reply.body, "Recruiter screen");
}
