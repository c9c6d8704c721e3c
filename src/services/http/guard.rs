//! Keeps an address that a model supplied away from this machine and its network.
//!
//! An IP address in a URL is checked before each request. A name is checked inside the client's
//! resolver, so the addresses that pass are the very ones that are connected to, and a second
//! look-up cannot change them.

use std::{
    net::{IpAddr, SocketAddr},
    sync::LazyLock,
};

use jobfit_base::error::{Error, Result};
use reqwest::{
    Client, ClientBuilder,
    dns::{Addrs, Name, Resolve, Resolving},
};
use url::{Host, Url};

use super::{CallPolicy, Reply, address::is_public, build, builder, client};

/// Where a request may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// For an address that the user typed.
    Anywhere,
    /// For an address that a model supplied, which a stranger's text may have put there.
    PublicOnly,
}

impl CallPolicy<'_> {
    /// Reads `url`, and the redirects that `follow` accepts. Leaving `reach` at any step is an
    /// error.
    pub async fn get(&self, url: &Url, reach: Reach, follow: fn(&Url) -> bool) -> Result<Reply> {
        match reach {
            Reach::Anywhere => Ok(self.try_send(client()?.get(url.clone()), follow).await?),
            Reach::PublicOnly => self.get_guarded(guarded_client()?, url, follow).await,
        }
    }

    async fn get_guarded(
        &self,
        client: &Client,
        url: &Url,
        follow: fn(&Url) -> bool,
    ) -> Result<Reply> {
        check(url)?;
        let follow = |next: &Url| check(next).is_ok() && follow(next);
        let reply = self.try_send(client.get(url.clone()), follow).await?;
        if let Some(target) = reply.redirect() {
            check(&target)
                .map_err(|error| error.about(format_args!("{} redirects", self.service)))?;
        }
        Ok(reply)
    }
}

/// Refuses a URL with another scheme, credentials or a private IP address. Host names are left to
/// [`PublicOnly`]. Parsing has already turned spellings such as `0x7f.1` into plain addresses.
fn check(url: &Url) -> Result<()> {
    if !matches!(url.scheme(), "http" | "https") {
        let hint = "Give one that starts with https://.";
        return Err(Error::invalid("the address is not a web address", hint));
    }
    if !url.username().is_empty() || url.password().is_some() {
        let message = "the address holds a user name or password";
        return Err(Error::invalid(message, "Give it without them."));
    }
    let address = match url.host() {
        Some(Host::Ipv4(address)) => IpAddr::V4(address),
        Some(Host::Ipv6(address)) => IpAddr::V6(address),
        Some(Host::Domain(_)) | None => return Ok(()),
    };
    is_public(address).then_some(()).ok_or_else(not_public)
}

fn not_public() -> Error {
    Error::invalid(
        "the address is private or local, and a tool may fetch only from the public internet",
        "Pass the posting's text instead, or have the user give the address to `jobfit evaluate`.",
    )
}

fn guarded_client() -> Result<&'static Client> {
    static CLIENT: LazyLock<Result<Client>> =
        LazyLock::new(|| build(guarded(builder(), SystemResolver)));
    CLIENT.as_ref().map_err(Clone::clone)
}

fn guarded(builder: ClientBuilder, resolver: impl Resolve + 'static) -> ClientBuilder {
    // A proxy would look the name up again, unchecked, in a network of its own.
    builder.no_proxy().dns_resolver(PublicOnly(resolver))
}

/// Refuses a name unless all of its addresses are public.
struct PublicOnly<R>(R);

impl<R: Resolve> Resolve for PublicOnly<R> {
    fn resolve(&self, name: Name) -> Resolving {
        let resolving = self.0.resolve(name);
        Box::pin(async move {
            let addresses: Vec<SocketAddr> = resolving.await?.collect();
            if !addresses.iter().all(|address| is_public(address.ip())) {
                return Err(not_public().into());
            }
            Ok(Box::new(addresses.into_iter()) as Addrs)
        })
    }
}

