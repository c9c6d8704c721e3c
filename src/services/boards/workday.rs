//! Workday. The list comes twenty at a time, by POST, and holds no texts.

use jobfit_base::text::regex;
use jobfit_engine::posting::Advert;
use serde_json::{Value, json};
use url::Url;

use super::{
    ApiRequest, Board, BoardLink, ListPage, Opening,
    fields::{self, count, items, line, section, segment},
};

const PAGE_SIZE: usize = 20;
/// Past this offset, some tenants start again at the first page.
const MOST_LISTED: usize = 2000;

struct Workday {
    host: String,
    tenant: String,
    site: String,
}

pub(super) fn recognise(url: &Url, path: &[&str]) -> Option<BoardLink> {
    let host = url.domain()?;
    let own_host =
        regex!(r"^(?:([a-z0-9_-]+)\.wd[0-9]+\.myworkdayjobs|wd[0-9]+\.myworkdaysite)\.com$")
            .captures(host)?;
    let path = match path {
        // A leading language code is dropped, unless it must be the site's name, which can be as
        // short.
        [_] | [_, "job" | "details", ..] => path,
        [language, rest @ ..] if regex!("^[a-z]{2}(-[A-Za-z]{2})?$").is_match(language) => rest,
        _ => path,
    };
    let (tenant, site, rest) = match (own_host.get(1), path) {
        (_, ["wday", "cxs", tenant, site, rest @ ..])
        | (None, ["recruiting", tenant, site, rest @ ..]) => (*tenant, site, rest),
        (Some(tenant), [site, rest @ ..]) => (tenant.as_str(), site, rest),
        _ => return None,
    };
    let locator = match rest {
        ["job" | "details", rest @ ..] => {
            let names = rest.split(|name| *name == "apply").next()?;
            Some(format!("/job/{}", names.join("/"))).filter(|path| is_job_path(path))
        }
        _ => None,
    };
    let (host, tenant, site) = (host.to_owned(), segment(tenant)?, segment(site)?);
    Some(BoardLink::new(Workday { host, tenant, site }, locator))
}

/// `/job/PLACE/TITLE_ID`, of which the place may be missing.
fn is_job_path(path: &str) -> bool {
    regex!(r"^/job(?:/[^/\\?#\s<>]{1,300}){1,3}$").is_match(path)
        && !regex!(r"/(?:\.|%2[eE])+(?:/|$)").is_match(path)
}

impl Board for Workday {
    fn service(&self) -> &'static str {
        "Workday"
    }

    fn url(&self) -> String {
        let Self { host, tenant, site } = self;
        match host.ends_with(".myworkdaysite.com") {
            true => format!("https://{host}/recruiting/{tenant}/{site}"),
            false => format!("https://{host}/{site}"),
        }
    }

    fn api_origin(&self) -> String {
        format!("https://{}", self.host)
    }

    fn page_size(&self) -> Option<usize> {
        Some(PAGE_SIZE)
    }

    fn most_listed(&self) -> Option<usize> {
        Some(MOST_LISTED)
    }

    fn list_request(&self, offset: usize) -> ApiRequest {
        let body =
            json!({ "appliedFacets": {}, "limit": PAGE_SIZE, "offset": offset, "searchText": "" });
        ApiRequest {
            body: Some(body),
            ..self.opening_request("/jobs")
        }
    }

    fn read_list(&self, reply: &Value) -> Option<ListPage> {
        let total = count(&reply["total"]);
        ListPage::read(&reply["jobPostings"], total, |job| self.opening(job))
    }

    fn opening_request(&self, path: &str) -> ApiRequest {
        ApiRequest::get(format!("/wday/cxs/{}/{}{path}", self.tenant, self.site))
    }

    fn read_opening(&self, reply: &Value, _: &str) -> Option<Advert> {
        let job = &reply["jobPostingInfo"];
        let places = [&job["location"]]
            .into_iter()
            .chain(items(&job["additionalLocations"]));
        Some(Advert {
            locations: fields::distinct(places.map(line)),
            employment_type: line(&job["timeType"]),
            description: section(None, &job["jobDescription"]).into_iter().collect(),
            ..self.summary(job)
        })
    }

    fn means_closed(&self, refusal: &Value) -> bool {
        refusal["errorCode"] == "S22"
    }
}

impl Workday {
    fn opening(&self, job: &Value) -> Option<Opening> {
        let path = job["externalPath"].as_str()?;
        // The rest of the path changes with the title and the place.
        let name = path.rsplit('/').next()?;
        let id = name.split_once('_').map_or(name, |(_, id)| id);
        is_job_path(path).then(|| Opening {
            id: id.to_owned(),
            locator: path.to_owned(),
            url: format!("{}{path}", self.url()),
            advert: self.summary(job),
        })
    }

    fn summary(&self, job: &Value) -> Advert {
        Advert {
            title: line(&job["title"]),
            company: fields::company_from(&self.tenant),
            locations: line(&job["locationsText"]).into_iter().collect(),
            workplace: fields::workplace(&job["remoteType"]),
            ..Advert::default()
        }
    }
}
