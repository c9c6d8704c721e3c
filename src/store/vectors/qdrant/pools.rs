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
    self, Condition, CreateCollection, DeletePointsBuilder, FacetCountsBuilder, FieldType, Filter,
    GetPointsBuilder, PointId, PointStruct, QueryBatchPointsBuilder, QueryPointsBuilder,
    ScrollPoints, SparseIndexConfig, SparseVectorConfig, SparseVectorParams, UpdateMode,
    UpsertPoints, facet_value, r#match::MatchValue,
};

use super::{
    points::{MODEL, Payload, damaged, head_id, string},
    read::POINTS_PER_REQUEST,
    server::QdrantServer,
    write::ORDERING,
};
use crate::{
    config::QdrantSettings,
    store::{
        db,
        vectors::{
            other_model_error,
            pool::{
                Member, MemberContent, MemberEntry, Members, PoolEntry, PoolStore, StoredMember,
            },
        },
    },
};

/// Marks the collection as ours; see `collection.rs`.
const LAYOUT_KEY: &str = "jobfit_pools_layout";
const SKETCH: &str = "sketch";
const POOL: &str = "pool";
const STATE: &str = "state";
const ID: &str = "id";
const SOURCE: &str = "source";
const DIGEST: &str = "digest";
const INGESTED_AT: &str = "ingested_at";
const READER: &str = "reader";
const ERROR: &str = "error";
const DOCUMENT: &str = "document";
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
    pub fn new(settings: QdrantSettings, model: ModelId) -> Self {
        let collection = format!("{}-pools", settings.collection);
        Self {
            server: QdrantServer::new(QdrantSettings {
                collection,
                ..settings
            }),
            model,
        }
    }

    fn name(&self) -> String {
        self.server.settings.collection.clone()
    }

    /// No point is written before all the indexes are there.
    async fn is_ready(&self) -> Result<bool> {
        let found = self.server.own_collection(LAYOUT_KEY).await?;
        Ok(found.is_some_and(|info| {
            INDEXES
                .iter()
                .all(|key| info.payload_schema.contains_key(*key))
        }))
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
        let map = HashMap::from([(
            SKETCH.to_owned(),
            SparseVectorParams {
                index,
                ..Default::default()
            },
        )]);
        let request = CreateCollection {
            sparse_vectors_config: Some(SparseVectorConfig { map }),
            ..Default::default()
        };
        self.server
            .create_own_collection(LAYOUT_KEY, request)
            .await?;
        self.server
            .add_indexes(&INDEXES.map(|key| (key, FieldType::Keyword)))
            .await
    }

    fn upsert(&self, pool: &str, members: &[Member]) -> Result<UpsertPoints> {
        Ok(UpsertPoints {
            collection_name: self.name(),
            points: members
                .iter()
                .map(|member| self.point(pool, member))
                .collect::<Result<_>>()?,
            wait: Some(true),
            ordering: Some(ORDERING),
            ..UpsertPoints::default()
        })
    }

    fn point(&self, pool: &str, Member { entry, content }: &Member) -> Result<PointStruct> {
        let mut fields = vec![
            (POOL, pool.to_owned()),
            (
                STATE,
                if content.is_some() { READ } else { UNREADABLE }.to_owned(),
            ),
            (ID, entry.id.clone()),
            (SOURCE, entry.source.clone()),
            (DIGEST, entry.digest.clone()),
            (READER, entry.reader.0.clone()),
            (INGESTED_AT, entry.ingested_at.to_string()),
        ];
        fields.extend(entry.error.clone().map(|error| (ERROR, error)));
        let mut named = HashMap::new();
        if let Some(MemberContent {
            document,
            vectors,
            sketch,
        }) = content
        {
            let vectors = BASE64_STANDARD.encode(vectors.to_bytes());
            fields.extend([
                (MODEL, self.model.to_string()),
                (DOCUMENT, db::to_json(document)?),
                (VECTORS, vectors),
            ]);
            named.insert(SKETCH.to_owned(), qdrant::Vector::from(sketch.entries()));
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

    fn scroll(&self, filter: Filter, keys: &[&str], limit: usize) -> ScrollPoints {
        let (filter, limit, with_payload) =
            (Some(filter), Some(limit as u32), Some(keys.to_vec().into()));
        ScrollPoints {
            collection_name: self.name(),
            filter,
            limit,
            with_payload,
            ..ScrollPoints::default()
        }
    }

    /// How many members of each pool are in `state`.
    async fn sizes(&self, state: &str) -> Result<Vec<(String, usize)>> {
        let request =
            FacetCountsBuilder::new(self.name(), POOL).filter(Filter::must([is(STATE, state)]));
        let hits = self
            .server
            .call(request.limit(MAX_POOLS).exact(true).build())
            .await?
            .hits;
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
            read.into_iter()
                .for_each(|(name, size)| pools.entry(name).or_default().0 = size);
            unreadable
                .into_iter()
                .for_each(|(name, size)| pools.entry(name).or_default().1 = size);
        }
        Ok(pools
            .into_iter()
            .map(|(name, (people, unreadable))| PoolEntry {
                name,
                people,
                unreadable,
            })
            .collect())
    }

    async fn entries(&self, pool: &str, which: Members) -> Result<Vec<MemberEntry>> {
        if !self.is_ready().await? {
            return Ok(Vec::new());
        }
        let only_unreadable = (which == Members::Unreadable).then(|| is(STATE, UNREADABLE));
        let filter = Filter::must([is(POOL, pool)].into_iter().chain(only_unreadable));
        let (mut request, mut entries) = (
            self.scroll(
                filter,
                &[ID, SOURCE, DIGEST, INGESTED_AT, READER, ERROR],
                POINTS_PER_REQUEST,
            ),
            Vec::new(),
        );
        loop {
            let page = self.server.call(request.clone()).await?;
            for point in &page.result {
                entries.push(entry(&point.payload)?);
            }
            let Some(next) = page.next_page_offset else {
                break;
            };
            request.offset = Some(next);
        }
        entries.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(entries)
    }

    async fn put(&self, pool: &str, members: Vec<Member>) -> Result<()> {
        if members.is_empty() {
            return Ok(());
        }
        self.prepare().await?;
        self.server.write(self.upsert(pool, &members)?).await
    }

    async fn refresh(&self, pool: &str, member: Member) -> Result<()> {
        if !self.is_ready().await? {
            return Ok(());
        }
        let update_filter = Some(Filter::must([is(DIGEST, &member.entry.digest)]));
        let update_mode = Some(UpdateMode::UpdateOnly.into());
        self.server
            .write(UpsertPoints {
                update_filter,
                update_mode,
                ..self.upsert(pool, &[member])?
            })
            .await
    }

    async fn get(&self, pool: &str, id: &str) -> Result<Option<StoredMember>> {
        let request = GetPointsBuilder::new(self.name(), vec![point_id(pool, id)])
            .with_payload(true)
            .build();
        let found = match self.server.call(request).await {
            // A ranking gets hundreds of members, so the collection is checked only after a
            // failure.
            Err(_) if !self.is_ready().await? => None,
            found => found?.result.pop(),
        };
        let Some(payload) = found
            .map(|point| point.payload)
            .filter(|payload| payload.contains_key(DOCUMENT))
        else {
            return Ok(None);
        };
        let vectors = if string(&payload, MODEL)? == self.model.to_string() {
            string(&payload, VECTORS)?
        } else {
            String::new()
        };
        let vectors = BASE64_STANDARD
            .decode(vectors)
            .map_err(|_| damaged(VECTORS))?;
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
        let ours = vec![is(MODEL, &self.model.to_string())];
        let stale = self.scroll(
            Filter {
                must_not: ours,
                ..Filter::must([is(POOL, pool), is(STATE, READ)])
            },
            &[MODEL],
            1,
        );
        if let Some(point) = self.server.call(stale).await?.result.first() {
            return Err(other_model_error(
                &string(&point.payload, MODEL)?,
                &self.model,
            ));
        }
        let search = QueryPointsBuilder::new(self.name())
            .query(query.entries().to_vec())
            .using(SKETCH)
            .filter(Filter::must([is(POOL, pool)]))
            .with_payload(qdrant::PayloadIncludeSelector::new(vec![ID.to_owned()]))
            .limit(limit as u64);
        let replies = self
            .server
            .call(QueryBatchPointsBuilder::new(self.name(), vec![search.build()]).build())
            .await?;
        replies
            .result
            .iter()
            .flat_map(|reply| &reply.result)
            .map(|point| string(&point.payload, ID))
            .collect()
    }

    async fn delete(&self, pool: &str, id: Option<&str>) -> Result<()> {
        if !self.is_ready().await? {
            return Ok(());
        }
        let doomed = Filter::must([id.map_or_else(
            || is(POOL, pool),
            |id| Condition::has_id([point_id(pool, id)]),
        )]);
        self.server
            .write(
                DeletePointsBuilder::new(self.name())
                    .points(doomed)
                    .wait(true)
                    .ordering(ORDERING)
                    .build(),
            )
            .await
    }
}

/// A match on the whole value. `Condition::matches` turns a text with a space in it into a
/// full-text search.
fn is(key: &str, value: &str) -> Condition {
    Condition::matches(key, MatchValue::Keyword(value.to_owned()))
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
        ingested_at: string(payload, INGESTED_AT)?
            .parse()
            .map_err(|_| damaged(INGESTED_AT))?,
        reader: ReaderVersion(string(payload, READER).unwrap_or_default()),
        error: string(payload, ERROR).ok(),
    })
}
