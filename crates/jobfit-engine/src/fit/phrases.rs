//! Lets domain code ask for vectors without running a model: it collects phrases, and the caller
//! embeds them.

use crate::embedding::Vector;

#[derive(Clone, Copy, Debug)]
pub(super) struct Phrase(usize);

#[derive(Debug, Default)]
pub(crate) struct Phrases {
    texts: Vec<String>,
    vectors: Vec<Vector>,
}

impl Phrases {
    pub(super) fn add(&mut self, text: &str) -> Phrase {
        self.texts.push(text.to_owned());
        Phrase(self.texts.len() - 1)
    }

    pub(super) fn vector(&self, phrase: Phrase) -> &Vector {
        &self.vectors[phrase.0]
    }
}

/// A value that cannot be used until its phrases have their vectors.
pub struct Unembedded<T> {
    phrases: Phrases,
    finish: Box<dyn FnOnce(Phrases) -> T + Send + Sync>,
}

impl<T> Unembedded<T> {
    pub(super) fn new(
        phrases: Phrases,
        finish: impl FnOnce(Phrases) -> T + Send + Sync + 'static,
    ) -> Self {
        Self {
            phrases,
            finish: Box::new(finish),
        }
    }

    pub fn texts(&self) -> Vec<&str> {
        self.phrases.texts.iter().map(String::as_str).collect()
    }

    /// `vectors` has one for each of [`Self::texts`].
    pub fn finish(self, vectors: Vec<Vector>) -> T {
        assert_eq!(vectors.len(), self.phrases.texts.len());
        (self.finish)(Phrases {
            vectors,
            ..self.phrases
        })
    }
}
