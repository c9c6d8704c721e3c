//! Judging a posting, and tracking it.

use askama::Template;
use axum::Form;
use serde::Deserialize;
use serde_json::json;

use super::{DashboardState, findings::VerdictView, page::PageResult, parts::job_path};
use crate::app::TrackJob;

const TITLE: &str = "Add a job";

#[derive(Default, Template)]
#[template(path = "dashboard/add.html")]
struct AddPage {
    has_resume: bool,
    /// The text or the address, as it was pasted.
    posting: String,
    judged: Option<JudgedPosting>,
}

struct JudgedPosting {
    findings: VerdictView,
    company: String,
    role: String,
    /// If the posting is tracked already, the link to its application.
    tracked_at: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct PostingForm {
    posting: String,
    company: Option<String>,
    role: Option<String>,
    force_new: Option<bool>,
}

impl PostingForm {
    /// The posting with plain line ends; a browser sends each as CRLF.
    fn text(&self) -> String {
        self.posting.replace("\r\n", "\n")
    }
}

pub(super) async fn form(dashboard: DashboardState) -> PageResult {
    let has_resume = dashboard.app.list_resumes().await?.total > 0;
    let page = AddPage {
        has_resume,
        ..AddPage::default()
    };
    dashboard.page(TITLE, page, Vec::new())
}

pub(super) async fn judge(dashboard: DashboardState, Form(form): Form<PostingForm>) -> PageResult {
    let app = &dashboard.app;
    let preview = app.verdicts().preview(&app.tracker(), form.text()).await?;
    let judged = JudgedPosting {
        findings: VerdictView::new(app, json!(preview.verdict), preview.posting).await,
        company: preview.verdict.company.unwrap_or_default(),
        role: preview.verdict.title.unwrap_or_default(),
        tracked_at: preview.tracked_as.as_deref().map(job_path),
    };
    let page = AddPage {
        has_resume: true,
        posting: form.text(),
        judged: Some(judged),
    };
    dashboard.page(TITLE, page, preview.warnings)
}

pub(super) async fn track(dashboard: DashboardState, Form(form): Form<PostingForm>) -> PageResult {
    let request = TrackJob {
        job_description: Some(form.text()),
        company: form.company,
        role: form.role,
        force_new: form.force_new,
        ..TrackJob::default()
    };
    let found = dashboard.app.track_job(request).await?.application;
    let done = if found.created {
        "Tracked."
    } else {
        "It was tracked already; its verdict is now up to date."
    };
    let path = job_path(&found.job_id.unwrap_or_default());
    dashboard.done(done.to_owned(), &found.warnings, &path)
}
