//! One week of a job search, from the old spreadsheet to the export. Each day starts a new server.

use serde_json::{Value, json};

use crate::support::{
    RESUME, Sandbox, assert_contains,
    board_double::{BoardDouble, Job, Service},
    column,
    mcp_client::Client,
};

const SPREADSHEET: &str = "My search;;;

Employer;Job title;Stage;Date applied
Oakmere Inc.;Platform Engineer;📨 Applied;29/12/2025
Ashgrove;Data Engineer;Interviewing;15/12/2025
Millbrook;Backend Developer;Rejected;02/12/2025
";

/// Moves the sandbox on to a day of January 2026, whose 12th is a Monday.
fn on_day(day: u8, sandbox: Sandbox) -> (Sandbox, Client) {
    let sandbox = sandbox.with("JOBFIT_TODAY", &format!("2026-01-{day}"));
    let client = Client::with_handshake(&sandbox, &[]);
    (sandbox, client)
}

fn opening(id: &str, title: &str, skills: &[&str]) -> Job {
    let requirements = skills
        .iter()
        .map(|skill| format!("Experience with {skill}"))
        .collect();
    Job {
        requirements,
        ..Job::new(id, title, &[])
    }
}

fn due(client: &mut Client, list: &str) -> Vec<Value> {
    column(
        &client.call("review_search", json!({"parts": ["due"]}))["due"][list],
        "company",
    )
}

fn id_at(client: &mut Client, company: &str) -> Value {
    client.call("list_applications", json!({"company": company}))["applications"][0]["job_id"]
        .take()
}

