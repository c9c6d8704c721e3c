//! Recognises jobfit's collection, and creates what it lacks. Anyone else's is left alone.

use std::collections::HashMap;

use jobfit_base::error::{Error, Result};
use qdrant_client::qdrant::{
    CollectionInfo, CreateCollection, CreateFieldIndexCollectionBuilder, CreateVectorNameRequest,
    DeleteVectorNameRequest, DenseVectorCreationConfig, Distance, FieldType,
    GetCollectionInfoRequest, HealthCheckRequest, StrictModeConfig, Value, VectorParams,
    VectorParamsBuilder, VectorParamsMap, create_vector_name_request::VectorConfig, vectors_config,
};

use super::{
    QdrantVectorStore,
    points::{INDEXES, vector_name},
    server::QdrantServer,
};

/// The key in the collection's metadata that marks it as ours. Its value is the version of
/// `points.rs`.
pub(super) const LAYOUT_KEY: &str = "jobfit_layout";
const LAYOUT: i64 = 1;
/// Older servers ignore collection metadata and conditional writes without a word.
const OLDEST_SERVER: [u32; 2] = [1, 16];
/// The same as cosine for unit vectors, but Qdrant does not scale them, so they come back bit for
/// bit.
const DISTANCE: Distance = Distance::Dot;
const CHOOSE_ANOTHER: &str =
    "Set QDRANT_COLLECTION_NAME to a name that is not in use; jobfit creates the collection.";

/// The parts of jobfit's collection that exist already.
pub(super) struct Collection {
    vectors: HashMap<String, VectorParams>,
    missing_indexes: Vec<(&'static str, FieldType)>,
    has_points: bool,
}

impl QdrantVectorStore {
    /// The collection, unless it cannot hold a resume yet. Creates nothing.
    pub(super) async fn open(&self) -> Result<Option<Collection>> {
        let info = self.server.own_collection(LAYOUT_KEY).await?;
        let found = info.map(|info| self.recognise(info)).transpose()?;
        Ok(found.filter(|found| found.has_points || found.missing_indexes.is_empty()))
    }

    /// Makes the collection ready for this model's points, finishing whatever an interrupted run
    /// began.
    pub(super) async fn prepare(&self, opened: Option<Collection>) -> Result<Collection> {
        let collection = match opened {
            Some(collection) => collection,
            None => self.create().await?,
        };
        self.server.add_indexes(&collection.missing_indexes).await?;
        if !collection.vectors.contains_key(&vector_name(&self.model)) {
            let dense = DenseVectorCreationConfig {
                size: self.model.dimension as u64,
                distance: DISTANCE.into(),
                ..Default::default()
            };
            let request = CreateVectorNameRequest {
                collection_name: self.server.collection(),
                vector_name: vector_name(&self.model),
                vector_config: Some(VectorConfig::DenseConfig(dense)),
                wait: Some(true),
                ..Default::default()
            };
            self.server.call(request).await?;
        }
        Ok(collection)
    }

    /// Frees the room that other models' vectors take in every point, once no resume uses them.
    pub(super) async fn drop_unused_vectors(&self, collection: &Collection) -> Result<()> {
        let own = vector_name(&self.model);
        let others: Vec<_> = collection.vectors.keys().filter(|it| **it != own).collect();
        if others.is_empty() || self.other_model().await?.is_some() {
            return Ok(());
        }
        for name in others {
            let request = DeleteVectorNameRequest {
                collection_name: self.server.collection(),
                vector_name: name.clone(),
                wait: Some(true),
                ..Default::default()
            };
            self.server.call(request).await?;
        }
        Ok(())
    }

