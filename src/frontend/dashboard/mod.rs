//! The local dashboard. Pages are rendered here and escaped by their templates; a small script only
//! saves reloads.

mod add;
mod document;
mod findings;
mod guard;
mod home;
mod insight;
mod job;
mod marks;
mod page;
mod parts;
mod resume;

use std::sync::{Arc, Mutex};

use axum::{
    Router,
    extract::DefaultBodyLimit,
    http::header,
    middleware,
    routing::{MethodRouter, get, post},
};
use jobfit_base::error::Error;
use jobfit_document::MAX_BYTES;

use self::page::{ErrorPage, Notice};
use crate::app::App;

const STYLE: &str = include_str!("../../../templates/dashboard/app.css");
const SCRIPT: &str = include_str!("../../../templates/dashboard/app.js");
const ICON: &str = include_str!("../../../templates/dashboard/icon.svg");

struct DashboardContext {
    app: App,
    /// Shown on the next page, since a write is answered with a redirect.
    notices: Mutex<Vec<Notice>>,
}

type DashboardState = axum::extract::State<Arc<DashboardContext>>;

pub(crate) fn router(app: App) -> Router {
    let nothing_here = async || {
        let hint = "Start again from the home page.";
        ErrorPage(Error::not_found("there is no such page", hint))
    };
    Router::new()
        .route("/", get(home::show))
        .route("/jobs/{id}", get(job::show).post(job::update))
        .route("/add", get(add::form).post(add::judge))
        .route("/track", post(add::track))
        .route("/resume", get(resume::show).post(resume::upload))
        .route("/insight", get(insight::show))
        .route("/insight/gaps", get(insight::gaps))
        .route("/app.css", asset("text/css", STYLE))
        .route("/app.js", asset("text/javascript", SCRIPT))
        .route("/icon.svg", asset("image/svg+xml", ICON))
        .fallback(nothing_here)
        .layer(DefaultBodyLimit::max(MAX_BYTES))
        .layer(middleware::from_fn(guard::own_pages_only))
        .with_state(Arc::new(DashboardContext {
            app,
            notices: Mutex::default(),
        }))
}

fn asset(kind: &str, text: &'static str) -> MethodRouter<Arc<DashboardContext>> {
    let content_type = format!("{kind}; charset=utf-8");
    get(([(header::CONTENT_TYPE, content_type)], text))
}
