//! The one HTTP client: the system's TLS roots, timeouts, size limits, safe redirects and bounded
//! retries.

mod address;
mod guard;
mod reply;

use std::{
    error::Error as _,
    sync::LazyLock,
    time::{Duration, Instant},
};

use jobfit_base::error::{Error, ErrorKind, Result};
use reqwest::{
    Client, ClientBuilder, Method, Request, RequestBuilder, Response, Url, header::LOCATION,
    redirect,
};

pub(crate) use self::{
    guard::Reach,
    reply::{Delivery, NoReply, Reply, excerpt},
};
use crate::system::retry::{RetryPolicy, Transient};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_REDIRECTS: usize = 10;
/// The waits between attempts at any HTTP request. Each caller sets its own number of retries.
pub(crate) const BACKOFF: RetryPolicy = RetryPolicy {
    retries: 0,
    first_wait: Duration::from_millis(500),
    longest_wait: Duration::from_secs(60),
};

/// The shared client. It is built on first use, because reading the TLS roots is slow. Use it only
/// to build requests, and send them through [`CallPolicy`], or [`open`] to stream the reply: the
/// client itself follows no redirect and logs nothing.
pub(crate) fn client() -> Result<&'static Client> {
    static CLIENT: LazyLock<Result<Client>> = LazyLock::new(|| build(builder()));
    CLIENT.as_ref().map_err(Clone::clone)
}

fn build(builder: ClientBuilder) -> Result<Client> {
    builder
        .build()
        .map_err(|cause| failure("the network", cause))
}

fn builder() -> ClientBuilder {
    install_tls_provider();
    Client::builder()
        .user_agent(concat!("jobfit/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_TIMEOUT)
        // Redirects are followed by `open`. reqwest would drop only the headers that it knows to be
        // secret, and pass a key in any other header on to the next host.
        .redirect(redirect::Policy::none())
        // An idle connection belongs to the runtime that opened it, and this client outlives
        // runtimes.
        .pool_max_idle_per_host(0)
}

/// Makes `ring` the process's TLS provider, unless the host program chose its own.
#[allow(
    deprecated,
    reason = "ring lacks post-quantum key exchange, but builds in seconds on every platform"
)]
pub(crate) fn install_tls_provider() {
    let _ = rustls::crypto::ring::default_provider().install_default();
}

/// Sends `request` and follows the redirects that `follow` accepts. A redirect that is not followed
/// is returned as the response.
pub(crate) async fn open(
    request: RequestBuilder,
    follow: impl Fn(&Url) -> bool,
) -> reqwest::Result<Response> {
    let (client, request) = request.build_split();
    let mut request = request?;
    for _ in 0..MAX_REDIRECTS {
        let sent = request.try_clone();
        let response = execute(&client, request).await?;
        let next = sent.and_then(|sent| redirected(sent, &response));
        match next.filter(|next| follow(next.url())) {
            Some(next) => request = next,
            None => return Ok(response),
        }
    }
    execute(&client, request).await
}

/// Sends one request and logs its outcome. The log gets no header, body, credentials or query,
/// since any of them may hold a key.
async fn execute(client: &Client, request: Request) -> reqwest::Result<Response> {
    let origin = request.url().origin().ascii_serialization();
    let shown = format!("{} {origin}{}", request.method(), request.url().path());
    tracing::trace!("{shown}: sending");
    let start = Instant::now();
    let response = client.execute(request).await;
    let took = start.elapsed();
    match &response {
        Ok(response) => tracing::debug!("{shown}: {} in {took:.0?}", response.status()),
        Err(_) => tracing::debug!("{shown}: no reply in {took:.0?}"),
    }
    response
}

/// The request that a redirect asks for. Headers and bodies never leave the origin that they were
/// meant for.
fn redirected(mut request: Request, response: &Response) -> Option<Request> {
    let is_read = request.method() == Method::GET;
    match response.status().as_u16() {
        307 | 308 => {}
        301..=303 if is_read => {}
        _ => return None,
    }
    let location = response.headers().get(LOCATION)?.to_str().ok()?;
    let target = request.url().join(location).ok()?;
    if target.origin() != request.url().origin() {
        let no_less_private =
            target.scheme() == "https" || target.scheme() == request.url().scheme();
        if !(is_read && no_less_private) {
            return None;
        }
        request.headers_mut().clear();
    }
    *request.url_mut() = target;
    Some(request)
}

/// The limits and retries for requests to one service.
#[derive(Clone, Copy)]
pub(crate) struct CallPolicy<'a> {
    /// The service's name in errors.
    pub service: &'a str,
    pub timeout: Duration,
    pub max_bytes: usize,
    pub retries: usize,
    /// Whether to send the request again after this reply. For a write, return true only if the
    /// reply proves that nothing was saved.
    pub should_retry: fn(&Reply) -> bool,
}

