//! Finds applications by the words in their fields, notes and postings. Nothing in a query is an
//! operator.

use std::collections::HashSet;

use jobfit_base::error::{Error, Result};
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use super::{
    EventKind, Records, Schema, Tracked,
    schema::{Derived, STATUS},
};

const MAX_TERMS: usize = 32;
/// A shorter term is not looked for inside longer words, since too many would match.
const MIN_PART_BYTES: usize = 3;

/// The outcome of a search.
pub(crate) struct Search {
    /// The ids of the applications that have every term.
    pub found: HashSet<String>,
    /// The terms that are no whole word anywhere, and were found inside longer ones.
    pub partial: Vec<String>,
}

impl Search {
    pub async fn run(
        query: &str,
        all: &[Tracked],
        schema: &Schema,
        records: &Records,
    ) -> Result<Self> {
        let terms: Vec<_> = query.split_whitespace().collect();
        if terms.len() > MAX_TERMS {
            let hint = format!("Give {MAX_TERMS} at most.");
            return Err(Error::invalid("the search has too many words", hint));
        }
        let mut search = Self {
            found: all.iter().map(|each| each.row.job_id.clone()).collect(),
            partial: Vec::new(),
        };
        let mut terms: Vec<_> = terms.iter().map(|&term| (term, words([term]))).collect();
        terms.retain(|(_, words)| !words.trim().is_empty());
        if terms.is_empty() {
            let has_signs =
                |each: &&Tracked| texts(each, schema).any(|text| text.contains(query.trim()));
            let found = all.iter().filter(has_signs);
            search.found = found.map(|each| each.row.job_id.clone()).collect();
            return Ok(search);
        }

        let texts: Vec<_> = all
            .iter()
            .map(|each| (&each.row.job_id, words(texts(each, schema))))
            .collect();
        let rows_with = |part: &str| -> Vec<String> {
            let found = texts.iter().filter(|(_, text)| text.contains(part));
            found.map(|(job_id, _)| (*job_id).clone()).collect()
        };
        for (term, whole) in terms {
            let mut found = records.postings_with(term, false).await?;
            found.extend(rows_with(&whole));
            if found.is_empty() && whole.trim().len() >= MIN_PART_BYTES {
                found = records.postings_with(term, true).await?;
                found.extend(rows_with(whole.trim()));
                search
                    .partial
                    .extend((!found.is_empty()).then(|| term.to_owned()));
            }
            search.found.retain(|job_id| found.contains(job_id));
        }
        Ok(search)
    }
}

/// What is searched in an application, apart from its posting. The status and the rating are left
/// out, or a search for "Applied Scientist" would find every row with the status Applied.
fn texts<'a>(tracked: &'a Tracked, schema: &'a Schema) -> impl Iterator<Item = &'a str> {
    let (row, record, events) = (&tracked.row, &tracked.record, &tracked.events);
    let is_rating = |key: &str| {
        schema.field(key).and_then(|it| it.derived) == Some(Derived::FitRatingFromBucket)
    };
    let fields = row
        .values
        .iter()
        .filter(move |(key, _)| *key != STATUS && !is_rating(key))
        .map(|(_, value)| value);
    let written = events
        .iter()
        .filter(|event| matches!(event.kind, EventKind::Note | EventKind::Contact));
    let written = written.flat_map(|event| event.value.iter().chain(&event.person));
    fields
        .chain(record.extra.values())
        .chain(written)
        .map(String::as_str)
}

/// The words of `texts` without case and accents, each with a space on both sides. As in the index
/// of postings, `+` and `#` are letters, so that C, C++ and C# are three words.
fn words<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let mut words = String::from(" ");
    let mut push = |c: char| match c {
        'a'..='z' | '0'..='9' | '+' | '#' => words.push(c),
        _ if is_combining_mark(c) => {}
        _ if c.is_alphanumeric() => words.extend(c.to_lowercase()),
        _ if words.ends_with(' ') => {}
        _ => words.push(' '),
    };
    for c in texts.into_iter().flat_map(|text| text.chars().chain([' '])) {
        decompose_compatible(c, &mut push);
    }
    words
}

#[cfg(test)]
mod tests {
    use super::words;

    #[test]
    fn words_keep_what_tells_languages_apart() {
        let found = words(["C++/C#, (Node.js)", "CAFÉ ＡＢ"]);
        assert_eq!(found, " c++ c# node js cafe ab ");
    }
}
