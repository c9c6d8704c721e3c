//! `inspect`.

use serde_json::json;

use crate::support::{POSTING, RESUME, Sandbox, assert_contains, example};

fn without_model() -> Sandbox {
    Sandbox::new()
        .with("JOBFIT_MODEL_DIR", "no-model")
        .with("HF_ENDPOINT", "not-an-address")
}

#[test]
fn a_resume_needs_no_model_and_stores_nothing() {
    let sandbox = without_model();
    let resume = sandbox.json(&["inspect", "resume", &example("resume.pdf")]);
    let role = &resume["roles"][1];
    let expected = ["Oakmere Logistics", "2017-06", "2021-02"];
    assert_eq!([&role["employer"], &role["start"], &role["end"]], expected);
    assert_eq!(resume["education"][0]["degree"], "bachelor");
    assert!(!sandbox.home().exists() && !sandbox.path("no-model").exists());
}

#[test]
fn the_content_decides_the_format() {
    let sandbox = without_model();
    let utf16: Vec<u8> = format!("\u{feff}{}", RESUME.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let pdf = std::fs::read(example("resume.pdf")).unwrap();
    let run = sandbox.run(&[
        "inspect",
        "resume",
        sandbox.write("text.pdf", utf16),
        sandbox.write("pdf.txt", pdf),
        "--json",
    ]);
    let employers: Vec<_> = run
        .lines()
        .iter()
        .map(|resume| resume["roles"][0]["employer"].clone())
        .collect();
    assert_eq!(employers, ["Larkfield Ltd", "Larkfield Payments"]);
}

#[test]
fn the_example_resume_reads_as_it_looks() {
    let resume = without_model().json(&["inspect", "resume", &example("resume.pdf")]);
    let role = "EXPERIENCE\nSenior Backend Engineer\tMar 2021 – Present\nLarkfield \
                Payments\tPortland, OR\n- Designed and built a ledger service in Go and \
                PostgreSQL that records 4 million payments a day and reconciles them with three \
                banks.\n";
    assert!(resume["text"].as_str().unwrap().contains(role), "{resume}");
    assert_eq!(resume["warnings"], serde_json::json!([]));
}

#[test]
fn a_cut_off_pdf_is_an_error_and_the_rest_go_on() {
    let sandbox = without_model();
    let pdf = std::fs::read(example("resume.pdf")).unwrap();
    let run = sandbox.run(&[
        "inspect",
        "resume",
        sandbox.write("half.pdf", &pdf[..pdf.len() / 2]),
        sandbox.write("cv.txt", RESUME),
        "--json",
    ]);
    let lines = run.lines();
    assert_eq!((run.code, lines.len()), (1, 2));
    assert!(lines[0]["error"].is_string() && lines[1]["roles"].is_array());
}

#[test]
fn a_posting_shows_its_facts_and_structure() {
    let sandbox = without_model();
    let path = example("postings/senior-backend-engineer.txt");
    let posting = sandbox.json(&["inspect", "posting", &path]);
    let expected = json!({"min": 165_000, "max": 195_000, "currency": "USD", "period": "year"});
    assert_eq!(posting["pay"], expected);
    assert_eq!(posting["workplace"], "remote");
    assert_eq!(posting["min_years"], 5);
    assert_eq!(posting["requirements"][1]["skills"][0]["any_of"], true);
    let printed = sandbox.text(&["inspect", "posting", &path]);
    assert_contains(printed, "165000 to 195000 USD per year");
}

#[test]
fn the_users_own_skills_are_recognised() {
    let sandbox = without_model();
    sandbox.write("skills.txt", "Zorblax, ZBX\n");
    let file = sandbox.write("job.txt", POSTING.replace("Kubernetes", "ZBX"));
    let posting = sandbox.json(&["inspect", "posting", file]);
    let expected = json!(["Zorblax"]);
    assert_eq!(posting["requirements"][0]["skills"][0]["names"], expected);
}
