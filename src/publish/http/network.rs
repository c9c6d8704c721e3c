//! Where a request comes from, and whether it is meant for this server.

use std::net::{IpAddr, SocketAddr};

use axum::{
    extract::{ConnectInfo, OriginalUri, Request},
    http::{StatusCode, header},
};
use jobfit_base::error::{Error, Result};
use url::{Origin, Url};

use crate::{
    publish::{Config, quota::ClientAddress},
    system::web,
};

const FOREIGN_HOST: &str =
    "This server does not go by that Host. If it is yours, start it with --public-url.";
const FOREIGN_ORIGIN: &str =
    "Pages of that Origin may not call this server. If it is yours, add it with --allow-origin.";
const NO_PEER: &str =
    "The client's address is unknown. Serve the router with into_make_service_with_connect_info.";

/// The hosts, origins and proxy that the server accepts requests through.
pub(in crate::publish) struct Network {
    public_url: Option<Url>,
    origins: Vec<Origin>,
    trust_proxy: bool,
    pub(super) body_bytes: usize,
}

/// A request that has passed the checks.
#[derive(Clone)]
pub(super) struct CheckedRequest {
    pub client: ClientAddress,
    /// The server's address as this client knows it, ending in a slash.
    pub base: Url,
}

/// `text` as the address of a server, ending in a slash.
pub(super) fn base_url(text: &str) -> Result<Url> {
    let base = format!("{}/", text.trim_end_matches('/').trim_end_matches("/mcp"));
    match Url::parse(&base) {
        Ok(url) if matches!(url.scheme(), "http" | "https") && url.query().is_none() => Ok(url),
        _ => Err(Error::config(
            format!("`{text}` is not a web address"),
            "Write it as https://me.example.com.",
        )),
    }
}

impl Network {
    pub fn new(config: &Config) -> Result<Self> {
        let public_url = config.public_url.as_deref().map(base_url).transpose()?;
        let others = config.allowed_origins.iter().map(|origin| base_url(origin));
        let origins = others
            .chain(public_url.clone().map(Ok))
            .map(|url| Ok(url?.origin()))
            .collect::<Result<_>>()?;
        Ok(Self {
            public_url,
            origins,
            trust_proxy: config.trust_proxy,
            body_bytes: config.limits.body_bytes,
        })
    }

    pub(super) fn check_request(
        &self,
        request: &Request,
    ) -> Result<CheckedRequest, (StatusCode, &'static str)> {
        // Guards against DNS rebinding: a hostile page can point a name of its own at this machine,
        // so unknown names are refused. An IP address cannot be rebound.
        let public_name = self.public_url.as_ref().and_then(Url::domain);
        let is_ours = |host: &Url| {
            host.domain()
                .is_none_or(|name| name == "localhost" || Some(name) == public_name)
        };
        let host = web::requested_host(request)
            .filter(is_ours)
            .ok_or((StatusCode::FORBIDDEN, FOREIGN_HOST))?;
        let is_allowed = |origin: Url| {
            self.origins.contains(&origin.origin())
                || origin.origin() == host.origin()
                || web::is_loopback(&origin) && web::is_loopback(&host)
        };
        for origin in request.headers().get_all(header::ORIGIN) {
            let origin = origin.to_str().ok().and_then(|origin| origin.parse().ok());
            if !origin.is_some_and(is_allowed) {
                return Err((StatusCode::FORBIDDEN, FOREIGN_ORIGIN));
            }
        }
        let peer = request.extensions().get::<ConnectInfo<SocketAddr>>();
        let address = self.forwarded_for(request).or(peer.map(|peer| peer.ip()));
        let address = address.ok_or((StatusCode::INTERNAL_SERVER_ERROR, NO_PEER))?;
        let public_url = self.public_url.clone();
        Ok(CheckedRequest {
            client: ClientAddress::at(address),
            base: public_url.unwrap_or_else(|| with_mount_path(host, request)),
        })
    }

    /// The client's address in `X-Forwarded-For`, if the proxy is trusted. Only the last entry
    /// counts: our own proxy wrote it, and a client can invent the earlier ones.
    fn forwarded_for(&self, request: &Request) -> Option<IpAddr> {
        let headers = request.headers().get_all("x-forwarded-for");
        let header = headers.iter().next_back().filter(|_| self.trust_proxy)?;
        let last = header.to_str().ok()?.rsplit(',').next()?.trim();
        last.parse()
            .ok()
            .or_else(|| Some(last.parse::<SocketAddr>().ok()?.ip()))
    }
}

/// `host` with the path that a host program nested the router at.
fn with_mount_path(mut host: Url, request: &Request) -> Url {
    let original = request.extensions().get::<OriginalUri>();
    let whole = original.map_or("", |uri| uri.path()).trim_end_matches('/');
    let mount = whole.strip_suffix(request.uri().path().trim_end_matches('/'));
    host.set_path(&format!("{}/", mount.unwrap_or("")));
    host
}
