//! Somewhere for a test to keep resumes in Qdrant: a double, or the server in `QDRANT_URL`. Unit
//! tests use it too.

mod collection;
mod double;
mod filter;

use std::{net::SocketAddr, thread};

use tokio::net::TcpSocket;

pub use self::double::Double;

/// An address that refuses connections for as long as this lives.
pub struct ClosedPort(TcpSocket);

impl ClosedPort {
    pub fn new() -> Self {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(SocketAddr::from(([127, 0, 0, 1], 0))).unwrap();
        Self(socket)
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.0.local_addr().unwrap())
    }
}

/// The settings for a collection that does not exist yet.
#[derive(Clone)]
pub struct Place {
    pub url: String,
    pub api_key: String,
    pub collection: String,
}

impl Place {
    pub fn settings(&self) -> [(&'static str, &str); 3] {
        [
            ("QDRANT_URL", &self.url),
            ("QDRANT_API_KEY", &self.api_key),
            ("QDRANT_COLLECTION_NAME", &self.collection),
        ]
    }

    /// A client of the test's own, to look behind jobfit's back.
    pub fn client(&self) -> qdrant_client::Qdrant {
        let key = Some(self.api_key.clone()).filter(|key| !key.is_empty());
        let config = qdrant_client::Qdrant::from_url(&self.url.replace(":6333", ":6334"));
        config
            .skip_compatibility_check()
            .api_key(key)
            .timeout(60u64)
            .build()
            .unwrap()
    }
}

/// A real server's collection is removed afterwards.
pub enum TestQdrant {
    Double(Double),
    Real(Place),
}

impl TestQdrant {
    pub fn double() -> Self {
        Self::Double(Double::start())
    }

    /// `QDRANT_URL` needs a scheme and a port here.
    pub fn real() -> Self {
        Self::Real(Place {
            url: std::env::var("QDRANT_URL").expect("QDRANT_URL names a server"),
            api_key: std::env::var("QDRANT_API_KEY").unwrap_or_default(),
            collection: format!("jobfit-test-{:016x}", fastrand::u64(..)),
        })
    }

    pub fn place(&self) -> &Place {
        match self {
            Self::Double(double) => &double.place,
            Self::Real(place) => place,
        }
    }
}

impl Drop for TestQdrant {
    fn drop(&mut self) {
        if let Self::Real(place) = self {
            // On its own thread, since the test may be inside a runtime.
            let remove = || {
                let (runtime, client) = (runtime(), place.client());
                let names = [
                    place.collection.clone(),
                    format!("{}-pools", place.collection),
                ];
                names
                    .iter()
                    .all(|name| runtime.block_on(client.delete_collection(name)).is_ok())
            };
            let removed = thread::scope(|scope| scope.spawn(remove).join().unwrap());
            assert!(
                removed || thread::panicking(),
                "{} was left behind",
                place.collection
            );
        }
    }
}

fn runtime() -> tokio::runtime::Runtime {
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap()
}
