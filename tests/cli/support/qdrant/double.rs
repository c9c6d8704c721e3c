//! A gRPC server on loopback that stands in for Qdrant, and that can be made to fail.

use std::{
    collections::HashMap,
    convert::Infallible,
    future::{Ready, ready},
    net::TcpListener,
    sync::{Arc, Mutex, MutexGuard},
    task::{Context, Poll},
    thread,
};

use ::qdrant_client::qdrant::{create_vector_name_request::VectorConfig, *};
use tonic::{
    Request, Response, Status,
    body::Body,
    codegen::{BoxFuture, Service, http},
    server::{Grpc, UnaryService},
    transport::{Server, server::TcpIncoming},
};

use super::{Place, collection::Collection, filter::unsupported, runtime};

const API_KEY: &str = "right-private-key";

/// Given a call's name, such as "Points/Upsert", may refuse it before it has any effect.
type Fault = Box<dyn FnMut(&str) -> Option<Status> + Send>;

#[derive(Default)]
struct State {
    version: String,
    collections: HashMap<String, Collection>,
    calls: Vec<String>,
    fault: Option<Fault>,
}

#[derive(Clone)]
pub struct Double {
    pub place: Place,
    state: Arc<Mutex<State>>,
}

impl Double {
    /// Serves until the test process ends.
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let place = Place {
            url,
            api_key: API_KEY.to_owned(),
            collection: "resumes".to_owned(),
        };
        let double = Self {
            place,
            state: Arc::default(),
        };
        double.claim_version("1.18.3");
        let service = double.clone();
        thread::spawn(move || {
            runtime().block_on(async {
                let incoming =
                    TcpIncoming::from(tokio::net::TcpListener::from_std(listener).unwrap());
                Server::builder()
                    .serve_with_incoming(service, incoming.with_nodelay(Some(true)))
                    .await
                    .unwrap();
            });
        });
        double
    }

    pub fn claim_version(&self, version: &str) {
        self.state().version = version.to_owned();
    }

    pub fn fail_with(&self, fault: impl FnMut(&str) -> Option<Status> + Send + 'static) {
        self.state().fault = Some(Box::new(fault));
    }

    /// Answers this many more calls, and then none.
    pub fn go_down_after(&self, calls: usize) {
        let mut left = 0..calls;
        self.fail_with(move |_| {
            left.next()
                .is_none()
                .then(|| Status::deadline_exceeded("the shard is down"))
        });
    }

    pub fn recover(&self) {
        self.state().fault = None;
    }

    /// The calls since this was last asked.
    pub fn take_calls(&self) -> Vec<String> {
        std::mem::take(&mut self.state().calls)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    fn admit(&self, call: &str, key: Option<&http::HeaderValue>) -> Result<(), Status> {
        let mut state = self.state();
        state.calls.push(call.to_owned());
        if let Some(status) = state.fault.as_mut().and_then(|fault| fault(call)) {
            return Err(status);
        }
        match key {
            _ if call == "Qdrant/HealthCheck" => Ok(()),
            Some(key) if key == API_KEY => Ok(()),
            Some(_) => Err(Status::unauthenticated("Invalid API key or JWT")),
            None => Err(Status::unauthenticated(
                "Must provide an API key or an Authorization bearer token",
            )),
        }
    }

    async fn route(self, request: http::Request<Body>) -> http::Response<Body> {
        let call = request
            .uri()
            .path()
            .trim_start_matches("/qdrant.")
            .to_owned();
        if let Err(status) = self.admit(&call, request.headers().get("api-key")) {
            return status.into_http();
        }
        match call.as_str() {
            "Qdrant/HealthCheck" => self.answer(request, State::health).await,
            "Collections/Get" => self.answer(request, State::info).await,
            "Collections/Create" => self.answer(request, State::create).await,
            "Collections/Delete" => self.answer(request, State::remove).await,
            "Points/CreateFieldIndex" => self.answer(request, State::add_index).await,
            "Points/CreateVectorName" => self.answer(request, State::add_vector).await,
            "Points/DeleteVectorName" => self.answer(request, State::remove_vector).await,
            "Points/Upsert" => self.answer(request, State::upsert).await,
            "Points/Delete" => self.answer(request, State::delete).await,
            "Points/Facet" => self.answer(request, State::facet).await,
            "Points/Get" => self.answer(request, State::get).await,
            "Points/Scroll" => self.answer(request, State::scroll).await,
            "Points/QueryBatch" => self.answer(request, State::query_batch).await,
            _ => Status::unimplemented(format!("the double has no {call}")).into_http(),
        }
    }

    async fn answer<Q, A>(
        self,
        request: http::Request<Body>,
        method: Method<Q, A>,
    ) -> http::Response<Body>
    where
        Q: prost::Message + Default + 'static,
        A: prost::Message + 'static,
    {
        Grpc::new(tonic_prost::ProstCodec::<A, Q>::default())
            .unary(Handler(self, method), request)
            .await
    }
}

