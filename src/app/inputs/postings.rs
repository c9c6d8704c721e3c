//! Gets a posting from wherever a caller has it: a file, standard input, pasted text or a URL.

use std::path::Path;

use jobfit_base::{
    error::{Error, Result},
    text::decode_as,
};
use jobfit_document::{Format, Isolation};
use jobfit_engine::posting::Posting;
use serde::{Deserialize, Deserializer};

use super::Inputs;
use crate::{
    services::{
        boards::{Boards, Fetched, is_posting_url},
        http::Reach,
    },
    system::disk,
};

impl Inputs {
    /// The posting that the user named: a file, `-` for standard input, or a URL, which may be a
    /// local one. What a model names goes through [`Self::posting_from`] or [`Self::document_path`]
    /// instead.
    pub(crate) async fn read_posting(&self, source: &str) -> Result<Posting> {
        if is_posting_url(source) {
            return self.fetch_posting(source, Reach::Anywhere).await;
        }
        let (path, inputs) = (source.to_owned(), self.clone());
        disk::blocking(move || {
            let bytes =
                inputs.read_supplied(Path::new(&path), jobfit_document::MAX_BYTES as u64)?;
            posting_in(&bytes, None, &inputs.isolation)
        })
        .await
    }

    /// The posting in a tool's arguments: `text` if there is any, or else what the public address
    /// `url` leads to.
    pub(crate) async fn posting_from(
        &self,
        text: Option<String>,
        url: Option<String>,
    ) -> Result<Posting> {
        let is_given = |value: &String| !value.trim().is_empty();
        let is_address =
            |text: &str| !text.trim().contains(char::is_whitespace) && is_posting_url(text);
        match (text.filter(is_given), url) {
            (Some(address), _) if is_address(&address) => {
                self.fetch_posting(&address, Reach::PublicOnly).await
            }
            (Some(text), source_url) => Ok(Posting {
                source_url,
                ..self.parse_posting(text).await?
            }),
            (None, Some(url)) if is_given(&url) => {
                self.fetch_posting(&url, Reach::PublicOnly).await
            }
            (None, _) => Err(Error::invalid(
                "no posting found: job_description is empty",
                "Give the posting's text as job_description, or its address as source_url.",
            )),
        }
    }

    pub(in crate::app) async fn parse_posting(&self, text: String) -> Result<Posting> {
        disk::blocking(move || parse_guarded(text)).await
    }

    pub(in crate::app) fn boards(&self) -> Boards<'_> {
        Boards {
            base_url: self.settings.boards_base_url.as_deref(),
        }
    }

    async fn fetch_posting(&self, url: &str, reach: Reach) -> Result<Posting> {
        let fetched = self.boards().posting(url, reach).await?;
        let isolation = self.isolation.clone();
        let posting = disk::blocking(move || match fetched {
            Fetched::Advert(advert) => advert.read(),
            Fetched::Download(download) => {
                posting_in(&download.bytes, download.charset.as_deref(), &isolation)
            }
        });
        Ok(Posting {
            source_url: Some(url.trim().to_owned()),
            ..posting.await?
        })
    }
}

/// `charset` is the encoding that a server declared, in case the bytes turn out to be text.
fn posting_in(bytes: &[u8], charset: Option<&str>, isolation: &Isolation) -> Result<Posting> {
    let format = jobfit_document::sniff(bytes)?;
    if matches!(format, Format::Text | Format::Markdown | Format::Html) {
        let decoded = decode_as(bytes, charset)?;
        let mut posting = parse_guarded(decoded.text())?;
        posting.warnings.extend(decoded.note());
        return Ok(posting);
    }
    let document = isolation.read(bytes)?;
    let mut posting = parse_guarded(document.text())?;
    posting.hidden_text.extend(document.hidden_text);
    posting.warnings.extend(document.warnings);
    Ok(posting)
}

fn parse_guarded(text: String) -> Result<Posting> {
    jobfit_document::on_thread(move || Posting::parse(&text))
}

/// Reads `job_description`, which a caller with only an address may send as null.
pub(in crate::app) fn text_or_null<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<String, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}
