//! A whole job search that version 0.1 stored must still open, with nothing lost.
//!
//! The 0.1 binary wrote `fixtures/release-0.1` from fictional files and a stand-in for a Lever
//! board. The database (schema 7) was then vacuumed, and `export.json` (version 1) is its `track
//! export`. Never make them again. The tests assert what was stored and not what is worked out from
//! it, because readers and scores will change.

use serde_json::{Value, json};

use crate::support::{POSTING, RESUME, Sandbox, assert_contains, column};

const DATABASE: &[u8] = include_bytes!("../fixtures/release-0.1/jobfit.db");
const EXPORT: &str = include_str!("../fixtures/release-0.1/export.json");
/// The line of the resume `backend` with which a caller corrected "Experience with Rust" in
/// application 1.
const CORRECTING_QUOTE: &str = "Wrote Quillon, the ledger that settles each day’s orders.";

pub fn with_released_database() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_at_home("jobfit.db", DATABASE);
    sandbox
}

/// Asserts that `actual` has everything in `expected`. Its objects may have more keys.
fn assert_includes(actual: &Value, expected: &Value, path: &str) {
    match (actual, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().for_each(|(key, value)| {
                assert_includes(&actual[key], value, &format!("{path}.{key}"))
            });
        }
        (Value::Array(found), Value::Array(items)) if found.len() == items.len() => {
            items
                .iter()
                .enumerate()
                .for_each(|(n, item)| assert_includes(&found[n], item, &format!("{path}[{n}]")));
        }
        _ => assert_eq!(actual, expected, "at {path}"),
    }
}

/// The released export without what was read from each posting, which a later reader may improve.
fn released_export() -> Value {
    let mut export: Value = serde_json::from_str(EXPORT).unwrap();
    for application in export["applications"].as_array_mut().unwrap() {
        application
            .as_object_mut()
            .unwrap()
            .remove("posting_reading");
    }
    export
}

fn assert_the_boards_fields_are_kept(export: &Value) {
    let from_the_board = json!({
        "title": "Platform Engineer", "company": "Oakmere", "source_url": "https://jobs.lever.co/oakmere/a1",
        "location": "Leeds", "workplace": "remote", "employment_type": "full_time",
        "pay": {"min": 120_000, "max": 140_000, "currency": "USD", "period": "year"},
    });
    assert_includes(
        &export["applications"][1]["posting_reading"],
        &from_the_board,
        "posting_reading",
    );
}

fn assert_the_corrected_row_is_kept(application: &Value) {
    let corrected = json!({
        "text": "Experience with Rust", "status": "met", "corrected_by_caller": true,
        "evidence": [{"quote": CORRECTING_QUOTE}],
    });
    assert_includes(
        &application["verdict"]["requirements"][1],
        &corrected,
        "requirements[1]",
    );
}

fn assert_the_tracker_is_whole(sandbox: &Sandbox) {
    let export = sandbox.json("track export");
    assert_includes(
        &export["applications"],
        &released_export()["applications"],
        "applications",
    );
    assert_the_boards_fields_are_kept(&export);

    let listed = |flags: &[&str]| {
        column(
            &sandbox.json(&[&["track", "list", "--sort", "company"], flags].concat())["applications"],
            "company",
        )
    };
    assert_eq!(listed(&[]), ["Fernway", "Oakmere", "Rye House"]);
    assert_eq!(listed(&["--archived"]), ["Millbrook"]);
    assert_eq!(listed(&["--search", "bread dawn"]), ["Oakmere"]);
    assert_eq!(listed(&["--search", "Søren"]), ["Fernway"]);

    let shown = sandbox.json("track show 1");
    let expected = json!({
        "role": "Senior Backend Engineer", "status": "Interviewing", "applied_on": "2026-01-06", "resume_id": "backend",
        "fields": {"Salary": "€90k"}, "contacts": [{"person": "Ada Lin, recruiter", "last_on": "2026-01-09"}],
    });
    assert_includes(&shown, &expected, "application");
    assert_the_corrected_row_is_kept(&shown);
    let printed = sandbox.text("track show 1");
    assert_contains(printed, "role changed from Backend Engineer");
    assert_contains(sandbox.text("track show 4"), "No Spark");
}

#[test]
fn the_tracker_opens_whole() {
    assert_the_tracker_is_whole(&with_released_database());
}

