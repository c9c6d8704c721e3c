//! A judge behind Anthropic's Messages API.

use async_trait::async_trait;
use jobfit_base::error::{Error, Result};
use reqwest::header::HeaderValue;
use serde_json::{Value, json};

use super::{
    Case, Judge, LanguageModel, Opinion, answer,
    service::{DECLINED, JUDGE_LOCALLY, Service, TRY_ANOTHER},
};
use crate::{config::LlmSettings, services::http};

const API_VERSION: &str = "2026-10-21";
const DEFAULT_MODEL: &str = "claude-sonnet-5-6";
/// The limit is generous because the model's thinking counts against it and cannot be switched off.
const MAX_TOKENS: u32 = 16_000;

pub(crate) struct AnthropicJudge(Service);

impl AnthropicJudge {
    pub fn new(settings: LlmSettings) -> Self {
        Self(Service {
            name: "the Anthropic API",
            prefix: "ANTHROPIC",
            default_base_url: "https://api.anthropic.com",
            path: "messages",
            settings,
        })
    }

    fn model(&self) -> &str {
        self.0.settings.model.as_deref().unwrap_or(DEFAULT_MODEL)
    }

    fn key(&self) -> Result<HeaderValue> {
        let hint = "Set ANTHROPIC_API_KEY, or set JOBFIT_JUDGE=local.";
        let key = self.0.key_header("")?;
        key.ok_or_else(|| Error::config("the anthropic judge has no key", hint))
    }

    /// The answer's text, if the model finished it.
    fn text(&self, reply: &Value) -> Result<String> {
        let (Some(reason), Some(blocks)) =
            (reply["stop_reason"].as_str(), reply["content"].as_array())
        else {
            return Err(self.0.not_this_api());
        };
        let (what, hint) = match reason {
            "end_turn" => {
                let texts = blocks.iter().filter(|block| block["type"] == "text");
                return Ok(texts.filter_map(|block| block["text"].as_str()).collect());
            }
            "max_tokens" => ("ran out of tokens before it finished", TRY_ANOTHER),
            "refusal" => (DECLINED, JUDGE_LOCALLY),
            "schema_enforcement_failed" => {
                ("could not keep to the form of the answer", TRY_ANOTHER)
            }
            "model_context_window_exceeded" => (
                "ran out of context",
                "Shorten the posting, or choose a JOBFIT_JUDGE_MODEL with a larger context.",
            ),
            _ => ("stopped without an answer", TRY_ANOTHER),
        };
        let what = format!("{what} ({})", self.0.detail(reason));
        Err(self.0.failure(&what, hint))
    }
}

#[async_trait]
impl Judge for AnthropicJudge {
    fn name(&self) -> String {
        format!("anthropic ({})", self.model())
    }

    fn check(&self) -> Result<String> {
        self.key()?;
        self.0.describe(self.model())
    }

    async fn judge(&self, case: &Case<'_>) -> Result<Opinion> {
        answer::ask_opinion(self, case).await
    }
}

#[async_trait]
impl LanguageModel for AnthropicJudge {
    fn service(&self) -> &Service {
        &self.0
    }

    async fn ask(
        &self,
        instructions: &str,
        question: &str,
        schema: Option<Value>,
    ) -> Result<String> {
        let (key, url) = (self.key()?, self.0.url()?);
        let mut body = json!({
            "model": self.model(),
            "max_tokens": MAX_TOKENS,
            "system": instructions,
            "messages": [{"role": "user", "content": question}],
        });
        if let Some(schema) = schema {
            body["output_config"] = json!({"format": {"type": "json_schema", "schema": schema}});
        }
        let request = http::client()?
            .post(url)
            .header("x-api-key", key)
            .header("anthropic-version", API_VERSION);
        self.text(&self.0.send(request.json(&body)).await?)
    }
}
