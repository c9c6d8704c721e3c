//! `ingest`, `resumes` and `search`.

use crate::support::{
    NURSE_RESUME, RESUME, Sandbox, assert_contains, column, example,
    test_server::{Response, TestServer},
};

#[test]
fn a_real_pdf_shows_what_was_read() {
    let shown = Sandbox::new().text(&["ingest", &example("resume.pdf")]);
    assert_contains(&shown, "as `resume`: 2 roles");
    let expected = "Senior Backend Engineer, Larkfield Payments (2021-03 to present)";
    assert_contains(&shown, expected);
}

#[test]
fn ingesting_again_replaces_and_embeds_only_what_changed() {
    let sandbox = Sandbox::new();
    let first = sandbox.json(&["ingest", sandbox.write("cv.txt", RESUME)]);
    assert_eq!(first["replaced"], false);
    assert_eq!(first["embedded"], first["chunks"]);

    let file = sandbox.write("cv.txt", RESUME.replace("on k8s", "on Nomad"));
    let second = sandbox.json(&["ingest", file]);

    assert_eq!(second["replaced"], true);
    assert_eq!(second["embedded"], 1);
    let found = sandbox.json(&["search", "payments API", "--limit", "50"]);
    let expected = "Ran the payments API on Nomad.";
    assert_eq!(found["results"][0]["text"], expected);
    assert!(!found.to_string().contains("k8s"));
}

#[test]
fn resumes_stay_apart_and_the_last_is_the_default() {
    let sandbox = Sandbox::new();
    sandbox.text(&["ingest", sandbox.write("dev.txt", RESUME)]);
    let file = sandbox.write("other.txt", NURSE_RESUME);
    sandbox.text(&["ingest", file, "--doc-id", "nurse"]);
    let listed = sandbox.json("resumes");
    assert_eq!(column(&listed["resumes"], "resume_id"), ["nurse", "dev"]);

    let found = sandbox.json("search Python");
    assert_eq!(found["resume_id"], "nurse");
    assert!(!found.to_string().contains("billing"));
    assert_contains(sandbox.json("search Python --resume dev"), "billing");

    sandbox.text("resumes delete nurse");
    assert_eq!(sandbox.json("search Python")["resume_id"], "dev");
    let error = sandbox.error("resumes delete nurse");
    assert_contains(error, "The stored ones are: dev");
}

#[test]
fn a_bad_file_spares_the_others_and_the_stored_version() {
    let sandbox = Sandbox::new();
    sandbox.text(&["ingest", sandbox.write("cv.txt", RESUME)]);
    let run = sandbox.run(&[
        "ingest",
        sandbox.write("cv.txt", ""),
        "gone.pdf",
        sandbox.write("nurse.txt", NURSE_RESUME),
        "--json",
    ]);
    let failed: Vec<_> = run
        .lines()
        .iter()
        .map(|line| line["error"].is_string())
        .collect();
    assert_eq!((run.code, failed), (1, vec![true, true, false]));
    assert_contains(sandbox.json("search Python --resume cv"), "billing");
}

#[test]
fn two_files_cannot_take_one_id() {
    let sandbox = Sandbox::new();
    let first = sandbox.write("a/cv.txt", RESUME);
    let second = sandbox.write("b/cv.txt", NURSE_RESUME);
    assert_eq!(
        sandbox
            .run(&["ingest", first, second, "--doc-id", "cv"])
            .code,
        2
    );
    let run = sandbox.run(&["ingest", first, second]);
    assert_contains(&run.stderr, "--doc-id");
    assert_contains(sandbox.json("search Python"), "billing");
}

#[test]
fn without_the_model_nothing_is_stored() {
    let hub = TestServer::start(|_| Response::new(503, ""));
    let sandbox = Sandbox::new()
        .with("JOBFIT_MODEL_DIR", "no-model")
        .with("HF_ENDPOINT", hub.url());
    let file = sandbox.write("cv.txt", RESUME);
    assert_contains(sandbox.error(&["ingest", file]), "JOBFIT_MODEL_DIR");
    assert_eq!(sandbox.json("resumes")["total"], 0);
}
