//! Whether a job is tracked already, and which rows only look like it. Nothing here merges two
//! rows.

use std::collections::HashSet;

use jiff::civil::Date;
use jobfit_base::{error::Result, text::fold};

use super::{
    EventKind, Records, SavedPosting, Tracked, TrackerRow, Values,
    identity::{company_key, names_one_job, role_key, same_job_key},
    names,
    schema::{COMPANY, LINK, ROLE},
};

/// The share of phrases from which two postings count as near-identical.
const NEAR_IDENTICAL: f64 = 0.7;
/// Higher, because an employer's different jobs share its boilerplate.
const NEAR_IDENTICAL_UNDER_ANOTHER_TITLE: f64 = 0.85;
/// Each lookalike gets a warning, and a company may have posted one text hundreds of times.
const MAX_LOOKALIKES: usize = 5;

/// A job that is about to be tracked.
pub(crate) struct Incoming<'a> {
    /// The company, the role and perhaps a link.
    pub values: &'a Values,
    pub posting: Option<&'a SavedPosting>,
    pub location: Option<&'a str>,
    /// The links given in the same command. They are open at once, so none is a repost of another.
    pub listed_with: &'a [String],
    pub today: Date,
}

/// Why a row may be the same job, the strongest reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Resemblance {
    SameLink,
    NearIdenticalText,
    SameNames,
    SimilarNames,
    /// Another job, but at what seems to be the same employer.
    CompanySpelling,
}

impl<'job> Incoming<'job> {
    /// A job of which only the fields are known.
    pub fn named(values: &'job Values, today: Date) -> Self {
        Self {
            values,
            posting: None,
            location: None,
            listed_with: &[],
            today,
        }
    }

    fn get(&self, key: &str) -> &str {
        self.values.get(key).map_or("", String::as_str)
    }