#[test]
fn the_export_imports_whole_and_matches_the_rows_that_it_came_from() {
    let import = |sandbox: &Sandbox| {
        let report = sandbox.json(&["track", "import", sandbox.write("export.json", EXPORT)]);
        json!([report["added"], report["duplicates"], report["skipped"]])
    };
    let fresh = Sandbox::new();
    assert_eq!(import(&fresh), json!([4, 0, 0]));
    assert_the_tracker_is_whole(&fresh);
    assert_eq!(import(&with_released_database()), json!([0, 4, 0]));
}

#[test]
fn both_resumes_answer_before_and_after_a_reindex() {
    let sandbox = with_released_database();
    let assert_both_answer = || {
        let resumes = json!([{"resume_id": "backend", "default": true}, {"resume_id": "teaching", "default": false}]);
        assert_includes(&sandbox.json("resumes")["resumes"], &resumes, "resumes");
        let matched = sandbox.json(&["match", sandbox.write("job.txt", POSTING)]);
        let expected = "Ran the payments API on Kubernetes.";
        assert_eq!(matched["requirements"][0]["evidence"][0]["text"], expected);
        let line = json!({
            "text": "Taught evening classes in algebra and statistics.",
            "role": {"title": "Mathematics Teacher", "employer": "Ashgrove School", "start": "2021-01"},
        });
        let found = sandbox.json("search algebra --resume teaching");
        assert_includes(&found["results"][0], &line, "result");
    };
    assert_both_answer();
    sandbox.text("reindex");
    assert_both_answer();
}

#[test]
fn the_pool_ranks_without_its_files() {
    let sandbox = with_released_database();
    let resume_ids = column(&sandbox.json("pool list spring")["members"], "resume_id");
    assert_eq!(resume_ids, ["blank", "kim", "noor", "robin"]);
    sandbox.write("job.txt", POSTING);
    let rank = "rank --job job.txt --pool spring --output .";
    let ranking = sandbox.json(rank);
    let mut names = column(&ranking["candidates"], "name");
    names.sort_by_key(Value::to_string);
    assert_eq!(names, ["Kim Sample", "Noor Vale", "Robin Example"]);
    let expected = "Moved forty services to Kubernetes.";
    assert_contains(&ranking["candidates"], expected);
    assert_contains(&ranking["unreadable"][0]["error"], "the file is empty");

    // Only a shortlist reads the stored sketches.
    let output = sandbox.json(format!("{rank} --shortlist 2").as_str());
    let shortlist = column(&output["candidates"], "name");
    assert!(
        shortlist.len() == 2 && shortlist.contains(&json!("Noor Vale")),
        "{shortlist:?}"
    );
}

#[test]
fn a_rescore_keeps_the_corrected_row_and_the_boards_fields() {
    let sandbox = with_released_database();
    let rescore = || {
        let counts = json!({"judged": 2, "without_posting": 1, "failed": []});
        assert_includes(&sandbox.json("track rescore"), &counts, "rescore");
        assert_the_boards_fields_are_kept(&sandbox.json("track export"));
        let shown = sandbox.json("track show 1");
        assert_the_corrected_row_is_kept(&shown);
        shown
    };
    assert_eq!(rescore()["resume_id"], "backend");

    // An unchanged verdict is not written, so a resume that meets the last requirement forces a new
    // one.
    let resume = RESUME.replace(
        "- Ran",
        &format!("- {CORRECTING_QUOTE}\n- Built a parser in Haskell.\n- Ran"),
    );
    sandbox.text(&["ingest", sandbox.write("newer.txt", resume)]);
    assert_includes(
        &rescore(),
        &json!({"resume_id": "newer", "status": "Interviewing"}),
        "application",
    );
}

#[test]
fn the_last_scan_is_shown_without_the_board() {
    let mut scan = with_released_database().json("scan --last");
    scan["openings"]
        .as_array_mut()
        .unwrap()
        .sort_by_key(|opening| opening["url"].to_string());
    let expected = json!({
        "boards": [{"url": "https://jobs.lever.co/oakmere", "titles": ["engineer"], "scanned_on": "2026-01-12"}],
        "openings": [
            {"title": "Platform Engineer", "new": false, "first_seen": "2026-01-09", "tracked": {"job_id": "2"}},
            {"title": "Backend Engineer", "new": true, "first_seen": "2026-01-12", "location": "Leeds"},
        ],
        "closed": [{"url": "https://jobs.lever.co/oakmere/b2", "title": "Data Engineer"}],
    });
    assert_includes(&scan, &expected, "scan");
}
