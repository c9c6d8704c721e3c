//! Calls the boards' APIs: one request at a time for each host, and none before a board is ready
//! for it.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use jobfit_base::{
    error::{Error, ErrorKind, Result},
    text::count,
};
use jobfit_engine::posting::Advert;
use reqwest::{StatusCode, header::ACCEPT};
use serde_json::Value;
use tokio::sync::OwnedMutexGuard;

use super::{Board, Opening, Request, fields::distinct};
use crate::services::http::{self, Call, Reply};

/// A large board with all its texts takes some tens of megabytes, and Ashby more than ten seconds.
const CALL: Call = Call {
    service: "the board",
    timeout: Duration::from_secs(60),
    max_bytes: 64 << 20,
    retries: 2,
    should_retry: is_passing_fault,
};
/// Ends a list that never does.
const MOST_OPENINGS: usize = 10_000;

pub(super) fn is_passing_fault(reply: &Reply) -> bool {
    matches!(reply.status.as_u16(), 429 | 500 | 502..=504)
}

/// The way to every board and page.
#[derive(Clone, Copy)]
pub(crate) struct Boards<'a> {
    /// Stands in for the origin of every API.
    pub base_url: Option<&'a str>,
}

/// Held for a whole call, pauses included, so that one `Retry-After` holds back every request to
/// the host.
#[derive(Default)]
struct Host {
    /// By a board's URL, the end of a pause that was too long to sit through.
    resting_until: HashMap<String, Instant>,
}

impl Host {
    /// Waits for the host at `origin` to be free. The whole process takes turns, as it shares one
    /// address.
    async fn turn(origin: &str) -> OwnedMutexGuard<Self> {
        static HOSTS: Mutex<BTreeMap<String, Arc<tokio::sync::Mutex<Host>>>> =
            Mutex::new(BTreeMap::new());
        let host = HOSTS
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(origin.to_owned())
            .or_default()
            .clone();
        host.lock_owned().await
    }
}

/// A board's openings, each once.
#[derive(Debug, Default)]
pub(crate) struct Listing {
    pub openings: Vec<Opening>,
    /// Why there may be more. An opening that is absent from such a list may still be open.
    pub gap: Option<Gap>,
}

/// Why a list is not whole.
#[derive(Debug)]
pub(crate) enum Gap {
    /// A later page did not come.
    Failed(Error),
    /// The service gave fewer than it has.
    Withheld,
}

