//! The schema of a model's answer, and the checks that it must pass. A model that has read a
//! posting may repeat its instructions, so its words are as untrusted as the posting's.

use jobfit_base::{
    error::{Error, Result},
    text::{fence, fold},
};
use jobfit_engine::fit::{Layer, Level, RedFlag, RedFlagKind, red_flags};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{
    Case, LanguageModel, Opinion, prompt,
    service::{Service, TRY_ANOTHER},
};

/// A quote of a word or two would be found in any posting, and so prove nothing.
const FEWEST_QUOTED_WORDS: usize = 3;

/// The JSON schema of an answer. It uses only keywords that every server enforces, with no
/// references and every field required.
fn schema() -> Value {
    // The short field comes last: some models end a list early after an item that ends in long
    // text.
    let kinds = RedFlagKind::ALL.map(flag_label);
    let flag = json!({"quote": {"type": "string"}, "kind": {"type": "string", "enum": kinds}});
    let flags = json!({"type": "array", "items": object(flag)});
    object(json!({"domain": layer(), "scope": layer(), "red_flags": flags}))
}

/// Like [`schema`], without red flags.
pub(super) fn layers_schema() -> Value {
    object(json!({"domain": layer(), "scope": layer()}))
}

fn layer() -> Value {
    let levels = [Level::High, Level::Medium, Level::Low].map(Level::label);
    object(json!({"rationale": {"type": "string"}, "category": {"type": "string", "enum": levels}}))
}

fn object(properties: Value) -> Value {
    let fields = properties.as_object().into_iter().flatten();
    let required: Vec<_> = fields.map(|(name, _)| name).collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

fn flag_label(kind: RedFlagKind) -> &'static str {
    match kind {
        RedFlagKind::AiInstructions => "ai_instructions",
        RedFlagKind::Fee => "fee",
        RedFlagKind::UnpaidTrial => "unpaid_trial",
        RedFlagKind::EvasivePay => "evasive_pay",
        RedFlagKind::BaitAndSwitch => "bait_and_switch",
    }
}

#[derive(Deserialize)]
struct RawOpinion {
    domain: Layer<Level>,
    scope: Layer<Level>,
    red_flags: Vec<ClaimedRedFlag>,
}

#[derive(Deserialize)]
struct ClaimedRedFlag {
    quote: String,
    kind: String,
}

#[derive(Deserialize)]
struct RawLayers {
    domain: Layer<Level>,
    scope: Layer<Level>,
}

fn parse<T: DeserializeOwned>(text: &str, fields: &str, service: &Service) -> Result<T> {
    let value: Value =
        serde_json::from_str(json_part(text)).map_err(|_| unusable("JSON", service))?;
    serde_path_to_error::deserialize(value).map_err(|error| match error.path().iter().next() {
        Some(_) => unusable(&error.path().to_string(), service),
        None => unusable(fields, service),
    })
}

/// The error names the field only: the model's words must not travel outside a fence.
fn unusable(part: &str, service: &Service) -> Error {
    let what = format!("gave an answer with no usable {part}");
    service.failure(&what, TRY_ANOTHER)
}

/// Parses an answer to [`layers_schema`].
pub(super) fn read_layers(text: &str, service: &Service) -> Result<Opinion> {
    let RawLayers { domain, scope } = parse(text, "domain and scope", service)?;
    Ok(Opinion {
        domain: attributed(domain),
        scope: attributed(scope),
        red_flags: Vec::new(),
    })
}

/// Puts `case` to `model`, and checks its answer. A red flag whose quote is not in the posting is
/// dropped.
pub(super) async fn ask_opinion(model: &impl LanguageModel, case: &Case<'_>) -> Result<Opinion> {
    let question = prompt::question(case);
    let asked = model.ask(prompt::INSTRUCTIONS, &question, Some(schema()));
    let (posting, service) = (case.posting, model.service());
    let answer: RawOpinion = parse(&asked.await?, "domain, scope and red_flags", service)?;

    // A model that obeyed instructions in the posting would not report them, so the rules look for
    // those too.
    let mut flags = red_flags::find(posting);
    flags.retain(|flag| flag.kind == RedFlagKind::AiInstructions);
    let written = words(&posting.text);
    for claim in answer.red_flags {
        let claimed = fold(&claim.kind).replace([' ', '-'], "_");
        let kind = RedFlagKind::ALL
            .into_iter()
            .find(|&kind| flag_label(kind) == claimed);
        let kind = kind.ok_or_else(|| unusable("kind of red flag", service))?;
        if flags.iter().all(|flag| flag.kind != kind)
            && let Some(quote) = locate(&claim.quote, &posting.text, &written)
        {
            let quote = quote.to_owned();
            flags.push(RedFlag { kind, quote });
        }
    }
    flags.sort_by_key(|flag| flag.kind);
    Ok(Opinion {
        domain: attributed(answer.domain),
        scope: attributed(answer.scope),
        red_flags: flags,
    })
}

/// The JSON in `text`, without the Markdown code fence that a server may leave around it.
fn json_part(text: &str) -> &str {
    without_thoughts(text)
        .trim_start_matches("```json")
        .trim_matches('`')
}

/// `text` without the `<think>` block that some servers leave at the start of an answer.
pub(super) fn without_thoughts(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix("<think>")
        .and_then(|rest| rest.split_once("</think>"))
        .map_or(text, |(_, rest)| rest)
        .trim()
}

fn attributed(layer: Layer<Level>) -> Layer<Level> {
    let rationale = match layer.rationale.replace(char::is_control, " ").trim() {
        "" => "The model gave no reason.".to_owned(),
        reason => format!("The model says: {}", fence::quote(reason)),
    };
    Layer::new(layer.category, rationale)
}

/// A text reduced to its words, so that a quote can be found whatever its case and punctuation.
struct WordIndex {
    /// The folded words, with a space on each side of each.
    folded: String,
    /// For each word, its offset in `folded` and its range in the original text.
    spans: Vec<(usize, std::ops::Range<usize>)>,
}

fn words(text: &str) -> WordIndex {
    let mut words = WordIndex {
        folded: " ".into(),
        spans: Vec::new(),
    };
    let mut at = 0;
    for piece in text.split_inclusive(|c: char| !c.is_alphanumeric()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        if !word.is_empty() {
            words.spans.push((words.folded.len(), at..at + word.len()));
            words.folded.extend([fold(word).as_str(), " "]);
        }
        at += piece.len();
    }
    words
}

/// Finds `quote` in `text` and returns it as `text` spells it, since models do not keep case,
/// spacing and punctuation.
fn locate<'a>(quote: &str, text: &'a str, written: &WordIndex) -> Option<&'a str> {
    let quoted = words(&quote.replace("&lt;", "<"));
    if quoted.spans.len() < FEWEST_QUOTED_WORDS {
        return None;
    }
    let start = written.folded.find(&quoted.folded)?;
    let at = written.spans.partition_point(|(word, _)| *word <= start);
    let (_, first) = written.spans.get(at)?;
    let (_, last) = written.spans.get(at + quoted.spans.len() - 1)?;
    let currency_sign = text[..first.start].trim_end_matches(['$', '£', '€']).len();
    text.get(currency_sign..last.end)
}
