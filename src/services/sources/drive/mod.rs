//! Resumes in Google Drive: native Docs and uploaded files, through the API or as anyone with the
//! link.

mod link;
mod reply;
#[cfg(test)]
mod tests;

use std::time::Duration;

use async_trait::async_trait;
use jobfit_base::{
    error::{Error, ErrorKind, Result},
    text::collapse_spaces,
};
use reqwest::RequestBuilder;
use serde::Deserialize;

use self::{link::DriveLink, reply::NoFile};
use super::{ResumeSource, SourceFile};
use crate::{
    config::{DriveSettings, Secret},
    services::http::{self, CallPolicy, Reply},
};

const CALL: CallPolicy = CallPolicy {
    service: "Google Drive",
    timeout: Duration::from_secs(120),
    max_bytes: jobfit_document::MAX_BYTES,
    retries: 2,
    should_retry: |reply| reply.status.is_server_error() || reply::is_over_quota(reply),
};

const GOOGLE_TYPES: &str = "application/vnd.google-apps.";
/// DOCX keeps the headings, bullets and page header that plain text loses.
const DOCX: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
const ZIP_START: &[u8] = b"PK";
const MAX_ID_CHARS: usize = 100;
const MAX_MESSAGE_CHARS: usize = 300;
const EXTENSIONS: [&str; 10] = [
    "pdf", "docx", "doc", "odt", "rtf", "txt", "md", "html", "htm", "json",
];

const HOW_TO_SHARE: &str = "In Google, choose Share > General access > Anyone with the link; or \
                            set GOOGLE_ACCESS_TOKEN for a private file; or download the file and \
                            name that instead.";

const TRY_LATER: &str = "Try again later, or download the file and name that instead.";

pub(super) fn is_link(location: &str) -> bool {
    link::google_url(location).is_some()
}

