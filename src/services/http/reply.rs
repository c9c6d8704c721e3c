//! What a request ends in: a whole reply, or what is known when there is none.

use std::time::Duration;

use jiff::{Timestamp, fmt::rfc2822};
use jobfit_base::{
    error::Error,
    text::{collapse_spaces, printable, shorten},
};
use reqwest::{StatusCode, Url, header::HeaderMap};

use crate::config::Secret;

/// A whole reply, of any status.
#[derive(Debug)]
pub(crate) struct Reply {
    /// Where it came from, after redirects.
    pub url: Url,
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// Where a redirect that was not followed leads.
    pub fn redirect(&self) -> Option<Url> {
        let target = self.url.join(self.header("location")?).ok();
        target.filter(|_| self.status.is_redirection())
    }

    /// The wait that the server asks for, in seconds or until a date.
    pub fn retry_after(&self) -> Option<Duration> {
        let number = |name| self.header(name)?.trim().parse::<f64>().ok();
        let until_date = || {
            let date = rfc2822::parse(self.header("retry-after")?).ok()?;
            let wait = Timestamp::now().duration_until(date.timestamp());
            Some(wait.as_secs_f64().max(0.0))
        };
        let seconds = number("retry-after-ms")
            .map(|ms| ms / 1000.0)
            .or(number("retry-after"))
            .or_else(until_date)?;
        Duration::try_from_secs_f64(seconds).ok()
    }
}

/// A request that got no whole reply.
#[derive(Debug)]
pub(crate) struct NoReply {
    pub delivery: Delivery,
    pub error: Error,
}

impl From<NoReply> for Error {
    fn from(no_reply: NoReply) -> Self {
        no_reply.error
    }
}

/// What is known of a request without a reply, which decides whether a write may be sent again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delivery {
    NeverSent,
    /// The server may still be working on it.
    TimedOut,
    /// The connection broke; the server may have acted first.
    CutOff,
}

/// A server's own `message`, made fit to quote in an error: on one line, at most `max_chars` long
/// and without any of the `secrets`, which servers sometimes echo.
pub(crate) fn excerpt<'a>(
    message: &str,
    secrets: impl IntoIterator<Item = &'a Secret>,
    max_chars: usize,
) -> String {
    let redacted = secrets
        .into_iter()
        .fold(message.to_owned(), |text, secret| secret.redact(&text));
    let line = collapse_spaces(&printable(&redacted));
    shorten(line.trim_end_matches('.'), max_chars)
}
