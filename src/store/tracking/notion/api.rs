//! Requests to Notion: the pinned version, what may be sent again, and errors that name the fix.

use std::time::Duration;

use jobfit_base::error::{Error, ErrorKind, Result};
use reqwest::{Method, RequestBuilder};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::id::Id;
use crate::{
    config::{NotionSettings, Secret},
    services::http::{self, CallPolicy, Delivery, NoReply, Reply},
    system::retry::{RetryPolicy, Transient},
};

/// Pinned, because the next version leaves all properties but the title out of a query's results.
const VERSION: &str = "2026-03-11";
const RETRIES: usize = 3;
/// A repeatable request that got no reply is sent once more, at once.
const AFTER_NO_REPLY: RetryPolicy = RetryPolicy {
    retries: 1,
    first_wait: Duration::ZERO,
    ..http::BACKOFF
};
const MAX_REPLY_BYTES: usize = 64 << 20;
const MAX_MESSAGE_CHARS: usize = 400;

pub(super) const HOW_TO_SHARE: &str = "Share it with your integration: open it in Notion, then \
                                       choose ••• > Connections and add the integration that \
                                       NOTION_API_KEY belongs to.";

/// How long to wait for Notion. Tests shorten it.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub timeout: Duration,
    /// The first pause before looking for a row that may have been saved; later ones double.
    pub pause: Duration,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(30),
            pause: Duration::from_secs(1),
        }
    }
}

/// How a request that makes something ended.
pub(super) enum Creation {
    Made(Id),
    /// Nothing was saved.
    Refused(Error),
    /// Notion has finished with the request, and may have saved it. It asks for `wait` before the
    /// next one.
    Unsure {
        error: Error,
        wait: Duration,
    },
    /// Notion may still be working on the request, so it must not be sent again.
    Unfinished(Error),
}

pub(super) struct Api {
    base_url: String,
    key: Option<Secret>,
    pub timing: Timing,
}

impl Api {
    pub fn new(settings: &NotionSettings) -> Self {
        Self {
            base_url: settings.base_url.clone(),
            key: settings.api_key.clone(),
            timing: Timing::default(),
        }
    }

    /// `None` if Notion knows no such thing, or the integration may not see it.
    pub async fn get<T: DeserializeOwned>(&self, kind: &str, id: &Id) -> Result<Option<T>> {
        let path = format!("{kind}/{id}");
        let reply = self.send_repeatable(Method::GET, &path, None).await?;
        // Some UUIDs, and the id of another kind of thing, get a 400 where one expects a 404.
        if let Some("object_not_found" | "validation_error") = body(&reply)["code"].as_str() {
            return Ok(None);
        }
        self.read(&reply).map(Some)
    }