    /// The row with this posting's link. Of several, one with this company and role, and else the
    /// oldest.
    pub fn with_its_link<'a>(&self, all: &'a [Tracked]) -> Option<&'a Tracked> {
        let key = posting_key(self.get(LINK))?;
        let has_link =
            |each: &&Tracked| each.row.get(LINK).map(same_job_key).as_ref() == Some(&key);
        let same = all.iter().rev().filter(has_link);
        same.min_by_key(|each| names(&each.row.values) != names(self.values))
    }

    /// The rows with this company and role, oldest first.
    pub fn namesakes<'a>(&self, all: &'a [Tracked]) -> Vec<&'a Tracked> {
        let wanted = names(self.values);
        let is_namesake = |each: &&Tracked| names(&each.row.values) == wanted;
        all.iter().rev().filter(is_namesake).collect()
    }

    /// The one of `namesakes` that has this posting's text, or else one with no posting yet. A row
    /// with another link or text is left out, since it may be another requisition.
    pub async fn with_its_text<'a>(
        &self,
        namesakes: &[&'a Tracked],
        records: &Records,
    ) -> Result<Option<&'a Tracked>> {
        let text = self.posting.map(|posting| fold(&posting.text));
        let mut without_posting = None;
        for &each in namesakes
            .iter()
            .filter(|each| self.other_link(&each.row).is_none())
        {
            match records.posting_text(&each.row.job_id).await? {
                None => without_posting = without_posting.or(Some(each)),
                Some(saved) if Some(fold(&saved)) == text => return Ok(Some(each)),
                Some(_) => {}
            }
        }
        Ok(without_posting)
    }

    /// The rows that may be this job under another link, name or date, the likeliest first.
    pub async fn lookalikes<'a>(
        &self,
        all: &'a [Tracked],
        records: &Records,
    ) -> Result<Vec<(Resemblance, &'a Tracked)>> {
        let overlaps = match self.posting {
            Some(posting) => records.overlaps(posting.sketch(), NEAR_IDENTICAL).await?,
            None => Default::default(),
        };
        let link = posting_key(self.get(LINK));
        let company = company_key(self.get(COMPANY));
        let role = role_key(self.get(ROLE));
        let wanted = names(self.values);
        let (mut alike, mut other_spelling, mut spelling_is_known) = (Vec::new(), None, false);
        for each in all {
            let row = &each.row;
            let same_company = row.get(COMPANY).map(company_key).as_ref() == Some(&company);
            let same_role = same_company && row.get(ROLE).map(role_key).as_ref() == Some(&role);
            let enough = if same_company && !same_role {
                NEAR_IDENTICAL_UNDER_ANOTHER_TITLE
            } else {
                NEAR_IDENTICAL
            };
            if same_company {
                spelling_is_known |= names(&each.row.values)[0] == wanted[0];
                other_spelling = other_spelling.or(Some(each));
            }
            let overlap = overlaps.get(&row.job_id);
            let likeness = if link.is_some() && row.get(LINK).map(same_job_key) == link {
                Resemblance::SameLink
            } else if overlap.is_some_and(|&overlap| overlap >= enough) {
                Resemblance::NearIdenticalText
            } else if same_role && names(&each.row.values) == wanted {
                Resemblance::SameNames
            } else if same_role {
                Resemblance::SimilarNames
            } else {
                continue;
            };
            let may_be_separate = same_company && likeness != Resemblance::SameLink;
            if !(may_be_separate && self.is_separate_opening(each, same_role, records).await) {
                alike.push((likeness, each));
            }
        }
        if alike.is_empty() && !spelling_is_known {
            alike.extend(other_spelling.map(|each| (Resemblance::CompanySpelling, each)));
        }
        alike.sort_by_key(|(likeness, _)| *likeness);
        alike.truncate(MAX_LOOKALIKES);
        Ok(alike)
    }

    /// Whether `other`, at the same employer, is an opening of its own rather than an earlier
    /// listing of this one.
    async fn is_separate_opening(
        &self,
        other: &Tracked,
        same_role: bool,
        records: &Records,
    ) -> bool {
        if let Some([own, theirs]) = self.other_link(&other.row)
            && site(&own) == site(&theirs)
        {
            let is_of_today = other.events.iter().any(|event| {
                event.kind == EventKind::Created && event.on.parse().ok() == Some(self.today)
            });
            let is_listed = |key| self.listed_with.iter().any(|it| same_job_key(it) == key);
            if !same_role && is_of_today || is_listed(own) && is_listed(theirs) {
                return true;
            }
        }
        let Some(location) = self.location else {
            return false;
        };
        // A saved text that cannot be read names no place, and the warning stands.
        let saved = records.posting(&other.row.job_id).await.ok().flatten();
        let place = saved.and_then(|posting| posting.location);
        place.is_some_and(|place| are_apart(location, &place))
    }

    /// The keys of this job's link and of the row's, if each names one posting and they differ.
    fn other_link(&self, row: &TrackerRow) -> Option<[String; 2]> {
        Some([posting_key(self.get(LINK))?, posting_key(row.get(LINK)?)?])
            .filter(|[own, theirs]| own != theirs)
    }
}

fn posting_key(link: &str) -> Option<String> {
    names_one_job(link).then(|| same_job_key(link))
}

fn site(key: &str) -> &str {
    key.split(['/', '?', '#']).next().unwrap_or(key)
}

/// Whether neither place names the other's town. "Leeds" and "Leeds, England" are one; "Remote" may
/// be anywhere.
fn are_apart(a: &str, b: &str) -> bool {
    let words = |text: &str| -> HashSet<String> {
        jobfit_base::text::words(&fold(text))
            .map(str::to_owned)
            .collect()
    };
    let names_town_of = |place: &str, other: &str| {
        words(other.split([',', '(']).next().unwrap_or(other)).is_subset(&words(place))
    };
    !(names_town_of(a, b)
        || names_town_of(b, a)
        || [a, b].iter().any(|place| words(place).contains("remote")))
}

#[cfg(test)]
mod tests {
    use super::are_apart;

    #[test]
    fn places_are_apart_only_if_their_towns_are() {
        assert!(are_apart("Austin, TX", "Dallas, TX") && are_apart("San Diego", "San Jose"));
        for (a, b) in [
            ("Leeds", "LEEDS, England"),
            ("Leeds (hybrid)", "UK - Leeds"),
            ("Remote", "Leeds"),
        ] {
            assert!(!are_apart(a, b), "{a} and {b}");
        }
    }
}