impl Service<http::Request<Body>> for Double {
    type Response = http::Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<Self::Response, Infallible>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: http::Request<Body>) -> Self::Future {
        let reply = self.clone().route(request);
        Box::pin(async { Ok(reply.await) })
    }
}

type Method<Q, A> = fn(&mut State, Q) -> Result<A, Status>;

struct Handler<Q, A>(Double, Method<Q, A>);

impl<Q, A> UnaryService<Q> for Handler<Q, A> {
    type Response = A;
    type Future = Ready<Result<Response<A>, Status>>;

    fn call(&mut self, request: Request<Q>) -> Self::Future {
        ready(self.1(&mut self.0.state(), request.into_inner()).map(Response::new))
    }
}

type Written = Result<PointsOperationResponse, Status>;

impl State {
    fn collection(&mut self, name: &str) -> Result<&mut Collection, Status> {
        let missing =
            || Status::not_found(format!("Not found: Collection `{name}` doesn't exist!"));
        self.collections.get_mut(name).ok_or_else(missing)
    }

    /// A write that is not waited for may land after any later read; here it never lands.
    fn write(
        &mut self,
        name: &str,
        wait: bool,
        change: impl FnOnce(&mut Collection) -> Result<(), Status>,
    ) -> Written {
        let collection = self.collection(name)?;
        let status = if wait {
            change(collection).map(|()| UpdateStatus::Completed)?
        } else {
            UpdateStatus::Acknowledged
        };
        let result = Some(UpdateResult {
            status: status.into(),
            ..Default::default()
        });
        Ok(PointsOperationResponse {
            result,
            ..Default::default()
        })
    }

    fn health(&mut self, _: HealthCheckRequest) -> Result<HealthCheckReply, Status> {
        Ok(HealthCheckReply {
            version: self.version.clone(),
            ..Default::default()
        })
    }

    fn info(
        &mut self,
        request: GetCollectionInfoRequest,
    ) -> Result<GetCollectionInfoResponse, Status> {
        Ok(GetCollectionInfoResponse {
            result: Some(self.collection(&request.collection_name)?.info()),
            time: 0.0,
        })
    }

    fn create(&mut self, request: CreateCollection) -> Result<CollectionOperationResponse, Status> {
        let name = request.collection_name.clone();
        if self.collections.contains_key(&name) {
            return Err(Status::already_exists(format!(
                "Wrong input: Collection `{name}` already exists!"
            )));
        }
        self.collections.insert(name, Collection::new(request)?);
        Ok(CollectionOperationResponse {
            result: true,
            time: 0.0,
        })
    }

    fn remove(&mut self, request: DeleteCollection) -> Result<CollectionOperationResponse, Status> {
        Ok(CollectionOperationResponse {
            result: self.collections.remove(&request.collection_name).is_some(),
            time: 0.0,
        })
    }

    fn add_index(&mut self, request: CreateFieldIndexCollection) -> Written {
        self.write(&request.collection_name, request.wait(), |collection| {
            collection.add_index(&request);
            Ok(())
        })
    }

    fn add_vector(&mut self, request: CreateVectorNameRequest) -> Written {
        let Some(VectorConfig::DenseConfig(dense)) = request.vector_config else {
            return unsupported("such vector");
        };
        let params = VectorParams {
            size: dense.size,
            distance: dense.distance,
            ..Default::default()
        };
        self.write(&request.collection_name, request.wait(), |to| {
            to.add_vector(request.vector_name.clone(), params)
        })
    }

    fn remove_vector(&mut self, request: DeleteVectorNameRequest) -> Written {
        self.write(&request.collection_name, request.wait(), |collection| {
            collection.remove_vector(&request.vector_name);
            Ok(())
        })
    }

    fn upsert(&mut self, request: UpsertPoints) -> Written {
        let name = request.collection_name.clone();
        self.write(&name, request.wait(), |points| points.upsert(request))
    }

    fn delete(&mut self, request: DeletePoints) -> Written {
        let name = request.collection_name.clone();
        self.write(&name, request.wait(), |points| points.delete(request))
    }

    fn get(&mut self, request: GetPoints) -> Result<GetResponse, Status> {
        Ok(GetResponse {
            result: self.collection(&request.collection_name)?.get(&request)?,
            ..Default::default()
        })
    }

    fn facet(&mut self, request: FacetCounts) -> Result<FacetResponse, Status> {
        Ok(FacetResponse {
            hits: self.collection(&request.collection_name)?.facet(request)?,
            ..Default::default()
        })
    }

    fn scroll(&mut self, request: ScrollPoints) -> Result<ScrollResponse, Status> {
        self.collection(&request.collection_name)?.scroll(request)
    }

    fn query_batch(&mut self, request: QueryBatchPoints) -> Result<QueryBatchResponse, Status> {
        let collection = self.collection(&request.collection_name)?;
        let replies = request.query_points.into_iter().map(|query| {
            Ok(BatchResult {
                result: collection.query(query)?,
            })
        });
        Ok(QueryBatchResponse {
            result: replies.collect::<Result<_, Status>>()?,
            ..Default::default()
        })
    }
}
