//! The tracker in Notion: `init --notion-parent`, `doctor`, the tools and `track migrate`.

use serde_json::{Value, json};

use crate::support::{
    Sandbox, assert_contains, column,
    mcp_client::Client,
    notion_double::{Fault, KEY, NotionDouble, PARENT_PAGE},
    written_verdict,
};

const CREATE: &str = "POST /v1/pages";

/// A project whose `.env` names a database that `init` has just made.
fn with_notion() -> (NotionDouble, Sandbox, String) {
    let notion = NotionDouble::start();
    let sandbox = Sandbox::new().with("NOTION_BASE_URL", notion.url());
    sandbox.write(".env", format!("NOTION_DATABASE_ID=\nNOTION_API_KEY={KEY}"));
    sandbox.write("verdict.json", written_verdict().to_string());
    let parent = format!(
        "https://www.notion.so/Search-{}",
        PARENT_PAGE.replace('-', "")
    );
    let database =
        id(&sandbox.json(&["init", "--notion-parent", &parent])["notion"]["database_id"]);
    (notion, sandbox, database)
}

pub fn connected(notion: &NotionDouble) -> Sandbox {
    Sandbox::new()
        .with("NOTION_BASE_URL", notion.url())
        .with("NOTION_API_KEY", KEY)
}

/// A tracker in a new Notion database.
pub fn in_notion() -> (NotionDouble, Sandbox) {
    let notion = NotionDouble::start();
    let sandbox = connected(&notion);
    sandbox.text(&["init", "--notion-parent", PARENT_PAGE]);
    (notion, sandbox)
}

