//! The vectors of one document's texts, in a form that can be stored beside it.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::Vector;

type TextDigest = [u8; 8];

/// Keyed by a digest of the text, so that they still serve when a later version cuts the document
/// up differently.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KnownVectors(BTreeMap<TextDigest, Vector>);

impl KnownVectors {
    pub fn get(&self, text: &str) -> Option<&Vector> {
        self.0.get(&key(text))
    }

    /// Each key, and then its vector's values.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0
            .iter()
            .flat_map(|(key, vector)| [key.to_vec(), vector.to_bytes()])
            .collect::<Vec<_>>()
            .concat()
    }

    pub fn from_bytes(bytes: &[u8], dimension: usize) -> Self {
        let entries = bytes.chunks_exact(size_of::<TextDigest>() + dimension * size_of::<f32>());
        let entries = entries.filter_map(|entry| entry.split_first_chunk());
        Self(
            entries
                .map(|(key, values)| (*key, Vector::from_bytes(values)))
                .collect(),
        )
    }
}

impl<'a> Extend<(&'a str, &'a Vector)> for KnownVectors {
    fn extend<I: IntoIterator<Item = (&'a str, &'a Vector)>>(&mut self, vectors: I) {
        self.0.extend(
            vectors
                .into_iter()
                .map(|(text, vector)| (key(text), vector.clone())),
        );
    }
}

fn key(text: &str) -> TextDigest {
    let digest = Sha256::digest(text);
    std::array::from_fn(|position| digest[position])
}
