//! What every `VectorStore` must do. A back end runs it with `contract_tests!`.

use std::sync::atomic::{AtomicI64, Ordering};

use async_trait::async_trait;
use jobfit_base::error::{Error, ErrorKind, Result};
use jobfit_document::Document;
use jobfit_engine::{
    embedding::{ModelId, Vector},
    resume::ResumeRecord,
};

use super::{Hit, IndexedChunk, IndexedResume, Indexer, Rebuilt, VectorStore, nearest};

/// One empty store, which can be opened more than once, as a second process would.
pub(super) trait BackEnd {
    fn open(&self, model: ModelId) -> Box<dyn VectorStore>;
}

/// Defines one test per promise. `$back_end` makes a [`BackEnd`]; any attributes after it go on
/// each test.
macro_rules! contract_tests {
    ($back_end:expr $(, #[$attribute:meta])*) => {
        $crate::store::contract::run_suite!(vectors, [$(#[$attribute])*], $back_end,
            an_empty_store_has_nothing
            a_resume_comes_back_as_it_was_stored
            replacing_leaves_no_old_chunk
            search_is_batched_ranked_and_scoped
            the_last_stored_is_listed_first
            deleting_removes_one_resume
            another_model_is_refused
            an_emptied_store_takes_another_model
            readers_never_see_a_mix
            search_equals_exact_search_to_the_last_digit
            search_follows_another_writer
            reindexing_changes_the_model_and_keeps_the_order
            an_interrupted_reindex_loses_nothing
            reindexing_gives_way_to_a_writer
        );
    };
}
pub(super) use contract_tests;

pub(super) const X: [f32; 3] = [1.0, 0.0, 0.0];
pub(super) const Y: [f32; 3] = [0.0, 1.0, 0.0];
const BETWEEN: [f32; 3] = [0.6, 0.8, 0.0];

pub(super) fn model() -> ModelId {
    ModelId {
        name: "three-axes".to_owned(),
        dimension: 3,
    }
}

/// A resume whose chunks have the given ids and vectors, ingested after every earlier one.
pub(super) fn resume(id: &str, chunks: &[(&str, [f32; 3])]) -> IndexedResume {
    static CLOCK: AtomicI64 = AtomicI64::new(1_700_000_000_000);
    let text = "Sam Example\n\nExperience\nBaker, Larkfield Mill\n2019 - Present\n- Baked rye and \
                spelt loaves for Zoë’s café.";
    let record = ResumeRecord::read(Document::from_text(text)).unwrap();
    let chunk = record.resume.chunks().pop().unwrap();
    let chunks = chunks.iter().map(|&(id, vector)| IndexedChunk {
        id: id.to_owned(),
        chunk: chunk.clone(),
        vector: Vector::from_unit(vector),
    });
    let now = CLOCK.fetch_add(1, Ordering::Relaxed);
    IndexedResume {
        id: id.to_owned(),
        source: format!("{id}.txt"),
        ingested_at: jiff::Timestamp::from_millisecond(now).unwrap(),
        chunks: chunks.collect(),
        record,
    }
}

/// Stores a new [`resume`], and gives it.
pub(super) async fn put(
    store: &dyn VectorStore,
    id: &str,
    chunks: &[(&str, [f32; 3])],
) -> IndexedResume {
    let resume = resume(id, chunks);
    store.replace(&resume).await.unwrap();
    resume
}

pub(super) async fn hits(
    store: &dyn VectorStore,
    id: &str,
    queries: &[[f32; 3]],
    limit: usize,
) -> Vec<Vec<String>> {
    let queries: Vec<_> = queries.iter().copied().map(Vector::from_unit).collect();
    let found = store.search(id, &queries, limit).await.unwrap();
    let show = |hit: &Hit| format!("{} {}", hit.chunk_id, hit.similarity);
    let shown = found.iter().map(|hits| hits.iter().map(show).collect());
    shown.collect()
}

async fn listed(store: &dyn VectorStore) -> Vec<(String, usize)> {
    let entries = store.list().await.unwrap();
    assert_eq!(store.last_stored().await.unwrap().as_ref(), entries.first());
    entries.into_iter().map(|it| (it.id, it.chunks)).collect()
}

pub(super) async fn an_empty_store_has_nothing(back_end: &dyn BackEnd) {
    let store = back_end.open(model());
    assert!(listed(&*store).await.is_empty());
    assert_eq!(store.get("cv").await.unwrap(), None);
    assert_eq!(hits(&*store, "cv", &[X], 3).await, [Vec::<String>::new()]);
    assert!(!store.delete("cv").await.unwrap());
}

pub(super) async fn a_resume_comes_back_as_it_was_stored(back_end: &dyn BackEnd) {
    let chunks = [("z", X), ("a", BETWEEN), ("m", Y)];
    let stored = put(&*back_end.open(model()), "履歴書 'a' \"b\" %/..", &chunks).await;
    let found = back_end.open(model()).get(&stored.id).await.unwrap();
    assert_eq!(found, Some(stored));
}

pub(super) async fn replacing_leaves_no_old_chunk(back_end: &dyn BackEnd) {
    let store = back_end.open(model());
    let old = [("old", X), ("kept", Y), ("older", BETWEEN)];
    put(&*store, "cv", &old).await;
    let new = put(&*store, "cv", &[("kept", Y)]).await;
    assert_eq!(hits(&*store, "cv", &[X], 9).await, [["kept 0"]]);
    assert_eq!(store.get("cv").await.unwrap(), Some(new));
}

pub(super) async fn search_is_batched_ranked_and_scoped(back_end: &dyn BackEnd) {
    let store = back_end.open(model());
    put(&*store, "cv", &[("x", X), ("y", Y), ("between", BETWEEN)]).await;
    put(&*store, "cv2", &[("stranger", X)]).await;
    let found = hits(&*store, "cv", &[X, Y], 2).await;
    assert_eq!(found, [["x 1", "between 0.6"], ["y 1", "between 0.8"]]);
    assert!(hits(&*store, "cv", &[], 2).await.is_empty());
}

pub(super) async fn the_last_stored_is_listed_first(back_end: &dyn BackEnd) {
    let store = back_end.open(model());
    put(&*store, "a", &[("1", X)]).await;
    put(&*store, "b", &[("1", X)]).await;
    put(&*store, "a", &[("1", X), ("2", Y)]).await;
    assert_eq!(listed(&*store).await, [("a".into(), 2), ("b".into(), 1)]);
}

pub(super) async fn deleting_removes_one_resume(back_end: &dyn BackEnd) {
    let store = back_end.open(model());
    put(&*store, "a", &[("1", X)]).await;
    put(&*store, "b", &[("1", X)]).await;
    assert!(store.delete("a").await.unwrap());
    assert_eq!(listed(&*store).await, [("b".to_owned(), 1)]);
    assert!(hits(&*store, "a", &[X], 3).await[0].is_empty());
}

pub(super) async fn another_model_is_refused(back_end: &dyn BackEnd) {
    let (own, query) = (back_end.open(model()), [Vector::from_unit(X)]);
    let stored = put(&*own, "cv", &[("1", X)]).await;
    for (name, dimension) in [("other", 3), ("three-axes", 4)] {
        let name = name.to_owned();
        let store = back_end.open(ModelId { name, dimension });
        for error in [
            store.replace(&resume("cv", &[("2", Y)])).await.unwrap_err(),
            store.get("cv").await.unwrap_err(),
            store.search("cv", &query, 1).await.unwrap_err(),
        ] {
            assert!(error.message().contains("three-axes (3 dimensions)"));
            assert!(error.to_string().contains("jobfit reindex"), "{error}");
        }
    }
    assert_eq!(own.get("cv").await.unwrap(), Some(stored));
}

pub(super) async fn an_emptied_store_takes_another_model(back_end: &dyn BackEnd) {
    put(&*back_end.open(model()), "cv", &[("1", X)]).await;
    let store = back_end.open(wider_model());
    assert!(store.delete("cv").await.unwrap());
    let new = widened(&resume("cv", &[]));
    store.replace(&new).await.unwrap();
    assert_eq!(store.get("cv").await.unwrap(), Some(new));
}

/// Two writers and a reader, all at once.
pub(super) async fn readers_never_see_a_mix(back_end: &dyn BackEnd) {
    let versions = [
        resume("cv", &[("a", X), ("b", X), ("c", X)]),
        resume("cv", &[("d", Y), ("e", Y)]),
    ];
    let reader = back_end.open(model());
    reader.replace(&versions[0]).await.unwrap();
    let write = async |first: usize| {
        let writer = back_end.open(model());
        for version in versions.iter().cycle().skip(first).take(10) {
            writer.replace(version).await.unwrap();
        }
    };
    let read = async || {
        for _ in 0..15 {
            assert!(versions.contains(&reader.get("cv").await.unwrap().unwrap()));
            let found = hits(&*reader, "cv", &[X], 9).await.concat();
            let is_whole = found == ["a 1", "b 1", "c 1"] || found == ["d 0", "e 0"];
            assert!(is_whole, "{found:?}");
        }
    };
    tokio::join!(write(0), write(1), read());
    assert!(versions.contains(&reader.get("cv").await.unwrap().unwrap()));
}

pub(super) async fn search_equals_exact_search_to_the_last_digit(back_end: &dyn BackEnd) {
    let model = ModelId {
        dimension: 384,
        ..model()
    };
    let mut random = fastrand::Rng::with_seed(7);
    let mut vector = || Vector::normalised(&[(); 384].map(|()| random.f32() - 0.5));
    let vectors: Vec<_> = (0..100).map(|_| vector()).collect();
    let mut stored = resume("cv", &[("1", X)]);
    // Each vector comes three times, so a tie lies across the limit.
    let chunk = |(n, vector)| IndexedChunk {
        id: format!("{n}"),
        vector,
        ..stored.chunks[0].clone()
    };
    let repeated = vectors.into_iter().cycle().take(300);
    stored.chunks = repeated.enumerate().map(chunk).collect();
    let queries: Vec<_> = (0..20).map(|_| vector()).collect();

    let store = back_end.open(model);
    store.replace(&stored).await.unwrap();
    let found = store.search("cv", &queries, 50).await.unwrap();
    assert_eq!(found, nearest(&stored.chunks, &queries, 50));
    assert_eq!(store.get("cv").await.unwrap(), Some(stored));
}

pub(super) async fn search_follows_another_writer(back_end: &dyn BackEnd) {
    let (writer, reader) = (back_end.open(model()), back_end.open(model()));
    for name in ["old", "new"] {
        put(&*writer, "cv", &[(name, X)]).await;
        assert_eq!(hits(&*reader, "cv", &[X], 3).await, [[format!("{name} 1")]]);
    }
    writer.delete("cv").await.unwrap();
    assert!(hits(&*reader, "cv", &[X], 3).await[0].is_empty());
}

pub(super) fn wider_model() -> ModelId {
    ModelId {
        name: "four/axes".to_owned(),
        dimension: 4,
    }
}

/// `resume` as [`Widen`] indexes it.
pub(super) fn widened(resume: &IndexedResume) -> IndexedResume {
    let (record, chunks) = rebuilt(&resume.id, resume.record.clone());
    IndexedResume {
        record,
        chunks,
        ..resume.clone()
    }
}

/// A parse and chunks that differ from those of `record`, as a later reader's would.
fn rebuilt(id: &str, mut record: ResumeRecord) -> Rebuilt {
    record.resume.headline = Some("Read again".to_owned());
    let chunks = record.resume.chunks().into_iter().enumerate();
    let chunks = chunks.map(|(n, chunk)| IndexedChunk {
        id: format!("{id}#{n}"),
        chunk,
        vector: Vector::from_unit([0.5; 4]),
    });
    let chunks = chunks.collect();
    (record, chunks)
}

/// Indexes with [`wider_model`].
pub(super) struct Widen;

#[async_trait]
impl Indexer for Widen {
    async fn rebuild(&self, id: &str, record: ResumeRecord) -> Result<Rebuilt> {
        Ok(rebuilt(id, record))
    }
}

pub(super) async fn reindexing_changes_the_model_and_keeps_the_order(back_end: &dyn BackEnd) {
    let stored = ["b", "c", "a"].map(|id| resume(id, &[("old", X)]));
    let (old, new) = (back_end.open(model()), back_end.open(wider_model()));
    for resume in &stored {
        old.replace(resume).await.unwrap();
    }
    assert_eq!(hits(&*old, "a", &[X], 1).await, [["old 1"]]);
    for id in ["a", "c", "b", "c", "unknown"] {
        new.reindex(id, &Widen).await.unwrap();
    }
    let ids: Vec<_> = listed(&*new).await.into_iter().map(|(id, _)| id).collect();
    assert_eq!(ids, ["a", "c", "b"]);
    for resume in &stored {
        assert_eq!(new.get(&resume.id).await.unwrap(), Some(widened(resume)));
    }
    let found = new.search("a", &[Vector::from_unit([0.5; 4])], 1).await;
    assert_eq!(found.unwrap()[0][0].chunk_id, "a#0");
    let refused = old.search("a", &[Vector::from_unit(X)], 1).await;
    assert!(refused.unwrap_err().message().contains("four/axes"));
}

pub(super) async fn an_interrupted_reindex_loses_nothing(back_end: &dyn BackEnd) {
    struct Broken;
    #[async_trait]
    impl Indexer for Broken {
        async fn rebuild(&self, _: &str, _: ResumeRecord) -> Result<Rebuilt> {
            Err(Error::new(ErrorKind::Model, "no model"))
        }
    }
    let stored = ["a", "b"].map(|id| resume(id, &[("old", X)]));
    let (old, new) = (back_end.open(model()), back_end.open(wider_model()));
    for resume in &stored {
        old.replace(resume).await.unwrap();
    }
    new.reindex("a", &Broken).await.unwrap_err();
    assert_eq!(old.get("a").await.unwrap().as_ref(), Some(&stored[0]));

    new.reindex("a", &Widen).await.unwrap();
    for store in [&old, &new] {
        assert_eq!(listed(&**store).await.len(), 2);
        let error = store.get("a").await.unwrap_err();
        assert!(error.to_string().contains("jobfit reindex"), "{error}");
    }
    new.reindex("b", &Widen).await.unwrap();
    for resume in &stored {
        assert_eq!(new.get(&resume.id).await.unwrap(), Some(widened(resume)));
    }
}

pub(super) async fn reindexing_gives_way_to_a_writer(back_end: &dyn BackEnd) {
    /// Stores the resume, or deletes it if there is none, while the reindex is under way.
    struct Meanwhile(Box<dyn VectorStore>, Option<IndexedResume>);
    #[async_trait]
    impl Indexer for Meanwhile {
        async fn rebuild(&self, id: &str, record: ResumeRecord) -> Result<Rebuilt> {
            match &self.1 {
                Some(resume) => self.0.replace(resume).await?,
                None => assert!(self.0.delete(id).await?),
            }
            Ok((record, resume(id, &[("stale", X)]).chunks))
        }
    }
    let store = back_end.open(model());
    put(&*store, "cv", &[("old", X)]).await;
    for outcome in [Some(resume("cv", &[("new", Y)])), None] {
        let indexer = Meanwhile(back_end.open(model()), outcome.clone());
        store.reindex("cv", &indexer).await.unwrap();
        assert_eq!(store.get("cv").await.unwrap(), outcome);
    }
}
