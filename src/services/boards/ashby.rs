//! Ashby. One reply holds the whole board with its texts, and there is no other way to ask for one
//! opening.

use jobfit_engine::posting::{Advert, Pay, Workplace};
use serde_json::Value;
use url::Url;

use super::{
    ApiRequest, Board, BoardLink, ListPage, Opening,
    fields::{self, items, line, section, segment},
    link::parameter,
};

struct Ashby {
    name: String,
}

pub(super) fn recognise(url: &Url, path: &[&str]) -> Option<BoardLink> {
    let (name, id) = match (url.domain()?, path) {
        ("jobs.ashbyhq.com", [name, id, ..]) if *id != "embed" => (name, segment(id)),
        ("jobs.ashbyhq.com", [name, ..])
        | ("api.ashbyhq.com", ["posting-api", "job-board", name]) => {
            (name, parameter(url, "ashby_jid"))
        }
        _ => return None,
    };
    let name = segment(name)?;
    Some(BoardLink::new(Ashby { name }, id))
}

impl Board for Ashby {
    fn service(&self) -> &'static str {
        "Ashby"
    }

    fn url(&self) -> String {
        format!("https://jobs.ashbyhq.com/{}", self.name)
    }

    fn api_origin(&self) -> String {
        "https://api.ashbyhq.com".to_owned()
    }

    fn list_request(&self, _: usize) -> ApiRequest {
        let path = format!("/posting-api/job-board/{}", self.name);
        ApiRequest::get(path + "?includeCompensation=true")
    }

    fn read_list(&self, reply: &Value) -> Option<ListPage> {
        let opening = |job: &Value| {
            let id = fields::id(&job["id"])?;
            let url = format!("{}/{id}", self.url());
            Some(Opening::new(id, url, self.advert(job)))
        };
        let jobs = reply["jobs"].as_array()?;
        let listed = jobs.iter().filter(|job| job["isListed"] != false);
        Some(ListPage {
            entries: listed.map(opening).collect(),
            total: None,
        })
    }

    fn opening_request(&self, _: &str) -> ApiRequest {
        self.list_request(0)
    }

    /// An unlisted opening is open to whoever has its link.
    fn read_opening(&self, reply: &Value, id: &str) -> Option<Advert> {
        items(&reply["jobs"]).iter().find_map(|job| {
            let is_it = job["id"].as_str()?.eq_ignore_ascii_case(id);
            is_it.then(|| self.advert(job))
        })
    }
}

impl Ashby {
    fn advert(&self, job: &Value) -> Advert {
        let places = [job].into_iter().chain(items(&job["secondaryLocations"]));
        let text = section(None, &job["descriptionHtml"])
            .or_else(|| section(None, &job["descriptionPlain"]));
        Advert {
            title: line(&job["title"]),
            company: fields::company_from(&self.name),
            locations: fields::distinct(places.map(|place| line(&place["location"]))),
            // `isRemote` is true of hybrid jobs too.
            workplace: fields::workplace(&job["workplaceType"])
                .or((job["isRemote"] == true).then_some(Workplace::Remote)),
            employment_type: line(&job["employmentType"]).map(|kind| kind.replace("Time", "-time")),
            pay: salary(&job["compensation"]),
            description: text.into_iter().collect(),
        }
    }
}

fn salary(compensation: &Value) -> Option<Pay> {
    let tiers = items(&compensation["compensationTiers"]);
    let summary = items(&compensation["summaryComponents"]).iter();
    summary
        .chain(tiers.iter().flat_map(|tier| items(&tier["components"])))
        .filter(|part| part["compensationType"] == "Salary")
        .find_map(|part| fields::pay(part, ["minValue", "maxValue", "currencyCode", "interval"]))
}
