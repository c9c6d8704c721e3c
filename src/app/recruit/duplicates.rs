//! Finds resumes that were sent twice, by one person or under two names.

use std::{
    collections::{BTreeSet, HashMap},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
};

use crate::{resume::neutral::Neutral, text::fold};

/// Texts are compared by their runs of this many words, whatever the layout.
const RUN_WORDS: usize = 4;
/// The smallest hashes of those runs are a fair sample of them.
const SAMPLE: usize = 96;
/// Two near copies all but surely share one of their very smallest, so only such pairs are compared.
const KEYS: usize = 4;
const NEAR_COPY: f32 = 0.9;

pub(super) struct Fingerprint {
    sample: Vec<u64>,
    /// The name and email address together.
    person: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Likeness {
    SameText,
    SamePerson,
}

impl Fingerprint {
    pub fn of(neutral: &Neutral) -> Self {
        let text = fold(&neutral.resume.chunks().into_iter().map(|chunk| chunk.text + " ").collect::<String>());
        let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let runs: BTreeSet<_> = words.windows(RUN_WORDS.min(words.len().max(1))).map(hash).collect();
        let person = neutral.name.written().map(fold).zip(neutral.email.as_ref());
        Self { sample: runs.into_iter().take(SAMPLE).collect(), person: person.map(hash) }
    }

    /// Orders resumes by nothing that matters, and least of all by name.
    pub fn lot(&self) -> &[u64] {
        &self.sample
    }

    fn likeness(&self, other: &Self) -> Option<Likeness> {
        let either: BTreeSet<_> = self.sample.iter().chain(&other.sample).collect();
        let in_both = |run: &&&u64| [self, other].iter().all(|print| print.sample.binary_search(run).is_ok());
        let shared = either.iter().take(SAMPLE).filter(in_both).count();
        match shared as f32 / either.len().clamp(1, SAMPLE) as f32 {
            share if share >= NEAR_COPY => Some(Likeness::SameText),
            _ => (self.person.is_some() && self.person == other.person).then_some(Likeness::SamePerson),
        }
    }
}

/// For each resume, another that it duplicates.
pub(super) fn twins(prints: &[&Fingerprint]) -> Vec<Option<(usize, Likeness)>> {
    let (mut twins, mut holders) = (vec![None; prints.len()], HashMap::<u64, Vec<usize>>::new());
    for (position, print) in prints.iter().enumerate() {
        let keys = || print.sample.iter().take(KEYS).chain(&print.person);
        let earlier: BTreeSet<usize> = keys().filter_map(|key| holders.get(key)).flatten().copied().collect();
        match earlier.into_iter().find_map(|other| Some((other, print.likeness(prints[other])?))) {
            Some((other, likeness)) => {
                twins[position] = Some((other, likeness));
                twins[other].get_or_insert((position, likeness));
            }
            None => keys().for_each(|&key| holders.entry(key).or_default().push(position)),
        }
    }
    twins
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Document;

    #[test]
    fn copies_and_second_versions_are_paired_and_colleagues_are_not() {
        let print = |name: &str, loaves: std::ops::Range<u32>| {
            let bullets: String = loaves.map(|loaf| format!("- Baked loaf {loaf} for shop {loaf}.\n")).collect();
            let text = format!("{name}\nshared@post.example\n\nEXPERIENCE\nBaker, Mill\n2019 - Present\n{bullets}");
            Fingerprint::of(&Neutral::of(&Document::from_text(&text)).unwrap())
        };
        let prints = [
            print("Ada Oke", 0..60),
            print("Bo Lund", 40..90),
            print("Cy Vane", 0..61),
            print("Bo Lund", 5..9),
            print("Di Moss", 20..70),
        ];
        let (text, person) = (Likeness::SameText, Likeness::SamePerson);
        assert_eq!(
            twins(&prints.each_ref()),
            [Some((2, text)), Some((3, person)), Some((0, text)), Some((1, person)), None]
        );
    }
}
