//! One collection of the double. It is always in strict mode.

use std::collections::{BTreeMap, HashMap};

use ::qdrant_client::qdrant::{
    points_selector::PointsSelectorOneOf, vectors_config::Config,
    with_payload_selector::SelectorOptions, *,
};
use tonic::Status;

use super::filter::{self, Payload, unsupported, uuid};

const DEFAULT_LIMIT: usize = 10;

struct Point {
    payload: Payload,
    vectors: HashMap<String, Vec<f32>>,
    sparse: HashMap<String, SparseVector>,
}

pub struct Collection {
    metadata: Payload,
    vectors: HashMap<String, VectorParams>,
    sparse: HashMap<String, SparseVectorParams>,
    indexes: HashMap<String, FieldType>,
    points: BTreeMap<String, Point>,
}

impl Collection {
    pub fn new(request: CreateCollection) -> Result<Self, Status> {
        let vectors = match request.vectors_config.and_then(|vectors| vectors.config) {
            Some(Config::ParamsMap(named)) => named.map,
            Some(Config::Params(unnamed)) => HashMap::from([(String::new(), unnamed)]),
            None => HashMap::new(),
        };
        let mut new = Self {
            metadata: request.metadata,
            vectors: HashMap::new(),
            sparse: request.sparse_vectors_config.unwrap_or_default().map,
            indexes: HashMap::new(),
            points: BTreeMap::new(),
        };
        vectors
            .into_iter()
            .try_for_each(|(name, params)| new.add_vector(name, params))?;
        Ok(new)
    }

    pub fn info(&self) -> CollectionInfo {
        let vectors_config = Some(
            Config::ParamsMap(VectorParamsMap {
                map: self.vectors.clone(),
            })
            .into(),
        );
        let params = Some(CollectionParams {
            vectors_config,
            ..Default::default()
        });
        CollectionInfo {
            config: Some(CollectionConfig {
                params,
                metadata: self.metadata.clone(),
                ..Default::default()
            }),
            payload_schema: self
                .indexes
                .keys()
                .map(|key| (key.clone(), PayloadSchemaInfo::default()))
                .collect(),
            points_count: Some(self.points.len() as u64),
            ..Default::default()
        }
    }

    pub fn add_index(&mut self, request: &CreateFieldIndexCollection) {
        self.indexes
            .insert(request.field_name.clone(), request.field_type());
    }

    pub fn add_vector(&mut self, name: String, params: VectorParams) -> Result<(), Status> {
        if name.contains(['<', '>', ':', '"', '/', '\\', '|', '?', '*']) {
            return Err(Status::invalid_argument(
                "vector name cannot contain that char",
            ));
        }
        self.vectors.entry(name).or_insert(params);
        Ok(())
    }

    pub fn remove_vector(&mut self, name: &str) {
        self.vectors.remove(name);
        self.points
            .values_mut()
            .for_each(|point| drop(point.vectors.remove(name)));
    }

    pub fn upsert(&mut self, request: UpsertPoints) -> Result<(), Status> {
        if request.points.is_empty() {
            return Err(Status::invalid_argument("Empty update request"));
        }
        let may_insert = request.update_mode() != UpdateMode::UpdateOnly;
        let condition = self.checked(request.update_filter)?;
        let points: Result<Vec<_>, _> = request
            .points
            .into_iter()
            .map(|point| self.parse(point))
            .collect();
        for (id, point) in points? {
            if self.points.get(&id).map_or(may_insert, |old| {
                filter::passes(&condition, &id, &old.payload)
            }) {
                self.points.insert(id, point);
            }
        }
        Ok(())
    }

    pub fn delete(&mut self, request: DeletePoints) -> Result<(), Status> {
        let Some(PointsSelectorOneOf::Filter(doomed)) = request
            .points
            .and_then(|which| which.points_selector_one_of)
        else {
            return unsupported("delete by id");
        };
        let doomed = self.checked(Some(doomed))?;
        self.points
            .retain(|id, point| !filter::passes(&doomed, id, &point.payload));
        Ok(())
    }

