//! Turns a use case into an MCP tool: typed arguments in, a structured result or a tool error out.

use jobfit_base::{
    error::{Error, Result},
    text::{
        fence::{self, Trust, escape_tags},
        shorten,
    },
};
use rmcp::model::{self, CallToolResult, ContentBlock, JsonObject, ToolAnnotations};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::resources;
use crate::{
    app::App,
    services::mcp::{ToolFuture, arguments::parse_arguments, result::ForModel, schema},
};

/// An error is cut to this length, because it may repeat a huge argument.
const MAX_ERROR_CHARS: usize = 2000;

/// What calling a tool does to stored data.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ToolEffect {
    Reads,
    /// Only ever adds, and may add again if repeated.
    Adds,
    /// Overwrites or removes, with the same outcome if repeated.
    Replaces,
}

/// One row of the tool table: what a client is told of a tool, and the use case that it runs.
pub(super) struct ToolEntry {
    definition: model::Tool,
    run: Box<dyn Fn(App, JsonObject) -> ToolFuture + Send + Sync>,
    effect: ToolEffect,
    links_rubric: bool,
    has_status: bool,
    stops_when_cancelled: bool,
}

impl ToolEntry {
    pub fn new<In, Out, Work>(
        name: &'static str,
        effect: ToolEffect,
        description: &'static str,
        use_case: fn(App, In) -> Work,
    ) -> Self
    where
        In: DeserializeOwned + JsonSchema + Send + 'static,
        Out: ForModel + JsonSchema,
        Work: Future<Output = Result<Out>> + Send + 'static,
    {
        let annotations = ToolAnnotations::new()
            .read_only(effect == ToolEffect::Reads)
            .destructive(effect == ToolEffect::Replaces)
            .idempotent(effect != ToolEffect::Adds)
            .open_world(false);
        let definition = model::Tool::new(name, description, schema::input::<In>())
            .with_raw_output_schema(schema::output::<Out>())
            .with_annotations(annotations);
        let schema = definition.input_schema.clone();
        let run = move |app, arguments| -> ToolFuture {
            let request = parse_arguments::<In>(name, arguments, &schema);
            Box::pin(async move { use_case(app, request?).await?.render() })
        };
        Self {
            definition,
            run: Box::new(run),
            effect,
            links_rubric: false,
            has_status: false,
            stops_when_cancelled: false,
        }
    }

    /// For a tool whose results come with a link to the rubric.
    pub fn linking_rubric(mut self) -> Self {
        self.links_rubric = true;
        self
    }

    /// For a tool that may ask servers other than the configured stores.
    pub fn reaching_out(mut self) -> Self {
        let annotations = self.definition.annotations;
        self.definition.annotations = annotations.map(|hints| hints.open_world(true));
        self
    }

    /// For a tool whose results carry `status`, and whose errors are results too that begin with a
    /// code.
    pub fn with_status(mut self) -> Self {
        self.definition.output_schema = self.definition.output_schema.map(schema::with_status);
        self.has_status = true;
        self
    }

    /// For long work that leaves nothing half done if it is dropped.
    pub fn stopping_when_cancelled(mut self) -> Self {
        self.stops_when_cancelled = true;
        self
    }

    pub fn name(&self) -> &str {
        &self.definition.name
    }

    pub fn definition(&self) -> &model::Tool {
        &self.definition
    }

    pub fn is_read_only(&self) -> bool {
        self.effect == ToolEffect::Reads
    }

    /// Runs as a task of its own, so that a panic fails one call and a cancelled write still
    /// finishes whole.
    pub async fn call(&self, app: App, arguments: JsonObject) -> Result<Value> {
        let work = (self.run)(app, arguments);
        if !self.stops_when_cancelled {
            return tokio::spawn(work).await.map_err(Error::internal)?;
        }
        // A set aborts its tasks when it is dropped.
        let ended = JoinSet::from_iter([work]).join_next().await;
        ended
            .ok_or_else(|| Error::internal("the call never started"))?
            .map_err(Error::internal)?
    }

    /// What the client is sent. `warnings` were reported during the call, and are added to the
    /// result's own if it has such a list.
    pub fn reply(&self, result: Result<Value>, warnings: Vec<String>) -> CallToolResult {
        let mut value = match result {
            Ok(value) => value,
            // Some clients show only the text of an error, which here is the same JSON.
            Err(error) if self.has_status => {
                let error = escape_tags(&shorten(&error.coded(), MAX_ERROR_CHARS));
                let error = json!({ "status": "error", "error": error });
                return CallToolResult::structured_error(error);
            }
            Err(error) => {
                let message = shorten(error.message(), MAX_ERROR_CHARS);
                let hint = shorten(error.hint().unwrap_or_default(), MAX_ERROR_CHARS);
                let text = escape_tags(format!("{message}. {hint}").trim_end());
                return CallToolResult::error(vec![ContentBlock::text(text)]);
            }
        };
        if let Some(Value::Array(own)) = value.get_mut("warnings") {
            let quoted = |warning| fence::render(warning, |_| Trust::Quoting);
            own.extend(warnings.iter().flat_map(quoted));
        }
        if let Some(fields) = value.as_object_mut().filter(|_| self.has_status) {
            fields.shift_insert(0, "status".to_owned(), "success".into());
        }
        let mut reply = CallToolResult::structured(value);
        if self.links_rubric {
            let link = ContentBlock::resource_link(resources::rubric());
            reply.content.push(link);
        }
        reply
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use futures_util::FutureExt;
    use tokio::sync::oneshot;

    use super::*;
    use crate::{app::DeletedResume, config::Settings};

    #[tokio::test]
    async fn a_cancelled_call_runs_to_its_end_unless_the_tool_may_stop() {
        let home = tempfile::tempdir().unwrap();
        for stops in [false, true] {
            let (finish, finished) = oneshot::channel();
            let finish = Mutex::new(Some(finish));
            let run = move |_, _| -> ToolFuture {
                let finish = finish.lock().unwrap().take().unwrap();
                Box::pin(async move {
                    finish.send(()).unwrap();
                    Ok(Value::Null)
                })
            };
            let never = |_, _: JsonObject| std::future::pending::<Result<DeletedResume>>();
            let tool = ToolEntry {
                run: Box::new(run),
                stops_when_cancelled: stops,
                ..ToolEntry::new("", ToolEffect::Reads, "", never)
            };
            // On this one thread, the call is dropped before its task has had a turn.
            let app = App::new(Settings::in_folder(home.path(), &[]));
            assert!(tool.call(app, JsonObject::new()).now_or_never().is_none());
            assert_eq!(finished.await.is_err(), stops);
        }
    }
}
