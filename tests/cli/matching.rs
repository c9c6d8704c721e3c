//! `match`.

use crate::support::{POSTING, RESUME, Sandbox, assert_contains, column, example};

#[test]
fn the_example_posting_matches_the_example_resume_and_stores_nothing() {
    let sandbox = Sandbox::new();
    let posting = example("postings/senior-backend-engineer.txt");
    let found = sandbox.json(&["match", &posting, "--resume", &example("resume.pdf")]);
    assert_eq!(found["source"], posting);
    assert_eq!(found["resume_id"], "resume");
    assert_eq!(
        found["retrieval_score"],
        found["retrieved_chunks"][0]["similarity"]
    );
    assert_contains(&found["requirements"][3]["evidence"][0]["text"], "Kafka");
    assert!(!sandbox.home().exists());
}

#[test]
fn a_requirement_far_past_the_models_window_gets_its_evidence() {
    let sandbox = Sandbox::new();
    sandbox.text(&["ingest", sandbox.write("cv.txt", RESUME)]);
    let posting = POSTING.replace(
        "Requirements",
        &format!(
            "{}\n\nRequirements",
            "Our shops sell fresh bread. ".repeat(300)
        ),
    );
    let found = sandbox
        .run_with_input(&["match", "-", "--json"], &posting)
        .lines()
        .remove(0);
    let best: Vec<_> = column(&found["requirements"], "evidence")
        .iter()
        .map(|evidence| evidence[0]["matched_terms"][0].clone())
        .collect();
    assert_eq!(best, ["k8s", "PostgreSQL"]);
    assert_eq!(
        found["requirements"][0]["evidence"][0]["role"]["employer"],
        "Larkfield Ltd"
    );
}

#[test]
fn an_empty_index_says_how_to_ingest() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&["match", sandbox.write("job.txt", POSTING), "--json"]);
    assert_eq!(run.code, 1);
    assert_eq!(run.lines()[0]["source"], "job.txt");
    assert_contains(&run.lines()[0]["error"], "jobfit ingest");
}

#[test]
fn a_broken_onnx_runtime_falls_back_to_the_built_in_engine() {
    let sandbox = Sandbox::new().with("ORT_DYLIB_PATH", "nowhere.so");
    let file = sandbox.write("job.txt", POSTING);
    let run = sandbox.run(&["match", file, "--resume", sandbox.write("cv.txt", RESUME)]);
    assert_eq!(run.code, 0);
    assert_contains(run.stderr, "using the built-in engine");
}

#[test]
#[cfg_attr(
    not(has_onnx_runtime),
    ignore = "set ORT_DYLIB_PATH to an ONNX Runtime library"
)]
fn the_two_engines_share_an_index() {
    let sandbox = Sandbox::new().with("JOBFIT_ENGINE", "ort");
    sandbox.text(&["ingest", sandbox.write("cv.txt", RESUME)]);
    let with_ort = sandbox.json(&["match", sandbox.write("job.txt", POSTING)]);
    let with_rten = sandbox.with("JOBFIT_ENGINE", "rten").json("match job.txt");
    let chunk_ids = column(&with_rten["retrieved_chunks"], "chunk_id");
    assert_eq!(column(&with_ort["retrieved_chunks"], "chunk_id"), chunk_ids);
}
