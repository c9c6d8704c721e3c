//! Judging a posting, and tracking it.

use askama::Template;
use axum::Form;
use serde::Deserialize;
use serde_json::json;

use super::{State, findings::Findings, page::Page, parts::job_path};
use crate::app::TrackJob;

const TITLE: &str = "Add a job";

#[derive(Default, Template)]
#[template(path = "dashboard/add.html")]
struct Add {
    has_resume: bool,
    /// The text or the address, as it was pasted.
    posting: String,
    judged: Option<Judged>,
}

struct Judged {
    findings: Findings,
    company: String,
    role: String,
    /// The page of the application that it already is.
    tracked_at: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Pasted {
    posting: String,
    company: Option<String>,
    role: Option<String>,
    force_new: Option<bool>,
}

impl Pasted {
    /// A form sends every line end as CRLF.
    fn text(&self) -> String {
        self.posting.replace("\r\n", "\n")
    }
}

pub(super) async fn form(dashboard: State) -> Page {
    let has_resume = dashboard.app.list_resumes().await?.total > 0;
    dashboard.page(
        TITLE,
        Add {
            has_resume,
            ..Add::default()
        },
        Vec::new(),
    )
}

pub(super) async fn judge(dashboard: State, Form(pasted): Form<Pasted>) -> Page {
    let preview = dashboard
        .app
        .verdicts()
        .preview(&dashboard.app.tracker(), pasted.text())
        .await?;
    let judged = Judged {
        findings: Findings::new(&dashboard.app, json!(preview.verdict), preview.posting).await,
        company: preview.verdict.company.unwrap_or_default(),
        role: preview.verdict.title.unwrap_or_default(),
        tracked_at: preview.tracked_as.as_deref().map(job_path),
    };
    dashboard.page(
        TITLE,
        Add {
            has_resume: true,
            posting: pasted.text(),
            judged: Some(judged),
        },
        preview.warnings,
    )
}

pub(super) async fn track(dashboard: State, Form(pasted): Form<Pasted>) -> Page {
    let job_description = Some(pasted.text());
    let Pasted {
        company,
        role,
        force_new,
        ..
    } = pasted;
    let request = TrackJob {
        job_description,
        company,
        role,
        force_new,
        ..TrackJob::default()
    };
    let found = dashboard.app.track_job(request).await?.application;
    let done = if found.created {
        "Tracked."
    } else {
        "It was tracked already; its verdict is now up to date."
    };
    dashboard.done(
        done.to_owned(),
        &found.warnings,
        &job_path(&found.job_id.unwrap_or_default()),
    )
}
