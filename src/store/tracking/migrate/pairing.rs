//! Decides which row of the target is the same application as each row of the source.

use std::collections::{HashMap, HashSet};

use crate::store::tracking::{TrackerRow, names, schema::LINK};

/// For each of `sources`, its twin among `targets`; no target serves twice. Both are oldest first.
/// `known` holds the (source id, target id) of earlier runs, which outlast a change of name.
pub(super) fn pair<'a>(
    sources: &[TrackerRow],
    targets: &'a [TrackerRow],
    known: impl IntoIterator<Item = &'a (String, String)>,
) -> Vec<Option<&'a TrackerRow>> {
    let position: HashMap<_, _> = sources.iter().map(|row| &row.job_id).zip(0..).collect();
    let target_by_id: HashMap<_, _> = targets.iter().map(|row| (&row.job_id, row)).collect();
    let (mut twins, mut taken) = (vec![None; sources.len()], HashSet::new());
    for (source, target) in known {
        if let (Some(&at), Some(&target)) = (position.get(source), target_by_id.get(target))
            && twins[at].is_none()
            && taken.insert(&target.job_id)
        {
            twins[at] = Some(target);
        }
    }

    let mut namesakes: HashMap<_, Vec<&TrackerRow>> = HashMap::new();
    for target in targets.iter().filter(|row| !taken.contains(&row.job_id)) {
        let free = namesakes.entry(names(&target.values)).or_default();
        free.push(target);
    }
    // Two different links are two requisitions; a missing link decides nothing.
    for needs_equal_links in [true, false] {
        let links_agree =
            |a: Option<&str>, b: Option<&str>| a == b || !needs_equal_links && a.and(b).is_none();
        for (source, twin) in sources.iter().zip(&mut twins) {
            if twin.is_none()
                && let Some(free) = namesakes.get_mut(&names(&source.values))
            {
                let agrees = |target: &&TrackerRow| links_agree(source.get(LINK), target.get(LINK));
                *twin = free.iter().position(agrees).map(|at| free.remove(at));
            }
        }
    }
    twins
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::tracking::{
        contract::values,
        schema::{COMPANY, ROLE},
    };

    fn rows(rows: &[(&str, &str, &str)]) -> Vec<TrackerRow> {
        let row = |&(id, company, link): &(&str, &str, &str)| {
            let mut values = values(&[(COMPANY, company), (ROLE, "Baker"), (LINK, link)]);
            values.retain(|_, value| !value.is_empty());
            let job_id = id.to_owned();
            TrackerRow { job_id, values }
        };
        rows.iter().map(row).collect()
    }

    fn ids(twins: Vec<Option<&TrackerRow>>) -> Vec<&str> {
        twins
            .into_iter()
            .map(|twin| twin.map_or("-", |row| &row.job_id))
            .collect()
    }

    #[test]
    fn requisitions_with_one_title_pair_by_link_then_by_age() {
        let sources = rows(&[
            ("1", "Oak", ""),
            ("2", "Oak", "x"),
            ("3", "Oak", ""),
            ("4", "Oak", "y"),
        ]);
        let targets = rows(&[("a", "OAK", "x"), ("b", "Oak", ""), ("c", "Elm", "y")]);
        assert_eq!(ids(pair(&sources, &targets, &[])), ["b", "a", "-", "-"]);
        assert_eq!(ids(pair(&sources[3..], &targets[..1], &[])), ["-"]);
    }

    #[test]
    fn an_earlier_pair_outlasts_a_change_of_name() {
        let sources = rows(&[("1", "Oak", "")]);
        let targets = rows(&[("a", "Oak", ""), ("b", "Oak Ltd", "")]);
        let known = ["gone", "b"].map(|target| ("1".into(), target.into()));
        assert_eq!(ids(pair(&sources, &targets, &known)), ["b"]);
    }
}
