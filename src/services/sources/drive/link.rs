//! The links to Google Docs and Drive files that people paste.

use jobfit_base::{
    error::{Error, Result},
    text::regex,
};
use url::Url;

pub(super) const COPY_THE_LINK: &str = "Open the resume itself and choose Share > Copy link.";
const HOSTS: [&str; 3] = [
    "docs.google.com",
    "drive.google.com",
    "drive.usercontent.google.com",
];

#[derive(Debug, PartialEq)]
pub(super) struct DriveLink {
    /// The file's id, checked to be safe in a URL's path.
    pub id: String,
    /// Older link-shared files open only with this.
    pub resource_key: Option<String>,
    /// Whether the link looks like that of a native Doc. It is only a hint: an upload can have such
    /// a link, and a Doc can have another.
    pub opens_in_docs: bool,
}

/// `location` as a URL on one of Google's file hosts. Browsers hide the scheme, and Gmail wraps
/// links.
pub(super) fn google_url(location: &str) -> Option<Url> {
    let location = location.trim().trim_matches(['<', '>']);
    let mut url = Url::parse(location)
        .or_else(|_| Url::parse(&format!("https://{location}")))
        .ok()?;
    if url.host_str() == Some("www.google.com") && url.path() == "/url" {
        url = Url::parse(&parameter(&url, "q")?).ok()?;
    }
    // A path such as /docs.google.com/cv.pdf is a file.
    let is_web = matches!(url.scheme(), "http" | "https") && !location.starts_with(['/', '\\']);
    (is_web && HOSTS.contains(&url.host_str()?)).then_some(url)
}

impl DriveLink {
    pub fn parse(location: &str) -> Result<Self> {
        let unusable = |what: &str| Error::invalid(format!("the link {what}"), COPY_THE_LINK);
        let url = google_url(location).ok_or_else(|| unusable("is not to Google Docs or Drive"))?;
        let segments: Vec<&str> = url.path_segments().into_iter().flatten().collect();
        let has = |names: &[&str]| segments.iter().any(|segment| names.contains(segment));
        if has(&["folders", "folderview"]) {
            return Err(unusable("is to a folder"));
        }
        if has(&["spreadsheets", "presentation", "forms", "drawings"]) {
            let what = "is to a sheet, slides, a form or a drawing, not a document";
            return Err(unusable(what));
        }
        let id = match segments.iter().skip_while(|name| **name != "d").nth(1) {
            Some(&"e") => {
                let what = "is to a copy published on the web, which cannot be exported";
                return Err(unusable(what));
            }
            Some(id) => (*id).to_owned(),
            None => parameter(&url, "id").unwrap_or_default(),
        };
        if !is_token(&id) {
            return Err(unusable("names no file"));
        }
        Ok(Self {
            id,
            resource_key: parameter(&url, "resourcekey").filter(|key| is_token(key)),
            opens_in_docs: has(&["document"]),
        })
    }
}

fn parameter(url: &Url, name: &str) -> Option<String> {
    url.query_pairs()
        .find(|(key, _)| key.eq_ignore_ascii_case(name))
        .map(|(_, value)| value.into_owned())
}

fn is_token(text: &str) -> bool {
    regex!("^[A-Za-z0-9_-]+$").is_match(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_link_gives_the_id() {
        let in_docs = [
            "https://docs.google.com/document/d/1a-B_c/edit?usp=sharing&tab=t.0#heading=h.x",
            "https://docs.google.com/document/u/1/d/1a-B_c/mobilebasic",
            "https://docs.google.com/a/example.com/document/d/1a-B_c",
            "https://docs.google.com/document/edit?id=1a-B_c",
            " docs.google.com/document/d/1a-B_c/ ",
        ];
        let in_drive = [
            "<HTTP://Drive.Google.com/file/d/1a-B_c/view?usp=drive_link>",
            "https://drive.google.com/file/u/0/d/1a-B_c/preview",
            "https://drive.google.com/open?id=1a-B_c",
            "https://drive.google.com/u/0/uc?export=download&id=1a-B_c",
            "https://drive.usercontent.google.com/download?id=1a-B_c&export=download",
            "https://www.google.com/url?q=https://drive.google.com/open?id%3D1a-B_c&sa=D",
        ];
        for link in in_docs.iter().chain(&in_drive) {
            let expected = DriveLink {
                id: "1a-B_c".to_owned(),
                resource_key: None,
                opens_in_docs: in_docs.contains(link),
            };
            assert_eq!(DriveLink::parse(link).unwrap(), expected, "{link}");
        }
    }

    #[test]
    fn a_link_to_something_else_says_what() {
        for (link, what) in [
            ("https://drive.google.com/drive/u/0/folders/1a", "folder"),
            ("https://docs.google.com/spreadsheets/d/1a/edit", "sheet"),
            (
                "https://docs.google.com/document/d/e/2PACX-1a/pub",
                "published",
            ),
            ("https://drive.google.com/drive/my-drive", "no file"),
            ("https://drive.google.com/open?id=../about", "no file"),
        ] {
            let error = DriveLink::parse(link).unwrap_err();
            assert!(error.message().contains(what), "{link}");
        }
    }

    #[test]
    fn look_alikes_are_not_google() {
        for location in [
            "https://docs.google.com.example.com/document/d/1a",
            "https://docs.google.com@example.com/document/d/1a",
            "https://example.com/docs.google.com/document/d/1a",
            "/docs.google.com/cv.pdf",
            "cv.pdf",
        ] {
            assert_eq!(google_url(location), None, "{location}");
        }
    }
}
