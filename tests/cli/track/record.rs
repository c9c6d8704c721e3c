//! What an application keeps, and how it is corrected.

use serde_json::{Value, json};

use super::trackers::{ADVERT, add, evaluate, evaluate_at, id, listed, on_both_trackers, track};
use crate::{
    notion::{in_notion, without_ids},
    support::{RESUME, Sandbox, assert_contains, column, items},
};

on_both_trackers!(
    one_call_keeps_the_posting_the_verdict_and_the_resume,
    notes_and_contacts_take_their_place_by_day,
    a_backdated_status_never_replaces_a_later_one,
    removing_a_wrong_status_brings_back_the_one_before,
    a_correction_remembers_what_was_there,
    the_archive_hides_a_row_and_loses_nothing,
    no_dry_run_changes_anything,
);

/// Each event of `kind` as "day value".
fn events(sandbox: &Sandbox, job: &str, kind: &str) -> Vec<String> {
    let shown = track(sandbox, &["show", job]);
    let line = |event: &Value| {
        let value = event["value"].as_str().unwrap_or("-");
        format!("{} {value}", event["on"].as_str().unwrap())
    };
    let events = items(&shown["history"]).filter(|event| event["kind"] == kind);
    events.map(line).collect()
}

fn one_call_keeps_the_posting_the_verdict_and_the_resume(sandbox: &Sandbox) {
    let row = evaluate_at(sandbox, ADVERT, "https://fernway.example/jobs/7");
    let job = id(&row);
    std::fs::remove_file(sandbox.path("posting.txt")).unwrap();
    let shown = track(sandbox, &["show", &job]);
    assert_eq!(shown["company"], "Fernway");
    assert_eq!(shown["role"], "Backend Engineer");
    assert_eq!(shown["status"], "Not yet applied");
    assert_eq!(shown["resume_id"], "sam");
    assert_eq!(shown["posting"], ADVERT);
    assert_eq!(
        [&shown["jd_link"], &shown["verdict"]["source_url"]],
        ["https://fernway.example/jobs/7"; 2]
    );
    assert_eq!(shown["fit_rating"], shown["verdict"]["bucket"]);
    assert_eq!(shown["score"], shown["verdict"]["score"]);
    let expected = "Ran the payments API on k8s";
    assert_contains(&shown["verdict"]["requirements"], expected);
    assert_contains(sandbox.text(&["track", "show", &job]), "calm on-call rota");

    track(sandbox, &["status", &job, "Applied"]);
    let edited = format!("{ADVERT}- Experience with Rust\n");
    let again = evaluate_at(
        sandbox,
        &edited,
        "https://fernway.example/jobs/7?utm_source=mail",
    );
    assert_eq!(id(&again), job);
    assert_eq!(again["created"], false);
    let shown = track(sandbox, &["show", &job]);
    assert_eq!(shown["status"], "Applied");
    assert_eq!(shown["posting"], edited);
    assert_eq!(shown["earlier_postings"][0], ADVERT);
    assert_eq!(events(sandbox, &job, "verdict").len(), 2);
}

fn notes_and_contacts_take_their_place_by_day(sandbox: &Sandbox) {
    let job = add(sandbox, "Fernway", "Baker");
    track(sandbox, &["note", &job, "- ask about nights\n- and pay"]);
    track(
        sandbox,
        &["note", &job, "Saw the advert", "--on", "2026-01-02"],
    );
    let output = track(
        sandbox,
        &["note", &job, "Saw the advert", "--on", "2026-01-02"],
    );
    assert_contains(&output["warnings"], "already");
    track(
        sandbox,
        &[
            "contact",
            &job,
            "Ada Lin",
            "Will call back",
            "--on",
            "2026-01-09",
        ],
    );
    track(sandbox, &["contact", &job, "ada lin", "--on", "2026-01-05"]);

    let expected = [
        "2026-01-02 Saw the advert",
        "2026-01-15 - ask about nights\n- and pay",
    ];
    assert_eq!(events(sandbox, &job, "note"), expected);
    let expected = json!([{"person": "Ada Lin", "last_on": "2026-01-09"}]);
    assert_eq!(track(sandbox, &["show", &job])["contacts"], expected);
}

