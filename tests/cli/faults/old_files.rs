//! The fixtures are never made again: each is a database that must open for as long as jobfit
//! exists. `schema-1.db` has the first schema, and `schema-7.db` that of version 0.1.

use std::{fs, os::unix::fs::PermissionsExt};

use super::{number_in, with_old_database};
use crate::support::{Arguments, POSTING, RESUME, Sandbox, assert_contains, column};

fn assert_the_resume_answers(sandbox: &Sandbox) {
    let verdict = sandbox.json(&["evaluate", sandbox.write("job.txt", POSTING)]);
    assert_eq!(verdict["resume_id"], "ida");
    assert_eq!(column(&verdict["requirements"], "status"), ["met", "met"]);
    let expected = "Ran the ordering service on Kubernetes.";
    assert_eq!(verdict["requirements"][0]["evidence"][0]["quote"], expected);
}

#[test]
fn the_first_schema_is_backed_up_and_migrated() {
    let sandbox = with_old_database(1);
    assert_the_resume_answers(&sandbox);
    let backup = sandbox.home().join("jobfit.v1.backup");
    let number = number_in(
        backup.clone(),
        "SELECT user_version FROM pragma_user_version, resumes WHERE id = 'ida'",
    );
    assert_eq!(number, 1);
    assert_eq!(sandbox.json("track add Oakmere Miller")["job_id"], "1");

    sandbox.text("resumes delete ida");
    assert!(!String::from_utf8_lossy(&fs::read(backup).unwrap()).contains("ordering service"));
}

#[test]
fn all_that_the_first_release_stored_is_read() {
    let sandbox = with_old_database(7);
    assert_the_resume_answers(&sandbox);
    let shown = sandbox.json("track show 1").to_string();
    for kept in [
        "Rye House",
        "Applied",
        "Ada Lin",
        "Ask about the rota",
        "Experience with Rust",
        "Possible Fit",
        "90k",
    ] {
        assert_contains(&shown, kept);
    }
    assert_eq!(sandbox.json("track list --search rust")["total"], 1);
    assert_eq!(sandbox.json("track rescore --dry-run")["judged"], 1);
    let printed = sandbox.text("rank --job job.txt --pool bakers --output .");
    assert_contains(printed, "Bo Lund");
    assert_contains(sandbox.text("scan --last"), "Platform Engineer");
}

#[test]
fn data_files_are_their_owners_alone() {
    let (fresh, copied) = (Sandbox::new(), with_old_database(1));
    fs::set_permissions(
        copied.home().join("jobfit.db"),
        fs::Permissions::from_mode(0o666),
    )
    .unwrap();
    for sandbox in [&fresh, &copied] {
        sandbox.write("job.txt", POSTING);
        sandbox.write("people/sam.txt", RESUME);
        for args in [
            "init",
            "ingest people/sam.txt",
            "track add Oakmere Miller",
            "rank --job job.txt --resumes people --output reports",
        ] {
            let run = sandbox.run_within("umask 0", &args.words());
            assert!(run.status.success());
        }
        let files =
            [sandbox.home(), sandbox.path("reports")].map(|folder| fs::read_dir(folder).unwrap());
        let files: Vec<_> = files
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
            .collect();
        assert!(files.len() >= 7, "{files:?}");
        for file in files {
            let mode = file.metadata().unwrap().permissions().mode();
            assert_eq!(mode & 0o077, 0, "{}", file.display());
        }
    }
    assert_eq!(
        fresh.home().metadata().unwrap().permissions().mode() & 0o777,
        0o700
    );
}
