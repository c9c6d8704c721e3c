//! Calls the boards' APIs, one request at a time for each host, and honours `Retry-After`.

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

use super::{ApiRequest, Board, ListPage, Opening, fields::distinct};
use crate::services::http::{self, CallPolicy, Reply};

/// A large board with all its texts takes some tens of megabytes, and Ashby more than ten seconds.
const CALL: CallPolicy = CallPolicy {
    service: "the board",
    timeout: Duration::from_secs(60),
    max_bytes: 64 << 20,
    retries: 2,
    should_retry: is_transient,
};
/// Stops the paging of a list that never ends.
const MOST_OPENINGS: usize = 10_000;

/// Whether the status means that the same request may succeed later.
pub(super) fn is_transient(reply: &Reply) -> bool {
    matches!(reply.status.as_u16(), 429 | 500 | 502..=504)
}

/// The client for job boards and web pages.
#[derive(Clone, Copy)]
pub(crate) struct Boards<'a> {
    /// Replaces the scheme and host of every API, for tests.
    pub base_url: Option<&'a str>,
}

/// What is known about one API host. It is locked for a whole call, retries included, so that one
/// `Retry-After` holds back every request to the host.
#[derive(Default)]
struct HostState {
    /// For each board's URL, the end of a `Retry-After` that was too long to wait for. Until then,
    /// requests fail without being sent.
    throttled_until: HashMap<String, Instant>,
}

