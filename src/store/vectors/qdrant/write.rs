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
};
use crate::store::vectors::IndexedResume;

/// How far a new write's sequence lies past all others. A reindex adds only 1, so it never beats a
/// new resume.
const SEQUENCE_STEP: i64 = 1000;

/// In a cluster, writes go through one replica, so that all of them agree on which head won.
pub(super) const ORDERING: WriteOrdering = WriteOrdering {
    r#type: WriteOrderingType::Medium as i32,
};

impl QdrantVectorStore {
    /// A version that beats every write that has begun. No clock is asked, since machines' clocks
    /// differ.
    pub(super) async fn next_version(&self) -> Result<Version> {
        Ok(Version::new(
            self.highest(SEQUENCE).await?.saturating_add(SEQUENCE_STEP),
        ))
    }

    /// Writes points that no reader looks at until a head names their version.
    pub(super) async fn stage(&self, resume: &IndexedResume, version: &Version) -> Result<()> {
        for page in version
            .chunk_points(resume, &self.model)?
            .chunks(POINTS_PER_REQUEST)
        {
            self.upsert(page.to_vec(), None).await?;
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
        self.upsert(
            vec![head],
            Some(Filter::must([Condition::range(SEQUENCE, older)])),
        )
        .await?;
        self.sweep(id).await
    }

    /// Deletes the versions that can never be the head again. One that a newer writer is staging is
    /// spared.
    async fn sweep(&self, id: &str) -> Result<()> {
        let Some(head) = self
            .head_payload(id, vec![GENERATION, SEQUENCE].into())
            .await?
        else {
            return Ok(());
        };
        let Version {
            generation,
            sequence,
        } = Version::of(&head)?;
        let no_newer = Range {
            lte: Some(sequence as f64),
            ..Range::default()
        };
        let beaten = Filter {
            must: vec![
                Condition::matches(RESUME, points::head_id(id)),
                Condition::range(SEQUENCE, no_newer),
            ],
            must_not: vec![Condition::matches(GENERATION, generation)],
            ..Filter::default()
        };
        let request = DeletePointsBuilder::new(self.name())
            .points(beaten)
            .wait(true)
            .ordering(ORDERING)
            .build();
        self.server.write(request).await
    }

    /// A point that exists is overwritten only if it passes `update_filter`.
    async fn upsert(&self, points: Vec<PointStruct>, update_filter: Option<Filter>) -> Result<()> {
        let request = UpsertPoints {
            collection_name: self.name(),
            points,
            update_filter,
            wait: Some(true),
            ordering: Some(ORDERING),
            ..UpsertPoints::default()
        };
        self.server.write(request).await
    }
}