    /// Sends a request that does no harm if Notion gets it twice: a query, or an update to fixed
    /// values.
    pub async fn call<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        body: &Value,
    ) -> Result<T> {
        self.read(&self.send_repeatable(method, path, Some(body)).await?)
    }

    /// Creates a page or a database. The request is retried only after a rate limit, which proves
    /// that nothing was saved.
    pub async fn create(&self, path: &str, new: &Value) -> Creation {
        let reply = match self.send(Method::POST, path, Some(new), is_throttled).await {
            Ok(reply) => reply,
            Err(NoReply { delivery, error }) => {
                return match delivery {
                    Delivery::NeverSent => Creation::Refused(error),
                    Delivery::CutOff => Creation::Unsure {
                        error,
                        wait: Duration::ZERO,
                    },
                    Delivery::TimedOut => Creation::Unfinished(error),
                };
            }
        };
        let body = body(&reply);
        let id = if reply.status.is_success() {
            &body["id"]
        } else {
            &body["additional_data"]["committed_resource_id"]
        };
        if let Some(id) = id.as_str().and_then(Id::of_page) {
            return Creation::Made(id);
        }
        let error = self.explain(&reply);
        match reply.status.as_u16() {
            _ if is_throttled(&reply) => Creation::Refused(error),
            200..=299 | 504 => Creation::Unfinished(error),
            409 | 500.. => Creation::Unsure {
                error,
                wait: reply.retry_after().unwrap_or_default(),
            },
            _ => Creation::Refused(error),
        }
    }

    async fn send_repeatable(
        &self,
        method: Method,
        path: &str,
        body: Option<&Value>,
    ) -> Result<Reply> {
        let is_transient = |reply: &Reply| {
            is_throttled(reply) || reply.status == 409 || reply.status.is_server_error()
        };
        let send = || self.send(method.clone(), path, body, is_transient);
        let classify = |sent: &Result<Reply, NoReply>| {
            let lost = sent.as_ref().err()?;
            (lost.delivery != Delivery::NeverSent).then(|| Transient {
                reason: lost.error.message().to_owned(),
                retry_after: None,
            })
        };
        Ok(AFTER_NO_REPLY.run(send, classify).await?)
    }

    async fn send(
        &self,
        method: Method,
        path: &str,
        body: Option<&Value>,
        should_retry: fn(&Reply) -> bool,
    ) -> Result<Reply, NoReply> {
        let request = self.request(method, path, body).map_err(|error| NoReply {
            delivery: Delivery::NeverSent,
            error,
        })?;
        let call = CallPolicy {
            service: "Notion",
            timeout: self.timing.timeout,
            max_bytes: MAX_REPLY_BYTES,
            retries: RETRIES,
            should_retry,
        };
        call.try_send(request, |_| false).await
    }

    fn request(&self, method: Method, path: &str, body: Option<&Value>) -> Result<RequestBuilder> {
        let hint = "Make an integration in Notion's settings, and set it to its secret.";
        let unset = || Error::config("NOTION_API_KEY is not set", hint);
        let key = self.key.as_ref().ok_or_else(unset)?;
        let request = http::client()?.request(method, format!("{}/v1/{path}", self.base_url));
        let request = request
            .bearer_auth(key.expose())
            .header("Notion-Version", VERSION);
        Ok(match body {
            Some(body) => request.json(body),
            None => request,
        })
    }

    fn read<T: DeserializeOwned>(&self, reply: &Reply) -> Result<T> {
        match serde_json::from_slice(&reply.body) {
            Ok(parsed) if reply.status.is_success() => Ok(parsed),
            _ => Err(self.explain(reply)),
        }
    }

    fn explain(&self, reply: &Reply) -> Error {
        use ErrorKind::{Config, Service};

        let status = reply.status.as_u16();
        let said = body(reply)["message"]
            .as_str()
            .map(|message| http::excerpt(message, &self.key, MAX_MESSAGE_CHARS));
        let wait = reply.retry_after().map_or("a minute".to_owned(), |wait| {
            format!("{} s", wait.as_secs())
        });
        let throttled = format!("Notion's rate limit is used up; try again in {wait}.");
        let (kind, hint) = match status {
            _ if is_throttled(reply) => (Service, throttled.as_str()),
            409 | 500.. => (Service, "Notion is having trouble; try again in a moment."),
            401 => (
                Config,
                "Set NOTION_API_KEY to your integration's current secret.",
            ),
            _ if said.is_none() => (Service, "Check NOTION_BASE_URL, and any proxy."),
            403 => (
                Config,
                "Let the integration read, update and insert content, and check the workspace's \
                 block limit.",
            ),
            404 => (Config, HOW_TO_SHARE),
            _ => (
                Service,
                "Compare the schema with the database: run `jobfit doctor`.",
            ),
        };
        let said = said.unwrap_or_else(|| "the reply cannot be read".to_owned());
        Error::new(kind, format!("Notion answered {status}: {said}")).with_hint(hint)
    }
}

fn is_throttled(reply: &Reply) -> bool {
    matches!(reply.status.as_u16(), 429 | 529)
}

fn body(reply: &Reply) -> Value {
    serde_json::from_slice(&reply.body).unwrap_or_default()
}