    /// In reverse, since Qdrant promises no order.
    pub fn get(&self, request: &GetPoints) -> Result<Vec<RetrievedPoint>, Status> {
        let ids: Vec<_> = request
            .ids
            .iter()
            .rev()
            .map(|id| uuid(Some(id)))
            .collect::<Result<_, _>>()?;
        let with_vectors = request.with_vectors == Some(true.into());
        let found = ids.iter().filter_map(|id| self.points.get_key_value(id));
        Ok(found
            .map(|(id, point)| point.shown(id, request.with_payload.as_ref(), with_vectors))
            .collect())
    }

    pub fn scroll(&self, request: ScrollPoints) -> Result<ScrollResponse, Status> {
        let mut found = self.select(request.filter)?;
        if let Some(offset) = &request.offset {
            let offset = uuid(Some(offset))?;
            found.retain(|(id, _)| **id >= offset);
        }
        if let Some(order) = &request.order_by {
            self.require_index(&order.key, FieldType::Integer)?;
            let sign = if order.direction() == Direction::Desc {
                -1
            } else {
                1
            };
            let rank = |point: &Point| Some(sign * point.payload.get(&order.key)?.as_integer()?);
            found.retain(|(_, point)| rank(point).is_some());
            found.sort_by_key(|(_, point)| rank(point));
        }
        let limit = request.limit.map_or(DEFAULT_LIMIT, |limit| limit as usize);
        let page = found
            .iter()
            .take(limit)
            .map(|(id, point)| point.shown(id, request.with_payload.as_ref(), false));
        let next = found
            .get(limit)
            .filter(|_| request.order_by.is_none())
            .map(|(id, _)| id.as_str().into());
        Ok(ScrollResponse {
            result: page.collect(),
            next_page_offset: next,
            ..Default::default()
        })
    }

    /// Sums from the far end and breaks ties backwards, since Qdrant promises neither order.
    pub fn query(&self, request: QueryPoints) -> Result<Vec<ScoredPoint>, Status> {
        if request.limit == Some(0) {
            return Err(Status::invalid_argument("limit must be 1 or larger"));
        }
        let name = request.using.unwrap_or_default();
        type Scorer<'a> = Box<dyn Fn(&Point) -> Option<f32> + 'a>;
        let scorer: Scorer = match request.query.and_then(|query| query.variant) {
            None => Box::new(|_| Some(0.0)),
            Some(query::Variant::Nearest(VectorInput {
                variant: Some(vector_input::Variant::Dense(dense)),
            })) => {
                let query = self.accepted(&name, dense.data)?;
                Box::new(move |point| {
                    let pairs = query.iter().zip(point.vectors.get(&name)?);
                    Some(pairs.rev().map(|(a, b)| a * b).sum())
                })
            }
            Some(query::Variant::Nearest(VectorInput {
                variant: Some(vector_input::Variant::Sparse(query)),
            })) => {
                let query: HashMap<_, _> = query.indices.into_iter().zip(query.values).collect();
                // A point that shares no dimension with the query is not found at all.
                Box::new(move |point| {
                    let SparseVector { indices, values } = point.sparse.get(&name)?;
                    let products = indices
                        .iter()
                        .zip(values)
                        .filter_map(|(index, value)| Some(query.get(index)? * value));
                    products.reduce(|sum, product| sum + product)
                })
            }
            Some(_) => return unsupported("such query"),
        };
        let score = |(id, point): (&String, &Point)| {
            let payload = request
                .with_payload
                .as_ref()
                .map(|keys| point.shown(id, Some(keys), false).payload);
            let (id, payload) = (Some(id.as_str().into()), payload.unwrap_or_default());
            Some(ScoredPoint {
                id,
                score: scorer(point)?,
                payload,
                ..Default::default()
            })
        };
        let mut scored: Vec<_> = self
            .select(request.filter)?
            .into_iter()
            .rev()
            .filter_map(score)
            .collect();
        scored.sort_by(|a, b| b.score.total_cmp(&a.score));
        scored.truncate(request.limit.map_or(DEFAULT_LIMIT, |limit| limit as usize));
        Ok(scored)
    }

