//! Which rows of a file are tracked already.
//!
//! Each application is paired with one row at most, the closest match first. So a file with two
//! requisitions of one title adds both, and adds neither the second time.

use std::collections::{HashMap, VecDeque};

use jiff::civil::Date;
use jobfit_base::text::fold;

use super::entry::PortableEntry;
use crate::{
    domain::sheet::meaning::Statuses,
    store::tracking::identity::{company_key, names_one_job, same_job_key},
};

/// What tells one application from another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Identity {
    company: String,
    role: String,
    /// `None` also for a link that many jobs share, such as a careers page.
    link: Option<String>,
    applied_on: Option<Date>,
}

impl Identity {
    pub fn of(entry: &PortableEntry, statuses: &mut Statuses) -> Self {
        let link = entry.jd_link.as_deref();
        Self {
            company: fold(&entry.company),
            role: fold(&entry.role),
            link: link.filter(|link| names_one_job(link)).map(same_job_key),
            applied_on: entry.applied_on(statuses),
        }
    }

    /// The names and the link, if there is one.
    pub fn posting(&self) -> Option<(&str, &str, &str)> {
        Some((&self.company, &self.role, self.link.as_deref()?))
    }

    /// A looser key, equal for "Acme" and "Acme Inc.". A match gives a warning, never a duplicate.
    pub fn likeness(&self) -> (String, &str) {
        (company_key(&self.company), &self.role)
    }

    fn names(&self) -> Option<(&str, &str)> {
        Some((&self.company, &self.role))
    }

    /// False if the links or the days of applying differ. A missing one agrees with any.
    fn may_be(&self, other: &Self) -> bool {
        fn agree<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
            one.is_none() || other.is_none() || one == other
        }
        agree(&self.link, &other.link) && agree(&self.applied_on, &other.applied_on)
    }
}

/// For each of `rows`, the position among `tracked` of the application that it is.
pub(super) fn pair(rows: &[Identity], tracked: &[Identity]) -> Vec<Option<usize>> {
    let mut pairs = Pairs {
        rows,
        tracked,
        found: vec![None; rows.len()],
        taken: vec![false; tracked.len()],
    };
    pairs.by(Some, |_, _| true);
    pairs.by(Identity::posting, |_, _| true);
    pairs.by(
        |one| Some((one.names()?, one.applied_on?)),
        Identity::may_be,
    );
    pairs.by(|one| one.link.as_deref(), |_, _| true);
    pairs.by(Identity::names, Identity::may_be);
    pairs.found
}

struct Pairs<'a> {
    rows: &'a [Identity],
    tracked: &'a [Identity],
    found: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl<'a> Pairs<'a> {
    /// Pairs each row that is left with the first free application that has its key and `fits`.
    fn by<K: Eq + std::hash::Hash>(
        &mut self,
        key: impl Fn(&'a Identity) -> Option<K>,
        fits: fn(&Identity, &Identity) -> bool,
    ) {
        let mut free = HashMap::<K, VecDeque<usize>>::new();
        for (at, application) in self.tracked.iter().enumerate() {
            if let Some(key) = key(application).filter(|_| !self.taken[at]) {
                free.entry(key).or_default().push_back(at);
            }
        }
        let rows = self.rows.iter().zip(&mut self.found);
        for (row, found) in rows.filter(|(_, found)| found.is_none()) {
            let Some(candidates) = key(row).and_then(|key| free.get_mut(&key)) else {
                continue;
            };
            let first = candidates
                .iter()
                .position(|&at| fits(row, &self.tracked[at]));
            *found = first.and_then(|at| candidates.remove(at));
            found.iter().for_each(|&at| self.taken[at] = true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn job(role: &str, link: Option<&str>, day: Option<i8>) -> Identity {
        Identity {
            company: "fernway".into(),
            role: role.into(),
            link: link.map(Into::into),
            applied_on: day.map(|day| jiff::civil::date(2026, 1, day)),
        }
    }

    #[test]
    fn another_link_or_day_is_another_application() {
        let tracked = [job("baker", Some("1"), None), job("cook", None, Some(5))];
        let different = [job("baker", Some("2"), None), job("cook", None, Some(6))];
        assert_eq!(pair(&different, &tracked), [None, None]);
        let agreeing = [job("baker", None, Some(9)), job("cook", Some("3"), None)];
        assert_eq!(pair(&agreeing, &tracked), [Some(0), Some(1)]);
    }

    #[test]
    fn the_same_link_is_the_same_job_under_any_title() {
        let rows = [job("head baker", Some("1"), Some(2))];
        assert_eq!(pair(&rows, &[job("baker", Some("1"), Some(3))]), [Some(0)]);
    }

    #[test]
    fn a_vague_row_does_not_take_the_match_of_an_exact_one() {
        let rows = [job("baker", None, None), job("baker", Some("1"), None)];
        let tracked = [job("baker", Some("1"), None)];
        assert_eq!(pair(&rows, &tracked), [None, Some(0)]);
    }
}
