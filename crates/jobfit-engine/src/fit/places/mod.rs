//! Reads the names of places, and tells whether one lies in another.

mod atlas;

use self::atlas::{AtlasPlace, key};

/// No name of a state or country has more words.
const LONGEST_AREA: usize = 4;
/// Any two-letter word after a town and its state is a country's code.
const CODE_LETTERS: usize = 2;

/// One place as it was written, with everything that it may mean.
#[derive(Clone, Debug)]
pub(super) struct WrittenPlace {
    /// The key of its first, smallest part.
    name: String,
    /// A state or country was written after the name.
    qualified: bool,
    meanings: Vec<PlaceMeaning>,
}

#[derive(Clone, Copy, Debug)]
enum PlaceMeaning {
    Known(AtlasPlace),
    /// A town that the table lacks, in the area that was written after it.
    TownIn(Option<AtlasPlace>),
}

/// Whether a job's place lies in one that the person accepts, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Overlap {
    Apart,
    Unknown,
    Inside,
}

/// The places in a text such as "Leeds or Austin, TX (hybrid)".
pub(super) fn read(text: &str) -> Vec<WrittenPlace> {
    let text = [" or ", " and ", " & ", " - "]
        .iter()
        .fold(text.to_owned(), |text, joint| text.replace(joint, ";"));
    let mut places = Vec::new();
    for group in text.split([';', '|', '/', '(', ')', '·', '•', '–', '—', ':', '\n']) {
        let mut current: Option<WrittenPlace> = None;
        let names = group.split(',').map(key).filter_map(name_in);
        for name in names.flat_map(split_off_area) {
            if !current.as_mut().is_some_and(|place| place.qualify(&name)) {
                places.extend(current.replace(WrittenPlace::new(name)));
            }
        }
        places.extend(current);
    }
    places
}

/// The places in a YAML list, where `[Portland, OR]` without quotes arrives as two items.
pub(super) fn read_list(items: &[String]) -> Vec<WrittenPlace> {
    let mut places: Vec<WrittenPlace> = Vec::new();
    for item in items {
        let name = key(item);
        let town = places.last_mut().filter(|town| !town.qualified);
        let joined = town.is_some_and(|town| {
            let is_unknown = AtlasPlace::named(&town.name).is_empty();
            name.len() == CODE_LETTERS && (town.confirm(&name) || is_unknown && town.qualify(&name))
        });
        if !joined {
            places.extend(read(item));
        }
    }
    places
}

/// The name of the place in `key`. That is all of a short key, and the known place at the end of a
/// phrase such as "within reach of leeds".
fn name_in(key: String) -> Option<String> {
    if key.split(' ').count() <= LONGEST_AREA || !AtlasPlace::named(&key).is_empty() {
        return Some(key).filter(|key| !key.is_empty());
    }
    let spaces = key.rmatch_indices(' ').take(LONGEST_AREA);
    spaces
        .map(|(at, _)| &key[at + 1..])
        .filter(|name| name.len() > CODE_LETTERS && !AtlasPlace::named(name).is_empty())
        .last()
        .map(str::to_owned)
}

/// Splits "denver co", which was written without its comma, but not "port washington".
fn split_off_area(name: String) -> Vec<String> {
    if AtlasPlace::named(&name).is_empty() {
        for (at, _) in name.rmatch_indices(' ').take(LONGEST_AREA) {
            let (town, area) = (&name[..at], &name[at + 1..]);
            if AtlasPlace::named(area).iter().any(|area| !area.is_town())
                && (area.len() == CODE_LETTERS || !AtlasPlace::named(town).is_empty())
            {
                return vec![town.to_owned(), area.to_owned()];
            }
        }
    }
    vec![name]
}

impl WrittenPlace {
    fn new(name: String) -> Self {
        let meanings = match AtlasPlace::named(&name) {
            [] => vec![PlaceMeaning::TownIn(None)],
            known => known.iter().copied().map(PlaceMeaning::Known).collect(),
        };
        Self {
            name,
            qualified: false,
            meanings,
        }
    }

    /// Keeps the meanings that lie in the area called `name`, if there are any.
    fn confirm(&mut self, name: &str) -> bool {
        let areas = AtlasPlace::named_or_coded(name);
        // In "New York, NY" the first part is the city, not the state once more.
        let lies_there = |meaning: &PlaceMeaning| match *meaning {
            PlaceMeaning::Known(place) => areas
                .iter()
                .any(|&area| place != area && place.is_within(area)),
            PlaceMeaning::TownIn(place) => {
                place.is_some_and(|place| areas.iter().any(|&area| place.is_within(area)))
            }
        };
        let confirmed = self.meanings.iter().any(lies_there);
        if confirmed {
            self.meanings.retain(lies_there);
            self.qualified = true;
        }
        confirmed
    }

