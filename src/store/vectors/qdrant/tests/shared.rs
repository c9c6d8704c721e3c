//! What is peculiar to Qdrant, and can be shown on any server.

use std::collections::HashMap;

use qdrant_client::{
    QdrantError,
    qdrant::{
        Condition, CreateCollectionBuilder, DeletePointsBuilder, Distance, Filter, PointStruct,
        ScrollPointsBuilder, UpsertPointsBuilder, Value, VectorParamsBuilder, VectorsConfigBuilder,
        vectors_config::Config,
    },
};

use super::{points_at, store_at};
use crate::{
    qdrant_servers::{Place, TestQdrant},
    store::vectors::{
        IndexedResume, VectorStore,
        contract::{Widen, X, Y, hits, model, put, resume, widened, wider_model},
        qdrant::{
            QdrantVectorStore,
            collection::LAYOUT_KEY,
            points::{self, GENERATION, Version},
        },
    },
};

/// Defines one test per function below. `$server` makes a [`TestQdrant`]; any attributes after it
/// go on each test.
macro_rules! qdrant_tests {
    (@all $attributes:tt, $server:expr, $($name:ident)*) => {
        $(shared::qdrant_tests!(@one $attributes, $server, $name);)*
    };
    (@one [$($attribute:tt)*], $server:expr, $name:ident) => {
        #[tokio::test(flavor = "multi_thread")]
        $($attribute)*
        async fn $name() {
            shared::$name(&$server).await;
        }
    };
    ($server:expr $(, #[$attribute:meta])*) => {
        shared::qdrant_tests!(@all [$(#[$attribute])*], $server,
            the_server_refuses_what_the_double_refuses
            reading_creates_nothing
            a_strangers_collection_is_left_alone
            first_writers_share_one_collection
            overlapping_writers_leave_the_later_whole
            a_slow_writer_cannot_undo_a_delete
            leftovers_are_unseen_and_then_swept
            reindexing_restores_lost_vectors_and_drops_the_old_model
        );
    };
}
pub(super) use qdrant_tests;

async fn stage(store: &QdrantVectorStore, resume: &IndexedResume) -> Version {
    let version = store.next_version().await.unwrap();
    store.stage(resume, &version).await.unwrap();
    version
}

async fn publish(store: &QdrantVectorStore, resume: &IndexedResume, version: &Version) {
    let head = version.head_point(resume, version.sequence, &model());
    let published = store.publish(&resume.id, version, head.unwrap());
    published.await.unwrap();
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(reply: Result<T, QdrantError>, reason: &str) {
    let error = reply.unwrap_err().to_string();
    assert!(error.contains(reason), "{error}");
}

/// Keeps the double honest, and shows that strict mode is on.
pub(super) async fn the_server_refuses_what_the_double_refuses(server: &TestQdrant) {
    let (place, client) = (server.place(), server.place().client());
    put(&store_at(place, model()), "cv", &[("1", X)]).await;
    let unindexed = Filter::must([Condition::matches("source", "cv.txt".to_owned())]);
    let scroll = ScrollPointsBuilder::new(&place.collection).filter(unindexed.clone());
    assert_refused(client.scroll(scroll).await, "Index required");
    let delete = DeletePointsBuilder::new(&place.collection)
        .points(unindexed)
        .wait(true);
    assert_refused(client.delete_points(delete).await, "Index required");

    let (good_id, good_name) = (points::head_id("other"), points::vector_name(&model()));
    for (id, name, size, reason) in [
        ("cv#1", &*good_name, 3, "Unable to parse UUID"),
        (&good_id, "other", 3, "Not existing vector name"),
        (&good_id, &good_name, 4, "expected dim: 3, got 4"),
    ] {
        let vectors = Some(HashMap::from([(name.to_owned(), vec![0.5; size])]).into());
        let point = PointStruct {
            id: Some(id.into()),
            vectors,
            ..PointStruct::default()
        };
        let upsert = UpsertPointsBuilder::new(&place.collection, [point]).wait(true);
        assert_refused(client.upsert_points(upsert).await, reason);
    }
}

pub(super) async fn reading_creates_nothing(server: &TestQdrant) {
    let (place, store) = (server.place(), store_at(server.place(), model()));
    assert!(store.list().await.unwrap().is_empty() && store.get("cv").await.unwrap().is_none());
    assert!(!store.delete("cv").await.unwrap());
    store.reindex("cv", &Widen).await.unwrap();
    let info = place.client().collection_info(&place.collection).await;
    assert_refused(info, "doesn't exist");
}

pub(super) async fn a_strangers_collection_is_left_alone(server: &TestQdrant) {
    let client = server.place().client();
    let mut vectors = VectorsConfigBuilder::default();
    let params = VectorParamsBuilder::new(3, Distance::Cosine);
    vectors.add_named_vector_params(points::vector_name(&model()), params);
    let Place { collection, .. } = server.place();
    for (layout, reason) in [
        (None, "not made by jobfit"),
        (Some(2i64), "newer jobfit"),
        (Some(1), "size or distance"),
    ] {
        let mut request = CreateCollectionBuilder::new(collection)
            .vectors_config(vectors.clone())
            .build();
        let mark = layout.map(|layout| (LAYOUT_KEY.to_owned(), Value::from(layout)));
        request.metadata.extend(mark);
        client.create_collection(request).await.unwrap();

        let store = store_at(server.place(), model());
        for error in [
            store.replace(&resume("cv", &[("1", X)])).await.unwrap_err(),
            store.reindex("cv", &Widen).await.unwrap_err(),
            store.delete("cv").await.unwrap_err(),
            store.list().await.unwrap_err(),
        ] {
            assert!(error.message().contains(reason), "{error}");
        }
        let reply = client.collection_info(collection).await.unwrap();
        let info = reply.result.unwrap();
        assert_eq!((info.points_count, info.payload_schema.len()), (Some(0), 0));
        client.delete_collection(collection).await.unwrap();
    }
}

pub(super) async fn first_writers_share_one_collection(server: &TestQdrant) {
    let write = async |id| put(&store_at(server.place(), model()), id, &[("1", X)]).await;
    tokio::join!(write("a"), write("b"), write("c"));
    let store = store_at(server.place(), model());
    let listed = store.list().await.unwrap();
    assert_eq!(listed.len(), 3);
    assert_eq!(store.last_stored().await.unwrap().as_ref(), listed.first());
}

pub(super) async fn overlapping_writers_leave_the_later_whole(server: &TestQdrant) {
    let store = store_at(server.place(), model());
    let old = resume("cv", &[("old", X)]);
    let writes = [
        resume("cv", &[("a", X), ("b", X), ("c", X)]),
        resume("cv", &[("d", Y), ("e", Y)]),
    ];
    for (tied, first, winner) in [(false, 0, 1), (false, 1, 1), (true, 0, 0), (true, 1, 1)] {
        store.replace(&old).await.unwrap();
        let earlier = stage(&store, &writes[0]).await;
        let later = if tied {
            Version::new(earlier.sequence)
        } else {
            store.next_version().await.unwrap()
        };
        store.stage(&writes[1], &later).await.unwrap();
        assert_eq!(store.get("cv").await.unwrap().as_ref(), Some(&old));

        let versions = [earlier, later];
        for (next, seen) in [(first, first), (1 - first, winner)] {
            publish(&store, &writes[next], &versions[next]).await;
            assert_eq!(store.get("cv").await.unwrap().as_ref(), Some(&writes[seen]));
        }
        let chunks = writes[winner].chunks.len();
        assert_eq!(points_at(server.place()).await, 1 + chunks);
    }
}

pub(super) async fn a_slow_writer_cannot_undo_a_delete(server: &TestQdrant) {
    let store = store_at(server.place(), model());
    let slow = resume("cv", &[("slow", Y)]);
    put(&store, "cv", &[("old", X)]).await;
    let version = stage(&store, &slow).await;
    assert!(store.delete("cv").await.unwrap());
    publish(&store, &slow, &version).await;

    assert_eq!(store.get("cv").await.unwrap(), None);
    let all = ScrollPointsBuilder::new(&server.place().collection);
    let left = server.place().client().scroll(all).await.unwrap().result;
    let keys: Vec<_> = left.iter().map(|point| point.payload.len()).collect();
    assert_eq!(keys, [3], "{left:?}");
}

pub(super) async fn leftovers_are_unseen_and_then_swept(server: &TestQdrant) {
    let store = store_at(server.place(), model());
    let kept = put(&store, "cv", &[("kept", X)]).await;
    for id in ["cv", "never-stored"] {
        stage(&store, &resume(id, &[("left", Y), ("over", Y)])).await;
    }
    let hits = hits(&store, "cv", &[X], 9).await.concat();
    assert_eq!((hits.len(), store.list().await.unwrap().len()), (1, 1));

    store.replace(&kept).await.unwrap();
    assert!(!store.delete("never-stored").await.unwrap());
    let points = points_at(server.place()).await;
    assert_eq!(points, 3, "a head, its chunk and a tombstone");
}

pub(super) async fn reindexing_restores_lost_vectors_and_drops_the_old_model(server: &TestQdrant) {
    let (place, client) = (server.place(), server.place().client());
    let store = store_at(place, model());
    let stored = put(&store, "cv", &[("1", X), ("2", Y)]).await;
    let version = store.head("cv").await.unwrap().unwrap().version;
    let one = [
        Condition::matches(GENERATION, version.generation.clone()),
        Condition::has_id([version.chunk_point_id(1)]),
    ];
    let delete = DeletePointsBuilder::new(&place.collection).points(Filter::must(one));
    client.delete_points(delete.wait(true)).await.unwrap();
    let error = store.get("cv").await.unwrap_err();
    assert!(error.to_string().contains("jobfit reindex"), "{error}");

    let store = store_at(place, wider_model());
    store.reindex("cv", &Widen).await.unwrap();
    assert_eq!(store.get("cv").await.unwrap(), Some(widened(&stored)));
    let info = client.collection_info(&place.collection).await.unwrap();
    let params = info.result.unwrap().config.unwrap().params;
    let Some(Config::ParamsMap(vectors)) = params.unwrap().vectors_config.unwrap().config else {
        panic!("unnamed")
    };
    assert_eq!(vectors.map.keys().collect::<Vec<_>>(), ["four-axes-4"]);
}
