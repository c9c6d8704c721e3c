//! The contract, and what is peculiar to Qdrant, against the double and against a real server.

mod faults;
mod shared;

use jobfit_engine::embedding::ModelId;

use super::{QdrantPoolStore, QdrantVectorStore};
use crate::{
    config::{QdrantSettings, Settings, VectorBackEnd},
    qdrant_servers::{Place, TestQdrant},
    store::vectors::{
        VectorStore,
        contract::{BackEnd, contract_tests},
        pool::{
            PoolStore,
            contract::{PoolBackEnd, pool_tests},
        },
    },
};

fn store_at(place: &Place, model: ModelId) -> QdrantVectorStore {
    QdrantVectorStore::new(settings_for(place), model)
}

fn settings_for(place: &Place) -> QdrantSettings {
    let home = tempfile::tempdir().unwrap();
    let own_home = ("JOBFIT_HOME", home.path().to_str().unwrap());
    let values = place.settings().into_iter().chain([own_home]);
    let values = values.map(|(name, value)| (name.to_owned(), value.to_owned()));
    let settings = Settings::resolve(values.collect(), home.path().to_owned());
    match settings.unwrap().vector_store {
        VectorBackEnd::Qdrant(settings) => settings,
        other => panic!("{other:?}"),
    }
}

/// Counts heads, tombstones and chunks, whether or not they can be seen through the store.
async fn points_at(place: &Place) -> usize {
    let all = qdrant_client::qdrant::ScrollPointsBuilder::new(&place.collection).limit(1000);
    place.client().scroll(all).await.unwrap().result.len()
}

impl BackEnd for TestQdrant {
    fn open(&self, model: ModelId) -> Box<dyn VectorStore> {
        Box::new(store_at(self.place(), model))
    }
}

impl PoolBackEnd for TestQdrant {
    fn open_pools(&self, model: ModelId) -> Box<dyn PoolStore> {
        Box::new(QdrantPoolStore::new(settings_for(self.place()), model))
    }
}

mod double {
    use super::*;

    contract_tests!(TestQdrant::double());
    pool_tests!(TestQdrant::double());
    shared::qdrant_tests!(TestQdrant::double());
}

mod real {
    use super::*;

    contract_tests!(
        TestQdrant::real(),
        #[cfg_attr(not(has_qdrant), ignore = "set QDRANT_URL to a Qdrant server")]
    );
    pool_tests!(
        TestQdrant::real(),
        #[cfg_attr(not(has_qdrant), ignore = "set QDRANT_URL to a Qdrant server")]
    );
    shared::qdrant_tests!(
        TestQdrant::real(),
        #[cfg_attr(not(has_qdrant), ignore = "set QDRANT_URL to a Qdrant server")]
    );
}
