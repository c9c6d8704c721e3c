//! Each service's routes, and a job in its words.

use serde_json::{Value, json};
use url::Url;

use super::{Board, Job, Request, Response, Service};

const INTRO: &str =
    "<p>We are hiring for a small team that likes its work &amp; its customers.</p>";

pub fn not_found() -> Response {
    Response::new(404, r#"{"error": "not found"}"#)
}

pub fn challenge() -> Response {
    Response::new(200, "<html><body>Just a moment</body></html>")
}

fn ok(body: Value) -> Response {
    Response::new(200, body.to_string()).with_header("content-type", "application/json")
}

/// `None` if the request is not for `board`.
pub fn answer(board: &Board, jobs: &[Job], request: &Request) -> Option<Response> {
    let url = Url::parse(&format!("http://double{}", request.path)).unwrap();
    let path: Vec<_> = url
        .path_segments()
        .unwrap()
        .map(|part| if part == board.name { "NAME" } else { part })
        .collect();
    let parameter = |name: &str| {
        url.query_pairs()
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.into_owned())
    };
    let is_set = |name| parameter(name).is_some_and(|value| value == "true");
    let number = |name| parameter(name).map(|value| value.parse::<usize>().unwrap());
    let page = |skip: Option<usize>, limit: usize| jobs.iter().skip(skip.unwrap_or(0)).take(limit);
    let one = |id: &str, reply: &dyn Fn(&Job) -> Value| {
        jobs.iter()
            .find(|job| job.id == id)
            .map_or_else(not_found, |job| ok(reply(job)))
    };
    let company = board.name[..1].to_uppercase() + &board.name[1..];
    let wants_json = request
        .headers
        .get("accept")
        .is_some_and(|accept| accept == "application/json");

    Some(match (board.service, request.method.as_str(), &path[..]) {
        (Service::Greenhouse, "GET", ["v1", "boards", "NAME", "jobs"]) => {
            let entries = jobs.iter().map(|job| {
                greenhouse(job, &company, is_set("content"), is_set("pay_transparency"))
            });
            ok(json!({"jobs": Value::from_iter(entries), "meta": {"total": jobs.len()}}))
        }
        (Service::Greenhouse, "GET", ["v1", "boards", "NAME", "jobs", id]) => one(id, &|job| {
            greenhouse(job, &company, true, is_set("pay_transparency"))
        }),
        (Service::Lever, "GET", ["v0", "postings", "NAME", ..]) if !wants_json => challenge(),
        (Service::Lever, "GET", ["v0", "postings", "NAME"]) => {
            ok(page(number("skip"), number("limit").unwrap_or(usize::MAX))
                .map(lever)
                .collect())
        }
        (Service::Lever, "GET", ["v0", "postings", "NAME", id]) => one(id, &lever),
        (Service::Ashby, "GET", ["posting-api", "job-board", "NAME"]) => {
            let unlisted =
                json!({"id": "unlisted", "title": "Backend Engineer", "isListed": false});
            let entries = jobs
                .iter()
                .map(|job| ashby(job, is_set("includeCompensation")))
                .chain([unlisted]);
            ok(json!({"jobs": Value::from_iter(entries)}))
        }
        (Service::SmartRecruiters, "GET", ["v1", "companies", "NAME", "postings"]) => {
            let entries = page(number("offset"), number("limit").unwrap_or(10).min(100));
            let entries = entries.map(|job| smartrecruiters(job, &company, false));
            ok(json!({"totalFound": jobs.len(), "content": Value::from_iter(entries)}))
        }
        (Service::SmartRecruiters, "GET", ["v1", "companies", "NAME", "postings", id]) => {
            one(id, &|job| smartrecruiters(job, &company, true))
        }
        (Service::Workable, "GET", ["api", "v1", "widget", "accounts", "NAME"]) => {
            let entries = jobs
                .iter()
                .flat_map(|job| [job, job])
                .map(|job| workable_widget(job, is_set("details")));
            ok(json!({"name": company, "jobs": Value::from_iter(entries)}))
        }
        (Service::Workable, "GET", ["api", "v2", "accounts", "NAME", "jobs", id]) => {
            one(id, &workable)
        }
        (Service::Workday, "POST", ["wday", "cxs", "NAME", "Careers", "jobs"]) => {
            workday_list(jobs, &request.body)
        }
        (Service::Workday, "GET", ["wday", "cxs", "NAME", "Careers", "job", ..]) => {
            match jobs
                .iter()
                .find(|job| url.path().ends_with(&workday_path(job)))
            {
                Some(job) => ok(workday(job)),
                None => Response::new(403, r#"{"errorCode": "S22"}"#),
            }
        }
        _ => return None,
    })
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

fn items(job: &Job) -> String {
    job.requirements
        .iter()
        .map(|text| format!("<li>{}</li>", escape(text)))
        .collect()
}

fn description(job: &Job) -> String {
    format!("{INTRO}<h3>Requirements</h3><ul>{}</ul>", items(job))
}

fn greenhouse(job: &Job, company: &str, with_text: bool, with_pay: bool) -> Value {
    let range = |(min, max): (u32, u32)| json!([{"min_cents": min * 100, "max_cents": max * 100, "currency_type": "USD"}]);
    json!({
        "id": job.id.parse::<u64>().expect("Greenhouse's ids are numbers"),
        "title": job.title, "company_name": company, "metadata": null,
        "location": {"name": if job.remote { "Remote - Leeds" } else { "Leeds" }},
        "absolute_url": format!("https://careers.example/jobs?gh_jid={}", job.id),
        "content": with_text.then(|| escape(&description(job))),
        "pay_input_ranges": job.pay.filter(|_| with_pay).map(range),
    })
}

fn lever(job: &Job) -> Value {
    let range = |(min, max)| json!({"min": min, "max": max, "currency": "USD", "interval": "per-year-salary"});
    json!({
        "id": job.id, "text": job.title, "description": INTRO,
        "categories": {"location": "Leeds", "allLocations": ["Leeds"], "commitment": "Full-time"},
        "lists": [{"text": "What you bring", "content": items(job)}],
        "additional": "<div>Every desk has a view of the canal.</div>",
        "workplaceType": if job.remote { "remote" } else { "unspecified" },
        "salaryRange": job.pay.map(range),
    })
}

fn ashby(job: &Job, with_pay: bool) -> Value {
    let compensation = |(min, max)| {
        json!({"summaryComponents": [
            {"compensationType": "Bonus", "interval": "1 YEAR", "currencyCode": "USD", "minValue": 9000, "maxValue": null},
            {"compensationType": "Salary", "interval": "1 YEAR", "currencyCode": "USD", "minValue": min, "maxValue": max},
        ]})
    };
    json!({
        "id": job.id, "title": format!(" {}", job.title), "location": "Leeds", "secondaryLocations": [],
        "employmentType": "FullTime", "isListed": true, "isRemote": true,
        "workplaceType": if job.remote { "Remote" } else { "Hybrid" },
        "descriptionHtml": description(job),
        "compensation": job.pay.filter(|_| with_pay).map(compensation),
    })
}

fn smartrecruiters(job: &Job, company: &str, in_full: bool) -> Value {
    let mut reply = json!({
        "id": job.id, "name": job.title, "company": {"name": company},
        "location": {"city": "Leeds", "remote": job.remote, "hybrid": false},
        "typeOfEmployment": {"label": "Full-time"},
    });
    if in_full {
        reply["jobAd"]["sections"] = json!({
            "companyDescription": {"title": "Het bedrijf", "text": ""},
            "jobDescription": {"title": "Vacature", "text": INTRO},
            "qualifications": {"title": "Functie-eisen", "text": format!("<ul>{}</ul>", items(job))},
        });
        reply["compensation"] = job
            .pay
            .map(
                |(min, max)| json!({"min": min, "max": max, "currency": "USD", "period": "YEARLY"}),
            )
            .into();
    }
    reply
}

fn workable_widget(job: &Job, with_text: bool) -> Value {
    json!({
        "shortcode": job.id, "title": job.title, "telecommuting": job.remote,
        "url": format!("https://apply.workable.com/j/{}", job.id), "city": "Leeds", "state": "",
        "description": with_text.then(|| description(job)),
    })
}

fn workable(job: &Job) -> Value {
    json!({
        "shortcode": job.id, "title": job.title, "type": "full", "remote": job.remote,
        "workplace": if job.remote { "remote" } else { "on_site" },
        "locations": [{"city": "Leeds", "region": null, "hidden": false}, {"city": "York", "hidden": true}],
        "description": INTRO, "requirements": format!("<ul>{}</ul>", items(job)), "benefits": "",
    })
}

pub fn workday_path(job: &Job) -> String {
    format!(
        "/job/Leeds/{}_R{}",
        job.title.replace(|c: char| !c.is_ascii_alphanumeric(), "-"),
        job.id
    )
}

fn workday_list(jobs: &[Job], body: &str) -> Response {
    let body: Value = serde_json::from_str(body).unwrap_or_default();
    let (Some(offset), Some(limit @ ..=20), true) = (
        body["offset"].as_u64(),
        body["limit"].as_u64(),
        body["appliedFacets"].is_object(),
    ) else {
        return Response::new(422, "{}");
    };
    let entry = |job: &Job| json!({"title": job.title, "externalPath": workday_path(job), "locationsText": "2 Locations"});
    // Past its cap, the list starts again.
    let entries = jobs
        .iter()
        .skip(offset as usize % 2000)
        .take(limit as usize)
        .map(entry);
    let total = if offset == 0 { jobs.len().min(2000) } else { 0 };
    ok(json!({"total": total, "jobPostings": Value::from_iter(entries)}))
}

fn workday(job: &Job) -> Value {
    json!({"jobPostingInfo": {
        "title": job.title, "jobDescription": description(job), "location": "Leeds", "timeType": "Full time",
        "remoteType": job.remote.then_some("Fully Remote"),
    }})
}
