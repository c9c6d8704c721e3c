//! What is beyond a limit is refused by name, within a cap on memory. `docs/limits.md` lists the
//! limits.

use crate::support::{Arguments, POSTING, RESUME, Sandbox, assert_contains, numbered};

/// In KiB. It counts what is reserved, such as a parser's stack, and not only what is used.
const CAP: &str = "ulimit -d 500000";

#[track_caller]
fn assert_refused(args: &str, name: &str, contents: String, cause: &str) {
    let sandbox = Sandbox::new().with("TOKIO_WORKER_THREADS", "2");
    sandbox.write(name, contents);
    let run = sandbox.run_within(CAP, &args.words());
    let said = String::from_utf8_lossy(&run.stderr);
    assert_eq!(run.status.code(), Some(1), "{said}");
    assert_contains(&said, cause);
    assert_contains(&said, "hint:");
}

#[test]
fn documents_beyond_a_limit() {
    let reopened = format!(
        "<html><p>{}</p>{}",
        numbered("<b id=#>", 0..900),
        "<p>x</p>".repeat(4_000)
    );
    for kind in ["resume", "posting"] {
        for (contents, cause) in [
            ("a".repeat(33 << 20), "32 MB"),
            ("Baked rye. ".repeat(100_000), "1 MB of text"),
            ("A\n".repeat(200_000), "lines"),
            (format!("<html></p>{}", "<div>".repeat(100_000)), "nested"),
            (reopened.clone(), "elements"),
        ] {
            assert_refused(&format!("inspect {kind} file"), "file", contents, cause);
        }
    }
    let asks = POSTING.to_owned() + &numbered("- Experience with oven #\n", 0..1_001);
    assert_refused("inspect posting file", "file", asks, "requirements");
    let values = format!(r#"{{"basics": {{}}, "x": [{}0]}}"#, "0,".repeat(200_000));
    assert_refused("inspect resume file", "file", values, "values");
}

#[test]
fn tables_and_settings_beyond_a_limit() {
    let wide = format!("Company,Role{}\n", ",a".repeat(1_000));
    assert_refused("track import file", "file", wide, "1000 columns");
    let long = format!("[{}{{}}]", "{},".repeat(1_100_000));
    assert_refused("track import file", "file", long, "values");
    let aliases = format!(
        "profile: {{name: Ida}}\na: &a {}\nb: [{}]",
        "x".repeat(100_000),
        "*a,".repeat(10_000)
    );
    assert_refused("publish file.yaml --stdio", "file.yaml", aliases, "unfolds");
    let schema = "tracking_schema.yaml";
    assert_refused("track list", schema, "[".repeat(1_000_000), "nested");
    assert_refused("track list", schema, "#".repeat(5 << 20), "4 MB");
}

#[test]
fn one_very_long_line_within_the_limits_is_read() {
    let sandbox = Sandbox::new().with("TOKIO_WORKER_THREADS", "2");
    for piece in ["5 years of rye, ", "salary $50,000 ", "x"] {
        let line = piece.repeat(60_000 / piece.len());
        let resume = RESUME.replace("- Ran", &format!("{line}\n- Ran"));
        for (kind, text, word) in [
            ("resume", resume, "Larkfield"),
            ("posting", format!("{POSTING}\n{line}"), "Kubernetes"),
        ] {
            let file = sandbox.write("file", text);
            let run = sandbox.run_within(CAP, &["inspect", kind, file, "--json"]);
            let said = String::from_utf8_lossy(&run.stderr);
            assert!(run.status.success(), "{said}");
            assert_contains(String::from_utf8_lossy(&run.stdout), word);
        }
    }
}
