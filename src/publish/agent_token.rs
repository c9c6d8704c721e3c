//! The `Agent-Token` header, version 0. It is unsigned: it states an intent and proves nothing.

use std::time::Duration;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;
use url::Url;

const MAX_CHARS: usize = 16_384;

#[derive(Debug, PartialEq)]
pub(super) struct Intent {
    pub id: String,
    pub goal: Option<String>,
    /// How long until the token expires, if it does.
    pub lasts: Option<Duration>,
}

/// Why a token is refused, as one of the error codes of its specification.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TokenRefusal(pub &'static str);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct IntentPackage {
    mode: TokenMode,
    intent_id: String,
    goal: Option<String>,
    exp: Option<String>,
    #[serde(default)]
    allow: Vec<ScopeRule>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum TokenMode {
    Strict,
    Advisory,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ScopeRule {
    origin: Option<String>,
    methods: Option<Vec<String>>,
    path_prefix: Option<String>,
}

impl ScopeRule {
    fn allows_post_to(&self, target: &Url) -> bool {
        let is_target =
            |origin: &str| Url::parse(origin).is_ok_and(|url| url.origin() == target.origin());
        let has_post =
            |methods: &[String]| methods.iter().any(|one| one.eq_ignore_ascii_case("POST"));
        let is_above = |prefix: &str| target.path().starts_with(prefix);
        self.origin.as_deref().is_none_or(is_target)
            && self.methods.as_deref().is_none_or(has_post)
            && self.path_prefix.as_deref().is_none_or(is_above)
    }
}

/// The intent of a token that came with a POST to `target`. A token that is malformed, expired or
/// out of its own scope is refused.
pub(super) fn read(header: &[u8], target: &Url, now: Timestamp) -> Result<Intent, TokenRefusal> {
    let json = Some(header)
        .filter(|header| header.len() <= MAX_CHARS)
        .and_then(|header| BASE64_URL_SAFE_NO_PAD.decode(header).ok());
    let envelope: Value = json
        .and_then(|json| serde_json::from_slice(&json).ok())
        .ok_or(TokenRefusal("invalid_token"))?;
    if envelope["v"] != 0 {
        return Err(TokenRefusal("unsupported_version"));
    }
    let package = envelope["pkgs"]
        .get("at.intent.v1")
        .ok_or(TokenRefusal("missing_intent_package"))?;
    let package = IntentPackage::deserialize(package)
        .ok()
        .filter(|package| !package.intent_id.trim().is_empty());
    let package = package.ok_or(TokenRefusal("invalid_token"))?;
    let expiry = package.exp.map(|exp| exp.parse::<Timestamp>()).transpose();
    let expiry = expiry.map_err(|_| TokenRefusal("invalid_intent_expiry"))?;
    if expiry.is_some_and(|expiry| expiry <= now) {
        return Err(TokenRefusal("token_expired"));
    }
    let in_scope = package.allow.iter().any(|rule| rule.allows_post_to(target));
    if package.mode == TokenMode::Strict && !in_scope {
        return Err(TokenRefusal("out_of_scope"));
    }
    Ok(Intent {
        id: package.intent_id,
        goal: package.goal,
        lasts: expiry.and_then(|expiry| Duration::try_from(now.duration_until(expiry)).ok()),
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn check(envelope: Value) -> Result<Option<u64>, &'static str> {
        let target = "https://ida.example/mcp".parse().unwrap();
        let now = "2026-01-15T12:00:00Z".parse().unwrap();
        let header = BASE64_URL_SAFE_NO_PAD.encode(envelope.to_string());
        let intent = read(header.as_bytes(), &target, now).map_err(|refusal| refusal.0)?;
        Ok(intent.lasts.map(|lasts| lasts.as_secs()))
    }

    #[test]
    fn a_token_must_be_whole_unexpired_and_in_scope() {
        let intent = |mode: &str, id: &str| json!({"mode": mode, "intentId": id});
        let until = |exp: &str| json!({"mode": "advisory", "intentId": "a", "exp": exp});
        let rule = |rule: Value| json!({"mode": "strict", "intentId": "a", "allow": [rule]});
        let ours =
            json!({"origin": "HTTPS://Ida.example:443", "methods": ["post"], "pathPrefix": "/m"});
        let elsewhere = json!({"origin": "https://other.example"});
        for (package, want) in [
            (intent("advisory", "a"), Ok(None)),
            (until("2026-01-15T13:01:00+01:00"), Ok(Some(60))),
            (until("2026-01-15T11:00:00Z"), Err("token_expired")),
            (until("soon"), Err("invalid_intent_expiry")),
            (intent("advisory", " "), Err("invalid_token")),
            (json!({"intentId": "a"}), Err("invalid_token")),
            (intent("strict", "a"), Err("out_of_scope")),
            (rule(ours), Ok(None)),
            (rule(elsewhere), Err("out_of_scope")),
            (rule(json!({"methods": ["GET"]})), Err("out_of_scope")),
            (rule(json!({"pathPrefix": "/MCP"})), Err("out_of_scope")),
        ] {
            let envelope = json!({"v": 0, "pkgs": {"at.intent.v1": package}});
            assert_eq!(check(envelope), want, "{package}");
        }
        for (version, refusal) in [(1, "unsupported_version"), (0, "missing_intent_package")] {
            assert_eq!(check(json!({"v": version, "pkgs": {}})), Err(refusal));
        }
    }
}
