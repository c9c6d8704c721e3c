//! Dropping in a resume, and what was read from it.

use askama::Template;
use axum::{
    body::Bytes,
    extract::{Query, rejection::BytesRejection},
};
use jobfit_engine::resume::{Resume, RoleSummary};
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
        resume
            .roles
            .iter()
            .map(|role| (RoleSummary::of(role), role.bullets.len()))
            .collect()
    }

    fn lists(resume: &Resume) -> Vec<(&'static str, Vec<&str>)> {
        let education = resume
            .education
            .iter()
            .map(|study| study.text.as_str())
            .collect();
        let lists = [
            ("Licences and certificates", &resume.certifications),
            ("Skills", &resume.skills),
            ("Languages", &resume.languages),
        ];
        let lists =
            lists.map(|(name, items)| (name, items.iter().map(String::as_str).collect::<Vec<_>>()));
        [("Education", education)]
            .into_iter()
            .chain(lists)
            .filter(|(_, items)| !items.is_empty())
            .collect()
    }
}

#[derive(Deserialize)]
pub(super) struct ResumeQuery {
    id: Option<String>,
}

pub(super) async fn show(
    dashboard: DashboardState,
    Query(chosen): Query<ResumeQuery>,
) -> PageResult {
    let all = dashboard.app.list_resumes().await?.resumes;
    let shown = if all.is_empty() {
        None
    } else {
        let indexed = dashboard
            .app
            .resumes()
            .stored(chosen.id.as_deref())
            .await?
            .indexed;
        Some((indexed.id, indexed.record.resume))
    };
    let warnings = shown
        .iter()
        .flat_map(|(_, resume)| resume.warnings.clone())
        .collect();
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
    let ingested = dashboard
        .app
        .resumes()
        .ingest_upload(&file.name, bytes.into())
        .await?;
    let done = if ingested.replaced {
        "Replaced"
    } else {
        "Stored"
    };
    dashboard.done(
        format!(
            "{done} “{}”. Check below that it was read rightly.",
            ingested.resume_id
        ),
        &[],
        "/resume",
    )
}
