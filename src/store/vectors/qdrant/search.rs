//! Searches one version of one resume, in one request.

use jobfit_base::error::Result;
use jobfit_engine::embedding::Vector;
use qdrant_client::qdrant::{
    Condition, Filter, QueryBatchPointsBuilder, QueryPoints, QueryPointsBuilder, ScoredPoint,
};

use super::{
    QdrantVectorStore,
    points::{self, GENERATION},
    read::Snapshot,
};
use crate::store::vectors::{Hit, IndexedChunk, nearest_to};

/// Scores this close may change places once they are rounded.
const ROUNDING_SLACK: f32 = 2e-4;

impl QdrantVectorStore {
    /// The hits for each query, or `None` if `snapshot` is no longer the stored version.
    ///
    /// The server ranks all of the version's chunks and sends bare ids, so that a sweep in
    /// mid-search shows as a short list. It also sums in another order than SQLite's search, and
    /// breaks ties as it likes, so the best are scored again here.
    pub(super) async fn search_snapshot(
        &self,
        snapshot: &Snapshot,
        queries: &[Vector],
        limit: usize,
    ) -> Result<Option<Vec<Vec<Hit>>>> {
        let chunks = &snapshot.resume.chunks;
        let this_version = Condition::matches(GENERATION, snapshot.version.generation.clone());
        let search = |query: &Vector| {
            QueryPointsBuilder::new(self.server.collection())
                .query(query.values().to_vec())
                .using(points::vector_name(&self.model))
                .filter(Filter::must([this_version.clone()]))
                .limit(chunks.len().max(1) as u64)
                .build()
        };
        let is_head = Condition::has_id([points::head_id(&snapshot.resume.id)]);
        let head = QueryPointsBuilder::new(self.server.collection())
            .filter(Filter::must([is_head, this_version.clone()]))
            .limit(1);
        let batch: Vec<QueryPoints> = queries.iter().map(search).chain([head.build()]).collect();
        let request = QueryBatchPointsBuilder::new(self.server.collection(), batch).build();

        let mut replies = self.server.call(request).await?.result;
        if replies.pop().is_none_or(|head| head.result.is_empty()) || replies.len() != queries.len()
        {
            return Ok(None);
        }
        let rankings = queries.iter().zip(&replies);
        let hits = rankings.map(|(query, reply)| best(chunks, query, &reply.result, limit));
        Ok(hits.collect())
    }
}

/// The best `limit` of the server's `ranking`, or `None` if it lacks a chunk.
fn best(
    chunks: &[IndexedChunk],
    query: &Vector,
    ranking: &[ScoredPoint],
    limit: usize,
) -> Option<Vec<Hit>> {
    if ranking.len() != chunks.len() {
        return None;
    }
    let first_left_out = ranking.get(limit);
    let floor = first_left_out.map_or(f32::NEG_INFINITY, |point| point.score - ROUNDING_SLACK);
    let contenders = ranking.iter().take_while(|point| point.score >= floor);
    let mut positions: Vec<usize> = contenders
        .map(|point| points::position(point.id.as_ref()))
        .collect::<Option<_>>()?;
    positions.sort_unstable();
    let contenders = positions.into_iter().filter_map(|at| chunks.get(at));
    Some(nearest_to(query, contenders, limit))
}
