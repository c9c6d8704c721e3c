//! The `files` toolset, and what `--root` and `--read-only` mean for every toolset.

mod changing;
mod confinement;
mod example;
mod other_toolsets;
mod reading;
mod watching;

use std::fs;

use serde_json::{Value, json};

use crate::support::{RESUME, Sandbox, assert_contains, column, items, mcp_client::Client};

const ALL_TOOLSETS: &str = "fit,tracker,recruit,files";

/// A server whose root is the folder `root` in the project folder.
fn serve(sandbox: &Sandbox, toolsets: &str) -> Client {
    fs::create_dir_all(sandbox.path("root")).unwrap();
    Client::with_handshake(sandbox, &["--toolsets", toolsets, "--root", "root"])
}

/// The code that a refusal begins with, once it is clear that every kind of client is told the
/// same.
#[track_caller]
fn refusal(client: &mut Client, tool: &str, arguments: Value) -> String {
    let result = client.result(tool, arguments);
    let structured = &result["structuredContent"];
    assert!(
        result["isError"] == true && structured["status"] == "error",
        "{tool}: {result}"
    );
    assert_eq!(result["content"][0]["text"], structured.to_string());
    let error = structured["error"].as_str().unwrap();
    error.split_once(": ").unwrap().0.to_owned()
}

/// The results of a call and of those that follow its `next_offset`. Each has to be of a size for a
/// model.
fn pages(client: &mut Client, tool: &str, mut arguments: Value) -> Vec<Value> {
    let mut pages = Vec::new();
    loop {
        let page = client.call(tool, arguments.clone());
        assert!(page["status"] == "success" && page.to_string().len() <= 16_000);
        arguments["offset"] = page["next_offset"].clone();
        pages.push(page);
        if arguments["offset"].is_null() {
            return pages;
        }
    }
}

fn resource(client: &mut Client, uri: &str) -> Value {
    let reply = client.request("resources/read", json!({"uri": uri}));
    serde_json::from_str(reply["result"]["contents"][0]["text"].as_str().unwrap()).unwrap()
}

#[test]
fn the_toolset_is_off_by_default_and_needs_a_root() {
    let sandbox = Sandbox::new();
    let mut client = Client::with_handshake(&sandbox, &["--root", "."]);
    assert!(!column(&client.tools(), "name").contains(&json!("read_file")));
    let params = json!({"uri": "filesystem://resumes"});
    assert!(client.request("resources/read", params)["error"].is_object());

    for toolsets in ["files", "fit,files"] {
        let run = sandbox.run(&["serve", "--toolsets", toolsets]);
        assert_eq!(run.code, 2);
        assert_contains(run.stderr, "--root");
    }
    for root in ["gone", sandbox.write("file.txt", "")] {
        let error = sandbox.error(&["serve", "--toolsets", "files", "--root", root]);
        assert_contains(error, "a folder that exists");
    }
}

#[test]
fn read_only_removes_every_writing_tool_of_every_toolset() {
    let sandbox = Sandbox::new();
    let all = serve(&sandbox, ALL_TOOLSETS).tools();
    let (reading, writing): (Vec<_>, Vec<_>) =
        items(&all).partition(|tool| tool["annotations"]["readOnlyHint"] == true);
    let writing = column(&json!(writing), "name");
    for name in [
        "write_file",
        "copy_file",
        "delete_file",
        "ingest_resume",
        "update_status",
    ] {
        assert!(writing.contains(&json!(name)), "{name}");
    }

    let mut client = Client::with_handshake(
        &sandbox,
        &["--toolsets", ALL_TOOLSETS, "--root", "root", "--read-only"],
    );
    assert_eq!(client.tools(), json!(reading));
    for name in writing {
        let reply = client.request("tools/call", json!({"name": name, "arguments": {}}));
        assert_eq!(reply["error"]["code"], -32602);
    }
    assert_eq!(resource(&mut client, "config://server")["read_only"], true);
}

