//! Where postings are fetched from: the public APIs of six job boards, and any other web page.
//!
//! A [`Board`] only builds requests and parses replies. [`Boards`] sends them, so that paging, size
//! limits and retries are the same for every service.

mod api;
mod ashby;
mod fields;
mod greenhouse;
mod lever;
mod link;
mod page;
mod smartrecruiters;
#[cfg(test)]
mod tests;
mod workable;
mod workday;

use jobfit_engine::posting::Advert;
use serde_json::Value;

use self::link::BoardLink;
pub(crate) use self::{
    api::{Boards, Incomplete, OpeningList},
    link::{embedded_id, is_posting_url},
    page::Fetched,
};

/// One employer's openings at one service. A board is saved as its [`Board::url`] and may be named
/// by a model, so an implementation must only ever address its service's own hosts.
pub(crate) trait Board: Send + Sync {
    /// The service's name, for errors.
    fn service(&self) -> &'static str;

    /// The canonical URL of the board's public page. [`BoardLink::recognise`] must turn it back
    /// into this board.
    fn url(&self) -> String;

    /// The scheme and host of the API.
    fn api_origin(&self) -> String;

    /// How many openings fill a page of the list. `None` if one reply holds them all.
    fn page_size(&self) -> Option<usize> {
        None
    }

    /// The service's cap on the length of a list, if it has one. A list of that length counts as
    /// incomplete.
    fn most_listed(&self) -> Option<usize> {
        None
    }

    /// The request for the page of the list that starts at entry `offset`.
    fn list_request(&self, offset: usize) -> ApiRequest;

    /// Parses one page of the list. Return `None`, never an empty page, if `reply` has another
    /// shape: an empty list would report every opening as closed.
    fn read_list(&self, reply: &Value) -> Option<ListPage>;

    /// The request for one opening, by its [`Opening::locator`].
    fn opening_request(&self, locator: &str) -> ApiRequest;

    /// Parses one opening. `None` if `reply` says that it has closed.
    fn read_opening(&self, reply: &Value, locator: &str) -> Option<Advert>;

    /// Whether an error reply with this body means that the opening has closed, for a service that
    /// does not answer 404.
    fn means_closed(&self, _refusal: &Value) -> bool {
        false
    }
}

/// A request to a board's API: a POST if it has a body, and a GET otherwise.
pub(crate) struct ApiRequest {
    /// The path and query, which follow [`Board::api_origin`].
    path: String,
    body: Option<Value>,
}

impl ApiRequest {
    fn get(path: String) -> Self {
        Self { path, body: None }
    }
}

/// One page of a board's list.
pub(crate) struct ListPage {
    /// An entry without a usable id is `None`, which marks the list as incomplete.
    entries: Vec<Option<Opening>>,
    /// How many the whole list has, if the service says.
    total: Option<usize>,
}

impl ListPage {
    /// Reads each of the array `jobs` with `opening`. `None` if `jobs` is not an array.
    fn read(
        jobs: &Value,
        total: Option<usize>,
        opening: impl Fn(&Value) -> Option<Opening>,
    ) -> Option<Self> {
        let entries = jobs.as_array()?.iter().map(opening).collect();
        Some(Self { entries, total })
    }
}

/// One entry of a board's list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Opening {
    /// Stays the same for as long as the opening is listed.
    pub id: String,
    /// What to pass to [`Board::opening_request`]. It is the id, except at Workday, where it is a
    /// path that changes with the title.
    pub locator: String,
    /// Its page at the service.
    pub url: String,
    /// What the list says of it. Some services leave the description out of the list.
    pub advert: Advert,
}

impl Opening {
    fn new(id: String, url: String, advert: Advert) -> Self {
        Self {
            locator: id.clone(),
            id,
            url,
            advert,
        }
    }
}
