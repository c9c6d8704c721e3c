//! Calls to a Qdrant server: bounded in time, with failures worded for people and free of the key.

use std::{
    any::type_name,
    error::Error as _,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use jobfit_base::error::{Error, ErrorKind, Result};
use qdrant_client::{
    Qdrant, QdrantError,
    qdrant::{PointsOperationResponse, UpdateStatus},
};
use tokio::time::error::Elapsed;
use tonic::{Code, Status};

use super::requests::{LONGEST_TIMEOUT, QdrantRequest};
use crate::{
    config::{QdrantSettings, Secret},
    services::http,
    system::retry::{RetryPolicy, Transient},
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);
const RETRY: RetryPolicy = RetryPolicy {
    retries: 5,
    first_wait: Duration::from_millis(200),
    longest_wait: Duration::from_secs(10),
};
const MAX_DETAIL_CHARS: usize = 300;

const CHECK_THE_ADDRESS: &str = "Check that it is running, and that QDRANT_URL has the right \
                                 scheme and its gRPC port (6334 by default).";

/// Text that the gRPC client puts in a connection error, and the cause in plain words.
const CONNECTION_FAULTS: [(&str, &str); 7] = [
    ("ConnectionRefused", "the connection was refused"),
    ("dns error", "the host name is unknown"),
    (
        "InvalidCertificate",
        "this system does not trust its certificate",
    ),
    ("InvalidMessage", "it does not answer in TLS"),
    ("TimedOut", "timed out"),
    ("Unreachable", "there is no route to it"),
    ("TLS config", "this system has no TLS roots"),
];

pub(super) struct QdrantServer {
    pub settings: QdrantSettings,
    client: Mutex<Option<Qdrant>>,
}

impl QdrantServer {
    /// Connects on first use, and again after a failure.
    pub fn new(settings: QdrantSettings) -> Self {
        let client = Mutex::default();
        Self { settings, client }
    }

    pub fn collection(&self) -> String {
        self.settings.collection.clone()
    }

    /// Sends `request`, and retries it while the server reports a transient fault or a short rate
    /// limit.
    pub async fn call<R: QdrantRequest>(&self, request: R) -> Result<R::Reply> {
        let client = self.client()?;
        let name = type_name::<R>().rsplit("::").next().unwrap_or_default();
        tracing::debug!("{name} to Qdrant at {}", self.settings.address);
        let send = || tokio::time::timeout(R::TIMEOUT, request.clone().send(&client));
        let classify = |sent: &Result<Result<R::Reply, QdrantError>, Elapsed>| {
            self.transient(sent.as_ref().ok()?.as_ref().err()?)
        };
        let Ok(answer) = RETRY.run(send, classify).await else {
            // A connection that died unseen, as when a laptop sleeps, would time out every later
            // call too.
            *self.client.lock().unwrap_or_else(PoisonError::into_inner) = None;
            return Err(self.unreachable("timed out"));
        };
        answer.map_err(|error| self.explain(&error))
    }

    /// `None` if another attempt would not help.
    fn transient(&self, error: &QdrantError) -> Option<Transient> {
        let retry_after = match error {
            QdrantError::ResourceExhaustedError {
                retry_after_seconds,
                ..
            } => Some(Duration::from_secs(*retry_after_seconds)),
            // A cluster answers so while a shard has no active replica, as just after the
            // collection is created.
            QdrantError::ResponseError { status }
                if matches!(status.code(), Code::Internal | Code::Unavailable)
                    && connection_fault(status).is_none() =>
            {
                None
            }
            _ => return None,
        };
        Some(Transient {
            reason: self.explain(error).message().to_owned(),
            retry_after,
        })
    }

    /// Like [`QdrantServer::call`], for a write that later steps rely on: it fails unless the
    /// server has applied it.
    pub async fn write(
        &self,
        request: impl QdrantRequest<Reply = PointsOperationResponse>,
    ) -> Result<()> {
        let result = self.call(request).await?.result;
        match result.map(|result| result.status()) {
            Some(UpdateStatus::Completed) => Ok(()),
            _ => Err(self.failure(
                "did not finish a write in time",
                "Try again when it is less busy.",
            )),
        }
    }

    /// An error that reads "Qdrant at ADDRESS `what`".
    pub fn failure(&self, what: &str, hint: &str) -> Error {
        let message = format!("Qdrant at {} {what}", self.settings.address);
        Error::new(ErrorKind::Service, message).with_hint(hint)
    }

    fn client(&self) -> Result<Qdrant> {
        let mut client = self.client.lock().unwrap_or_else(PoisonError::into_inner);
        match &*client {
            Some(built) => Ok(built.clone()),
            None => Ok(client.insert(self.build()?).clone()),
        }
    }

    fn build(&self) -> Result<Qdrant> {
        http::install_tls_provider();
        let key = self.settings.api_key.as_ref().map(Secret::expose);
        let mut config = Qdrant::from_url(&self.settings.address)
            // The compatibility check blocks, and prints to stdout, which carries MCP.
            .skip_compatibility_check()
            .api_key(key.map(str::to_owned))
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(LONGEST_TIMEOUT);
        // One connection carries many calls at once, and each further one costs a TLS handshake.
        config.set_pool_size(1);
        config.build().map_err(|error| self.explain(&error))
    }

    fn unreachable(&self, cause: &str) -> Error {
        let message = format!("cannot reach Qdrant at {}: {cause}", self.settings.address);
        Error::new(ErrorKind::Service, message).with_hint(CHECK_THE_ADDRESS)
    }

    fn explain(&self, error: &QdrantError) -> Error {
        let (QdrantError::ResponseError { status }
        | QdrantError::ResourceExhaustedError { status, .. }) = error
        else {
            return self.unreachable(&self.quote(&error.to_string()));
        };
        let is_denied = [Code::Unauthenticated, Code::PermissionDenied].contains(&status.code());
        if let Some(cause) = connection_fault(status).filter(|_| !is_denied) {
            let error = self.unreachable(&self.quote(&cause));
            // A proxy in front of Qdrant refuses a key in plain HTTP.
            if cause.contains("401 Unauthorized") || cause.contains("403 Forbidden") {
                return error.with_hint("Check QDRANT_API_KEY, and the port in QDRANT_URL.");
            }
            return error;
        }
        let (address, detail) = (&self.settings.address, self.quote(status.message()));
        let said = |what: &str, hint: &str| self.failure(&format!("{what}: {detail}"), hint);
        match status.code() {
            Code::Unauthenticated if self.settings.api_key.is_none() => Error::config(
                format!("Qdrant at {address} needs an API key"),
                "Set QDRANT_API_KEY.",
            ),
            Code::Unauthenticated => Error::config(
                format!("Qdrant at {address} refused the API key"),
                "Check QDRANT_API_KEY.",
            ),
            Code::PermissionDenied => said(
                "denied access",
                "Check QDRANT_API_KEY: storing needs a key that may write, and the first ingest \
                 one that may create a collection.",
            ),
            Code::ResourceExhausted => said(
                "is over a limit",
                "Wait, or raise the limit, and try again.",
            ),
            Code::Unimplemented => said("lacks a call", "Upgrade it to 1.18 or later."),
            _ => said(
                "failed",
                "Try again; if it goes on, run `jobfit doctor` and read the server's log.",
            ),
        }
    }

    /// Someone else's words, cut short and without the key.
    fn quote(&self, words: &str) -> String {
        http::excerpt(words, &self.settings.api_key, MAX_DETAIL_CHARS)
    }
}

/// The cause, if `status` was made on this side of the connection and not by Qdrant.
fn connection_fault(status: &Status) -> Option<String> {
    let message = status.message();
    if message.starts_with("Failed to connect") || message.starts_with("Failed to create TLS") {
        let known = CONNECTION_FAULTS
            .iter()
            .find(|(sign, _)| message.contains(sign));
        return Some(known.map_or(message, |(_, cause)| cause).to_owned());
    }
    if message.starts_with("protocol error") || message.starts_with("grpc-status header missing") {
        let http_status = message
            .rsplit_once("status")
            .map_or("", |(_, code)| code.trim_start_matches([':', ' ']));
        return Some(format!("something else answers there ({http_status})"));
    }
    let root = std::iter::successors(status.source(), |&cause| cause.source()).last()?;
    Some(format!("it is down, or does not speak gRPC there ({root})"))
}
