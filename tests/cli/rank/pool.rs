//! Stored pools of applicants.

use std::{
    io::{BufRead, BufReader},
    process::Child,
    sync::mpsc,
    time::Duration,
};

use serde_json::{Value, json};

use super::{PARTIAL_RESUME, RANK, applicants};
use crate::support::{NURSE_RESUME, RESUME, Sandbox, assert_contains, column, qdrant::TestQdrant};

fn rank(sandbox: &Sandbox, flags: &[&str]) -> Value {
    sandbox.json(&[&RANK[..], flags].concat())
}

fn ids(sandbox: &Sandbox) -> Vec<Value> {
    column(&sandbox.json("pool list spring")["members"], "resume_id")
}

fn a_pool_ranks_like_its_folder(sandbox: Sandbox) {
    let sandbox = applicants(sandbox);
    let ingest = sandbox.run("ingest --pool spring in");
    assert_eq!(
        (ingest.code, ingest.stdout.trim()),
        (1, "Pool `spring`: 3 added, 1 not read."),
        "{ingest:?}"
    );
    assert_eq!(sandbox.json("resumes")["total"], 0);
    let error = sandbox.error("evaluate job.txt");
    assert_contains(error, "no resume has been ingested");

    let of_folder = rank(&sandbox, &["--resumes", "in", "--blind"]);
    std::fs::remove_dir_all(sandbox.path("in")).unwrap();
    assert_eq!(sandbox.json("reindex")["reindexed"], 3);
    let of_pool = rank(&sandbox, &["--pool", "spring", "--blind"]);
    assert_eq!(of_pool["candidates"], of_folder["candidates"]);
    let errors = column(&of_pool["unreadable"], "error");
    assert_eq!(errors, column(&of_folder["unreadable"], "error"));

    let short = rank(&sandbox, &["--pool", "spring", "--shortlist", "2"]);
    assert_eq!(
        (column(&short["candidates"], "name"), &short["total"]),
        (vec![json!("Sam Example"), json!("Kim Sample")], &json!(3))
    );

    let error = sandbox.error("pool delete spring sam nobody");
    assert_contains(error, "`nobody` is not in the pool");
    sandbox.text("pool delete spring sam");
    assert_eq!(ids(&sandbox), ["kim", "robin", "scan"]);
    sandbox.text("pool delete spring --all");
    assert_eq!(sandbox.json("pool"), json!({"pools": []}));
    let error = sandbox.error(&[&RANK[..], &["--pool", "spring"]].concat());
    assert_contains(error, "not a stored pool");
}

fn in_qdrant(qdrant: &TestQdrant) {
    a_pool_ranks_like_its_folder(Sandbox::new().with_all(qdrant.place().settings()));
}

#[test]
fn a_pool_in_sqlite() {
    a_pool_ranks_like_its_folder(Sandbox::new());
}

#[test]
fn a_pool_in_the_qdrant_double() {
    in_qdrant(&TestQdrant::double());
}

#[test]
#[cfg_attr(not(has_qdrant), ignore = "set QDRANT_URL to a Qdrant server")]
fn a_pool_in_a_real_qdrant() {
    in_qdrant(&TestQdrant::real());
}

#[test]
fn files_with_one_stem_stay_apart_and_a_moved_file_stays_one_person() {
    let sandbox = Sandbox::new();
    let ingest = |path| {
        let run = sandbox.run(&["ingest", "--pool", "spring", path, "--json"]);
        column(&run.lines().into(), "change")
    };
    assert_eq!(ingest(sandbox.write("in/a/cv.txt", RESUME)), ["added"]);
    let file = sandbox.write("in/b/cv.txt", NURSE_RESUME);
    assert_eq!(ingest(file), ["added"]);
    let first = ids(&sandbox);
    sandbox.write("in/b/cv.txt", PARTIAL_RESUME);
    assert_eq!(ingest("./in/../in"), ["unchanged", "updated"]);
    std::fs::rename(sandbox.path("in"), sandbox.path("moved")).unwrap();
    assert_eq!(ingest("moved"), ["updated", "updated"]);
    assert_eq!((ids(&sandbox), first.len()), (first, 2));
}

/// Ends the process even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn a_watched_pool_follows_its_folder_and_keeps_nothing_of_a_removed_person() {
    let sandbox = Sandbox::new();
    sandbox.text(&[
        "ingest",
        "--pool",
        "spring",
        sandbox.write("elsewhere/kim.txt", PARTIAL_RESUME),
    ]);
    std::fs::remove_file(sandbox.path("elsewhere/kim.txt")).unwrap();
    sandbox.write("in/sam.txt", RESUME);
    let mut watcher = Running(
        sandbox
            .command("ingest --pool spring --watch in --json")
            .spawn()
            .unwrap(),
    );
    let (sender, lines) = mpsc::channel();
    let output = BufReader::new(watcher.0.stdout.take().unwrap());
    std::thread::spawn(move || {
        output
            .lines()
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    let expect = |id: &str, change: &str| {
        let line: Value =
            serde_json::from_str(&lines.recv_timeout(Duration::from_secs(300)).unwrap()).unwrap();
        assert_eq!([&line["resume_id"], &line["change"]], [id, change]);
    };
    expect("sam", "added");
    sandbox.write("in/robin.txt", NURSE_RESUME);
    expect("robin", "added");
    sandbox.write("in/sam.txt", RESUME.replace("Python", "Go"));
    expect("sam", "updated");
    std::fs::remove_file(sandbox.path("in/sam.txt")).unwrap();
    expect("sam", "removed");

    assert_eq!(ids(&sandbox), ["kim", "robin"]);
    let files = sandbox
        .home()
        .read_dir()
        .unwrap()
        .map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let stored = String::from_utf8_lossy(&files.collect::<Vec<_>>().concat()).into_owned();
    assert!(stored.contains("Robin Example"));
    assert!(
        ["Sam Example", "sam.txt", "Larkfield"]
            .iter()
            .all(|trace| !stored.contains(trace))
    );
}
