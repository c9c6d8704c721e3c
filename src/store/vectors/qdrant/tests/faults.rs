//! What only the double can show: failures at each step, and the number of calls.

use tonic::Status;

use super::{points_at, store_at};
use crate::{
    qdrant_servers::{Double, Place},
    store::vectors::{
        VectorStore,
        contract::{Widen, X, Y, hits, model, put, resume, widened, wider_model},
        qdrant::read::POINTS_PER_REQUEST,
    },
};

#[tokio::test]
async fn a_replace_cut_off_at_any_call_leaves_the_old_resume_or_the_new() {
    let new = resume("cv", &[("d", Y), ("e", Y)]);
    for old in [None, Some(resume("cv", &[("a", X), ("b", X), ("c", X)]))] {
        let mut outcomes = Vec::new();
        for calls in 0.. {
            let double = Double::start();
            let store = store_at(&double.place, model());
            if let Some(old) = &old {
                store.replace(old).await.unwrap();
            }
            double.go_down_after(calls);
            if store.replace(&new).await.is_ok() {
                break;
            }
            double.recover();
            let seen = store.get("cv").await.unwrap();
            let chunks = seen.as_ref().map_or(0, |seen| seen.chunks.len());
            assert_eq!(hits(&store, "cv", &[X], 9).await.concat().len(), chunks);
            outcomes.push(seen);

            store.replace(&new).await.unwrap();
            assert_eq!(points_at(&double.place).await, 1 + new.chunks.len());
        }
        outcomes.dedup();
        assert_eq!(outcomes, [old, Some(new.clone())]);
    }
}

#[tokio::test]
async fn a_reindex_cut_off_at_any_call_can_be_finished() {
    let stored = resume("cv", &[("a", X)]);
    for calls in 0.. {
        let double = Double::start();
        let old = store_at(&double.place, model());
        let new = store_at(&double.place, wider_model());
        old.replace(&stored).await.unwrap();
        double.go_down_after(calls);
        if new.reindex("cv", &Widen).await.is_ok() {
            assert!(calls > 5, "the fault had no effect");
            break;
        }
        double.recover();
        let seen = old.get("cv").await.or(new.get("cv").await);
        let seen = seen.unwrap().unwrap();
        assert!(seen == stored || seen == widened(&stored));
        new.reindex("cv", &Widen).await.unwrap();
        assert_eq!(new.get("cv").await.unwrap(), Some(widened(&stored)));
        let chunks = widened(&stored).chunks.len();
        assert_eq!(points_at(&double.place).await, 1 + chunks);
    }
}

#[tokio::test]
async fn each_search_of_an_open_resume_is_one_call() {
    let double = Double::start();
    let store = store_at(&double.place, model());
    put(&store, "cv", &[("a", X), ("b", Y)]).await;
    store.get("cv").await.unwrap();
    double.take_calls();
    for _ in 0..2 {
        assert_eq!(hits(&store, "cv", &[X; 30], 1).await.concat().len(), 30);
        assert_eq!(double.take_calls(), ["Points/QueryBatch"]);
    }
}

#[tokio::test]
async fn a_long_list_is_read_page_by_page() {
    let double = Double::start();
    let (store, mut stored) = (store_at(&double.place, model()), resume("", &[]));
    let ids: Vec<_> = (0..=POINTS_PER_REQUEST).map(|n| format!("cv{n}")).collect();
    for id in &ids {
        stored.id.clone_from(id);
        store.replace(&stored).await.unwrap();
    }
    let listed = store.list().await.unwrap();
    assert!(listed.iter().map(|entry| &entry.id).eq(ids.iter().rev()));
    assert_eq!(store.last_stored().await.unwrap().unwrap().id, stored.id);
}

#[tokio::test]
async fn a_rate_limit_is_waited_out_but_not_for_ever() {
    let double = Double::start();
    let store = store_at(&double.place, model());
    for (refusals, succeeds) in [(2, true), (usize::MAX, false)] {
        let mut status = Status::resource_exhausted("Read rate limit exceeded");
        status.metadata_mut().insert("retry-after", 0.into());
        let mut left = 0..refusals;
        double.fail_with(move |_| left.next().map(|_| status.clone()));
        assert_eq!(store.list().await.is_ok(), succeeds);
    }
}

#[tokio::test]
async fn a_shard_that_is_starting_is_waited_for() {
    let double = Double::start();
    let mut left = 0..4;
    let starting = Status::internal("Service internal error: no active replica");
    double.fail_with(move |_| left.next().map(|_| starting.clone()));
    put(&store_at(&double.place, model()), "cv", &[("a", X)]).await;
}

#[tokio::test]
async fn an_old_server_is_refused_before_anything_is_created() {
    let double = Double::start();
    double.claim_version("1.9.7");
    let store = store_at(&double.place, model());
    let error = store.replace(&resume("cv", &[("a", X)])).await.unwrap_err();
    assert!(error.to_string().contains("version 1.9, which is too old"));
    assert!(!double.take_calls().contains(&"Collections/Create".into()));
}

#[tokio::test]
async fn a_key_that_the_server_repeats_is_hidden() {
    let double = Double::start();
    let key = double.place.api_key.clone();
    double.fail_with(move |_| Some(Status::permission_denied(format!("{key} may not read"))));
    let error = store_at(&double.place, model()).list().await.unwrap_err();
    let expected = "denied access: [hidden] may not read";
    assert!(error.message().ends_with(expected), "{error}");
}

#[tokio::test]
async fn a_server_that_never_answers_is_given_up_on() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", silent.local_addr().unwrap());
    let place = Place {
        url,
        api_key: String::new(),
        collection: String::new(),
    };
    let store = store_at(&place, model());
    for _ in 0..2 {
        let error = store.list().await.unwrap_err();
        assert!(error.message().ends_with("timed out"), "{error}");
    }
    silent.set_nonblocking(true).unwrap();
    let connections = silent.incoming().take_while(Result::is_ok).count();
    assert_eq!(connections, 2, "each attempt has a new connection");
}