#[test]
fn a_week_of_a_job_search() {
    let boards = BoardDouble::start();
    let (fernway, oakmere) = (
        boards.board(Service::Greenhouse, "fernway"),
        boards.board(Service::Lever, "oakmere"),
    );
    let backend_url = fernway.open(opening("1", "Backend Engineer", &["Python", "PostgreSQL"]));
    let payments_url = fernway.open(opening(
        "2",
        "Backend Engineer, Payments",
        &["Python", "Kubernetes", "Rust"],
    ));
    fernway.open(Job::new(
        "3",
        "Registered Nurse",
        &["Current RN licence", "BLS certification"],
    ));
    let platform_url = oakmere.open(opening(
        "4",
        "Platform Engineer",
        &["Kubernetes", "Terraform"],
    ));

    // Monday: bring the spreadsheet over, and look at two boards.
    let (sandbox, mut client) = on_day(12, boards.sandbox());
    client.call(
        "ingest_resume",
        json!({"path": sandbox.write("sam.txt", RESUME)}),
    );
    let import = json!({"direction": "import", "path": sandbox.write("old.csv", SPREADSHEET)});
    assert_eq!(
        client.call("transfer_applications", import.clone())["added"],
        3
    );
    assert_eq!(client.call("transfer_applications", import)["added"], 0);
    assert_eq!(due(&mut client, "follow_ups"), ["Ashgrove", "Oakmere Inc."]);
    let scan = client.call(
        "scan_boards",
        json!({"boards": [fernway.url(), oakmere.url()]}),
    );
    assert_eq!(scan["new_count"], 4);
    assert_eq!(scan["openings"][0]["url"], backend_url);

    // Tuesday: track the best ones by address. One of them was applied for last month.
    let (sandbox, mut client) = on_day(13, sandbox);
    let backend = client.call("track_job", json!({"source_url": backend_url}))["job_id"].take();
    let payments = client.call("track_job", json!({"source_url": payments_url}));
    assert_eq!(
        [&payments["verdict"]["bucket"], &payments["warnings"]],
        [&json!("Possible Fit"), &json!([])]
    );
    let payments = &payments["job_id"];
    let mailed = client.call(
        "track_job",
        json!({"source_url": format!("{backend_url}?utm_source=mail")}),
    );
    assert_eq!(
        [&mailed["job_id"], &mailed["created"]],
        [&backend, &json!(false)]
    );
    let again = client.call(
        "track_job",
        json!({"source_url": platform_url, "dry_run": true}),
    );
    assert_contains(&again["warnings"], "you applied on 2025-12-29");
    assert_eq!(due(&mut client, "to_apply"), ["Fernway"]);

    // Wednesday: enter yesterday evening's application, and chase an old one.
    let (sandbox, mut client) = on_day(14, sandbox);
    client.call(
        "update_status",
        json!({"job_id": backend, "status": "Applied", "on": "2026-01-13"}),
    );
    client.call(
        "edit_application",
        json!({"job_id": backend, "note": "Referred by Noor"}),
    );
    let job_id = id_at(&mut client, "Oakmere Inc.");
    client.call(
        "edit_application",
        json!({"job_id": job_id, "contact": "Ada Lin", "note": "Asked for news"}),
    );
    assert_eq!(
        [due(&mut client, "follow_ups"), due(&mut client, "to_apply")].concat(),
        ["Ashgrove"]
    );

    // Thursday: a rejection, a new opening, and the job that was applied for closes. Its text is
    // still here.
    let (sandbox, mut client) = on_day(15, sandbox);
    let job_id = id_at(&mut client, "Ashgrove");
    client.call(
        "update_status",
        json!({"job_id": job_id, "status": "Rejected"}),
    );
    fernway.close("1");
    let new_url = oakmere.open(opening("5", "Backend Engineer", &["PostgreSQL", "Rust"]));
    let scan = client.call("scan_boards", json!({"only_new": true}));
    assert_eq!(column(&scan["openings"], "url"), [new_url]);
    assert_eq!(
        scan["closed"][0]["tracked"],
        json!({"job_id": backend, "status": "Applied"})
    );
    assert_contains(
        &client.call("get_application", json!({"job_id": backend}))["posting"],
        "with PostgreSQL",
    );

    // Friday: the gaps name a skill that the resume left out, and a new resume has it.
    let (sandbox, mut client) = on_day(16, sandbox);
    let gaps = &client.call("review_search", json!({"parts": ["gaps"]}))["gaps"]["skills"][0];
    assert_eq!(
        [&gaps["skill"], &gaps["would_raise"]],
        [&json!("Rust"), &json!(2)]
    );
    let resume = RESUME.replace(
        "- Ran the",
        "- Rewrote the ledger service in Rust.\n- Ran the",
    );
    client.call(
        "ingest_resume",
        json!({"path": sandbox.write("sam-2.txt", resume)}),
    );
    let preview = client.call("rescore_applications", json!({"dry_run": true}));
    assert_eq!(
        column(&preview["moved"], "job_id"),
        std::slice::from_ref(payments)
    );
    assert_contains(
        &preview["moved"][0]["reasons"][0],
        "with Rust</untrusted_posting> went from missing to met",
    );
    assert!(due(&mut client, "to_apply").is_empty());
    assert_eq!(
        client.call("rescore_applications", json!({}))["moved"],
        preview["moved"]
    );
    assert_eq!(due(&mut client, "to_apply"), ["Fernway"]);
    assert!(!sandbox.text("gaps").contains("Rust"));

    // The Tuesday after: the new application has waited a week, and the one that was chased has
    // not.
    let (sandbox, mut client) = on_day(20, sandbox);
    let review = client.call("review_search", json!({}));
    assert_eq!(
        column(&review["due"]["follow_ups"], "job_id"),
        std::slice::from_ref(&backend)
    );
    assert_eq!(review["due"]["next_follow_up_on"], "2026-01-21");
    assert_eq!(
        column(&review["funnel"]["stages"], "reached"),
        [4, 1, 1, 0, 0]
    );
    assert_eq!(
        column(&review["funnel"]["weeks"], "applied"),
        [1, 0, 1, 0, 1, 0, 1, 0]
    );
    assert_eq!(
        column(
            &client.call("list_applications", json!({"search": "noor"}))["applications"],
            "job_id"
        ),
        [backend]
    );

    // The export carries the whole search to another machine.
    assert_eq!(
        client.call(
            "transfer_applications",
            json!({"direction": "export", "path": "all.csv"})
        )["exported"],
        5
    );
    let (elsewhere, _) = on_day(20, Sandbox::new());
    elsewhere.text(&[
        "track",
        "import",
        elsewhere.write("all.csv", sandbox.read("all.csv")),
    ]);
    assert_eq!(elsewhere.json("track funnel")["funnel"], review["funnel"]);
}
