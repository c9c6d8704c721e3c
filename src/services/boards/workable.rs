//! Workable. The widget's reply holds the whole board with its texts, and may repeat an opening for
//! each place.

use jobfit_engine::posting::{Advert, Workplace};
use serde_json::Value;
use url::Url;

use super::{
    ApiRequest, Board, BoardLink, ListPage, Opening,
    fields::{self, items, line, section, segment},
};

const ORIGIN: &str = "https://apply.workable.com";
const SECTIONS: [(&str, Option<&str>); 3] = [
    ("description", None),
    ("requirements", Some("Requirements")),
    ("benefits", Some("Benefits")),
];

struct Workable {
    name: String,
}

pub(super) fn recognise(url: &Url, path: &[&str]) -> Option<BoardLink> {
    let (name, id) = match (url.domain()?, path) {
        ("apply.workable.com", ["api", _, "accounts", name, "jobs", id]) => (name, segment(id)),
        (
            "apply.workable.com",
            ["api", _, "accounts", name, ..] | ["api", _, "widget", "accounts", name],
        ) => (name, None),
        // A short link does not name the board, but redirects to one that does.
        ("apply.workable.com", ["j" | "api", ..]) => return None,
        ("apply.workable.com", [name, "j", id, ..]) => (name, segment(id)),
        ("apply.workable.com", [name, ..]) => (name, None),
        _ => return None,
    };
    let name = segment(name)?;
    Some(BoardLink::new(Workable { name }, id))
}

impl Board for Workable {
    fn service(&self) -> &'static str {
        "Workable"
    }

    fn url(&self) -> String {
        format!("{ORIGIN}/{}", self.name)
    }

    fn api_origin(&self) -> String {
        ORIGIN.to_owned()
    }

    fn list_request(&self, _: usize) -> ApiRequest {
        let path = format!("/api/v1/widget/accounts/{}?details=true", self.name);
        ApiRequest::get(path)
    }

    fn read_list(&self, reply: &Value) -> Option<ListPage> {
        let opening = |job: &Value| {
            let id = fields::id(&job["shortcode"])?;
            let url = format!("{}/j/{id}", self.url());
            let advert = self.advert(job, line(&reply["name"]));
            Some(Opening::new(id, url, advert))
        };
        ListPage::read(&reply["jobs"], None, opening)
    }

    fn opening_request(&self, id: &str) -> ApiRequest {
        ApiRequest::get(format!("/api/v2/accounts/{}/jobs/{id}", self.name))
    }

    fn read_opening(&self, reply: &Value, _: &str) -> Option<Advert> {
        Some(self.advert(reply, None))
    }
}

impl Workable {
    /// `job` is an entry of the widget's list or the reply for one opening, which name some fields
    /// differently.
    fn advert(&self, job: &Value, company: Option<String>) -> Advert {
        let places = items(&job["locations"])
            .iter()
            .filter(|place| place["hidden"] != true)
            .map(|place| fields::place(place, ["city", "region", "country"]));
        let mut locations = fields::distinct(places);
        if locations.is_empty() {
            locations.extend(fields::place(job, ["city", "state", "country"]));
        }
        let is_remote = job["telecommuting"] == true || job["remote"] == true;
        let kind = line(&job["type"]).map(|kind| match kind.as_str() {
            "full" | "part" => format!("{kind}-time"),
            _ => kind,
        });
        Advert {
            title: line(&job["title"]),
            company: company.or_else(|| fields::company_from(&self.name)),
            locations,
            workplace: fields::workplace(&job["workplace"])
                .or(is_remote.then_some(Workplace::Remote)),
            employment_type: line(&job["employment_type"]).or(kind),
            pay: None,
            description: SECTIONS
                .into_iter()
                .filter_map(|(name, heading)| section(heading, &job[name]))
                .collect(),
        }
    }
}
