//! Replaces a resume without a transaction: stage its chunks, flip its head, sweep what is left
//! over.

use jobfit_base::error::Result;
use qdrant_client::qdrant::{
    Condition, DeletePointsBuilder, Filter, PointStruct, Range, UpsertPoints, WriteOrdering,
    WriteOrderingType,
};

use super::{
    QdrantVectorStore,
    points::{self, GENERATION, RESUME, SEQUENCE, Version},
    read::POINTS_PER_REQUEST,
    server::QdrantServer,
};
use crate::store::vectors::IndexedResume;

/// How far a new write's sequence lies past all others. A reindex adds only 1, so it never beats a
/// new resume.
const SEQUENCE_STEP: i64 = 1000;

/// In a cluster, writes go through one replica, so that all of them agree on which head won.
const ORDERING: WriteOrdering = WriteOrdering {
    r#type: WriteOrderingType::Medium as i32,
};

impl QdrantVectorStore {
    /// A version that beats every write that has begun. No clock is asked, since machines' clocks
    /// differ.
    pub(super) async fn next_version(&self) -> Result<Version> {
        let highest = self.highest(SEQUENCE).await?;
        Ok(Version::new(highest.saturating_add(SEQUENCE_STEP)))
    }

    /// Writes points that no reader looks at until a head names their version.
    pub(super) async fn stage(&self, resume: &IndexedResume, version: &Version) -> Result<()> {
        let points = version.chunk_points(resume, &self.model)?;
        for page in points.chunks(POINTS_PER_REQUEST) {
            let request = self.server.upsert_request(page.to_vec());
            self.server.write(request).await?;
        }
        Ok(())
    }

    /// Makes `head` the resume's head, unless a version that is no older got there first; then
    /// sweeps.
    pub(super) async fn publish(
        &self,
        id: &str,
        version: &Version,
        head: PointStruct,
    ) -> Result<()> {
        let older = Range {
            lt: Some(version.sequence as f64),
            ..Range::default()
        };
        let mut request = self.server.upsert_request(vec![head]);
        // A point that exists is overwritten only if it passes this filter.
        request.update_filter = Some(Filter::must([Condition::range(SEQUENCE, older)]));
        self.server.write(request).await?;
        self.sweep(id).await
    }

    /// Deletes the versions that can never be the head again. One that a newer writer is staging is
    /// spared.
    async fn sweep(&self, id: &str) -> Result<()> {
        let keys = vec![GENERATION, SEQUENCE].into();
        let Some(head) = self.head_payload(id, keys).await? else {
            return Ok(());
        };
        let version = Version::of(&head)?;
        let no_newer = Range {
            lte: Some(version.sequence as f64),
            ..Range::default()
        };
        let beaten = Filter {
            must: vec![
                Condition::matches(RESUME, points::head_id(id)),
                Condition::range(SEQUENCE, no_newer),
            ],
            must_not: vec![Condition::matches(GENERATION, version.generation)],
            ..Filter::default()
        };
        self.server.delete(beaten).await
    }
}

impl QdrantServer {
    pub async fn delete(&self, points: Filter) -> Result<()> {
        let request = DeletePointsBuilder::new(self.collection()).points(points);
        let request = request.wait(true).ordering(ORDERING).build();
        self.write(request).await
    }

    pub fn upsert_request(&self, points: Vec<PointStruct>) -> UpsertPoints {
        UpsertPoints {
            collection_name: self.collection(),
            points,
            wait: Some(true),
            ordering: Some(ORDERING),
            ..UpsertPoints::default()
        }
    }
}
