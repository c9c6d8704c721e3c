//! Ingesting from Google Drive.

use serde_json::json;

use crate::support::{
    Sandbox, assert_contains, column, example,
    mcp_client::Client,
    test_server::{Response, TestServer},
};

/// Drive with one link-shared PDF; anything else asks to sign in.
fn with_drive() -> Sandbox {
    let google = TestServer::start(|request| match request.path.as_str() {
        "/uc?export=download&id=shared" => {
            Response::new(200, std::fs::read(example("resume.pdf")).unwrap())
                .with_header("content-disposition", "attachment; filename=\"My CV.pdf\"")
        }
        _ => Response::new(
            200,
            "<html><title>Sign in</title><form>Email or phone</form></html>",
        ),
    });
    Sandbox::new().with("GOOGLE_DOCS_BASE_URL", google.url())
}

#[test]
fn a_link_is_read_like_the_file_and_a_sign_in_page_stores_nothing() {
    let sandbox = with_drive();
    let error = sandbox.error("ingest https://docs.google.com/document/d/private/edit");
    assert_contains(error, "sign in");
    let linked = sandbox.json("ingest https://drive.google.com/file/d/shared/view?usp=sharing");
    let path = example("resume.pdf");
    assert_eq!(linked["roles"], sandbox.json(&["ingest", &path])["roles"]);
    let listed = sandbox.json("resumes");
    assert_eq!(column(&listed["resumes"], "resume_id"), ["resume", "My CV"]);
}

#[test]
fn the_tool_takes_a_link() {
    let sandbox = with_drive();
    let mut client = Client::with_handshake(&sandbox, &[]);
    let arguments = json!({"path": "drive.google.com/open?id=private"});
    assert_contains(client.error("ingest_resume", arguments), "sign in");
    let arguments = json!({"path": "drive.google.com/open?id=shared"});
    let reply = client.call("ingest_resume", arguments);
    assert_eq!(reply["resume_id"], "My CV");
}
