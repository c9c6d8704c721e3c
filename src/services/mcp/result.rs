//! Makes a result fit for a model: the posting's words fenced, and the whole under the token limit.

use jobfit_base::{
    error::{Error, Result},
    text::shorten,
};
use serde::Serialize;
use serde_json::Value;

/// A result is sent twice, as structure and as text; at this size even both stay under 10,000
/// tokens.
const MAX_BYTES: usize = 16_000;

pub(crate) trait ForModel: Serialize + Clone {
    /// Fences whatever came from a posting and is not fenced yet.
    fn fenced(self) -> Self {
        self
    }

    /// Gives up the least useful part that is left, and says so. False when nothing more can go.
    fn shrink(&mut self) -> bool {
        false
    }

    fn into_value(mut self) -> Result<Value> {
        loop {
            // Through text, so that an f32 keeps its short spelling.
            let json = serde_json::to_string(&self.clone().fenced()).map_err(Error::internal)?;
            if json.len() <= MAX_BYTES || !self.shrink() {
                return serde_json::from_str(&json).map_err(Error::internal);
            }
        }
    }
}

/// Drops the last part of a list that has more than `least` items.
pub(crate) fn trim<T>(list: &mut Vec<T>, least: usize) -> bool {
    let longer = list.len() > least;
    list.truncate((list.len() - list.len().div_ceil(8)).max(least));
    longer
}

/// Halves a text that has more than `least` characters.
pub(crate) fn halve(text: &mut String, least: usize) -> bool {
    let length = text.chars().count();
    *text = shorten(text, (length / 2).max(least));
    length > least
}

/// Whether `step` changed any of `items`; it runs on all of them.
pub(crate) fn each<'a, T: 'a>(
    items: impl IntoIterator<Item = &'a mut T>,
    mut step: impl FnMut(&mut T) -> bool,
) -> bool {
    items
        .into_iter()
        .fold(false, |changed, item| step(item) | changed)
}

/// Adds `warning` once if `changed`, and hands that back.
pub(crate) fn noting(changed: bool, warnings: &mut Vec<String>, warning: &str) -> bool {
    if changed && !warnings.iter().any(|noted| noted == warning) {
        warnings.push(warning.to_owned());
    }
    changed
}
