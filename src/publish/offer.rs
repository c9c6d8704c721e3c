//! The tools, resources and prompts that a server offers, its own or a host program's.

use std::collections::BTreeMap;

use jobfit_base::error::{Error, Result};
use rmcp::model::{self, JsonObject, PromptArgument, ToolAnnotations};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use super::gate::Visitor;
use crate::services::mcp::{ToolFuture, arguments::parse_arguments, schema};

type Render = dyn Fn(&BTreeMap<String, String>) -> String + Send + Sync;

/// A tool. A result that is a string is sent as it is, and any other as JSON.
pub struct Tool {
    pub(super) definition: model::Tool,
    pub(super) gated: bool,
    pub(super) run: Box<dyn Fn(Visitor, JsonObject) -> ToolFuture + Send + Sync>,
}

impl Tool {
    /// A free tool that changes nothing. Its schema comes from `In`.
    ///
    /// The caller sees the words of an error only if its kind is `InvalidInput` or `Unreadable`;
    /// others are logged.
    pub fn new<In, Out, Work>(
        name: &str,
        description: &str,
        run: impl Fn(In) -> Work + Send + Sync + 'static,
    ) -> Self
    where
        In: DeserializeOwned + JsonSchema,
        Out: Serialize,
        Work: Future<Output = Result<Out>> + Send + 'static,
    {
        Self::for_visitor(name, description, move |_, arguments| run(arguments))
    }

    /// Like [`Tool::new`], for a tool that needs to know who is calling.
    pub(super) fn for_visitor<In, Out, Work>(
        name: &str,
        description: &str,
        run: impl Fn(Visitor, In) -> Work + Send + Sync + 'static,
    ) -> Self
    where
        In: DeserializeOwned + JsonSchema,
        Out: Serialize,
        Work: Future<Output = Result<Out>> + Send + 'static,
    {
        let annotations = ToolAnnotations::new()
            .read_only(true)
            .destructive(false)
            .idempotent(true)
            .open_world(false);
        let (name, schema) = (name.to_owned(), schema::input::<In>());
        let definition = model::Tool::new(name.clone(), description.to_owned(), schema)
            .with_annotations(annotations);
        let schema = definition.input_schema.clone();
        let run = move |visitor, arguments| -> ToolFuture {
            let work =
                parse_arguments(&name, arguments, &schema).map(|arguments| run(visitor, arguments));
            Box::pin(async move { serde_json::to_value(work?.await?).map_err(Error::internal) })
        };
        Self {
            definition,
            gated: false,
            run: Box::new(run),
        }
    }

    /// Puts it behind the gate.
    #[must_use]
    pub fn gated(mut self) -> Self {
        self.gated = true;
        self
    }

    /// Tells clients that calling it has an effect, such as sending something.
    #[must_use]
    pub fn with_effect(mut self) -> Self {
        let annotations = ToolAnnotations::new().read_only(false);
        self.definition.annotations = Some(annotations.destructive(false).idempotent(false));
        self
    }

    pub(super) fn name(&self) -> &str {
        &self.definition.name
    }
}

/// A fixed text at a URI.
pub struct Resource {
    pub(super) definition: model::Resource,
    pub(super) gated: bool,
    pub(super) text: Box<dyn Fn() -> Result<String> + Send + Sync>,
}

impl Resource {
    /// A free resource.
    pub fn new(uri: &str, name: &str, text: &str) -> Self {
        let text = text.to_owned();
        Self::computed(uri, name, move || Ok(text.clone()))
    }

    pub(super) fn computed(
        uri: &str,
        name: &str,
        text: impl Fn() -> Result<String> + Send + Sync + 'static,
    ) -> Self {
        let definition = model::Resource::new(uri, name)
            .with_description(name)
            .with_mime_type("text/plain");
        Self {
            definition,
            gated: false,
            text: Box::new(text),
        }
    }

    /// Puts it behind the gate.
    #[must_use]
    pub fn gated(mut self) -> Self {
        self.gated = true;
        self
    }
}

/// A message that a client can offer its user. Prompts are never gated.
pub struct Prompt {
    pub(super) definition: model::Prompt,
    pub(super) render: Box<Render>,
}

impl Prompt {
    /// `render` gets the arguments by name.
    pub fn new(
        name: &str,
        description: &str,
        render: impl Fn(&BTreeMap<String, String>) -> String + Send + Sync + 'static,
    ) -> Self {
        Self {
            definition: model::Prompt::new(name, Some(description), None),
            render: Box::new(render),
        }
    }

    /// Adds an argument that must be given, so `render` can count on it.
    #[must_use]
    pub fn with_argument(mut self, name: &str, description: &str) -> Self {
        let argument = PromptArgument::new(name)
            .with_description(description)
            .with_required(true);
        let arguments = self.definition.arguments.get_or_insert_default();
        arguments.push(argument);
        self
    }
}