impl CallPolicy<'_> {
    /// Sends `request` and reads the whole reply, retrying while `should_retry` says so. A reply of
    /// any status is `Ok`. A request that got no reply is an error, and is not retried.
    pub async fn send(&self, request: RequestBuilder) -> Result<Reply> {
        Ok(self.try_send(request, |_| true).await?)
    }

    /// Like [`CallPolicy::send`], for a caller that limits redirects or has to know whether a
    /// failed request was delivered.
    pub async fn try_send(
        &self,
        request: RequestBuilder,
        follow: impl Fn(&Url) -> bool + Copy,
    ) -> Result<Reply, NoReply> {
        if request.try_clone().is_none() {
            // The request is malformed, and sending it reports why.
            return self.send_once(request, follow).await;
        }
        let send_copy =
            || self.send_once(request.try_clone().expect("it was copied above"), follow);
        let classify = |sent: &Result<Reply, NoReply>| {
            let reply = sent.as_ref().ok()?;
            (self.should_retry)(reply).then(|| Transient {
                reason: format!("{} answered {}", self.service, reply.status),
                retry_after: reply.retry_after(),
            })
        };
        let policy = RetryPolicy {
            retries: self.retries,
            ..BACKOFF
        };
        policy.run(send_copy, classify).await
    }

    async fn send_once(
        &self,
        request: RequestBuilder,
        follow: impl Fn(&Url) -> bool,
    ) -> Result<Reply, NoReply> {
        let failed = |cause: reqwest::Error| {
            let delivery = match &cause {
                cause if cause.is_connect() || cause.is_builder() => Delivery::NeverSent,
                cause if cause.is_timeout() => Delivery::TimedOut,
                _ => Delivery::CutOff,
            };
            let error = failure(self.service, cause);
            NoReply { delivery, error }
        };
        let request = request.timeout(self.timeout);
        let mut response = open(request, follow).await.map_err(failed)?;
        let mut body = Vec::new();
        while let Some(part) = response.chunk().await.map_err(failed)? {
            body.extend_from_slice(&part);
            if body.len() > self.max_bytes {
                let limit = self.max_bytes >> 20;
                let message = format!("{} sent more than the limit of {limit} MB", self.service);
                let error = Error::new(ErrorKind::Service, message)
                    .with_hint("Check that the address is right.");
                return Err(NoReply {
                    delivery: Delivery::CutOff,
                    error,
                });
            }
        }
        Ok(Reply {
            url: response.url().clone(),
            status: response.status(),
            headers: response.headers().clone(),
            body,
        })
    }
}

/// Turns a transport error into a message without its URL, which may hold a key.
pub(crate) fn failure(service: &str, error: reqwest::Error) -> Error {
    let error = error.without_url();
    let root = std::iter::successors(error.source(), |&cause| cause.source()).last();
    if let Some(refusal) = root.and_then(|root| root.downcast_ref::<Error>()) {
        return refusal.clone();
    }
    let cause = if error.is_timeout() {
        "timed out".to_owned()
    } else {
        root.unwrap_or(&error).to_string()
    };
    let message = format!("cannot reach {service}: {cause}");
    Error::new(ErrorKind::Service, message)
        .with_hint("Check the address and your connection, then try again.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_server::{Response, TestServer};

    const CALL: CallPolicy = CallPolicy {
        service: "the shop",
        timeout: Duration::from_secs(60),
        max_bytes: 1 << 20,
        retries: 2,
        should_retry: |reply| reply.status == 429,
    };

    fn redirecting(status: u16, target: String) -> TestServer {
        TestServer::start(move |request| match request.path.as_str() {
            "/there" => Response::new(200, "arrived"),
            _ => Response::new(status, "").with_header("location", &target),
        })
    }

    fn with_keys(method: Method, server: &TestServer) -> RequestBuilder {
        let request = client().unwrap().request(method, server.url());
        request
            .bearer_auth("private")
            .header("x-any-key", "private")
    }

    async fn get(server: &TestServer) -> Result<Reply> {
        CALL.send(with_keys(Method::GET, server)).await
    }

    async fn post(server: &TestServer) -> Reply {
        let request = with_keys(Method::POST, server).body("order");
        CALL.send(request).await.unwrap()
    }

    #[tokio::test]
    async fn a_read_follows_to_another_host_without_its_headers() {
        let other = redirecting(302, "/there".to_owned());
        let first = redirecting(302, format!("{}/on", other.url()));
        assert_eq!(get(&first).await.unwrap().body, b"arrived");
        assert_eq!(other.requests().len(), 2);
        assert!(!format!("{:?}", other.requests()).contains("private"));
    }

    #[tokio::test]
    async fn a_write_follows_only_within_its_host() {
        let home = redirecting(307, "/there".to_owned());
        post(&home).await;
        let resent = &home.requests()[1];
        assert_eq!(resent.body, "order");
        assert_eq!(resent.headers["x-any-key"], "private");

        let away = redirecting(307, format!("{}/there", home.url()));
        assert_eq!(post(&away).await.status, 307);
        assert_eq!(home.requests().len(), 2);
    }

    #[tokio::test]
    async fn redirects_retries_and_sizes_are_bounded() {
        let circle = redirecting(302, "/again".to_owned());
        assert_eq!(get(&circle).await.unwrap().status, 302);
        assert_eq!(circle.requests().len(), MAX_REDIRECTS + 1);

        for (wait, requests) in [
            ("0", 3),
            ("3600", 1),
            ("Thu, 01 Jan 2015 00:00:00 GMT", 3),
            ("Fri, 01 Jan 2100 00:00:00 GMT", 1),
        ] {
            let busy =
                TestServer::start(move |_| Response::new(429, "").with_header("retry-after", wait));
            assert_eq!(get(&busy).await.unwrap().status, 429);
            assert_eq!(busy.requests().len(), requests);
        }

        let large = TestServer::start(|_| Response::new(200, vec![0; 2 << 20]));
        let error = get(&large).await.unwrap_err();
        assert_eq!(error.message(), "the shop sent more than the limit of 1 MB");
    }
}
