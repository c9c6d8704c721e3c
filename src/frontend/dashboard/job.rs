//! One application, and the changes that can be made to it from any page.

use askama::Template;
use axum::{Form, extract::Path};
use jobfit_base::error::Error;
use serde::Deserialize;
use serde_json::json;
use url::Url;

use super::{
    DashboardState,
    findings::VerdictView,
    page::PageResult,
    parts::{UpdateForm, job_path, web_address},
};
use crate::app::{ApplicationDetail, EditApplication, GetApplication, UpdateStatus};

#[derive(Template)]
#[template(path = "dashboard/job.html")]
struct JobPage {
    detail: ApplicationDetail,
    findings: VerdictView,
    is_judged: bool,
    statuses: Vec<String>,
    here: String,
}

impl JobPage {
    fn link(&self) -> Option<Url> {
        web_address(self.detail.application.jd_link.as_deref())
    }

    fn form(&self) -> UpdateForm<'_> {
        let application = &self.detail.application;
        let status = application.status.as_deref().unwrap_or_default();
        UpdateForm {
            job_id: &application.job_id,
            status,
            statuses: &self.statuses,
            back: &self.here,
        }
    }
}

pub(super) async fn show(dashboard: DashboardState, Path(job_id): Path<String>) -> PageResult {
    let app = &dashboard.app;
    let mut detail = app.get_application(GetApplication { job_id }).await?;
    let verdict = detail.verdict.take();
    let warnings = std::mem::take(&mut detail.warnings);
    let posting = detail.posting.take().unwrap_or_default();
    let row = &detail.application;
    let title = format!("{} at {}", row.role, row.company);
    let job = JobPage {
        is_judged: verdict.is_some(),
        findings: VerdictView::new(app, json!(verdict), posting).await,
        statuses: app.tracker().schema()?.statuses,
        here: job_path(&detail.application.job_id),
        detail,
    };
    dashboard.page(&title, job, warnings)
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct JobUpdate {
    status: String,
    /// The status that the page showed, so that saving a note on a stale page does not put it back.
    shown_status: String,
    note: String,
    contact: String,
    on: String,
    archived: Option<bool>,
    back: String,
}

pub(super) async fn update(
    dashboard: DashboardState,
    Path(job_id): Path<String>,
    Form(change): Form<JobUpdate>,
) -> PageResult {
    let app = &dashboard.app;
    let on = Some(change.on);
    let has_remark = !(change.note.trim().is_empty() && change.contact.trim().is_empty());
    let (mut done, mut warnings) = (Vec::new(), Vec::new());
    if has_remark || change.archived.is_some() {
        let edit = EditApplication {
            job_id: job_id.clone(),
            note: Some(change.note.replace("\r\n", "\n")),
            contact: Some(change.contact),
            on: on.clone(),
            archived: change.archived,
            ..EditApplication::default()
        };
        warnings = app.edit_application(edit).await?.warnings;
        let what = match change.archived {
            Some(true) => "Archived.",
            Some(false) => "Restored.",
            None => "Noted.",
        };
        done.push(what.to_owned());
    }
    if change.status != change.shown_status {
        let request = UpdateStatus {
            job_id: job_id.clone(),
            status: change.status,
            on,
            dry_run: None,
        };
        let updated = app.update_status(request).await?;
        warnings.extend(updated.warnings);
        done.push(format!("Status: {}.", updated.status));
    }
    if done.is_empty() {
        let hint = "Choose another status, or write a note.";
        return Err(Error::invalid("nothing has changed", hint).into());
    }
    // The form says where to go back to, but only the home page is trusted as a target.
    let is_home = change.back == "/"
        || change.back.starts_with("/?") && change.back.bytes().all(|byte| byte.is_ascii_graphic());
    let back = if is_home {
        change.back
    } else {
        job_path(&job_id)
    };
    dashboard.done(done.join(" "), &warnings, &back)
}