#[derive(Clone, Copy)]
enum Credential<'a> {
    Token(&'a Secret),
    Key(&'a Secret),
}

/// Whether a successful reply is the kind of file that was asked for.
type FileCheck = fn(&Reply) -> bool;

/// Why one way of fetching the file failed.
enum FetchError {
    /// Google withheld the file. Another credential or endpoint may still work.
    Refused(NoFile),
    Final(Error),
}

impl From<Error> for FetchError {
    fn from(error: Error) -> Self {
        Self::Final(error)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DriveMetadata {
    name: Option<String>,
    mime_type: String,
}

pub(crate) struct DriveResumeSource {
    settings: DriveSettings,
}

#[async_trait]
impl ResumeSource for DriveResumeSource {
    fn handles(&self, location: &str) -> bool {
        is_link(location)
    }

    async fn fetch(&self, location: &str) -> Result<SourceFile> {
        let link = DriveLink::parse(location)?;
        let credentials = [
            self.settings.access_token.as_ref().map(Credential::Token),
            self.settings.api_key.as_ref().map(Credential::Key),
        ];
        // A stale token, or a key that is meant for another Google product, must not block a shared
        // link.
        let mut first_refusal = None;
        for credential in credentials.into_iter().flatten() {
            match self.through_api(&link, credential).await {
                Ok(file) => return Ok(file),
                Err(FetchError::Final(error)) => return Err(error),
                Err(FetchError::Refused(refusal)) => {
                    let error = self.explain(refusal, Some(credential));
                    tracing::debug!("{}; trying another way", error.message());
                    first_refusal.get_or_insert(error)
                }
            };
        }
        let shared = self.through_public_link(&link).await;
        shared.map_err(|failure| match failure {
            FetchError::Final(error) => error,
            FetchError::Refused(why) => first_refusal.unwrap_or_else(|| self.explain(why, None)),
        })
    }
}

impl DriveResumeSource {
    pub fn new(settings: DriveSettings) -> Self {
        Self { settings }
    }

    async fn through_api(
        &self,
        link: &DriveLink,
        credential: Credential<'_>,
    ) -> Result<SourceFile, FetchError> {
        let client = http::client()?;
        let file = format!("{}/drive/v3/files/{}", self.settings.api_url, link.id);
        let request = |path: &str, query: &[(&str, &str)]| {
            let request = client.get(format!("{file}{path}")).query(query);
            match credential {
                Credential::Token(token) => request.bearer_auth(token.expose()),
                // In a header, because URLs end up in logs.
                Credential::Key(key) => request.header("x-goog-api-key", key.expose()),
            }
        };
        let all_drives = ("supportsAllDrives", "true");
        let describe = request("", &[("fields", "name,mimeType"), all_drives]);
        let described = self.get(link, describe).await?;
        let DriveMetadata { name, mime_type } = serde_json::from_slice(&described.body)
            .map_err(|_| FetchError::Refused(NoFile::Other(described.status.as_u16(), None)))?;
        let download = request("", &[("alt", "media"), all_drives]);
        let export = |format| self.get(link, request("/export", &[("mimeType", format)]));
        let reply = match mime_type.strip_prefix(GOOGLE_TYPES) {
            None => self.get(link, download).await?,
            Some("document") => match export(DOCX).await {
                // Photos can push a Doc past the export limit of 10 MB.
                Err(FetchError::Refused(NoFile::Other(400 | 403, _))) => {
                    export("text/plain").await?
                }
                exported => exported?,
            },
            Some(other) => {
                let message = format!("the link is to a Google Drive {other}, not a document");
                return Err(Error::invalid(message, link::COPY_THE_LINK).into());
            }
        };
        if reply::is_inline_html(&reply) && !mime_type.contains("html") {
            return Err(FetchError::Refused(NoFile::SignIn));
        }
        Ok(source_file(link, name, reply))
    }

    /// Fetches a link-shared file without credentials. The endpoints are undocumented and each
    /// serves one kind of file, so they are tried in turn, the likeliest first.
    async fn through_public_link(&self, link: &DriveLink) -> Result<SourceFile, FetchError> {
        let (docs_url, files_url) = (&self.settings.docs_url, &self.settings.files_url);
        let id = &link.id;
        let export = format!("{docs_url}/document/d/{id}/export?format=");
        let download = format!("{files_url}/uc?export=download&id={id}");
        let mut endpoints: [(String, FileCheck); 3] = [
            (format!("{export}docx"), |reply| {
                reply.body.starts_with(ZIP_START)
            }),
            (format!("{export}html"), |_| true),
            (download, |reply| !reply::is_inline_html(reply)),
        ];
        endpoints.rotate_right(usize::from(!link.opens_in_docs));

        let mut most_specific = NoFile::NotFound;
        for (url, accepts) in endpoints {
            let key = Vec::from_iter(link.resource_key.iter().map(|key| ("resourcekey", key)));
            match self.get(link, http::client()?.get(url).query(&key)).await {
                Ok(reply) if accepts(&reply) => {
                    return Ok(source_file(link, reply::file_name(&reply), reply));
                }
                Err(FetchError::Refused(refusal))
                    if most_specific == NoFile::NotFound || refusal == NoFile::SignIn =>
                {
                    most_specific = refusal;
                }
                Ok(_) | Err(FetchError::Refused(_)) => {}
                Err(failure) => return Err(failure),
            }
        }
        Err(FetchError::Refused(most_specific))
    }

    async fn get(
        &self,
        link: &DriveLink,
        mut request: RequestBuilder,
    ) -> Result<Reply, FetchError> {
        if let Some(key) = &link.resource_key {
            request = request.header("X-Goog-Drive-Resource-Keys", format!("{}/{key}", link.id));
        }
        let sent = CALL.try_send(request, |url| !reply::is_sign_in(url)).await;
        let reply = sent.map_err(Error::from)?;
        match reply::refusal(&reply) {
            None => Ok(reply),
            Some(NoFile::Quota) => Err(self.explain(NoFile::Quota, None).into()),
            Some(refusal) => Err(FetchError::Refused(refusal)),
        }
    }

    fn explain(&self, refusal: NoFile, credential: Option<Credential>) -> Error {
        let service =
            |message: &str, hint: &str| Error::new(ErrorKind::Service, message).with_hint(hint);
        match refusal {
            NoFile::SignIn => service(
                "the file is private: Google asks to sign in instead of sending it",
                HOW_TO_SHARE,
            ),
            NoFile::NotFound => Error::not_found(
                "Google Drive has no such file, or it is private",
                HOW_TO_SHARE,
            ),
            NoFile::Quota => service("Google Drive's quota or rate limit is used up", TRY_LATER),
            NoFile::Other(status, said) => {
                let secrets = [&self.settings.access_token, &self.settings.api_key];
                let hint = match (status, credential) {
                    (400..500, Some(Credential::Token(_))) => {
                        "Set GOOGLE_ACCESS_TOKEN to a fresh token with the drive.readonly scope, \
                         or share the link."
                    }
                    (400..500, Some(Credential::Key(_))) => {
                        "Check that GOOGLE_API_KEY may use the Drive API. A key opens only \
                         link-shared files."
                    }
                    _ => TRY_LATER,
                };
                let said = said.as_deref().unwrap_or("no file");
                let said = http::excerpt(said, secrets.into_iter().flatten(), MAX_MESSAGE_CHARS);
                service(&format!("Google Drive answered {status}: {said}"), hint)
            }
        }
    }
}

/// The resume's default id is the file's name, as it would be after downloading the file by hand.
fn source_file(link: &DriveLink, name: Option<String>, reply: Reply) -> SourceFile {
    let name = name.unwrap_or_default().replace(char::is_control, " ");
    let stem = match name.rsplit_once('.') {
        Some((stem, extension)) if EXTENSIONS.contains(&extension.to_lowercase().as_str()) => stem,
        _ => &name,
    };
    let stem = collapse_spaces(stem);
    let id = if stem.is_empty() { &link.id } else { &stem };
    SourceFile {
        default_id: id.chars().take(MAX_ID_CHARS).collect(),
        bytes: reply.body,
    }
}
