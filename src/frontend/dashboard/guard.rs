//! Keeps every other web page from reading or changing the tracker.

use axum::{
    extract::Request,
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use url::Url;

use crate::system::web;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors \
                      'none'";

pub(super) async fn own_pages_only(request: Request, next: Next) -> Response {
    let mut response = match refusal(&request) {
        Some(why) => (StatusCode::FORBIDDEN, why).into_response(),
        None => next.run(request).await,
    };
    let headers = response.headers_mut();
    web::add_security_headers(headers, POLICY);
    let same_origin = HeaderValue::from_static("same-origin");
    headers.insert("cross-origin-resource-policy", same_origin.clone());
    headers.insert("cross-origin-opener-policy", same_origin);
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

fn refusal(request: &Request) -> Option<&'static str> {
    // Guards against DNS rebinding, in which another site makes its name resolve to this machine.
    let Some(host) = web::requested_host(request).filter(web::is_loopback) else {
        return Some("The dashboard answers only at localhost or 127.0.0.1.");
    };
    let headers = request.headers();
    let said = |name| Some(headers.get(name)?.to_str().unwrap_or("unreadable"));
    // Another port of this machine is another site. A request with neither header comes from no
    // browser.
    let is_own = said("sec-fetch-site").is_none_or(|site| matches!(site, "same-origin" | "none"))
        && said("origin").is_none_or(|origin| {
            Url::parse(origin).is_ok_and(|origin| origin.origin() == host.origin())
        });
    let follows_a_link = request.method().is_safe() && said("sec-fetch-dest") == Some("document");
    (!is_own && !follows_a_link).then_some("Only the dashboard's own pages may do this.")
}
