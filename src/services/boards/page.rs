//! From any address to a posting or a board: through an API where one is known, or else as a web
//! page.

use std::{sync::Arc, time::Duration};

use jobfit_base::{
    error::{Error, ErrorKind, Result},
    text::regex,
};
use jobfit_engine::posting::Advert;
use url::Url;

use super::{
    Board, BoardLink, Boards,
    api::is_transient,
    link::{embedded, parse},
};
use crate::services::http::{CallPolicy, Reach};

const CALL: CallPolicy = CallPolicy {
    service: "the site",
    timeout: Duration::from_secs(30),
    max_bytes: jobfit_document::MAX_BYTES,
    retries: 2,
    should_retry: is_transient,
};
const PASTE_IT: &str = "Open it in a browser, and save the page or paste its text.";

/// A posting that is fetched and not yet read.
pub(crate) enum Fetched {
    Advert(Advert),
    Download(Download),
}

/// A page or a document.
pub(crate) struct Download {
    pub bytes: Vec<u8>,
    /// The encoding that the `Content-Type` header names.
    pub charset: Option<String>,
}

enum Destination {
    Board(BoardLink),
    /// A page, and the URL that it came from after redirects.
    WebPage(Url, Download),
}

impl Boards<'_> {
    /// Fetches the posting at `address`, through a board's API if it is on one. The address of a
    /// whole board is an error.
    pub async fn posting(&self, address: &str, reach: Reach) -> Result<Fetched> {
        let link = match visit(address, reach).await? {
            Destination::Board(link) => link,
            Destination::WebPage(url, page) => match embedded_opening(&url, &page) {
                Some(link) => link,
                None => return Ok(Fetched::Download(page)),
            },
        };
        let Some(locator) = link.opening else {
            let url = link.board.url();
            return Err(Error::invalid(
                "this is the address of a whole board, not of one posting",
                format!("Judge all its openings with `jobfit scan {url}` or the scan_boards tool."),
            ));
        };
        Ok(Fetched::Advert(self.advert(&*link.board, &locator).await?))
    }

    /// The board that `address` is on, or the one that the careers page there links to or embeds.
    pub async fn find(&self, address: &str, reach: Reach) -> Result<Arc<dyn Board>> {
        let boards = match visit(address, reach).await? {
            Destination::Board(link) => vec![link.board],
            Destination::WebPage(_, page) => {
                BoardLink::boards_in(&String::from_utf8_lossy(&page.bytes))
            }
        };
        match &boards[..] {
            [board] => Ok(board.clone()),
            [] => Err(Error::invalid(
                "the page shows no board of Greenhouse, Lever, Ashby, SmartRecruiters, Workable \
                 or Workday",
                "Open one of its jobs and give the address of the application form. `jobfit \
                 evaluate` reads single postings on any site.",
            )),
            [first, second, ..] => {
                let (first, second) = (first.url(), second.url());
                let hint = format!("Name the one that you mean, such as {first} or {second}.");
                Err(Error::invalid("the page links to several boards", hint))
            }
        }
    }
}

/// Follows `address` until it reaches a known board or a page.
async fn visit(address: &str, reach: Reach) -> Result<Destination> {
    let url = parse(address)?;
    if let Some(link) = BoardLink::of(&url) {
        return Ok(Destination::Board(link));
    }
    let site = url.host_str().unwrap_or(CALL.service);
    let call = CallPolicy {
        service: site,
        ..CALL
    };
    let is_no_board = |next: &Url| BoardLink::of(next).is_none();
    let reply = call.get(&url, reach, is_no_board).await?;
    if let Some(link) = reply.redirect().as_ref().and_then(BoardLink::of) {
        return Ok(Destination::Board(link));
    }
    let answered = format!("{site} answered with status {}", reply.status.as_u16());
    let (message, hint) = match reply.status.as_u16() {
        200..=299 => {
            let content_type = reply.header("content-type").unwrap_or_default();
            let charset = regex!(r#"(?i-u)charset\s*=\s*["']?([\w-]+)"#)
                .captures(content_type)
                .map(|found| found[1].to_owned());
            let bytes = reply.body;
            return Ok(Destination::WebPage(reply.url, Download { bytes, charset }));
        }
        404 | 410 => {
            let hint = "The posting may have closed. Check the address in a browser.";
            let message = format!("{answered}: there is no such page");
            return Err(Error::not_found(message, hint));
        }
        300..=399 => (
            format!("{site} redirects in a circle, or to a less secure address"),
            PASTE_IT,
        ),
        _ if is_transient(&reply) => (answered, "Try again later, or paste the posting's text."),
        _ => (
            format!("{answered}: it may show the page only to people"),
            PASTE_IT,
        ),
    };
    Err(Error::new(ErrorKind::Service, message).with_hint(hint))
}

/// The opening that a page's scripts would load from a board.
fn embedded_opening(url: &Url, page: &Download) -> Option<BoardLink> {
    let (id, service) = embedded(url)?;
    let board = BoardLink::boards_in(&String::from_utf8_lossy(&page.bytes))
        .into_iter()
        .find(|board| board.service() == service)?;
    Some(BoardLink {
        board,
        opening: Some(id),
    })
}
