//! MCP over HTTP, made forgiving enough for a plain `curl`.

use std::{sync::Arc, time::Duration};

use axum::{
    Extension, Json,
    body::{Body, Bytes, to_bytes},
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use jiff::Timestamp;
use rmcp::{
    model::ErrorCode,
    transport::streamable_http_server::{
        StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
    },
};
use serde_json::{Value, json};

use super::network::CheckedRequest;
use crate::{
    publish::{Site, agent_token, handler::Handler},
    system::web,
};

const BODY_TIMEOUT: Duration = Duration::from_secs(20);
/// The last revision of MCP that starts with an `initialize` handshake.
pub(super) const HANDSHAKE_VERSION: &str = "2025-11-25";
const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";

/// A JSON-RPC error, with its HTTP status.
type Rejection = (StatusCode, Json<Value>);

pub(super) struct Endpoint {
    site: Arc<Site>,
    service: StreamableHttpService<Handler, NeverSessionManager>,
}

impl Endpoint {
    pub fn new(site: &Arc<Site>) -> Arc<Self> {
        // `check_request` has checked Host and Origin already, for every route.
        let config = StreamableHttpServerConfig::default()
            .with_legacy_session_mode(false)
            .with_json_response(true)
            .with_max_request_body_bytes(usize::MAX)
            .disable_allowed_hosts()
            .disable_allowed_origins();
        let handler = Handler {
            site: site.clone(),
            over_http: true,
        };
        let service =
            StreamableHttpService::new(move || Ok(handler.clone()), Arc::default(), config);
        Arc::new(Self {
            site: site.clone(),
            service,
        })
    }
}

pub(super) async fn answer(
    State(endpoint): State<Arc<Endpoint>>,
    Extension(checked): Extension<CheckedRequest>,
    request: Request,
) -> Result<Response, Rejection> {
    let (mut parts, body) = request.into_parts();
    let headers = &parts.headers;
    let body = read_message(body, endpoint.site.network.body_bytes, headers).await?;
    let token = headers.get("agent-token").map(|token| {
        let target = checked.base.join(parts.uri.path().trim_start_matches('/'));
        let target = target.unwrap_or_else(|_| checked.base.clone());
        agent_token::read(token.as_bytes(), &target, Timestamp::now())
    });
    let credentials = web::header(headers, "authorization").and_then(|value| value.split_once(' '));
    let bearer = credentials
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        .map(|(_, secret)| secret.trim());
    let user_agent = web::header(headers, "user-agent").unwrap_or_default();
    let gate = &endpoint.site.gate;
    let Some(visitor) = gate
        .receive(checked.client, user_agent, bearer, token)
        .await
    else {
        let refusal = invalid(StatusCode::UNAUTHORIZED, "The bearer secret is wrong.");
        return Ok(([(header::WWW_AUTHENTICATE, "Bearer")], refusal).into_response());
    };
    parts.extensions.insert(visitor);
    // rmcp insists that a client accepts streams. Every reply here is plain JSON, so the header is
    // supplied on the client's behalf.
    let accept = HeaderValue::from_static("application/json, text/event-stream");
    parts.headers.insert(header::ACCEPT, accept);
    parts.headers.remove(header::CONTENT_LENGTH);
    let request = Request::from_parts(parts, Body::from(body));
    Ok(endpoint.service.handle(request).await.into_response())
}

/// Reads one JSON-RPC message of at most `limit` bytes.
async fn read_message(body: Body, limit: usize, headers: &HeaderMap) -> Result<Bytes, Rejection> {
    let too_slow = "The body took too long to arrive.";
    let too_large = format!("Send at most {limit} bytes.");
    let body = tokio::time::timeout(BODY_TIMEOUT, to_bytes(body, limit))
        .await
        .map_err(|_| invalid(StatusCode::REQUEST_TIMEOUT, too_slow))?
        .map_err(|_| invalid(StatusCode::PAYLOAD_TOO_LARGE, &too_large))?;
    let message: Value = serde_json::from_slice(&body).map_err(|cause| {
        let why = format!("The body is not JSON: {cause}.");
        error(StatusCode::BAD_REQUEST, ErrorCode::PARSE_ERROR, None, &why)
    })?;
    if !message.is_object() {
        let why = "Send one JSON-RPC message, not a batch.";
        return Err(invalid(StatusCode::BAD_REQUEST, why));
    }
    if message["method"] != "initialize" {
        return Ok(body);
    }
    // A request that states its own version is in a revision that has no handshake.
    if message["params"]["_meta"].get(VERSION_KEY).is_some() {
        let why = "This revision has no initialize; use server/discover.";
        let code = ErrorCode::METHOD_NOT_FOUND;
        return Err(error(StatusCode::NOT_FOUND, code, message.get("id"), why));
    }
    Ok(with_handshake_defaults(message, headers))
}

/// Fills in what a hand-written `initialize` leaves out.
fn with_handshake_defaults(mut message: Value, headers: &HeaderMap) -> Bytes {
    if message["params"].is_null() {
        message["params"] = json!({});
    }
    if let Value::Object(params) = &mut message["params"] {
        let version = web::header(headers, "mcp-protocol-version").unwrap_or(HANDSHAKE_VERSION);
        params.entry("protocolVersion").or_insert(version.into());
        params.entry("capabilities").or_insert(json!({}));
        params
            .entry("clientInfo")
            .or_insert(json!({ "name": "unknown", "version": "0" }));
    }
    message.to_string().into()
}

fn invalid(status: StatusCode, message: &str) -> Rejection {
    error(status, ErrorCode::INVALID_REQUEST, None, message)
}

fn error(status: StatusCode, code: ErrorCode, id: Option<&Value>, message: &str) -> Rejection {
    let error = json!({ "code": code, "message": message });
    let reply = json!({ "jsonrpc": "2.0", "id": id, "error": error });
    (status, Json(reply))
}