struct SystemResolver;

impl Resolve for SystemResolver {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            Ok(Box::new(tokio::net::lookup_host((name.as_str().to_owned(), 0)).await?) as Addrs)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use jobfit_base::error::ErrorKind;

    use super::*;
    use crate::test_server::{Response, TestServer};

    const CALL: CallPolicy = CallPolicy {
        service: "the shop",
        timeout: Duration::from_secs(60),
        max_bytes: 1 << 20,
        retries: 0,
        should_retry: |_| false,
    };

    /// Gives every name these addresses.
    struct Answering(&'static [&'static str]);

    impl Resolve for Answering {
        fn resolve(&self, _: Name) -> Resolving {
            let socket = |address: &&str| SocketAddr::new(address.parse().unwrap(), 0);
            let addresses = self.0.iter().map(socket);
            Box::pin(async move { Ok(Box::new(addresses) as Addrs) })
        }
    }

    /// Through a guarded client in which only `public.test` bypasses the resolver, to stand in for
    /// a public host.
    async fn get(builder: ClientBuilder, url: &str) -> Result<Reply> {
        let builder = guarded(builder, Answering(&["127.0.0.1"]))
            .resolve("public.test", ([127, 0, 0, 1], 0).into());
        CALL.get_guarded(&builder.build().unwrap(), &url.parse().unwrap(), |_| true)
            .await
    }

    fn under(host: &str, server: &TestServer) -> String {
        server.url().replace("127.0.0.1", host)
    }

    #[test]
    fn odd_spellings_other_schemes_and_credentials_do_not_pass() {
        let refused = "http://2130706433 http://0x7f.1 http://0177.0.0.1 http://127.1. http://0 http://①⓪.0.0.1 \
            http://%31%30.0.0.1 http://[::ffff:a00:1] http://jobs.example@10.0.0.1 http://10.0.0.1\\@jobs.example \
            https://me:word@jobs.example https://me@jobs.example ftp://jobs.example file:///notes.txt";
        for url in refused.split_whitespace() {
            assert!(check(&url.parse().unwrap()).is_err(), "{url}");
        }
        assert!(check(&"https://jobs.example:8443/a?b=10.0.0.1".parse().unwrap()).is_ok());
    }

    #[tokio::test]
    async fn one_private_address_among_public_ones_refuses_the_name() {
        let resolve =
            |addresses| PublicOnly(Answering(addresses)).resolve("jobs.example".parse().unwrap());
        assert_eq!(resolve(&["11.0.0.1", "2600::1"]).await.unwrap().count(), 2);
        assert!(resolve(&["11.0.0.1", "fd00::1"]).await.is_err());
    }

    #[tokio::test]
    async fn a_local_server_is_not_reached_by_address_by_name_or_by_redirect() {
        let inside = TestServer::start(|_| Response::new(200, "private"));
        for target in [inside.url().to_owned(), under("inside.test", &inside)] {
            let location = target.clone();
            let outside = TestServer::start(move |request| match request.path.as_str() {
                "/" => Response::new(302, "").with_header("location", "/on"),
                _ => Response::new(302, "").with_header("location", &location),
            });
            for url in [target, under("public.test", &outside)] {
                let error = get(builder(), &url).await.unwrap_err();
                assert_eq!(error.kind(), ErrorKind::InvalidInput, "{error}");
                assert!(error.message().contains("private or local"), "{error}");
            }
            assert_eq!(outside.requests().len(), 2);
        }
        assert!(inside.requests().is_empty());
    }

    #[tokio::test]
    async fn a_proxy_is_not_used() {
        let [proxy, site] =
            ["proxy", "site"].map(|body| TestServer::start(move |_| Response::new(200, body)));
        let proxied = builder().proxy(reqwest::Proxy::all(proxy.url()).unwrap());
        let reply = get(proxied, &under("public.test", &site)).await.unwrap();
        assert_eq!(reply.body, b"site");
    }
}
