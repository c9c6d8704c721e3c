//! Pools in a collection of their own. A member is one point, so each write and each delete is
//! atomic. Its sketch is the point's sparse vector, and the rest is payload, which the server keeps
//! on disk.

use std::collections::{BTreeMap, HashMap};

use async_trait::async_trait;
use base64::{Engine, prelude::BASE64_STANDARD};
use jobfit_base::error::Result;
use jobfit_engine::{
    embedding::{KnownVectors, ModelId, SparseVector},
    version::ReaderVersion,
};
use qdrant_client::qdrant::{
    self, Condition, CreateCollection, FacetCountsBuilder, FieldType, Filter, GetPointsBuilder,
    PointId, PointStruct, QueryBatchPointsBuilder, QueryPointsBuilder, SparseIndexConfig,
    SparseVectorConfig, SparseVectorParams, UpdateMode, facet_value,
};

use super::{
    points::{
        DOCUMENT, ID, INGESTED_AT, MODEL, Payload, SOURCE, damaged, head_id, string, timestamp,
    },
    read::is,
    server::QdrantServer,
};
use crate::{
    config::QdrantSettings,
    store::{
        db,
        vectors::{
            other_model_error,
            pool::{Member, MemberEntry, Members, PoolEntry, PoolStore, StoredMember},
        },
    },
};

/// Marks the collection as ours; see `collection.rs`.
const LAYOUT_KEY: &str = "jobfit_pools_layout";
const SKETCH: &str = "sketch";
const POOL: &str = "pool";
const STATE: &str = "state";
const DIGEST: &str = "digest";
const READER: &str = "reader";
const ERROR: &str = "error";
const VECTORS: &str = "vectors";
const INDEXES: [&str; 4] = [POOL, STATE, MODEL, DIGEST];
const READ: &str = "read";
const UNREADABLE: &str = "unreadable";
const MAX_POOLS: u64 = 10_000;

pub(crate) struct QdrantPoolStore {
    server: QdrantServer,
    model: ModelId,
}

impl QdrantPoolStore {
    pub fn new(mut settings: QdrantSettings, model: ModelId) -> Self {
        settings.collection += "-pools";
        let server = QdrantServer::new(settings);
        Self { server, model }
    }

    /// No point is written before all the indexes are there.
    async fn is_ready(&self) -> Result<bool> {
        let found = self.server.own_collection(LAYOUT_KEY).await?;
        let indexed = found.map(|info| info.payload_schema).unwrap_or_default();
        Ok(INDEXES.iter().all(|key| indexed.contains_key(*key)))
    }

    async fn prepare(&self) -> Result<()> {
        if self.is_ready().await? {
            return Ok(());
        }
        #[expect(
            deprecated,
            reason = "the oldest servers that jobfit supports know only this field"
        )]
        let index = Some(SparseIndexConfig {
            on_disk: Some(true),
            ..Default::default()
        });
        let params = SparseVectorParams {
            index,
            ..Default::default()
        };
        let map = HashMap::from([(SKETCH.to_owned(), params)]);
        let request = CreateCollection {
            sparse_vectors_config: Some(SparseVectorConfig { map }),
            ..Default::default()
        };
        let server = &self.server;
        server.create_own_collection(LAYOUT_KEY, request).await?;
        let indexes = INDEXES.map(|key| (key, FieldType::Keyword));
        server.add_indexes(&indexes).await
    }

    fn point(&self, pool: &str, Member { entry, content }: &Member) -> Result<PointStruct> {
        let state = if content.is_some() { READ } else { UNREADABLE };
        let mut fields = vec![
            (POOL, pool.to_owned()),
            (STATE, state.to_owned()),
            (ID, entry.id.clone()),
            (SOURCE, entry.source.clone()),
            (DIGEST, entry.digest.clone()),
            (READER, entry.reader.0.clone()),
            (INGESTED_AT, entry.ingested_at.to_string()),
        ];
        fields.extend(entry.error.clone().map(|error| (ERROR, error)));
        let mut named = HashMap::new();
        if let Some(content) = content {
            fields.extend([
                (MODEL, self.model.to_string()),
                (DOCUMENT, db::to_json(&content.document)?),
                (VECTORS, BASE64_STANDARD.encode(content.vectors.to_bytes())),
            ]);
            let sketch = qdrant::Vector::from(content.sketch.entries());
            named.insert(SKETCH.to_owned(), sketch);
        }
        let payload = fields
            .into_iter()
            .map(|(key, value)| (key.to_owned(), value.into()))
            .collect();
        Ok(PointStruct {
            id: Some(point_id(pool, &entry.id)),
            payload,
            vectors: Some(named.into()),
        })
    }

    /// How many members of each pool are in `state`.
    async fn sizes(&self, state: &str) -> Result<Vec<(String, usize)>> {
        let request = FacetCountsBuilder::new(self.server.collection(), POOL)
            .filter(Filter::must([is(STATE, state)]))
            .limit(MAX_POOLS)
            .exact(true);
        let hits = self.server.call(request.build()).await?.hits;
        let size = |hit: qdrant::FacetHit| match hit.value?.variant? {
            facet_value::Variant::StringValue(name) if hit.count > 0 => {
                Some((name, hit.count as usize))
            }
            _ => None,
        };
        Ok(hits.into_iter().filter_map(size).collect())
    }
}

