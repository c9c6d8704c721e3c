//! Who is in a pool, and which id a file gets.

use std::{collections::HashMap, path::Path};

use super::screening::code;
use crate::{services::sources::is_url, store::vectors::pool::MemberEntry};

#[derive(Default)]
pub(super) struct Roster {
    entries: HashMap<String, MemberEntry>,
    id_of_source: HashMap<String, String>,
    id_of_digest: HashMap<String, String>,
}

impl Roster {
    pub fn new(entries: Vec<MemberEntry>) -> Self {
        let mut roster = Self::default();
        entries
            .into_iter()
            .for_each(|entry| drop(roster.insert(entry)));
        roster
    }

    pub fn of_source(&self, source: &str) -> Option<&MemberEntry> {
        let entry = self.entries.get(self.id_of_source.get(source)?);
        entry.filter(|entry| entry.source == source)
    }

    pub fn entries(&self) -> impl Iterator<Item = &MemberEntry> {
        self.entries.values()
    }

    /// The id that the file has, or had before it was moved. A new file gets its stem, with a
    /// suffix if another file has that id.
    pub fn id_for(&self, source: &str, stem: &str, digest: &str) -> String {
        let holder = self.id_of_digest.get(digest);
        let same_bytes = holder.and_then(|id| self.entries.get(id));
        let has_moved = |old: &&MemberEntry| {
            old.digest == digest
                && old.error.is_none()
                && !is_url(&old.source)
                && !Path::new(&old.source).exists()
        };
        match self.of_source(source).or(same_bytes.filter(has_moved)) {
            Some(known) => known.id.clone(),
            None if self.entries.contains_key(stem) => {
                format!("{stem}-{}", code("", source).to_lowercase())
            }
            None => stem.to_owned(),
        }
    }

    /// Gives back the entry that had the same id, if there was one.
    pub fn insert(&mut self, entry: MemberEntry) -> Option<MemberEntry> {
        let id = entry.id.clone();
        self.id_of_source.insert(entry.source.clone(), id.clone());
        self.id_of_digest.insert(entry.digest.clone(), id.clone());
        self.entries.insert(id, entry)
    }
}