    fn recognise(&self, info: CollectionInfo) -> Result<Collection> {
        let params = info.config.and_then(|config| config.params);
        let vectors = match params.and_then(|params| params.vectors_config?.config) {
            Some(vectors_config::Config::ParamsMap(named)) => named.map,
            _ => HashMap::new(),
        };
        let fits = |own: &VectorParams| {
            own.size == self.model.dimension as u64 && own.distance() == DISTANCE
        };
        if !vectors.get(&vector_name(&self.model)).is_none_or(fits) {
            let what = format!("has the wrong size or distance for {}", self.model);
            return Err(self.server.refusal(&what, CHOOSE_ANOTHER));
        }
        let mut missing_indexes = INDEXES.to_vec();
        missing_indexes.retain(|(key, _)| !info.payload_schema.contains_key(*key));
        Ok(Collection {
            vectors,
            missing_indexes,
            has_points: info.points_count != Some(0),
        })
    }

    async fn create(&self) -> Result<Collection> {
        let params = VectorParamsBuilder::new(self.model.dimension as u64, DISTANCE).build();
        let map = HashMap::from([(vector_name(&self.model), params)]);
        let vectors_config =
            Some(vectors_config::Config::ParamsMap(VectorParamsMap { map }).into());
        let request = CreateCollection {
            vectors_config,
            ..Default::default()
        };
        let info = self.server.create_own_collection(LAYOUT_KEY, request);
        self.recognise(info.await?)
    }
}

impl QdrantServer {
    /// The collection, if there is one. It is refused unless `layout_key` marks it as ours.
    pub async fn own_collection(&self, layout_key: &str) -> Result<Option<CollectionInfo>> {
        let request = GetCollectionInfoRequest {
            collection_name: self.collection(),
        };
        let Some(info) = self.call(request).await? else {
            return Ok(None);
        };
        let config = info.config.as_ref();
        let layout = config.and_then(|config| config.metadata.get(layout_key));
        match layout.and_then(Value::as_integer) {
            Some(LAYOUT) => Ok(Some(info)),
            Some(_) => Err(self.refusal(
                "was written by a newer jobfit",
                "Upgrade jobfit; the data was not touched.",
            )),
            None => Err(self.refusal(
                "was not made by jobfit, and was left as it is",
                CHOOSE_ANOTHER,
            )),
        }
    }

    /// Creates the collection with the vectors that `request` names. Shards, replicas and storage
    /// are left to the server's defaults.
    pub async fn create_own_collection(
        &self,
        layout_key: &str,
        request: CreateCollection,
    ) -> Result<CollectionInfo> {
        self.refuse_old_server().await?;
        let request = CreateCollection {
            collection_name: self.collection(),
            metadata: HashMap::from([(layout_key.to_owned(), LAYOUT.into())]),
            // Strict mode is on, as on Qdrant Cloud, so that every server behaves alike and no
            // filter scans a large pool.
            strict_mode_config: Some(StrictModeConfig {
                enabled: Some(true),
                unindexed_filtering_retrieve: Some(false),
                unindexed_filtering_update: Some(false),
                ..Default::default()
            }),
            ..request
        };
        let created = self.call(request).await;
        // Whoever made it, this call or another process, it is checked like any other.
        let found = self.own_collection(layout_key).await?;
        let lost = || self.failure("lost a new collection", "Try again.");
        found.ok_or_else(|| created.err().unwrap_or_else(lost))
    }

    pub async fn add_indexes(&self, indexes: &[(&str, FieldType)]) -> Result<()> {
        for &(key, kind) in indexes {
            let index = CreateFieldIndexCollectionBuilder::new(self.collection(), key, kind);
            self.write(index.wait(true).build()).await?;
        }
        Ok(())
    }

    fn refusal(&self, what: &str, hint: &str) -> Error {
        let name = self.collection();
        Error::config(format!("the Qdrant collection `{name}` {what}"), hint)
    }

    async fn refuse_old_server(&self) -> Result<()> {
        let version = self.call(HealthCheckRequest {}).await?.version;
        let numbers = version.split('.').map_while(|number| number.parse().ok());
        match numbers.collect::<Vec<u32>>()[..] {
            [major, minor, ..] if [major, minor] < OLDEST_SERVER => {
                let what = format!("is version {major}.{minor}, which is too old");
                let [major, minor] = OLDEST_SERVER;
                Err(self.failure(&what, &format!("Upgrade it to {major}.{minor} or later.")))
            }
            _ => Ok(()),
        }
    }
}