impl HostState {
    /// Waits until no other request to `origin` is running. The lock is process-wide, because hosts
    /// limit requests by IP address.
    async fn lock(origin: &str) -> OwnedMutexGuard<Self> {
        static HOSTS: Mutex<BTreeMap<String, Arc<tokio::sync::Mutex<HostState>>>> =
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
pub(crate) struct OpeningList {
    pub openings: Vec<Opening>,
    /// Set if the board may have more openings. One that is missing from such a list must not be
    /// taken for closed.
    pub gap: Option<Incomplete>,
}

/// Why a list is not whole.
#[derive(Debug)]
pub(crate) enum Incomplete {
    /// A page after the first could not be fetched.
    Failed(Error),
    /// The service listed fewer openings than it has.
    Withheld,
}

impl Boards<'_> {
    /// Fetches every page of the list. This fails only if the first page does; a later failure
    /// gives a partial list with its `gap` set.
    pub async fn list(&self, board: &dyn Board) -> Result<OpeningList> {
        let (mut listing, mut positions) = (OpeningList::default(), HashMap::new());
        let (mut offset, mut total) = (0, None);
        let reached_the_end = loop {
            let page = match self.page(board, offset).await {
                Ok(page) => page,
                Err(error) if offset == 0 => return Err(error),
                Err(error) => {
                    listing.gap = Some(Incomplete::Failed(error));
                    return Ok(listing);
                }
            };
            // Workday says how many it has on the first page, and 0 on the others.
            total = total.max(page.total.filter(|&total| total > 0));
            let (entries, known) = (page.entries.len(), positions.len());
            offset += entries;
            for entry in page.entries {
                match entry {
                    Some(opening) => listing.add(opening, &mut positions),
                    None => listing.gap = Some(Incomplete::Withheld),
                }
            }
            let is_last =
                |size| total.map_or(entries < size, |total| offset >= total || entries == 0);
            if board.page_size().is_none_or(is_last) {
                break true;
            }
            if positions.len() == known || offset >= MOST_OPENINGS {
                break false;
            }
        };
        let found = listing.openings.len();
        // An opening on two pages shows that the list shifted while it was read, so another one may
        // have been skipped.
        let has_moved = board.page_size().is_some() && found < offset;
        if !reached_the_end
            || has_moved
            || total.is_some_and(|total| found < total)
            || board.most_listed() == Some(found)
        {
            listing.gap = Some(Incomplete::Withheld);
        }
        Ok(listing)
    }

    async fn page(&self, board: &dyn Board, offset: usize) -> Result<ListPage> {
        let Some(reply) = self.ask(board, board.list_request(offset)).await? else {
            let message = format!("{} has no such board", board.service());
            let hint = "Check the address; the employer may have moved to another service.";
            return Err(Error::not_found(message, hint));
        };
        board.read_list(&reply).ok_or_else(|| not_understood(board))
    }

    /// Fetches one opening in full. If it has closed, the error is `ErrorKind::NotFound`.
    pub async fn advert(&self, board: &dyn Board, locator: &str) -> Result<Advert> {
        let reply = self.ask(board, board.opening_request(locator)).await?;
        let advert = reply.and_then(|reply| board.read_opening(&reply, locator));
        advert.ok_or_else(|| {
            let what = "does not list this opening: it has closed, or the address is wrong";
            let hint = format!("`jobfit scan {}` shows what is open.", board.url());
            Error::not_found(format!("{} {what}", board.service()), hint)
        })
    }

    /// Sends `request` and parses the reply. `None` means that the board or opening does not exist.
    async fn ask(&self, board: &dyn Board, request: ApiRequest) -> Result<Option<Value>> {
        let (origin, service) = (board.api_origin(), board.service());
        let mut host = HostState::lock(&origin).await;
        if let Some(end) = host.throttled_until.get(&board.url())
            && let Some(wait) = end.checked_duration_since(Instant::now())
        {
            tracing::debug!("{service} asked to be left alone for {wait:.0?} more");
            return Err(busy(board, Some(wait)));
        }

        let url = format!("{}{}", self.base_url.unwrap_or(&origin), request.path);
        let request = match &request.body {
            Some(body) => http::client()?.post(url).json(body),
            None => http::client()?.get(url),
        };
        // Redirects are not followed, so a request reaches only the service's own host, even if a
        // model named the board.
        let call = CallPolicy { service, ..CALL };
        let request = request.header(ACCEPT, "application/json");
        let reply = call.try_send(request, |_| false).await?;

        let wait = reply.retry_after().filter(|_| is_transient(&reply));
        host.throttled_until
            .extend(wait.and_then(|wait| Some((board.url(), Instant::now().checked_add(wait)?))));
        match (reply.status, serde_json::from_slice::<Value>(&reply.body)) {
            (StatusCode::OK, Ok(body)) => Ok(Some(body)),
            (StatusCode::OK, Err(_)) => Err(not_understood(board)),
            (StatusCode::NOT_FOUND | StatusCode::GONE, _) => Ok(None),
            (_, Ok(refusal)) if board.means_closed(&refusal) => Ok(None),
            (status, _) if status == StatusCode::TOO_MANY_REQUESTS || wait.is_some() => {
                Err(busy(board, wait))
            }
            (status, _) => {
                let hint = "Try again later; if it lasts, check that the board opens in a browser.";
                Err(failure(board, &format!("answered {status}"), hint))
            }
        }
    }
}

impl OpeningList {
    /// Adds `opening`, or only its locations if its id is listed already. `positions` maps each id
    /// to its index in the list.
    fn add(&mut self, opening: Opening, positions: &mut HashMap<String, usize>) {
        let position = *positions
            .entry(opening.id.clone())
            .or_insert(self.openings.len());
        match self.openings.get_mut(position) {
            Some(Opening { advert, .. }) => {
                let all = advert.locations.drain(..).chain(opening.advert.locations);
                advert.locations = distinct(all.map(Some));
            }
            None => self.openings.push(opening),
        }
    }
}

fn failure(board: &dyn Board, what: &str, hint: &str) -> Error {
    Error::new(ErrorKind::Service, format!("{} {what}", board.service())).with_hint(hint)
}

fn not_understood(board: &dyn Board) -> Error {
    let hint = "It may be down for maintenance or checking for bots. Try again later.";
    failure(board, "sent something other than its jobs", hint)
}

fn busy(board: &dyn Board, wait: Option<Duration>) -> Error {
    let minutes = |wait: Duration| count(wait.as_secs().div_ceil(60).max(1) as usize, "minute");
    let wait = wait.map_or("a few minutes".to_owned(), minutes);
    let hint = format!("Try again in {wait}.");
    failure(board, "is getting too many requests", &hint)
}