fn a_backdated_status_never_replaces_a_later_one(sandbox: &Sandbox) {
    let job = add(sandbox, "Fernway", "Baker");
    let set = |status, day| {
        track(sandbox, &["status", &job, status, "--on", day])["current_status"].take()
    };
    set("Not yet applied", "2026-01-15");
    assert_eq!(set("Rejected", "2026-01-12"), "Rejected");
    for (status, day) in [
        ("Applied", "2026-01-03"),
        ("Interviewing", "2026-01-08"),
        ("Interviewing", "2026-01-08"),
    ] {
        assert_eq!(set(status, day), "Rejected");
    }
    // The same status with an earlier day corrects that day.
    set("Applied", "2026-01-02");

    let shown = track(sandbox, &["show", &job]);
    assert_eq!(shown["status"], "Rejected");
    assert_eq!(shown["applied_on"], "2026-01-02");
    let expected = [
        "2026-01-02 Applied",
        "2026-01-08 Interviewing",
        "2026-01-12 Rejected",
        "2026-01-15 Not yet applied",
    ];
    assert_eq!(events(sandbox, &job, "status"), expected);
}

fn removing_a_wrong_status_brings_back_the_one_before(sandbox: &Sandbox) {
    let job = add(sandbox, "Fernway", "Baker");
    let other = add(sandbox, "Oakmere", "Miller");
    track(sandbox, &["status", &job, "Applied"]);
    track(sandbox, &["status", &job, "Rejected"]);
    let event_ids = column(&track(sandbox, &["show", &job])["history"], "event_id");
    let [applied, rejected] = [1, 2].map(|position| event_ids[position].to_string());
    let error = sandbox.error(&["track", "edit", &other, "--remove-event", &rejected]);
    assert_contains(error, "has no event");

    let edited = track(sandbox, &["edit", &job, "--remove-event", &rejected]);
    assert_eq!(edited["removed"]["value"], "Rejected");
    assert_eq!(track(sandbox, &["show", &job])["status"], "Applied");
    assert_eq!(events(sandbox, &job, "status"), ["2026-01-15 Applied"]);
    track(sandbox, &["edit", &job, "--remove-event", &applied]);
    assert_eq!(track(sandbox, &["show", &job])["status"], Value::Null);
}

fn a_correction_remembers_what_was_there(sandbox: &Sandbox) {
    let twin = add(sandbox, "Fernway", "Baker");
    let added = track(sandbox, "add Fernwey Baker --url https://example.com/1");
    let job = id(&added);
    let edited = track(
        sandbox,
        &[
            "edit",
            &job,
            "--company",
            "Fernway",
            "--url",
            "",
            "--set",
            "Salary=30k",
        ],
    );
    assert_contains(&edited["warnings"], &format!("application {twin}"));
    track(sandbox, &["edit", &job, "--set", "salary=32k"]);

    let shown = track(sandbox, &["show", &job]);
    assert_eq!(
        json!([shown["company"], shown["jd_link"], shown["fields"]]),
        json!(["Fernway", null, {"Salary": "32k"}])
    );
    let corrections = events(sandbox, &job, "correction").join("\n");
    for old in ["from Fernwey", "was https://example.com/1", "from 30k"] {
        assert_contains(&corrections, old);
    }
}

fn the_archive_hides_a_row_and_loses_nothing(sandbox: &Sandbox) {
    let job = add(sandbox, "Fernway", "Baker");
    add(sandbox, "Oakmere", "Miller");
    track(sandbox, &["archive", &job]);
    assert_eq!(track(sandbox, &["archive", &job])["added"], json!([]));
    assert_eq!(
        [&[][..], &["--archived"], &["--all"]].map(|flags| listed(sandbox, flags)),
        ["Oakmere", "Fernway", "Oakmere Fernway"]
    );
    assert_eq!(track(sandbox, "list")["archived_matches"], 1);
    let added = track(sandbox, "add Fernway Baker");
    assert_contains(&added["warnings"], "track restore");

    track(sandbox, &["restore", &job]);
    assert_eq!(listed(sandbox, &[]), "Oakmere Fernway");
    let kinds = column(&track(sandbox, &["show", &job])["history"], "kind");
    assert_eq!(kinds, ["created", "archived", "restored"]);
}

