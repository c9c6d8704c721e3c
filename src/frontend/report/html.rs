//! The report as one page that loads nothing and runs nothing.

use askama::Template;
use base64::{Engine, prelude::BASE64_STANDARD};
use jobfit_base::error::{Error, Result};
use jobfit_engine::{fit::Bucket, posting::Need};
use sha2::{Digest, Sha256};

use super::outline::{self, ReportOutline};
use crate::{app::Ranking, frontend::doubt};

/// How many of the best people's details are unfolded at first.
const UNFOLDED: usize = 10;

#[derive(Template)]
#[template(path = "ranking.html")]
struct RankingHtml<'a> {
    ranking: &'a Ranking,
    outline: ReportOutline<'a>,
    style: &'a str,
    /// The hash by which the Content-Security-Policy allows `style` and nothing else.
    style_digest: String,
}

pub(super) fn page(ranking: &Ranking) -> Result<String> {
    // A browser normalises line ends before it hashes the style sheet.
    let style = include_str!("../../../templates/ranking.css").replace('\r', "");
    let style_digest = BASE64_STANDARD.encode(Sha256::digest(&style));
    RankingHtml {
        ranking,
        outline: ReportOutline::of(ranking),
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
