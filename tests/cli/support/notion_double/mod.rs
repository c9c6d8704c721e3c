//! A stand-in for Notion's API, version 2026-03-11, that refuses what Notion refuses and fails on
//! demand.

mod values;
mod workspace;

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard},
};

use serde_json::{Value, json};

pub use self::workspace::PARENT_PAGE;
use self::workspace::Workspace;
use super::test_server::{Request, Response, TestServer};

pub const KEY: &str = "ntn_private_test_key";
const MAX_REQUEST_BYTES: usize = 500_000;

/// A status, Notion's code for it, and a message.
#[derive(Debug)]
pub struct Refusal(u16, &'static str, String);

type Outcome<T = Value> = Result<T, Refusal>;

fn invalid(message: impl Into<String>) -> Refusal {
    refuse(400, "validation_error", message)
}

fn refuse(status: u16, code: &'static str, message: impl Into<String>) -> Refusal {
    Refusal(status, code, message.into())
}

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// 429 with this `Retry-After`.
    RateLimit(u32),
    /// This status, with nothing saved.
    Status(u16),
    /// This status, after the write was saved.
    StatusAfterSaving(u16),
    /// 503 with the saved page's id in `committed_resource_id`.
    Committed,
    /// No answer, with nothing saved.
    Silence,
    SilenceAfterSaving,
}

type Faults = VecDeque<(&'static str, Option<Fault>)>;

pub struct NotionDouble {
    server: TestServer,
    workspace: Arc<Mutex<Workspace>>,
    faults: Arc<Mutex<Faults>>,
}

impl NotionDouble {
    pub fn start() -> Self {
        let workspace = Arc::<Mutex<Workspace>>::default();
        let faults = Arc::<Mutex<Faults>>::default();
        let shared = (workspace.clone(), faults.clone());
        let server = TestServer::start(move |request| {
            let fault = {
                let mut faults = shared.1.lock().unwrap();
                let due = faults.iter().position(|(call, _)| is_call(request, call));
                due.and_then(|at| faults.remove(at)?.1)
            };
            respond(fault, || answer(&mut shared.0.lock().unwrap(), request))
        });
        Self {
            server,
            workspace,
            faults,
        }
    }

    pub fn url(&self) -> &str {
        self.server.url()
    }

    /// For what a person does in Notion itself.
    pub fn workspace(&self) -> MutexGuard<'_, Workspace> {
        self.workspace.lock().unwrap()
    }

    /// Spoils the next request that starts like `call`, such as `POST /v1/pages`. Faults queue up.
    pub fn fail(&self, call: &'static str, fault: Fault) {
        self.faults.lock().unwrap().push_back((call, Some(fault)));
    }

    /// Lets one such request through before the next fault.
    pub fn pass(&self, call: &'static str) {
        self.faults.lock().unwrap().push_back((call, None));
    }

    /// The requests so far that start like `call`.
    pub fn calls(&self, call: &str) -> Vec<Request> {
        self.server
            .requests()
            .into_iter()
            .filter(|request| is_call(request, call))
            .collect()
    }

    pub fn writes(&self) -> usize {
        ["POST /v1/pages", "POST /v1/databases", "PATCH"]
            .iter()
            .map(|call| self.calls(call).len())
            .sum()
    }
}

fn is_call(request: &Request, call: &str) -> bool {
    format!("{} {}", request.method, request.path).starts_with(call)
}

fn respond(fault: Option<Fault>, answer: impl FnOnce() -> Outcome) -> Response {
    let trouble = |status| {
        let refusal = refuse(status, "service_unavailable", "Notion is unavailable.");
        error(refusal, json!({}))
    };
    let silence = || loop {
        std::thread::park();
    };
    match fault {
        Some(Fault::RateLimit(seconds)) => {
            error(Refusal(429, "rate_limited", "Slow down.".into()), json!({}))
                .with_header("retry-after", &seconds.to_string())
        }
        Some(Fault::Status(status)) => trouble(status).with_header("retry-after", "0"),
        Some(Fault::Silence) => silence(),
        _ => match (answer(), fault) {
            (Err(refusal), _) => error(refusal, json!({})),
            (Ok(_), Some(Fault::StatusAfterSaving(status))) => trouble(status),
            (Ok(_), Some(Fault::SilenceAfterSaving)) => silence(),
            (Ok(saved), Some(_)) => error(
                Refusal(503, "service_unavailable", "The write was saved.".into()),
                json!({ "committed_resource_id": saved["id"] }),
            ),
            (Ok(body), None) => Response::new(200, body.to_string()),
        },
    }
}

fn error(Refusal(status, code, message): Refusal, more: Value) -> Response {
    let body = json!({"object": "error", "status": status, "code": code, "message": message, "additional_data": more});
    Response::new(status, body.to_string())
}

fn answer(workspace: &mut Workspace, request: &Request) -> Outcome {
    let header = |name: &str| request.headers.get(name).map_or("", String::as_str);
    if header("authorization") != format!("Bearer {KEY}") {
        // Repeats the key, as a careless proxy might.
        let message = format!("API token is invalid: {}.", header("authorization"));
        return Err(refuse(401, "unauthorized", message));
    }
    if header("notion-version") != "2026-03-11" {
        let message = "Notion-Version header failed validation.";
        return Err(refuse(400, "missing_version", message));
    }
    if request.body.len() > MAX_REQUEST_BYTES {
        let message = "Request body too large.";
        return Err(refuse(413, "validation_error", message));
    }
    let body = || {
        let body = serde_json::from_str::<Value>(&request.body)
            .ok()
            .filter(|_| header("content-type").contains("json"));
        body.ok_or(refuse(400, "invalid_json", "Error parsing JSON body."))
    };
    let path: Vec<_> = request.path.split('/').skip(1).collect();
    match (request.method.as_str(), &path[..]) {
        ("POST", ["v1", "databases"]) => workspace.create_database(&body()?),
        ("GET", ["v1", "databases", id]) => workspace.find(id, "database").cloned(),
        ("GET", ["v1", "data_sources", id]) => workspace.find(id, "data_source").cloned(),
        ("POST", ["v1", "data_sources", id, "query"]) => workspace.query(id, &body()?),
        ("POST", ["v1", "pages"]) => workspace.create_page(&body()?),
        ("GET", ["v1", "pages", id]) => workspace.find(id, "page").cloned(),
        ("PATCH", ["v1", "pages", id]) => workspace.update_page(id, &body()?),
        _ => Err(refuse(400, "invalid_request_url", "Invalid request URL.")),
    }
}

/// Refuses anything but an object with none but the `allowed` keys.
fn only_keys(value: &Value, allowed: &[&str]) -> Outcome<()> {
    let object = value
        .as_object()
        .ok_or_else(|| invalid(format!("{value} should be an object")))?;
    let stray = object.keys().find(|key| !allowed.contains(&key.as_str()));
    stray.map_or(Ok(()), |key| {
        Err(invalid(format!(
            "body failed validation: {key} should be not present"
        )))
    })
}
