//! A verdict says only what it can back, and shows where it is unsure.

use std::fs;

use serde_json::{Value, json};

use crate::{
    support::{Sandbox, assert_contains, items, mcp_client::Client},
    verdicts::{ENGINEER, assert_answers, verdicts},
};

const BOOKKEEPER: &str = "Sam Example

EXPERIENCE
Bookkeeper, Larkfield Motors
Mar 2017 - Present
- Reconciled the bank accounts and ran payroll for a car dealership in Xero.
- Analysed monthly sales and margins for the owner.

SKILLS
- Management
- Research
";

const PARAMEDIC: &str = "Robin Example

EXPERIENCE
Paramedic, Oakmere Ambulance Service
Jun 2019 - Present
- Treated and carried emergency patients.

CERTIFICATIONS
BLS
ACLS
";

fn rows(resume: &str, title: &str, requirements: &[&str]) -> Vec<Value> {
    let verdict = verdicts(resume, &[(title, requirements)]).remove(0);
    let rows: Vec<_> = items(&verdict["requirements"]).cloned().collect();
    assert_eq!(rows.len(), requirements.len(), "{verdict}");
    rows
}

/// A resume and its postings from the accuracy set, without their labels.
fn sandbox_with(person: &str) -> Sandbox {
    let path = format!(
        "{}/tests/fixtures/accuracy/{person}.txt",
        env!("CARGO_MANIFEST_DIR")
    );
    let (file, sandbox) = (fs::read_to_string(path).unwrap(), Sandbox::new());
    let mut blocks = file.split("\n=== grade ");
    sandbox.write("people/cv.txt", blocks.next().unwrap());
    for (number, block) in blocks.enumerate() {
        let lines = block
            .lines()
            .skip(1)
            .filter_map(|line| line.split(" => ").next());
        sandbox.write(
            &format!("jobs/{number}.txt"),
            lines.collect::<Vec<_>>().join("\n"),
        );
    }
    sandbox
}

fn judge_all(sandbox: &Sandbox) -> Vec<Value> {
    sandbox
        .run("evaluate jobs --json --resume people/cv.txt")
        .lines()
}

#[test]
fn shared_words_and_bare_words_prove_nothing() {
    let asks = [
        "Experience with bookkeeping for a hospital or a clinic",
        "Experience analysing clinical trial data",
        "Experience in warehouse management",
        "Experience with market research",
    ];
    for row in rows(BOOKKEEPER, "Bookkeeper", &asks) {
        assert_ne!(row["status"], "met", "{row}");
        let is_bare = |it: &Value| it["quote"] == "Management" || it["quote"] == "Research";
        assert!(!items(&row["evidence"]).any(is_bare), "{row}");
    }
    let shown = &rows(
        BOOKKEEPER,
        "Bookkeeper",
        &["Experience with account reconciliations"],
    )[0];
    assert_eq!(shown["status"], "met");
    assert_contains(&shown["evidence"][0]["quote"], "Reconciled");
}

#[test]
fn a_reason_says_when_its_ground_is_an_implied_skill_or_a_related_tool() {
    let asks = [
        "Strong SQL",
        "A relational database such as MySQL",
        "Tools such as Pulumi or CloudFormation",
    ];
    let rows = rows(ENGINEER, "Backend Engineer", &asks);
    assert_eq!(rows[0]["reason"], "Shows PostgreSQL (which implies SQL).");
    assert_contains(&rows[1]["reason"], "Shows PostgreSQL (which implies");
    assert_eq!(rows[2]["reason"], "Lists Terraform (a related tool).");
}

#[test]
fn an_item_missing_from_an_all_of_list_is_a_gap() {
    assert_answers(
        PARAMEDIC,
        "Paramedic",
        &[
            ("Current BLS, ACLS and PALS", "partial", true),
            ("Current BLS and ACLS", "met", false),
            ("Current ACLS or PALS", "met", false),
        ],
    );
}