/// Kills a command once Notion has saved its second page without saying so.
pub fn kill_at_the_second_page(notion: &NotionDouble, sandbox: &Sandbox, args: &str) {
    notion.pass(CREATE);
    notion.fail(CREATE, Fault::SilenceAfterSaving);
    let mut child = sandbox.command(args).spawn().unwrap();
    while notion.workspace().page_count() < 2 {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

fn id(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

pub fn without_ids(mut shown: Value) -> Value {
    shown["job_id"].take();
    for event in shown["history"].as_array_mut().unwrap() {
        event["event_id"] = Value::Null;
    }
    shown
}

/// Every application with its history, without ids.
fn contents(sandbox: &Sandbox, store: &str) -> Vec<Value> {
    let show = |job_id: &Value| without_ids(sandbox.track_in(store, &["show", &id(job_id)]));
    let listed = sandbox.track_in(store, &["list"]);
    let job_ids = column(&listed["applications"], "job_id");
    job_ids.iter().map(show).collect()
}

fn fill(sandbox: &Sandbox, store: &str) {
    let add = |args: &[&str]| id(&sandbox.track_in(store, &[&["add"], args].concat())["job_id"]);
    let first = add(&["Fernway, Inc.", "Baker", "--url", "https://example.com/1"]);
    sandbox.track_in(store, &["push", &first, "verdict.json"]);
    sandbox.track_in(store, &["status", &first, "Applied", "--on", "2026-01-15"]);
    add(&["Oakmere", "Miller"]);
    let second = add(&["Oakmere", "Miller", "--force-new"]);
    sandbox.track_in(
        store,
        &["status", &second, "Rejected", "--on", "2026-01-10"],
    );
}

fn migrate(sandbox: &Sandbox, args: &[&str]) -> [u64; 3] {
    let report = sandbox.json(&[&["track", "migrate", "--to"], args].concat());
    ["created", "updated", "unchanged"].map(|count| report[count].as_u64().unwrap())
}

#[test]
fn init_makes_one_database_and_selects_it() {
    let (notion, sandbox, database) = with_notion();
    let printed = sandbox.text(&["init", "--notion-parent", PARENT_PAGE]);
    assert_contains(printed, "set already");
    assert_eq!(notion.calls("POST /v1/databases").len(), 1);
    assert!(
        sandbox
            .read(".env")
            .ends_with(&format!("{KEY}\nNOTION_DATABASE_ID={database}\n"))
    );
    sandbox.text("track add Fernway Baker");
    assert_eq!(notion.workspace().page_count(), 1);

    let other = connected(&notion);
    assert_contains(
        other.error(&["init", "--notion-parent", &"0".repeat(32)]),
        "Connections",
    );
}

#[test]
fn both_back_ends_hold_the_same() {
    let (_notion, sandbox, _) = with_notion();
    fill(&sandbox, "sqlite");
    fill(&sandbox, "notion");
    assert_eq!(contents(&sandbox, "notion"), contents(&sandbox, "sqlite"));
}

#[test]
fn the_tools_survive_an_outage_and_write_only_derived_fields() {
    let (notion, sandbox, _) = with_notion();
    let mut client = Client::with_handshake(&sandbox, &[]);
    notion.fail("GET", Fault::RateLimit(3600));
    assert_contains(client.error("list_applications", json!({})), "rate limit");

    notion.fail(CREATE, Fault::Committed);
    let job_id = client.add("Fernway", "Baker");
    let arguments = json!({"job_id": job_id, "verdict": written_verdict(), "dry_run": true});
    let planned = client.call("push_to_tracker", arguments);
    assert!(notion.calls("PATCH").is_empty());
    let arguments = json!({"job_id": job_id, "verdict": written_verdict()});
    let pushed = client.call("push_to_tracker", arguments);
    assert_eq!(pushed["properties"], planned["properties"]);
    assert_eq!(pushed["properties"]["fit_rating"], "Possible Fit");

    let sent: Value = serde_json::from_str(&notion.calls("PATCH")[0].body).unwrap();
    let sent = sent["properties"].as_object().unwrap();
    let expected = ["Fit Rating", "Key Notes", "Status"];
    assert_eq!(sent.keys().collect::<Vec<_>>(), expected);
    let arguments = json!({"status": "NOT YET APPLIED"});
    assert_eq!(client.call("list_applications", arguments)["total"], 1);
}

#[test]
fn processes_that_start_together_make_one_row_though_queries_lag() {
    let (notion, sandbox, _) = with_notion();
    notion.workspace().query_lag = usize::MAX;
    sandbox.run_at_once(6, "track add Fernway Baker");
    assert_eq!(notion.workspace().page_count(), 1);
}

#[test]
fn doctor_compares_the_schema_with_the_database() {
    let (notion, sandbox, database) = with_notion();
    let sandbox = sandbox.with("JOBFIT_MODEL_DIR", "no-model");
    let tracker_checks = || {
        let run = sandbox.run("doctor --json");
        assert!(!format!("{run:?}").contains(KEY));
        Value::from_iter(
            run.lines()
                .into_iter()
                .filter(|check| check["check"] == "tracker"),
        )
    };
    assert_eq!(column(&tracker_checks(), "status"), ["ok"]);

    let fields =
        "fields:\n- {key: pay, manual: true}\n- {key: jd_link, manual: true, notion: {type: date}}";
    sandbox.write("tracking_schema.yaml", fields);
    let checks = tracker_checks();
    assert_eq!(column(&checks, "status"), ["warning", "warning", "ok"]);
    assert_contains(&checks[0]["detail"], "no such property");
    assert_contains(&checks[1]["detail"], "its type is url");

    notion.workspace().object(&database)["in_trash"] = true.into();
    assert_contains(&tracker_checks()[0]["detail"], "trash");
    assert_eq!(notion.writes(), 1);
}

#[test]
fn migrating_copies_rows_and_history_once_in_either_direction() {
    for (from, to) in [("sqlite", "notion"), ("notion", "sqlite")] {
        let (notion, sandbox, _) = with_notion();
        fill(&sandbox, from);
        let (original, writes) = (contents(&sandbox, from), notion.writes());
        assert_eq!(migrate(&sandbox, &[to, "--dry-run"]), [3, 0, 0]);
        assert!(contents(&sandbox, to).is_empty() && notion.writes() == writes);

        assert_eq!(migrate(&sandbox, &[to]), [3, 0, 0]);
        assert_eq!(
            [migrate(&sandbox, &[to]), migrate(&sandbox, &[from])],
            [[0, 0, 3]; 2]
        );
        assert_eq!(
            [&contents(&sandbox, from), &contents(&sandbox, to)],
            [&original; 2]
        );
    }
}

#[test]
fn a_killed_migration_goes_on_where_it_stopped() {
    let (notion, sandbox, _) = with_notion();
    fill(&sandbox, "sqlite");
    kill_at_the_second_page(&notion, &sandbox, "track migrate --to notion");

    assert_eq!(migrate(&sandbox, &["notion"]), [1, 0, 2]);
    assert_eq!(contents(&sandbox, "notion"), contents(&sandbox, "sqlite"));
}

#[test]
fn a_later_migration_brings_changes_over_but_overwrites_none() {
    let (_notion, sandbox, _) = with_notion();
    fill(&sandbox, "sqlite");
    migrate(&sandbox, &["notion"]);
    let output = sandbox.track_in("notion", &["list"]);
    let in_notion = column(&output["applications"], "job_id");
    sandbox.track_in("notion", &["status", &id(&in_notion[0]), "Withdrawn"]);
    sandbox.track_in("sqlite", &["status", "3", "Ghosted"]);
    sandbox.track_in("notion", &["status", &id(&in_notion[2]), "Interviewing"]);
    sandbox.track_in("notion", &["status", &id(&in_notion[2]), "Offer"]);

    assert_eq!(migrate(&sandbox, &["notion", "--dry-run"]), [0, 0, 3]);
    let report = sandbox.json("track migrate --to sqlite");
    assert_contains(&report["warnings"], "Miller at Oakmere: `status` differs");
    let local = contents(&sandbox, "sqlite");
    assert_eq!(local[0]["status"], "Ghosted");
    let values = column(&local[0]["history"], "value");
    assert_eq!(values.last().unwrap(), "Ghosted");
    assert_eq!(local[2], contents(&sandbox, "notion")[2]);
    assert_eq!(local[2]["status"], "Offer");
}
