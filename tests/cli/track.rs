//! `track`.

mod duplicates;
mod listing;
mod record;
mod tools;
mod trackers;

use serde_json::json;

use crate::support::{Arguments, Sandbox, assert_contains, column, written_verdict};

fn with_one_application() -> Sandbox {
    let sandbox = Sandbox::new();
    let added = sandbox.json("track add Fernway Baker --url https://example.com/1");
    assert_eq!(added["job_id"], "1");
    sandbox.write("verdict.json", written_verdict().to_string());
    sandbox
}

#[test]
fn a_push_never_resets_the_status_and_history_is_kept() {
    let sandbox = with_one_application();
    let pushed = sandbox.json("track push 1 verdict.json");
    assert_eq!(pushed["properties"]["status"], "Not yet applied");
    let output = sandbox.json("track status 1 applied --on 2026-01-15");
    assert_eq!(output["status"], "Applied");
    sandbox.text("track push 1 verdict.json");

    let shown = sandbox.json("track show 1");
    assert_eq!(shown["status"], "Applied");
    assert_eq!(shown["fit_rating"], "Possible Fit");
    assert_eq!(shown["jd_link"], "https://example.com/1");
    assert_contains(&shown["notes"], "Gate failure: No Rust");
    let expected = json!([null, "Not yet applied", "Possible Fit", "Applied"]);
    assert_eq!(json!(column(&shown["history"], "value")), expected);
    assert_eq!(shown["verdict"]["gate_failures"], json!(["No Rust"]));
}

#[test]
fn dry_runs_check_everything_and_change_nothing() {
    let fresh = Sandbox::new();
    assert_eq!(
        fresh.json("track add Fernway Baker --dry-run")["job_id"],
        json!(null)
    );
    assert!(!fresh.home().exists());

    let sandbox = with_one_application();
    let before = sandbox.json("track show 1");
    let pushed = sandbox.json("track push 1 verdict.json --dry-run");
    assert_eq!(pushed["properties"]["fit_rating"], "Possible Fit");
    let output = sandbox.json("track status 1 Offer --dry-run");
    assert_eq!(output["dry_run"], true);
    let error = sandbox.error("track push 2 verdict.json --dry-run");
    assert_contains(error, "no application `2`");
    assert_eq!(sandbox.json("track show 1"), before);
}

#[test]
fn bad_arguments_name_the_fix() {
    let sandbox = with_one_application();
    sandbox.write("broken.json", "{");
    let error = |args: &[&str]| sandbox.error(&[&["track"], args].concat());
    assert_contains(error(&["add", " ", "Baker"]), "company is empty");
    assert_contains(error(&["note", "1", " "]), "nothing to change");
    assert_contains(error(&["edit", "1", "--company", ""]), "company is empty");
    for (args, fix) in [
        (
            "status 1 Hired",
            "Not yet applied, Applied, Recruiter screen",
        ),
        ("status 1 Offer --on 01/02/2026", "YYYY-MM-DD"),
        ("status 1 Offer --on 2027-01-01", "earlier day"),
        ("note 2 Called", "no application `2`"),
        ("edit 1 --set Status=Offer", "track status"),
        ("edit 1 --set notes=Mine", "Add a note"),
        (
            "edit 1 --remove-event 1",
            "Only a status, a note or a contact",
        ),
        ("edit 1 --remove-event 9", "track show"),
        ("list --since 2026-01-09 --until 2026-01-02", "earlier day"),
        (
            "list --sort company --cursor added.1",
            "sort order of the first page",
        ),
        ("push 1 broken.json", "jobfit evaluate"),
    ] {
        assert_contains(error(&args.words()), fix);
    }
}

#[test]
fn a_second_requisition_is_found_by_its_link() {
    let sandbox = with_one_application();
    let add = "track add FERNWAY baker --url https://example.com/2";
    assert_contains(&sandbox.json(add)["warnings"], "force_new");
    let output = sandbox.json(format!("{add} --force-new").as_str());
    assert_eq!(output["job_id"], "2");
    assert_eq!(sandbox.json(add)["job_id"], "2");
}

#[test]
fn a_later_schema_adds_fields_and_skips_bad_ones() {
    let sandbox = with_one_application();
    let fields = "fields:\n- {key: order, derived_from: fit_rating_from_bucket}\n- {key: notes, \
                  manual: true}\n- {key: mood}\n";
    sandbox.write("tracking_schema.yaml", fields);
    let pushed = sandbox.json("track push 1 verdict.json");
    assert_eq!(pushed["properties"], json!({"order": "Possible Fit"}));
    assert_contains(&pushed["warnings"], "`mood` is skipped");
    let row = &sandbox.json("track list")["applications"][0];
    assert_eq!(row["company"], "Fernway");
    assert_eq!(row["fit_rating"], "Possible Fit");

    sandbox.write(
        "tracking_schema.yaml",
        "fields:\n- key: a\n   manual: true\n",
    );
    assert_contains(sandbox.error("track list"), "tracking_schema.yaml, line 3");
}
