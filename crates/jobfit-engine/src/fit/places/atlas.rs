//! The table of places: what each is called, and which lies in which.

use std::{collections::HashMap, sync::LazyLock};

use crate::language::{Tokens, word_list};

static ATLAS: LazyLock<Atlas> =
    LazyLock::new(|| Atlas::read(include_str!("../../../data/atlas.txt")));

/// A place in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct AtlasPlace(usize);

impl AtlasPlace {
    /// Every place that the [`key`] may name.
    pub fn named(key: &str) -> &'static [Self] {
        ATLAS.names.get(key).map_or(&[], Vec::as_slice)
    }

    /// Like [`Self::named`], with the country codes that are too ambiguous to stand alone.
    pub fn named_or_coded(key: &str) -> Vec<Self> {
        [Self::named(key), Self::named(&format!("~{key}"))].concat()
    }

    pub fn is_town(self) -> bool {
        ATLAS.entries[self.0].is_town
    }

    /// Whether this is `area` or lies in it.
    pub fn is_within(self, area: Self) -> bool {
        std::iter::successors(Some(self), |place| ATLAS.entries[place.0].parent)
            .any(|place| place == area)
    }
}

/// A name without case, accents, punctuation, postcodes or filler.
pub(super) fn key(name: &str) -> String {
    let words = Tokens::new(name);
    let filler: Vec<_> = words.find(word_list!("atlas.filler")).collect();
    let mut kept: Vec<_> = words
        .iter()
        .enumerate()
        .filter(|(_, word)| word.text != "&" && !word.key.contains(char::is_numeric))
        .collect();
    // Indiana's code is also a filler word.
    if kept.last().is_none_or(|(_, last)| last.text != "IN") {
        // The "in" of "Barrow-in-Furness" is part of the name.
        let is_inside_name = |at: usize| words[at].is_hyphenated() && words.gap(at + 1) == "-";
        kept.retain(|&(at, _)| {
            is_inside_name(at) || !filler.iter().any(|phrase| phrase.contains(&at))
        });
    }
    let spelled = kept.into_iter().map(|(_, word)| match &*word.key {
        "saint" => "st".to_owned(),
        "ft" => "fort".to_owned(),
        key => key.replace(|c: char| !c.is_alphabetic(), ""),
    });
    spelled.collect::<Vec<_>>().join(" ")
}

struct AtlasEntry {
    parent: Option<AtlasPlace>,
    is_town: bool,
}

#[derive(Default)]
struct Atlas {
    entries: Vec<AtlasEntry>,
    names: HashMap<String, Vec<AtlasPlace>>,
}

impl Atlas {
    fn read(table: &str) -> Self {
        let (mut atlas, mut open) = (Self::default(), Vec::new());
        for line in table.lines().filter(|line| !line.starts_with('#')) {
            open.truncate(line.len() - line.trim_start().len());
            let (names, towns) = line.split_once(':').unwrap_or((line, ""));
            let area = atlas.add(names, open.last().copied(), false);
            open.push(area);
            for names in towns.split_terminator(',') {
                atlas.add(names, Some(area), true);
            }
        }
        atlas
    }

    fn add(&mut self, names: &str, parent: Option<AtlasPlace>, is_town: bool) -> AtlasPlace {
        let place = AtlasPlace(self.entries.len());
        self.entries.push(AtlasEntry { parent, is_town });
        for name in names.split('=') {
            let name = name.trim().to_ascii_lowercase();
            self.names.entry(name).or_default().push(place);
        }
        place
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_in_the_table_can_be_reached() {
        for name in ATLAS.names.keys().map(|name| name.trim_start_matches('~')) {
            assert_eq!(key(&name.to_uppercase()), name);
        }
    }
}
