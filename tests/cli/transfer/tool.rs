//! `transfer_applications`, whose paths come from a model.

use serde_json::json;

use super::{SHEET, counts, export, with_imported};
use crate::support::{Sandbox, assert_contains, mcp_client::Client, numbered};

const TOOL: &str = "transfer_applications";

#[test]
fn an_import_reads_only_tables_and_quotes_nothing_else() {
    let sandbox = Sandbox::new();
    let mut client = Client::with_handshake(&sandbox, &[]);
    let mut refusal = |path: &str| client.error(TOOL, json!({"direction": "import", "path": path}));
    assert_contains(refusal(sandbox.write("keys", SHEET)), "is not a table");
    assert_contains(refusal("-"), "cannot read");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(sandbox.path("keys"), sandbox.path("link.csv")).unwrap();
        assert_contains(refusal("link.csv"), "is not a table");
    }
    for (name, text) in [
        ("keys.json", r#"{"token": "hunter2"}"#),
        ("keys.csv", "site,password\nshop,hunter2"),
    ] {
        let error = refusal(sandbox.write(name, text));
        assert!(
            error.contains("header") && !error.contains("hunter2"),
            "{error}"
        );
    }
}

#[test]
fn a_large_import_has_whole_counts_and_a_short_result() {
    let sandbox = Sandbox::new();
    let rows = numbered("Company #,Baker,Step #,3/4/25\n", 0..2000);
    let text = format!("Company,Role,Status,Applied\n{rows},Cook");
    let path = sandbox.write("jobs.csv", text);
    let mut client = Client::with_handshake(&sandbox, &[]);
    let arguments = json!({"direction": "import", "path": path});
    assert_contains(client.error(TOOL, arguments), "date_order");

    let arguments = json!({"direction": "import", "path": path, "date_order": "mdy"});
    let report = client.call(TOOL, arguments);
    assert_eq!(counts(&report), [2000, 0, 1]);
    assert_eq!(report["rows"][0]["place"], "row 2002");
    assert!(report.to_string().len() <= 16_000);
}

#[test]
fn a_root_confines_both_ways() {
    let sandbox = with_imported(SHEET);
    sandbox.write("shared/jobs.csv", SHEET);
    let mut client = Client::with_handshake(&sandbox, &["--root", "shared"]);
    let arguments = json!({"direction": "import", "path": "jobs.csv"});
    assert_eq!(counts(&client.call(TOOL, arguments)), [0, 3, 0]);
    for (direction, path) in [("import", "../import.csv"), ("export", "../all.csv")] {
        let arguments = json!({"direction": direction, "path": path});
        assert_contains(client.error(TOOL, arguments), "outside");
    }
    client.call(TOOL, json!({"direction": "export", "path": "all.csv"}));
    assert_eq!(sandbox.read("shared/all.csv"), export(&sandbox));
}

#[test]
fn an_export_makes_a_new_file_and_replaces_none() {
    let sandbox = with_imported(SHEET);
    let mut client = Client::with_handshake(&sandbox, &[]);
    let arguments = json!({"direction": "export", "path": "all.csv", "dry_run": true});
    assert_eq!(client.call(TOOL, arguments)["exported"], 3);
    assert!(!sandbox.path("all.csv").exists());
    client.call(TOOL, json!({"direction": "export", "path": "all.csv"}));
    assert_eq!(sandbox.read("all.csv"), export(&sandbox));

    for (path, cause) in [
        ("import.csv", "exists already"),
        ("run.sh", "no name"),
        (".mcp.json", "no name"),
        ("none/all.json", "cannot write"),
    ] {
        let arguments = json!({"direction": "export", "path": path});
        assert_contains(client.error(TOOL, arguments), cause);
    }
    assert_eq!(sandbox.read("import.csv"), SHEET);
}
