//! The routes, and the checks that every request passes first.

mod discovery;
mod network;
mod rpc;

use std::sync::Arc;

use axum::{
    Router,
    extract::{Request, State},
    http::{HeaderValue, Method, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::{get, post},
};

pub(crate) use self::discovery::{Snippets, snippets};
pub(super) use self::network::Network;
use super::Site;
use crate::system::web;

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action \
                      'none'; frame-ancestors 'none'";
const CROSS_ORIGIN_HEADERS: &str =
    "content-type, authorization, agent-token, mcp-protocol-version, mcp-method, mcp-name";

pub(super) fn router(site: Arc<Site>) -> Router {
    let rpc = post(rpc::answer).with_state(rpc::Endpoint::new(&site));
    Router::new()
        .route("/", rpc.clone().merge(get(discovery::page)))
        .route("/mcp", rpc)
        .route("/.well-known/mcp.json", get(discovery::card))
        .route("/mcp.json", get(discovery::card))
        .route("/profile.jsonld", get(discovery::json_ld))
        .route("/robots.txt", get(discovery::robots))
        .layer(middleware::from_fn_with_state(site.clone(), check_request))
        // Added after the checks, so that a monitor may call it by any host name and at any rate.
        .route("/health", get("ok"))
        .with_state(site)
}

async fn check_request(
    State(site): State<Arc<Site>>,
    mut request: Request,
    next: Next,
) -> Response {
    let checked = match site.network.check_request(&request) {
        Ok(checked) => checked,
        Err(refusal) => return refusal.into_response(),
    };
    let origin = request.headers().get(header::ORIGIN).cloned();
    let mut response = if let Err(wait) = site.requests.take(checked.client) {
        let wait = [(header::RETRY_AFTER, (wait.as_secs() + 1).to_string())];
        let advice = "Too many requests. Wait as long as Retry-After says.";
        (StatusCode::TOO_MANY_REQUESTS, wait, advice).into_response()
    } else if request.method() == Method::OPTIONS {
        let allowed = [(header::ACCESS_CONTROL_ALLOW_HEADERS, CROSS_ORIGIN_HEADERS)];
        (StatusCode::NO_CONTENT, allowed).into_response()
    } else {
        request.extensions_mut().insert(checked);
        next.run(request).await
    };
    let headers = response.headers_mut();
    web::add_security_headers(headers, POLICY);
    headers.insert(header::VARY, HeaderValue::from_static("origin"));
    headers.extend(origin.map(|origin| (header::ACCESS_CONTROL_ALLOW_ORIGIN, origin)));
    response
}
