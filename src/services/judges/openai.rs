//! A judge behind any server that speaks OpenAI's chat completions, such as Ollama or llama.cpp.

use async_trait::async_trait;
use jobfit_base::error::{Error, Result};
use reqwest::header::{AUTHORIZATION, HeaderValue};
use serde_json::{Value, json};

use super::{
    Case, Judge, LanguageModel, Opinion, answer,
    service::{DECLINED, JUDGE_LOCALLY, Service, TRY_ANOTHER},
};
use crate::{config::LlmSettings, services::http};

const OPENAI_HOST: &str = "api.openai.com";
/// Room for a model that thinks before it answers, and an end to one that never stops.
const MAX_TOKENS: u32 = 8_000;
/// English runs to four or five bytes a token.
const MOST_BYTES_A_TOKEN: u64 = 5;
const SMALL_CONTEXTS: [u64; 3] = [2048, 4096, 8192];
const CONTEXT_SLACK: u64 = 2;
const MORE_CONTEXT: &str = "Give the model a context of 16,384 tokens: \
                            OLLAMA_CONTEXT_LENGTH=16384 for Ollama, `-c 16384` for llama.cpp.";

pub(crate) struct OpenAiJudge(Service);

impl OpenAiJudge {
    pub fn new(settings: LlmSettings) -> Self {
        Self(Service {
            name: "the OpenAI-compatible server",
            prefix: "OPENAI",
            default_base_url: "https://api.openai.com",
            path: "chat/completions",
            settings,
        })
    }

    fn model(&self) -> Result<&str> {
        let hint = "Set JOBFIT_JUDGE_MODEL to a model that the server has.";
        let model = self.0.settings.model.as_deref();
        model.ok_or_else(|| Error::config("the openai judge has no model", hint))
    }

    fn is_openai_itself(&self) -> Result<bool> {
        Ok(self.0.url()?.host_str() == Some(OPENAI_HOST))
    }

    /// A server of one's own needs no key.
    fn key(&self) -> Result<Option<HeaderValue>> {
        match self.0.key_header("Bearer ")? {
            None if self.is_openai_itself()? => Err(Error::config(
                "the openai judge has neither a key nor a server",
                "Set OPENAI_API_KEY, or set OPENAI_BASE_URL to your own server, such as http://localhost:11434.",
            )),
            key => Ok(key),
        }
    }

    fn body(&self, prompt: &str, schema: Option<Value>) -> Result<Value> {
        let mut body = json!({
            "model": self.model()?,
            // One message, because Ollama drops earlier ones without a word when the context is
            // full.
            "messages": [{"role": "user", "content": prompt}],
        });
        if let Some(schema) = schema {
            let format = json!({"name": "opinion", "strict": true, "schema": schema});
            body["response_format"] = json!({"type": "json_schema", "json_schema": format});
        }
        // OpenAI's reasoning models refuse both of the settings that other servers need.
        if self.is_openai_itself()? {
            body["max_completion_tokens"] = json!(MAX_TOKENS);
        } else {
            body["max_tokens"] = json!(MAX_TOKENS);
            body["temperature"] = json!(0);
        }
        Ok(body)
    }

    /// The answer's text, if the model saw the whole prompt and finished.
    fn text<'a>(&self, reply: &'a Value, prompt: &str) -> Result<&'a str> {
        let choice = &reply["choices"][0];
        let message = choice.get("message").ok_or_else(|| self.0.not_this_api())?;
        if let Some(read) = truncated_length(reply, prompt) {
            let what = format!("read only {read} tokens of a longer prompt");
            return Err(self.0.failure(&what, MORE_CONTEXT));
        }
        let refusal = message["refusal"].as_str().unwrap_or_default();
        let reason = choice["finish_reason"].as_str();
        match (reason, message["content"].as_str()) {
            (Some("length"), _) => {
                let hint = format!("{MORE_CONTEXT} Or choose a stronger model.");
                Err(self.0.failure("cut the answer short", &hint))
            }
            _ if !refusal.is_empty() || reason == Some("content_filter") => {
                Err(self.0.failure(DECLINED, JUDGE_LOCALLY))
            }
            (Some("stop" | "eos") | None, Some(text)) => Ok(text),
            _ => {
                let reason = self.0.detail(reason.unwrap_or("no reason given"));
                let what = format!("stopped without an answer ({reason})");
                Err(self.0.failure(&what, TRY_ANOTHER))
            }
        }
    }
}

/// How many tokens the model read, if that was not all of the prompt.
///
/// Ollama cuts a prompt to its context, or to half of it, and reports success. Only the count shows
/// it, by landing on a power of two. From another server that may be chance, so there the prompt
/// must also be too long for the count.
fn truncated_length(reply: &Value, prompt: &str) -> Option<u64> {
    let read = reply["usage"]["prompt_tokens"].as_u64()?;
    let fills_context = SMALL_CONTEXTS
        .iter()
        .any(|context| context.abs_diff(read) <= CONTEXT_SLACK);
    let is_ollama = reply["system_fingerprint"] == "fp_ollama";
    (fills_context && (is_ollama || read * MOST_BYTES_A_TOKEN < prompt.len() as u64))
        .then_some(read)
}

#[async_trait]
impl Judge for OpenAiJudge {
    fn name(&self) -> String {
        self.model()
            .map_or_else(|_| "openai".to_owned(), |model| format!("openai ({model})"))
    }

    fn check(&self) -> Result<String> {
        self.key()?;
        self.0.describe(self.model()?)
    }

    async fn judge(&self, case: &Case<'_>) -> Result<Opinion> {
        answer::ask_opinion(self, case).await
    }
}

#[async_trait]
impl LanguageModel for OpenAiJudge {
    fn service(&self) -> &Service {
        &self.0
    }

    async fn ask(
        &self,
        instructions: &str,
        question: &str,
        schema: Option<Value>,
    ) -> Result<String> {
        let prompt = format!("{instructions}\n\n{question}");
        let (key, body) = (self.key()?, self.body(&prompt, schema)?);
        let mut request = http::client()?.post(self.0.url()?).json(&body);
        if let Some(key) = key {
            request = request.header(AUTHORIZATION, key);
        }
        let reply = self.0.send(request).await?;
        Ok(self.text(&reply, &prompt)?.to_owned())
    }
}