    pub fn facet(&self, request: FacetCounts) -> Result<Vec<FacetHit>, Status> {
        self.require_index(&request.key, FieldType::Keyword)?;
        let mut counts = HashMap::new();
        for (_, point) in self.select(request.filter)? {
            *counts
                .entry(point.payload.get(&request.key).and_then(Value::as_str))
                .or_default() += 1;
        }
        let hit = |(value, count): (Option<&String>, u64)| {
            let variant = Some(facet_value::Variant::StringValue(value?.clone()));
            Some(FacetHit {
                value: Some(FacetValue { variant }),
                count,
            })
        };
        Ok(counts
            .into_iter()
            .filter_map(hit)
            .take(request.limit.map_or(DEFAULT_LIMIT, |limit| limit as usize))
            .collect())
    }

    fn parse(&self, point: PointStruct) -> Result<(String, Point), Status> {
        let Some(vectors::VectorsOptions::Vectors(named)) =
            point.vectors.and_then(|given| given.vectors_options)
        else {
            return Err(Status::invalid_argument("Expected some vectors"));
        };
        let (mut vectors, mut sparse) = (HashMap::new(), HashMap::new());
        for (name, vector) in named.vectors {
            match vector.vector {
                Some(vector::Vector::Dense(dense)) => {
                    drop(vectors.insert(name.clone(), self.accepted(&name, dense.data)?))
                }
                Some(vector::Vector::Sparse(given)) if self.sparse.contains_key(&name) => {
                    drop(sparse.insert(name, given))
                }
                _ => return unsupported("such vector"),
            }
        }
        Ok((
            uuid(point.id.as_ref())?,
            Point {
                payload: point.payload,
                vectors,
                sparse,
            },
        ))
    }

    fn accepted(&self, name: &str, values: Vec<f32>) -> Result<Vec<f32>, Status> {
        match self.vectors.get(name) {
            None => Err(Status::invalid_argument(format!(
                "Wrong input: Not existing vector name error: {name}"
            ))),
            Some(params) if params.size != values.len() as u64 => {
                Err(Status::invalid_argument(format!(
                    "Wrong input: Vector dimension error: expected dim: {}, got {}",
                    params.size,
                    values.len()
                )))
            }
            Some(params) if params.distance() != Distance::Dot => unsupported("distance but Dot"),
            Some(_) => Ok(values),
        }
    }

    fn select(&self, wanted: Option<Filter>) -> Result<Vec<(&String, &Point)>, Status> {
        let wanted = self.checked(wanted)?;
        Ok(self
            .points
            .iter()
            .filter(|(id, point)| filter::passes(&wanted, id, &point.payload))
            .collect())
    }

    fn checked(&self, given: Option<Filter>) -> Result<Filter, Status> {
        let given = given.unwrap_or_default();
        filter::indexes_needed(&given)?
            .into_iter()
            .try_for_each(|(key, kind)| self.require_index(key, kind))?;
        Ok(given)
    }

    fn require_index(&self, key: &str, kind: FieldType) -> Result<(), Status> {
        if self.indexes.get(key) != Some(&kind) {
            return Err(Status::invalid_argument(format!(
                "Bad request: Index required but not found for \"{key}\""
            )));
        }
        Ok(())
    }
}

impl Point {
    fn shown(
        &self,
        id: &str,
        keys: Option<&WithPayloadSelector>,
        with_vectors: bool,
    ) -> RetrievedPoint {
        let mut payload = self.payload.clone();
        match keys.and_then(|keys| keys.selector_options.as_ref()) {
            None | Some(SelectorOptions::Enable(true)) => {}
            Some(SelectorOptions::Include(only)) => {
                payload.retain(|key, _| only.fields.contains(key))
            }
            Some(_) => payload.clear(),
        }
        let vectors = self.vectors.iter().map(|(name, data)| {
            let vector = Some(vector_output::Vector::Dense(DenseVector {
                data: data.clone(),
            }));
            (
                name.clone(),
                VectorOutput {
                    vector,
                    ..Default::default()
                },
            )
        });
        let named = vectors_output::VectorsOptions::Vectors(NamedVectorsOutput {
            vectors: vectors.collect(),
        });
        let vectors = with_vectors.then_some(VectorsOutput {
            vectors_options: Some(named),
        });
        RetrievedPoint {
            id: Some(id.into()),
            payload,
            vectors,
            ..Default::default()
        }
    }
}