    /// Takes `name` as the state or country of this place. False if it must be a place of its own.
    fn qualify(&mut self, name: &str) -> bool {
        if self.confirm(name) {
            return true;
        }
        if self.qualified {
            return name.len() == CODE_LETTERS;
        }
        let mut areas = match AtlasPlace::named(name) {
            [] => AtlasPlace::named_or_coded(name),
            named => named.to_vec(),
        };
        areas.retain(|area| !area.is_town());
        let may_be_town = self
            .meanings
            .iter()
            .any(|meaning| !matches!(meaning, PlaceMeaning::Known(place) if !place.is_town()));
        if may_be_town && !areas.is_empty() {
            let town_in = |area| PlaceMeaning::TownIn(Some(area));
            self.meanings = areas.into_iter().map(town_in).collect();
            self.qualified = true;
        }
        self.qualified
    }

    /// Whether this place lies in one that the person named.
    pub fn overlap(&self, wanted: &Self) -> Overlap {
        let same_name = self.name == wanted.name;
        if same_name && !(self.qualified && wanted.qualified) {
            return Overlap::Inside;
        }
        let pairs = self
            .meanings
            .iter()
            .flat_map(|&job| wanted.meanings.iter().map(move |&wanted| (job, wanted)));
        pairs
            .map(|(job, wanted)| overlap(job, wanted, same_name))
            .max()
            .unwrap_or(Overlap::Unknown)
    }
}

fn overlap(job: PlaceMeaning, wanted: PlaceMeaning, same_name: bool) -> Overlap {
    use PlaceMeaning::{Known, TownIn};
    let nested = |a: Option<AtlasPlace>, b: Option<AtlasPlace>| {
        a.zip(b)
            .is_none_or(|(a, b)| a.is_within(b) || b.is_within(a))
    };
    match (job, wanted) {
        (Known(job) | TownIn(Some(job)), Known(wanted)) if job.is_within(wanted) => Overlap::Inside,
        (Known(job), Known(wanted)) if wanted.is_within(job) => Overlap::Unknown,
        (TownIn(job), TownIn(wanted)) if same_name && nested(job, wanted) => Overlap::Inside,
        (TownIn(around), Known(area)) | (Known(area), TownIn(around))
            if !area.is_town() && nested(around, Some(area)) =>
        {
            Overlap::Unknown
        }
        _ => Overlap::Apart,
    }
}

#[cfg(test)]
mod tests {
    use super::{Overlap::*, *};

    fn best(job: &str, wanted: &[&str]) -> Option<Overlap> {
        let wanted: Vec<_> = wanted.iter().map(|&item| item.to_owned()).collect();
        let wanted = read_list(&wanted);
        read(job)
            .iter()
            .flat_map(|place| wanted.iter().map(|wanted| place.overlap(wanted)))
            .max()
    }

    #[test]
    fn one_place_has_many_spellings() {
        for (job, wanted) in [
            ("Denver, CO 80202", "denver"),
            ("Denver", "Denver, Colorado"),
            ("Greater Denver Area", "Denver CO"),
            ("Denver, Colorado, United States", "Denver, CO"),
            ("Ouray, CO", "Ouray, Colorado"),
            ("Ouray, CO", "Colorado"),
            ("Ouray, CO, US", "U.S.A."),
            ("Muncie, IN", "Indiana"),
            ("Boulder", "Colorado"),
            ("New York, NY", "NYC"),
            ("Brooklyn, NY", "New York City"),
            ("San Francisco, CA", "SF"),
            ("Palo Alto", "Bay Area"),
            ("Washington, D.C.", "DC"),
            ("Hybrid in Leeds", "UK"),
            ("Toronto, CA", "Toronto, ON"),
            ("München", "Munich, Germany"),
            ("Saint Louis, MO", "St. Louis"),
            ("Oslo, Lisbon or Austin, TX", "Lisbon"),
            ("Boulder, CO", "Denver, Boulder"),
            ("New York, NY", "within easy reach of New York"),
        ] {
            assert_eq!(best(job, &[wanted]), Some(Inside), "{job} in {wanted}");
        }
    }

    #[test]
    fn look_alikes_stay_apart() {
        for (job, wanted) in [
            ("Portland, ME", "Portland, OR"),
            ("New York, NY", "York"),
            ("York", "New York"),
            ("Paris, TX", "France"),
            ("London, ON", "London, UK"),
            ("Charleston, West Virginia", "Virginia"),
            ("Kansas City, MO", "Kansas"),
            ("Seattle, Washington", "Washington, DC"),
            ("Buffalo, NY", "New York, NY"),
            ("Toronto, ON, CA", "California"),
            ("Ouray, CO", "Denver"),
            ("Ouray, CO", "Colombia"),
            ("Germany", "Denver"),
        ] {
            assert_eq!(best(job, &[wanted]), Some(Apart), "{job} in {wanted}");
        }
    }

    #[test]
    fn what_the_table_cannot_settle_is_unknown() {
        for (job, wanted) in [
            ("Ouray", "Colorado"),
            ("Colorado", "Denver"),
            ("Novato, CA", "Bay Area"),
        ] {
            assert_eq!(best(job, &[wanted]), Some(Unknown), "{job} in {wanted}");
        }
    }

    #[test]
    fn a_state_code_that_yaml_split_off_rejoins_its_town() {
        assert_eq!(best("Eugene, OR", &["Portland", "OR"]), Some(Apart));
        assert_eq!(best("Newark, NJ", &["NYC", "NJ"]), Some(Inside));
    }
}
