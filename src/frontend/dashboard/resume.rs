//! Dropping in a resume, and what was read from it.

use askama::Template;
use axum::{
    body::Bytes,
    extract::{Query, rejection::BytesRejection},
};
use jobfit_engine::resume::{Resume, Role, RoleSummary};
use serde::Deserialize;

use super::{DashboardState, document::DocumentView, page::PageResult, parts::link};
use crate::{app::StoredResume, system::disk};

#[derive(Template)]
#[template(path = "dashboard/resume.html")]
struct ResumePage {
    all: Vec<StoredResume>,
    shown: Option<(String, Resume)>,
}

impl ResumePage {
    fn path_of(stored: &StoredResume) -> String {
        link("/resume", &[("id", &stored.resume_id)])
    }

    fn text(resume: &Resume) -> DocumentView<'_> {
        DocumentView::resume(resume, &[])
    }

    fn roles(resume: &Resume) -> Vec<(RoleSummary, usize)> {
        let summary = |role: &Role| (RoleSummary::of(role), role.bullets.len());
        resume.roles.iter().map(summary).collect()
    }

    fn lists(resume: &Resume) -> Vec<(&'static str, Vec<String>)> {
        let education = resume.education.iter().map(|study| study.text.clone());
        let mut lists = vec![
            ("Education", education.collect()),
            ("Licences and certificates", resume.certifications.clone()),
            ("Skills", resume.skills.clone()),
            ("Languages", resume.languages.clone()),
        ];
        lists.retain(|(_, items)| !items.is_empty());
        lists
    }
}

#[derive(Deserialize)]
pub(super) struct ResumeQuery {
    id: Option<String>,
}

pub(super) async fn show(dashboard: DashboardState, Query(at): Query<ResumeQuery>) -> PageResult {
    let app = &dashboard.app;
    let all = app.list_resumes().await?.resumes;
    let (mut shown, mut warnings) = (None, Vec::new());
    if !all.is_empty() {
        let indexed = app.resumes().stored(at.id.as_deref()).await?.indexed;
        warnings.clone_from(&indexed.record.resume.warnings);
        shown = Some((indexed.id, indexed.record.resume));
    }
    dashboard.page("Resume", ResumePage { all, shown }, warnings)
}

#[derive(Deserialize)]
pub(super) struct UploadQuery {
    name: String,
}

/// The body is the file itself.
pub(super) async fn upload(
    dashboard: DashboardState,
    Query(file): Query<UploadQuery>,
    bytes: Result<Bytes, BytesRejection>,
) -> PageResult {
    let bytes = bytes
        .map_err(|_| disk::too_large(file.name.as_ref(), jobfit_document::MAX_BYTES as u64))?;
    let resumes = dashboard.app.resumes();
    let ingested = resumes.ingest_upload(&file.name, bytes.into()).await?;
    let verb = if ingested.replaced {
        "Replaced"
    } else {
        "Stored"
    };
    let id = ingested.resume_id;
    let done = format!("{verb} “{id}”. Check below that it was read rightly.");
    dashboard.done(done, &[], "/resume")
}
