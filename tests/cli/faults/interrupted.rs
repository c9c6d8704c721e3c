//! A limit on the size of files stops a command at an exact write: by a signal that kills it, or by
//! an error as from a full disk. Raising the limit step by step moves that moment through the whole
//! of its work.

use std::{fs, os::unix::process::ExitStatusExt};

use serde_json::{Value, json};

use super::{database, number_in, with_old_database};
use crate::support::{
    Arguments, POSTING, RESUME, Sandbox, assert_contains, column, mcp_client::Client, numbered,
};

/// Runs `args` in a fresh sandbox under ever higher limits until it succeeds, killed and then
/// refused. Each time, `state` must be as before or as after a whole run, the latter if it was
/// acknowledged; and a second try must finish the work.
fn interrupt(set_up: impl Fn() -> Sandbox, args: &[&str], state: impl Fn(&Sandbox) -> Value) {
    let whole = set_up();
    let before = state(&whole);
    whole.text(args);
    let after = state(&whole);
    assert_ne!(before, after);

    for (signal, is_killed) in [("trap - XFSZ", true), ("trap '' XFSZ", false)] {
        let mut stops = 0;
        // Blocks of 512 bytes. SQLite needs 64 of them for its shared memory, so the first limit
        // stops even a read.
        for blocks in std::iter::successors(Some(48), |blocks| Some(blocks * 3 / 2)) {
            let sandbox = set_up();
            let run = sandbox.run_within(&format!("{signal} && ulimit -f {blocks}"), args);
            let found = state(&sandbox);
            assert!(
                found == after || found == before && !run.status.success(),
                "{found} after {run:?}"
            );
            if run.status.success() {
                break;
            }
            assert_eq!(run.status.signal().is_some(), is_killed, "{run:?}");
            if !is_killed {
                assert_contains(String::from_utf8_lossy(&run.stderr), "space");
            }
            sandbox.text(args);
            assert_eq!(state(&sandbox), after);
            stops += 1;
        }
        assert!(stops > 1, "only {stops} of the limits stopped it");
    }
}

fn rows(sandbox: &Sandbox, tables: &[&str]) -> Value {
    tables
        .iter()
        .map(|table| number_in(database(sandbox), &format!("SELECT count(*) FROM {table}")))
        .collect()
}

#[test]
fn an_ingest_leaves_the_old_resume_or_the_new() {
    let set_up = || {
        let sandbox = with_old_database(7);
        let bullets = numbered("- Baked # loaves.\n", 1..=12);
        sandbox.write(
            "ida.txt",
            RESUME.replace("- Ran", &format!("{bullets}- Ran")),
        );
        sandbox
    };
    let state = |sandbox: &Sandbox| {
        let is_new = number_in(
            database(sandbox),
            "SELECT document LIKE '%loaves%' FROM resumes WHERE id = 'ida'",
        );
        json!([is_new, rows(sandbox, &["resumes", "chunks"])])
    };
    interrupt(set_up, &["ingest", "ida.txt"], state);
}

#[test]
fn an_import_adds_every_row_or_none() {
    let set_up = || {
        let sandbox = with_old_database(7);
        let lines = numbered("Mill #,Miller,Applied,2026-01-02\n", 1..=200);
        let text = format!("Company,Role,Status,Date Applied\n{lines}");
        sandbox.write("jobs.csv", text);
        sandbox
    };
    interrupt(set_up, &["track", "import", "jobs.csv"], |sandbox| {
        rows(sandbox, &["applications", "records", "events"])
    });
}

#[test]
fn a_tracked_job_has_its_posting_and_verdict_or_no_row() {
    let set_up = || {
        let sandbox = with_old_database(7);
        let text = format!(
            "{POSTING}\nAbout us\n{}",
            "Our mill stands by the river.\n".repeat(1_000)
        );
        sandbox.write("job.txt", text);
        sandbox
    };
    let state = |sandbox: &Sandbox| {
        rows(
            sandbox,
            &["applications", "saved_postings", "saved_verdicts", "events"],
        )
    };
    interrupt(set_up, &["evaluate", "job.txt", "--track"], state);
}

#[test]
fn a_correction_comes_with_the_event_that_keeps_the_old_value() {
    let note = "Rye. ".repeat(15_000);
    let changed = "SELECT count(*) FROM applications WHERE role = 'Miller'";
    let state = |sandbox: &Sandbox| {
        json!([
            number_in(database(sandbox), changed),
            rows(sandbox, &["events"])
        ])
    };
    let diary = format!("diary={note}");
    let edit = ["track", "edit", "1", "--role", "Miller", "--set", &diary];
    interrupt(|| with_old_database(7), &edit, state);
}

#[test]
fn a_migration_is_done_or_not_and_its_backup_is_whole_or_absent() {
    let state = |sandbox: &Sandbox| {
        let version = number_in(database(sandbox), "PRAGMA user_version");
        let backup = sandbox.home().join("jobfit.v1.backup");
        let chunks = number_in(database(sandbox), "SELECT count(*) FROM chunks");
        if version > 1 || backup.exists() {
            assert_eq!(number_in(backup, "SELECT count(*) FROM chunks"), chunks);
        }
        json!([version, chunks, rows(sandbox, &["sqlite_schema"])])
    };
    let set_up = || {
        let sandbox = with_old_database(1);
        // Large enough for some limits to fall within the backup.
        let copies = "WITH RECURSIVE n(i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < 150)
                      INSERT INTO chunks SELECT resume, i, id, chunk, vector FROM chunks, n WHERE position = 0";
        sandbox.execute(copies);
        sandbox
    };
    interrupt(set_up, &["resumes"], state);
}

#[test]
fn a_killed_server_has_kept_all_that_it_acknowledged() {
    let sandbox = Sandbox::new();
    for round in 0..5 {
        let mut server = Client::with_handshake(&sandbox, &[]);
        let job =
            |number: u32| json!({"company": format!("Mill {round} {number}"), "role": "Miller"});
        let acknowledged: Vec<_> = (0..3)
            .map(|number| server.call("find_or_create_application", job(number))["job_id"].take())
            .collect();
        for number in 3..20 {
            let params = json!({"name": "find_or_create_application", "arguments": job(number)});
            server.begin("tools/call", params);
        }
        server.wait_for(|message| message["result"].is_object());
        server.kill();

        let ids = column(&sandbox.json("track list")["applications"], "job_id");
        assert!(
            acknowledged.iter().all(|id| ids.contains(id)),
            "{acknowledged:?} in {ids:?}"
        );
        assert_eq!(
            rows(&sandbox, &["applications", "events"]),
            json!([ids.len(), ids.len()])
        );
    }
}

#[test]
fn a_ranking_that_does_not_fit_leaves_no_report() {
    let sandbox = Sandbox::new();
    sandbox.write("job.txt", POSTING);
    sandbox.write("people/sam.txt", RESUME);
    sandbox.text("rank --job job.txt --resumes people --output first");
    let rank = "rank --job job.txt --resumes people --output reports";
    // The Markdown fits and the page does not.
    let run = sandbox.run_within("trap '' XFSZ && ulimit -f 6", &rank.words());
    assert_contains(String::from_utf8_lossy(&run.stderr), "space");
    assert_eq!(fs::read_dir(sandbox.path("reports")).unwrap().count(), 0);
}
