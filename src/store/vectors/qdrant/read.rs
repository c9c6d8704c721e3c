//! Reads heads, and the whole version that a head names.

use jobfit_base::error::{Code, Error, ErrorKind, Result};
use qdrant_client::qdrant::{
    Condition, Direction, Filter, GetPointsBuilder, OrderBy, PointId, Range, ScrollPoints,
    WithPayloadSelector, r#match::MatchValue,
};

use super::{
    QdrantVectorStore,
    points::{self, HEAD_SUMMARY, Head, MODEL, ORDER, Payload, Version},
};
use crate::store::vectors::{IndexedChunk, IndexedResume, ResumeEntry, other_model_error};

/// How many points one request carries.
pub(super) const POINTS_PER_REQUEST: usize = 256;
/// A read starts again each time that a writer overtakes it.
const READ_ATTEMPTS: usize = 20;

/// One whole version of a resume.
pub(super) struct Snapshot {
    pub version: Version,
    pub resume: IndexedResume,
}

impl QdrantVectorStore {
    /// The resume's current version. A version's points are all there before its head is, and go
    /// only after the head has moved on; so a head with all its chunks is whole, and one without
    /// has been replaced.
    pub(super) async fn snapshot(&self, id: &str) -> Result<Option<Snapshot>> {
        if self.open().await?.is_none() {
            return Ok(None);
        }
        let ((), mut current) = tokio::try_join!(self.refuse_other_model(), self.head(id))?;
        for _ in 0..READ_ATTEMPTS {
            let Some(head) = current else { return Ok(None) };
            if head.model != self.model.to_string() {
                return Err(other_model_error(&head.model, &self.model));
            }
            if let Some(chunks) = self.chunks(&head).await? {
                return Ok(Some(Snapshot {
                    resume: head.with_chunks(chunks)?,
                    version: head.version,
                }));
            }
            current = self.head(id).await?;
            if current
                .as_ref()
                .is_some_and(|again| again.version == head.version)
            {
                return Err(Error::new(
                    ErrorKind::Storage,
                    format!("some vectors of `{id}` are missing from Qdrant"),
                )
                .with_hint("Run `jobfit reindex` to rebuild them.")
                .with_code(Code::DamagedRecord));
            }
        }
        Err(self.server.failure(
            &format!("keeps getting new versions of `{id}`"),
            "Try again.",
        ))
    }

    pub(super) async fn head(&self, id: &str) -> Result<Option<Head>> {
        self.head_payload(id, true.into())
            .await?
            .map_or(Ok(None), |payload| Head::of(&payload))
    }

    /// The payload of the resume's head or tombstone.
    pub(super) async fn head_payload(
        &self,
        id: &str,
        keys: WithPayloadSelector,
    ) -> Result<Option<Payload>> {
        let mut request =
            GetPointsBuilder::new(self.name(), vec![PointId::from(points::head_id(id))]).build();
        request.with_payload = Some(keys);
        let mut found = self.server.call(request).await?;
        Ok(found.result.pop().map(|point| point.payload))
    }

    /// All the chunks of `head` in reading order, or `None` if any is gone.
    async fn chunks(&self, head: &Head) -> Result<Option<Vec<IndexedChunk>>> {
        let mut chunks = Vec::new();
        for start in (0..head.entry.chunks).step_by(POINTS_PER_REQUEST) {
            let end = head.entry.chunks.min(start + POINTS_PER_REQUEST);
            let ids: Vec<_> = (start..end)
                .map(|position| head.version.chunk_point_id(position))
                .collect();
            let request = GetPointsBuilder::new(self.name(), ids)
                .with_payload(true)
                .with_vectors(true)
                .build();
            let mut found = self.server.call(request).await?.result;
            found.sort_by_key(|point| points::position(point.id.as_ref()));
            for point in &found {
                chunks.extend(points::chunk(point, &self.model)?);
            }
            if chunks.len() != end {
                return Ok(None);
            }
        }
        Ok(Some(chunks))
    }

    /// The resumes whose order is at least `from`, the one stored last first.
    pub(super) async fn entries(&self, from: i64) -> Result<Vec<ResumeEntry>> {
        let filter = Filter::must([Condition::range(
            ORDER,
            Range {
                gte: Some(from as f64),
                ..Range::default()
            },
        )]);
        let mut request = ScrollPoints {
            filter: Some(filter),
            ..self.scroll(&HEAD_SUMMARY, POINTS_PER_REQUEST)
        };
        let mut heads = Vec::new();
        loop {
            let page = self.server.call(request.clone()).await?;
            for point in &page.result {
                heads.extend(Head::of(&point.payload)?);
            }
            let Some(next) = page.next_page_offset else {
                break;
            };
            request.offset = Some(next);
        }
        // Resumes that were stored at the same moment share an order.
        heads.sort_by(|a, b| (b.order, &b.entry.id).cmp(&(a.order, &a.entry.id)));
        Ok(heads.into_iter().map(|head| head.entry).collect())
    }

    /// The highest value that the integer `key` has on any point, or 0.
    pub(super) async fn highest(&self, key: &str) -> Result<i64> {
        let order = OrderBy {
            key: key.to_owned(),
            direction: Some(Direction::Desc.into()),
            ..OrderBy::default()
        };
        let found = self
            .first(ScrollPoints {
                order_by: Some(order),
                ..self.scroll(&[key], 1)
            })
            .await?;
        found.map_or(Ok(0), |payload| points::integer(&payload, key))
    }

    /// The value of `key` on some point that passes `filter`.
    pub(super) async fn any(&self, key: &str, filter: Filter) -> Result<Option<String>> {
        let request = ScrollPoints {
            filter: Some(filter),
            ..self.scroll(&[key], 1)
        };
        self.first(request)
            .await?
            .map(|payload| points::string(&payload, key))
            .transpose()
    }

    /// A model other than this store's, if some resume has its vectors.
    pub(super) async fn other_model(&self) -> Result<Option<String>> {
        let is_head = Condition::range(
            ORDER,
            Range {
                gte: Some(0.0),
                ..Range::default()
            },
        );
        let is_ours = Condition::matches(MODEL, MatchValue::Keyword(self.model.to_string()));
        // This avoids an `except` match, which trips an assertion in Qdrant's debug builds when no
        // point has the value.
        self.any(
            MODEL,
            Filter {
                must_not: vec![is_ours],
                ..Filter::must([is_head])
            },
        )
        .await
    }

    pub(super) async fn refuse_other_model(&self) -> Result<()> {
        self.other_model()
            .await?
            .map_or(Ok(()), |other| Err(other_model_error(&other, &self.model)))
    }

    fn scroll(&self, keys: &[&str], limit: usize) -> ScrollPoints {
        let (limit, with_payload) = (Some(limit as u32), Some(keys.to_vec().into()));
        ScrollPoints {
            collection_name: self.name(),
            limit,
            with_payload,
            ..ScrollPoints::default()
        }
    }

    async fn first(&self, request: ScrollPoints) -> Result<Option<Payload>> {
        Ok(self
            .server
            .call(request)
            .await?
            .result
            .pop()
            .map(|point| point.payload))
    }
}
