//! Writing, copying and deleting.

use std::fs;

use serde_json::json;

use super::{refusal, serve};
use crate::support::{Sandbox, example};

#[test]
fn what_is_written_is_read_back_unchanged() {
    let sandbox = Sandbox::new();
    let mut client = serve(&sandbox, "files");
    let (path, content) = ("reports/2026/Zoë 1.md", "# Zoë <3\r\n\t{\"a\": 1}  \n");
    let written = client.call("write_file", json!({"path": path, "content": content}));
    assert_eq!(
        written,
        json!({"status": "success", "path": path, "size_bytes": content.len(), "replaced": false})
    );
    let arguments = json!({"path": sandbox.path("root").join(path)});
    assert_eq!(client.call("read_file", arguments)["content"], content);

    let again = json!({"path": path, "content": "", "overwrite": false});
    assert_eq!(refusal(&mut client, "write_file", again), "FILE_EXISTS");
    assert_eq!(sandbox.read(&format!("root/{path}")), content);
    let arguments = json!({"path": path, "content": ""});
    assert_eq!(client.call("write_file", arguments)["replaced"], true);
    let arguments = json!({"path": path});
    assert_eq!(client.call("read_file", arguments)["content"], "");
}

#[test]
fn a_copy_has_the_same_bytes_even_onto_itself_and_can_be_deleted() {
    let sandbox = Sandbox::new();
    let bytes = fs::read(example("resume.pdf")).unwrap();
    sandbox.write("root/cv.pdf", &bytes);
    let mut client = serve(&sandbox, "files");
    for destination in ["cv.pdf", "shortlist/cv.pdf"] {
        let arguments = json!({"source": "cv.pdf", "destination": destination});
        client.call("copy_file", arguments);
        assert!(fs::read(sandbox.path("root").join(destination)).unwrap() == bytes);
    }
    client.call("delete_file", json!({"path": "cv.pdf"}));
    assert!(
        !sandbox.path("root/cv.pdf").exists() && sandbox.path("root/shortlist/cv.pdf").exists()
    );
}
