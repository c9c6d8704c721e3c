//! No tool reaches past the root. What stands for the outside is a folder of the test's own, beside
//! the root.

use std::fs;

use serde_json::{Value, json};

use super::{refusal, serve};
use crate::support::{RESUME, Sandbox, column, mcp_client::Client};

/// A sandbox with `root/cv.txt` and `root-private/secret.txt`, and the ways to name the second
/// one's folder.
pub fn with_a_private_neighbour() -> (Sandbox, Vec<String>) {
    let sandbox = Sandbox::new();
    sandbox.write("root/cv.txt", RESUME);
    sandbox.write("root-private/secret.txt", format!("CANARY\n{RESUME}"));
    let absolute = sandbox.path("root-private").to_string_lossy().into_owned();
    let ways = ["../root-private", "new/../../root-private", &absolute]
        .map(str::to_owned)
        .into_iter();
    #[cfg(unix)]
    let ways = {
        std::os::unix::fs::symlink("../root-private", sandbox.path("root/out")).unwrap();
        std::os::unix::fs::symlink(
            sandbox.path("root-private/secret.txt"),
            sandbox.path("root/out.txt"),
        )
        .unwrap();
        ways.chain(["out".to_owned()])
    };
    (sandbox, ways.collect())
}

fn calls_on_a_file(path: &str) -> [(&'static str, Value); 5] {
    [
        ("read_file", json!({"path": path})),
        ("write_file", json!({"path": path, "content": "changed"})),
        (
            "copy_file",
            json!({"source": path, "destination": "copy.txt"}),
        ),
        (
            "copy_file",
            json!({"source": "cv.txt", "destination": path}),
        ),
        ("delete_file", json!({"path": path})),
    ]
}

#[test]
fn no_file_tool_leaves_the_root() {
    let (sandbox, ways) = with_a_private_neighbour();
    let mut client = serve(&sandbox, "files");
    for folder in &ways {
        let on_the_folder = [
            ("get_file_info", json!({"path": folder})),
            ("list_directory", json!({"path": folder})),
            ("search_files", json!({"directory": folder, "query": "a"})),
            ("watch_directory", json!({"path": folder})),
            (
                "batch_process",
                json!({"directory": folder, "operation": "read_all"}),
            ),
        ];
        let on_files =
            ["secret.txt", "new/new.txt"].map(|name| calls_on_a_file(&format!("{folder}/{name}")));
        for (tool, arguments) in on_files.into_iter().flatten().chain(on_the_folder) {
            let code = refusal(&mut client, tool, arguments);
            assert_eq!(code, "ACCESS_DENIED", "{tool} {folder}");
        }
    }
    assert_eq!(
        fs::read_dir(sandbox.path("root-private")).unwrap().count(),
        1
    );
    assert!(
        sandbox
            .read("root-private/secret.txt")
            .starts_with("CANARY")
    );

    let arguments = json!({"query": "canary"});
    assert_eq!(client.call("search_files", arguments)["results"], json!([]));
    let arguments = json!({"operation": "read_all", "file_pattern": "**/*"});
    let everything = client.call("batch_process", arguments);
    assert_eq!(column(&everything["results"], "path"), ["cv.txt"]);
}

#[test]
fn jobfits_own_settings_and_data_are_out_of_reach_inside_the_root() {
    let sandbox = Sandbox::new().with("JOBFIT_HOME", "data");
    for name in ["cv.txt", ".env", "data/notes.txt"] {
        sandbox.write(name, "");
    }
    let mut client = Client::with_handshake(&sandbox, &["--toolsets", "files", "--root", "."]);
    for (tool, arguments) in [".env", "data/.env", "data/notes.txt"]
        .into_iter()
        .flat_map(calls_on_a_file)
    {
        let code = refusal(&mut client, tool, arguments);
        assert_eq!(code, "ACCESS_DENIED", "{tool}");
    }
    let reply = client.call("list_directory", json!({"recursive": true}));
    assert_eq!(column(&reply["entries"], "path"), ["cv.txt"]);
}

#[cfg(unix)]
#[test]
fn a_pipe_never_holds_up_a_call() {
    let sandbox = Sandbox::new();
    sandbox.write("root/cv.txt", RESUME);
    let mut mkfifo = std::process::Command::new("mkfifo");
    mkfifo.arg(sandbox.path("root/pipe.txt"));
    assert!(mkfifo.status().unwrap().success());
    let mut client = serve(&sandbox, "files");
    for (tool, arguments) in calls_on_a_file("pipe.txt") {
        let code = refusal(&mut client, tool, arguments);
        assert_eq!(code, "NOT_A_FILE", "{tool}");
    }
    let code = refusal(&mut client, "list_directory", json!({"path": "pipe.txt"}));
    assert_eq!(code, "NOT_A_DIRECTORY");
    let arguments = json!({"path": "pipe.txt"});
    assert_eq!(client.call("get_file_info", arguments)["type"], "special");
    let arguments = json!({"query": "a"});
    assert_eq!(client.call("search_files", arguments)["total_files"], 1);
    let arguments = json!({"operation": "index"});
    assert_eq!(client.call("batch_process", arguments)["total_files"], 1);
}
