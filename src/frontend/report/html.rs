//! The report as one page that loads nothing and runs nothing.

use askama::Template;
use base64::{Engine, prelude::BASE64_STANDARD};
use jobfit_base::error::{Error, Result};
use jobfit_engine::{fit::Bucket, posting::Need};
use sha2::{Digest, Sha256};

use super::outline::{self, Outline};
use crate::app::Ranking;

/// How many of the best people's details are unfolded at first.
const UNFOLDED: usize = 10;

#[derive(Template)]
#[template(path = "ranking.html")]
struct Page<'a> {
    ranking: &'a Ranking,
    outline: Outline<'a>,
    style: &'a str,
    /// The page's policy allows this one style sheet, and nothing else at all.
    style_digest: String,
}

pub(super) fn page(ranking: &Ranking) -> Result<String> {
    // A browser hashes the sheet with its line ends made uniform.
    let style = include_str!("../../../templates/ranking.css").replace('\r', "");
    let style_digest = BASE64_STANDARD.encode(Sha256::digest(&style));
    Page {
        ranking,
        outline: Outline::of(ranking),
        style: &style,
        style_digest,
    }
    .render()
    .map_err(Error::internal)
}

fn class(bucket: Bucket) -> &'static str {
    match bucket {
        Bucket::StrongFit => "strong",
        Bucket::GoodFit => "good",
        Bucket::PossibleFit => "possible",
        Bucket::WeakFit | Bucket::NotAFit => "weak",
    }
}
