//! What the two LLM services share: addresses, keys, retries and the wording of failures.

use std::time::Duration;

use jobfit_base::{
    error::{Error, ErrorKind, Result},
    text::regex,
};
use reqwest::{RequestBuilder, header::HeaderValue};
use serde_json::Value;
use url::Url;

use crate::{
    config::LlmSettings,
    services::http::{CallPolicy, Reply, excerpt},
};

/// A model that thinks first, or runs on a laptop, can take minutes.
const TIMEOUT: Duration = Duration::from_secs(600);
const MAX_REPLY_BYTES: usize = 4 << 20;
const RETRIES: usize = 2;
const DETAIL_CHARS: usize = 300;
const SPENDING_CAPS: [&str; 3] = [
    "enforced_spend_limit_reached",
    "contract_spend_limit_reached",
    "insufficient_quota",
];

pub(super) const DECLINED: &str = "declined to judge this posting";
pub(super) const JUDGE_LOCALLY: &str = "Set JOBFIT_JUDGE=local for it.";
pub(super) const TRY_ANOTHER: &str =
    "Try again, choose another JOBFIT_JUDGE_MODEL, or set JOBFIT_JUDGE=local.";

/// One vendor's API, as the settings describe it.
pub(super) struct Service {
    /// Its name in errors.
    pub name: &'static str,
    /// The prefix of its settings, such as `OPENAI` in `OPENAI_API_KEY`.
    pub prefix: &'static str,
    pub default_base_url: &'static str,
    /// The endpoint, after the version.
    pub path: &'static str,
    pub settings: LlmSettings,
}

impl Service {
    /// The endpoint, from a base URL that may or may not hold the version or the endpoint already.
    pub fn url(&self) -> Result<Url> {
        let default = self.default_base_url;
        let base = Url::parse(self.settings.base_url.as_deref().unwrap_or(default)).ok();
        let Some(mut url) = base.filter(|url| matches!(url.scheme(), "http" | "https")) else {
            // The value is not repeated, because it may hold a password.
            let message = format!("{}_BASE_URL is not a web address", self.prefix);
            let hint = format!("Write it with http:// or https://, as in {default}.");
            return Err(Error::config(message, hint));
        };
        let path = url.path().trim_end_matches('/');
        let root = match path.strip_suffix(self.path) {
            Some(root) => root.trim_end_matches('/').to_owned(),
            None if regex!("/v[0-9]").is_match(path) => path.to_owned(),
            None => format!("{path}/v1"),
        };
        url.set_path(&format!("{root}/{}", self.path));
        Ok(url)
    }

    /// The key after `scheme`, as a header that is never logged.
    pub fn key_header(&self, scheme: &str) -> Result<Option<HeaderValue>> {
        let Some(key) = &self.settings.api_key else {
            return Ok(None);
        };
        let header = HeaderValue::from_str(&format!("{scheme}{}", key.expose())).ok();
        let mut header = header.filter(|_| key.expose().is_ascii()).ok_or_else(|| {
            let message = format!("{}_API_KEY holds a character that no key has", self.prefix);
            Error::config(message, "Copy the key again.")
        })?;
        header.set_sensitive(true);
        Ok(Some(header))
    }

    /// For `doctor`: where the resume would go.
    pub fn describe(&self, model: &str) -> Result<String> {
        let origin = self.url()?.origin().ascii_serialization();
        Ok(format!("{model} at {origin}"))
    }

    /// Sends `request` and returns the reply's JSON. Any other outcome is an error that names the
    /// setting to check.
    pub async fn send(&self, request: RequestBuilder) -> Result<Value> {
        let call = CallPolicy {
            service: self.name,
            timeout: TIMEOUT,
            max_bytes: MAX_REPLY_BYTES,
            retries: RETRIES,
            should_retry,
        };
        let reply = call.send(request).await.map_err(|error| {
            error.with_hint(format!(
                "Check {}_BASE_URL, and that the server is running and can be reached.",
                self.prefix
            ))
        })?;
        match serde_json::from_slice::<Value>(&reply.body) {
            Ok(body) if reply.status.is_success() && body["error"].is_null() => Ok(body),
            Err(_) if reply.status.is_success() => Err(self.not_this_api()),
            body => Err(self.refusal(&reply, &body.unwrap_or_default())),
        }
    }

    pub fn not_this_api(&self) -> Error {
        let hint = format!("Check {}_BASE_URL.", self.prefix);
        self.failure("sent a reply that is not a model's answer", &hint)
    }

    pub fn failure(&self, what: &str, hint: &str) -> Error {
        Error::new(ErrorKind::Service, format!("{} {what}", self.name)).with_hint(hint)
    }

    /// A server's own words, fit for an error: short, on one line and without the key.
    pub fn detail(&self, text: &str) -> String {
        excerpt(text, &self.settings.api_key, DETAIL_CHARS).replace(['“', '”'], "\"")
    }

    fn refusal(&self, reply: &Reply, body: &Value) -> Error {
        let (prefix, status) = (self.prefix, reply.status.as_u16());
        let said = [&body["error"]["message"], &body["error"], &body["message"]]
            .into_iter()
            .find_map(Value::as_str);
        let is_too_long = |said: &str| said.contains("context") || said.contains("too long");
        let hint = match status {
            _ if status == 402 || is_spending_cap(reply) => {
                "Add credit or raise the account's spending limit.".into()
            }
            401 | 403 => format!("Check {prefix}_API_KEY, and that it may use this model."),
            300..=399 | 404 | 405 => format!("Check JOBFIT_JUDGE_MODEL and {prefix}_BASE_URL."),
            _ if status == 413 || said.is_some_and(is_too_long) => {
                "Give the model a larger context, or shorten the posting.".into()
            }
            408 | 409 | 429 | 500.. => {
                "Try again in a few minutes, or set JOBFIT_JUDGE=local.".into()
            }
            _ => "Check that JOBFIT_JUDGE_MODEL names a model with structured output.".to_owned(),
        };
        let what = match said.map(|said| self.detail(said)) {
            // A rejected key is often echoed in part, which redaction would miss.
            _ if status == 401 => "did not accept the key (HTTP 401)".to_owned(),
            Some(said) => format!("answered with an error (HTTP {status}): {said}"),
            None => format!("answered with an error (HTTP {status})"),
        };
        self.failure(&what, &hint)
    }
}

fn should_retry(reply: &Reply) -> bool {
    match reply.header("x-should-retry") {
        _ if reply.status.is_success() => false,
        Some(advice @ ("true" | "false")) => advice == "true",
        _ => matches!(reply.status.as_u16(), 408 | 409 | 429 | 500..) && !is_spending_cap(reply),
    }
}

/// A spending cap comes as a 429, but waiting does not lift it.
fn is_spending_cap(reply: &Reply) -> bool {
    let body: Value = serde_json::from_slice(&reply.body).unwrap_or_default();
    let error = &body["error"];
    let is_given = |cap: &str| error["details"]["error_code"] == cap || error["code"] == cap;
    SPENDING_CAPS.into_iter().any(is_given)
}
