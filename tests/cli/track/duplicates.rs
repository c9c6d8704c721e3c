//! One job has one row; rows that only look alike get a warning.

use serde_json::json;

use super::trackers::{ADVERT, add, evaluate, evaluate_at, id, on_both_trackers, track};
use crate::support::{Sandbox, assert_contains, column};

on_both_trackers!(
    a_link_with_other_tracking_parameters_is_the_same_job,
    another_spelling_is_a_new_row_and_a_warning,
    a_repost_names_the_earlier_row_and_whether_the_person_applied,
    forty_processes_write_at_once,
);

fn a_link_with_other_tracking_parameters_is_the_same_job(sandbox: &Sandbox) {
    let with_link = |role, link| track(sandbox, &["add", "Fernway", role, "--url", link]);
    let job = id(&with_link(
        "Baker",
        "https://fernway.example/careers?gh_jid=7&utm_source=mail",
    ));
    let again = with_link(
        "Night Baker",
        "https://www.fernway.example/careers/?gclid=1&gh_jid=7#apply",
    );
    assert_eq!((id(&again), &again["created"]), (job, &json!(false)));
    assert_contains(&again["warnings"], "Baker at Fernway");

    for (role, link) in [
        ("Miller", "https://fernway.example/careers?gh_jid=8"),
        ("Driver", "https://fernway.example/careers"),
        ("Cook", "https://fernway.example/careers"),
    ] {
        let added = with_link(role, link);
        assert_eq!(added["created"], true);
        assert_eq!(added["warnings"], json!([]));
    }
}

fn another_spelling_is_a_new_row_and_a_warning(sandbox: &Sandbox) {
    let first = add(sandbox, "Acme", "Senior Baker");
    let planned = track(sandbox, &["add", "Acme, Inc.", "Sr. Baker", "--dry-run"]);
    let expected = format!("application {first}, “Senior Baker at Acme” (you have not applied");
    assert_contains(&planned["warnings"], &expected);

    track(
        sandbox,
        &["status", &first, "Applied", "--on", "2026-01-05"],
    );
    track(sandbox, &["status", &first, "Rejected"]);
    let second = track(sandbox, &["add", "Acme Inc.", "Senior Baker"]);
    assert_ne!(id(&second), first);
    let expected = "you applied on 2026-01-05; status Rejected";
    assert_contains(&second["warnings"], expected);
    let added = track(sandbox, &["add", "Acme Health", "Senior Baker"]);
    assert_eq!(added["warnings"], json!([]));
}

fn a_repost_names_the_earlier_row_and_whether_the_person_applied(sandbox: &Sandbox) {
    let row = evaluate_at(sandbox, ADVERT, "https://fernway.example/jobs/7");
    let first = id(&row);
    assert_eq!(id(&evaluate(sandbox, ADVERT, &[])), first);
    track(sandbox, &["status", &first, "Applied"]);

    let reworded = ADVERT.replace("five colleagues", "six colleagues");
    for flags in [
        &["--url", "https://fernway.example/jobs/9"][..],
        &["--company", "Quill Recruiting"],
    ] {
        let repost = evaluate(sandbox, &reworded, flags);
        assert_eq!(repost["created"], true);
        let expected = format!("same text as application {first}");
        assert_contains(&repost["warnings"], &expected);
        assert_contains(&repost["warnings"], "you applied on 2026-01-15");
    }
    assert_eq!(track(sandbox, &["show", &first])["posting"], ADVERT);
}

fn forty_processes_write_at_once(sandbox: &Sandbox) {
    let noted = add(sandbox, "Oakmere", "Miller");
    let children: Vec<_> = (0..40)
        .map(|n| {
            let text = format!("Baker {n}");
            let link = format!("https://fernway.example/jobs/7?utm_id={n}");
            let args = match n % 4 {
                0 => vec!["track", "add", "Larkfield", "Cook"],
                1 => vec!["track", "add", "Fernway", &text, "--url", &link],
                2 => vec!["track", "note", &noted, &text],
                _ => vec!["track", "status", &noted, "Applied"],
            };
            sandbox.command(&args).spawn().unwrap()
        })
        .collect();
    for child in children {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    assert_eq!(track(sandbox, "list")["total"], 3);
    let kinds = column(&track(sandbox, &["show", &noted])["history"], "kind");
    assert_eq!(
        ["note", "status"].map(|kind| kinds.iter().filter(|&each| each == kind).count()),
        [10, 1]
    );
}

#[test]
fn openings_side_by_side_are_no_reposts() {
    let sandbox = Sandbox::new();
    evaluate_at(&sandbox, ADVERT, "https://fernway.example/jobs/1");
    for (text, link) in [
        (
            ADVERT.replace("Leeds", "Bristol"),
            "https://fernway.example/jobs/2",
        ),
        (
            ADVERT.replace("Backend Engineer", "Platform Engineer"),
            "https://fernway.example/jobs/3",
        ),
    ] {
        let added = evaluate_at(&sandbox, &text, link);
        assert_eq!(added["created"], true);
        assert_eq!(added["warnings"], json!([]));
    }
}

#[test]
fn a_row_that_was_added_by_hand_gets_its_posting_and_link() {
    let sandbox = Sandbox::new();
    let job = add(&sandbox, "FERNWAY", "backend engineer");
    let row = evaluate_at(&sandbox, ADVERT, "https://fernway.example/jobs/1");
    assert_eq!(id(&row), job);
    let shown = track(&sandbox, &["show", &job]);
    assert_eq!(shown["company"], "FERNWAY");
    assert_eq!(shown["jd_link"], "https://fernway.example/jobs/1");
    assert_eq!(shown["posting"], ADVERT);
    let row = evaluate(&sandbox, ADVERT, &["--force-new"]);
    assert_contains(&row["warnings"], &format!("application {job}"));
}
