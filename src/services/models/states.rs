//! Remembers the token states of recent texts. The reader needs those of a resume's lines again and
//! again, and they are far too large to store.

use std::{collections::HashMap, mem, ops::Range, sync::Arc};

use jobfit_engine::embedding::DIMENSION;

/// The tokens in each of the two generations: 9 MB, or about four resumes.
const GENERATION_TOKENS: usize = 6_000;

/// What the embedding model makes of each of a text's first tokens.
pub(super) struct TokenStates {
    /// [`DIMENSION`] values for each token.
    pub values: Vec<f32>,
    /// The bytes of the text that each token covers.
    pub spans: Vec<Range<usize>>,
}

impl TokenStates {
    /// The values of at most `count` tokens.
    pub fn first(&self, count: usize) -> &[f32] {
        &self.values[..count.min(self.spans.len()) * DIMENSION]
    }
}

/// When the newer generation is full, the older one is dropped. A text that is used moves into the
/// newer, so a server's resume stays while postings come and go.
#[derive(Default)]
pub(super) struct RecentStates {
    newer: HashMap<String, Arc<TokenStates>>,
    older: HashMap<String, Arc<TokenStates>>,
    tokens: usize,
}

impl RecentStates {
    pub fn get(&mut self, text: &str) -> Option<Arc<TokenStates>> {
        if let Some(states) = self.older.remove(text) {
            self.insert(text, states);
        }
        self.newer.get(text).cloned()
    }

    pub fn insert(&mut self, text: &str, states: Arc<TokenStates>) {
        if self.tokens >= GENERATION_TOKENS {
            (self.older, self.tokens) = (mem::take(&mut self.newer), 0);
        }
        self.tokens += states.spans.len();
        self.newer.insert(text.to_owned(), states);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_in_use_stays_while_others_come_and_go() {
        let states = Arc::new(TokenStates {
            values: Vec::new(),
            spans: vec![0..1; GENERATION_TOKENS / 4],
        });
        let mut recent = RecentStates::default();
        recent.insert("resume", states.clone());
        for posting in 0..20 {
            recent.insert(&posting.to_string(), states.clone());
            assert!(recent.get("resume").is_some());
        }
        assert!(recent.get("0").is_none() && recent.get("19").is_some());
    }
}
