//! SmartRecruiters. The list is paged and holds no texts.

use jobfit_base::text::regex;
use jobfit_engine::posting::{Advert, Workplace};
use serde_json::Value;
use url::Url;

use super::{
    ApiRequest, Board, BoardLink, ListPage, Opening,
    fields::{self, count, line, section, segment},
};

const PAGE_SIZE: usize = 100;
/// A reply's own headings are in the recruiter's language, even above English text.
const SECTIONS: [(&str, &str); 4] = [
    ("companyDescription", "About the company"),
    ("jobDescription", "Job description"),
    ("qualifications", "Qualifications"),
    ("additionalInformation", "Additional information"),
];

struct SmartRecruiters {
    name: String,
}

pub(super) fn recognise(url: &Url, path: &[&str]) -> Option<BoardLink> {
    let (name, last) = match (url.domain()?.strip_suffix(".smartrecruiters.com")?, path) {
        (
            "jobs",
            [
                "oneclick-ui" | "external-referrals",
                "company",
                name,
                "publication",
                id,
                ..,
            ],
        )
        | ("api", ["v1", "companies", name, "postings", id])
        | ("jobs" | "careers", [name, id, ..]) => (name, *id),
        ("jobs" | "careers", [name]) | ("api", ["v1", "companies", name, ..]) => (name, ""),
        _ => return None,
    };
    // A UUID, or a number that the title may follow.
    let id = regex!(r"^(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9]+)\b").find(last);
    let (name, id) = (segment(name)?, id.map(|id| id.as_str().to_owned()));
    Some(BoardLink::new(SmartRecruiters { name }, id))
}

impl Board for SmartRecruiters {
    fn service(&self) -> &'static str {
        "SmartRecruiters"
    }

    fn url(&self) -> String {
        format!("https://careers.smartrecruiters.com/{}", self.name)
    }

    fn api_origin(&self) -> String {
        "https://api.smartrecruiters.com".to_owned()
    }

    fn page_size(&self) -> Option<usize> {
        Some(PAGE_SIZE)
    }

    fn list_request(&self, offset: usize) -> ApiRequest {
        let query = format!("limit={PAGE_SIZE}&offset={offset}");
        ApiRequest::get(format!("/v1/companies/{}/postings?{query}", self.name))
    }

    fn read_list(&self, reply: &Value) -> Option<ListPage> {
        let opening = |job: &Value| {
            let id = fields::id(&job["id"])?;
            let url = format!("https://jobs.smartrecruiters.com/{}/{id}", self.name);
            Some(Opening::new(id, url, self.advert(job)))
        };
        ListPage::read(&reply["content"], count(&reply["totalFound"]), opening)
    }

    fn opening_request(&self, id: &str) -> ApiRequest {
        ApiRequest::get(format!("/v1/companies/{}/postings/{id}", self.name))
    }

    fn read_opening(&self, reply: &Value, _: &str) -> Option<Advert> {
        (reply["active"] != false).then(|| self.advert(reply))
    }
}

impl SmartRecruiters {
    fn advert(&self, job: &Value) -> Advert {
        let (location, compensation) = (&job["location"], &job["compensation"]);
        let place = line(&location["fullLocation"])
            .or_else(|| fields::place(location, ["city", "region", "country"]));
        // Both flags are false by default, which does not say "on site".
        let flag = |name: &str, workplace| (location[name] == true).then_some(workplace);
        let pay = |range| fields::pay(range, ["min", "max", "currency", "period"]);
        let text = |(name, heading): (&str, &str)| {
            section(Some(heading), &job["jobAd"]["sections"][name]["text"])
        };
        Advert {
            title: line(&job["name"]),
            company: line(&job["company"]["name"]).or_else(|| fields::company_from(&self.name)),
            locations: place.into_iter().collect(),
            workplace: flag("hybrid", Workplace::Hybrid).or(flag("remote", Workplace::Remote)),
            employment_type: line(&job["typeOfEmployment"]["label"]),
            pay: pay(compensation).or_else(|| pay(&compensation["salary"])),
            description: SECTIONS.into_iter().filter_map(text).collect(),
        }
    }
}