#[async_trait]
impl PoolStore for QdrantPoolStore {
    async fn pools(&self) -> Result<Vec<PoolEntry>> {
        let mut pools = BTreeMap::<String, (usize, usize)>::new();
        if self.is_ready().await? {
            let (read, unreadable) = tokio::try_join!(self.sizes(READ), self.sizes(UNREADABLE))?;
            for (name, size) in read {
                pools.entry(name).or_default().0 = size;
            }
            for (name, size) in unreadable {
                pools.entry(name).or_default().1 = size;
            }
        }
        let entry = |(name, (people, unreadable))| PoolEntry {
            name,
            people,
            unreadable,
        };
        Ok(pools.into_iter().map(entry).collect())
    }

    async fn entries(&self, pool: &str, which: Members) -> Result<Vec<MemberEntry>> {
        if !self.is_ready().await? {
            return Ok(Vec::new());
        }
        let only_unreadable = (which == Members::Unreadable).then(|| is(STATE, UNREADABLE));
        let filter = Filter::must([is(POOL, pool)].into_iter().chain(only_unreadable));
        let keys = [ID, SOURCE, DIGEST, INGESTED_AT, READER, ERROR];
        let mut entries = self.server.all(&keys, filter, entry).await?;
        entries.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(entries)
    }

    async fn put(&self, pool: &str, members: Vec<Member>) -> Result<()> {
        if members.is_empty() {
            return Ok(());
        }
        self.prepare().await?;
        let points = members.iter().map(|member| self.point(pool, member));
        let request = self.server.upsert_request(points.collect::<Result<_>>()?);
        self.server.write(request).await
    }

    async fn refresh(&self, pool: &str, member: Member) -> Result<()> {
        if !self.is_ready().await? {
            return Ok(());
        }
        let mut request = self.server.upsert_request(vec![self.point(pool, &member)?]);
        request.update_filter = Some(Filter::must([is(DIGEST, &member.entry.digest)]));
        request.update_mode = Some(UpdateMode::UpdateOnly.into());
        self.server.write(request).await
    }

    async fn get(&self, pool: &str, id: &str) -> Result<Option<StoredMember>> {
        let request = GetPointsBuilder::new(self.server.collection(), vec![point_id(pool, id)]);
        let found = match self.server.call(request.with_payload(true).build()).await {
            // A ranking gets hundreds of members, so the collection is checked only after a
            // failure.
            Err(_) if !self.is_ready().await? => None,
            found => found?.result.pop(),
        };
        let payload = found.map(|point| point.payload).unwrap_or_default();
        if !payload.contains_key(DOCUMENT) {
            return Ok(None);
        }
        let mut vectors = Vec::new();
        if string(&payload, MODEL)? == self.model.to_string() {
            let decoded = BASE64_STANDARD.decode(string(&payload, VECTORS)?);
            vectors = decoded.map_err(|_| damaged(VECTORS))?;
        }
        Ok(Some(StoredMember {
            entry: entry(&payload)?,
            document: db::from_json(&string(&payload, DOCUMENT)?)?,
            vectors: KnownVectors::from_bytes(&vectors, self.model.dimension),
        }))
    }

    async fn shortlist(
        &self,
        pool: &str,
        query: &SparseVector,
        limit: usize,
    ) -> Result<Vec<String>> {
        if limit == 0 || !self.is_ready().await? {
            return Ok(Vec::new());
        }
        let mut stale = Filter::must([is(POOL, pool), is(STATE, READ)]);
        stale.must_not = vec![is(MODEL, &self.model.to_string())];
        if let Some(other) = self.server.any(MODEL, stale).await? {
            return Err(other_model_error(&other, &self.model));
        }
        let search = QueryPointsBuilder::new(self.server.collection())
            .query(query.entries().to_vec())
            .using(SKETCH)
            .filter(Filter::must([is(POOL, pool)]))
            .with_payload(qdrant::PayloadIncludeSelector::new(vec![ID.to_owned()]))
            .limit(limit as u64);
        let batch = QueryBatchPointsBuilder::new(self.server.collection(), vec![search.build()]);
        let replies = self.server.call(batch.build()).await?.result;
        let points = replies.iter().flat_map(|reply| &reply.result);
        points.map(|point| string(&point.payload, ID)).collect()
    }

    async fn delete(&self, pool: &str, id: Option<&str>) -> Result<()> {
        if !self.is_ready().await? {
            return Ok(());
        }
        let doomed = match id {
            Some(id) => Condition::has_id([point_id(pool, id)]),
            None => is(POOL, pool),
        };
        self.server.delete(Filter::must([doomed])).await
    }
}

/// A pool's name holds no line break.
fn point_id(pool: &str, id: &str) -> PointId {
    head_id(&format!("{pool}\n{id}")).into()
}

fn entry(payload: &Payload) -> Result<MemberEntry> {
    Ok(MemberEntry {
        id: string(payload, ID)?,
        source: string(payload, SOURCE)?,
        digest: string(payload, DIGEST)?,
        ingested_at: timestamp(payload, INGESTED_AT)?,
        reader: ReaderVersion(string(payload, READER).unwrap_or_default()),
        error: string(payload, ERROR).ok(),
    })
}
