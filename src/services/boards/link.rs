//! Tells which board, and which opening on it, an address leads to.

use std::{path::Path, sync::Arc};

use jobfit_base::{
    error::{Error, Result},
    text::regex,
};
use url::Url;

use super::{Board, ashby, fields::segment, greenhouse, lever, smartrecruiters, workable, workday};
use crate::services::sources::is_url;

/// Takes a URL and its path's segments, and gives the board if the URL belongs to the service.
type Recogniser = fn(&Url, &[&str]) -> Option<BoardLink>;

const SERVICES: [Recogniser; 6] = [
    greenhouse::recognise,
    lever::recognise,
    ashby::recognise,
    smartrecruiters::recognise,
    workable::recognise,
    workday::recognise,
];

/// The parameters by which an employer's own page picks an opening from the board that it embeds.
const EMBEDDED: [(&str, &str); 2] = [("gh_jid", "Greenhouse"), ("ashby_jid", "Ashby")];

/// An address at a service that jobfit knows.
#[derive(Clone)]
pub(crate) struct BoardLink {
    pub board: Arc<dyn Board>,
    /// The opening's locator, unless the address is of the whole board.
    pub opening: Option<String>,
}

impl BoardLink {
    pub(super) fn new(board: impl Board + 'static, opening: Option<String>) -> Self {
        Self {
            board: Arc::new(board),
            opening,
        }
    }

    /// The board that `address` names, told from the address alone without any request.
    pub fn recognise(address: &str) -> Option<Self> {
        Self::of(&parse(address).ok()?)
    }

    pub(super) fn of(url: &Url) -> Option<Self> {
        let mut path: Vec<_> = url.path_segments()?.collect();
        path.retain(|segment| !segment.is_empty());
        SERVICES.iter().find_map(|recognise| recognise(url, &path))
    }

    /// The boards that a page links to or embeds, each once.
    pub(super) fn boards_in(html: &str) -> Vec<Arc<dyn Board>> {
        // Scripts escape the slashes of the addresses in them.
        let html = html.replace("\\/", "/").replace("&amp;", "&");
        let mut boards: Vec<Arc<dyn Board>> = Vec::new();
        for found in regex!(r#"//[A-Za-z0-9._-]+/[^\s"'<>\\)]+"#).find_iter(&html) {
            if let Some(Self { board, .. }) = Self::recognise(&format!("https:{}", found.as_str()))
                && boards
                    .iter()
                    .all(|known| !known.url().eq_ignore_ascii_case(&board.url()))
            {
                boards.push(board);
            }
        }
        boards
    }
}

/// Whether `source` names something to fetch rather than a file.
pub(crate) fn is_posting_url(source: &str) -> bool {
    let source = bare(source);
    let is_address = is_url(source)
        || !source.starts_with(['/', '\\']) && BoardLink::recognise(source).is_some();
    is_address && !Path::new(source).exists()
}

/// `address` without the angle brackets that mail and chat programs put around a link.
fn bare(address: &str) -> &str {
    address.trim().trim_start_matches('<').trim_end_matches('>')
}

/// `address` as a web URL. Browsers hide the scheme, so it may be missing.
pub(super) fn parse(address: &str) -> Result<Url> {
    let address = bare(address);
    let url = match regex!("^[A-Za-z][A-Za-z0-9+.-]*:[^0-9]").is_match(address) {
        true => Url::parse(address).ok(),
        false => Url::parse(&format!("https://{address}"))
            .ok()
            .filter(|url| {
                !address.starts_with(['/', '\\', '.'])
                    && url.host_str().is_some_and(|host| host.contains('.'))
            }),
    };
    let hint = "Copy the whole address from the browser; it starts with https://.";
    url.filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or_else(|| Error::invalid("this is not a web address", hint))
}

/// The id of the opening that an employer's own page embeds, and its service.
pub(super) fn embedded(url: &Url) -> Option<(String, &'static str)> {
    EMBEDDED
        .into_iter()
        .find_map(|(name, service)| Some((parameter(url, name)?, service)))
}

/// The id in an address like `https://acme.example/careers?gh_jid=41`, which does not name its
/// board.
pub(crate) fn embedded_id(address: &str) -> Option<String> {
    embedded(&parse(address).ok()?).map(|(id, _)| id)
}

/// The query parameter `name`, if it is safe to put in a path.
pub(super) fn parameter(url: &Url, name: &str) -> Option<String> {
    url.query_pairs()
        .find(|(key, _)| key == name)
        .and_then(|(_, value)| segment(&value))
}
