//! What jobfit's HTTP servers share: listening, and telling whether a request is really meant for
//! them.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::{
    Router,
    extract::Request,
    http::{HeaderMap, HeaderValue, header},
    serve::ListenerExt,
};
use jobfit_base::error::{Error, Result};
use tokio::net::TcpListener;
use url::{Host, Url};

/// Resolves the value of `--listen`: `HOST:PORT`, or a bare port on loopback.
pub(crate) async fn resolve(address: &str) -> Result<SocketAddr> {
    if let Ok(port) = address.parse::<u16>() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let found = tokio::net::lookup_host(address).await.ok();
    found.and_then(|mut found| found.next()).ok_or_else(|| {
        let message = format!("`{address}` is not an address");
        Error::invalid(message, "Write it as 127.0.0.1:8080.")
    })
}

/// Binds `address`. The returned address has the real port if port 0 was asked for.
pub(crate) async fn listen(address: SocketAddr) -> Result<(TcpListener, SocketAddr)> {
    let refused = |cause| {
        let message = format!("cannot listen on {address}: {cause}");
        Error::invalid(message, "Choose another port with --listen.")
    };
    let listener = TcpListener::bind(address).await.map_err(refused)?;
    let bound = listener.local_addr().map_err(refused)?;
    Ok((listener, bound))
}

/// Serves until the process is told to stop.
pub(crate) async fn serve(listener: TcpListener, router: Router) -> Result<()> {
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let service = router.into_make_service_with_connect_info::<SocketAddr>();
    tokio::select! {
        served = axum::serve(listener, service) => served.map_err(Error::internal),
        () = shutdown_signal() => Ok(()),
    }
}

/// Waits for SIGTERM or Ctrl-C. They are handled explicitly because the first process in a
/// container gets no default handlers.
async fn shutdown_signal() {
    #[cfg(unix)]
    if let Ok(mut terminate) =
        tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())
    {
        return tokio::select! { _ = terminate.recv() => {}, _ = tokio::signal::ctrl_c() => {} };
    }
    let _ = tokio::signal::ctrl_c().await;
}

/// The host and port that a request was addressed to, as an `http` URL.
pub(crate) fn requested_host(request: &Request) -> Option<Url> {
    let authority = request.uri().authority().map(|own| own.as_str());
    let host = header(request.headers(), "host").or(authority)?;
    Url::parse(&format!("http://{host}"))
        .ok()
        .filter(|_| !host.contains(['@', '/', '\\', '?', '#']))
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => IpAddr::V6(address).to_canonical().is_loopback(),
        None => false,
    }
}

pub(crate) fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// Stops a browser from sniffing the content type or sending this address to other sites. `policy`
/// is the Content-Security-Policy.
pub(crate) fn add_security_headers(headers: &mut HeaderMap, policy: &'static str) {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
    ] {
        headers.insert(name, HeaderValue::from_static(value));
    }
}
