//! Qdrant as the vector store, and `reindex`.

use serde_json::{Value, json};

use crate::support::{
    NURSE_RESUME, POSTING, RESUME, Sandbox, assert_contains, column, example,
    mcp_client::Client,
    qdrant::{ClosedPort, Double, Place, TestQdrant},
};

fn sandbox_at(place: &Place) -> Sandbox {
    Sandbox::new().with_all(place.settings())
}

fn resumes_check(sandbox: &Sandbox) -> Value {
    let mut checks = sandbox.run("doctor --json").lines().into_iter();
    checks.find(|check| check["check"] == "resumes").unwrap()
}

fn a_second_machine_gets_what_sqlite_gives(server: &TestQdrant) {
    let local = Sandbox::new();
    let first = sandbox_at(server.place());
    let second = sandbox_at(server.place());
    let resume = example("resume.pdf");
    let ingested = first.json(&["ingest", &resume]);
    assert_eq!(ingested, local.json(&["ingest", &resume]));

    let posting = example("postings/senior-backend-engineer.txt");
    for command in [["match", &posting], ["search", "message queues"]] {
        assert_eq!(second.json(&command), local.json(&command));
    }
    assert_contains(&resumes_check(&second)["detail"], "1 resume in Qdrant");
    assert!(!first.home().exists() && !second.home().exists());
}

#[test]
fn the_double_serves_a_second_machine_as_sqlite_would() {
    a_second_machine_gets_what_sqlite_gives(&TestQdrant::double());
}

#[test]
#[cfg_attr(not(has_qdrant), ignore = "set QDRANT_URL to a Qdrant server")]
fn a_real_server_serves_a_second_machine_as_sqlite_would() {
    a_second_machine_gets_what_sqlite_gives(&TestQdrant::real());
}

fn reindexing_needs_no_file_and_changes_no_result(sandbox: &Sandbox) {
    assert_eq!(sandbox.json("reindex")["reindexed"], 0);
    sandbox.text(&[
        "ingest",
        sandbox.write("nurse.txt", NURSE_RESUME),
        sandbox.write("dev.txt", RESUME),
    ]);
    let state = || {
        [
            sandbox.json("resumes"),
            sandbox.json(&["match", sandbox.write("job.txt", POSTING)]),
        ]
    };
    let before = state();
    for file in ["nurse.txt", "dev.txt"] {
        std::fs::remove_file(sandbox.path(file)).unwrap();
    }
    assert_contains(sandbox.text("reindex"), "Reindexed 2 resumes");
    assert_eq!(state(), before);
    assert_eq!(column(&before[0]["resumes"], "resume_id"), ["dev", "nurse"]);
}

#[test]
fn sqlite_can_be_reindexed() {
    reindexing_needs_no_file_and_changes_no_result(&Sandbox::new());
}

#[test]
fn the_double_can_be_reindexed() {
    reindexing_needs_no_file_and_changes_no_result(&sandbox_at(&Double::start().place));
}

#[test]
#[cfg_attr(not(has_qdrant), ignore = "set QDRANT_URL to a Qdrant server")]
fn a_real_server_can_be_reindexed() {
    let server = TestQdrant::real();
    reindexing_needs_no_file_and_changes_no_result(&sandbox_at(server.place()));
}

#[test]
fn reindexing_mends_another_models_index_and_names_a_damaged_resume() {
    let sandbox = Sandbox::new();
    sandbox.write("dev.txt", RESUME);
    sandbox.write("nurse.txt", NURSE_RESUME);
    sandbox.text("ingest dev.txt nurse.txt");
    sandbox.execute("UPDATE resumes SET model = 'older'");
    sandbox.execute("UPDATE resumes SET document = '{' WHERE id = 'nurse'");
    let error = sandbox.error("search Python --resume dev");
    assert_contains(error, "jobfit reindex");

    let run = sandbox.run("reindex --json");
    assert_eq!((run.code, &run.lines()[0]["reindexed"]), (1, &1.into()));
    assert_contains(&run.lines()[0]["failures"][0], "nurse");
    sandbox.text("resumes delete nurse");
    assert_contains(sandbox.json("search Python"), "billing");
}

#[test]
fn doctor_creates_nothing() {
    let double = Double::start();
    let check = resumes_check(&sandbox_at(&double.place));
    assert_eq!(check["status"], "warning");
    assert_contains(&check["detail"], "none in Qdrant");
    assert_eq!(double.take_calls(), ["Collections/Get"]);
}

#[test]
fn a_bad_address_or_key_is_a_clear_error_that_shows_no_secret() {
    let (Double { place, .. }, closed) = (Double::start(), ClosedPort::new());
    let closed_url = closed.url() + "/?key=private";
    let https_url = place.url.replace("http", "https");
    let (url, key) = ("QDRANT_URL", "QDRANT_API_KEY");
    for (setting, value, cause, fix) in [
        (url, closed_url.as_str(), "connection was refused", url),
        (url, &https_url, "cannot reach Qdrant", "scheme"),
        (key, "wrong-private-key", "refused the API key", key),
        (key, "", "needs an API key", key),
    ] {
        let sandbox = sandbox_at(&place).with(setting, value);
        let mut client = Client::with_handshake(&sandbox, &[]);
        let error = sandbox.error(&["ingest", sandbox.write("cv.txt", RESUME)]);
        for said in [
            error.split_whitespace().collect::<Vec<_>>().join(" "),
            client.error("match_job", json!({"job_description": POSTING})),
        ] {
            assert_contains(&said, cause);
            assert_contains(&said, fix);
            assert!(!said.contains("private"), "{said}");
        }
        assert_eq!(client.call("list_applications", json!({}))["total"], 0);
    }
}

#[test]
fn the_mcp_server_outlives_an_outage() {
    let double = Double::start();
    let sandbox = sandbox_at(&double.place);
    let mut client = Client::with_handshake(&sandbox, &[]);
    client.call("ingest_resume", json!({"text": RESUME}));
    let query = json!({"query": "PostgreSQL"});
    let before = client.call("search_resume", query.clone());

    double.go_down_after(0);
    let error = client.error("search_resume", query.clone());
    assert_contains(error, "the shard is down");
    assert_eq!(resumes_check(&sandbox)["status"], "failed");
    double.recover();
    assert_eq!(client.call("search_resume", query), before);
}
