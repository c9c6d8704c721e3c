//! Lets the engine use vectors without running a model: it collects texts, and its caller embeds
//! them.

use crate::embedding::Vector;

/// Names one of the [`EmbeddedTexts`].
#[derive(Clone, Copy, Debug)]
pub(super) struct TextId(usize);

#[derive(Debug, Default)]
pub(crate) struct EmbeddedTexts {
    texts: Vec<String>,
    vectors: Vec<Vector>,
}

impl EmbeddedTexts {
    pub(super) fn add(&mut self, text: &str) -> TextId {
        self.texts.push(text.to_owned());
        TextId(self.texts.len() - 1)
    }

    pub(super) fn vector(&self, text_id: TextId) -> &Vector {
        &self.vectors[text_id.0]
    }
}

/// A value that cannot be used until its texts have their vectors.
pub struct Unembedded<T> {
    embedded: EmbeddedTexts,
    finish: Box<dyn FnOnce(EmbeddedTexts) -> T + Send + Sync>,
}

impl<T> Unembedded<T> {
    pub(super) fn new(
        embedded: EmbeddedTexts,
        finish: impl FnOnce(EmbeddedTexts) -> T + Send + Sync + 'static,
    ) -> Self {
        Self {
            embedded,
            finish: Box::new(finish),
        }
    }

    pub fn texts(&self) -> Vec<&str> {
        self.embedded.texts.iter().map(String::as_str).collect()
    }

    /// `vectors` has one for each of [`Self::texts`].
    pub fn finish(self, vectors: Vec<Vector>) -> T {
        assert_eq!(vectors.len(), self.embedded.texts.len());
        (self.finish)(EmbeddedTexts {
            vectors,
            ..self.embedded
        })
    }
}
