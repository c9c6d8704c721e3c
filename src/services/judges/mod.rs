//! Who judges the line of work, the level and the red flags: layers 2, 3 and 5 of the rubric.

mod answer;
mod anthropic;
mod local;
mod openai;
mod prompt;
mod screen;
mod service;
#[cfg(test)]
mod tests;

use async_trait::async_trait;
use jiff::civil::Date;
use jobfit_base::error::Result;
use jobfit_engine::{
    fit::{Opinion, Side, Standing},
    posting::Posting,
    resume::Resume,
};
use serde_json::Value;

pub(crate) use self::{
    anthropic::AnthropicJudge, local::LocalJudge, openai::OpenAiJudge, screen::Screener,
};

/// Gives an opinion on three layers. The bucket is never a judge's to set.
#[async_trait]
pub(crate) trait Judge: Send + Sync {
    /// Who judged, for the verdict's `judge`.
    fn name(&self) -> String;

    /// Whom the judge works for.
    fn side(&self) -> Side {
        Side::Seeking
    }

    /// Says how the judge is set up, or what is missing. It uses no network and shows no secret.
    fn check(&self) -> Result<String>;

    /// All three layers, or an error: never a part of them.
    async fn judge(&self, case: &Case<'_>) -> Result<Opinion>;
}

/// A judge that is a language model, and so can be asked other things.
#[async_trait]
trait LanguageModel: Judge {
    fn service(&self) -> &service::Service;

    /// The whole answer, or an error. It is JSON if there is a `schema`.
    async fn ask(
        &self,
        instructions: &str,
        question: &str,
        schema: Option<Value>,
    ) -> Result<String>;
}

/// What a judge is shown.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub posting: &'a Posting,
    pub resume: &'a Resume,
    /// What the local models make of the two.
    pub standing: &'a Standing,
    /// The person's own account of how to read their titles.
    pub title_mapping_note: Option<&'a str>,
    pub today: Date,
}
