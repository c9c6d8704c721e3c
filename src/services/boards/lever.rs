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
        ApiRequest::get(format!(
            "/v0/postings/{}?mode=json&skip={offset}&limit={PAGE_SIZE}",
            self.name
        ))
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
        // A heading of their own keeps these from being read as the end of the last list.
        let closing = [
            ("Compensation", "salaryDescription"),
            ("Additional information", "additional"),
        ];
        let closing = closing
            .into_iter()
            .filter_map(|(heading, name)| section(Some(heading), &job[name]));
        Advert {
            title: line(&job["text"]),
            company: fields::company_from(&self.name),
            locations: fields::distinct(places.map(line)),
            workplace: fields::workplace(&job["workplaceType"]),
            employment_type: line(&categories["commitment"]),
            pay: fields::pay(&job["salaryRange"], ["min", "max", "currency", "interval"]),
            description: intro
                .into_iter()
                .chain(items(&job["lists"]).iter().filter_map(list))
                .chain(closing)
                .collect(),
        }
    }
}

/// One of a job's `lists`. Lever sends its `<li>` items without the `<ul>` around them.
fn list(list: &Value) -> Option<AdvertSection> {
    let bare = section(line(&list["text"]).as_deref(), &list["content"])?;
    Some(AdvertSection {
        html: format!("<ul>{}</ul>", bare.html),
        ..bare
    })
}
