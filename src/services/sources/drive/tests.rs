//! The Drive source against stand-ins for Google's hosts.

use serde_json::json;

use super::*;
use crate::{
    config::Settings,
    services::sources::assert_contract,
    test_server::{Request, Response, TestServer},
};

const DOC: &str = "https://docs.google.com/document/d/doc1/edit";
const UPLOAD: &str = "https://drive.google.com/file/d/file1/view";
const TOKEN: (&str, &str) = ("GOOGLE_ACCESS_TOKEN", "private-token");
const KEY: (&str, &str) = ("GOOGLE_API_KEY", "private-key");

fn source(google: &TestServer, settings: &[(&str, &str)]) -> DriveResumeSource {
    let values = [settings, &[("GOOGLE_DRIVE_BASE_URL", google.url())]].concat();
    DriveResumeSource::new(Settings::in_folder(tempfile::tempdir().unwrap().path(), &values).drive)
}

async fn file(google: &TestServer, settings: &[(&str, &str)], link: &str) -> SourceFile {
    source(google, settings).fetch(link).await.unwrap()
}

async fn error(google: &TestServer, settings: &[(&str, &str)], link: &str) -> Error {
    source(google, settings).fetch(link).await.unwrap_err()
}

fn was_asked_for(google: &TestServer, part: &str) -> bool {
    google.requests().iter().any(|it| it.path.contains(part))
}

fn attachment(name: &str, body: &str) -> Response {
    Response::new(200, body).with_header("content-disposition", &format!("attachment; {name}"))
}

fn page(html: &str) -> Response {
    Response::new(200, html).with_header("content-type", "text/html; charset=utf-8")
}

fn api_error(status: u16, reason: &str, message: &str) -> Response {
    let error =
        json!({"error": {"code": status, "message": message, "errors": [{"reason": reason}]}});
    Response::new(status, error.to_string()).with_header("retry-after", "0")
}

/// Holds a native Doc and an upload, each served only in its own way.
fn google(request: &Request) -> Response {
    let has = |name: &str, value: &str| request.headers.get(name).is_some_and(|sent| sent == value);
    let is_known =
        has("authorization", "Bearer private-token") || has("x-goog-api-key", "private-key");
    let (path, query) = request.path.split_once('?').unwrap_or_default();
    let metadata = |name: &str, kind: &str| {
        Response::new(200, json!({"name": name, "mimeType": kind}).to_string())
    };
    match path.strip_prefix("/drive/v3/files/") {
        Some(_) if !is_known => api_error(
            401,
            "authError",
            &format!("Invalid credentials in {:?}", request.headers),
        ),
        Some("doc1" | "file1") if !query.contains("supportsAllDrives=true") => {
            api_error(404, "notFound", "Not found")
        }
        Some("doc1") if query.contains("alt=media") => {
            api_error(403, "fileNotDownloadable", "Use export")
        }
        Some("doc1") => metadata("CV v2.1 Zoë", "application/vnd.google-apps.document"),
        Some("doc1/export") if query.contains("wordprocessingml") => Response::new(200, "PK doc"),
        Some("file1") if query.contains("alt=media") => Response::new(200, "upload"),
        Some("file1") => metadata("cv.txt", "text/plain"),
        Some("folder1") => metadata("Jobs", "application/vnd.google-apps.folder"),
        Some(_) => api_error(404, "notFound", "Not found"),
        None if path == "/document/d/doc1/export" && query.starts_with("format=docx") => {
            let name = "filename=\"CVv2.1Zo.docx\"; filename*=UTF-8''CV%20v2.1%20Zo%C3%AB.docx";
            attachment(name, "PK doc")
        }
        None if request.path.starts_with("/uc?export=download&id=file1") => {
            attachment("filename=\"cv.txt\"", "upload")
        }
        None => Response::new(404, "<html><title>Page Not Found</title></html>"),
    }
}

#[tokio::test]
async fn keeps_the_contract_with_each_credential_or_none() {
    let google = TestServer::start(google);
    for settings in [&[][..], &[KEY], &[TOKEN]] {
        let absent = "https://drive.google.com/open?id=gone";
        assert_contract(&source(&google, settings), UPLOAD, b"upload", absent).await;
    }
    assert!(!was_asked_for(&google, "private"));
}

#[tokio::test]
async fn a_doc_gets_one_id_by_any_link_and_credential() {
    let google = TestServer::start(google);
    let expired = ("GOOGLE_ACCESS_TOKEN", "expired");
    for settings in [&[][..], &[KEY], &[TOKEN], &[expired]] {
        for link in [DOC, "drive.google.com/open?id=doc1"] {
            let file = file(&google, settings, link).await;
            assert_eq!(file.default_id, "CV v2.1 Zoë");
            assert_eq!(file.bytes, b"PK doc");
        }
    }
}

