//! What a person has chosen to make public, and what strangers may ask of it.
//!
//! Nothing here can reach the tracker, the candidate's preferences, stored resumes or the file
//! tools.

mod content;
mod draft;
mod guestbook;
mod history;
mod json_ld;
mod json_resume;
mod matcher;
mod normalise;
mod privacy;

use std::path::Path;

use jobfit_base::{
    error::{Error, ErrorKind, Result},
    text, yaml,
};

pub use self::privacy::PrivateDetail;
pub(crate) use self::{
    content::ProfileContent,
    draft::draft,
    guestbook::{Guestbook, GuestbookEntry, Visit},
    history::WorkHistory,
    json_ld::person,
    matcher::ProfileMatcher,
};
use crate::{
    services::{http, sources::is_url},
    system::disk,
};

const MAX_BYTES: usize = 1 << 20;

/// A person's public profile. `docs/publish.md` describes the file.
#[derive(Clone, Debug)]
pub struct Profile {
    content: ProfileContent,
    warnings: Vec<String>,
}

impl Profile {
    /// Reads a file, or fetches a URL.
    pub async fn load(location: &str) -> Result<Self> {
        let bytes = if is_url(location) {
            fetch(location).await?
        } else {
            disk::read(Path::new(location), MAX_BYTES as u64)?
        };
        Self::read(&bytes).map_err(|error| error.about(location))
    }

    /// Reads a JSON Resume, or a profile in JSON or YAML.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(text.as_bytes())
    }

    /// What was in the file and is not published.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn read(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(b"%PDF") || bytes.starts_with(b"PK") {
            return Err(no_profile());
        }
        let decoded = text::decode(bytes)?;
        let text = decoded.text();
        let value = match serde_json::from_str(&text) {
            Ok(value) => value,
            Err(cause) if text.trim_start().starts_with('{') => {
                let message = format!("the JSON is malformed: {cause}");
                return Err(Error::config(message, "Correct it there."));
            }
            Err(_) => {
                yaml::parse(&text, "the profile").map_err(|error| error.with_hint(DRAFT_ONE))?
            }
        };
        let mut value = normalise::tidy(value);
        if value["basics"].is_object() {
            value = json_resume::to_profile(&value);
        }
        if value["profile"]["name"].as_str().is_none() {
            return Err(no_profile());
        }
        let warnings = normalise::unknown_keys(&value)
            .map(|key| format!("`{key}` is not known, so it is not published"));
        let warnings = warnings.chain(decoded.note()).collect();
        let value = normalise::canonical(value);
        let content = serde_path_to_error::deserialize(value).map_err(|cause| {
            let hint = "Compare it with what `jobfit publish draft RESUME` writes.";
            Error::config(cause.to_string(), hint)
        })?;
        Ok(Self { content, warnings })
    }

    /// The content without the private details that are not `shown`. Every reply is made from this
    /// alone.
    pub(crate) fn published(self, shown: &[PrivateDetail]) -> Result<ProfileContent> {
        let mut content = privacy::withhold(self.content, shown)?;
        if content.experience.is_empty()
            && content.resume_text.is_some()
            && let Ok(resume) = content.resume()
        {
            content.experience = draft::experience(&resume);
        }
        Ok(content)
    }
}

const DRAFT_ONE: &str =
    "To make one from a resume, run `jobfit publish draft RESUME > profile.yaml` and review it.";

fn no_profile() -> Error {
    let message = "this is no profile: it has neither `profile.name` nor `basics.name`";
    Error::config(message, DRAFT_ONE)
}

async fn fetch(url: &str) -> Result<Vec<u8>> {
    let call = http::CallPolicy {
        service: "the profile's server",
        timeout: std::time::Duration::from_secs(30),
        max_bytes: MAX_BYTES,
        retries: 2,
        should_retry: |reply| reply.status.is_server_error(),
    };
    let reply = call.send(http::client()?.get(url)).await?;
    if !reply.status.is_success() {
        let message = format!("the profile's server answered {}", reply.status);
        let hint = "Give the address of the raw file, one that needs no sign-in.";
        return Err(Error::new(ErrorKind::Service, message).with_hint(hint));
    }
    Ok(reply.body)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn loose_yaml_reads_like_the_regular_form() {
        let loose = "profile: {name: Ida, email: ida@example.com}\ngithub_url: https://code.example/ida\n\
                     skills: [Choux]\nexperience:\n- {title: Chef, employer: Saltbox, dates: 2019 - present, highlights: Fed 200}\n\
                     writing:\ntarget_floor: 90000";
        let profile = Profile::parse(loose).unwrap();
        let warning = "`target_floor` is not known, so it is not published";
        assert_eq!(profile.warnings(), [warning]);
        let regular = json!({
            "profile": {"name": "Ida", "links": {"github": "https://code.example/ida"}, "contact": {"email": "ida@example.com"}},
            "skills": {"skills": ["Choux"]},
            "experience": [{"role": "Chef", "company": "Saltbox", "dates": {"start": 2019, "end": "present"}, "highlights": ["Fed 200"]}],
        });
        let regular = Profile::parse(&regular.to_string()).unwrap();
        assert_eq!(profile.content, regular.content);
        assert!(profile.content.experience[0].current);
    }

    #[test]
    fn what_is_no_profile_is_refused_with_the_way_out() {
        for (text, cause) in [
            ("Ida Brandt\nChef", "publish draft"),
            ("%PDF-1.7 \u{1}", "publish draft"),
            ("{\"profile\":\n{", "line 2"),
            (
                "profile: {name: Ida}\nprojects: [{name: [a]}]",
                "projects[0].name",
            ),
        ] {
            let error = Profile::parse(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
