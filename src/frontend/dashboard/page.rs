//! The frame around every page, and how a failure looks.

use askama::Template;
use axum::{
    http::StatusCode,
    response::{Html, IntoResponse, Redirect, Response},
};
use jobfit_base::error::{Error, ErrorKind};

use super::DashboardContext;
use crate::frontend::lock;

pub(super) type PageResult = Result<Response, ErrorPage>;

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

impl Notice {
    fn warning(text: &str) -> Self {
        Self {
            text: sentence(text),
            is_warning: true,
        }
    }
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

impl DashboardContext {
    /// `body` in the frame, below `warnings` and the notices that the last write left.
    pub(super) fn page(
        &self,
        title: &str,
        body: impl Template,
        warnings: Vec<String>,
    ) -> PageResult {
        let mut notices = std::mem::take(&mut *lock(&self.notices));
        for warning in warnings.iter().map(|text| Notice::warning(text)) {
            if notices.iter().all(|notice| notice.text != warning.text) {
                notices.push(warning);
            }
        }
        let frame = Frame {
            title,
            notices,
            body: body.render().map_err(Error::internal)?,
        };
        Ok(frame.respond(StatusCode::OK))
    }

    /// Answers a write with a redirect to `path`, whose page will show `what` and the warnings.
    pub(super) fn done(&self, what: String, warnings: &[String], path: &str) -> PageResult {
        let mut notices = vec![Notice {
            text: what,
            is_warning: false,
        }];
        notices.extend(warnings.iter().map(|text| Notice::warning(text)));
        *lock(&self.notices) = notices;
        Ok(Redirect::to(path).into_response())
    }
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<h1>That did not work</h1><p id="problem" class="notice warning">{{ self.words() }}</p>"#
)]
pub(super) struct ErrorPage(pub Error);

impl ErrorPage {
    fn words(&self) -> String {
        sentence(&self.0.to_string())
    }
}

impl From<Error> for ErrorPage {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for ErrorPage {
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

/// Capitalises an error or warning, which is written to follow a label.
fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
