//! Looks up names that carry a value, such as the aliases of skills.
//!
//! A [`WordList`](super::WordList) is fixed, and says only whether it matches. A dictionary is
//! filled at run time, with many thousands of names and any that the user adds.

use std::collections::{HashMap, HashSet};

use super::Token;

/// Maps phrases to values.
///
/// Plurals are ignored within a phrase of several words. A single word also matches its plural but
/// never its singular, so that "Windows" is not found in "window".
#[derive(Clone, Debug)]
pub struct Dictionary<T> {
    /// Keyed by singulars joined with spaces, and giving an index into `values`.
    phrases: HashMap<Box<str>, usize>,
    /// The keys of the leading words of longer phrases.
    starts: HashSet<Box<str>>,
    values: Vec<Option<T>>,
}

impl<T> Dictionary<T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            phrases: HashMap::with_capacity(capacity),
            starts: HashSet::with_capacity(capacity / 2),
            values: Vec::with_capacity(capacity),
        }
    }

    /// The place for the value of `phrase`, empty if the phrase is new.
    pub fn slot(&mut self, phrase: &[Token]) -> &mut Option<T> {
        let key = key_of(phrase);
        for (space, _) in key.rmatch_indices(' ') {
            if self.starts.contains(&key[..space]) {
                break;
            }
            self.starts.insert(key[..space].into());
        }
        let index = *self.phrases.entry(key.as_str().into()).or_insert_with(|| {
            self.values.push(None);
            self.values.len() - 1
        });
        &mut self.values[index]
    }

    /// The value of exactly this phrase.
    pub fn get(&self, phrase: &[Token]) -> Option<&T> {
        self.value(&key_of(phrase))
    }

    /// The phrases made of `first` and then the leading words of `rest`, shortest first, each with
    /// the number of words that it takes from `rest`.
    pub fn matches(&self, first: &Token, rest: &[Token]) -> Vec<(usize, &T)> {
        let mut key = first.singular().into_owned();
        let word = first.normalized();
        let alone = dotted(first)
            .and_then(|initials| self.value(&initials))
            .or_else(|| self.value(&word))
            .or_else(|| self.value(&key))
            .or_else(|| self.value(unversioned(&word)?));
        let mut found: Vec<_> = alone.map(|value| (0, value)).into_iter().collect();
        for (taken, word) in (1..).zip(rest) {
            if !word.continues_phrase() || !self.starts.contains(key.as_str()) {
                break;
            }
            key.push(' ');
            key.push_str(&word.singular());
            found.extend(self.value(&key).map(|value| (taken, value)));
        }
        found
    }

    fn value(&self, key: &str) -> Option<&T> {
        self.values[*self.phrases.get(key)?].as_ref()
    }
}

fn key_of(phrase: &[Token]) -> String {
    if let [word] = phrase {
        return dotted(word).unwrap_or_else(|| word.normalized().into_owned());
    }
    let mut key = String::with_capacity(phrase.iter().map(|word| word.key.len() + 1).sum());
    for word in phrase {
        key.push_str(&word.singular());
        key.push(' ');
    }
    key.pop();
    key
}

/// The key of a name that has dots. They are kept, so that "M.D" is not found in "Baltimore, MD".
fn dotted(word: &Token) -> Option<String> {
    word.text.contains('.').then(|| word.text.to_lowercase())
}

/// The name in "python3.9" or "html5".
fn unversioned(key: &str) -> Option<&str> {
    const MIN_NAME_LEN: usize = 4;
    let name = key.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    (name.len() >= MIN_NAME_LEN && name.len() < key.len()).then_some(name)
}
