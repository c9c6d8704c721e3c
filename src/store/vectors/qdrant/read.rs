//! Reads heads, and the whole version that a head names.

use jobfit_base::error::{Code, Error, ErrorKind, Result};
use qdrant_client::qdrant::{
    Condition, Direction, Filter, GetPointsBuilder, OrderBy, PointId, Range, ScrollPoints,
    WithPayloadSelector, r#match::MatchValue,
};

use super::{
    QdrantVectorStore,
    points::{self, HEAD_SUMMARY, Head, MODEL, ORDER, Payload, Version},
    server::QdrantServer,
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
            if current.as_ref().map(|again| &again.version) == Some(&head.version) {
                let message = format!("some vectors of `{id}` are missing from Qdrant");
                return Err(Error::new(ErrorKind::Storage, message)
                    .with_hint("Run `jobfit reindex` to rebuild them.")
                    .with_code(Code::DamagedRecord));
            }
        }
        let what = format!("keeps getting new versions of `{id}`");
        Err(self.server.failure(&what, "Try again."))
    }

    pub(super) async fn head(&self, id: &str) -> Result<Option<Head>> {
        let payload = self.head_payload(id, true.into()).await?;
        payload.map_or(Ok(None), |payload| Head::of(&payload))
    }

    /// The payload of the resume's head or tombstone.
    pub(super) async fn head_payload(
        &self,
        id: &str,
        keys: WithPayloadSelector,
    ) -> Result<Option<Payload>> {
        let ids = vec![PointId::from(points::head_id(id))];
        let mut request = GetPointsBuilder::new(self.server.collection(), ids).build();
        request.with_payload = Some(keys);
        let mut found = self.server.call(request).await?;
        Ok(found.result.pop().map(|point| point.payload))
    }

    /// All the chunks of `head` in reading order, or `None` if any is gone.
    async fn chunks(&self, head: &Head) -> Result<Option<Vec<IndexedChunk>>> {
        let mut chunks = Vec::new();
        for start in (0..head.entry.chunks).step_by(POINTS_PER_REQUEST) {
            let end = head.entry.chunks.min(start + POINTS_PER_REQUEST);
            let ids = (start..end).map(|position| head.version.chunk_point_id(position));
            let request = GetPointsBuilder::new(self.server.collection(), ids.collect::<Vec<_>>());
            let request = request.with_payload(true).with_vectors(true).build();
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
        let filter = heads_from(from);
        let heads = self.server.all(&HEAD_SUMMARY, filter, Head::of).await?;
        let mut heads: Vec<_> = heads.into_iter().flatten().collect();
        // Resumes that were stored at the same moment share an order.
        heads.sort_by(|a, b| (b.order, &b.entry.id).cmp(&(a.order, &a.entry.id)));
        Ok(heads.into_iter().map(|head| head.entry).collect())
    }

    /// The highest value that the integer `key` has on any point, or 0.
    pub(super) async fn highest(&self, key: &str) -> Result<i64> {
        let mut request = self.server.scroll_request(&[key], None, 1);
        request.order_by = Some(OrderBy {
            key: key.to_owned(),
            direction: Some(Direction::Desc.into()),
            ..OrderBy::default()
        });
        let found = self.server.call(request).await?.result.pop();
        found.map_or(Ok(0), |point| points::integer(&point.payload, key))
    }

    /// A model other than this store's, if some resume has its vectors.
    pub(super) async fn other_model(&self) -> Result<Option<String>> {
        // This avoids an `except` match, which trips an assertion in Qdrant's debug builds when no
        // point has the value.
        let mut others = heads_from(0);
        others.must_not = vec![is(MODEL, &self.model.to_string())];
        self.server.any(MODEL, others).await
    }

    pub(super) async fn refuse_other_model(&self) -> Result<()> {
        let other = self.other_model().await?;
        other.map_or(Ok(()), |other| Err(other_model_error(&other, &self.model)))
    }
}

impl QdrantServer {
    /// The value of `key` on some point that passes `filter`.
    pub async fn any(&self, key: &str, filter: Filter) -> Result<Option<String>> {
        let request = self.scroll_request(&[key], Some(filter), 1);
        let found = self.call(request).await?.result.pop();
        found.map(|it| points::string(&it.payload, key)).transpose()
    }

    /// Reads the `keys` of every point that passes `filter`, page by page.
    pub async fn all<T>(
        &self,
        keys: &[&str],
        filter: Filter,
        read: fn(&Payload) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut request = self.scroll_request(keys, Some(filter), POINTS_PER_REQUEST);
        let mut all = Vec::new();
        loop {
            let page = self.call(request.clone()).await?;
            for point in &page.result {
                all.push(read(&point.payload)?);
            }
            request.offset = page.next_page_offset;
            if request.offset.is_none() {
                return Ok(all);
            }
        }
    }

    fn scroll_request(&self, keys: &[&str], filter: Option<Filter>, limit: usize) -> ScrollPoints {
        ScrollPoints {
            collection_name: self.collection(),
            filter,
            limit: Some(limit as u32),
            with_payload: Some(keys.to_vec().into()),
            ..ScrollPoints::default()
        }
    }
}

/// A match on the whole value. `Condition::matches` turns a text with a space in it into a
/// full-text search.
pub(super) fn is(key: &str, value: &str) -> Condition {
    Condition::matches(key, MatchValue::Keyword(value.to_owned()))
}

/// Passes the heads whose order is at least `from`.
fn heads_from(from: i64) -> Filter {
    let range = Range {
        gte: Some(from as f64),
        ..Range::default()
    };
    Filter::must([Condition::range(ORDER, range)])
}
