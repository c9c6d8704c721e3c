//! Stored resumes and pool members follow the readers, and one bad one does not fail the others.

use serde_json::json;

use crate::support::{NURSE_RESUME, POSTING, RESUME, Sandbox, assert_contains, column};

fn any_row(sandbox: &Sandbox, query: &str) -> bool {
    let database = sandbox.database();
    database.prepare(query).unwrap().exists([]).unwrap()
}

#[test]
fn an_old_parse_is_made_again_for_each_verdict_and_stored_by_a_reindex() {
    let sandbox = Sandbox::new();
    sandbox.text(&["ingest", sandbox.write("sam.txt", RESUME)]);
    let job = sandbox.write("job.txt", POSTING);
    let answers = || ["evaluate", "match"].map(|command| sandbox.json(&[command, job]));
    let fresh = answers();

    sandbox.execute("UPDATE resumes SET document = json_set(document, '$.reader', 'old', '$.sections', json('[]'));
         DELETE FROM chunks WHERE position > 0",
    );
    let old = "SELECT 1 FROM resumes WHERE document ->> 'reader' = 'old'";
    assert_eq!(answers(), fresh);
    assert!(any_row(&sandbox, old));
    sandbox.text("reindex");
    assert!(!any_row(&sandbox, old));
    assert_eq!(answers(), fresh);
}

#[test]
fn a_damaged_or_empty_resume_does_not_fail_the_verdict_for_another() {
    let sandbox = Sandbox::new();
    let empty = "Kim Sample\n\nLooking for work";
    for (name, text) in [
        ("torn.txt", RESUME),
        ("empty.txt", empty),
        ("robin.txt", NURSE_RESUME),
        ("sam.txt", RESUME),
    ] {
        sandbox.text(&["ingest", sandbox.write(name, text)]);
    }
    sandbox.execute("UPDATE resumes SET document = '{' WHERE id = 'torn'");

    let job = sandbox.write("job.txt", POSTING);
    let verdict = sandbox.json(&["evaluate", job]);
    assert_eq!(column(&verdict["other_resumes"], "resume_id"), ["robin"]);
    assert_contains(&verdict["warnings"], "`torn` was not compared");
    assert_contains(&verdict["warnings"], "`empty` was not compared");
    let error = sandbox.error(&["evaluate", job, "--resume", "torn"]);
    assert_contains(error, "damaged");
}

fn with_pool() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("sam.txt", RESUME);
    sandbox.write("robin.txt", NURSE_RESUME);
    sandbox.text("ingest --pool spring sam.txt robin.txt");
    sandbox.write("job.txt", POSTING);
    sandbox
}

const RANK: &str = "rank --job job.txt --pool spring --output .";

#[test]
fn an_old_member_is_read_again_from_its_file() {
    let sandbox = with_pool();
    let shortlist = || sandbox.json(format!("{RANK} --shortlist 1").as_str());
    for refresh in ["reindex", "ingest --pool spring sam.txt robin.txt"] {
        sandbox.execute(
            "UPDATE pool_members SET reader = 'old';
             UPDATE pool_documents SET document = replace(document, 'Kubernetes', 'Kuber netes')",
        );
        assert_contains(&shortlist()["warnings"], "jobfit reindex");
        sandbox.text(refresh);
        let ranking = shortlist();
        assert_eq!(ranking["warnings"], json!([]));
        assert_eq!(ranking["candidates"][0]["requirements"][0]["status"], "met");
        assert!(!any_row(
            &sandbox,
            "SELECT 1 FROM pool_documents WHERE document LIKE '%Kuber netes%'"
        ));
    }
}

#[test]
fn a_damaged_member_is_set_aside() {
    let sandbox = with_pool();
    sandbox.execute("UPDATE pool_documents SET document = '{' WHERE document LIKE '%Robin%'");
    let ranking = sandbox.json(RANK);
    assert_eq!(column(&ranking["candidates"], "name"), ["Sam Example"]);
    assert_contains(&ranking["unreadable"][0]["error"], "damaged");
}
