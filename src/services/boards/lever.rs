//! Lever. The list is paged and holds the texts; the requirements are in `lists`, outside the
//! description.

use jobfit_engine::posting::{Advert, AdvertSection};
use serde_json::Value;
use url::Url;

use super::{
    ApiRequest, Board, BoardLink, ListPage, Opening,
    fields::{self, items, line, section, segment},
};

const PAGE_SIZE: usize = 100;

struct Lever {
    name: String,
    /// "lever.co", or "eu.lever.co" for a European board.
    domain: &'static str,
}

pub(super) fn recognise(url: &Url, path: &[&str]) -> Option<BoardLink> {
    let (subdomain, domain) = url.domain()?.split_once('.')?;
    let domain = ["lever.co", "eu.lever.co"]
        .into_iter()
        .find(|known| *known == domain)?;
    let (("jobs", [name, rest @ ..]) | ("api", ["v0", "postings", name, rest @ ..])) =
        (subdomain, path)
    else {
        return None;
    };
    let (name, id) = (segment(name)?, rest.first().copied().and_then(segment));
    Some(BoardLink::new(Lever { name, domain }, id))
}

impl Board for Lever {
    fn service(&self) -> &'static str {
        "Lever"
    }

    fn url(&self) -> String {
        format!("https://jobs.{}/{}", self.domain, self.name)
    }

    fn api_origin(&self) -> String {
        format!("https://api.{}", self.domain)
    }

    fn page_size(&self) -> Option<usize> {
        Some(PAGE_SIZE)
    }

    fn list_request(&self, offset: usize) -> ApiRequest {
        let query = format!("mode=json&skip={offset}&limit={PAGE_SIZE}");
        ApiRequest::get(format!("/v0/postings/{}?{query}", self.name))
    }

    fn read_list(&self, reply: &Value) -> Option<ListPage> {
        let opening = |job: &Value| {
            let id = fields::id(&job["id"])?;
            let url = format!("{}/{id}", self.url());
            Some(Opening::new(id, url, self.advert(job)))
        };
        ListPage::read(reply, None, opening)
    }

    fn opening_request(&self, id: &str) -> ApiRequest {
        ApiRequest::get(format!("/v0/postings/{}/{id}", self.name))
    }

    fn read_opening(&self, reply: &Value, _: &str) -> Option<Advert> {
        Some(self.advert(reply))
    }
}

impl Lever {
    fn advert(&self, job: &Value) -> Advert {
        let categories = &job["categories"];
        let places = [&categories["location"]]
            .into_iter()
            .chain(items(&categories["allLocations"]));
        let intro =
            section(None, &job["description"]).or_else(|| section(None, &job["descriptionPlain"]));
        let mut description = Vec::from_iter(intro);
        description.extend(items(&job["lists"]).iter().filter_map(list));
        // A heading of their own keeps these from being read as the end of the last list.
        description.extend(section(Some("Compensation"), &job["salaryDescription"]));
        description.extend(section(Some("Additional information"), &job["additional"]));
        Advert {
            title: line(&job["text"]),
            company: fields::company_from(&self.name),
            locations: fields::distinct(places.map(line)),
            workplace: fields::workplace(&job["workplaceType"]),
            employment_type: line(&categories["commitment"]),
            pay: fields::pay(&job["salaryRange"], ["min", "max", "currency", "interval"]),
            description,
        }
    }
}

/// One of a job's `lists`. Lever sends its `<li>` items without the `<ul>` around them.
fn list(list: &Value) -> Option<AdvertSection> {
    let mut list = section(line(&list["text"]).as_deref(), &list["content"])?;
    list.html = format!("<ul>{}</ul>", list.html);
    Some(list)
}