#[test]
fn years_count_only_the_roles_that_show_the_whole_thing() {
    let asks = [
        "7+ years of backend engineering",
        "7+ years of backend engineering on Kubernetes",
    ];
    let rows = rows(ENGINEER, "Backend Engineer", &asks);
    assert_eq!(rows[0]["status"], "met");
    assert_eq!(rows[1]["status"], "partial");
    assert_contains(&rows[1]["reason"], "About 4 years");
    assert_answers(
        BOOKKEEPER,
        "Bookkeeper",
        &[("20+ years of bookkeeping experience", "missing", true)],
    );
}

#[test]
fn a_posting_of_which_nothing_is_met_is_no_good_fit_and_stays_so_when_pushed() {
    let verdict = verdicts(
        ENGINEER,
        &[("Senior Backend Engineer", &["A cheerful manner"])],
    )
    .remove(0);
    assert_eq!(
        (&verdict["demotion_count"], &verdict["bucket"]),
        (&json!(0), &json!("Possible Fit"))
    );
    let sandbox = Sandbox::new();
    sandbox.text("track add Fernway Engineer");
    sandbox.write("verdict.json", verdict.to_string());
    assert_eq!(
        sandbox.json("track push 1 verdict.json")["warnings"],
        json!([])
    );
}

#[test]
fn doubtful_rows_are_listed_never_gate_on_a_guess_and_show_in_every_view() {
    let sandbox = sandbox_with("staff-accountant");
    let verdicts = judge_all(&sandbox);
    for verdict in &verdicts {
        for (position, row) in items(&verdict["requirements"]).enumerate() {
            let confidence = row["confidence"].as_f64().unwrap();
            let is_listed = items(&verdict["doubtful"]).any(|it| *it == position);
            assert!(
                (0.0..=1.0).contains(&confidence) && is_listed == (confidence < 0.6),
                "{row}"
            );
            assert!(
                !(is_listed && row["gate"] == true && row["evidence"] == json!([])),
                "{row}"
            );
        }
    }
    let has_doubt = |verdict: &&Value| {
        let mut rows = items(&verdict["doubtful"])
            .map(|it| &verdict["requirements"][it.as_u64().unwrap() as usize]);
        rows.any(|row| row["status"] != "unknown")
    };
    let unsure = verdicts
        .iter()
        .find(has_doubt)
        .expect("some row is in doubt");
    let job = unsure["source"].as_str().unwrap();
    sandbox.text("ingest people/cv.txt");
    assert_contains(sandbox.text(&["evaluate", job, "--track"]), "In doubt: ");
    assert_contains(sandbox.text("track show 1"), "(in doubt)");
    let text = sandbox.read(job);
    let answer = Client::with_handshake(&sandbox, &[])
        .call("evaluate_fit", json!({"job_description": text}));
    assert_eq!(answer["doubtful"], unsure["doubtful"]);
    let ranking = sandbox.json(&[
        "rank",
        "--job",
        job,
        "--resumes",
        "people",
        "--output",
        "out",
    ]);
    for format in ["markdown", "html"] {
        assert_contains(
            sandbox.read(ranking["reports"][format].as_str().unwrap()),
            "In doubt: ",
        );
    }
}

#[test]
fn a_verdict_is_the_same_whatever_else_is_in_the_batch() {
    let sandbox = sandbox_with("icu-nurse");
    for verdict in judge_all(&sandbox) {
        let job = verdict["source"].as_str().unwrap();
        assert_eq!(
            sandbox.json(&["evaluate", job, "--resume", "people/cv.txt"]),
            verdict
        );
    }
}

#[test]
#[cfg_attr(
    not(has_onnx_runtime),
    ignore = "set ORT_DYLIB_PATH to an ONNX Runtime library"
)]
fn both_engines_give_the_same_verdicts() {
    let library = std::env::var("ORT_DYLIB_PATH").unwrap();
    let on = |engine| {
        judge_all(
            &sandbox_with("electrician")
                .with("JOBFIT_ENGINE", engine)
                .with("ORT_DYLIB_PATH", &library),
        )
    };
    assert_eq!(on("ort"), on("rten"));
}
