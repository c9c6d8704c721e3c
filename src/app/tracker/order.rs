//! The orders of a list, and cursors that keep their position in one while rows change.

use std::cmp::Ordering;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use jobfit_base::{
    error::{Error, Result},
    labels::labelled_enum,
    text::fold,
};
use jobfit_engine::fit::Bucket;

use super::Application;
use crate::store::tracking::Schema;

labelled_enum! {
    /// What a list is sorted by. Rows that lack it come last, and equal ones newest first.
    #[non_exhaustive]
    pub enum SortBy {
        /// The one added last comes first.
        Added = "added",
        /// The latest application first.
        Applied = "applied",
        /// The latest event first.
        Updated = "updated",
        /// The best fit first.
        Score = "score",
        /// From A to Z.
        Company = "company",
        /// From A to Z.
        Role = "role",
        /// In the schema's order.
        Status = "status",
    }
}

#[derive(Clone, Copy)]
pub(super) struct Order {
    pub by: SortBy,
    pub reverse: bool,
}

/// Where a row stands in an [`Order`].
pub(super) struct SortPosition {
    key: Option<String>,
    /// How many rows are newer.
    age: usize,
}

impl Order {
    pub fn position(self, row: &Application, age: usize, schema: &Schema) -> SortPosition {
        let key = match self.by {
            SortBy::Added => None,
            SortBy::Applied => row.applied_on.clone(),
            SortBy::Updated => row.updated_on.clone(),
            SortBy::Score => {
                let rating = row.fit_rating.as_deref();
                let bucket = rating.and_then(|rating| Bucket::from_label(rating).ok());
                bucket.map(|bucket| format!("{}{:06.2}", bucket as u8, row.score.unwrap_or(0.0)))
            }
            SortBy::Company => Some(fold(&row.company)),
            SortBy::Role => Some(fold(&row.role)),
            SortBy::Status => row.status.as_deref().map(fold).map(|status| {
                let statuses = schema.statuses.iter();
                let rank = statuses.take_while(|known| fold(known) != status).count();
                format!("{rank:04}{status}")
            }),
        };
        SortPosition { key, age }
    }

    pub fn compare(self, a: &SortPosition, b: &SortPosition) -> Ordering {
        let by_key = match self.by {
            SortBy::Company | SortBy::Role | SortBy::Status => a.key.cmp(&b.key),
            SortBy::Added | SortBy::Applied | SortBy::Updated | SortBy::Score => b.key.cmp(&a.key),
        };
        let usual = by_key.then(a.age.cmp(&b.age));
        let order = if self.reverse { usual.reverse() } else { usual };
        a.key.is_none().cmp(&b.key.is_none()).then(order)
    }

    /// The cursor holds the key that the row had, so that changing the row between two pages skips
    /// or repeats no other.
    pub fn cursor(self, job_id: &str, position: &SortPosition) -> String {
        let mut parts = vec![self.name(), job_id.to_owned()];
        parts.extend(position.key.as_ref().map(|key| URL_SAFE_NO_PAD.encode(key)));
        parts.join(".")
    }

    /// The position that `cursor` stands for. `age_of` says how many rows are newer than the one
    /// with an id. Fails if that row is gone, or the cursor is of another order.
    pub fn resume(
        self,
        cursor: &str,
        age_of: impl Fn(&str) -> Option<usize>,
    ) -> Result<SortPosition> {
        let read = || {
            let rest = cursor.strip_prefix(&self.name())?.strip_prefix('.')?;
            let mut parts = rest.splitn(2, '.');
            let age = age_of(parts.next()?)?;
            let key = match parts.next() {
                Some(key) => Some(String::from_utf8(URL_SAFE_NO_PAD.decode(key).ok()?).ok()?),
                None => None,
            };
            Some(SortPosition { key, age })
        };
        read().ok_or_else(|| {
            Error::invalid(
                format!("`{cursor}` is not a cursor of this list"),
                "Keep the sort order of the first page, or list again without a cursor.",
            )
        })
    }

    fn name(self) -> String {
        format!("{}{}", self.by, if self.reverse { "-reversed" } else { "" })
    }
}
