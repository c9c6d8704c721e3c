//! The vocabulary as its callers see it.

mod finding;
mod grouping;
mod knowledge;
mod titles;

use super::{Mention, Vocabulary};

fn names<'m>(mentions: impl IntoIterator<Item = &'m Mention>) -> String {
    let names: Vec<_> = mentions
        .into_iter()
        .map(|mention| &*Vocabulary::builtin().skill(mention.skill).name)
        .collect();
    names.join(", ")
}
