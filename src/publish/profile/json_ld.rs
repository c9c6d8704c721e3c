//! A profile as a schema.org `Person`.

use serde_json::{Value, json};

use super::{ProfileContent, content::skill_names, normalise};

/// Publishes all that `content` holds, so the caller must first remove what is gated.
pub(crate) fn person(content: &ProfileContent) -> Value {
    let about = &content.profile;
    let named = |kind: &str, name: &Option<String>| {
        name.as_ref()
            .map(|name| json!({"@type": kind, "name": name}))
    };
    let current = || content.experience.iter().filter(|job| job.current);
    let has_address = about.location.is_some() || about.contact.address.is_some();
    let mut person = normalise::tidy(json!({
        "@context": "https://schema.org",
        "@type": "Person",
        "name": about.name,
        "jobTitle": about.tagline,
        "description": about.bio,
        "email": about.contact.email,
        "telephone": about.contact.phone,
        "birthDate": about.birth_date,
        "address": has_address.then(|| {
            json!({"@type": "PostalAddress", "addressLocality": about.location, "streetAddress": about.contact.address})
        }),
        "url": content.link("website"),
        "sameAs": content.web_links().map(|(_, url)| url).collect::<Vec<_>>(),
        "worksFor": current().map(|job| named("Organization", &job.company)).collect::<Vec<_>>(),
        "alumniOf": content.education.iter().map(|study| named("EducationalOrganization", &study.institution)).collect::<Vec<_>>(),
        "knowsAbout": content.skills.values().flat_map(skill_names).collect::<Vec<_>>(),
    }));
    if let Value::Object(fields) = &mut person {
        fields.retain(|_, value| *value != json!([]));
    }
    person
}
