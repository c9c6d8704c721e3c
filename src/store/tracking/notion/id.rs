//! Notion's ids, in whichever spelling or URL they arrive.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::store::dashed_uuid;

const DIGITS: usize = 32;
const DASHED_LENGTH: usize = 36;

/// A UUID, dashed and in lower case as in Notion's replies. Nothing else reaches a request's path.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Id(String);

impl Id {
    /// The ids in a UUID or a URL: the path's first, then that of a page opened beside it (`?p=`).
    pub fn all_in(text: &str) -> Vec<Self> {
        let text = text.trim().trim_matches(['{', '}', '<', '>', '"', '\'']);
        let text = text.split('#').next().unwrap_or_default();
        let (path, query) = text.split_once('?').unwrap_or((text, ""));
        let opened = query.split('&').find_map(|pair| pair.strip_prefix("p="));
        [Some(path.trim_end_matches('/')), opened]
            .into_iter()
            .flatten()
            .filter_map(Self::at_end)
            .collect()
    }

    /// The page that a UUID or a URL shows.
    pub fn of_page(text: &str) -> Option<Self> {
        Self::all_in(text).pop()
    }

    fn at_end(text: &str) -> Option<Self> {
        [DIGITS, DASHED_LENGTH].into_iter().find_map(|length| {
            let (before, tail) = text.split_at_checked(text.len().checked_sub(length)?)?;
            let hex = tail.replace('-', "").to_ascii_lowercase();
            let is_id = hex.len() == DIGITS && hex.bytes().all(|byte| byte.is_ascii_hexdigit());
            let stands_alone = before.is_empty() || before.ends_with(['-', '/', ':']);
            (is_id && stands_alone).then(|| Self(dashed_uuid(&hex)))
        })
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::at_end(&text).ok_or("an id is not a UUID")
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DASHED: &str = "0a1b2c3d-0000-4000-8000-00000000beef";
    const BARE: &str = "0a1b2c3d00004000800000000000beef";
    const OTHER: &str = "ffffffff000040008000000000000001";

    #[test]
    fn every_spelling_gives_one_id() {
        for text in [
            format!(" {} ", DASHED.to_uppercase()),
            format!("{{{DASHED}}}"),
            format!("urn:uuid:{DASHED}"),
            BARE.to_owned(),
            format!("https://www.notion.so/{BARE}?v={OTHER}&pvs=4"),
            format!("notion.so/team/Café-cafe-{BARE}/#{OTHER}"),
            format!("https://sam.notion.site/{DASHED}"),
            format!("https://app.notion.com/p/Jobs-{BARE}?source=copy_link"),
            format!("https://www.notion.so/team?p={BARE}"),
        ] {
            assert_eq!(Id::all_in(&text), [Id(DASHED.to_owned())], "{text}");
        }
    }

    #[test]
    fn a_row_opened_beside_its_database_is_the_page() {
        let url = format!("https://www.notion.so/{OTHER}?v={OTHER}&p={BARE}&pm=s");
        assert_eq!(Id::of_page(&url).unwrap().as_str(), DASHED);
    }

    #[test]
    fn near_misses_are_no_ids() {
        for text in [
            "",
            "7",
            &BARE[1..],
            &format!("0{BARE}"),
            &format!("{BARE}/../users"),
            &"é".repeat(40),
        ] {
            assert_eq!(Id::all_in(text), [], "{text}");
        }
    }
}
