//! English as every rule of the engine reads it.
//!
//! - A *sentence* comes from [`sentences`].
//! - A [`Token`] is one word with its place in the text, and [`Tokens`] are those of one text.
//! - A token's *key* is its spelling without case or accents. Rules compare keys, and quote the
//!   source.
//! - A [`WordList`] is a named set of words and phrases from `data/words/`.
//! - A *clause* is a part of a sentence that makes a statement of its own: [`Tokens::clause_at`].
//! - The *scope* of a negation is the words that it denies: [`Tokens::is_negated`].
//!
//! A rule finds its phrases, and then asks what the words around them do:
//!
//! ```ignore
//! let words = Tokens::new("This is not a remote job, but the hours are short.");
//! for hit in words.find(word_list!("workplace.remote")) {
//!     assert!(words.is_negated(hit.start));
//! }
//! ```

mod clause;
mod dictionary;
mod lists;
mod matcher;
mod negation;
mod search;
mod sentence;
mod token;
mod tokens;

pub(crate) use dictionary::Dictionary;
pub(crate) use lists::{named_list, word_list};
pub use matcher::{Pattern, WordList};
pub use sentence::{ends_in_abbreviation, ends_sentence, first_word, may_end_sentence, sentences};
pub use token::{Token, is_acronym, is_blank};
pub use tokens::Tokens;