fn no_dry_run_changes_anything(sandbox: &Sandbox) {
    let row = evaluate(sandbox, ADVERT, &["--dry-run"]);
    assert_eq!(row["job_id"], Value::Null);
    let job = add(sandbox, "Fernway", "Backend Engineer");
    track(sandbox, &["status", &job, "Offer"]);
    let before = track(sandbox, &["show", &job]);
    let offer = before["history"][1]["event_id"].to_string();

    assert_eq!(id(&evaluate(sandbox, ADVERT, &["--dry-run"])), job);
    for args in [
        &["note", &job, "Called"][..],
        &["contact", &job, "Ada"],
        &[
            "edit",
            &job,
            "--role",
            "Cook",
            "--set",
            "pay=1",
            "--remove-event",
            &offer,
        ],
        &["archive", &job],
        &["status", &job, "Applied", "--on", "2026-01-02"],
    ] {
        let output = track(sandbox, &[args, &["--dry-run"]].concat());
        assert_eq!(output["dry_run"], true);
    }
    assert_eq!(track(sandbox, &["show", &job]), before);
    assert_eq!(listed(sandbox, &["--all"]), "Fernway");
}

#[test]
fn a_posting_without_a_name_asks_for_one_and_the_rest_go_on() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "jobs/a.txt",
        "Requirements\n- Experience with Python\n- Experience with Kubernetes\n",
    );
    sandbox.write("jobs/b.txt", ADVERT);
    let file = sandbox.write("sam.txt", RESUME);
    let args = ["evaluate", "jobs", "--track", "--resume", file];
    let run = sandbox.run(&args);
    assert_eq!((run.code, listed(&sandbox, &[]).as_str()), (1, "Fernway"));
    assert_contains(run.stderr, "--company");

    let named = sandbox.text(&[&args[..], &["--company", "Oakmere", "--role", "Miller"]].concat());
    assert_contains(named, "Updated application 1");
    assert_eq!(listed(&sandbox, &[]), "Oakmere Fernway");
}

#[test]
fn what_the_tracker_has_no_column_for_is_kept_locally() {
    let (_notion, remote) = in_notion();
    remote.write(
        "tracking_schema.yaml",
        "fields:\n- {key: jd_link, manual: true, notion: {property: Gone}}\n",
    );
    let local = Sandbox::new();
    local.write("tracking_schema.yaml", "fields: []\n");
    for sandbox in [remote, local] {
        let added = track(&sandbox, "add Fernway Baker --url https://example.com/1");
        let job = id(&added);
        let added = track(&sandbox, "add Fernway Cook --url https://example.com/1#top");
        assert_eq!(id(&added), job);
        track(&sandbox, &["edit", &job, "--url", "https://example.com/2"]);
        let row = evaluate_at(&sandbox, ADVERT, "https://example.com/2");
        assert_eq!(id(&row), job);
        let shown = track(&sandbox, &["show", &job]);
        assert!(
            shown["jd_link"] == "https://example.com/2" && shown["fit_rating"].is_string(),
            "{shown}"
        );
    }
}

#[test]
fn a_migration_carries_the_whole_record_and_later_additions() {
    let (_notion, sandbox) = in_notion();
    let job = id(&evaluate_at(&sandbox, ADVERT, "https://example.com/1"));
    evaluate_at(
        &sandbox,
        &format!("{ADVERT}- Experience with Rust\n"),
        "https://example.com/1",
    );
    track(&sandbox, &["edit", &job, "--set", "salary=30k"]);
    let local = |args: &[&str]| sandbox.track_in("sqlite", args);
    let are_alike = || {
        assert_eq!(
            without_ids(local(&["show", "1"])),
            without_ids(track(&sandbox, &["show", &job]))
        )
    };

    assert_eq!(track(&sandbox, "migrate --to sqlite")["created"], 1);
    are_alike();
    local(&["contact", "1", "Ada"]);
    local(&["archive", "1"]);
    assert_eq!(track(&sandbox, "migrate --to sqlite")["unchanged"], 1);
    for flags in [&["--dry-run"][..], &[]] {
        let output = track(&sandbox, &[&["migrate", "--to", "notion"], flags].concat());
        assert_eq!(output["updated"], 1);
    }
    are_alike();
    assert_eq!(track(&sandbox, &["show", &job])["archived"], true);
}
