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
        let entry = |(key, vector): (&TextDigest, &Vector)| [key.to_vec(), vector.to_bytes()];
        self.0.iter().flat_map(entry).flatten().collect()
    }

    pub fn from_bytes(bytes: &[u8], dimension: usize) -> Self {
        let entries = bytes.chunks_exact(size_of::<TextDigest>() + dimension * size_of::<f32>());
        let entries = entries.filter_map(|entry| entry.split_first_chunk());
        let entries = entries.map(|(key, values)| (*key, Vector::from_bytes(values)));
        Self(entries.collect())
    }
}

impl<'a> Extend<(&'a str, &'a Vector)> for KnownVectors {
    fn extend<I: IntoIterator<Item = (&'a str, &'a Vector)>>(&mut self, vectors: I) {
        for (text, vector) in vectors {
            self.0.insert(key(text), vector.clone());
        }
    }
}

fn key(text: &str) -> TextDigest {
    let digest = Sha256::digest(text);
    std::array::from_fn(|position| digest[position])
}
