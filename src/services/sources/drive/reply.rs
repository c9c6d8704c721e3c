//! Tells a file from the sign-in pages and errors that Google sends in its place, even with a 200.

use jobfit_base::text::regex;
use jobfit_document::Format;
use serde_json::Value;
use url::{Url, form_urlencoded};

use crate::services::http::Reply;

/// Why a reply holds no file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum NoFile {
    SignIn,
    Quota,
    NotFound,
    /// The status, and what Google said.
    Other(u16, Option<String>),
}

pub(super) fn is_sign_in(url: &Url) -> bool {
    url.host_str()
        .is_some_and(|host| host.starts_with("accounts.google."))
        || regex!(r"(?i-u)/(ServiceLogin|signin|login)(/|$)").is_match(url.path())
}

/// Why `reply` holds no file, or `None` if it is the file.
pub(super) fn refusal(reply: &Reply) -> Option<NoFile> {
    if reply.status.is_success() && !is_web_page(reply) {
        return None;
    }
    let status = reply.status.as_u16();
    let body: Value = serde_json::from_slice(&reply.body).unwrap_or_default();
    let error = body.get("error");
    let page = String::from_utf8_lossy(&reply.body);
    let says_quota = regex!(r"(?i-u)quota exceeded|too many users have").is_match(&page);
    let target = reply
        .header("location")
        .and_then(|target| Url::parse("https://localhost").ok()?.join(target).ok());
    Some(match (status, error) {
        _ if is_over_quota(reply) || error.is_none() && says_quota => NoFile::Quota,
        (404 | 410, _) => NoFile::NotFound,
        (_, Some(error)) => NoFile::Other(status, error["message"].as_str().map(str::to_owned)),
        (401 | 403, None) => NoFile::SignIn,
        _ if target.is_some_and(|target| is_sign_in(&target)) => NoFile::SignIn,
        (200, None) => NoFile::SignIn,
        _ => NoFile::Other(status, None),
    })
}

/// Google reports a quota as 403 as often as 429.
pub(super) fn is_over_quota(reply: &Reply) -> bool {
    let has_quota_reason = || {
        let body: Value = serde_json::from_slice(&reply.body).unwrap_or_default();
        let mut reasons = body["error"]["errors"].as_array().into_iter().flatten();
        reasons.any(|error| {
            regex!(r"(?i-u)ratelimit|dailylimit|quota")
                .is_match(error["reason"].as_str().unwrap_or(""))
        })
    };
    reply.status == 429 || reply.status == 403 && has_quota_reason()
}

/// Whether the reply is HTML for a browser to show, not a file to save.
pub(super) fn is_inline_html(reply: &Reply) -> bool {
    let header = |name| reply.header(name).unwrap_or_default();
    let is_labelled = header("content-type").contains("html");
    !header("content-disposition").starts_with("attachment")
        && (is_labelled || matches!(jobfit_document::sniff(&reply.body), Ok(Format::Html)))
}

/// Whether the reply is one of Google's own pages. An exported Doc may be inline HTML too, but has
/// no form, script or title of Google's.
fn is_web_page(reply: &Reply) -> bool {
    let signs = regex!(
        r"(?ix-u) <(form|input|script)\b | http-equiv=[\x22']?refresh | accounts\.google\.
        | \bsign\x20in\x20to\x20(continue|view|access|google|your)
        | <(title|h1|body|p)\b[\x00-=?-\x7f]*>\s*(sign[\x20-]?in\b | you\x20need\x20(access|permission) | access\x20denied)
        | <title>[\x00-;=-\x7f]*google\x20(accounts|docs|drive)"
    );
    is_inline_html(reply) && signs.is_match(&String::from_utf8_lossy(&reply.body))
}

/// The file's name in `Content-Disposition`.
pub(super) fn file_name(reply: &Reply) -> Option<String> {
    let header = String::from_utf8_lossy(reply.headers.get("content-disposition")?.as_bytes());
    if let Some(encoded) = regex!(r"filename\*=(?i-u:utf-8)''([^; ]+)").captures(&header) {
        let escaped = encoded[1]
            .replace('+', "%2B")
            .replace('&', "%26")
            .replace('=', "%3D");
        let (name, _) = form_urlencoded::parse(escaped.as_bytes()).next()?;
        return Some(name.into_owned());
    }
    let plain = regex!(r#"filename=(?:"([^"]+)"|([^;"]+))"#).captures(&header)?;
    Some(plain.get(1).or(plain.get(2))?.as_str().to_owned())
}
