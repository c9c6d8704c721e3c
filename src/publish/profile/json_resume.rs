//! A profile from a JSON Resume, and back.

use serde_json::{Map, Value, json};

use super::{
    ProfileContent,
    content::{WorkEntry, skill_names},
    normalise,
};

/// References are left out: they are other people's words and names.
pub(super) fn to_profile(resume: &Value) -> Value {
    let basics = &resume["basics"];
    let place = &basics["location"];
    let networks = items(&basics["profiles"]).filter_map(|profile| {
        let network = profile["network"].as_str()?.to_lowercase();
        Some((network, profile.get("url")?.clone()))
    });
    let website = basics.get("url").or(basics.get("website"));
    let website = website.map(|url| ("website".to_owned(), url.clone()));
    let job = |job: &Value| {
        let keys = ["name", "company", "organization"];
        let company = keys.into_iter().find_map(|key| job.get(key));
        json!({
            "role": job["position"], "company": company, "location": job["location"], "highlights": job["highlights"],
            "start": job["startDate"], "end": job["endDate"], "description": job.get("summary").or(job.get("description")),
        })
    };
    let mut skills = Map::new();
    for skill in items(&resume["skills"]) {
        let (category, names) = match (skill["name"].as_str(), skill_names(&skill["keywords"])) {
            (Some(category), names) if !names.is_empty() => (category, names),
            _ => ("skills", skill_names(skill)),
        };
        if let Value::Array(list) = skills.entry(category).or_insert(json!([])) {
            list.extend(names.into_iter().map(Value::from));
        }
    }
    let lines = |list: &str, keys: &[&str]| -> Vec<_> {
        let items = items(&resume[list]);
        items.map(|item| joined(item, keys)).collect()
    };
    normalise::tidy(json!({
        "profile": {
            "name": basics["name"], "tagline": basics["label"], "bio": basics["summary"],
            "location": joined(place, &["city", "region", "countryCode"]),
            "links": networks.chain(website).collect::<Map<_, _>>(),
            "contact": {"email": basics["email"], "phone": basics["phone"], "address": joined(place, &["address", "postalCode"])},
            "birth_date": basics.get("birthDate").or(basics.get("dateOfBirth")),
        },
        "experience": items(&resume["work"]).map(job).collect::<Vec<_>>(),
        "volunteering": items(&resume["volunteer"]).map(job).collect::<Vec<_>>(),
        "projects": resume["projects"],
        "writing": resume["publications"],
        "education": resume["education"],
        "skills": skills,
        "certifications": lines("certificates", &["name", "issuer"]),
        "languages": lines("languages", &["language", "fluency"]),
        "resume_url": resume["resume_url"],
        "website_text": resume["website_text"],
    }))
}

pub(super) fn from_profile(content: &ProfileContent) -> Value {
    let about = &content.profile;
    let job = |job: &WorkEntry| {
        // A JSON Resume takes a job without an end to be going on.
        let end = job.dates.end.as_ref().or(job.dates.start.as_ref());
        let end = end.filter(|_| !job.current);
        json!({
            "position": job.role, "name": job.company, "organization": job.company, "summary": job.description,
            "startDate": job.dates.start, "endDate": end, "highlights": job.highlights,
        })
    };
    let projects = content.projects.iter().map(|project| {
        json!({"name": project.name, "description": project.description, "highlights": project.highlights, "keywords": project.tags})
    });
    let education = content.education.iter().map(|study| {
        json!({
            "studyType": study.degree, "area": study.field, "institution": study.institution,
            "startDate": study.dates.start, "endDate": study.dates.end,
        })
    });
    let skills = content
        .skills
        .iter()
        .map(|(category, names)| json!({"name": category, "keywords": skill_names(names)}));
    let publications = content
        .publications
        .iter()
        .map(|piece| json!({"name": piece.title, "publisher": piece.platform}));
    json!({
        "basics": {
            "name": about.name, "label": about.tagline, "summary": about.bio, "email": about.contact.email,
            "phone": about.contact.phone, "location": {"city": about.location},
        },
        "work": content.experience.iter().map(job).collect::<Vec<_>>(),
        "volunteer": content.volunteering.iter().map(job).collect::<Vec<_>>(),
        "projects": projects.collect::<Vec<_>>(),
        "education": education.collect::<Vec<_>>(),
        "skills": skills.collect::<Vec<_>>(),
        "certificates": content.certifications,
        "languages": content.languages,
        "publications": publications.collect::<Vec<_>>(),
    })
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn joined(item: &Value, keys: &[&str]) -> String {
    let fields = keys.iter().filter_map(|key| item[key].as_str());
    let parts: Vec<_> = item.as_str().into_iter().chain(fields).collect();
    parts.join(", ")
}