#[test]
fn the_resources_show_the_resumes_and_no_secret() {
    let sandbox = Sandbox::new()
        .with("ANTHROPIC_API_KEY", "CANARY")
        .with("NOTION_API_KEY", "CANARY")
        .with("QDRANT_API_KEY", "CANARY")
        .with("GOOGLE_API_KEY", "CANARY")
        .with("JOBFIT_JUDGE", "anthropic")
        .with("ANTHROPIC_BASE_URL", "https://user:CANARY@example.invalid");
    sandbox.write("root/job.txt", "");
    let mut client = serve(&sandbox, "files");
    let listed = client.request("resources/list", json!({}));
    let uris = column(&listed["result"]["resources"], "uri");
    assert_eq!(uris[1..], ["config://server", "filesystem://resumes"]);

    let configuration = resource(&mut client, "config://server");
    assert!(!configuration.to_string().contains("CANARY"));
    assert_eq!(configuration["judge"], "anthropic");
    assert_eq!(configuration["toolsets"], json!(["files"]));
    assert_eq!(configuration["tools"].as_array().unwrap().len(), 9);

    let mut resumes = || {
        column(
            &resource(&mut client, "filesystem://resumes")["entries"],
            "path",
        )
    };
    assert_eq!(resumes(), ["job.txt"]);
    for name in ["2026/Sam.PDF", "~$Sam.docx", "photo.png"] {
        sandbox.write(&format!("root/resumes/{name}"), RESUME);
    }
    assert_eq!(resumes(), ["resumes/2026/Sam.PDF"]);
}

#[test]
fn each_failure_begins_with_its_code() {
    let sandbox = Sandbox::new();
    sandbox.write("root/a/cv.txt", RESUME);
    sandbox.write("root/broken.pdf", "%PDF-1.7\n1 0 obj");
    fs::File::create(sandbox.path("root/huge.txt"))
        .unwrap()
        .set_len(33 << 20)
        .unwrap();
    let mut client = serve(&sandbox, "files");
    let mut assert_code = |code: &str, calls: &[(&str, Value)]| {
        for (tool, arguments) in calls {
            let given = refusal(&mut client, tool, arguments.clone());
            assert_eq!(given, code, "{tool}");
        }
    };
    let too_much = "a".repeat((10 << 20) + 1);
    let calls = [
        ("read_file", json!({"path": "gone.txt"})),
        ("get_file_info", json!({"path": "gone.txt"})),
        (
            "copy_file",
            json!({"source": "gone.txt", "destination": "b.txt"}),
        ),
        ("delete_file", json!({"path": "gone.txt"})),
    ];
    assert_code("FILE_NOT_FOUND", &calls);
    let calls = [
        ("read_file", json!({"path": "a"})),
        ("write_file", json!({"path": "a", "content": ""})),
        ("write_file", json!({"path": "new/", "content": ""})),
        ("delete_file", json!({"path": "a"})),
        ("delete_file", json!({"path": ""})),
    ];
    assert_code("NOT_A_FILE", &calls);
    let calls = [("read_file", json!({"path": "broken.pdf"}))];
    assert_code("UNREADABLE_FILE", &calls);
    let calls = [
        ("read_file", json!({"path": "huge.txt"})),
        (
            "write_file",
            json!({"path": "big.txt", "content": too_much}),
        ),
    ];
    assert_code("FILE_TOO_LARGE", &calls);
    let calls = [
        ("read_file", json!({"path": "a\0b"})),
        ("read_file", json!({"path": "a/".repeat(50_000)})),
        ("read_file", json!({})),
        ("list_directory", json!({"pattern": "[a"})),
        ("list_directory", json!({"pattern": "../*"})),
        ("search_files", json!({"query": " "})),
        ("watch_directory", json!({"duration_seconds": 301})),
        ("watch_directory", json!({"duration_seconds": -1})),
        ("batch_process", json!({"operation": "shred"})),
        (
            "batch_process",
            json!({"operation": "index", "max_workers": 0}),
        ),
        (
            "batch_process",
            json!({"operation": "index", "max_workers": 9}),
        ),
    ];
    assert_code("INVALID_ARGUMENT", &calls);
    let calls = [
        ("list_directory", json!({"path": "gone"})),
        ("watch_directory", json!({"path": "gone"})),
    ];
    assert_code("DIRECTORY_NOT_FOUND", &calls);
    let calls = [("list_directory", json!({"path": "a/cv.txt"}))];
    assert_code("NOT_A_DIRECTORY", &calls);
    let arguments = json!({"recursive": true});
    assert_eq!(client.call("list_directory", arguments)["total"], 4);
}
