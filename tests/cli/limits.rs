//! What is beyond a limit is refused by name, within a cap on memory. `docs/limits.md` lists the
//! limits.

use crate::support::{POSTING, RESUME, Sandbox, assert_contains};

/// In KiB. It counts what is reserved, such as a parser's stack, and not only what is used.
const CAP: &str = "ulimit -d 500000";

fn numbered(line: &str, count: usize) -> String {
    (0..count)
        .map(|number| line.replace('#', &number.to_string()))
        .collect()
}

#[track_caller]
fn assert_refused(args: &[&str], name: &str, contents: String, cause: &str) {
    let sandbox = Sandbox::new().with("TOKIO_WORKER_THREADS", "2");
    sandbox.write(name, contents);
    let run = sandbox.run_within(CAP, args);
    let said = String::from_utf8_lossy(&run.stderr);
    assert_eq!(run.status.code(), Some(1), "{said}");
    assert_contains(&said, cause);
    assert_contains(&said, "hint:");
}

#[test]
fn documents_beyond_a_limit() {
    let reopened = format!(
        "<html><p>{}</p>{}",
        numbered("<b id=#>", 900),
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
            assert_refused(&["inspect", kind, "file"], "file", contents, cause);
        }
    }
    let asks = POSTING.to_owned() + &numbered("- Experience with oven #\n", 1_001);
    assert_refused(
        &["inspect", "posting", "file"],
        "file",
        asks,
        "requirements",
    );
    let values = format!(r#"{{"basics": {{}}, "x": [{}0]}}"#, "0,".repeat(200_000));
    assert_refused(&["inspect", "resume", "file"], "file", values, "values");
}

#[test]
fn tables_and_settings_beyond_a_limit() {
    let import = ["track", "import", "file"];
    assert_refused(
        &import,
        "file",
        format!("Company,Role{}\n", ",a".repeat(1_000)),
        "1000 columns",
    );
    assert_refused(
        &import,
        "file",
        format!("[{}{{}}]", "{},".repeat(1_100_000)),
        "values",
    );
    let aliases = format!(
        "profile: {{name: Ida}}\na: &a {}\nb: [{}]",
        "x".repeat(100_000),
        "*a,".repeat(10_000)
    );
    assert_refused(
        &["publish", "file.yaml", "--stdio"],
        "file.yaml",
        aliases,
        "unfolds",
    );
    assert_refused(
        &["track", "list"],
        "tracking_schema.yaml",
        "[".repeat(1_000_000),
        "nested",
    );
    assert_refused(
        &["track", "list"],
        "tracking_schema.yaml",
        "#".repeat(5 << 20),
        "4 MB",
    );
}

#[test]
fn one_very_long_line_within_the_limits_is_read() {
    let sandbox = Sandbox::new().with("TOKIO_WORKER_THREADS", "2");
    for piece in ["5 years of rye, ", "salary $50,000 ", "x"] {
        let line = piece.repeat(60_000 / piece.len());
        for (kind, text) in [
            ("resume", RESUME.replace("- Ran", &format!("{line}\n- Ran"))),
            ("posting", format!("{POSTING}\n{line}")),
        ] {
            let run = sandbox.run_within(
                CAP,
                &["inspect", kind, sandbox.write("file", text), "--json"],
            );
            assert!(
                run.status.success(),
                "{}",
                String::from_utf8_lossy(&run.stderr)
            );
            assert_contains(
                String::from_utf8_lossy(&run.stdout),
                if kind == "resume" {
                    "Larkfield"
                } else {
                    "Kubernetes"
                },
            );
        }
    }
}
