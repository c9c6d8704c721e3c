//! `init`, `doctor` and the settings.

use serde_json::{Value, json};

use crate::support::{RESUME, Sandbox, assert_contains, column};

#[test]
fn init_keeps_other_servers_and_can_be_repeated() {
    let sandbox = Sandbox::new();
    sandbox.write(
        ".mcp.json",
        "\u{feff}{\"zeta\": 1, \"mcpServers\": {\"other\": {\"command\": \"x\"}}}",
    );
    sandbox.write("candidate_profile.yaml", "target_floor: 1");
    sandbox.text("init");
    let first = sandbox.read(".mcp.json");
    sandbox.text("init");

    assert_eq!(sandbox.read(".mcp.json"), first);
    let config: Value = serde_json::from_str(&first).unwrap();
    assert_eq!(config["zeta"], 1);
    assert_eq!(config["mcpServers"]["other"], json!({"command": "x"}));
    assert_eq!(config["mcpServers"]["jobfit"]["args"], json!(["serve"]));
    assert_eq!(sandbox.read("candidate_profile.yaml"), "target_floor: 1");
    assert_eq!(sandbox.json("track list")["warnings"], json!([]));
}

#[test]
fn init_leaves_a_broken_mcp_json_alone() {
    let sandbox = Sandbox::new();
    sandbox.write(".mcp.json", "{\n\"mcpServers\": oops");
    assert_contains(sandbox.error("init"), "line 2");
    assert_eq!(sandbox.read(".mcp.json"), "{\n\"mcpServers\": oops");
}

#[test]
fn a_strangers_dotenv_is_ignored_until_init() {
    let sandbox = Sandbox::new();
    sandbox.write(".env", "TRACKING_SCHEMA_PATH=theirs.yaml");
    let before = sandbox.run("track list");
    assert_eq!((before.code, before.stderr.lines().count()), (0, 1));
    assert_contains(before.stderr, "jobfit init");
    sandbox.text("init");
    assert_contains(sandbox.error("track list"), "theirs.yaml");
}

#[test]
fn doctor_passes_a_working_setup() {
    let sandbox = Sandbox::new();
    sandbox.text(&["ingest", sandbox.write("cv.txt", RESUME)]);
    let checks = sandbox.run("doctor --json").lines();
    assert!(
        checks.len() >= 6 && checks.iter().all(|check| check["status"] == "ok"),
        "{checks:?}"
    );
}

#[test]
fn doctor_names_each_fix_without_side_effects_or_secrets() {
    let sandbox = Sandbox::new()
        .with("JOBFIT_MODEL_DIR", "model")
        .with("ORT_DYLIB_PATH", "none.so")
        .with("ANTHROPIC_API_KEY", "sk-private");
    sandbox.write("model/tokenizer.json", "damaged");
    sandbox.write("tracking_schema.yaml", "fields: [");
    let run = sandbox.run("doctor --json");
    let failed: Vec<_> = run
        .lines()
        .into_iter()
        .filter(|check| check["status"] == "failed")
        .collect();
    let names = column(&json!(failed), "check");
    assert_eq!(names, ["model", "engine", "schema"]);
    assert!(run.code == 1 && failed.iter().all(|check| check["fix"].is_string()));
    assert!(!format!("{run:?}").contains("sk-private") && !sandbox.home().exists());
}

#[test]
fn completions_know_the_commands_and_need_no_settings() {
    let sandbox = Sandbox::new().with("JOBFIT_JUDGE", "oracle");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = sandbox.text(&["completions", shell]);
        assert!(
            script.contains("evaluate") && script.contains("dry-run"),
            "{shell}"
        );
    }
}

#[test]
fn wrong_usage_exits_with_two() {
    assert_eq!(
        Sandbox::new().run(&["track", "add", "only a company"]).code,
        2
    );
}
