//! What every `PoolStore` must do. A back end runs it with `pool_tests!`.

use jobfit_base::error::ErrorKind;
use jobfit_document::Document;
use jobfit_engine::{
    embedding::{KnownVectors, ModelId, SparseVector, Vector},
    version::ReaderVersion,
};

use super::{Member, MemberContent, MemberEntry, Members, PoolStore, StoredMember};
use crate::store::vectors::contract::{X, model};

/// One empty store, which can be opened more than once, as a second process would.
pub(crate) trait PoolBackEnd {
    fn open_pools(&self, model: ModelId) -> Box<dyn PoolStore>;
}

/// Defines one test per promise. `$back_end` makes a [`PoolBackEnd`]; any attributes after it go on
/// each test.
macro_rules! pool_tests {
    ($back_end:expr $(, #[$attribute:meta])*) => {
        $crate::store::contract::run_suite!((vectors::pool), [$(#[$attribute])*], $back_end,
            there_are_no_pools_at_first
            a_member_comes_back_as_it_was_stored
            pools_are_apart
            an_unreadable_member_is_listed_but_never_shortlisted
            the_shortlist_is_the_exact_best
            deleting_removes_one_member_or_one_pool
            another_models_sketches_are_refused_until_refreshed
            refreshing_gives_way_to_a_writer
        );
    };
}
pub(crate) use pool_tests;

pub(crate) fn member(id: &str, sketch: &[(u32, f32)]) -> Member {
    let mut vectors = KnownVectors::default();
    vectors.extend([("Baked rye.", &Vector::from_unit(X))]);
    let document = Document::from_text(&format!("{id}\n\n- Baked rye for Zoë’s café."));
    let (source, ingested_at) = (
        format!("/in/{id}.txt"),
        "2026-01-15T09:00:00Z".parse().unwrap(),
    );
    Member {
        entry: MemberEntry {
            id: id.to_owned(),
            source,
            digest: "first".to_owned(),
            ingested_at,
            reader: ReaderVersion::current(),
            error: None,
        },
        content: Some(MemberContent {
            document,
            vectors,
            sketch: sketch.iter().copied().collect(),
        }),
    }
}

async fn shortlist(store: &dyn PoolStore, pool: &str) -> Vec<String> {
    store
        .shortlist(pool, &[(0, 1.0)].into_iter().collect(), 10)
        .await
        .unwrap()
}

async fn sizes(store: &dyn PoolStore) -> Vec<String> {
    let pools = store.pools().await.unwrap();
    pools
        .iter()
        .map(|pool| format!("{} {}+{}", pool.name, pool.people, pool.unreadable))
        .collect()
}

pub(crate) async fn there_are_no_pools_at_first(back_end: &dyn PoolBackEnd) {
    let store = back_end.open_pools(model());
    store.delete("p", None).await.unwrap();
    store.refresh("p", member("a", &[(0, 1.0)])).await.unwrap();
    assert!(sizes(&*store).await.is_empty() && shortlist(&*store, "p").await.is_empty());
    assert_eq!(store.entries("p", Members::All).await.unwrap(), []);
    assert_eq!(store.get("p", "a").await.unwrap(), None);
}

pub(crate) async fn a_member_comes_back_as_it_was_stored(back_end: &dyn PoolBackEnd) {
    let (pool, stored) = ("応募 'x' %", member("履歴書 \"b\" /..", &[(0, 1.0)]));
    back_end
        .open_pools(model())
        .put(pool, vec![member(&stored.entry.id, &[(1, 1.0)])])
        .await
        .unwrap();
    back_end
        .open_pools(model())
        .put(pool, vec![stored.clone()])
        .await
        .unwrap();
    let (
        store,
        MemberContent {
            document, vectors, ..
        },
    ) = (back_end.open_pools(model()), stored.content.unwrap());
    assert_eq!(
        store.entries(pool, Members::All).await.unwrap(),
        std::slice::from_ref(&stored.entry)
    );
    assert_eq!(
        store.get(pool, &stored.entry.id).await.unwrap(),
        Some(StoredMember {
            entry: stored.entry,
            document,
            vectors
        })
    );
}

pub(crate) async fn pools_are_apart(back_end: &dyn PoolBackEnd) {
    let store = back_end.open_pools(model());
    store
        .put(
            "a",
            vec![member("bc", &[(0, 1.0)]), member("x", &[(0, 2.0)])],
        )
        .await
        .unwrap();
    store
        .put(
            "ab",
            vec![member("c", &[(0, 9.0)]), member("x", &[(0, 0.5)])],
        )
        .await
        .unwrap();
    assert_eq!(sizes(&*store).await, ["a 2+0", "ab 2+0"]);
    assert_eq!(
        [
            shortlist(&*store, "a").await,
            shortlist(&*store, "ab").await
        ],
        [["x", "bc"], ["c", "x"]]
    );
}

pub(crate) async fn an_unreadable_member_is_listed_but_never_shortlisted(
    back_end: &dyn PoolBackEnd,
) {
    let store = back_end.open_pools(model());
    store
        .put(
            "p",
            vec![member("a", &[(0, 1.0)]), member("scan", &[(0, 1.0)])],
        )
        .await
        .unwrap();
    let entry = MemberEntry {
        error: Some("no text".to_owned()),
        ..member("scan", &[]).entry
    };
    store
        .put(
            "p",
            vec![Member {
                entry: entry.clone(),
                content: None,
            }],
        )
        .await
        .unwrap();
    assert_eq!(
        store.entries("p", Members::Unreadable).await.unwrap(),
        [entry]
    );
    assert_eq!(
        [sizes(&*store).await, shortlist(&*store, "p").await],
        [["p 1+1"], ["a"]]
    );
    assert_eq!(store.get("p", "scan").await.unwrap(), None);
}

pub(crate) async fn the_shortlist_is_the_exact_best(back_end: &dyn PoolBackEnd) {
    let (store, mut random) = (back_end.open_pools(model()), fastrand::Rng::with_seed(3));
    let mut sketch = || -> Vec<_> {
        let dimensions = [0, 1, 2, 3, random.u32(1 << 30..(1 << 30) + 5)];
        dimensions
            .map(|dimension| (dimension, random.f32() - 0.5))
            .into()
    };
    let query: SparseVector = sketch().into_iter().collect();
    let mut members: Vec<_> = (0..300)
        .map(|number| member(&format!("{number:03}"), &sketch()))
        .collect();
    store.put("p", members.clone()).await.unwrap();
    assert_eq!(
        store.entries("p", Members::All).await.unwrap(),
        members
            .iter()
            .map(|each| each.entry.clone())
            .collect::<Vec<_>>()
    );

    let product = |member: &Member| member.content.as_ref().unwrap().sketch.dot(&query);
    members.sort_by(|a, b| product(b).total_cmp(&product(a)));
    for limit in [0, 1, 40, 1000] {
        let best: Vec<_> = members
            .iter()
            .take(limit)
            .map(|each| each.entry.id.as_str())
            .collect();
        assert_eq!(store.shortlist("p", &query, limit).await.unwrap(), best);
    }
}

pub(crate) async fn deleting_removes_one_member_or_one_pool(back_end: &dyn PoolBackEnd) {
    let store = back_end.open_pools(model());
    for pool in ["p", "q"] {
        store
            .put(
                pool,
                vec![member("a", &[(0, 1.0)]), member("b", &[(0, 2.0)])],
            )
            .await
            .unwrap();
    }
    store.delete("p", Some("b")).await.unwrap();
    assert_eq!(
        (
            shortlist(&*store, "p").await,
            store.get("p", "b").await.unwrap()
        ),
        (vec!["a".to_owned()], None)
    );
    assert_eq!(sizes(&*store).await, ["p 1+0", "q 2+0"]);
    store.delete("q", None).await.unwrap();
    assert_eq!(sizes(&*store).await, ["p 1+0"]);
}

pub(crate) async fn another_models_sketches_are_refused_until_refreshed(
    back_end: &dyn PoolBackEnd,
) {
    let old = back_end.open_pools(ModelId {
        name: "older".to_owned(),
        ..model()
    });
    old.put("p", vec![member("a", &[(0, 1.0)])]).await.unwrap();
    let store = back_end.open_pools(model());
    let error = store
        .shortlist("p", &[(0, 1.0)].into_iter().collect(), 1)
        .await
        .unwrap_err();
    assert!(
        error.kind() == ErrorKind::Config && error.to_string().contains("reindex"),
        "{error}"
    );
    assert_eq!(
        store.get("p", "a").await.unwrap().unwrap().vectors,
        KnownVectors::default()
    );
    store.refresh("p", member("a", &[(0, 1.0)])).await.unwrap();
    assert_eq!(shortlist(&*store, "p").await, ["a"]);
}

pub(crate) async fn refreshing_gives_way_to_a_writer(back_end: &dyn PoolBackEnd) {
    let store = back_end.open_pools(model());
    let mut newer = member("replaced", &[(0, 1.0)]);
    newer.entry.digest = "second".to_owned();
    store.put("p", vec![newer.clone()]).await.unwrap();
    for id in ["replaced", "deleted"] {
        store.refresh("p", member(id, &[(0, 1.0)])).await.unwrap();
    }
    assert_eq!(
        store.entries("p", Members::All).await.unwrap(),
        [newer.entry]
    );
}
