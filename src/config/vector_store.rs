//! Which vector store is used, and where a Qdrant server is.

use jobfit_base::error::{Error, Result};
use url::Url;

use super::{Secret, sources::Sources};

const REST_PORT: u16 = 6333;
const GRPC_PORT: u16 = 6334;
const CLOUD_DOMAIN: &str = ".cloud.qdrant.io";
const DEFAULT_COLLECTION: &str = "jobfit";
const MAX_COLLECTION_BYTES: usize = 255;
/// Qdrant names a folder after each collection.
const NOT_IN_A_COLLECTION_NAME: &str = r#"<>:"/\|?*"#;

#[derive(Clone, Debug)]
pub(crate) enum VectorBackEnd {
    Sqlite,
    Qdrant(QdrantSettings),
}

#[derive(Clone, Debug)]
pub(crate) struct QdrantSettings {
    /// Only the scheme, host and gRPC port, so it is safe to show.
    pub address: String,
    pub api_key: Option<Secret>,
    pub collection: String,
}

pub(super) fn read(sources: &Sources) -> Result<VectorBackEnd> {
    let stores = [("sqlite", false), ("qdrant", true)];
    let wants_qdrant = sources.choice("JOBFIT_VECTOR_STORE", &stores)?;
    match (wants_qdrant, sources.text("QDRANT_URL")) {
        (Some(false), _) | (None, None) => Ok(VectorBackEnd::Sqlite),
        (Some(true), None) => Err(Error::config(
            "JOBFIT_VECTOR_STORE is `qdrant`, but QDRANT_URL is not set",
            "Set it to the server's address, such as http://localhost:6333.",
        )),
        (_, Some(url)) => Ok(VectorBackEnd::Qdrant(QdrantSettings {
            address: grpc_address(&url)?,
            api_key: api_key(sources)?,
            collection: collection(sources)?,
        })),
    }
}

/// Turns the address of the REST API or the dashboard into that of gRPC. Errors never show
/// `pasted`: it may hold a key.
fn grpc_address(pasted: &str) -> Result<String> {
    let malformed = || {
        let hint = "Write it like http://localhost:6333, or copy the endpoint from Qdrant Cloud.";
        Error::config("QDRANT_URL is not an http or https address", hint)
    };
    let pasted = pasted.to_lowercase();
    let (scheme, rest) = pasted
        .split_once("://")
        .map_or((None, &*pasted), |(scheme, rest)| (Some(scheme), rest));
    // Under a scheme that it does not know, the parser keeps an explicit port 80 or 443.
    let url = Url::parse(&format!("qdrant://{rest}")).map_err(|_| malformed())?;
    if !url.username().is_empty() || url.password().is_some() {
        let message = "QDRANT_URL holds a user name or password";
        let hint = "Put the key in QDRANT_API_KEY instead.";
        return Err(Error::config(message, hint));
    }
    let host = url::Host::parse(url.host_str().unwrap_or_default()).map_err(|_| malformed())?;
    let domain = match &host {
        url::Host::Domain(domain) => domain.as_str(),
        _ => "",
    };
    let tls = match scheme {
        Some("https") => true,
        Some("http") => domain.ends_with(CLOUD_DOMAIN),
        None => domain.contains('.'),
        Some(_) => return Err(malformed()),
    };
    let scheme = if tls { "https" } else { "http" };
    let port = url.port().filter(|&port| port != REST_PORT);
    Ok(format!("{scheme}://{host}:{}", port.unwrap_or(GRPC_PORT)))
}

fn api_key(sources: &Sources) -> Result<Option<Secret>> {
    let is_unfit = |c: char| !c.is_ascii() || c.is_ascii_control();
    match sources.secret("QDRANT_API_KEY") {
        Some(key) if key.expose().contains(is_unfit) => Err(Error::config(
            "QDRANT_API_KEY holds a line break or a character outside ASCII",
            "Copy the key again.",
        )),
        key => Ok(key),
    }
}

fn collection(sources: &Sources) -> Result<String> {
    let name = sources.text_or("QDRANT_COLLECTION_NAME", DEFAULT_COLLECTION);
    if name.len() > MAX_COLLECTION_BYTES
        || name.contains(|c: char| c.is_control() || NOT_IN_A_COLLECTION_NAME.contains(c))
    {
        return Err(Error::config(
            "QDRANT_COLLECTION_NAME is not a name that Qdrant takes",
            format!(
                "Use at most {MAX_COLLECTION_BYTES} bytes, and none of {NOT_IN_A_COLLECTION_NAME}."
            ),
        ));
    }
    Ok(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    const URL: (&str, &str) = ("QDRANT_URL", "localhost");

    fn back_end(values: &[(&str, &str)]) -> Result<VectorBackEnd> {
        read(&Sources::new(crate::config::owned(values), ".".into()))
    }

    #[test]
    fn a_pasted_address_becomes_the_grpc_one() {
        for case in [
            "http://localhost:6333 => http://localhost:6334",
            "HTTP://localhost:6333/dashboard#/collections => http://localhost:6334",
            "localhost:6333 => http://localhost:6334",
            "qdrant => http://qdrant:6334",
            "192.0.2.7:7000/ => http://192.0.2.7:7000",
            "http://[::1]:6333 => http://[::1]:6334",
            "vectors.example.com => https://vectors.example.com:6334",
            "http://vectors.example.com => http://vectors.example.com:6334",
            "https://vectors.example.com:443/?api_key=private => https://vectors.example.com:443",
            "https://a1.eu.cloud.qdrant.io => https://a1.eu.cloud.qdrant.io:6334",
            "http://a1.eu.cloud.qdrant.io:6333 => https://a1.eu.cloud.qdrant.io:6334",
        ] {
            let (pasted, address) = case.split_once(" => ").unwrap();
            assert_eq!(grpc_address(pasted).unwrap(), address);
        }
    }

    #[test]
    fn the_url_selects_qdrant_unless_sqlite_is_named() {
        assert!(matches!(back_end(&[]), Ok(VectorBackEnd::Sqlite)));
        assert!(
            matches!(back_end(&[URL]), Ok(VectorBackEnd::Qdrant(found)) if found.collection == "jobfit")
        );
        let told = back_end(&[URL, ("JOBFIT_VECTOR_STORE", "sqlite")]);
        assert!(matches!(told, Ok(VectorBackEnd::Sqlite)));
        let error = back_end(&[("JOBFIT_VECTOR_STORE", "qdrant")]).unwrap_err();
        assert!(error.message().contains("QDRANT_URL"));
    }

    #[test]
    fn a_bad_value_is_named_but_not_shown() {
        for (name, value) in [
            ("QDRANT_URL", "https://me:private@example.com"),
            ("QDRANT_URL", "ftp://private"),
            ("QDRANT_URL", "http://example.com:private"),
            ("QDRANT_URL", "http:///private"),
            ("QDRANT_API_KEY", "private\nkey"),
            ("QDRANT_API_KEY", "private…"),
            ("QDRANT_COLLECTION_NAME", "private/resumes"),
        ] {
            let error = back_end(&[URL, (name, value)]).unwrap_err().to_string();
            assert!(error.starts_with(name), "{error}");
            assert!(!error.contains("private"), "{error}");
        }
    }
}
