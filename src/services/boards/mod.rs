//! Where postings are fetched from: the public APIs of six job boards, and any other web page.
//!
//! A [`Board`] only words requests and reads replies. [`Boards`] sends them, so that paging, limits
//! and manners are the same for every service.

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

use self::link::Link;
pub(crate) use self::{
    api::{Boards, Gap, Listing},
    link::{embedded_id, is_posting_url},
    page::Fetched,
};

/// One employer's openings at one service. It holds nothing but names, so it can lead only to that
/// service's host.
pub(crate) trait Board: Send + Sync {
    /// The service's name, for errors.
    fn service(&self) -> &'static str;

    /// The board's public page, in one spelling, which [`Link::recognise`] turns back into this
    /// board.
    fn url(&self) -> String;

    /// The scheme and host of the API.
    fn api_origin(&self) -> String;

    /// How many openings fill a page of the list. `None` if one reply holds them all.
    fn page_size(&self) -> Option<usize> {
        None
    }

    /// The service lists no more than this many, whatever the board has.
    fn most_listed(&self) -> Option<usize> {
        None
    }

    /// Asks for the list, after its first `offset` entries.
    fn list_request(&self, offset: usize) -> Request;

    /// `None` if `reply` is not a list of this service. It is never taken for an empty one.
    fn read_list(&self, reply: &Value) -> Option<Page>;

    /// Asks for one opening.
    fn opening_request(&self, locator: &str) -> Request;

    /// `None` if `reply` says that the opening is not open.
    fn read_opening(&self, reply: &Value, locator: &str) -> Option<Advert>;

    /// Whether a refusal with this body means that the opening has closed.
    fn means_closed(&self, _refusal: &Value) -> bool {
        false
    }
}

/// A GET, or with a body a POST.
pub(crate) struct Request {
    /// With the query.
    path: String,
    body: Option<Value>,
}

impl Request {
    fn get(path: String) -> Self {
        Self { path, body: None }
    }
}

/// One reply's part of a list.
pub(crate) struct Page {
    /// `None` for an entry that names no opening.
    entries: Vec<Option<Opening>>,
    /// How many the whole list has, if the service says.
    total: Option<usize>,
}

/// One entry of a board's list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Opening {
    /// Stays the same for as long as the opening is listed.
    pub id: String,
    /// What the API knows it by: the id, or a path that follows the title.
    pub locator: String,
    /// Its page at the service.
    pub url: String,
    /// As much as the list says.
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
