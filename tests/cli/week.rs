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
    let fernway = boards.board(Service::Greenhouse, "fernway");
    let oakmere = boards.board(Service::Lever, "oakmere");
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
    let file = sandbox.write("sam.txt", RESUME);
    client.call("ingest_resume", json!({"path": file}));
    let import = json!({"direction": "import", "path": sandbox.write("old.csv", SPREADSHEET)});
    let reply = client.call("transfer_applications", import.clone());
    assert_eq!(reply["added"], 3);
    assert_eq!(client.call("transfer_applications", import)["added"], 0);
    assert_eq!(due(&mut client, "follow_ups"), ["Ashgrove", "Oakmere Inc."]);
    let arguments = json!({"boards": [fernway.url(), oakmere.url()]});
    let scan = client.call("scan_boards", arguments);
    assert_eq!(scan["new_count"], 4);
    assert_eq!(scan["openings"][0]["url"], backend_url);

    // Tuesday: track the best ones by address. One of them was applied for last month.
    let (sandbox, mut client) = on_day(13, sandbox);
    let backend = client.call("track_job", json!({"source_url": backend_url}))["job_id"].take();
    let payments = client.call("track_job", json!({"source_url": payments_url}));
    assert_eq!(payments["verdict"]["bucket"], "Possible Fit");
    assert_eq!(payments["warnings"], json!([]));
    let payments = &payments["job_id"];
    let arguments = json!({"source_url": format!("{backend_url}?utm_source=mail")});
    let mailed = client.call("track_job", arguments);
    assert_eq!(mailed["job_id"], backend);
    assert_eq!(mailed["created"], false);
    let arguments = json!({"source_url": platform_url, "dry_run": true});
    let again = client.call("track_job", arguments);
    assert_contains(&again["warnings"], "you applied on 2025-12-29");
    assert_eq!(due(&mut client, "to_apply"), ["Fernway"]);

    // Wednesday: enter yesterday evening's application, and chase an old one.
    let (sandbox, mut client) = on_day(14, sandbox);
    let arguments = json!({"job_id": backend, "status": "Applied", "on": "2026-01-13"});
    client.call("update_status", arguments);
    let arguments = json!({"job_id": backend, "note": "Referred by Noor"});
    client.call("edit_application", arguments);
    let job_id = id_at(&mut client, "Oakmere Inc.");
    let arguments = json!({"job_id": job_id, "contact": "Ada Lin", "note": "Asked for news"});
    client.call("edit_application", arguments);
    assert_eq!(
        [due(&mut client, "follow_ups"), due(&mut client, "to_apply")].concat(),
        ["Ashgrove"]
    );

    // Thursday: a rejection, a new opening, and the job that was applied for closes. Its text is
    // still here.
    let (sandbox, mut client) = on_day(15, sandbox);
    let job_id = id_at(&mut client, "Ashgrove");
    let arguments = json!({"job_id": job_id, "status": "Rejected"});
    client.call("update_status", arguments);
    fernway.close("1");
    let new_url = oakmere.open(opening("5", "Backend Engineer", &["PostgreSQL", "Rust"]));
    let scan = client.call("scan_boards", json!({"only_new": true}));
    assert_eq!(column(&scan["openings"], "url"), [new_url]);
    let expected = json!({"job_id": backend, "status": "Applied"});
    assert_eq!(scan["closed"][0]["tracked"], expected);
    let reply = client.call("get_application", json!({"job_id": backend}));
    assert_contains(&reply["posting"], "with PostgreSQL");

    // Friday: the gaps name a skill that the resume left out, and a new resume has it.
    let (sandbox, mut client) = on_day(16, sandbox);
    let gaps = &client.call("review_search", json!({"parts": ["gaps"]}))["gaps"]["skills"][0];
    assert_eq!(gaps["skill"], "Rust");
    assert_eq!(gaps["would_raise"], 2);
    let resume = RESUME.replace(
        "- Ran the",
        "- Rewrote the ledger service in Rust.\n- Ran the",
    );
    let file = sandbox.write("sam-2.txt", resume);
    client.call("ingest_resume", json!({"path": file}));
    let preview = client.call("rescore_applications", json!({"dry_run": true}));
    let job_ids = column(&preview["moved"], "job_id");
    assert_eq!(job_ids, std::slice::from_ref(payments));
    let expected = "with Rust</untrusted_posting> went from missing to met";
    assert_contains(&preview["moved"][0]["reasons"][0], expected);
    assert!(due(&mut client, "to_apply").is_empty());
    let reply = client.call("rescore_applications", json!({}));
    assert_eq!(reply["moved"], preview["moved"]);
    assert_eq!(due(&mut client, "to_apply"), ["Fernway"]);
    assert!(!sandbox.text("gaps").contains("Rust"));

    // The Tuesday after: the new application has waited a week, and the one that was chased has
    // not.
    let (sandbox, mut client) = on_day(20, sandbox);
    let review = client.call("review_search", json!({}));
    let job_ids = column(&review["due"]["follow_ups"], "job_id");
    assert_eq!(job_ids, std::slice::from_ref(&backend));
    assert_eq!(review["due"]["next_follow_up_on"], "2026-01-21");
    let reached = column(&review["funnel"]["stages"], "reached");
    assert_eq!(reached, [4, 1, 1, 0, 0]);
    let applied = column(&review["funnel"]["weeks"], "applied");
    assert_eq!(applied, [1, 0, 1, 0, 1, 0, 1, 0]);
    let reply = client.call("list_applications", json!({"search": "noor"}));
    assert_eq!(column(&reply["applications"], "job_id"), [backend]);

    // The export carries the whole search to another machine.
    let arguments = json!({"direction": "export", "path": "all.csv"});
    let reply = client.call("transfer_applications", arguments);
    assert_eq!(reply["exported"], 5);
    let (elsewhere, _) = on_day(20, Sandbox::new());
    elsewhere.text(&[
        "track",
        "import",
        elsewhere.write("all.csv", sandbox.read("all.csv")),
    ]);
    assert_eq!(elsewhere.json("track funnel")["funnel"], review["funnel"]);
}