impl Boards<'_> {
    /// Every page of the list. It is an error only if not even the first one came.
    pub async fn list(&self, board: &dyn Board) -> Result<Listing> {
        let (mut listing, mut places) = (Listing::default(), HashMap::new());
        let (mut offset, mut total) = (0, None);
        let reached_the_end = loop {
            let page = self
                .ask(board, board.list_request(offset))
                .await
                .and_then(|reply| {
                    board
                        .read_list(&reply.ok_or_else(|| no_board(board))?)
                        .ok_or_else(|| not_understood(board))
                });
            let page = match page {
                Ok(page) => page,
                Err(error) if offset == 0 => return Err(error),
                Err(error) => {
                    return Ok(Listing {
                        gap: Some(Gap::Failed(error)),
                        ..listing
                    });
                }
            };
            // Workday says how many it has on the first page, and 0 on the others.
            total = total.max(page.total.filter(|&total| total > 0));
            let (entries, known) = (page.entries.len(), places.len());
            offset += entries;
            for entry in page.entries {
                match entry {
                    Some(opening) => listing.add(opening, &mut places),
                    None => listing.gap = Some(Gap::Withheld),
                }
            }
            let is_last =
                |size| total.map_or(entries < size, |total| offset >= total || entries == 0);
            if board.page_size().is_none_or(is_last) {
                break true;
            }
            if places.len() == known || offset >= MOST_OPENINGS {
                break false;
            }
        };
        let found = listing.openings.len();
        // An opening that is on two pages shows that the list moved, and so another may be on none.
        let has_moved = board.page_size().is_some() && found < offset;
        if !reached_the_end
            || has_moved
            || total.is_some_and(|total| found < total)
            || board.most_listed() == Some(found)
        {
            listing.gap = Some(Gap::Withheld);
        }
        Ok(listing)
    }

    /// One opening in full. One that has closed is `ErrorKind::NotFound`.
    pub async fn advert(&self, board: &dyn Board, locator: &str) -> Result<Advert> {
        let reply = self.ask(board, board.opening_request(locator)).await?;
        reply
            .and_then(|reply| board.read_opening(&reply, locator))
            .ok_or_else(|| {
                Error::not_found(
                    format!(
                        "{} does not list this opening: it has closed, or the address is wrong",
                        board.service()
                    ),
                    format!("`jobfit scan {}` shows what is open.", board.url()),
                )
            })
    }

    /// The reply, or `None` if there is no such thing.
    async fn ask(&self, board: &dyn Board, request: Request) -> Result<Option<Value>> {
        let origin = board.api_origin();
        let mut host = Host::turn(&origin).await;
        if let Some(wait) = host
            .resting_until
            .get(&board.url())
            .and_then(|end| end.checked_duration_since(Instant::now()))
        {
            return Err(busy(board, Some(wait)));
        }

        let url = format!("{}{}", self.base_url.unwrap_or(&origin), request.path);
        let request = match &request.body {
            Some(body) => http::client()?.post(url).json(body),
            None => http::client()?.get(url),
        };
        // With no redirect, a request reaches only the service's own host, whoever named the board.
        let call = Call {
            service: board.service(),
            ..CALL
        };
        let reply = call
            .try_send(request.header(ACCEPT, "application/json"), |_| false)
            .await?;

        let wait = reply.retry_after().filter(|_| is_passing_fault(&reply));
        host.resting_until
            .extend(wait.and_then(|wait| Some((board.url(), Instant::now().checked_add(wait)?))));
        match (reply.status, serde_json::from_slice::<Value>(&reply.body)) {
            (StatusCode::OK, Ok(body)) => Ok(Some(body)),
            (StatusCode::OK, Err(_)) => Err(not_understood(board)),
            (StatusCode::NOT_FOUND | StatusCode::GONE, _) => Ok(None),
            (_, Ok(refusal)) if board.means_closed(&refusal) => Ok(None),
            (status, _) if status == StatusCode::TOO_MANY_REQUESTS || wait.is_some() => {
                Err(busy(board, wait))
            }
            (status, _) => Err(Error::new(
                ErrorKind::Service,
                format!("{} answered {status}", board.service()),
            )
            .with_hint("Try again later; if it lasts, check that the board opens in a browser.")),
        }
    }
}

impl Listing {
    /// A second entry for an opening adds only its places. `places` says where in the list each id
    /// stands.
    fn add(&mut self, opening: Opening, places: &mut HashMap<String, usize>) {
        let place = *places
            .entry(opening.id.clone())
            .or_insert(self.openings.len());
        match self.openings.get_mut(place) {
            Some(Opening { advert, .. }) => {
                advert.locations = distinct(
                    advert
                        .locations
                        .drain(..)
                        .chain(opening.advert.locations)
                        .map(Some),
                );
            }
            None => self.openings.push(opening),
        }
    }
}

fn no_board(board: &dyn Board) -> Error {
    Error::not_found(
        format!("{} has no such board", board.service()),
        "Check the address; the employer may have moved to another service.",
    )
}

fn not_understood(board: &dyn Board) -> Error {
    Error::new(
        ErrorKind::Service,
        format!("{} sent something other than its jobs", board.service()),
    )
    .with_hint("It may be down for maintenance or checking for bots. Try again later.")
}

fn busy(board: &dyn Board, wait: Option<Duration>) -> Error {
    let minutes = |wait: Duration| count(wait.as_secs().div_ceil(60).max(1) as usize, "minute");
    Error::new(
        ErrorKind::Service,
        format!("{} is getting too many requests", board.service()),
    )
    .with_hint(format!(
        "Try again in {}.",
        wait.map_or("a few minutes".to_owned(), minutes)
    ))
}
