//! The table of places: what each is called, and which lies in which.

use std::{collections::HashMap, sync::LazyLock};

use jobfit_base::text::fold;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Words that stand beside a place's name without being part of it.
const FILLER: &str = "the greater area metro metropolitan metroplex region downtown central near \
                      based in office offices hq headquarters campus remote fully hybrid onsite \
                      on-site in-office in-person only location locations multiple various \
                      several flexible anywhere worldwide global nationwide other tbd full-time \
                      part-time work from home any";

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
    let plain: String = fold(name)
        .nfd()
        .filter(|&c| !is_combining_mark(c) && !".'’".contains(c))
        .collect();
    // Indiana's code is also a filler word.
    let names_indiana = name
        .split_whitespace()
        .rfind(|word| !word.contains(char::is_numeric))
        == Some("IN");
    let is_filler =
        |word: &str| FILLER.split_whitespace().any(|filler| filler == word) && !names_indiana;
    let words = plain
        .split_whitespace()
        .filter(|word| !is_filler(word) && !word.contains(char::is_numeric));
    let words = words
        .flat_map(|word| word.split(|c: char| !c.is_alphabetic()))
        .filter(|word| !word.is_empty());
    let spelled = words.map(|word| match word {
        "saint" => "st",
        "ft" => "fort",
        word => word,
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
            let area = atlas.add(
                names,
                AtlasEntry {
                    parent: open.last().copied(),
                    is_town: false,
                },
            );
            open.push(area);
            for names in towns.split_terminator(',') {
                atlas.add(
                    names,
                    AtlasEntry {
                        parent: Some(area),
                        is_town: true,
                    },
                );
            }
        }
        atlas
    }

    fn add(&mut self, names: &str, entry: AtlasEntry) -> AtlasPlace {
        let place = AtlasPlace(self.entries.len());
        self.entries.push(entry);
        for name in names.split('=') {
            self.names
                .entry(name.trim().to_ascii_lowercase())
                .or_default()
                .push(place);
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
