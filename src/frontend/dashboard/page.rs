//! The frame around every page, and how a failure looks.

use std::sync::PoisonError;

use askama::Template;
use axum::{
    http::StatusCode,
    response::{Html, IntoResponse, Redirect, Response},
};
use jobfit_base::error::{Error, ErrorKind};

use super::Dashboard;

pub(super) type Page = Result<Response, Problem>;

const TABS: [(&str, &str); 4] = [
    ("/", "Home"),
    ("/add", "Add a job"),
    ("/insight", "Insight"),
    ("/resume", "Resume"),
];

pub(super) struct Notice {
    text: String,
    is_warning: bool,
}

#[derive(Template)]
#[template(path = "dashboard/frame.html")]
struct Frame<'a> {
    title: &'a str,
    notices: Vec<Notice>,
    /// Already HTML.
    body: String,
}

impl Frame<'_> {
    fn tabs(&self) -> impl Iterator<Item = (&str, &str, bool)> {
        TABS.into_iter()
            .map(|(path, name)| (path, name, name == self.title))
    }

    fn respond(&self, status: StatusCode) -> Response {
        self.render()
            .map(|page| (status, Html(page)))
            .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
            .into_response()
    }
}

impl Dashboard {
    pub(super) fn page(&self, title: &str, body: impl Template, warnings: Vec<String>) -> Page {
        let mut notices =
            std::mem::take(&mut *self.notices.lock().unwrap_or_else(PoisonError::into_inner));
        for text in warnings.iter().map(|warning| sentence(warning)) {
            if notices.iter().all(|notice| notice.text != text) {
                notices.push(Notice {
                    text,
                    is_warning: true,
                });
            }
        }
        Ok(Frame {
            title,
            notices,
            body: body.render().map_err(Error::internal)?,
        }
        .respond(StatusCode::OK))
    }

    /// Goes on to `path`, which will say what was done.
    pub(super) fn done(&self, what: String, warnings: &[String], path: &str) -> Page {
        let warnings = warnings.iter().map(|warning| Notice {
            text: sentence(warning),
            is_warning: true,
        });
        let notices = [Notice {
            text: what,
            is_warning: false,
        }]
        .into_iter()
        .chain(warnings)
        .collect();
        *self.notices.lock().unwrap_or_else(PoisonError::into_inner) = notices;
        Ok(Redirect::to(path).into_response())
    }
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<h1>That did not work</h1><p id="problem" class="notice warning">{{ self.words() }}</p>"#
)]
pub(super) struct Problem(pub Error);

impl Problem {
    fn words(&self) -> String {
        sentence(&self.0.to_string())
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = match self.0.kind() {
            ErrorKind::NotFound => StatusCode::NOT_FOUND,
            ErrorKind::InvalidInput | ErrorKind::Unreadable => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorKind::Service => StatusCode::BAD_GATEWAY,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Frame {
            title: "Problem",
            notices: Vec::new(),
            body: self.to_string(),
        }
        .respond(status)
    }
}

/// Errors and warnings begin in lower case, to follow a label.
fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
