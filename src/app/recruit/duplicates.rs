//! Finds resumes that were sent twice, by one person or under two names.

use std::collections::{BTreeSet, HashMap};

use jobfit_base::text::{Sketch, fold};
use jobfit_engine::resume::neutral::Neutral;

/// Two near copies all but surely share one of their very smallest hashes, so only such pairs are
/// compared.
const KEYS: usize = 4;
const NEAR_COPY: f64 = 0.9;

pub(super) struct Fingerprint {
    text: Sketch,
    /// The applicant's name and email address, if the resume has both.
    person: Option<(String, String)>,
}

#[derive(PartialEq, Eq, Hash)]
enum IndexKey<'a> {
    Phrase(u32),
    Person(&'a (String, String)),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DuplicateKind {
    SameText,
    SamePerson,
}

impl Fingerprint {
    pub fn of(neutral: &Neutral) -> Self {
        let chunks = neutral.resume.chunks();
        let text: String = chunks.into_iter().map(|chunk| chunk.text + " ").collect();
        Self {
            text: Sketch::of(&text),
            person: neutral.name.written().map(fold).zip(neutral.email.clone()),
        }
    }

    /// Breaks a tie between equal scores in an arbitrary but repeatable way, so that the order
    /// never depends on a name.
    pub fn tie_breaker(&self) -> &[u32] {
        self.text.hashes()
    }

    fn keys(&self) -> impl Iterator<Item = IndexKey<'_>> {
        let smallest = self.text.hashes().iter().take(KEYS).copied();
        let person = self.person.iter().map(IndexKey::Person);
        smallest.map(IndexKey::Phrase).chain(person)
    }

    fn duplicate_kind(&self, other: &Self) -> Option<DuplicateKind> {
        if self.text.overlap(&other.text) >= NEAR_COPY {
            return Some(DuplicateKind::SameText);
        }
        (self.person.is_some() && self.person == other.person).then_some(DuplicateKind::SamePerson)
    }
}

/// For each resume, the position of another that it duplicates, if there is one.
pub(super) fn duplicates_among(prints: &[&Fingerprint]) -> Vec<Option<(usize, DuplicateKind)>> {
    let mut duplicates = vec![None; prints.len()];
    let mut holders = HashMap::<IndexKey, Vec<usize>>::new();
    for (position, print) in prints.iter().enumerate() {
        let sharing_a_key = print.keys().filter_map(|key| holders.get(&key));
        let earlier: BTreeSet<usize> = sharing_a_key.flatten().copied().collect();
        let duplicate = |other: usize| Some((other, print.duplicate_kind(prints[other])?));
        match earlier.into_iter().find_map(duplicate) {
            Some((other, kind)) => {
                duplicates[position] = Some((other, kind));
                duplicates[other].get_or_insert((position, kind));
            }
            None => print
                .keys()
                .for_each(|key| holders.entry(key).or_default().push(position)),
        }
    }
    duplicates
}

#[cfg(test)]
mod tests {
    use jobfit_document::Document;

    use super::*;

    #[test]
    fn copies_and_second_versions_are_paired_and_colleagues_are_not() {
        let print = |name: &str, loaves: std::ops::Range<u32>| {
            let bullets: String = loaves
                .map(|loaf| format!("- Baked loaf {loaf} for shop {loaf}.\n"))
                .collect();
            let text = format!(
                "{name}\nshared@post.example\n\nEXPERIENCE\nBaker, Mill\n2019 - Present\n{bullets}"
            );
            Fingerprint::of(&Neutral::of(&Document::from_text(&text)).unwrap())
        };
        let prints = [
            print("Ada Oke", 0..60),
            print("Bo Lund", 40..90),
            print("Cy Vane", 0..61),
            print("Bo Lund", 5..9),
            print("Di Moss", 20..70),
        ];
        let (text, person) = (DuplicateKind::SameText, DuplicateKind::SamePerson);
        let found = duplicates_among(&prints.each_ref());
        let pairs = [(2, text), (3, person), (0, text), (1, person)];
        assert_eq!(found[..4], pairs.map(Some));
        assert_eq!(found[4..], [None]);
    }
}