#[tokio::test]
async fn a_doc_that_will_not_come_as_docx_comes_in_another_format() {
    const HTML: &str =
        "<html><body><p>Sam Example</p><p>Built single sign-in for Google Docs.</p></body></html>";
    let google = TestServer::start(|request| match &request.path {
        path if path.ends_with("format=docx") => Response::new(400, ""),
        path if path.ends_with("format=html") => page(HTML),
        path if path.contains("wordprocessingml") => {
            api_error(403, "exportSizeLimitExceeded", "Too large")
        }
        path if path.ends_with("text%2Fplain") => Response::new(200, "plain"),
        _ => google(request),
    });
    let shared = file(&google, &[], DOC).await;
    assert_eq!(shared.default_id, "doc1");
    assert_eq!(shared.bytes, HTML.as_bytes());
    assert_eq!(file(&google, &[KEY], DOC).await.bytes, b"plain");
}

#[tokio::test]
async fn a_sign_in_page_is_never_a_resume() {
    const UNLABELLED: &str = "<!DOCTYPE html><html><body><script>start()</script></body></html>";
    let replies: [fn() -> Response; 7] = [
        || page("<div>You must sign in to view this file.</div>"),
        || page("<html><title>Anmelden</title><form><input type=email></form></html>"),
        || page("<html><head><title>Google Docs: Sign-in</title></head></html>"),
        || page("<h1 class=\"a\">Sign in</h1> to continue"),
        || Response::new(200, UNLABELLED),
        || Response::new(302, "").with_header("location", "/v3/signin/identifier?continue=x"),
        || Response::new(401, "<html>Unauthorized</html>"),
    ];
    for reply in replies {
        let google = TestServer::start(move |_| reply());
        for link in [DOC, UPLOAD] {
            let error = error(&google, &[], link).await.to_string();
            assert!(error.contains("sign in"), "{error}");
            assert!(error.contains("Anyone with the link"), "{error}");
        }
        assert!(!was_asked_for(&google, "signin"));
    }
}

#[tokio::test]
async fn no_web_page_passes_for_an_upload() {
    let google = TestServer::start(|request| match &request.path {
        path if path.contains("alt=media") || path.starts_with("/uc") => {
            page("<p>Connexion requise</p>")
        }
        _ => google(request),
    });
    for settings in [&[][..], &[KEY]] {
        let error = error(&google, settings, UPLOAD).await;
        assert_eq!(error.hint(), Some(HOW_TO_SHARE));
    }
}

#[tokio::test]
async fn no_credential_follows_a_redirect_to_another_host() {
    let content = TestServer::start(|_| Response::new(200, "moved"));
    let target = content.url().to_owned();
    let google = TestServer::start(move |request| match request.path.contains("alt=media") {
        true => Response::new(307, "").with_header("location", &target),
        false => google(request),
    });
    for credential in [KEY, TOKEN] {
        assert_eq!(file(&google, &[credential], UPLOAD).await.bytes, b"moved");
    }
    assert!(!format!("{:?}", content.requests()).contains("private"));
}

#[tokio::test]
async fn a_resource_key_goes_with_every_request() {
    let google = TestServer::start(google);
    for settings in [&[][..], &[KEY]] {
        file(&google, settings, &format!("{UPLOAD}?resourcekey=0-aB_c")).await;
    }
    let requests = google.requests();
    assert!(requests[0].path.ends_with("&resourcekey=0-aB_c"));
    for Request { headers, .. } in requests {
        assert_eq!(headers["x-goog-drive-resource-keys"], "file1/0-aB_c");
    }
}

#[tokio::test]
async fn a_spent_quota_is_retried_then_named() {
    for (status, reason) in [(403, "userRateLimitExceeded"), (429, "rateLimitExceeded")] {
        let google = TestServer::start(move |_| api_error(status, reason, "Slow down"));
        let error = error(&google, &[KEY], DOC).await;
        assert!(error.message().contains("quota"));
        assert_eq!(google.requests().len(), 3);
    }
    let google =
        TestServer::start(|_| page("<html><title>Google Drive - Quota exceeded</title></html>"));
    let error = error(&google, &[], UPLOAD).await;
    assert!(error.message().contains("quota"));
}

#[tokio::test]
async fn a_refusal_names_the_setting_and_hides_its_value() {
    let google = TestServer::start(google);
    for name in ["GOOGLE_ACCESS_TOKEN", "GOOGLE_API_KEY"] {
        let link = "drive.google.com/open?id=x";
        let error = error(&google, &[(name, "private-wrong")], link).await;
        let error = error.to_string();
        assert!(
            error.contains(name) && error.contains("[hidden]") && !error.contains("private-wrong"),
            "{error}"
        );
    }
    let folder = error(&google, &[KEY], "drive.google.com/open?id=folder1").await;
    assert!(folder.message().contains("folder"));
}
