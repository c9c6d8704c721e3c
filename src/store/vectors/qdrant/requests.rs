//! The requests that jobfit sends to Qdrant. They are retried, so add only those that are safe to
//! repeat.

use std::time::Duration;

use qdrant_client::{Qdrant, QdrantError, qdrant};
use tonic::Code;

pub(super) const LONGEST_TIMEOUT: Duration = Duration::from_secs(30);

pub(super) trait QdrantRequest: Clone + Send + Sync {
    type Reply: Send;
    const TIMEOUT: Duration = LONGEST_TIMEOUT;

    fn send(self, client: &Qdrant)
    -> impl Future<Output = Result<Self::Reply, QdrantError>> + Send;
}

macro_rules! requests {
    ($($method:ident($request:ident) -> $reply:ident;)*) => {$(
        impl QdrantRequest for qdrant::$request {
            type Reply = qdrant::$reply;

            async fn send(self, client: &Qdrant) -> Result<Self::Reply, QdrantError> {
                client.$method(self).await
            }
        }
    )*};
}

requests! {
    create_collection(CreateCollection) -> CollectionOperationResponse;
    create_field_index(CreateFieldIndexCollection) -> PointsOperationResponse;
    create_vector_name(CreateVectorNameRequest) -> PointsOperationResponse;
    delete_vector_name(DeleteVectorNameRequest) -> PointsOperationResponse;
    upsert_points(UpsertPoints) -> PointsOperationResponse;
    delete_points(DeletePoints) -> PointsOperationResponse;
    facet(FacetCounts) -> FacetResponse;
    get_points(GetPoints) -> GetResponse;
    scroll(ScrollPoints) -> ScrollResponse;
    query_batch(QueryBatchPoints) -> QueryBatchResponse;
}

impl QdrantRequest for qdrant::HealthCheckRequest {
    type Reply = qdrant::HealthCheckReply;

    async fn send(self, client: &Qdrant) -> Result<Self::Reply, QdrantError> {
        client.health_check().await
    }
}

impl QdrantRequest for qdrant::GetCollectionInfoRequest {
    /// `None` if there is no such collection.
    type Reply = Option<qdrant::CollectionInfo>;
    /// This cheap call starts each operation, so a silent server is reported soon.
    const TIMEOUT: Duration = Duration::from_secs(8);

    async fn send(self, client: &Qdrant) -> Result<Self::Reply, QdrantError> {
        match client.collection_info(self).await {
            Err(QdrantError::ResponseError { status }) if status.code() == Code::NotFound => {
                Ok(None)
            }
            reply => Ok(Some(reply?.result.unwrap_or_default())),
        }
    }
}
