//! What every `PoolStore` must do. A back end runs it with `pool_tests!`.

use jobfit_base::error::ErrorKind;
use jobfit_document::Document;
use jobfit_engine::{
    embedding::{KnownVectors, ModelId, SparseVector, Vector},
    version::ReaderVersion,
};

use super::{Member, MemberContent, MemberEntry, Members, PoolEntry, PoolStore};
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
    Member {
        entry: MemberEntry {
            id: id.to_owned(),
            source: format!("/in/{id}.txt"),
            digest: "first".to_owned(),
            ingested_at: "2026-01-15T09:00:00Z".parse().unwrap(),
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

/// Stores members by their ids and the scores that [`shortlist`] gives them.
async fn put(store: &dyn PoolStore, pool: &str, scores: &[(&str, f32)]) {
    let members = scores.iter().map(|&(id, score)| member(id, &[(0, score)]));
    store.put(pool, members.collect()).await.unwrap();
}

async fn shortlist(store: &dyn PoolStore, pool: &str) -> Vec<String> {
    let query = [(0, 1.0)].into_iter().collect();
    store.shortlist(pool, &query, 10).await.unwrap()
}

async fn entries(store: &dyn PoolStore, pool: &str) -> Vec<MemberEntry> {
    store.entries(pool, Members::All).await.unwrap()
}

async fn sizes(store: &dyn PoolStore) -> Vec<String> {
    let size = |pool: &PoolEntry| format!("{} {}+{}", pool.name, pool.people, pool.unreadable);
    store.pools().await.unwrap().iter().map(size).collect()
}

pub(crate) async fn there_are_no_pools_at_first(back_end: &dyn PoolBackEnd) {
    let store = back_end.open_pools(model());
    store.delete("p", None).await.unwrap();
    store.refresh("p", member("a", &[(0, 1.0)])).await.unwrap();
    assert!(sizes(&*store).await.is_empty() && shortlist(&*store, "p").await.is_empty());
    assert_eq!(entries(&*store, "p").await, []);
    assert_eq!(store.get("p", "a").await.unwrap(), None);
}

pub(crate) async fn a_member_comes_back_as_it_was_stored(back_end: &dyn PoolBackEnd) {
    let (pool, stored) = ("応募 'x' %", member("履歴書 \"b\" /..", &[(0, 1.0)]));
    for version in [member(&stored.entry.id, &[(1, 1.0)]), stored.clone()] {
        let store = back_end.open_pools(model());
        store.put(pool, vec![version]).await.unwrap();
    }
    let (store, content) = (back_end.open_pools(model()), stored.content.unwrap());
    let found = store.get(pool, &stored.entry.id).await.unwrap().unwrap();
    assert_eq!(found.entry, stored.entry);
    assert_eq!(found.document, content.document);
    assert_eq!(found.vectors, content.vectors);
    assert_eq!(entries(&*store, pool).await, [stored.entry]);
}

pub(crate) async fn pools_are_apart(back_end: &dyn PoolBackEnd) {
    let store = back_end.open_pools(model());
    put(&*store, "a", &[("bc", 1.0), ("x", 2.0)]).await;
    put(&*store, "ab", &[("c", 9.0), ("x", 0.5)]).await;
    assert_eq!(sizes(&*store).await, ["a 2+0", "ab 2+0"]);
    assert_eq!(shortlist(&*store, "a").await, ["x", "bc"]);
    assert_eq!(shortlist(&*store, "ab").await, ["c", "x"]);
}

pub(crate) async fn an_unreadable_member_is_listed_but_never_shortlisted(
    back_end: &dyn PoolBackEnd,
) {
    let store = back_end.open_pools(model());
    put(&*store, "p", &[("a", 1.0), ("scan", 1.0)]).await;
    let mut scan = member("scan", &[]);
    scan.entry.error = Some("no text".to_owned());
    scan.content = None;
    store.put("p", vec![scan.clone()]).await.unwrap();
    let unreadable = store.entries("p", Members::Unreadable).await.unwrap();
    assert_eq!(unreadable, [scan.entry]);
    assert_eq!(sizes(&*store).await, ["p 1+1"]);
    assert_eq!(shortlist(&*store, "p").await, ["a"]);
    assert_eq!(store.get("p", "scan").await.unwrap(), None);
}

pub(crate) async fn the_shortlist_is_the_exact_best(back_end: &dyn PoolBackEnd) {
    let (store, mut random) = (back_end.open_pools(model()), fastrand::Rng::with_seed(3));
    let mut sketch = || {
        let dimensions = [0, 1, 2, 3, random.u32(1 << 30..(1 << 30) + 5)];
        dimensions.map(|dimension| (dimension, random.f32() - 0.5))
    };
    let query: SparseVector = sketch().into_iter().collect();
    let mut members: Vec<_> = (0..300)
        .map(|number| member(&format!("{number:03}"), &sketch()))
        .collect();
    store.put("p", members.clone()).await.unwrap();
    let stored: Vec<_> = members.iter().map(|each| each.entry.clone()).collect();
    assert_eq!(entries(&*store, "p").await, stored);

    let product = |member: &Member| member.content.as_ref().unwrap().sketch.dot(&query);
    members.sort_by(|a, b| product(b).total_cmp(&product(a)));
    for limit in [0, 1, 40, 1000] {
        let best: Vec<_> = members.iter().take(limit).map(|it| &*it.entry.id).collect();
        assert_eq!(store.shortlist("p", &query, limit).await.unwrap(), best);
    }
}

pub(crate) async fn deleting_removes_one_member_or_one_pool(back_end: &dyn PoolBackEnd) {
    let store = back_end.open_pools(model());
    for pool in ["p", "q"] {
        put(&*store, pool, &[("a", 1.0), ("b", 2.0)]).await;
    }
    store.delete("p", Some("b")).await.unwrap();
    assert_eq!(shortlist(&*store, "p").await, ["a"]);
    assert_eq!(store.get("p", "b").await.unwrap(), None);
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
    put(&*old, "p", &[("a", 1.0)]).await;
    let store = back_end.open_pools(model());
    let query = [(0, 1.0)].into_iter().collect();
    let error = store.shortlist("p", &query, 1).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Config, "{error}");
    assert!(error.to_string().contains("reindex"), "{error}");
    let found = store.get("p", "a").await.unwrap().unwrap();
    assert_eq!(found.vectors, KnownVectors::default());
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
    assert_eq!(entries(&*store, "p").await, [newer.entry]);
}
