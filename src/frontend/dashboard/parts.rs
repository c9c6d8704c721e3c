//! Small pieces that several pages use.

use askama::Template;
use jobfit_engine::fit::Bucket;
use url::{Url, form_urlencoded};

use crate::app::Application;

/// `path` with those of `pairs` that have a value.
pub(super) fn link(path: &str, pairs: &[(&str, &str)]) -> String {
    let given = pairs.iter().filter(|(_, value)| !value.is_empty());
    let query = form_urlencoded::Serializer::new(String::new())
        .extend_pairs(given)
        .finish();
    if query.is_empty() {
        path.to_owned()
    } else {
        format!("{path}?{query}")
    }
}

pub(super) fn job_path(job_id: &str) -> String {
    let id: String = form_urlencoded::byte_serialize(job_id.as_bytes()).collect();
    format!("/jobs/{id}")
}

/// A stored address, if it is one that a page may link to.
pub(super) fn web_address(text: Option<&str>) -> Option<Url> {
    Url::parse(text?)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"{% if let Some(label) = label %}<span class="badge {{ self.class() }}">{{ label }}
        {%- if let Some(score) = score %} <b>{{ score.floor() }}</b>{% endif %}</span>{% endif %}"#
)]
pub(super) struct Badge {
    /// A bucket, or whatever an imported row has in its place.
    pub label: Option<String>,
    pub score: Option<f64>,
}

impl Badge {
    pub fn of(application: &Application) -> Self {
        Self {
            label: application.fit_rating.clone(),
            score: application.score,
        }
    }

    fn class(&self) -> &'static str {
        match self.label.as_deref().map(Bucket::from_label) {
            Some(Ok(Bucket::StrongFit)) => "strong",
            Some(Ok(Bucket::GoodFit)) => "good",
            Some(Ok(Bucket::PossibleFit)) => "possible",
            Some(Ok(Bucket::WeakFit | Bucket::NotAFit)) => "weak",
            _ => "",
        }
    }
}

/// Changes a status, adds a note or logs a contact.
#[derive(Template)]
#[template(path = "dashboard/update.html")]
pub(super) struct UpdateForm<'a> {
    pub job_id: &'a str,
    pub status: &'a str,
    pub statuses: &'a [String],
    /// The page to return to.
    pub back: &'a str,
}

impl UpdateForm<'_> {
    fn action(&self) -> String {
        job_path(self.job_id)
    }

    fn options(&self) -> impl Iterator<Item = (&str, bool)> {
        let unlisted =
            (!self.statuses.iter().any(|status| status == self.status)).then_some(self.status);
        let all = unlisted
            .into_iter()
            .chain(self.statuses.iter().map(String::as_str));
        all.map(|status| (status, status == self.status))
    }
}
