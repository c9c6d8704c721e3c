//! Greenhouse. One reply holds the whole board with its texts, as escaped HTML.

use jobfit_engine::posting::{Advert, Pay};
use serde_json::Value;
use url::Url;

use super::{
    ApiRequest, Board, BoardLink, ListPage, Opening,
    fields::{self, count, items, line, section, segment},
    link::parameter,
};

struct Greenhouse {
    name: String,
    in_europe: bool,
}

pub(super) fn recognise(url: &Url, path: &[&str]) -> Option<BoardLink> {
    let subdomain = url.domain()?.strip_suffix(".greenhouse.io")?;
    let (name, id) = match (subdomain.trim_end_matches(".eu"), path) {
        ("boards" | "job-boards", ["embed", ..]) => {
            (parameter(url, "for")?, parameter(url, "token"))
        }
        ("boards" | "job-boards", [name, "jobs", id, ..])
        | ("boards-api" | "api", ["v1", "boards", name, "jobs", id, ..]) => {
            (segment(name)?, segment(id))
        }
        ("boards" | "job-boards", [name, ..])
        | ("boards-api" | "api", ["v1", "boards", name, ..]) => {
            (segment(name)?, parameter(url, "gh_jid"))
        }
        _ => return None,
    };
    let in_europe = subdomain.ends_with(".eu");
    Some(BoardLink::new(Greenhouse { name, in_europe }, id))
}

impl Board for Greenhouse {
    fn service(&self) -> &'static str {
        "Greenhouse"
    }

    fn url(&self) -> String {
        let region = if self.in_europe { ".eu" } else { "" };
        format!("https://job-boards{region}.greenhouse.io/{}", self.name)
    }

    /// This host serves European boards too.
    fn api_origin(&self) -> String {
        "https://boards-api.greenhouse.io".to_owned()
    }

    fn list_request(&self, _: usize) -> ApiRequest {
        let path = format!("/v1/boards/{}/jobs", self.name);
        ApiRequest::get(path + "?content=true&pay_transparency=true")
    }

    fn read_list(&self, reply: &Value) -> Option<ListPage> {
        let opening = |job: &Value| {
            let id = fields::id(&job["id"])?;
            // `absolute_url` may be the employer's own page, which does not name the board.
            let url = format!("{}/jobs/{id}", self.url());
            Some(Opening::new(id, url, self.advert(job)))
        };
        ListPage::read(&reply["jobs"], count(&reply["meta"]["total"]), opening)
    }

    fn opening_request(&self, id: &str) -> ApiRequest {
        let path = format!("/v1/boards/{}/jobs/{id}", self.name);
        ApiRequest::get(path + "?pay_transparency=true")
    }

    fn read_opening(&self, reply: &Value, _: &str) -> Option<Advert> {
        Some(self.advert(reply))
    }
}

impl Greenhouse {
    fn advert(&self, job: &Value) -> Advert {
        let workplace = fields::workplace(&job["location"]["name"]);
        let offices = items(&job["offices"])
            .iter()
            .map(|office| line(&office["location"]).or(line(&office["name"])));
        // Where the location is only "Hybrid" or the like, the offices say where.
        let locations = line(&job["location"]["name"]).into_iter().map(Some);
        Advert {
            title: line(&job["title"]),
            company: line(&job["company_name"]).or_else(|| fields::company_from(&self.name)),
            locations: fields::distinct(locations.chain(offices.filter(|_| workplace.is_some()))),
            workplace,
            employment_type: None,
            pay: items(&job["pay_input_ranges"]).iter().find_map(pay),
            description: section(None, &job["content"]).into_iter().collect(),
        }
    }
}

fn pay(range: &Value) -> Option<Pay> {
    let names = ["min_cents", "max_cents", "currency_type", "interval"];
    let cents = fields::pay(range, names)?;
    let [min, max] = [cents.min, cents.max].map(|amount| amount.map(|cents| cents / 100.0));
    Some(Pay { min, max, ..cents })
}
